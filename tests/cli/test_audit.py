"""The audit's checks: calibrated on fair logs, and quick to catch planted faults."""

import os
import random

import pytest

EUROPEAN_ORDER = [0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10, 5, 24, 16, 33, 1, 20, 14, 31,
                  9, 22, 18, 29, 7, 28, 12, 35, 3, 26]
FRUIT_PAYS = [70, 21] + [7] * 4 + [5] * 6 + [3] * 3 + [2] * 2 + [1] * 30 + [0] * 169


def audit(simulate, lines, game, *arguments):
    (simulate.folder / "log.csv").write_text("".join(f"{line}\n" for line in lines))
    return simulate.json("audit", "log.csv", "--game", game, *arguments, status=None)


def failed(findings):
    return {check["name"] for check in findings["checks"] if check["verdict"] == "fail"}


def check(findings, name):
    return next(check for check in findings["checks"] if check["name"] == name)


def spins(count, heavy=(), factor=1, seed=1):
    return random.Random(seed).choices(range(37), [factor if n in heavy else 1 for n in range(37)], k=count)


def slot_rows(chance, count, stakes, pays=FRUIT_PAYS):
    return [(stake, stake * chance.choice(pays)) for stake in chance.choices(stakes, k=count)]


SEQUENCE_CHECKS = "pairs", "triples", "serial_correlation", "runs_up_down", "gaps", "coupon_collector", "tuples"
FAIR_LOGS = {
    "roulette-european": ("number", lambda chance: chance.randrange(37)),
    "biased.toml": ("number", lambda chance: max(0, chance.randrange(-9, 37))),
    "craps": ("throw", lambda chance: f"{chance.randint(1, 6)}-{chance.randint(1, 6)}"),
    "slot": ("stake,win", lambda chance: "%d,%d" % slot_rows(chance, 1, [1, 1, 1, 2, 10])[0]),
}


@pytest.mark.heavy
@pytest.mark.parametrize("game", FAIR_LOGS)
def test_p_values_are_calibrated_on_fair_logs(simulate, game):
    (simulate.folder / "biased.toml").write_text('format = 1\ngame = "roulette"\nzeros = 1\nweights = { 0 = 1000 }\n')
    header, draw = FAIR_LOGS[game]
    chance = random.Random(7)
    groups = 100 if game == "slot" else 300
    lines = [f"day,{header}"] + [f"d{day},{draw(chance)}" for day in range(groups) for _ in range(250)]
    report = audit(simulate, lines, game, "--by", "day")
    assert report["verdict"] == "pass"
    for name in {entry["name"] for entry in report["parts"][0]["checks"]} - {"pays"}:
        # A day is too short for some checks, which have their own calibration.
        if all(check(part, name)["verdict"] == "skipped" for part in report["parts"]):
            assert name.endswith("evenness") or name in SEQUENCE_CHECKS
            continue
        p_values = [check(part, name).get("p_value", 1) for part in report["parts"]]
        for level in (0.01, 0.05, 0.2):
            expected = groups * level
            assert sum(p <= level for p in p_values) <= expected + 3.5 * expected**0.5, (name, level)
        # These are bounds, which a short log seldom comes near. Their power has tests of its own.
        assert min(p_values) < 0.2 or name in ("order", "copies", "evenness", "face_evenness"), name


def test_a_heavy_number_is_named_and_clears_break_even(simulate):
    report = audit(simulate, spins(20_000, heavy=[17], factor=1.4), "roulette-european")
    assert {"uniformity", "numbers"} <= failed(report)
    first, second, *_ = report["deviant_numbers"]
    assert (first["name"], first["clears_break_even"], second["clears_break_even"]) == ("17", True, False)


@pytest.mark.heavy
def test_the_bias_that_could_be_shown_is_shown(simulate):
    bias = check(audit(simulate, spins(5000), "roulette-european"), "numbers")["detectable_error"]
    factor = 36 * (1 + bias) / (36 - bias)
    caught = ["numbers" in failed(audit(simulate, spins(5000, [5], factor, seed), "roulette-european"))
              for seed in range(12)]
    assert sum(caught) >= 8


def test_a_tilted_sector_shows_where_no_number_does(simulate):
    report = audit(simulate, spins(20_000, heavy=EUROPEAN_ORDER[-6:] + EUROPEAN_ORDER[:7], factor=1.11),
                   "roulette-european")
    assert "sectors" in failed(report) and "numbers" not in failed(report)


def test_doubled_entries_are_caught(simulate):
    doubled = [number for i, number in enumerate(spins(5000)) for _ in range(2 if i % 50 == 0 else 1)]
    assert "repeats" in failed(audit(simulate, doubled, "roulette-european"))
    chance = random.Random(2)
    totals = [chance.randint(1, 6) + chance.randint(1, 6) for _ in range(5000)]
    doubled = [total for i, total in enumerate(totals) for _ in range(2 if i % 15 == 0 else 1)]
    assert "repeats" in failed(audit(simulate, doubled, "craps"))


def test_a_dealers_signature_is_caught(simulate):
    chance = random.Random(3)
    places = [0]
    for _ in range(8000):
        places.append((places[-1] + (9 if chance.random() < 0.03 else chance.randrange(37))) % 37)
    assert failed(audit(simulate, [EUROPEAN_ORDER[place] for place in places], "roulette-european")) == {"distance"}


def test_a_missing_double_zero_is_explained(simulate):
    merged = [number % 37 for number in random.Random(4).choices(range(38), k=3000)]
    assert "spreadsheet probably merged" in " ".join(audit(simulate, merged, "roulette")["notes"])
    assert "fits a single-zero wheel" in " ".join(audit(simulate, spins(3000), "roulette")["notes"])


def test_a_loaded_die_is_caught(simulate):
    chance = random.Random(5)
    lines = [f"{chance.choice([1, 2, 3, 4, 5, 6, 6])}-{chance.randint(1, 6)}" for _ in range(3000)]
    assert {"faces", "totals"} <= failed(audit(simulate, lines, "craps"))


def test_throws_imply_the_pass_line(simulate):
    report = audit(simulate, ["3-4", "1-1", "2-2", "5-6", "1-3", "4-5", "6-1", "5-5"], "craps")
    assert {row["name"] for row in report["pass_line"] if row["count"]} == {
        "Come-out 7 or 11", "Come-out 2, 3 or 12", "Point 4 made", "Point 9 missed"}
    assert (report["run"]["rounds"], report["metrics"]["win_probability"]["observed"]) == (8, 0.5)


def test_mixed_stakes_widen_the_tolerance(simulate):
    def width(stakes):
        rows = slot_rows(random.Random(6), 5000, stakes)
        report = audit(simulate, ["stake,win"] + ["%d,%d" % row for row in rows], "slot")
        assert report["metrics"]["rtp"]["observed"] == pytest.approx(sum(r[1] for r in rows) / sum(r[0] for r in rows))
        return report["tolerance"][0]["high"] - report["tolerance"][0]["low"]

    assert width([1] * 9 + [50]) > 2 * width([5])


def test_a_win_that_cannot_be_paid_is_named_by_its_line(simulate):
    report = audit(simulate, ["stake,win", "2,0", "2,14", "2,8", "0.5,35"], "slot")
    assert failed(report) == {"pays"}
    assert check(report, "pays")["detail"] == "1 win that the game cannot pay, on line 4"


def test_totals_need_the_largest_stake(simulate):
    lines = ["rounds,stake,win", "1000000,1500000,1200000"]
    unchecked = audit(simulate, lines, "slot")
    assert unchecked["verdict"] == "inconclusive"
    assert "--max-stake" in unchecked["notes"][0] and "only the return" not in " ".join(unchecked["notes"])
    assert audit(simulate, lines, "slot", "--max-stake", 2)["verdict"] == "fail"
    assert audit(simulate, lines, "slot", "--max-stake", 500)["verdict"] == "pass"
    assert "log.csv:2: in column 2 ('stake')" in simulate.error("audit", "log.csv", "--game", "slot", "--max-stake", 1)


def test_a_return_fails_just_where_it_is_outside_its_tolerance(simulate):
    # The machines that are far out make the others' checks stricter.
    wins = [500_000] * 12 + list(range(872_000, 864_000, -400))
    lines = ["machine,games,coin in,coin out"] + [f"M{i},1000000,1000000,{win}" for i, win in enumerate(wins)]
    parts = audit(simulate, lines, "slot", "--max-stake", 1, "--by", "machine")["parts"]
    parts += [audit(simulate, [lines[0], line], "slot", "--max-stake", 1) for line in lines[13::2]]
    for part in parts:
        tolerance, rtp = part["tolerance"][0], part["metrics"]["rtp"]["observed"]
        assert (part["verdict"] == "pass") == (tolerance["low"] <= rtp <= tolerance["high"])
    assert {part["verdict"] for part in parts[12:len(wins)]} == {"pass", "fail"}


# The shorter log's low end could as well come from a machine that pays half.
@pytest.mark.parametrize(("rounds", "at_low_end"), [(1000, "inconclusive"), (5000, "pass")])
def test_the_tolerance_ends_at_the_last_return_that_does_not_fail(simulate, rounds, at_low_end):
    def report(won):
        return audit(simulate, ["games,coin in,coin out", f"{rounds},{rounds},{won}"], "slot", "--max-stake", 1)

    tolerance = report(9 * rounds // 10)["tolerance"][0]
    low, high = rounds * tolerance["low"], rounds * tolerance["high"]
    assert (low, high) == pytest.approx((round(low), round(high)))
    verdicts = [report(round(won))["verdict"] for won in (low - 1, low, high, high + 1)]
    assert verdicts == ["fail", at_low_end, "pass", "fail"]


def test_one_of_many_machines_has_nearly_its_own_p_value(simulate):
    chance = random.Random(8)
    logs = [[f"M{machine},{stake},{win}" for stake, win in slot_rows(chance, 150, [1, 2.5])] for machine in range(21)]
    part = audit(simulate, ["machine,stake,win", *sum(logs, [])], "slot", "--by", "machine")["parts"][0]
    alone = audit(simulate, ["machine,stake,win", *logs[0]], "slot")
    assert check(part, "rtp")["p_value"] == pytest.approx(check(alone, "rtp")["p_value"], rel=0.03)


@pytest.mark.heavy
def test_the_maths_library_does_not_choose_the_grid(simulate, root):
    arguments = "audit", root / "data" / "logs" / "slot-rounds.csv", "--game", "slot-lines"
    plain = simulate.json(*arguments, env={**os.environ, "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA"})
    assert plain == simulate.json(*arguments)


def test_published_figures_give_a_tolerance_round_that_of_the_game(simulate):
    def published(won, *arguments):
        (simulate.folder / "log.csv").write_text(f"games,coin in,coin out\n1000000,1000000,{won}\n")
        return simulate.json("audit", "log.csv", "--rtp", "88.8889%", "--std-dev", 5.08326, "--max-stake", 1,
                             *arguments, status=None)

    exact = audit(simulate, ["games,coin in,coin out", "1000000,1000000,890000"], "slot", "--max-stake", 1)
    capped, assumed = published(890_000, "--max-win", 70), published(890_000)
    lows, highs = ([report["tolerance"][0][end] for report in (exact, capped, assumed)] for end in ("low", "high"))
    assert lows[0] - 0.004 < lows[1] == lows[2] < lows[0] < highs[0] < highs[1] < highs[0] + 0.004 < highs[2]
    assert "--max-win" in assumed["notes"][0]
    assert [published(won)["verdict"] for won in (860_000, 890_000, 950_000)] == ["fail", "pass", "fail"]


def test_published_figures_must_be_possible(simulate):
    (simulate.folder / "log.csv").write_text("stake,win\n1,0\n1,80\n")
    figures = "audit", "log.csv", "--rtp", "0.9", "--std-dev", 5
    assert failed(simulate.json(*figures, "--max-win", 70, status=1)) == {"pays"}
    assert "--max-win must be from 28.6778" in simulate.error(*figures, "--max-win", 10)
    assert "96%" in simulate.error("audit", "log.csv", "--rtp", 96, "--std-dev", 5)
    assert "--std-dev" in simulate.error("audit", "log.csv", "--rtp", "96%")


def test_the_samples(simulate, root):
    logs = root / "data" / "logs"
    report = simulate.json("audit", logs / "spins.csv", "--game", "roulette-european", "--by", "table", status=1)
    assert {part["name"]: part["verdict"] for part in report["parts"]} == {"A": "pass", "B": "fail", "C": "pass"}
    assert simulate.json("audit", logs / "throws.txt", "--game", "craps")["verdict"] == "pass"
    assert simulate.json("audit", logs / "slot-rounds.csv", "--game", "slot-lines")["verdict"] == "pass"
    meters = simulate.json("audit", logs / "slot-meters.csv", "--game", "slot-lines",
                           "--by", "machine",
                           "--max-stake", 2)
    assert meters["verdict"] == "pass"
