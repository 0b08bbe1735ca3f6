"""The two views of `simulate serve`, used as a person would use them."""

import json
import re

import pytest
from cli.server import Server, slot_that_is_slow_to_solve
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

SEED = 42


class Page:
    def __init__(self, browser, server):
        self.browser = browser
        self.server = server
        browser.get(f"{server.address}?seed={SEED}")
        self.settle()

    def __call__(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def until(self, condition):
        WebDriverWait(self.browser, 60, poll_frequency=0.03).until(lambda _: condition())

    def settle(self):
        self.until(lambda: self("#play-view").get_attribute("aria-busy") == "false")

    def click(self, selector):
        self(selector).click()
        self.settle()

    def choose(self, selector, value):
        Select(self(selector)).select_by_value(value)
        self.settle()

    def type(self, selector, text):
        self(selector).clear()
        self(selector).send_keys(text)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def cells(self, selector):
        return [[cell.text for cell in row.find_elements(By.TAG_NAME, "td")] for row in self.all(selector + " tr")]

    def open_simulate_view(self):
        self.click("#to-simulate")
        self.until(self("#run-button").is_displayed)

    def fits(self):
        return self.browser.execute_script("const e = document.documentElement; return e.scrollWidth <= e.clientWidth")


def ask_for_motion(browser, wanted):
    feature = {"name": "prefers-reduced-motion", "value": "no-preference" if wanted else "reduce"}
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [feature]})


@pytest.fixture
def page(browser, simulate, set_width):
    set_width(1200)
    ask_for_motion(browser, False)
    browser.get_log("browser")
    with Server(simulate) as server:
        yield Page(browser, server)
        browser.get("about:blank")
    # No script may fail or breach the security policy. The network's entries are refusals that tests ask for.
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []


def played(simulate, game, rounds, *options):
    return simulate.json("play", "--game", game, "--seed", SEED, "--rounds", rounds, *options)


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
    set_width(360)
    page.type("#play-games", "2")
    games = [game["name"] for game in page.server.api("games")["games"]]
    for game in games:
        page.choose("#play-game", game)
        page.click("#play-button")
        assert page.fits(), game
    assert len(page.all("#log .round")) == 2 * len(games)


def test_it_works_by_keyboard(page):
    page.press(Keys.TAB * 3, "Am")
    page.press(Keys.TAB * 4, Keys.ENTER)
    assert "35 to 1" in page("#rules-dialog").text
    page.press(Keys.ESCAPE, Keys.TAB * 3, Keys.ARROW_RIGHT, Keys.ENTER)
    assert page("#play-bet").get_attribute("value") == "black"
    ActionChains(page.browser).key_down(Keys.SHIFT).send_keys(Keys.TAB * 2).key_up(Keys.SHIFT).perform()
    page.press(Keys.SPACE)
    assert page("#result").text.startswith("The bet on black")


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
    assert page.fits()


def test_stop_abandons_a_solve(page):
    page.open_simulate_view()
    page.choose("#run-game", "")
    page.type("#run-rounds", "1000")
    script = "arguments[0].value = arguments[1]; arguments[2].click(); arguments[3].click();"
    text = page("#run-text")
    text.parent.execute_script(script, text, slot_that_is_slow_to_solve(), page("#run-button"), page("#stop-button"))
    page.until(page("#run-button").is_enabled)
    assert (page("#run-status").text, page("#run-error").text) == ("There is no report.", "")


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
    page.type("#run-text", f'format = 1\ngame = "{name}"')
    page.click("#run-button")
    page.until(lambda: name in page("#run-error").text)
    page.type("#run-text", f'format = 1\ngame = "roulette"\nname = "{name}"')
    page.click("#run-button")
    page.until(page("#run-report").is_displayed)
    assert page("#run-title").text.startswith(name)
    assert not page.all("main img") and not page("#run-error").is_displayed()
    page.browser.switch_to.frame(page("iframe"))
    page.until(lambda: name in page("body").text)
    assert not page.all("img")
