"""No draft in the editor is lost without a question."""

import shlex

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
        assert page("#other-drafts span").text.endswith(f"Its line 8 is: {text}")
        page.click("#other-drafts button")
        assert page.game_text() == COIN + text
    for agrees, drafts_left in [(False, 1), (True, 0)]:
        page.answer("#other-drafts button:last-child", agrees)
        assert len(page.all("#other-drafts li")) == drafts_left


def test_another_draft_is_quoted_where_it_differs(page):
    strip = "# " + "A " * 100
    page.choose("#play-game", "")
    with page.in_new_tab():
        page.choose("#play-game", "")
        page.write_game(f"# Reels\n{strip}B")
    for text, words in [(f"# Reels\n{strip}C", f"Its line 2 is: …{strip[-40:]}B"),
                        (f"# Reels\n{strip}B\n# More", "It ends at line 2.")]:
        page.write_game(text)
        page.until(lambda: "".join(page.texts("#other-drafts span")).endswith(words))


def test_a_draft_belongs_to_one_file_wherever_the_server_starts(served, tmp_path):
    served.write_game(COIN + "# A draft")
    (tmp_path / "other.toml").write_text(COIN + "# Another file")
    served.server.stop()
    served.server.restart("--game", "other.toml")
    served.until(lambda: "no longer follows game.toml" in served("#bench-origin").text)
    served.reload()
    assert served.game_text() == COIN + "# Another file" and not served.all("#other-drafts li")
    served.server.stop()
    served.server.restart("--game", tmp_path / ".." / tmp_path.name / "game.toml")
    served.reload()
    assert served.game_text() == COIN + "# A draft"


def test_the_draft_of_a_file_that_was_renamed_can_be_opened(served, tmp_path):
    served.write_game(COIN + "# A draft")
    assert not served("#other-files").is_displayed()
    served.server.stop()
    (tmp_path / "game.toml").rename(tmp_path / "new.toml")
    served.server.restart("--game", "new.toml")
    served.reload()
    served.click("#other-files summary")
    label = served("#other-files span").text
    assert label.startswith(str(tmp_path / "game.toml")) and label.endswith("Its line 8 is: # A draft")
    served.click("#other-files button")
    with served.in_new_tab():
        assert served.game_text() == COIN + "# A draft"


def test_the_command_that_the_page_gives_brings_back_the_server_and_the_draft(served):
    served.write_game(COIN + "# A draft")
    served.server.stop()
    served.until(served("#server-error").is_displayed)
    _, _, *game, option, port = shlex.split(served("#server-error code").text)
    assert (option, int(port)) == ("--port", served.server.port)
    served.server.restart(*game)
    served.reload()
    assert served.game_text() == COIN + "# A draft"


def test_the_command_that_the_page_gives_reads_the_file_in_the_same_encoding(open_page, tmp_path):
    (tmp_path / "game.toml").write_text(COIN + "# Übung", encoding="utf-16le")
    page = open_page("--game", "game.toml", "--encoding", "game.toml=utf-16le")
    page.server.stop()
    page.until(page("#server-error").is_displayed)
    page.server.simulate.folder = tmp_path.parent
    page.server.restart(*shlex.split(page("#server-error code").text)[2:-2])
    page.reload()
    assert page.game_text() == COIN + "# Übung"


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


@pytest.mark.chromium_only
def test_the_page_works_where_storage_is_blocked(page):
    block = page.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": """console.warn = () => {};
        for (const name of ["localStorage", "sessionStorage"]) {
          Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
        }"""})
    try:
        page.reload()
        page.choose("#play-game", "")
        page.write_game(COIN)
        page.until(lambda: return_row(page) == "Return 75.0000%")
        assert page("#draft-error").is_displayed()
    finally:
        page.browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", block)
        page.write_game("")
        page.reload()
