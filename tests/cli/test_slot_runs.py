"""Runs of slots whose exact values are not all known: the figures, a precision, a breakdown and an audit."""

import csv
import json
import random

import jsonschema
import pytest

from test_long_runs import result

# One row and a wheel, so that every figure can be worked out by hand. A spin shows AA 1 time in 16 and SS 1 time in 16.
WHEEL = """format = 1
game = "slot"
rows = 1
pay_anywhere = true
bet = 1
reels = [["A", "B", "C", "S"], ["A", "B", "C", "S"]]
pays = { A = { 2 = 4 } }
triggers = [{ symbol = "S", feature = "wheel", awards = { 2 = 2 } }]
features.wheel = { kind = "wheel", prizes = [{ pay = 2, weight = 9 }, { jackpot = "top" }] }
jackpots.top = { seed = 30 }
bets.buy = { cost = 10, feature = "wheel", award = 2 }
"""
BY_HAND = {"rtp": (4 + 9.6) / 16, "paid_spin_rtp": 4 / 16, "feature_rtp:wheel": 9.6 / 16, "hit_frequency": 2 / 16,
           "base_hit_frequency": 1 / 16, "feature_odds:wheel": 16, "feature_mean_length:wheel": 2,
           "feature_mean_win:wheel": 9.6, "jackpot_odds:top": 80}

# Sticky wilds that retrigger under a cap have no exact return.
STICKY = """format = 1
game = "slot"
rows = 1
pay_anywhere = true
bet = 1
max_win = 40
reels = [["A", "B", "C", "S", "B", "C", "B", "C"], ["A", "B", "C", "S", "B", "C", "B", "C"]]
pays = { A = { 2 = 20 } }
triggers = [{ symbol = "S", feature = "free", awards = { 2 = 3 } }]
[features.free]
kind = "spins"
reels = [["A", "W", "C", "S"], ["A", "B", "C", "S"]]
wild = { symbol = "W", sticky = true }
triggers = [{ symbol = "S", feature = "free", awards = { 2 = 2 } }]
"""
BLOCK = 2**18


@pytest.fixture(autouse=True)
def games(simulate):
    (simulate.folder / "wheel.toml").write_text(WHEEL)
    (simulate.folder / "sticky.toml").write_text(STICKY)


def checks_of(report):
    return {check["name"]: check for check in report["checks"]}


def test_each_figure_has_an_interval_round_its_true_value(simulate):
    report = simulate.json("--game", "wheel.toml", "--rounds", 50_000, "--seed", 1, "--confidence", "99.9%")
    for name, value in BY_HAND.items():
        low, high = report["metrics"][name]["interval"]
        assert 0.8 * value < low <= value <= high < 1.2 * value, name


def test_a_bought_feature_returns_for_each_unit_of_its_cost(simulate):
    metrics = simulate.json("--game", "wheel.toml", "--bet", "buy", "--rounds", 20_000, "--seed", 1)["metrics"]
    assert metrics["rtp"]["observed"] == pytest.approx(0.96, abs=0.04)
    assert metrics["feature_mean_win:wheel"]["observed"] == pytest.approx(10 * metrics["rtp"]["observed"])
    assert "paid_spin_rtp" not in metrics


@pytest.mark.parametrize("game", ["sticky.toml", "slot-anywhere", "slot-hold"])
def test_the_parts_add_up_and_fit_the_schema(simulate, root, game):
    report = simulate.json("--game", game, "--rounds", 5000, "--seed", 3, "--breakdown", "--output", "run.html")
    jsonschema.validate(report, json.loads((root / "data" / "report.schema.json").read_text()))
    for table in ("observed_sources", "breakdown_sources"):
        assert sum(row["rtp"] for row in report[table]) == pytest.approx(report["metrics"]["rtp"]["observed"])
    assert sum(row["count"] for row in report["observed_wins"]) == 5000
    page = (simulate.folder / "run.html").read_text()
    for title in ("The return as the run goes on", "The wins that pay the most back", "What each part of the game"):
        assert title in page


def test_the_lengths_of_tumble_chains_count_every_spin(simulate):
    report = simulate.json("--game", "slot-anywhere", "--rounds", 3000, "--seed", 1)
    paid = [row for row in report["observed_tumbles"] if row["source"] == "Paid"]
    assert sum(row["count"] for row in paid) == 3000
    assert paid[0]["share"] == pytest.approx(1 - report["metrics"]["base_hit_frequency"]["observed"], abs=0.01)


def test_an_interval_that_cannot_hold_yet_is_withheld_with_the_reason(simulate):
    (simulate.folder / "open.toml").write_text(STICKY.replace("max_win = 40\n", ""))
    report = simulate.json("--game", "open.toml", "--rounds", 200, "--seed", 1)
    assert "interval" not in report["metrics"]["rtp"]
    assert any("fewer than 30 rounds have played 'free'" in note for note in report["notes"])


def test_a_claim_with_no_exact_value_is_tested_against_the_run(simulate):
    run = ["--game", "sticky.toml", "--rounds", 50_000, "--seed", 1]
    rtp = simulate.json(*run)["metrics"]["rtp"]
    assert "exact" not in rtp

    def claiming(value, *options, status=0):
        report = simulate.json(*options or run, "--claim", f"rtp={value}", status=status)
        return report, checks_of(report)[f"claim rtp={value}"]

    near = f"{rtp['observed']:.2f}"
    report, check = claiming(near)
    assert (report["verdict"], check["verdict"]) == ("inconclusive", "skipped") and "too wide" in check["detail"]
    report, check = claiming(near, "--game", "sticky.toml", "--rounds", "1e7", "--seed", 1)
    assert (report["verdict"], check["verdict"]) == ("pass", "pass")
    report, check = claiming("90%", status=1)
    assert check["verdict"] == "fail" and "retest_command" not in report["execution"]
    report, check = claiming(f"{rtp['observed'] - 4.2 * rtp['standard_error']:.5f}", status=1)
    assert 1e-6 < check["adjusted_p_value"] <= 0.001 and "retest_command" in report["execution"]


def test_a_run_says_when_it_had_nothing_to_check(simulate):
    report = simulate.json("--game", "slot-clusters", "--rounds", 300, "--seed", 1)
    assert report["verdict"] == "inconclusive"
    assert any("no exact value to check" in note for note in report["notes"])
    assert not any("simulate run" in note or "A run of" in note for note in report["notes"])


def write_long_cycle(simulate):
    """Its 33^4 windows are just too many to enumerate for a short run."""
    strips = [["AxBxxxCxDxx"[(stop * stop + reel * stop + stop // 3) % 11] for stop in range(33)] for reel in range(4)]
    (simulate.folder / "long.toml").write_text(
        f'format = 1\ngame = "slot"\nreels = {json.dumps(strips)}\ntumble = true\npays = {{ A = {{ 2 = 30 }} }}\n')
    return ["--game", "long.toml", "--seed", 1]


def test_a_short_run_says_how_to_get_the_exact_values_that_it_lacks(simulate):
    report = simulate.json(*write_long_cycle(simulate), "--rounds", 1000)
    assert "exact" not in report["metrics"]["rtp"]
    assert "was not worked out" in report["notes"][0] and "--max-cycle" not in report["notes"][0]
    assert "A run of 10,000,000 rounds or more" in report["notes"][1]


@pytest.mark.heavy
def test_a_long_run_lists_the_cycle_however_it_comes_by_its_rounds(simulate):
    run = write_long_cycle(simulate)
    precise = simulate.json(*run, "--precision", "0.16%", "--claim", "house_edge=1/2", status=1)
    rounds, rtp = precise["run"]["rounds"], precise["metrics"]["rtp"]
    assert rounds > 1e7 and rtp["interval"][1] - rtp["observed"] <= 0.0016
    assert rtp["fraction"] == simulate.json("exact", *run[:2])["metrics"]["rtp"]["fraction"]
    assert "the exact value is" in checks_of(precise)["claim house_edge=1/2"]["detail"]

    plain = simulate.json(*run, "--rounds", rounds)
    assert plain["metrics"] == precise["metrics"]
    assert "exact" not in simulate.json(*run, "--rounds", "5e6", "--checkpoint", "run.state")["metrics"]["rtp"]
    assert result(simulate.json(*run, "--rounds", rounds, "--checkpoint", "run.state")) == result(plain)
    for shard in (1, 2):
        simulate(*run, "--rounds", rounds, "--shard", f"{shard}/2", "--checkpoint", f"{shard}.state")
    assert result(simulate.json("merge", "1.state", "2.state")) == result(plain)


def test_the_parts_that_are_known_catch_a_changed_prize(simulate):
    (simulate.folder / "richer.toml").write_text(WHEEL.replace("pay = 2,", "pay = 3,"))
    run = ["--game", "richer.toml", "--rounds", 50_000, "--seed", 1]
    assert simulate.json(*run)["verdict"] == "pass"
    checks = checks_of(simulate.json(*run, "--against", "wheel.toml", status=1))
    assert (checks["paid_spin_rtp"]["verdict"], checks["feature_rtp:wheel"]["verdict"]) == ("pass", "fail")


def test_a_bet_that_comes_out_far_from_the_base_game_is_warned_of(simulate):
    # Only the bet leads to the feature, so the base game's return is exact.
    alone = STICKY.replace('triggers = [{ symbol = "S", feature = "free", awards = { 2 = 3 } }]', "")
    (simulate.folder / "buy.toml").write_text(alone + '[bets.buy]\ncost = 2\nfeature = "free"\naward = 3\n')
    report = simulate.json("--game", "buy.toml", "--bet", "buy", "--rounds", 2000, "--seed", 1)
    assert "exact" not in report["metrics"]["rtp"]
    assert any("the base game 31.25" in warning for warning in report["warnings"])


def test_a_cheap_bet_is_warned_of_when_no_return_is_exact(simulate):
    (simulate.folder / "buy.toml").write_text(STICKY + '[bets.buy]\ncost = 2\nfeature = "free"\naward = 3\n')
    price, edge = simulate.json("--game", "buy.toml", "--bet", "buy", "--rounds", 2000, "--seed", 1)["warnings"]
    assert "the bet 'buy' returns about" in price and "the base game about" in price
    assert "the house loses money" in edge


def test_a_round_that_passes_a_limit_is_named_on_every_path(simulate):
    (simulate.folder / "endless.toml").write_text("""format = 1
game = "slot"
rows = 1
pay_anywhere = true
bet = 1
tumble = true
reel_sets = [{ reels = [["A", "B"], ["A", "B"], ["B", "B"]], weight = 200 }, { reels = [["A"], ["A"], ["A"]] }]
pays = { A = { 3 = 1 } }
""")
    run = ["--game", "endless.toml", "--seed", 1, "--rounds", "1e5"]
    errors = {simulate.error(*run, *more) for more in ([], ["--breakdown"], ["--isa", "scalar"])}
    assert len(errors) == 1 and "in round " in errors.pop()


def test_a_slot_is_checked_against_one_with_only_lines(simulate):
    report = simulate.json("--game", "sticky.toml", "--against", "slot", "--rounds", 100_000, "--seed", 1, status=1)
    assert checks_of(report)["hit_frequency"]["verdict"] == "fail"


def test_a_precision_ends_the_run_at_a_point_that_depends_on_the_seed_alone(simulate):
    run = ["--game", "sticky.toml", "--seed", 5]
    report = simulate.json(*run, "--precision", "0.8%", "--threads", 1)
    rounds, rtp = report["run"]["rounds"], report["metrics"]["rtp"]
    assert rounds > BLOCK and report["run"]["complete"]
    assert rtp["interval"][1] - rtp["observed"] <= 0.008
    assert result(simulate.json(*run, "--precision", "0.8%", "--threads", 3)) == result(report)

    earlier = simulate.json(*run, "--rounds", rounds - BLOCK, "--checkpoint", "run.state")["metrics"]["rtp"]
    assert earlier["interval"][1] - earlier["observed"] > 0.008
    assert result(simulate.json(*run, "--precision", "0.8%", "--checkpoint", "run.state")) == result(report)
    assert result(simulate.json(*run, "--checkpoint", "run.state")) == result(report)


def test_a_precision_that_cannot_be_had_is_refused(simulate):
    assert "ask for less" in simulate.error("--game", "sticky.toml", "--precision", "1e-10")
    assert "give shards --rounds" in simulate.error("--game", "sticky.toml", "--precision", "1%", "--seed", 1,
                                                    "--shard", "1/2", "--checkpoint", "shard.state")


@pytest.mark.heavy
def test_shards_merge_to_the_whole_run(simulate):
    run = ["--game", "wheel.toml", "--seed", 2, "--rounds", 2 * BLOCK + 9, "--breakdown"]
    for shard in (1, 2):
        simulate(*run, "--shard", f"{shard}/2", "--checkpoint", f"{shard}.state")
    assert result(simulate.json("merge", "2.state", "1.state")) == result(simulate.json(*run))
    assert "breakdown" in simulate.error(*run[:-1], "--shard", "1/2", "--checkpoint", "1.state")


@pytest.mark.parametrize("game", ["slot", "slot-lines", "slot-ways", "slot-stepper", "slot-expanding", "sticky.toml"])
def test_a_breakdown_has_the_same_rounds_and_agrees_with_the_exact_values(simulate, game):
    run = ["--game", game, "--rounds", 20_000, "--seed", 4, "--confidence", "99.99%"]
    report = simulate.json(*run, "--breakdown")
    sources, combinations = report.pop("breakdown_sources"), report.pop("breakdown_combinations")
    assert report["run"].pop("breakdown")
    plain = simulate.json(*run)
    assert result({**report, "notes": plain["notes"]}) == result(plain)

    before_cap = sum(row["rtp"] for row in sources if row["name"] != "Cut by max_win")
    assert sum(row["rtp"] for row in combinations) == pytest.approx(before_cap)
    compared = [row for row in sources + combinations if "exact" in row and "low" in row]
    assert compared or game in ("slot-expanding", "sticky.toml")
    for row in compared:
        assert row["low"] <= row["exact"] <= row["high"], row
        if row.get("expected_hits", 0) > 1000:
            assert row["hits"] == pytest.approx(row["expected_hits"], rel=0.4), row


def test_a_breakdown_is_only_for_a_slot_by_itself(simulate):
    assert "leave out --breakdown" in simulate.error("--game", "craps", "--breakdown")
    assert "--against" in simulate.error("--game", "slot", "--breakdown", "--against", "slot-lines")


def write_log(simulate, rows):
    (simulate.folder / "log.csv").write_text("stake,win\n" + "".join(f"{stake},{win}\n" for stake, win in rows))


def test_an_audit_reads_the_stake_as_the_cost_of_the_bet(simulate):
    draws = random.Random(1)
    wins = [sum(draws.choices([2, 30], [9, 1], k=2)) for _ in range(1000)]
    write_log(simulate, [(20, 2 * win) for win in wins])
    report = simulate.json("audit", "log.csv", "--game", "wheel.toml", "--bet", "buy")
    assert report["metrics"]["rtp"]["observed"] == pytest.approx(sum(wins) / 10_000)
    assert {row["name"]: row["count"] for row in report["outcomes"]}["2 to under 5 bets"] == wins.count(4)


def test_an_audit_with_no_exact_return_gives_an_interval_and_finds_a_win_above_the_cap(simulate):
    write_log(simulate, [(1, 0)] * 195 + [(1, 20)] * 4 + [(1, 41)])
    report = simulate.json("audit", "log.csv", "--game", "sticky.toml", status=1)
    assert checks_of(report)["rtp"]["verdict"] != "fail"
    assert "line 201" in checks_of(report)["pays"]["detail"]
    low, high = report["metrics"]["rtp"]["interval"]
    assert low < 0.6 < high


def test_the_last_of_32_features_beside_free_spins_is_counted(simulate, write, tmp_path):
    wheels = "".join(f'[features.w{n}]\nkind = "wheel"\nprizes = [{{ pay = 2 }}]\n' for n in range(1, 33))
    game = write('reels = [["S", "T"]]\nscatter.symbol = "S"\n[[triggers]]\nsymbol = "T"\nfeature = "w32"\n'
                 'awards = { 1 = 1 }\n[free_spins]\nawards = { 1 = 1 }\n' + wheels)
    metrics = simulate.json("--game", game, "--rounds", 1000)["metrics"]
    assert metrics["feature_rtp:w32"]["observed"] == metrics["rtp"]["observed"] > 0
    rows = simulate("rounds", "--game", game, "--rounds", 20, "--format", "csv").stdout
    wins = [(float(row["win"]), float(row["feature_win:w32"])) for row in csv.DictReader(rows.splitlines())]
    assert set(wins) == {(0, 0), (2, 2)}
    assert not any("misses" in warning for warning in simulate.json(
        "export", "--game", game, "--to", tmp_path / "books", "--books", 1000)["warnings"])
