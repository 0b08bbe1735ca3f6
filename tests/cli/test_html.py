"""What the HTML report is drawn from. tests/browser looks at the page itself."""

import json
import math
import os
import subprocess

import pytest


def repeat(simulate, report):
    """Runs a report's own command through a shell."""
    script = f'simulate() {{ "$PROGRAM" "$@" --format json; }}; {report["execution"]["command"]}'
    environment = {**os.environ, "PROGRAM": str(simulate.path)}
    options = {"cwd": simulate.folder, "env": environment, "capture_output": True, "timeout": 120}
    return json.loads(subprocess.run(["sh", "-c", script], **options).stdout)


def binomial(k, n, chance):
    ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    return math.exp(ways + k * math.log(chance) + (n - k) * math.log1p(-chance))


def without_execution(report):
    return {key: value for key, value in report.items() if key != "execution"}


@pytest.mark.parametrize("name", ["it's $HOME `pwd` *.toml", "tab\tand %s \\n é.toml", "-dash.toml"])
def test_the_command_repeats_a_run_whose_seed_came_from_the_system(simulate, root, name):
    (simulate.folder / name).write_text((root / "data/games/roulette.toml").read_text())
    report = simulate.json(f"--game={name}", "--rounds", 1000, "--output", "first.html", status=None)
    (simulate.folder / "first.html").unlink()
    assert without_execution(repeat(simulate, report)) == without_execution(report)
    assert not (simulate.folder / "first.html").exists()


@pytest.mark.parametrize(
    "command",
    [
        "play --game craps --rounds 20 --quiet",
        "session --game roulette --strategy flat --strategy paroli --bankroll 5 --goal 9 --sessions 50",
        "exact --game slot --claim rtp=8/9 --claim hit_frequency=22%",
    ],
)
def test_the_command_keeps_flags_and_repeated_options(simulate, command):
    report = simulate.json(*command.split(), status=None)
    assert without_execution(repeat(simulate, report)) == without_execution(report)


def test_standard_output_and_the_file_are_the_same_page(simulate):
    page = simulate("exact", "--game", "slot", "--format", "html", "--output", "sheet.HTML").stdout
    assert page.startswith("<!DOCTYPE html>")
    assert page == (simulate.folder / "sheet.HTML").read_text()


@pytest.mark.parametrize(("bet", "chance", "pay"), [("red", 18 / 38, 2), ("straight:17", 1 / 38, 36)])
def test_the_band_holds_its_share_of_runs(simulate, bet, chance, pay):
    rows = simulate.json("--game", "roulette", "--bet", bet, "--rounds", 30_000, "--seed", 7)["convergence"]
    assert rows[0]["rounds"] == 16
    for row in rows:
        n = row["rounds"]
        chances = [binomial(k, n, chance) for k in range(n + 1)]
        held = sum(p for k, p in enumerate(chances) if row["band_low"] - 1e-7 <= k * pay / n <= row["band_high"] + 1e-7)
        assert 0.943 < held < 0.957 + max(chances) / 2, row


@pytest.mark.parametrize(("game", "metric", "chance"), [("slot", "hit_frequency", 47 / 216),
                                                        ("craps", "win_probability", 244 / 495)])
def test_a_chance_converges_from_the_first_rounds_inside_its_own_band(simulate, game, metric, chance):
    def run(rounds):
        return simulate.json("--game", game, "--rounds", rounds, "--seed", 7, status=None)

    rows = run(5000)["convergence"]
    assert [row["rounds"] for row in rows] == [2**power for power in range(4, 13)] + [5000]
    for row in rows[0], rows[4], rows[-1]:
        assert row[metric] == run(row["rounds"])["metrics"][metric]["observed"]
    for row in rows:
        n, low, high = row["rounds"], row[f"{metric}_band_low"], row[f"{metric}_band_high"]
        chances = [binomial(k, n, chance) for k in range(n + 1)]
        held = sum(p for k, p in enumerate(chances) if low - 1e-7 <= k / n <= high + 1e-7)
        assert 0.943 < held < 0.957 + max(chances) / 2, row


@pytest.mark.parametrize("command", [["exact"], ["run", "--rounds", 1000, "--seed", 7]])
@pytest.mark.parametrize("game", ["slot-lines", "slot-ways"])
def test_the_sources_add_up_to_the_return(simulate, command, game):
    report = simulate.json(*command, "--game", game)
    assert sum(row["rtp"] for row in report["return_sources"]) == pytest.approx(report["metrics"]["rtp"]["exact"])
