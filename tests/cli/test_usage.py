"""Help, lists and bad usage."""

import re

import pytest


@pytest.mark.parametrize("line, fix", [
    ("", "--game slot"),
    ("--rounds 10", "--game slot"),
    ("slot", "--game"),
    ("exatc --game slot", "did you mean 'exact'"),
    ("--game carps", "did you mean 'craps'"),
    ("--game missing.toml", "missing.toml"),
    ("--game", "needs a value"),
    ("--game --rounds 10", "--game needs a value"),
    ("--game slot --game craps", "keep one"),
    ("--game slot --round 10", "did you mean '--rounds'"),
    ("--game slot 10", "belongs to no option"),
    ("--game slot --rounds 0", "whole number from 1"),
    ("--game slot --rounds -5", "whole number from 1"),
    ("--game slot --rounds 1.5", "whole number from 1"),
    ("--game slot --rounds 1e19", "whole number from 1"),
    ("--game slot --rounds 10 --precision 1%", "keep one"),
    ("--game slot --precision 1e-12", "ask for less"),
    ("--game slot --precision 1e-999", "precision"),
    ("--game slot --seed 18446744073709551616", "--seed"),
    ("--game slot --threads 0", "--threads"),
    ("--game slot --isa mmx", "scalar"),
    ("--game slot --alpha 0", "0.001"),
    ("--game slot --alpha 1e-20", "--alpha must be at least 1e-12"),
    ("--game slot --confidence 95", "95%"),
    ("--game slot --format xml", "json"),
    ("--game slot --bet red", "--bet"),
    ("--game craps --bet dontpass", "did you mean 'dont-pass'"),
    ("--game slot --against craps", "another slot"),
    ("--game slot --rounds 1e18 --claim rtp", "METRIC=VALUE"),
    ("--game slot --rounds 1e18 --claim rpt=1", "did you mean 'rtp'"),
    ("--game slot --rounds 1e18 --claim rtp=most", "8/9"),
    ("play --game craps -i --bet pass", "leave out --bet"),
    ("play --game craps --script - --rounds 1", "keep one"),
    ("audit --game slot", "spins.csv"),
    ("audit a b --game slot", "belongs to no option"),
    ("merge list", "cannot read list"),
    ("bench --generator pcg", "pcg64"),
    ("bench --threads 1 --threads 0", "--threads cannot be '0'"),
    ("bench --range 1", "--range"),
    ("bench --seconds 0", "--seconds"),
    ("rng", "--bytes"),
    ("rng --bytes 1 --interleave 0", "--interleave"),
])
def test_bad_usage_gets_one_line_with_the_fix(simulate, line, fix):
    assert fix in simulate.error(*line.split())


def test_an_argument_cannot_drive_the_terminal(simulate):
    assert r"\x1b[2J\x0a" in simulate.error("--game", "\x1b[2J\n")


def test_help_leads_with_examples_and_then_the_common_options(simulate):
    program = simulate("--help").stdout
    assert re.findall(r"^(\w[\w ]+):$", program, re.MULTILINE)[:3] == ["Examples", "Common options", "Commands"]
    commands = re.findall(r"^  ([a-z]+) ", program.split("Commands:")[1].split("\n\n")[0], re.MULTILINE)
    assert {"run", "exact", "list", "rng", "bench"} <= set(commands)
    for command in commands:
        _, examples, usage, *groups = simulate(command, "--help").stdout.split("\n\n")
        assert examples.startswith("Examples:\n  simulate ")
        assert usage.startswith(f"Usage: simulate {command} [OPTIONS]")
        assert groups[0].startswith("Common options:" if len(groups) > 1 else "Options:")
        for group in groups:
            assert 0 < len(re.findall(r"^  \S", group, re.MULTILINE)) <= 8
            assert max(map(len, group.splitlines())) <= 80
            assert command != "run" or group in program


def test_help_is_given_in_the_middle_of_a_command(simulate):
    assert simulate("exact", "--game", "--help").stdout == simulate("help", "exact").stdout


def test_files_may_follow_two_dashes(simulate, root):
    assert "cannot read -b" in simulate.error("merge", root / "tests" / "saved" / "craps-format-1.state", "--", "-b")


def test_the_version_is_the_one_in_reports(simulate):
    assert simulate.json("exact", "--game", "slot")["execution"]["version"] in simulate("--version").stdout.split()


def test_list_names_the_games_and_their_bets(simulate):
    names = {game["name"] for game in simulate.json("list")["games"]}
    assert {"slot", "craps", "roulette", "roulette-european"} <= names
    assert "split:17-20" in simulate("list", "--game", "roulette").stdout


def test_every_slot_is_listed_with_the_bet_that_it_takes(simulate):
    listing = simulate.json("list")
    assert {game["default_bet"] for game in listing["games"] if game["kind"] == "slot"} == {"base"}
    assert [bet.get("only_in") for bet in listing["bets"] if bet["name"] == "base"] == [None]
    simulate("exact", "--game", "slot", "--bet", "base")
