"""What a lab needs of a PAR sheet, held against a count of every window."""

import itertools
import json
from collections import Counter
from fractions import Fraction
from math import prod

import pytest

STRIPS = ["AABSB", "ABBSAB", "BASB"]
WEIGHTS = [[1, 2, 3, 1, 2], [3, 1, 1, 2, 1, 1], [1, 4, 1, 2]]
LINES = [[1, 1, 1], [2, 2, 2], [1, 2, 1]]
PAYS = {"A": 20, "B": 5}
GAME = f"""format = 1
game = "slot"
rows = 2
reels = {json.dumps([list(strip) for strip in STRIPS])}
lines = {LINES}
pays = {{ A = {{ 3 = 20 }}, B = {{ 3 = 5 }} }}
scatter = {{ symbol = "S", pays = {{ 3 = 2 }} }}
"""
WEIGHTED = f"weights = {WEIGHTS}\n"


def wins(strips=STRIPS, weights=None, lines=LINES):
    """The chance of each win in credits, with a credit staked on each line."""
    weights = weights or [[1] * len(strip) for strip in strips]
    chances = Counter()
    for stops in itertools.product(*(range(len(strip)) for strip in strips)):
        window = [(2 * strip)[stop:stop + 2] for strip, stop in zip(strips, stops)]
        shown = [{column[row - 1] for column, row in zip(window, line)} for line in lines]
        win = sum(PAYS.get(symbols.pop(), 0) for symbols in shown if len(symbols) == 1)
        win += 2 * len(lines) * all("S" in column for column in window)
        chances[win] += prod(Fraction(reel[stop], sum(reel)) for reel, stop in zip(weights, stops))
    return chances


def rtp(lines=LINES, **reels):
    return sum(win * chance for win, chance in wins(lines=lines, **reels).items()) / len(lines)


@pytest.fixture
def sheet(simulate, tmp_path):
    def of(more="", *options, status=0):
        (tmp_path / "game.toml").write_text(GAME + more)
        return simulate.json("exact", "--game", "game.toml", *options, status=status)
    return of


def test_the_sheet_has_the_whole_game(sheet):
    report = sheet(WEIGHTED)

    def reels(key):
        return [[row[reel] for row in report[key] if reel in row] for reel in ("reel_1", "reel_2", "reel_3")]

    assert (reels("strips"), reels("weights")) == ([list(strip) for strip in STRIPS], WEIGHTS)
    assert [list(line) for line in zip(*reels("lines"))] == LINES
    assert {row["name"]: row["count_3"] for row in report["pay_table"]} == PAYS
    assert any("S" in row["rule"] and "anywhere" in row["rule"] for row in report["rules"])
    *symbols, total = (Fraction(row["fraction"]) for row in report["symbol_returns"])
    assert sum(symbols) == total == rtp(weights=WEIGHTS)


@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_the_return_by_lines_played(sheet, weights):
    rows = sheet(WEIGHTED if weights else "")["return_by_lines"]
    assert [Fraction(row["fraction"]) for row in rows for _ in range(row["from"], row["to"] + 1)] == [
        rtp(LINES[:count], weights=weights) for count in (1, 2, 3)]


def test_the_advertised_award_is_not_the_best_screen(sheet):
    metrics = {name: metric["exact"] for name, metric in sheet()["metrics"].items()}
    assert metrics["top_advertised_award"] == pytest.approx(20 / 3)
    assert metrics["top_advertised_award_odds"] == pytest.approx(5 * 6 * 4 / (2 * 2 * 1 * 3))
    assert metrics["top_award"] == metrics["largest_round"] == pytest.approx(max(wins()) / 3)
    assert metrics["volatility_index_90"] == pytest.approx(1.6448536 * metrics["std_dev"])


@pytest.mark.parametrize("feature", [
    "free_spins.awards = { 3 = 1 }",
    'triggers = [{ symbol = "S", feature = "free", awards = { 3 = 1 } }]\n'
    'features.free.kind = "spins"\nbets.more.cost = 2',
], ids=["plain", "further mechanics"])
def test_every_win_with_a_free_spin(sheet, feature):
    rows = sheet(feature, "--every-win")["every_win"]
    paid = wins()
    # Only three scatters pay 6 credits, and all else is a multiple of 5.
    expected = Counter({win: chance for win, chance in paid.items() if win % 5 == 0})
    for (first, chance), (second, other) in itertools.product(paid.items(), repeat=2):
        if first % 5:
            expected[first + second] += chance * other
    assert {row["credits"]: row["probability"] for row in rows} == pytest.approx(dict(expected), abs=1e-12)


TOP = max(wins())
BEST_TRIGGER = max(win for win in wins() if win % 5)
TRIGGER = 'triggers = [{ symbol = "S", feature = "f", awards = { 3 = 2 } }]\n[features.f]\n'


@pytest.mark.parametrize("more, credits, note", [
    ("free_spins.awards = { 3 = 2 }", BEST_TRIGGER + 2 * TOP, None),
    ("free_spins = { awards = { 3 = 2 }, retrigger = true }", None, "has no limit"),
    ("max_win = 50\nfree_spins = { awards = { 3 = 2 }, retrigger = true }", 150, "A round can reach max_win"),
    ("max_win = 500\nfree_spins.awards = { 3 = 2 }", BEST_TRIGGER + 2 * TOP, "No round can reach max_win"),
    ("free_spins = { awards = { 3 = 2 }, retrigger = true, max_spins = 4 }", 2 * BEST_TRIGGER + 3 * TOP, None),
    (TRIGGER + 'kind = "pick"\nprizes = [{ pay = 30 }, { pay = 2 }, { pay = 40, ends = true }]',
     BEST_TRIGGER + 210, None),
    (TRIGGER + 'kind = "wheel"\nprizes = [{ pay = 30, weight = 9 }, { feature = "f", award = 1 }]',
     BEST_TRIGGER + 180, None),
    (TRIGGER + 'kind = "wheel"\nprizes = [{ pay = 3, weight = 9 }, { pay = 1, feature = "f", award = 1 }]',
     None, "has no limit"),
    (TRIGGER + 'kind = "hold"\nchance = "1/9"\nfull_pay = 100\nprizes = [{ pay = 1 }, { pay = 4 }]',
     BEST_TRIGGER + 372, None),
], ids=range(9))
def test_the_largest_round(sheet, more, credits, note):
    report = sheet(more)
    assert report["metrics"].get("largest_round", {}).get("fraction") == (credits and str(Fraction(credits, 3)))
    assert note is None or note in " ".join(report["notes"])


def test_a_win_without_limit_breaks_any_upper_bound(sheet):
    endless = "free_spins = { awards = { 3 = 2 }, retrigger = true }"
    checks = sheet(endless, "--claim", "largest_round<=1e9", "--claim", "largest_round>=1e9", status=1)["checks"]
    assert [check["verdict"] for check in checks] == ["fail", "pass"]


@pytest.mark.parametrize("command", ["exact", "run --rounds 1e5 --seed 1"])
def test_a_bound_that_cannot_be_checked_is_no_pass(simulate, command):
    report = simulate.json(*command.split(), "--game", "slot-hold", "--claim", "largest_round<=10")
    assert report["verdict"] == "inconclusive"


def test_a_jackpot_can_be_the_top_award(sheet):
    prizes = 'kind = "wheel"\nprizes = [{ pay = 1, weight = 9 }, { jackpot = "top" }]\n[jackpots.top]\nseed = 50'
    metrics = sheet(TRIGGER + prizes)["metrics"]
    assert metrics["top_advertised_award"]["exact"] == 50
    assert metrics["top_advertised_award_odds"]["exact"] == pytest.approx(5 / 2 * 6 / 2 * 4 / 2 * 10 / 2)


TRIGGER_ODDS = 5 / 2 * 6 / 2 * 4 / 2
SCRIPT = 'kind = "script"\nscript = "f.lua"'


@pytest.mark.parametrize("feature, script, award, odds", [
    ('kind = "wheel"\nprizes = [{ pay = 1, weight = 9 }, { pay = 50 }]', "", 50, 10 / 2),
    ('kind = "wheel"\nprizes = [{ jackpot = "j" }, { jackpot = "j", pay = 5 }]\n[jackpots.j]\nseed = 50', "", 55, 1),
    ('kind = "wheel"\nprizes = [{ jackpot = "j" }, { pay = 50 }]\n[jackpots.j]\nseed = 50', "", 50, 1 / 2),
    ('kind = "pick"\nprizes = [{ pay = 1 }, { pay = 2 }, { pay = 3 }, { pay = 50 }]', "", 50, 2),
    ('kind = "hold"\nchance = "1/1"\nfull_pay = 50\nprizes = [{ pay = 1 }]', "", 50, 1),
    ('kind = "spins"\npays = { A = { 3 = 150 } }', "", 50, 10 / 2),
    (SCRIPT, "return game:draw{999, 1} == 2 and 50 or 1", 50, 1000),
], ids=range(7))
def test_any_prize_can_be_the_top_award(simulate, sheet, feature, script, award, odds):
    (simulate.folder / "f.lua").write_text(f"return {{ format = 1, play = function(game) {script} end }}")
    metrics = sheet(TRIGGER + feature)["metrics"]
    assert metrics["top_advertised_award"]["exact"] == award
    assert metrics["top_advertised_award_odds"]["exact"] == pytest.approx(TRIGGER_ODDS * odds)


@pytest.mark.parametrize("script", ["return #game.cells", "return 100 * game:land():pay()"])
def test_a_prize_that_cannot_be_counted_leaves_the_top_award_open(simulate, sheet, script):
    (simulate.folder / "f.lua").write_text(f"return {{ format = 1, play = function(game) {script} end }}")
    assert sheet(TRIGGER + SCRIPT, "--claim", "top_advertised_award_odds<5e7")["verdict"] == "inconclusive"


def test_the_rules_round_nothing_and_spell_out_patterns(sheet):
    more = """multiplier = { 1 = 29990, 2 = 7 }
groups.both = ["A", "B"]
patterns = [{ name = "Pair", match = ["both", "*", "both"], same = [1, 3], pay = 1 }]"""
    rules = " ".join(row["rule"] for row in sheet(more)["rules"])
    assert "2 (7 in 29,997)" in rules and "for the same symbol (A or B) on reels 1 and 3" in rules


def test_one_more_of_a_symbol(sheet):
    effects = {row["name"]: row for row in sheet("", "--symbol-effects")["symbol_effects"]}
    assert effects["A"]["reel_3"] == pytest.approx(rtp(strips=[*STRIPS[:2], "BASAB"]) - rtp())
    assert effects["S"]["reel_1"] == pytest.approx(rtp(strips=["AASBSB", *STRIPS[1:]]) - rtp())
    effects = {row["name"]: row for row in sheet(WEIGHTED, "--symbol-effects")["symbol_effects"]}
    assert effects["A"]["reel_3"] == pytest.approx(rtp(weights=[*WEIGHTS[:2], [1, 5, 1, 2]]) - rtp(weights=WEIGHTS))


@pytest.mark.parametrize("claim, status", [
    ("rtp>=8/9", 0), ("rtp>8/9", 1), ("rtp <= 88.9%", 0), ("rtp>=88.9%", 1), ("rtp=< 0.89", 0), ("rtp>=", 2),
    ("top_advertised_award_odds<=216", 0), ("top_advertised_award_odds<216", 1),
])
def test_a_bound_is_not_rounded(simulate, claim, status):
    simulate("exact", "--game", "slot", "--claim", claim, status=status)


@pytest.mark.parametrize("claim, verdict", [("rtp>=30%", "pass"), ("rtp<30%", "fail"), ("rtp>=96%", "inconclusive")])
def test_a_run_settles_a_bound_only_with_its_whole_interval(simulate, claim, verdict):
    report = simulate.json("--game", "slot-clusters", "--rounds", 200_000, "--seed", 1, "--claim", claim, status=None)
    assert report["verdict"] == verdict


def test_the_text_leads_with_its_kind_and_its_main_figures(simulate, sheet):
    sheet("free_spins.awards = { 3 = 2 }")
    heading, main, *_ = (text := simulate("exact", "--game", "game.toml").stdout).split("\n\n")
    assert heading == "PAR sheet of Unnamed slot"
    assert len(main.splitlines()) <= 13 and "Top advertised award" in main and "Volatility index at 90%" in main
    assert "±" not in text and "e-1" not in text
    assert simulate("exact", "--game", "game.toml", "--format", "html").stdout.count("<polyline class=\"line\"") == 3


def test_compare_lists_what_differs(simulate, tmp_path):
    (tmp_path / "a.toml").write_text(GAME)
    (tmp_path / "b.toml").write_text(GAME.replace('["B", "A", "S", "B"]', '["B", "A", "S", "A", "B"]'))
    (tmp_path / "c.toml").write_text(GAME.replace("3 = 20", "3 = 21").replace("3 = 5", "3 = 5.0"))
    report = simulate.json("compare", "a.toml", "b.toml", "c.toml", "craps")
    assert [part["metrics"]["rtp"]["fraction"] for part in report["parts"][:2]] == [
        str(rtp()), str(rtp(strips=[*STRIPS[:2], "BASAB"]))]
    assert report["changes"] == [{"game": "b.toml", "reels": "reels", "reel": 3, "new_stop": 4, "after": "A"}]
    assert report["differences"] == [{"game": "c.toml", "key": "pays.A.3", "before": "20", "after": "21"}]
    assert "from 2 to 32" in simulate.error("compare", "a.toml")


def test_a_comparison_names_its_games_and_says_that_a_win_has_no_limit(simulate, tmp_path):
    (tmp_path / "a.toml").write_text(GAME)
    (tmp_path / "b.toml").write_text(GAME + "\n[free_spins]\nawards = { 3 = 2 }\nretrigger = true")
    page = simulate("compare", "a.toml", "b.toml", "--format", "html").stdout
    assert "Comparison of a.toml and b.toml" in page and ">no limit<" in page and "Data: " not in page


def test_compare_simulates_a_game_with_no_exact_return(simulate):
    options = ("--rounds", 5000, "--seed", 3)
    part = simulate.json("compare", "slot", "slot-clusters", *options)["parts"][1]
    assert part["metrics"]["rtp"] == simulate.json("--game", "slot-clusters", *options)["metrics"]["rtp"]
