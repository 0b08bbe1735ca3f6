"""How a slot's mechanics are drawn, and how a feature ends."""

import pytest
from browser.test_features import RECORDER, next_feature
from cli.slots import CLUSTERS, COINS, WAYS
from selenium.webdriver import Keys

# It notes what is drawn whenever the caption changes.
DRAWN = """
window.drawn = [];
const all = (selector) => [...document.querySelectorAll("#stage " + selector)];
const texts = (selector) => all(selector).map((e) => e.textContent).sort();
const reelOf = (e) => all(".reel").findIndex((reel) => Math.abs(reel.offsetLeft - e.offsetLeft) < 2);
new MutationObserver(() => drawn.push({
  caption: document.getElementById("caption").textContent, top: all(".top-row .face").map(reelOf),
  lit: all(".face.wins").length, splits: all(".split").length, changed: all(".face.changed").length,
  cash: texts(".cash"), cells: texts(".spot-multiplier"), coins: texts(".coin"), levels: texts(".levels b"),
})).observe(document.getElementById("caption"), {childList: true});
"""


def open_game(page, text):
    page.choose("#play-game", "")
    page.write_game(text)
    page.until(page("#next-feature-button").is_displayed)


def drawing_of(step):
    faces = sum(step["faces"], [])
    coins = [face for face in faces if face.get("held") and step["kind"] == "respin"]
    return {
        "top": [reel for reel, face in enumerate(step["faces"][0]) if face.get("top")],
        "lit": sum(face["wins"] for face in faces),
        "splits": sum("times" in face for face in faces),
        "changed": sum("changed" in face for face in faces),
        "cash": sorted(face["cash"] for face in faces if "cash" in face),
        "cells": sorted(f"×{face['cell_multiplier']}".replace("×1", "") for face in faces if "cell_multiplier" in face),
        "coins": sorted(coin["name"].replace("HELD", "") + coin["value"] for coin in coins),
        "levels": [f"{meter['label']}: {meter['count']} · Level {meter['level']}".removesuffix(" · Level 0")
                   for meter in step["meters"]],
    }


@pytest.mark.parametrize("text, parts", [
    (WAYS, {"top", "splits", "changed"}),
    ('triggers = [{ symbol = "D", feature = "free", awards = { 7 = 2 } }]\n' +
     CLUSTERS.replace('kind = "spins"', 'kind = "spins"\ntriggers = []'), {"cells"}),
    (COINS, {"cash", "coins", "levels", "changed"}),
], ids=["ways", "clusters", "coins"])
def test_each_scene_is_drawn_as_the_engine_tells_it(page, text, parts):
    open_game(page, text)
    page.browser.execute_script(RECORDER)
    page.browser.execute_script(DRAWN)
    met, first = set(), 1
    while not parts <= met:
        trace = next_feature(page, {"text": text}, first)
        page.click("#next-feature-button")
        drawn = iter(page.browser.execute_script("return drawn.splice(0)"))
        for step in trace["scenes"]:
            shown = next(each for each in drawn if each["caption"].startswith(step["title"]))
            assert {**drawing_of(step), "caption": shown["caption"]} == shown
            met |= {part for part, value in shown.items() if value}
        first = trace["round"] + 1


def start_hold(page):
    """Pauses the first feature, which is a hold, and gives its trace."""
    text = COINS.replace('  { symbol = "S", feature = "free", awards = { 3 = 3 } },\n', "")
    open_game(page, text)
    page.browser.execute_script("arguments[0].focus(); arguments[0].click()", page("#next-feature-button"))
    page.until(page("#pause-button").is_displayed)
    page.browser.execute_script("arguments[0].click()", page("#pause-button"))
    return next_feature(page, {"text": text})


def test_skip_shows_a_holds_final_board_and_one_enter_too_many_leaves_it(page):
    trace = start_hold(page)
    page("#skip-button").send_keys(Keys.ENTER)
    page.settle()
    page.press(Keys.ENTER, Keys.ENTER)
    assert sorted(page.texts(".coin")) == drawing_of(trace["scenes"][-1])["coins"] != []
    assert page("#caption").text.lower().count("in all") == 1
    assert page("#result").text == trace["result"]


def test_a_press_of_play_that_outlasts_a_feature_is_dropped(page):
    trace = start_hold(page)
    page.browser.execute_async_script("""const [play, skip, done] = arguments;
        const frozen = performance.now();
        performance.now = () => frozen;
        play.click(); skip.click(); setTimeout(() => done(play.click()), 100);""",
                                      page("#play-button"), page("#skip-button"))
    page.settle()
    assert page("#result").text == trace["result"]


@pytest.mark.parametrize("game", ["slot-clusters", "slot-hold"])
def test_a_features_result_ends_in_view_on_a_phone(page, set_width, game):
    set_width(390, 664)
    page.choose("#play-game", game)
    page.browser.execute_script("arguments[0].click()", page("#next-feature-button"))
    page.until(page("#pause-button").is_displayed)
    page.browser.execute_script("scrollBy(0, 150); arguments[0].click()", page("#skip-button"))
    page.settle()
    assert page("#result").text.startswith("Won") and page.is_in_view("#result") and page.is_in_view(".round-total")
