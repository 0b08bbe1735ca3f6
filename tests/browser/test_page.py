"""The two views of `simulate serve`, used as a person would use them."""

import json
import re

import pytest
from browser.page import ask_for_motion, played
from cli.server import slot_that_is_slow_to_solve
from selenium.webdriver import ActionChains, Keys


@pytest.mark.chromium_only
def test_the_reels_spin_to_the_engines_faces(page, simulate):
    ask_for_motion(page.browser, True)
    report = played(simulate, "slot", 3)
    for _ in range(3):
        page("#play-button").click()
    page.settle()
    assert [face.text for face in page.all(".face small")] == re.findall(r"\w+", report["scenes"][-1]["faces"])
    assert page("#result").text == report["rounds"][-1]["result"]
    assert len(page.all("#log .round")) == 3


def test_craps_is_told_throw_by_throw(page, simulate):
    page.choose("#play-game", "craps")
    page.type("#play-games", "40")
    page.click("#play-button")
    report = played(simulate, "craps", 40)
    log = page("#log").get_attribute("textContent")
    assert re.findall(r"\[ \d \| \d \]", log) == [scene["faces"] for scene in report["scenes"]]
    assert [die.get_attribute("aria-label") for die in page.all(".dice svg")] == re.findall(
        r"\d", report["scenes"][-1]["faces"]
    )
    assert page("#log").get_property("scrollTop") > 0


def test_the_puck_marks_the_point(page, simulate):
    report = played(simulate, "craps", 40)
    first = next(event for event in report["events"] if event["text"].startswith("The point is"))
    page.choose("#play-game", "craps")
    # The puck is gone again by the end of the round.
    page.browser.execute_script(
        """window.marked = [];
        new MutationObserver(() => marked.push(...[...document.querySelectorAll(".point")].map((box) => box.innerText)))
          .observe(document.body, {subtree: true, attributeFilter: ["class"]});"""
    )
    for _ in range(first["round"]):
        page.click("#play-button")
    assert set(page.browser.execute_script("return marked")) == {first["text"].split()[-1]}


def test_batches_add_up_and_exit_shows_the_totals(page, simulate):
    page.click("#play-narrate")
    page.type("#play-games", "1,000")
    page.click("#play-button")
    page.click("#play-button")
    first, both = (played(simulate, "slot", rounds, "--quiet")["totals"][0]["wins"] for rounds in (1000, 2000))
    page.until(lambda: "88.89%" in page("#figure-rows").text)
    assert page.cells("#figure-rows")[:3] == [
        ["1,000", "2,000", ""],
        [str(both - first), str(both), ""],
        [f"{(both - first) / 1000:.2%}", f"{both / 2000:.2%}", f"{47 / 216:.2%}"],
    ]
    assert (len(page.all("#log .batch")), len(page.all("#log .round"))) == (2, 0)
    page.choose("#play-game", "craps")
    page.click("#play-button")
    page.click("#exit-button")
    wins = both + played(simulate, "craps", 1000, "--quiet")["totals"][0]["wins"]
    assert page.cells("#exit-total")[0][:3] == ["3,000", f"{wins:,}", f"{wins / 3000:.2%}"]
    page.click("#exit-restart")
    assert page.cells("#figure-rows")[0] == ["0", "0", ""]


@pytest.mark.parametrize("width", [1200, 360])
def test_a_chip_goes_where_the_layout_is_clicked(page, simulate, set_width, width):
    set_width(width)
    page.choose("#play-game", "roulette-european")
    seventeen, twenty_one = (page(f'[data-bet="straight:{number}"]') for number in (17, 21))
    page.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", seventeen)
    between = [(twenty_one.rect[axis] - seventeen.rect[axis]) / 2 for axis in "xy"]
    ActionChains(page.browser).move_to_element(seventeen).move_by_offset(*between).click().perform()
    page.settle()
    assert page("#play-bet").get_attribute("value") == "corner:17"
    assert [spot.text for spot in page.all(".covered")] == ["17", "18", "20", "21"]
    page.click("#play-button")
    report = played(simulate, "roulette-european", 1, "--bet", "corner:17")
    assert page(".landed").text == report["scenes"][0]["faces"].split()[1]
    assert page("#result").text == report["rounds"][0]["result"]


def test_every_game_plays_on_a_phone(page, set_width):
    set_width(320)
    page.type("#play-games", "2")
    games = [game["name"] for game in page.server.api("games")["games"]]
    for game in games:
        page.choose("#play-game", game)
        page.click("#play-button")
        assert page.fits(), game
    assert len(page.all("#log .round")) == 2 * len(games)


def test_it_works_by_keyboard(page):
    games = [option.get_attribute("value") for option in page.all("#play-game option")]
    page.press(Keys.TAB * 3, Keys.HOME, Keys.ARROW_DOWN * games.index("roulette"))
    page.press(Keys.TAB * 4, Keys.ENTER)
    assert "35 to 1" in page("#rules-dialog").text
    page.press(Keys.ESCAPE, Keys.TAB * 3, Keys.ARROW_RIGHT, Keys.ENTER)
    assert page("#play-bet").get_attribute("value") == "black"
    ActionChains(page.browser).key_down(Keys.SHIFT).send_keys(Keys.TAB * 2).key_up(Keys.SHIFT).perform()
    page.press(Keys.SPACE)
    assert page("#result").text.startswith("The bet on black")


@pytest.mark.chromium_only
def test_a_run_is_reported_and_downloaded(page, simulate, tmp_path):
    page.browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    page.open_simulate_view()
    page.choose("#run-game", "craps")
    for field, text in [("bet", "field"), ("rounds", "1e6"), ("seed", "7")]:
        page.type("#run-" + field, text)
    page.click("#run-button")
    page.until(page("#run-report").is_displayed)
    expected = simulate.json("--game", "craps", "--bet", "field", "--rounds", "1e6", "--seed", 7)
    assert page("#run-observed").text == f"{expected['metrics']['rtp']['observed']:.4%}"
    assert page("#run-status").text.startswith("PASS")
    page.until(lambda: page("iframe").size["height"] > 900)
    for extension in ["html", "csv", "json"]:
        page.click("#download-" + extension)
        page.until((tmp_path / f"report.{extension}").exists)
    assert json.loads((tmp_path / "report.json").read_text())["metrics"] == expected["metrics"]
    assert (tmp_path / "report.csv").read_text().startswith("part,section,name,field,value")
    assert "Craps, bet field" in (tmp_path / "report.html").read_text()


def test_a_run_is_watched_and_stopped(page, set_width):
    set_width(360)
    page.open_simulate_view()
    page.type("#run-rounds", "1e18" + Keys.ENTER)
    page.until(lambda: page.all("#chart polyline"))
    earlier = page("#run-played").text
    page.until(lambda: page("#run-played").text != earlier)
    page.click("#stop-button")
    page.until(page("#run-report").is_displayed)
    assert page("#run-status").text.startswith("Stopped early")
    assert f": {page('#run-played').text} rounds, seed" in page("#run-title").text
    assert page.fits()


def test_stop_abandons_a_solve(page):
    page.open_simulate_view()
    page.choose("#run-game", "")
    page.type("#run-rounds", "1000")
    page.write_game(slot_that_is_slow_to_solve())
    _, other_run = page.server.start(game="slot", rounds="1e18")

    def is_room_for_a_run():
        return page.server.send("/api/1/runs", {"game": "slot", "rounds": "x"}).status != 429

    def is_solving():
        # The question takes the last place for a moment, so the page's own request may be refused.
        if page("#run-button").is_enabled():
            page("#run-button").click()
        return not is_room_for_a_run()

    page.until(is_solving)
    page("#stop-button").click()
    page.until(lambda: page("#run-button").is_enabled() and is_room_for_a_run())
    other_run.close()
    assert page("#run-status").text.startswith("Choose a game") and page("#run-error").text == ""


def test_leaving_the_page_stops_its_run(page):
    _, other_run = page.server.start(game="slot", rounds="1e18")
    page.open_simulate_view()
    page.type("#run-rounds", "1e18" + Keys.ENTER)
    page.until(lambda: page.all("#chart polyline"))
    page.server.error("runs", {"game": "slot"}, status=429)
    page.browser.get("about:blank")
    page.until(lambda: page.server.send("/api/1/runs", {"game": "slot", "rounds": 1}).status == 200)
    other_run.close()


def test_a_pasted_game_is_run_and_its_names_stay_text(page):
    name = "<img src=x onerror=alert(1)>"
    page.open_simulate_view()
    page.choose("#run-game", "")
    page.type("#run-rounds", "1000")
    page.type("#editor-text", f'format = 1\ngame = "{name}"')
    page.click("#run-button")
    page.until(lambda: name in page("#run-error").text)
    page.type("#editor-text", f'format = 1\ngame = "roulette"\nname = "{name}"')
    page.click("#run-button")
    page.until(page("#run-report").is_displayed)
    assert page("#run-title").text.startswith(name)
    assert not page.all("main img") and not page("#run-error").is_displayed()
    page.browser.switch_to.frame(page("iframe"))
    page.until(lambda: name in page("body").text)
    assert not page.all("img")


def test_a_refused_run_keeps_the_last_report_and_a_failed_download_says_so(page):
    page.open_simulate_view()
    page.type("#run-rounds", "1000" + Keys.ENTER)
    page.until(lambda: page.all("iframe") and page("iframe").size["height"] > 900)
    before = page("#run-title").text, page("#run-status").text
    page.type("#run-rounds", "1e6x" + Keys.ENTER)
    page.until(lambda: "1e6x" in page("#run-error").text)
    assert (page("#run-title").text, page("#run-status").text) == before and page("iframe").is_displayed()
    for _ in range(16):
        page.server.send("/api/1/runs", {"game": "slot", "rounds": 1}).read()
    page.click("#download-csv")
    page.until(page("#download-error").is_displayed)


def test_a_batch_is_headed_by_its_wins(page, simulate):
    page.type("#play-games", "200")
    page.click("#play-button")
    wins = played(simulate, "slot", 200, "--quiet")["totals"][0]["wins"]
    assert page("#result").text == f"{wins} wins in 200 games, {wins / 200:.2%}."


def test_a_seed_after_the_view_is_used_and_a_new_bet_gets_new_spins(page, simulate):
    page.browser.get(page.server.address + "#play?seed=7")
    page.settle()
    page.choose("#play-game", "roulette")
    bins = []
    for bet in ["red", "black", "red"]:
        page.choose("#play-bet", bet)
        page.click("#play-button")
        bins.append(page(".landed").text)
    scenes = simulate.json("play", "--game", "roulette", "--seed", 7, "--rounds", 3)["scenes"]
    assert bins == [scene["faces"].split()[1] for scene in scenes]
    assert page("#replay code").text == "simulate play --game roulette --bet red --seed 7 --round 3 --rounds 1"
    assert "Pays" not in page("#log").text + page("#caption").text
    page.open_simulate_view()
    page.reload()
    assert page("#run-seed").get_property("value") == "7"


def test_the_menu_goes_back_if_a_game_cannot_be_had(page):
    page.browser.execute_script("window.fetch = () => Promise.reject(new TypeError())")
    page.choose("#play-game", "craps")
    assert page("#play-game").get_attribute("value") == "slot" and "does not answer" in page("#server-error").text


def test_exit_weighs_each_game_by_its_stake(page, simulate):
    page.type("#play-games", "100")
    returned = 0
    for game, stake in [("slot", 1), ("slot-lines", 20)]:
        page.choose("#play-game", game)
        page.click("#play-button")
        returned += stake * sum(row["pay"] for row in played(simulate, game, 100)["rounds"])
    page.click("#exit-button")
    assert page.cells("#exit-total")[0][3:] == ["2,100", f"{returned / 2100:.2%}"]


def test_a_change_of_bet_clears_the_craps_table(page):
    page.choose("#play-game", "craps")
    page.choose("#play-bet", "place:6")
    page.click("#play-narrate")
    while not page.all(".point"):
        page.click("#play-button")
    page.choose("#play-bet", "field")
    assert not page.all(".point, .throws span") and page("#caption").text == ""


def test_rules_explain_the_game_from_the_top(page):
    for game, words in [("craps", "2 or 3. A 12 then"), ("slot-ways", "A way is one"), ("slot-lines", "Line 20")]:
        page.choose("#play-game", game)
        page.click("#rules-button")
        assert words in page("#rules-text").text and page("#rules-text").get_property("scrollTop") == 0
        page.browser.execute_script("arguments[0].scrollTop = 500", page("#rules-text"))
        page.click("#rules-close")
    assert page.all(".line-shapes svg")[3].get_dom_attribute("aria-label") == "Rows 1, 2, 3, 2, 1"
    assert "Harbour Lights: 20 lines, free spins" in page.texts("#play-game option")


def test_a_phone_shows_the_edges_of_the_layout_and_keeps_play_in_reach(page, set_width):
    set_width(320, 568)
    page.choose("#play-game", "roulette")
    corner = page('[data-bet="corner:32"]')
    page.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", corner)
    assert min(corner.size.values()) >= 24 and corner.value_of_css_property("background-image") != "none"
    page.click('[data-bet="corner:32"]')
    assert page.is_in_view("#play-button")
    page.click("#play-button")
    assert page.is_in_view("#result") and page.is_in_view(".wheel")
    page.click("#exit-button")
    assert page("#exit-rows th").size["height"] < 30
    page.click("#exit-close")
    page.type("#play-games", "5")
    page.browser.execute_script("scrollTo(0, 9999)")
    page.click("#play-button")
    assert page.is_in_view("#result") and page.fits()
    page.open_simulate_view()
    page.type("#run-rounds", "1000" + Keys.ENTER)
    page.until(page("#run-report").is_displayed)
    assert page.fits()
