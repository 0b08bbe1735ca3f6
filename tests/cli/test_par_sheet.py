"""The PAR sheet, and the replay of a round."""

import math
import random
from fractions import Fraction

import pytest

# One reel that shows a scatter 1 time in 10 and a pay of 2 on 3 stops in 10.
ONE_REEL = """format = 1
game = "slot"
{cap}
reels = [["S", "A", "A", "A", "x", "x", "x", "x", "x", "x"]]
[pays]
A = {{ 1 = 2 }}
[scatter]
symbol = "S"
[free_spins]
awards = {{ 1 = 2 }}
retrigger = {retrigger}
"""


def game_file(simulate, text):
    (simulate.folder / "game.toml").write_text(text)
    return "game.toml"


def one_reel(simulate, retrigger, cap=""):
    return simulate.json("exact", "--game", game_file(simulate, ONE_REEL.format(retrigger=retrigger, cap=cap)))


@pytest.mark.parametrize("game", ["slot", "slot-stepper", "slot-ways", "slot-csv"])
def test_the_rows_add_up_exactly(simulate, game):
    sheet = simulate.json("exact", "--game", game)
    fractions = {name: Fraction(metric.get("fraction", 0)) for name, metric in sheet["metrics"].items()}
    assert sum(Fraction(row["fraction"]) for row in sheet["combinations"]) == fractions["rtp"]
    parts = fractions["line_rtp"] + fractions["scatter_rtp"] + fractions["free_spin_rtp"]
    assert parts - fractions.get("max_win_cut", 0) == fractions["rtp"]
    assert sum(row["probability"] for row in sheet["win_distribution"]) == pytest.approx(1, abs=1e-9)
    assert math.prod(count for key, count in sheet["symbols"][-1].items() if key != "name") == fractions["cycle"]


def test_the_fruit_slots_sheet(simulate):
    sheet = simulate.json("exact", "--game", "slot", "--confidence", "90%")
    assert [row["hits"] for row in sheet["combinations"]] == [1, 1, 4, 6, 3, 2, 30]
    assert (sheet["metrics"]["top_award"]["exact"], sheet["metrics"]["top_award_odds"]["exact"]) == (70, 216)
    assert sheet["metrics"]["volatility_index"]["exact"] == pytest.approx(1.6448536 * 5.0832574)
    shortest, *_, longest = sheet["return_ranges"]
    assert (shortest["rounds"], longest["rounds"]) == (10**3, 10**9)
    assert shortest["high"] - 8 / 9 > shortest["normal_margin"] > 8 / 9 - shortest["low"]
    assert longest["high"] - 8 / 9 == pytest.approx(longest["normal_margin"], rel=1e-2)


def test_free_spins_without_retriggers_are_all_fractions(simulate):
    sheet = one_reel(simulate, "false")
    assert sheet["metrics"]["rtp"]["fraction"] == "18/25"
    assert sheet["metrics"]["feature_mean_spins"]["fraction"] == "2"
    chances = {row["name"]: row["fraction"] for row in sheet["win_distribution"]}
    assert chances["No win"] == "649/1000"
    assert chances["2 to under 5 bets"] == "351/1000"


def test_retriggers_have_an_honest_error_bound(simulate):
    metrics = one_reel(simulate, "true")["metrics"]
    assert metrics["rtp"]["fraction"] == "3/4"
    assert metrics["feature_mean_spins"]["fraction"] == "5/2"
    # A round wins nothing with the chance q = 0.6 + 0.1 q^2.
    nothing = (1 - math.sqrt(0.76)) / 0.2
    assert abs(metrics["hit_frequency"]["exact"] - (1 - nothing)) <= metrics["hit_frequency"]["error_bound"] < 1e-12


def test_a_cap_on_retriggers(simulate):
    sheet = one_reel(simulate, "true", cap="max_win = 2")
    rtp = sheet["metrics"]["rtp"]
    assert abs(rtp["exact"] - 2 * (1 - (1 - math.sqrt(0.76)) / 0.2)) <= rtp["error_bound"] < 1e-11
    assert sheet["combinations"][-1]["rtp"] == pytest.approx(rtp["exact"] - 0.75)


def test_idle_rules_and_a_return_above_100_are_warned_of(simulate):
    text = """format = 1
game = "slot"
reels = [["A", "B"], ["A", "B"]]
pays = { A = { 2 = 9 } }
patterns = [{ name = "Hidden", match = ["A", "A"], pay = 3 }]
"""
    idle, generous = simulate.json("exact", "--game", game_file(simulate, text))["warnings"]
    assert "'Hidden' can never win" in idle
    assert "225.0000%" in generous


def test_a_game_too_large_keeps_its_return_and_is_checked(simulate):
    rng = random.Random(1)
    reels = [[rng.choice("ABCDEFGW") for _ in range(3000)] for _ in range(5)]
    lines = [[rng.randint(1, 6) for _ in range(5)] for _ in range(60)]
    head = f'format = 1\ngame = "slot"\nrows = 6\nreels = {reels}\nlines = {lines}\nwild = {{ symbol = "W" }}\n'
    game = game_file(simulate, head + "[pays]\n" + "".join(f"{s} = {{ 3 = 2, 4 = 9, 5 = 50 }}\n" for s in "ABCDEFG"))
    report = simulate.json("--game", game, "--rounds", 20_000, "--seed", 1)
    assert "fraction" in report["metrics"]["rtp"] and "exact" not in report["metrics"]["std_dev"]
    assert report["checks"][0]["verdict"] == "pass"
    assert report["checks"][0]["method"].startswith("self-normalised bound and betting bound")
    assert report["notes"][0].startswith("No exact hit frequency")


@pytest.mark.parametrize("game", ["slot", "slot-ways"])
def test_play_shows_the_round_with_the_largest_win(simulate, game):
    run = simulate.json("--game", game, "--rounds", 300_000, "--seed", 5)["run"]
    played = simulate.json("play", "--game", game, "--seed", 5, "--round", run["largest_win_round"])
    assert played["rounds"][0]["pay"] == run["largest_win"] > 50


def test_a_cap_on_wins_of_very_many_sizes(simulate):
    """Two free spins, each winning nothing, one credit or a bet and a half."""
    bet = 10**8
    text = f"""format = 1
game = "slot"
reels = [["S", "A", "B", "x"]]
bet = {bet}
max_win = 2
pays = {{ A = {{ 1 = 1 }}, B = {{ 1 = {bet + bet // 2} }} }}
scatter = {{ symbol = "S" }}
free_spins = {{ awards = {{ 1 = 2 }} }}
"""
    metrics = simulate.json("exact", "--game", game_file(simulate, text))["metrics"]
    wins = [0, 1 / bet, 1.5, 0]
    rtp = (sum(wins) + sum(min(a + b, 2) for a in wins for b in wins) / 16) / 4
    assert abs(metrics["rtp"]["exact"] - rtp) <= metrics["rtp"]["error_bound"] < 1e-5
    assert metrics["max_win_probability"]["exact"] == pytest.approx(1 / 64, abs=1e-6)


def test_a_game_that_all_but_always_reaches_its_cap_passes(simulate):
    text = """format = 1
game = "slot"
reels = [["S", "A"]]
max_win = 1
pays = { A = { 1 = 1 } }
scatter = { symbol = "S" }
free_spins = { awards = { 1 = 100 } }
"""
    report = simulate.json("--game", game_file(simulate, text), "--rounds", 1000, "--seed", 1)
    assert report["verdict"] == "pass"
