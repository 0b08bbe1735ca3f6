"""The run command."""

import itertools
import re
import statistics

import pytest


@pytest.mark.heavy
def test_a_hundred_million_slot_rounds_pass(simulate):
    report = simulate.json("--game", "slot", "--rounds", "1e8", "--seed", 42)
    assert report["verdict"] == "pass"
    assert sum(outcome["count"] for outcome in report["outcomes"]) == 10**8


def test_run_is_the_default_command(simulate):
    arguments = ("--game", "slot", "--rounds", 1000, "--seed", 1)
    assert simulate.json("run", *arguments)["outcomes"] == simulate.json(*arguments)["outcomes"]


def without_execution(report):
    return {key: value for key, value in report.items() if key != "execution"}


def verdicts(report):
    return {check["name"]: check["verdict"] for check in report["checks"]}


@pytest.mark.parametrize("game", ["slot", "craps", "roulette"])
def test_the_report_is_the_same_on_any_threads_and_instruction_set(simulate, game):
    arguments = ("--game", game, "--rounds", 800_001, "--seed", 2**64 - 1)
    best = simulate.json(*arguments, "--threads", 3)
    plain = simulate.json(*arguments, "--threads", 1, "--isa", "scalar")
    assert (best["execution"]["threads"], plain["execution"]["isa"]) == (3, "scalar")
    assert without_execution(best) == without_execution(plain)
    assert best["run"]["seed"] == str(2**64 - 1)


def test_a_seed_from_the_system_is_printed_and_repeats_the_run(simulate):
    arguments = ("--game", "roulette", "--rounds", "1e5", "--alpha", "1e-12")
    first, second = simulate.json(*arguments), simulate.json(*arguments)
    assert first["run"]["seed"] != second["run"]["seed"]
    assert simulate.json(*arguments, "--seed", first["run"]["seed"])["outcomes"] == first["outcomes"]


def test_the_figures_follow_from_the_counts(simulate):
    report = simulate.json("--game", "slot", "--rounds", "50k", "--seed", 3, "--confidence", "99%")
    pays = [outcome["pay"] for outcome in report["outcomes"] for _ in range(outcome["count"])]
    metrics = report["metrics"]
    assert len(pays) == report["run"]["rounds"] == 50_000
    assert metrics["rtp"]["observed"] == sum(pays) / len(pays)
    assert metrics["rtp"]["fraction"] == "8/9"
    assert metrics["house_edge"]["observed"] == pytest.approx(1 - sum(pays) / len(pays))
    assert metrics["hit_frequency"]["observed"] == sum(pay > 0 for pay in pays) / len(pays)
    assert metrics["std_dev"]["observed"] == pytest.approx(statistics.stdev(pays))
    low, high = metrics["rtp"]["interval"]
    assert (high - low) / 2 == pytest.approx(2.576 * metrics["rtp"]["standard_error"], rel=0.01)


def test_uniformity_is_pearsons_statistic(simulate):
    report = simulate.json("--game", "roulette", "--bet", "corner:17", "--rounds", 38_000, "--seed", 1)
    assert {outcome["name"] for outcome in report["outcomes"] if outcome["pay"]} == {"17", "18", "20", "21"}
    statistic = sum((outcome["count"] - 1000) ** 2 / 1000 for outcome in report["outcomes"])
    assert [check["statistic"] for check in report["checks"] if check["name"] == "uniformity"] == [
        pytest.approx(statistic)]


def test_precision_sets_the_width_of_the_interval(simulate):
    low, high = simulate.json("--game", "slot", "--precision", "1%", "--seed", 1)["metrics"]["rtp"]["interval"]
    assert (high - low) / 2 == pytest.approx(0.01, rel=0.001)


@pytest.mark.parametrize("command", [("exact",), ("run", "--rounds", 1000, "--seed", 1)])
def test_a_false_claim_fails(simulate, command):
    report = simulate.json(*command, "--game", "slot", "--claim", "rtp=88.9%", "--claim", "rtp=90%", status=1)
    assert report["verdict"] == "fail"
    assert verdicts(report)["claim rtp=88.9%"] == "pass"
    assert verdicts(report)["claim rtp=90%"] == "fail"


def test_against_tells_two_wheels_apart(simulate):
    arguments = ("--rounds", "1e5", "--seed", 1)
    for game, other in itertools.permutations(["roulette", "roulette-european"]):
        report = simulate.json("--game", game, "--against", other, *arguments, status=1)
        assert verdicts(report)["uniformity"] == "fail"
    assert simulate.json("--game", "roulette", "--against", "roulette", *arguments)["verdict"] == "pass"


def test_against_finds_one_wrong_pay(simulate, root, tmp_path):
    (tmp_path / "wrong.toml").write_text((root / "data/games/slot.toml").read_text().replace("pay = 21", "pay = 20"))
    report = simulate.json("--game", "slot", "--against", "wrong.toml", "--rounds", "1e4", "--seed", 1, status=1)
    assert verdicts(report)["pays"] == "fail"


@pytest.mark.parametrize("game", ["slot", "craps", "roulette"])
def test_a_single_round_is_reported(simulate, game):
    result = simulate("--game", game, "--rounds", 1, "--seed", 1)
    assert "1 round," in result.stdout
    assert not re.search(r"\b(nan|inf)\b", result.stdout)
