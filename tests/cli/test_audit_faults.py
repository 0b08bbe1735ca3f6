"""Logs that must not pass: a wrong return where none is exact, too good a fit, and an order that is no chance."""

import random
import re

import pytest

from test_audit import FRUIT_PAYS, audit, check, failed, spins

# A draw from so many values cannot be solved. It returns 0.25 * 3.8 = 95%.
UNSOLVED = """return { format = 1, play = function(game)
  if game:draw(4) > 1 then return 0 end
  return (game:draw(1000) + game:draw(1000) + game:draw(1000) + game:draw(16000) + 18498) // 1 / 10000 + 1
end }"""
LOTTO = """return { format = 1, play = function(game)
  local ball = game:draw(49)
  return ball == 7 and 45 or 0, "Ball " .. ball
end }"""


def pays_of(simulate, game, rounds):
    text = simulate("rounds", "--game", game, "--rounds", rounds, "--seed", 5, "--threads", 1).stdout
    return [float(line.split(",")[1]) for line in text.splitlines()[1:]]


def stake_lines(pays, share=1):
    return ["Bet,Win"] + [f"100,{100 * pay * share:.2f}" for pay in pays]


@pytest.mark.heavy
@pytest.mark.parametrize("game", ["slot-anywhere", "unsolved.lua"])
def test_a_return_that_is_not_exact_is_held_to_a_simulation(simulate, game):
    (simulate.folder / "unsolved.lua").write_text(UNSOLVED)
    pays = pays_of(simulate, game, 8000)
    fair = audit(simulate, stake_lines(pays), game)
    assert fair["verdict"] == "pass" and "simulation" in check(fair, "rtp")["method"]
    half = audit(simulate, stake_lines(pays, 0.5), game)
    assert half["verdict"] == "fail" and check(half, "rtp")["verdict"] != "pass"
    assert audit(simulate, stake_lines([0, 0, 1, 0]), game)["verdict"] == "inconclusive"


@pytest.mark.heavy
def test_the_simulation_is_the_run_that_the_report_names(simulate):
    lines = stake_lines([0, 0, 1, 2.5] * 3)
    report = audit(simulate, lines, "slot-anywhere")
    assert audit(simulate, lines, "slot-anywhere") == report
    run = simulate.json("--game", "slot-anywhere", "--rounds", report["run"]["simulated_rounds"],
                        "--seed", report["run"]["simulation_seed"])
    assert run["metrics"]["rtp"]["observed"] == pytest.approx(report["run"]["simulated_rtp"], rel=1e-12)


@pytest.mark.parametrize(("won", "flags", "verdict"), [(3700, ["--max-stake", 1], "fail"), (3700, [], "inconclusive"),
                                                       (7600, ["--max-stake", 1], "inconclusive")])
def test_totals_of_a_game_with_no_cap_can_fail_but_not_pass(simulate, won, flags, verdict):
    (simulate.folder / "unsolved.lua").write_text(UNSOLVED)
    assert audit(simulate, ["Games,Bet,Win", f"8000,8000,{won}"], "unsolved.lua", *flags)["verdict"] == verdict


@pytest.mark.parametrize("model", [("--game", "slot"), ("--rtp", "89%", "--std-dev", 4, "--max-win", 1000)])
@pytest.mark.parametrize(("rounds", "won", "verdict"), [(100, 45, "inconclusive"), (10_000, 4500, "fail"),
                                                        (10_000, 8900, "pass")])
def test_totals_that_could_be_half_pay_do_not_pass(simulate, model, rounds, won, verdict):
    (simulate.folder / "log.csv").write_text(f"Games,Bet,Win\n{rounds},{rounds},{won}\n")
    assert simulate.json("audit", "log.csv", *model, "--max-stake", 1, status=None)["verdict"] == verdict


@pytest.mark.parametrize(("win", "verdict"), [(3, "inconclusive"), (2, "fail")])
def test_a_few_rounds_of_a_slot_with_a_wheel_fail_on_a_pay_but_do_not_pass(simulate, win, verdict):
    (simulate.folder / "wheel.toml").write_text("""
        format = 1
        game = "slot"
        reels = [["S", "x", "x", "x"], ["A", "x"], ["A", "x"]]
        pays = { A = { 3 = 1 } }
        triggers = [{ symbol = "S", feature = "wheel", awards = { 1 = 1 } }]
        features.wheel = { kind = "wheel", prizes = [{ pay = 3 }, { pay = 4 }] }""")
    (simulate.folder / "log.csv").write_text("\n".join(stake_lines([0, 0, win, 0, 0, 0, 0, 0, 0, 4, 0, 0])))
    assert simulate.json("audit", "log.csv", "--game", "wheel.toml", status=None)["verdict"] == verdict


@pytest.mark.parametrize("feature", ["", 'scatter = { symbol = "S" }\nfree_spins = { awards = { 1 = 3 } }'])
@pytest.mark.parametrize("rounds", [5, 20, 60, 200, 2000])
def test_half_pay_does_not_pass_where_halves_are_pays_too(simulate, feature, rounds):
    (simulate.folder / "halves.toml").write_text(f"""
        format = 1
        game = "slot"
        reels = [["S", "A", "A", "A", "B", "x", "x", "x", "x", "x"], ["A", "B", "x"], ["A", "B", "B", "B", "B", "x"]]
        pays = {{ A = {{ 2 = 2, 3 = 4 }}, B = {{ 2 = 1, 3 = 8 }} }}
        {feature}""")
    pays = pays_of(simulate, "halves.toml", rounds)
    # The smallest pay has no half among the pays, and would give the machine away.
    halved = stake_lines([pay * (pay % 2 == 0) for pay in pays], 0.5)
    assert audit(simulate, halved, "halves.toml", "--win-unit", 1)["verdict"] != "pass"
    if 1 in pays and rounds >= 200:
        assert audit(simulate, stake_lines(pays), "halves.toml")["verdict"] == "pass"


def test_a_few_rounds_at_half_pay_do_not_pass_on_published_figures(simulate):
    (simulate.folder / "log.csv").write_text("\n".join(stake_lines([0, 0, 0, 0, 2.4] * 60)))
    report = simulate.json("audit", "log.csv", "--rtp", "96%", "--std-dev", 6)
    assert report["verdict"] == "inconclusive" and "half" in check(report, "rtp")["detail"]


@pytest.mark.parametrize(("game", "heading", "values"), [
    ("roulette-european", "Number", list(range(37)) * 20),
    ("craps", "Dice", [f"{a}-{b}" for a in range(1, 7) for b in range(1, 7)] * 20),
    ("slot", "Bet,Win", [f"1,{pay}" for pay in FRUIT_PAYS] * 20),
    ("lotto.lua", "Number", list(range(1, 50)) * 20),
], ids=["wheel", "dice", "slot", "script"])
def test_a_perfect_fit_fails_and_so_does_a_cycle(simulate, game, heading, values):
    (simulate.folder / "lotto.lua").write_text(LOTTO)
    assert {"evenness", "order"} <= failed(audit(simulate, [heading, *values], game))
    shuffled = random.Random(1).sample(values, len(values))
    assert failed(audit(simulate, [heading, *shuffled], game)) - {"face_evenness"} == {"evenness"}
    assert audit(simulate, [heading, *random.Random(2).choices(values, k=len(values))], game)["verdict"] == "pass"


@pytest.mark.parametrize(("heading", "row"), [("Ball", "{ball}"), ("Draw,Number", "{draw},{ball}"),
                                              ("Date,Ball", "2026-01-01,{ball}"), ("Ball,Draw", "{ball},{draw}")])
def test_a_cycle_of_all_the_outcomes_is_not_taken_for_row_numbers(simulate, heading, row):
    (simulate.folder / "lotto.lua").write_text(LOTTO)
    rows = [row.format(draw=draw + 1, ball=draw % 49 + 1) for draw in range(490)]
    assert "order" in failed(audit(simulate, [heading, *rows], "lotto.lua"))


def test_a_table_of_counts_can_be_too_even(simulate):
    report = audit(simulate, ["Number,Count", *(f"{n},{300 + n % 3 - 1}" for n in range(37))], "roulette-european")
    assert failed(report) == {"evenness"} and check(report, "order")["verdict"] == "skipped"


@pytest.mark.parametrize(("count", "may_be_chance"), [(58, True), (64, False)])
def test_only_a_narrow_failure_is_put_down_to_chance(simulate, count, may_be_chance):
    others = random.Random(1).choices(range(1, 37), k=972)
    rows = ["Number,Count", f"0,{count}", *(f"{n},{others.count(n)}" for n in range(1, 37))]
    (simulate.folder / "log.csv").write_text("\n".join(rows))
    text = simulate("audit", "log.csv", "--game", "roulette-european", status=1).stdout
    assert ("Chance could explain" in text, "Chance is very unlikely" in text) == (may_be_chance, not may_be_chance)


def test_wins_at_regular_times_fail_by_their_order_alone(simulate):
    (simulate.folder / "lotto.lua").write_text(LOTTO)
    lines = ["Bet,Win"] + [f"1,{45 * (n % 49 == 6)}" for n in range(2000)]
    assert failed(audit(simulate, lines, "lotto.lua")) == {"order"}


def test_a_stretch_that_was_pasted_twice_fails(simulate):
    log = spins(3000)
    assert failed(audit(simulate, log + log[500:600], "roulette-european")) == {"order", "copies"}


def randu(size, count):
    state = 1
    for _ in range(count):
        state = state * 65539 % 2**31
        yield state * size >> 31


def throws(faces):
    return [f"{first + 1}-{second + 1}" for first, second in zip(*[iter(faces)] * 2)]


@pytest.mark.heavy
@pytest.mark.parametrize(("game", "outcome_of"), [
    ("roulette-european", lambda n: n % 37), ("craps", lambda n: f"{n % 6 + 1}-{n // 6 % 6 + 1}"),
    ("roulette-european", lambda n: "green" if n % 37 == 0 else ("red", "black")[n % 37 % 2]),
    ("lotto.lua", lambda n: n % 49 + 1),
], ids=["wheel", "dice", "colours", "script"])
def test_a_copy_is_found_however_late_it_comes(simulate, game, outcome_of):
    (simulate.folder / "lotto.lua").write_text(LOTTO)
    log = [outcome_of(n) for n in random.Random(1).choices(range(37 * 36 * 49), k=300_000)]
    assert audit(simulate, ["Result", *log], game)["verdict"] == "pass"
    copies = check(audit(simulate, ["Result", *log, *log[:2000]], game), "copies")
    assert copies["verdict"] == "fail" and "number 300," in copies["detail"] and "exports" in copies["detail"]


@pytest.mark.heavy
def test_a_wheel_gets_the_very_figures_of_a_range(simulate):
    wheel = audit(simulate, [*spins(260_000), *randu(37, 140_000)], "roulette-european")
    values = simulate.json("audit", "log.csv", "--range", "0..36", status=1)
    assert "spaced_tuples" in failed(wheel)
    for name in ("pairs", "triples", "serial_correlation", "runs_up_down", "gaps", "coupon_collector", "spaced_tuples",
                 "copies", "order"):
        assert check(wheel, name)["p_value"] == pytest.approx(check(values, name)["p_value"]), name


def test_dice_from_randu_fail(simulate):
    assert "spaced_tuples" in failed(audit(simulate, throws(randu(6, 140_000)), "craps"))


def by_table(simulate, tables, outcomes):
    rows = [f"T{table},{outcome}" for table, outcome in zip(tables, outcomes)]
    report = audit(simulate, ["Table,Number", *rows], "roulette-european", "--by", "table")
    assert report["run"]["rounds"] == len(rows)
    return report, {part["name"] for part in report["parts"] if part["verdict"] == "fail"}


def test_a_fault_that_no_one_table_shows_fails_the_whole_log(simulate):
    tables = random.Random(2).choices(range(4), k=70_000)
    fair, _ = by_table(simulate, tables, spins(70_000))
    assert fair["verdict"] == check(fair, "whole_log")["verdict"] == "pass" and len(fair["parts"]) == 4
    report, failures = by_table(simulate, tables, randu(37, 70_000))
    assert (report["verdict"], failed(report), failures) == ("fail", {"whole_log"}, set())
    assert "checks" not in by_table(simulate, [1] * 500, spins(500))[0]


@pytest.mark.parametrize("tables", [[0, 1, 2] * 2000, sorted([0, 1, 2] * 2000)], ids=["in turn", "in blocks"])
def test_a_table_that_copies_another_fails(simulate, tables):
    shared = spins(2200, seed=5)
    logs = [iter(shared[200:]), iter(spins(2000, seed=6)), iter(shared)]
    report, failures = by_table(simulate, tables, (next(logs[table]) for table in tables))
    assert report["verdict"] == "fail" and "shared_stretches" in failed(report) and not failures
    detail = check(report, "shared_stretches")["detail"].replace(",", "")
    copy, original = map(int, re.findall(r"number (\d+) of 'T[20]'", detail))
    assert copy == original + 200


def test_tables_that_only_start_alike_share_no_stretch(simulate):
    tables = sorted(list(range(200)) * 60)
    report, _ = by_table(simulate, tables, spins(len(tables)))
    assert check(report, "shared_stretches")["p_value"] == 1


def test_a_copy_is_found_at_a_table_that_takes_turns_with_others(simulate):
    tables = random.Random(2).choices(range(3), k=6000)
    logs = [iter(spins(4000, seed=5)), iter(spins(1500, seed=6) * 2), iter(spins(4000, seed=7))]
    report, failures = by_table(simulate, tables, (next(logs[table]) for table in tables))
    assert failures == {"T1"} and "copies" in failed(next(part for part in report["parts"] if part["name"] == "T1"))
