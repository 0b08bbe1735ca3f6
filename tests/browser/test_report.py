"""The HTML report, as a browser shows it."""

import base64
import json
import math
import random
import re
from pathlib import Path

import pytest
from browser.page import console_messages
from selenium.webdriver.common.by import By

LOGS = Path(__file__).resolve().parents[2] / "data" / "logs"
RUN = ["--rounds", "1e5", "--seed", 7]
VISITS = ["session", "--game", "roulette", "--bankroll", 50, "--goal", 100, "--sessions", 2000, "--seed", 7]
HITS = ["convergence", "convergence-hits"]
VISIT_PLOTS = ["bankroll", "still-playing", "final-bankrolls", "outcomes"]

# A command, and the plots that its page shows without a click.
PAGES = {
    "slot": (["--game", "slot", *RUN], [*HITS, "outcomes", "deviations", "return-wins"]),
    "line slot": (["--game", "slot-lines", *RUN], [*HITS, "outcomes", "deviations", "return-sources"]),
    "craps": (["--game", "craps", *RUN], ["convergence", "convergence-wins", "outcomes", "deviations"]),
    "roulette": (["--game", "roulette", *RUN], [*HITS, "wheel", "outcomes"]),
    "one round": (["--game", "roulette", "--rounds", 1, "--seed", 7], ["wheel", "outcomes"]),
    "PAR sheet": (["exact", "--game", "slot-lines"], ["wins", "return-wins", "return-sources", "lines"]),
    "bets": (["exact", "--game", "roulette"], ["outcomes", "edges"]),
    "session": ([*VISITS, "--strategy", "martingale"], VISIT_PLOTS),
    "strategies": (
        [*VISITS, "--strategy", "martingale", "--strategy", "paroli"],
        ["comparison", "comparison", *VISIT_PLOTS, *VISIT_PLOTS],
    ),
    "wheel log": (["audit", LOGS / "spins.csv", "--game", "roulette-european"], ["wheel", "outcomes"]),
    "dice log": (["audit", LOGS / "throws.txt", "--game", "craps"], ["outcomes", "deviations"]),
    "play": (["play", "--game", "craps", "--rounds", 5, "--seed", 7], []),
    "list": (["list"], []),
}

# Words in a plot that leave it or lie on each other.
MISPLACED_WORDS = """
return [...document.querySelectorAll("figure > svg")].flatMap(svg => {
  const frame = svg.getBoundingClientRect();
  const words = [...svg.querySelectorAll("text:not(.bin)")].map(e => [e.textContent, e.getBoundingClientRect()]);
  const meet = (a, b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  return words.filter(([, a], i) => a.left < frame.left - 4 || a.right > frame.right + 4 ||
                                    words.slice(0, i).some(([, b]) => meet(a, b))).map(([text]) => text);
});
"""


@pytest.fixture
def show(simulate, browser):
    """Runs a command, opens its page, and gives its JSON report."""

    def run(*arguments, status=None):
        report = simulate.json(*arguments, "--output", "report.html", status=status)
        console_messages(browser)
        browser.get((simulate.folder / "report.html").as_uri())
        return report

    return run


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
    return browser.execute_script(script, selector)


def points(shape):
    return [tuple(map(float, point.split(","))) for point in shape.get_dom_attribute("points").split()]


def scale_of(browser, kind, selector, coordinate):
    """Reads a plot as a person does: from a place to a percentage, by the labels on an axis."""
    labels = browser.find_elements(By.CSS_SELECTOR, f".{kind} {selector}")
    first, *_, last = (label for label in labels if label.text.endswith("%"))
    (a, at_a), (b, at_b) = [(float(e.text[:-1]), float(e.get_dom_attribute(coordinate))) for e in (first, last)]
    return lambda place: a + (b - a) * (place - at_a) / (at_b - at_a)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_its_plots_and_fits_any_screen(page, show, simulate, browser, set_width):
    arguments, plots = PAGES[page]
    report = show(*arguments)
    assert [figure.get_dom_attribute("class") for figure in browser.find_elements(By.TAG_NAME, "figure")] == plots
    assert not browser.find_elements(By.CSS_SELECTOR, "figure:not(.lines, :has(text.axis)), script, [src], [href]")
    assert not re.search(r"\b(nan|inf)\b|url\(|@import", (simulate.folder / "report.html").read_text())
    assert not console_messages(browser)
    assert texts(browser, "#command") == [report["execution"]["command"]]
    assert texts(browser, "header + .verdict strong") == ([report["verdict"].upper()] if "verdict" in report else [])
    for width in (1200, 340):
        set_width(width)
        assert browser.execute_script("const e = document.documentElement; return e.scrollWidth - e.clientWidth") == 0
        assert browser.execute_script(MISPLACED_WORDS) == []


@pytest.mark.parametrize("game, kind, metric, band, value, first_rounds", [
    ("craps", "convergence", "rtp", "band", 488 / 495, 16),
    ("craps", "convergence-end", "rtp", "band", 488 / 495, 4096),
    ("craps", "convergence-wins", "win_probability", "win_probability_band", 244 / 495, 16),
    ("slot", "convergence-hits", "hit_frequency", "hit_frequency_band", 47 / 216, 16),
])
def test_a_convergence_plot_reads_as_the_report_does(show, browser, game, kind, metric, band, value, first_rounds):
    report = show("--game", game, "--rounds", "3e5", "--seed", 7)
    percent = scale_of(browser, kind, "text.end", "y")
    plot = browser.find_element(By.CSS_SELECTOR, f".{kind} > svg")
    line, exact, shade = (points(plot.find_element(By.CLASS_NAME, name)) for name in ("line", "exact", "band"))
    rows = [row for row in report["convergence"] if row["rounds"] >= first_rounds]
    assert [percent(y) for _, y in line] == pytest.approx([100 * row[metric] for row in rows], abs=0.1)
    assert percent(exact[0][1]) == pytest.approx(100 * value, abs=0.1)
    edges = [row[f"{band}_high"] for row in rows] + [row[f"{band}_low"] for row in reversed(rows)]
    assert [percent(y) for _, y in shade] == pytest.approx([100 * edge for edge in edges], abs=0.1)


def test_outcome_bars_read_as_the_report_does(show, browser):
    outcomes = show("--game", "craps", "--rounds", 1000, "--seed", 7)["outcomes"]
    percent = scale_of(browser, "outcomes", "text.middle", "x")
    bars, ticks = (browser.find_elements(By.CSS_SELECTOR, f".outcomes > svg .{name}") for name in ("bar", "tick"))
    assert texts(browser, ".outcomes text.name") == [row["name"] for row in outcomes]
    assert [percent(points(bar)[1][0]) for bar in bars] == pytest.approx([o["count"] / 10 for o in outcomes], abs=0.05)
    expected = [100 * row["probability"] for row in outcomes]
    assert [percent(points(tick)[0][0]) for tick in ticks] == pytest.approx(expected, abs=0.05)


def test_the_wheel_is_in_order_and_a_heavy_number_stands_out(show, simulate, browser):
    (simulate.folder / "spins.txt").write_text("".join(f"{n}\n" for n in list(range(37)) * 50 + [17] * 60))
    show("audit", "spins.txt", "--game", "roulette-european", status=1)
    assert texts(browser, ".wheel .bin")[:9] == "0 32 15 19 4 21 2 25 17".split()
    assert texts(browser, ".wheel g:has(.green) .bin") == ["0"]
    assert texts(browser, ".wheel g:has(.red) .bin")[:3] == ["32", "19", "21"]
    assert texts(browser, ".wheel g:has(.warm) .bin") == ["17"]
    assert "17 came up 110 times against 51.6 expected (+8.2)" in texts(browser, ".wheel figcaption")[0]
    rings = [browser.find_element(By.CSS_SELECTOR, f".wheel circle.{name}") for name in ("exact", "wash")]
    centre = [float(rings[0].get_dom_attribute(name)) for name in ("cx", "cy")]
    zero, two = (float(ring.get_dom_attribute("r")) for ring in rings)
    tip = max(math.dist(centre, point) for point in points(browser.find_element(By.CSS_SELECTOR, ".wheel g .warm")))
    assert 2 * (tip - zero) / (two - zero) == pytest.approx(8.2, abs=0.15)


def test_one_bad_table_among_hundreds_comes_first(show, simulate, browser):
    dice = random.Random(1)
    spins = [(f"T{table}", dice.randrange(37)) for table in range(300) for _ in range(100)] + [("T250", 17)] * 40
    (simulate.folder / "floor.csv").write_text("table,number\n" + "".join(f"{t},{n}\n" for t, n in spins))
    show("audit", "floor.csv", "--game", "roulette-european", "--by", "table", status=1)
    assert all(item.startswith("T250, ") for item in texts(browser, ".verdict li"))
    assert texts(browser, ".part > h2") == ["Group T250: FAIL"]
    assert texts(browser, ".comparison text.name")[0] == "T250"
    groups = texts(browser, "[aria-label='Each group'] tbody th")
    assert (groups[0], len(groups)) == ("T250", 300)
    assert (simulate.folder / "report.html").stat().st_size < 200_000


def test_names_stay_text(show, simulate, browser):
    name, win = "</title><b>Tom & \"Jerry's\"</b>" + "x" * 80, "</text></svg><i>&amp; é" + "é" * 40
    (simulate.folder / "<u>.toml").write_text(
        f'format = 1\ngame = "slot"\nname = {json.dumps(name)}\nreels = [["A", "B"], ["A", "B"]]\n'
        f'[[patterns]]\nname = {json.dumps(win)}\nmatch = ["A", "A"]\npay = 3\n'
    )
    show("--game", "<u>.toml", *RUN, status=0)
    assert texts(browser, "h1") == [name]
    assert browser.title.startswith("Simulation of " + name)
    assert win in texts(browser, "tbody th")
    assert texts(browser, ".outcomes text.name")[0].startswith("</text><")
    assert not browser.find_elements(By.CSS_SELECTOR, "b, i, u")


def test_a_click_opens_the_data_behind_a_plot(show, browser):
    report = show("--game", "slot", *RUN)
    cell = browser.find_element(By.CSS_SELECTOR, "[aria-label=convergence] tbody tr:last-child td")
    is_visible = "return arguments[0].checkVisibility()"
    assert not browser.execute_script(is_visible, cell)
    browser.find_element(By.XPATH, "//summary[contains(., 'convergence')]").click()
    assert browser.execute_script(is_visible, cell)
    assert float(cell.text) == pytest.approx(report["metrics"]["rtp"]["observed"], abs=1e-6)


def test_the_widest_table_fits_a_printed_page(show, browser, set_width):
    show("exact", "--game", "craps")
    assert base64.b64decode(browser.print_page()).startswith(b"%PDF")
    set_width(690)
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    overflow = browser.execute_script("const e = document.documentElement; return e.scrollWidth - e.clientWidth")
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
    assert overflow == 0


def test_sessions_without_a_goal_do_not_mention_one(show, browser):
    show("session", "--game", "roulette", "--strategy", "flat", "--strategy", "paroli", "--max-rounds", 20,
         "--sessions", 100, "--seed", 1)
    assert all(texts(browser, ".tiles dt")) and len(texts(browser, ".tiles dt")) == len(texts(browser, ".tiles div"))
    assert "goal" not in " ".join(texts(browser, "th, dt")).lower()


@pytest.mark.parametrize("unit, bankroll", [(10, 1000), (1, 10_000)])
def test_the_bankroll_plot_ends_where_the_table_does_and_fills_its_frame(show, browser, unit, bankroll):
    report = show("session", "--game", "roulette", "--unit", unit, "--bankroll", bankroll, "--max-rounds", 900,
                  "--sessions", 2000, "--seed", 1, "--max-states", 0)
    median = next(row["observed"] for row in report["percentiles"] if row["name"] == "final_bankroll_p50")
    assert f"from {bankroll:,} to {median:,}." in texts(browser, ".bankroll figcaption")[0]
    assert report["bankroll_over_time"][-1]["rounds"] == 900
    assert all(row["p50"] % unit == 0 for row in report["bankroll_over_time"])
    heights = [y for _, y in points(browser.find_element(By.CSS_SELECTOR, ".bankroll > svg .band"))]
    assert max(heights) - min(heights) > 100


def test_a_legend_lists_only_what_is_drawn(show, browser):
    show("session", "--game", "roulette", "--max-rounds", 50, "--sessions", 1, "--seed", 1)
    assert texts(browser, ".bankroll .legend li") == ["Median", "Start"]


@pytest.mark.parametrize("name", ["The main floor, north pit, table {}", "The main floor, pit {}, by the north door",
                                  "The main floor of the old building " * 3 + "{}" + ", by the north door" * 4])
def test_long_group_names_stay_apart(show, browser, simulate, name):
    rows = "".join(f'"{name.format(spin % 3)}",{spin * 7 % 37}\n' for spin in range(300))
    (simulate.folder / "log.csv").write_text("table,number\n" + rows)
    show("audit", "log.csv", "--game", "roulette-european", "--by", "table")
    assert len(set(texts(browser, ".comparison text.name"))) == 3
    assert browser.execute_script(MISPLACED_WORDS) == []


def test_a_dice_audit_counts_throws(show, browser):
    show("audit", LOGS / "throws.txt", "--game", "craps")
    assert "1,500 throws" in texts(browser, ".terms")[0] and "1,500 throws" in texts(browser, ".outcomes figcaption")[0]
