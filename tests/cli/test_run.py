"""The run command."""

import pytest


@pytest.mark.heavy
def test_a_hundred_million_slot_rounds_pass(simulate):
    report = simulate.json("--game", "slot", "--rounds", "1e8", "--seed", 42)
    assert report["verdict"] == "pass"
    assert sum(outcome["count"] for outcome in report["outcomes"]) == 10**8


def test_run_is_the_default_command(simulate):
    arguments = ("--game", "slot", "--rounds", 1000, "--seed", 1)
    assert simulate.json("run", *arguments)["outcomes"] == simulate.json(*arguments)["outcomes"]
