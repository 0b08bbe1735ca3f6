"""Sessions, against formulas worked out by hand."""

import signal
import subprocess
from fractions import Fraction

import pytest

Q = Fraction(20, 38)


def session(simulate, *arguments, game="roulette", strategy="flat", sessions=20_000):
    return simulate.json("session", "--game", game, "--strategy", strategy, "--sessions", sessions, "--seed", 1,
                         *arguments)


def script(simulate, body, state="{}"):
    text = f"return {{ format = 1, state = {state}, decide = function(game, state)\n{body}\nend }}\n"
    (simulate.folder / "mine.lua").write_text(text)
    return "mine.lua"


def reaches_goal(bankroll, goal, win):
    odds = (1 - win) / win
    return (odds**bankroll - 1) / (odds**goal - 1)


def assert_exact(metric, value):
    if "fraction" in metric:
        assert Fraction(metric["fraction"]) == value
    else:
        assert abs(Fraction(metric["exact"]) - value) <= metric["error_bound"] < 1e-5 * max(1, value)


def test_martingale_of_63_aiming_at_64(simulate):
    report = session(simulate, "--bankroll", 63, "--goal", 64, strategy="martingale")
    metrics = report["metrics"]
    assert Fraction(metrics["goal_probability"]["fraction"]) == 1 - Q**6
    assert Fraction(metrics["ruin_probability"]["fraction"]) == Q**6
    assert Fraction(metrics["rounds_played"]["fraction"]) == sum(Q**k for k in range(6))
    assert Fraction(metrics["total_wagered"]["fraction"]) == sum((2 * Q)**k for k in range(6))
    assert metrics["loss_per_unit_wagered"]["fraction"] == "1/19"
    assert [check["verdict"] for check in report["checks"]] == ["pass"] * 6


@pytest.mark.parametrize("game, win, bankroll, goal", [
    ("roulette", Fraction(18, 38), 10, 20),
    ("roulette-european", Fraction(18, 37), 180, 200),
    ("craps", Fraction(244, 495), 20, 40),
    ("craps", Fraction(244, 495), 590, 600),
])
@pytest.mark.heavy
def test_gamblers_ruin(simulate, game, win, bankroll, goal):
    report = session(simulate, "--bankroll", bankroll, "--goal", goal, game=game, sessions=500)
    chance = reaches_goal(bankroll, goal, win)
    bets = (bankroll - goal * chance) / (1 - 2 * win)
    assert_exact(report["metrics"]["goal_probability"], chance)
    assert_exact(report["metrics"]["total_wagered"], bets)
    assert_exact(report["metrics"]["rounds_played"], bets * (Fraction(557, 165) if game == "craps" else 1))
    assert report["verdict"] == "pass"


def test_open_bets_are_played_out_and_no_new_ones_made(simulate):
    metrics = session(simulate, "--max-rounds", 1, game="craps")["metrics"]
    assert metrics["total_wagered"]["observed"] == 1
    assert_exact(metrics["ahead_probability"], Fraction(244, 495))
    assert_exact(metrics["rounds_played"], Fraction(557, 165))


def test_ruin_on_the_last_round_is_ruin(simulate):
    report = session(simulate, "--bankroll", 63, "--goal", 64, "--max-rounds", 6, strategy="martingale")
    assert_exact(report["metrics"]["ruin_probability"], Q**6)
    report = session(simulate, "--bankroll", 63, "--goal", 64, "--max-rounds", 5, strategy="martingale")
    assert report["metrics"]["ruin_probability"]["observed"] == 0


@pytest.mark.parametrize(("game", "terms"), [("roulette", "--unit 50 --bankroll 10 --max-rounds 1"),
                                             ("slot", "--unit 2400 --bankroll 2501 --max-rounds 2500")])
def test_less_than_a_unit_is_no_ruin_if_the_stake_can_be_paid(simulate, game, terms):
    strategy = script(simulate, "game:bet(game.main_bet, 1)")
    report = session(simulate, *terms.split(), game=game, strategy=strategy, sessions=200)
    assert report["metrics"]["ruin_probability"]["observed"] == report["metrics"]["ruin_probability"]["exact"] == 0


def test_less_than_a_unit_is_no_ruin_for_a_player_who_sits_out(simulate):
    strategy = script(simulate, "state.bets = not state.bets if state.bets then game:bet(game.main_bet, 1) end")
    report = session(simulate, "--unit", 50, "--bankroll", 30, "--max-rounds", 3, strategy=strategy, sessions=200)
    assert report["metrics"]["ruin_probability"]["observed"] == 0


@pytest.mark.parametrize("game", ["roulette", "slot-meter"])
def test_the_interval_of_the_mean_length_keeps_within_the_last_round(simulate, game):
    report = session(simulate, "--bankroll", 100, "--max-rounds", 20, "--max-states", 0, game=game, sessions=200)
    low, high = report["metrics"]["rounds_played"]["interval"]
    assert 19 < low < high == 20


def test_percentiles_and_drawdown(simulate):
    report = session(simulate, "--max-rounds", 2, "--unit", 5, "--bankroll", 100)
    rows = {row["name"]: row for row in report["percentiles"]}
    assert [rows[f"final_bankroll_p{p}"]["observed"] for p in (5, 50, 95)] == [90, 100, 110]
    assert [rows[f"final_bankroll_p{p}"]["exact"] for p in (5, 50, 95)] == [90, 100, 110]
    assert rows["rounds_played_p50"]["observed"] == 2
    assert report["metrics"]["drawdown"]["observed"] == pytest.approx(float(10 * Q), abs=0.1)
    assert sum(bar["count"] for bar in report["final_bankrolls"]) == 20_000


def test_a_script_that_reads_the_bankroll_is_solved(simulate):
    bold = script(simulate, "game:bet('red', math.min(game.bankroll, game.goal - game.bankroll))")
    report = session(simulate, "--bankroll", 30, "--goal", 40, strategy=bold)
    assert Fraction(report["metrics"]["goal_probability"]["fraction"]) == (1 - Q) + Q * (1 - Q)
    assert report["verdict"] == "pass"


def test_strategies_share_their_dice(simulate):
    report = session(simulate, "--max-rounds", 30, "--strategy", "flat", "--strategy", "paroli")
    first, copy, other = report["parts"]
    assert copy["metrics"]["final_bankroll"] == first["metrics"]["final_bankroll"]
    assert copy["metrics"]["final_bankroll_difference"]["interval"] == [0, 0]
    difference = other["metrics"]["final_bankroll_difference"]
    assert difference["standard_error"] < other["metrics"]["final_bankroll"]["standard_error"]
    assert abs(difference["observed"] - difference["exact"]) < 4 * difference["standard_error"]


def test_every_built_in_strategy_agrees_with_its_exact_values(simulate):
    for row in simulate.json("list")["strategies"]:
        report = session(simulate, "--unit", 10, "--bankroll", 150, "--goal", 250, "--max-rounds", 6, game="craps",
                         strategy=row["name"], sessions=3000) if row["name"] != "seven-reds" else session(
                             simulate, "--bankroll", 5, "--goal", 8, strategy=row["name"], sessions=300)
        assert report["verdict"] == "pass", row["name"]


def test_the_report_does_not_depend_on_threads(simulate):
    reports = [session(simulate, "--max-rounds", 40, "--max-states", 0, *how, strategy="labouchere", sessions=500)
               for how in (("--threads", 1, "--isa", "scalar"), ("--threads", 3))]
    for report in reports:
        del report["execution"]
    assert reports[0] == reports[1]


def test_too_many_states_leave_the_simulation_alone(simulate):
    report = session(simulate, "--bankroll", 5, "--max-states", 1000, sessions=200)
    assert "Only the simulation" in report["notes"][0]
    assert "exact" not in report["metrics"]["ruin_probability"]
    assert report["metrics"]["ruin_probability"]["observed"] == 1


def test_a_session_that_never_ends_is_cut(simulate):
    report = session(simulate, strategy=script(simulate, ""), sessions=100)
    assert [(outcome["name"], outcome["count"]) for outcome in report["outcomes"]] == [("Cut", 100)]
    assert "did not end" in report["notes"][-1]


def test_bad_terms_are_refused(simulate):
    base = ("session", "--game", "roulette", "--strategy", "flat")
    assert "above the bankroll" in simulate.error(*base, "--bankroll", 50, "--goal", 50)
    assert "only craps has shooters" in simulate.error(*base, "--max-shooters", 3)


@pytest.mark.heavy
def test_odds_with_no_bet_under_them_are_cut_at_once(simulate):
    report = session(simulate, "--bet", "pass-odds", "--goal", 200, game="craps")
    assert [(outcome["name"], outcome["count"]) for outcome in report["outcomes"]] == [("Cut", 20_000)]
    assert "the bet under them" in report["warnings"][0]


def test_a_bet_that_the_strategy_does_not_use_is_warned_of(simulate):
    report = session(simulate, "--bet", "field", "--unit", 10, "--max-rounds", 3, game="craps", strategy="pass-odds")
    assert report["warnings"] == ["pass-odds chooses its own bets, so --bet field does not apply to it"]
    assert "bet" not in report["run"]


@pytest.mark.parametrize("game, bet, full_unit", [("roulette-french", "red", 2), ("craps", "place:6", 6)])
def test_pays_that_are_rounded_down_are_warned_of(simulate, game, bet, full_unit):
    def warnings(unit):
        return session(simulate, "--bet", bet, "--unit", unit, "--max-rounds", 5, game=game).get("warnings", [])

    assert f"rounds what {bet} pays" in warnings(1)[0]
    assert not warnings(full_unit)


def test_ruin_is_not_being_broke(simulate):
    report = session(simulate, "--bankroll", 100, "--goal", 101, strategy="martingale")
    assert_exact(report["metrics"]["ruin_probability"], Q**6)
    assert report["metrics"]["broke_probability"]["observed"] == report["metrics"]["broke_probability"]["exact"] == 0
    metrics = session(simulate, "--bankroll", 63 * 10**6, "--unit", 10**6, "--goal", 64 * 10**6,
                      strategy="martingale")["metrics"]
    assert metrics["broke_probability"] == metrics["ruin_probability"]


def test_lengths_have_exact_percentiles_and_chances(simulate):
    report = session(simulate, "--bankroll", 63, "--goal", 64, strategy="martingale")
    assert [row["exact"] for row in report["percentiles"] if row["name"].startswith("rounds")] == [1, 1, 2, 3, 5]
    assert {row["rounds"]: row["exact"] for row in report["still_playing"]} == pytest.approx(
        {1: float(Q), 2: float(Q**2), 5: float(Q**5), 10: 0})


def test_a_session_ends_after_its_shooters(simulate):
    report = session(simulate, "--max-shooters", 3, game="craps")
    assert_exact(report["metrics"]["rounds_played"], 3 * Fraction(1671, 196))
    assert (report["verdict"], report["outcomes"][-1]["name"]) == ("pass", "Max shooters")


def test_the_dice_pass_with_no_bet_up(simulate):
    report = session(simulate, "--max-shooters", 200, game="craps", strategy=script(simulate, ""), sessions=200)
    assert_exact(report["metrics"]["rounds_played"], 200 * Fraction(1671, 196))
    assert (report["verdict"], report["outcomes"][-1]["count"]) == ("pass", 200)


@pytest.mark.heavy
def test_the_solver_says_when_decisions_use_up_its_time(simulate):
    slow = script(simulate, "for i = 1, 900 do string.rep('', 1000) end\n"
                  "if game.bankroll > 0 then game:bet('straight:17', 1) end")
    report = session(simulate, "--bankroll", 1, "--goal", 10**5, "--max-rounds", 1000, strategy=slow, sessions=1)
    assert "used up the solver's time" in report["notes"][0]


def test_long_sessions_are_announced_and_stop_at_a_signal(simulate):
    command = simulate.command("session", "--game", "roulette", "--bankroll", "1e12", "--max-rounds", "1e9")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "this will take" in process.stderr.readline()
            process.send_signal(signal.SIGTERM)
            assert "INCOMPLETE" in process.communicate(timeout=30)[0]  # A block of these takes minutes.
        finally:
            process.kill()
    assert process.returncode == 128 + signal.SIGTERM


def test_each_bar_of_final_bankrolls_holds_as_many_of_the_possible_ones(simulate):
    report = simulate.json("session", "--game", "roulette", "--bankroll", 5000, "--unit", 10, "--max-rounds", 100,
                           "--sessions", 2000, "--seed", 1)
    assert {bar["to"] - bar["from"] + 1 for bar in report["final_bankrolls"][:-1]} == {20}


def test_an_end_that_never_varies_has_no_error(simulate):
    """Every round pays half a stake or more, so each session ends with just that."""
    (simulate.folder / "half.toml").write_text(
        f'format = 1\ngame = "slot"\nreels = {[["A", "B"]] * 3}\npays = {{ A = {{ 1 = 0.5, 3 = 3 }}, B.1 = 0.5 }}\n')
    report = simulate.json("session", "--game", "half.toml", "--bankroll", 10, "--sessions", 200, "--seed", 1)
    final = report["metrics"]["final_bankroll"]
    assert (final["observed"], final["standard_error"], report["verdict"]) == (0.5, 0, "pass")
