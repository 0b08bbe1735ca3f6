"""Nothing that is out of date passes for current, and a reload loses no run."""

import pytest
from browser.test_bench import COIN, return_row
from selenium.webdriver import Keys


def run(page, rounds="1000"):
    page.type("#run-rounds", rounds + Keys.ENTER)
    page.until(lambda: page("#run-report").is_displayed() and page("#run-button").is_enabled())


def is_marked_stale(page):
    marks = {page("#run-stale").is_displayed(), bool(page.all("#run-summary.stale, #run-report.stale"))}
    assert len(marks) == 1
    return marks.pop()


def summary(page):
    return page.texts("#run-title, #run-status, #run-played, #run-observed, #run-exact")


def test_a_run_is_stale_while_the_form_asks_for_another(page):
    page.open_simulate_view()
    page.choose("#run-game", "craps")
    run(page)
    for game in ["roulette", "craps"]:
        page.choose("#run-game", game)
        assert is_marked_stale(page) == (game != "craps")
    for field in ["#run-bet", "#run-rounds", "#run-seed"]:
        page(field).send_keys("1")
        assert is_marked_stale(page)
        page(field).send_keys(Keys.BACKSPACE)
        assert not is_marked_stale(page)


def test_a_run_is_stale_once_its_game_or_its_reel_file_changes(open_page, tmp_path):
    source = COIN.replace('[["A", "B"], ["A", "B"]]', '"reels.csv"')
    (tmp_path / "game.toml").write_text(source)
    (tmp_path / "reels.csv").write_text("Reel 1,Reel 2\nA,A\nB,B\n")
    page = open_page("--game", "game.toml")
    page.open_simulate_view()
    run(page)
    for text in [source.replace("75%", "80%"), source]:
        page.write_game(text)
        assert is_marked_stale(page) == (text != source)
    (tmp_path / "reels.csv").write_text("Reel 1,Reel 2\nA,A\nB,B\nB,B\n")
    page.until(page("#run-stale").is_displayed)


@pytest.mark.parametrize("view, count", [("play", "#play-games"), ("run", "#run-rounds")])
def test_an_error_goes_when_its_cause_is_mended(page, view, count):
    if view == "run":
        page.open_simulate_view()
    error = page(f"#{view}-error")
    page.type(count, "5x" + Keys.ENTER)
    page.until(lambda: "5x" in error.text)
    page(count).send_keys(Keys.BACKSPACE)
    assert not error.is_displayed()
    page.choose(f"#{view}-game", "")
    page.write_game(COIN.replace("rows", "rowz"))
    page.until(page("#error-button").is_displayed)
    page.click(f"#{view}-button")
    page.until(lambda: "rowz" in error.text)
    page.write_game(COIN)
    assert not error.is_displayed()


def test_a_reload_keeps_the_form_the_seed_and_the_report(page):
    page.open_simulate_view()
    page.choose("#run-game", "craps")
    page.type("#run-bet", "field")
    page("#run-seed").clear()
    run(page)
    before = summary(page), page("iframe").get_attribute("src")
    page.reload()
    page.until(page("#run-report").is_displayed)
    assert (summary(page), page("iframe").get_attribute("src")) == before and not is_marked_stale(page)
    fields = [page("#run-" + name).get_property("value") for name in ("game", "bet", "rounds", "seed")]
    assert fields == ["craps", "field", "1000", ""] and page.all("#chart polyline")

    page.choose("#run-game", "slot")
    page.server.stop()
    page.server.restart()
    page.reload()
    page.until(lambda: "There is no report" in page("#run-status").text)
    assert page("#run-status").text.endswith(f"seed {page('#run-title').text.split()[-1]}.")
    assert page("#run-title").text == before[0][0] and is_marked_stale(page)


def test_a_reload_during_a_run_reports_on_the_rounds_played(page):
    page.open_simulate_view()
    page.type("#run-rounds", "1e18" + Keys.ENTER)
    page.until(lambda: page.all("#chart polyline"))
    page.reload()
    page.until(page("#run-report").is_displayed)
    assert page("#run-status").text.startswith("Stopped early")
    assert page("#run-title").text.endswith(f": {page('#run-played').text} rounds, seed 42")


def test_the_page_says_that_the_server_is_gone_only_while_it_is(page):
    page.choose("#play-game", "")
    page.server.stop()
    page.write_game(COIN)
    page.click("#play-button")
    assert "does not answer" in page("#server-error").text
    page.server.restart()
    page.until(lambda: return_row(page) == "Return 75.0000%" and page.texts(".marquee") == ["Two faces"])
    assert "server" not in page("body").text
