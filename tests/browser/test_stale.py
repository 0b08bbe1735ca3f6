"""Nothing that is out of date passes for current, and a reload loses no run."""

import pytest
from browser.test_bench import COIN, return_row
from cli.server import slot_that_is_slow_to_solve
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


@pytest.mark.parametrize("is_page_slow", [False, True])
def test_ctrl_c_during_a_run_leaves_its_verdict_and_no_broken_report(page, is_page_slow):
    page.open_simulate_view()
    page.type("#run-rounds", "1e18" + Keys.ENTER)
    page.until(lambda: page.all("#chart polyline"))
    if is_page_slow:
        # The page then reads of the run's end only once the server has gone, and so gets no refusal from it.
        page.browser.execute_script("""const reader = ReadableStreamDefaultReader.prototype;
            const read = reader.read;
            const gone = new Promise((resolve) => addEventListener("gone", resolve));
            reader.read = function () { window.isWaiting = true; return gone.then(() => read.call(this)); };""")
        page.until(lambda: page.browser.execute_script("return window.isWaiting"))
    page.server.stop()
    page.browser.execute_script("dispatchEvent(new Event('gone'))")
    page.until(lambda: "before it gave the report" in page("#run-remarks").text)
    assert page("#run-status").text.startswith("Stopped early") and not page("#run-report").is_displayed()
    assert page("#server-error").is_displayed()


def test_a_report_that_the_server_has_dropped_is_not_taken_for_a_stopped_server(page):
    page.open_simulate_view()
    run(page)
    page.browser.execute_script("import('./run-report.js').then((view) => view.showRunReport('dropped'))")
    page.until(lambda: "no such report" in page("#run-remarks").text)
    assert not page("#run-report").is_displayed() and not page("#server-error").is_displayed()


def test_ctrl_c_during_a_solve_is_no_fault_of_the_game(page):
    page.choose("#play-game", "")
    page.write_game(slot_that_is_slow_to_solve())
    page.until(lambda: "Working" in page("#bench-status").text)
    page.server.stop()
    page.until(lambda: "when the server is back" in page("#bench-status").text)


def test_a_busy_server_is_waited_for(page):
    page.choose("#play-game", "")
    page.browser.execute_script("""const send = fetch;
        let refusals = 3;
        window.fetch = async (...request) =>
          (refusals-- > 0 ? new Response('{"error": "busy"}', {status: 429}) : send(...request));""")
    page.write_game(COIN)
    page.until(lambda: return_row(page) == "Return 75.0000%")


def test_a_sheet_that_the_server_has_dropped_is_made_again_when_the_user_comes_back(page):
    def status():
        address = page("#sheet-link").get_dom_attribute("href")
        return address and page.server.send(address).status

    page.choose("#play-game", "")
    page.write_game(COIN)
    page.until(status)
    for _ in range(16):
        page.server.api("sheets", {"text": COIN})
    assert status() == 404
    page.browser.execute_script("dispatchEvent(new Event('focus'))")
    page.until(lambda: status() == 200)


def test_a_refused_game_is_checked_again_when_the_server_is_back(page):
    page.choose("#play-game", "")
    page.server.stop()
    page.write_game(COIN.replace("rows", "rowz"))
    page.until(lambda: "when the server is back" in page("#bench-status").text)
    page.server.restart()
    page.until(lambda: page("#error-button").text == "Go to line 4")


def test_an_error_of_play_stays_in_its_own_view(page):
    page.choose("#play-game", "")
    page.write_game("return { format = 1, play = function(game) return game:draw(1000) == 7 and nil + 1 or 0 end }")
    page.until(lambda: "arithmetic" in page("#play-error").text)
    page.open_simulate_view()
    assert "arithmetic" not in page("body").text


def hold_requests(page, route):
    """The page's requests to this route wait for its `release()`. Its `isHeld` says that one is waiting."""
    page.browser.execute_script("""const [route, send] = [arguments[0], fetch];
        const released = new Promise((resolve) => { window.release = resolve; });
        window.fetch = async (address, options) => {
          if (address.endsWith(route)) {
            window.isHeld = true;
            await released;
          }
          return send(address, options);
        };""", route)


def test_an_error_that_comes_after_its_cause_is_mended_is_not_shown(page):
    page.open_simulate_view()
    hold_requests(page, "runs")
    page.type("#run-rounds", "5x" + Keys.ENTER)
    page("#run-rounds").send_keys(Keys.BACKSPACE)
    page.browser.execute_script("release()")
    page.until(page("#run-button").is_enabled)
    assert not page("#run-error").is_displayed()


def test_a_save_that_the_page_has_not_seen_adds_nothing_to_the_old_games_figures(open_page, tmp_path):
    (tmp_path / "game.toml").write_text(COIN)
    page = open_page("--game", "game.toml")
    page.until(lambda: return_row(page) == "Return 75.0000%")
    hold_requests(page, "file")
    page.until(lambda: page.browser.execute_script("return window.isHeld"))
    (tmp_path / "game.toml").write_text(COIN.replace("2 = 3", "2 = 1"))
    page.click("#play-button")
    assert "this version" in page("#play-error").text and page.cells("#figure-rows")[0][1] == "0"

    # The save is undone before the page sees it, so only the refusal can make it check again.
    page.write_game(COIN.replace("2 = 3", "2 = 2"))
    page.until(lambda: "will be checked" in page("#bench-status").text)
    (tmp_path / "game.toml").write_text(COIN)
    page.browser.execute_script("release()")
    page.until(lambda: return_row(page).startswith("Return 50.0000%"))


def test_a_game_is_not_solved_with_the_reels_of_the_servers_next_file(open_page, tmp_path):
    source = COIN.replace('[["A", "B"], ["A", "B"]]', '"reels.csv"')
    for folder, stops in [("one", "A,A\nB,B\n"), ("two", "A,A\nB,B\nB,B\n")]:
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "game.toml").write_text(source)
        (tmp_path / folder / "reels.csv").write_text("Reel 1,Reel 2\n" + stops)
    page = open_page("--game", "one/game.toml")
    page.until(lambda: return_row(page) == "Return 75.0000%")
    page.server.stop()
    page.server.restart("--game", "two/game.toml")
    page.until(lambda: "no longer follows" in page("#bench-origin").text and "same file" in page("#bench-status").text)
    assert return_row(page) == "Return 75.0000%"
