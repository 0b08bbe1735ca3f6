"""What a slot's round paid, step by step, against the engine's own trace."""

import csv

import pytest
from browser.page import SEED, ask_for_motion
from selenium.webdriver import ActionChains

PRIZES = """format = 1
game = "slot"
rows = 2
ways = true
bet = 1
reels = [["A", "S", "B"], ["A", "S", "B"], ["A", "S", "B"]]
pays = { A = { 3 = 0.1 } }
triggers = [{ symbol = "S", feature = "wheel", awards = { 3 = 2 } }]

[features.wheel]
kind = "wheel"
prizes = [{ pay = 2 }, { pay = 3 }, { feature = "boxes", award = 3, weight = 5 }]

[features.boxes]
kind = "pick"
prizes = [{ pay = 1, copies = 4 }, { pay = 10 }]
"""

# It notes what is on show whenever the caption changes.
RECORDER = """
window.seen = [];
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const places = (selector) => all(".reel > div:first-child").flatMap((strip, reel) =>
  [...strip.children].flatMap((face, row) => (face.matches(selector) ? [[row, reel]] : [])));
const texts = (selector) => all(selector).filter((e) => !e.closest("[hidden]")).map((e) => e.textContent);
new MutationObserver(() => seen.push({
  caption: texts("#caption")[0], lit: places(".wins"), held: places(".held, :has(.coin)"),
  lines: all(".paylines polyline").length, banner: texts(".banner strong"), total: texts(".feature-total dd"),
  multiplier: texts(".multiplier dd"), prize: texts(".prizes .wins"),
  expanded: all(".expanded").length, revealed: places(":has(.revealed)"),
})).observe(document.getElementById("caption"), {childList: true});
const wait = setTimeout;
window.setTimeout = (then) => wait(then, 0);
"""


def next_feature(page, source, first=1):
    fields = {**source, "seed": SEED, "round": first, "games": 10**5, "until": "feature"}
    return page.server.api("play", fields)["told"][0]


def watch_feature(page, source, first=1):
    """Checks that every step and win of the next feature is shown, in order, and gives its steps."""
    trace = next_feature(page, source, first)
    page.browser.execute_script("seen.length = 0" if first > 1 else RECORDER)
    page.click("#next-feature-button")
    seen = iter(page.browser.execute_script("return seen"))
    for step in trace["scenes"]:
        if step["award"]:
            assert any(each["banner"] == [step["award"]] for each in seen)
        for win in step["wins"]:
            shown = next(each for each in seen if each["caption"] == win["text"])
            assert (shown["lit"], shown["lines"]) == (win["cells"], 1 if win["line"] else 0)
            assert shown["expanded"] == (len(win["cells"]) if win["expands"] else 0)
        shown = next(each for each in seen if each["caption"].startswith(step["title"]))
        for mark in ["held", "revealed"] if step["faces"] else []:
            assert sorted(shown[mark]) == [[row, reel] for row, faces in enumerate(step["faces"])
                                           for reel, face in enumerate(faces) if face.get(mark)]
        assert shown["total"] == ([step["feature_total"]] if step["feature"] else [])
        assert shown["multiplier"] == ([f"×{step['multiplier']}"] if step["multiplier"] > 1 else [])
        assert shown["prize"] == [prize["name"] for prize in step["prizes"] if prize["wins"]]
    assert page("#result").text == trace["result"]
    assert trace["scenes"][-1]["round_total"] in trace["result"] or not trace["hit"]
    return trace


@pytest.mark.parametrize("game", ["slot-lines", "slot-clusters", "slot-anywhere", "slot-heights"])
def test_a_feature_is_acted_out(page, game):
    page.choose("#play-game", game)
    assert len(watch_feature(page, {"game": game})["scenes"]) > 5


def test_an_expanding_symbol_covers_its_reels(page):
    page.choose("#play-game", "slot-expanding")
    assert any(win["expands"] for step in watch_feature(page, {"game": "slot-expanding"})["scenes"]
               for win in step["wins"])


def test_mystery_cells_are_marked(page):
    mystery = 'mystery = { symbol = "M", reveals = { A = 1 } }\n'
    text = mystery + PRIZES.replace('"B"]', '"M", "M"]')
    page.choose("#play-game", "")
    page.write_game(text)
    page.until(page("#next-feature-button").is_displayed)
    faces = watch_feature(page, {"text": text})["scenes"][0]["faces"]
    assert {face["name"] for face in sum(faces, []) if face.get("revealed")} == {"A"}


def test_a_scripts_total_rises_with_each_pay(open_page, root):
    page = open_page("--game", root / "bench/cell-multipliers.toml")
    page.until(page("#next-feature-button").is_displayed)
    total = 0
    for step in watch_feature(page, {"file": 1})["scenes"]:
        total += sum(float(event.split()[3]) for event in step["events"] if event.startswith("The script pays"))
        assert not step["feature"] or float(step["feature_total"].split()[0]) == pytest.approx(total)
    assert total > 0


def test_held_and_sticky_cells_are_marked(page):
    page.choose("#play-game", "slot-hold")
    kinds, first = set(), 1
    while len(kinds) < 2:
        trace = watch_feature(page, {"game": "slot-hold"}, first)
        kinds |= {step["kind"] for step in trace["scenes"] if any(face.get("held") for face in sum(step["faces"], []))}
        first = trace["round"] + 1
    assert kinds == {"draw", "respin"}


def test_a_wheel_turns_and_prizes_are_picked(page):
    page.choose("#play-game", "")
    page.write_game(PRIZES)
    page.until(page("#next-feature-button").is_displayed)
    steps = watch_feature(page, {"text": PRIZES})["scenes"]
    assert {"wheel", "pick"} <= {step["kind"] for step in steps}
    # The picks are part of the wheel's total, and so are not listed beside it.
    assert page("#caption").text.endswith(f"Then the feature “wheel” won {steps[-1]['feature_total']}")


@pytest.mark.chromium_only
def test_a_feature_waits_for_pause_step_and_skip_and_not_for_play(page):
    ask_for_motion(page.browser, True)
    page.choose("#play-game", "slot-lines")
    trace = next_feature(page, {"game": "slot-lines"})
    # The page presses Pause itself, as a slow driver could miss the first caption.
    page.browser.execute_script("""const pause = arguments[0];
        new MutationObserver((_, observer) => {
          if (pause.offsetParent !== null) { observer.disconnect(); pause.click(); }
        }).observe(document.body, {subtree: true, attributes: true});""", page("#pause-button"))
    page("#next-feature-button").click()
    page.until(lambda: page("#pause-button").text == "Resume")
    page("#play-button").click()
    captions = [win["text"] for win in trace["scenes"][0]["wins"]]
    page.until(lambda: page("#caption").text == captions[0])
    for caption in [*captions[1:], "Spin, stops", "Feature: " + trace["scenes"][1]["award"]]:
        page("#step-button").click()
        page.until(lambda: page("#caption").text.startswith(caption))
    assert (page("#pause-button").text, page("#result").text) == ("Resume", "")
    ActionChains(page.browser).click(page("#skip-button")).pause(0.4).click().pause(0.4).click().perform()
    assert page("#result").text == trace["result"] and not page("#skip-button").is_displayed()
    assert page.cells("#figure-rows")[0][1] == f"{trace['round']:,}"


def test_without_narration_a_win_stands_under_the_window_that_began_it(page):
    page.choose("#play-game", "slot-lines")
    trace = next_feature(page, {"game": "slot-lines"})
    page.click("#play-narrate")
    for games in (trace["round"] - 1, 1):
        page.type("#play-games", str(games))
        page.click("#play-button")
    first, last = trace["scenes"][0], trace["scenes"][-1]
    assert len(page.all(".face.wins")) == sum(face["wins"] for face in sum(first["faces"], [])) > 0
    assert page("#caption").text.endswith(f"Then the feature “free spins” won {last['feature_total']}")
    assert page("#log").text.endswith(trace["result"])


@pytest.mark.parametrize("screen", [(1366, 657), (390, 700), (320, 568)])
def test_a_tall_slots_totals_and_buttons_are_in_view(page, set_width, screen):
    set_width(*screen)
    page.choose("#play-game", "slot-clusters")
    page.browser.execute_script("arguments[0].click()", page("#next-feature-button"))
    page.until(page("#pause-button").is_displayed)
    page.browser.execute_script("arguments[0].click()", page("#pause-button"))
    assert [part for part in ("#skip-button", "#caption", ".round-total") if not page.is_in_view(part)] == []


def test_the_largest_win_of_play_or_of_a_run_is_shown(page, simulate):
    lines = simulate("rounds", "--game", "slot-ways", "--rounds", 900, "--seed", SEED).stdout.splitlines()
    largest = max(csv.DictReader(lines), key=lambda row: float(row["pay"]))
    words = f"Game {largest['round']} of seed {SEED}: Won {int(largest['win']):,} credits"
    page.browser.execute_script(RECORDER)
    page.open_simulate_view()
    page.choose("#run-game", "slot-ways")
    page.type("#run-seed", SEED)
    page.type("#run-rounds", 900)
    page.click("#run-button")
    page.until(page("#watch-largest-button").is_displayed)
    page.click("#watch-largest-button")
    assert page("#result").text.startswith(words) and page.cells("#figure-rows")[0][1] == "0"
    page.type("#play-games", "900")
    page.click("#play-button")
    page.click("#largest-win-button")
    assert page("#result").text.startswith(words)
