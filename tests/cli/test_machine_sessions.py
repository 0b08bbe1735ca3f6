"""Sessions at games with no betting table, against sums worked out here."""

from collections import Counter
from fractions import Fraction

import pytest

# One reel that pays 0, 0.4, 1 or 2.5 bets.
SLOT = """format = 1
game = "slot"
reels = [["X", "X", "A", "B", "C"]]
[pays]
A = { 1 = 0.4 }
B = { 1 = 1 }
C = { 1 = 2.5 }
[bets.double]
cost = 1.5
pays = { C = { 1 = 7 } }
"""
PAYS = [0, 0, Fraction(2, 5), 1, Fraction(5, 2)]


def session(simulate, *arguments, game="one.toml", sessions=2000):
    (simulate.folder / "one.toml").write_text(SLOT)
    return simulate.json("session", "--game", game, "--sessions", sessions, "--seed", 1, *arguments)


def script(simulate, body):
    (simulate.folder / "mine.lua").write_text(f"return {{ format = 1, decide = function(game, state)\n{body}\nend }}")
    return "mine.lua"


def figures(report, kind):
    return {name: metric.get(kind) for name, metric in report["metrics"].items()}


def played_out(bankroll, rounds, stake_after, cost=1, pays=PAYS):
    """The chance of ruin and the mean final bankroll. `stake_after` is given the last stake and its profit."""
    playing, ruin, total = Counter({(Fraction(bankroll), 1): Fraction(1)}), 0, 0
    for _ in range(rounds):
        before, playing = playing, Counter()
        for (money, stake), chance in before.items():
            for pay in pays:
                profit, share = stake * (pay - cost), chance / len(pays)
                if money + profit < cost * stake_after(stake, profit):
                    ruin, total = ruin + share, total + share * (money + profit)
                else:
                    playing[money + profit, stake_after(stake, profit)] += share
    return float(ruin), float(total + sum(money * chance for (money, _), chance in playing.items()))


def assert_agrees(report, ruin, final_bankroll):
    exact = figures(report, "exact")
    assert (exact["ruin_probability"], exact["final_bankroll"]) == pytest.approx((ruin, final_bankroll), abs=1e-8)
    assert report["verdict"] == "pass"


def test_a_flat_stake_needs_no_strategy(simulate):
    assert_agrees(session(simulate, "--bankroll", 3, "--max-rounds", 12), *played_out(3, 12, lambda *_: 1))


def test_a_martingale_doubles_when_a_round_pays_less_than_it_cost(simulate):
    report = session(simulate, "--bankroll", 9, "--max-rounds", 7, "--strategy", "martingale")
    assert_agrees(report, *played_out(9, 7, lambda stake, profit: 2 * stake if profit < 0 else 1 if profit else stake))


def test_a_script_sees_the_profit_in_decimals(simulate):
    chase = script(simulate, "game:bet(game.main_bet, game:profit(game.main_bet) == -0.6 and 3 or 1)")
    report = session(simulate, "--bankroll", 6, "--max-rounds", 7, "--strategy", chase)
    assert_agrees(report, *played_out(6, 7, lambda _, profit: 3 if profit == Fraction(-3, 5) else 1))


def test_a_bet_takes_its_cost_from_the_bankroll(simulate):
    report = session(simulate, "--bet", "double", "--bankroll", 5, "--max-rounds", 9)
    assert report["run"]["round_cost"] == 1.5
    assert_agrees(report, *played_out(5, 9, lambda *_: 1, cost=Fraction(3, 2), pays=[0, 0, 0, 0, 7]))


@pytest.mark.parametrize("terms", [("--goal", 60), ("--goal", 60, "--max-rounds", 2500), ("--max-rounds", 2001)])
def test_the_random_walk_agrees_with_the_chain(simulate, terms):
    looks = script(simulate, "if game.bankroll >= 0 then game:bet(game.main_bet, game.unit) end")
    walk, chain = session(simulate, "--unit", 2, "--bankroll", 11, *terms, "--strategy", "flat", "--strategy", looks,
                          sessions=300)["parts"]
    assert "random walk" in walk["notes"][0] and "chain" in chain["notes"][0]
    assert figures(walk, "observed").items() <= figures(chain, "observed").items()
    for name in ("ruin_probability", "final_bankroll", "rounds_played", "total_wagered"):
        assert figures(walk, "exact")[name] == pytest.approx(figures(chain, "exact")[name], abs=1e-5)
    assert walk["percentiles"][5:] == chain["percentiles"][5:]


def test_how_long_100_bets_last(simulate):
    report = session(simulate, game="slot", sessions=300)
    assert figures(report, "exact")["rounds_played"] == pytest.approx(100 / (1 - 8 / 9))
    assert report["still_playing"][0]["rounds"] in (50, 100) and all("exact" in row for row in report["still_playing"])
    assert report["verdict"] == "pass"


def test_a_game_with_no_exact_wins_is_simulated(simulate):
    report = session(simulate, "--bankroll", 3, "--max-rounds", 20, game="slot-clusters", sessions=100)
    assert "distribution of this game's wins is not known" in report["notes"][0]
    assert 0 < figures(report, "observed")["ruin_probability"] < 1


def test_a_scripted_game_pays_thirds(simulate):
    (simulate.folder / "thirds.lua").write_text(
        'return { format = 1, play = function(game) return ({ 0, "1/3", "7/3" })[game:draw(3)] end }')
    report = session(simulate, "--bankroll", 4, "--max-rounds", 10, game="thirds.lua")
    assert_agrees(report, *played_out(4, 10, lambda *_: 1, pays=[0, Fraction(1, 3), Fraction(7, 3)]))


def test_a_strategy_can_sit_rounds_out(simulate):
    report = session(simulate, "--strategy", "seven-reds", "--max-rounds", 8)
    assert figures(report, "exact")["total_wagered"] == pytest.approx(0.6**7)


def test_what_a_machine_cannot_do_is_refused(simulate):
    base = ("session", "--game", "slot", "--strategy")
    assert "is a strategy for craps" in simulate.error(*base, "pass-odds")
    other_bet = script(simulate, "game:bet('red', 1)")
    assert "mine.lua:2: a session at this game plays only" in simulate.error(*base, other_bet)
