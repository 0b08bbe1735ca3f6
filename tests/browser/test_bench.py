"""A designer's own game: the editor, the followed file and the exact figures."""

import shutil

import openpyxl
import pytest
from selenium.webdriver import Keys

COIN = """format = 1
game = "slot"
name = "Two faces"
rows = 1
reels = [["A", "B"], ["A", "B"]]
pays = { A = { 2 = 3 } }
claims = { rtp = "75%" }
"""


def return_row(page):
    rows = page.all("#bench-figures:not(.stale) tbody tr")
    return rows[0].text if rows else ""


def test_a_pasted_game_is_solved_played_and_kept(page):
    page.choose("#play-game", "")
    page.write_game(COIN)
    page.until(lambda: return_row(page) == "Return 75.0000%")
    assert page.texts("#line-numbers") == ["\n".join(map(str, range(1, 9)))]
    page.click("#play-button")
    assert page.texts(".marquee") == ["Two faces"] and "Two faces, game 1" in page("#log").text

    page.write_game(COIN.replace("2 = 3", "2 = 5"))
    page.until(lambda: return_row(page) == "Return 125.0000% +50.0000 points")
    warning, claim = page.texts("#bench-remarks li")
    assert claim.startswith("The claim rtp=75% needs updating") and "125" in claim and "house loses" in warning

    page.browser.refresh()
    page.until(lambda: return_row(page) == "Return 125.0000%")
    page.click("#sheet-link")
    page.until(lambda: len(page.browser.window_handles) == 2)
    first, second = page.browser.window_handles
    page.browser.switch_to.window(second)
    page.until(lambda: "Two faces" in page.browser.title)
    assert "PAR sheet" in page.texts(".brand")[0]
    page.browser.close()
    page.browser.switch_to.window(first)


def test_the_caret_goes_to_an_error_but_not_while_typing(page):
    page.choose("#play-game", "")
    text = page("#editor-text")
    broken = "# A comment\n" * 60 + COIN.replace("rows", "rowz")
    page.write_game(broken)
    page.until(lambda: page("#error-button").text == "Go to line 64")
    assert text.get_property("selectionStart") == broken.index("rowz") and text.get_property("scrollTop") > 500
    page.press(Keys.ARROW_UP, Keys.END, " ")
    page.click("#play-button")
    assert "rowz" in page("#play-error").text and text.get_property("selectionStart") == broken.index("rowz") + 1


def test_a_game_in_lua_is_pasted_and_run_on_its_bets(page, root):
    page.open_simulate_view()
    page.choose("#run-game", "")
    page.write_game(COIN)
    page.until(lambda: return_row(page))
    assert not page("#run-bet").is_displayed()
    page.write_game((root / "data/games/money-wheel.lua").read_text())
    page.until(page("#run-bet").is_displayed)
    page.type("#run-rounds", "1000" + Keys.ENTER)
    page.until(lambda: page("#run-status").text.startswith("PASS"))


def test_on_a_phone_the_editor_comes_before_the_report(page, set_width):
    set_width(390)
    page.open_simulate_view()
    page.choose("#run-game", "")
    page.write_game(COIN)
    page.type("#run-rounds", "1000" + Keys.ENTER)
    page.until(page("#run-report").is_displayed)
    assert page("#run-form").rect["y"] < page("#bench").rect["y"] < page("#run-report").rect["y"] and page.fits()


def test_a_runs_warnings_come_with_its_start(page):
    page.open_simulate_view()
    page.choose("#run-game", "")
    page.write_game(COIN.replace("2 = 3", "2 = 5"))
    page.type("#run-rounds", "1e18" + Keys.ENTER)
    page.until(lambda: "house loses" in page("#run-remarks").text)
    assert page("#run-status").text == "Running…"
    page.click("#stop-button")
    page.until(lambda: "The claim rtp=75% needs updating" in page("#run-remarks").text)


def test_a_served_file_and_its_reels_are_followed(open_page, tmp_path):
    game, reels = tmp_path / "game.toml", tmp_path / "reels.csv"
    source = COIN.replace('[["A", "B"], ["A", "B"]]', '"reels.csv"')
    game.write_text(source)
    reels.write_text("Reel 1,Reel 2\nA,A\nB,B\n")
    page = open_page("--game", "game.toml")
    page.until(lambda: return_row(page) == "Return 75.0000%")
    reels.write_text("Reel 1,Reel 2\nA,A\nB,B\nB,A\n")
    page.until(lambda: return_row(page) == "Return 66.6667% −8.3333 points")
    game.write_text(source.replace("rows", "rowz"))
    page.until(lambda: page("#error-button").text == "Go to line 4")
    game.write_text(source.replace("Two", "Three"))
    page.until(lambda: page.texts(".marquee") == ["Three faces"])

    # An edit in the browser may use the file's reels, and a save does not wipe it.
    page.write_game(source.replace("2 = 3", "2 = 4"))
    page.until(lambda: return_row(page).startswith("Return 88.8889%"))
    game.write_text(source.replace("2 = 3", "2 = 1"))
    page.until(lambda: "has changed since" in page("#bench-origin").text)
    assert "2 = 4" in page.game_text()
    page.answer("#reload-button", agrees=True)
    page.until(lambda: return_row(page).startswith("Return 22.2222%"))


def test_a_file_that_was_never_sound_is_mended_in_the_page_with_its_reels(open_page, tmp_path):
    source = COIN.replace('[["A", "B"], ["A", "B"]]', '"reels.csv"')
    (tmp_path / "game.toml").write_text(source.replace("rows", "rowz"))
    (tmp_path / "reels.csv").write_text("Reel 1,Reel 2\nA,A\nB,B\n")
    page = open_page("--game", "game.toml")
    page.write_game(source)
    page.until(lambda: return_row(page) == "Return 75.0000%")


@pytest.mark.parametrize("view", ["play", "run"])
def test_a_typo_leaves_the_chosen_bet(open_page, tmp_path, view):
    source = COIN + "[bets.ante]\ncost = 2\n"
    (tmp_path / "game.toml").write_text(source)
    page = open_page("--game", "game.toml")
    page.until(lambda: return_row(page))
    if view == "play":
        page.choose("#play-bet", "ante")
    else:
        page.open_simulate_view()
        page.type("#run-bet", "ante")
    for typo, words in [(source.replace("rows", "rowz"), "rowz"), (source.replace("ante", "ant"), "the bet base")]:
        page.write_game(typo)
        page.until(lambda: words in page("#bench-status").text)
        assert page(f"#{view}-bet").is_displayed()
        page.write_game(source)
        page.until(lambda: return_row(page).startswith("Return 37.5000%"))
        assert page(f"#{view}-bet").get_property("value") == "ante"
    page.reload()
    page.until(lambda: return_row(page).startswith("Return 37.5000%"))


def test_a_misspelt_symbol_is_marked_and_selected(open_page, tmp_path):
    source = '''format = 1
game = "slot"
reels = [["BELL", "PLUM", "WILD"],
         ["PLUM", "BELL", "WILD"]]
wild = { symbol = "WILD", except = ["PLUM"] }
[pays]
BELL = { 2 = 1 }
WILD = { 2 = 1 }
[bets.ante]
cost = 2
reels = "reels.csv"
'''
    (tmp_path / "game.toml").write_text(source)
    (tmp_path / "reels.csv").write_text("Reel 1,Reel 2\nBELL,BELL\nPLUM,WILD\n")
    page = open_page("--game", "game.toml")

    def goes_to(words, line):
        """The text that the button of that message selects."""
        page.until(lambda: words in page("#bench-verdict:not(.stale)").text and "Working" not in page("#bench").text)
        assert [mark.get_attribute("style") for mark in page.all("#marks div")] == [f"--line-number: {line};"]
        page.click("#bench-verdict button:not([hidden])")
        start, end = (page("#editor-text").get_property("selection" + side) for side in ("Start", "End"))
        assert page.game_text().count("\n", 0, start) + 1 == line
        return page.game_text()[start:end]

    for old, new, line, typo in [('M", "BELL', 'M", "BEL', 4, "BEL"), ('["PLUM"]', '["PLUMB"]', 5, "PLUMB"),
                                 ("BELL =", "BELLE =", 7, "BELLE"), ("WILD =", "WLID =", 8, "WLID")]:
        page.write_game(source.replace(old, new))
        assert goes_to(f"pasted game:{line}: ", line) == typo
    page.write_game(source)
    # Each change draws the messages again, so the first must be done before the second starts.
    page.until(lambda: "WLID" not in page("#bench-verdict:not(.stale)").text and "Working" not in page("#bench").text)
    (tmp_path / "reels.csv").write_text("Reel 1,Reel 2\nBELL,BELL\nPLUM,WILLD\n")
    assert goes_to("reels.csv:3: cell B3", 11) == "reels.csv"


@pytest.mark.parametrize("keys, selected", [
    ('''patterns = [{ name = "PLUMB pair", match = ["PLUM", "PLUMB"], pay = 1 }]''', "PLUMB"),
    ('''wild = { symbol = "PLUM", except = ["BEL'S"] }''', "BEL'S"),
    ('''bets.ante = { cost = 2, reels = "book.xlsx#'Ante reels'!A1:B3" }''', "book.xlsx#'Ante reels'!A1:B3"),
    ('''wild = { symbol = "PLUM", except = ["BEL"L"] }''', "L"),
], ids=["within another name", "apostrophe", "sheet", "stray quote"])
def test_the_whole_of_a_name_is_selected(open_page, tmp_path, keys, selected):
    book = openpyxl.Workbook()
    book.active.title = "Ante reels"
    for row in [["Reel 1", "Reel 2"], ["BELL", "BELL"], ["PLUM", "BELLL"]]:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    source = 'format = 1\ngame = "slot"\nreels = [["BELL", "PLUM"], ["BELL", "PLUM"]]\npays.BELL.2 = 1\n' + keys
    (tmp_path / "game.toml").write_text(source)
    page = open_page("--game", "game.toml")
    page.until(lambda: "Go to line 5" in page("#bench").text and "Working" not in page("#bench").text)
    page.click("#bench-verdict button:not([hidden])")
    start, end = (page("#editor-text").get_property("selection" + side) for side in ("Start", "End"))
    assert source[start - 1:end + 1] == f'"{selected}"'


def test_a_warning_keeps_its_line_when_the_server_is_given_another_path_to_the_file(open_page, tmp_path):
    (tmp_path / "game.toml").write_text(COIN.replace("3 } }", "3 }, PLUM = { 2 = 1 } }"))
    page = open_page("--game", "game.toml")
    page.server.stop()
    page.server.restart("--game", tmp_path / "game.toml")
    page.until(lambda: f"{tmp_path}/game.toml:6" in page("#bench-remarks").text and page.all("#marks .warned"))


def test_a_served_script_is_followed_and_its_figures_are_for_the_chosen_bet(open_page, tmp_path):
    script = """return { format = 1, bets = { "low", "high" }, play = function(game)
      return game:draw(4) == 1 and (game.bet == "low" and 2 or 3) or 0
    end }"""
    (tmp_path / "mine.lua").write_text(script)
    page = open_page("--game", "mine.lua")
    page.until(lambda: return_row(page) == "Return 50.0000%")
    page.choose("#play-bet", "high")
    page.until(lambda: return_row(page) == "Return 75.0000%")
    (tmp_path / "mine.lua").write_text(script.replace("(4)", "(5)"))
    page.until(lambda: return_row(page) == "Return 60.0000% −15.0000 points")
    page.write_game("retrun {}")
    page.until(lambda: "pasted-game.lua:1" in page("#bench-status").text)


def test_a_served_slot_plays_its_script(open_page, root, tmp_path):
    shutil.copytree(root / "examples/scripted-slots", tmp_path / "my games")
    page = open_page("--game", "my games/walking-wild.toml")
    page("#next-feature-button").click()
    page.until(page("#skip-button").is_displayed)
    page.click("#skip-button")
    assert page("#replay code").text.startswith("simulate play --game 'my games/walking-wild.toml' --seed 42")
