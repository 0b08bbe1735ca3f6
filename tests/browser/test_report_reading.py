"""What a reader of the HTML report can see: every row, its headings, and what they mean."""

import pytest
from browser.test_report import LOGS, show, texts  # noqa: F401

SHEET = ["exact", "--game", "slot-lines"]

# The rows that reach above or below their table's frame.
CUT_ROWS = """
return [...document.querySelectorAll("main > .scroll tr, main > .part > .scroll tr")].filter(row => {
  const [own, frame] = [row, row.closest(".scroll")].map(e => e.getBoundingClientRect());
  const isSpareHeading = row.matches(".again") && own.height === 0;
  return !isSpareHeading && (own.top < frame.top - 1 || own.bottom > frame.bottom + 1);
}).map(row => row.textContent);
"""


@pytest.mark.parametrize("arguments", [SHEET, ["audit", LOGS / "spins.csv", "--game", "roulette"]])
def test_no_row_is_hidden_in_a_frame(show, browser, set_width, arguments):  # noqa: F811
    show(*arguments)
    for width in (390, 700, 1200):
        set_width(width, 700)
        assert browser.execute_script("return Math.max(...[...document.querySelectorAll('table')]"
                                      ".map(table => table.offsetHeight))") > 560
        assert browser.execute_script(CUT_ROWS) == []


def test_a_phone_shows_each_verdict_and_what_was_found(show, browser, set_width):  # noqa: F811
    set_width(390, 700)
    report = show("audit", LOGS / "spins.csv", "--game", "roulette", status=1)
    rights = browser.execute_script("return [...document.querySelectorAll('[aria-label=Checks] tr.failed > *')]"
                                    ".map(cell => cell.getBoundingClientRect().right)")
    assert len(rights) == 5 * sum(check["verdict"] == "fail" for check in report["checks"]) > 0
    assert max(rights) <= 390


@pytest.mark.parametrize("width", [800, 1400])
def test_headings_stay_in_view_on_a_wide_screen(show, browser, set_width, width):  # noqa: F811
    set_width(width, 500)
    show(*SHEET)
    table_top, heading_top = browser.execute_script("""
        const table = document.querySelector('[aria-label^="Strips"] table');
        table.querySelector("tbody tr:nth-child(40)").scrollIntoView();
        return [table, table.querySelector("thead th:last-child")].map(e => e.getBoundingClientRect().top);""")
    assert table_top < -500 and heading_top == pytest.approx(0, abs=1)


@pytest.mark.parametrize("arguments", [["exact", "--game", "craps"], ["--game", "craps", "--rounds", 100, "--seed", 1]])
def test_a_wide_table_never_scrolls_the_whole_page(show, browser, set_width, arguments):  # noqa: F811
    show(*arguments)
    browser.execute_script("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for width in (390, 761, 800, 900, 1000, 1200, 1400, 1900):
        set_width(width, 700)
        assert browser.execute_script("const e = document.documentElement; return e.scrollWidth - e.clientWidth") == 0


# The most rows of any table that pass with no headings in view, where those do not stick to the window.
ROWS_WITHOUT_HEADINGS = """
return Math.max(0, ...[...document.querySelectorAll(".scroll:not(:has(.checks))")].flatMap(frame => {
  const rows = [...frame.querySelectorAll("tbody tr")].filter(row => row.offsetHeight > 0);
  const stretches = rows.map(row => (row.matches(".again") ? "|" : "r")).join("").split("|");
  return getComputedStyle(frame).overflowX === "visible" ? [] : stretches.map(stretch => stretch.length);
}));
"""


def test_headings_stick_where_a_table_fits_and_repeat_where_it_does_not(show, browser, set_width):  # noqa: F811
    show("exact", "--game", "craps")
    for width in (390, 800, 1200, 1400):
        set_width(width, 500)
        assert browser.execute_script(ROWS_WITHOUT_HEADINGS) <= 20
        top, repeats = browser.execute_script("""
            const table = document.querySelector('[aria-label="Each bet"] table');
            table.querySelector("tbody tr:nth-child(40)").scrollIntoView();
            return [table.querySelector("thead th").getBoundingClientRect().top,
                    table.querySelector(".again").offsetHeight > 0];""")
        assert (abs(top) <= 1, repeats) == (width >= 1200, width < 1200)


def test_a_plot_shows_long_names_whole(show, browser):  # noqa: F811
    show("exact", "--game", "slot-hold")
    names = texts(browser, ".return-wins text.name")
    assert "'coins': Prize of 3,000 credits as the jackpot 'major'" in names
    assert not [name for name in names if "…" in name]


def test_a_phone_keeps_row_names_in_view(show, browser, set_width):  # noqa: F811
    set_width(390, 700)
    show(*SHEET)
    lefts = browser.execute_script("""
        const frame = document.querySelector('[aria-label^="Paying combinations"]');
        frame.scrollTo(30, 0);
        const [edge, name] = [frame, frame.querySelector("tbody th")].map(e => e.getBoundingClientRect());
        return [frame.scrollLeft, name.left - edge.left];""")
    assert lefts == pytest.approx([30, 0], abs=1)


def test_a_session_plot_names_only_amounts_that_occur(show, browser):  # noqa: F811
    show("session", "--game", "roulette", "--strategy", "martingale", "--bankroll", 63, "--goal", 64,
         "--sessions", 1000, "--seed", 1)
    assert texts(browser, ".final-bankrolls figcaption span")[0].endswith("that end with 64.")
    assert [tip.split(":")[0] for tip in texts(browser, ".final-bankrolls g title")] == ["0", "64"]


def test_ruin_is_explained_beside_the_sessions_that_end_ahead(show, browser):  # noqa: F811
    metrics = show("session", "--game", "roulette", "--strategy", "martingale", "--sessions", 200, "--seed", 1,
                   "--max-states", 0)["metrics"]
    assert metrics["ruin_probability"]["observed"] == 1 and metrics["ahead_probability"]["observed"] > 0
    assert "a ruined session can also end ahead" in texts(browser, ".tiles + .key")[0]
    assert texts(browser, ".tiles dt")[-1] == "Mean final bankroll"
