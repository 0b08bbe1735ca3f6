"""No draft in the editor is lost without a question."""

import pytest
from browser.test_bench import COIN, return_row


@pytest.fixture
def served(open_page, tmp_path):
    (tmp_path / "game.toml").write_text(COIN)
    return open_page("--game", "game.toml")


def test_going_back_to_the_file_asks_first(served):
    served.write_game(COIN + "# A draft")
    served.answer("#reload-button", agrees=False)
    served.reload()
    assert served.game_text() == COIN + "# A draft" and "is not being followed" in served("#bench-origin").text
    served.answer("#reload-button", agrees=True)
    served.reload()
    assert served.game_text() == COIN and not served.all("#other-drafts li")


def test_a_tab_that_follows_the_file_leaves_another_tabs_draft_alone(served, tmp_path):
    with served.in_new_tab():
        served.write_game(COIN + "# A draft")
    (tmp_path / "game.toml").write_text(COIN.replace("2 = 3", "2 = 1"))
    served.until(lambda: return_row(served).startswith("Return 25.0000%"))
    served.reload()
    assert "2 = 1" in served.game_text()
    with served.in_new_tab():
        assert served.game_text() == COIN + "# A draft"


def test_each_tab_keeps_its_own_draft_and_offers_the_others(page):
    page.choose("#play-game", "")
    page.write_game(COIN + "# First")
    with page.in_new_tab():
        page.choose("#play-game", "")
        page.until(lambda: page.game_text() == COIN + "# First")
        page.write_game(COIN + "# Second")
        page.until(lambda: page.all("#other-drafts li"))
    page.reload()
    assert page.game_text() == COIN + "# First"
    for text in ["# Second", "# First"]:
        page.click("#other-drafts button")
        assert page.game_text() == COIN + text
    for agrees, drafts_left in [(False, 1), (True, 0)]:
        page.answer("#other-drafts button:last-child", agrees)
        assert len(page.all("#other-drafts li")) == drafts_left


def test_a_draft_belongs_to_one_file_wherever_the_server_starts(served, tmp_path):
    served.write_game(COIN + "# A draft")
    (tmp_path / "other.toml").write_text(COIN + "# Another file")
    served.server.stop()
    served.server.restart("--game", "other.toml")
    served.until(lambda: "no longer follows game.toml" in served("#bench-origin").text)
    served.reload()
    assert served.game_text() == COIN + "# Another file" and not served.all("#other-drafts li")
    served.server.stop()
    served.server.restart("--game", tmp_path / "game.toml")
    served.reload()
    assert served.game_text() == COIN + "# A draft"


def test_an_edit_back_to_an_older_file_is_still_a_draft(served, tmp_path):
    served.write_game(COIN + "# A draft")
    (tmp_path / "game.toml").write_text(COIN.replace("2 = 3", "2 = 1"))
    served.until(lambda: "has changed since" in served("#bench-origin").text)
    served.write_game(COIN)
    assert "This is a draft" in served("#bench-origin").text
    served.until(lambda: return_row(served).startswith("Return 75.0000%"))


def test_a_draft_of_an_earlier_release_opens(page):
    page.browser.execute_script("localStorage['draft '] = JSON.stringify({text: arguments[0], original: ''})", COIN)
    with page.in_new_tab():
        assert page.game_text() == COIN


def test_a_draft_that_cannot_be_kept_says_so(page):
    page.choose("#play-game", "")
    page.browser.execute_script("console.warn = () => {}; Storage.prototype.setItem = () => { throw new Error(); }")
    leaves_freely = "return dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    for text, is_at_risk in [(COIN, True), ("", False)]:
        page.write_game(text)
        assert page("#draft-error").is_displayed() == is_at_risk != page.browser.execute_script(leaves_freely)
