"""`simulate rounds`, and the rows of `simulate session`."""

import collections
import contextlib
import csv
import io
import json
import signal
import subprocess
import time
from fractions import Fraction

import pytest

# The fruit slot and craps are played past the end of a block.
GAMES = [("slot", 270_000, ""), ("slot-stepper", 9000, ""), ("slot-lines", 9000, ""), ("slot-hold", 9000, ""),
         ("slot-heights", 5000, ""), ("slot-anywhere", 200, "buy"), ("craps", 270_000, ""), ("craps", 3000, "place:6"),
         ("roulette", 9000, "split:1-2"), ("roulette-french", 9000, "voisins"), ("sic-bo", 20_000, "")]


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def rounds(simulate, game, count, *options):
    return table(simulate("rounds", "--game", game, "--rounds", count, "--seed", 7, *options).stdout)


@pytest.mark.parametrize("game, count, bet", GAMES)
@pytest.mark.heavy
def test_the_rows_are_the_runs_rounds_and_pass_an_audit(simulate, game, count, bet):
    options = ["--game", game, *(["--bet", bet] if bet else [])]
    simulate("rounds", *options, "--rounds", count, "--seed", 7, "--output", "rounds.csv")
    rows = table((simulate.folder / "rounds.csv").read_text())
    report = simulate.json(*options, "--rounds", count, "--seed", 7, status=None)
    rtp = report["metrics"]["rtp"]["observed"]
    assert [int(row["round"]) for row in rows] == list(range(1, count + 1))
    assert sum(float(row["pay"]) for row in rows) / count == pytest.approx(rtp, rel=1e-10)
    assert collections.Counter(row["outcome"] for row in rows) == {
        outcome["name"]: outcome["count"] for outcome in report["outcomes"] if outcome["count"]}
    audit = simulate.json("audit", "rounds.csv", *(options[:2] if game == "craps" else options))
    assert audit["verdict"] == "pass"
    assert audit["run"]["rounds"] == sum(len(row.get("dice", "one").split()) for row in rows)
    assert game == "craps" or audit["metrics"]["rtp"]["observed"] == pytest.approx(rtp, rel=1e-10)


def test_a_bet_in_prison_is_one_row(simulate):
    options = ["--set", "zeros=1", "--set", "even_money=prison"]
    rows = rounds(simulate, "roulette", 5000, *options)
    assert {row["pay"] for row in rows if row["bin"] == "0"} == {"0", "1"}
    report = simulate.json("--game", "roulette", *options, "--rounds", 5000, "--seed", 7)
    assert sum(int(row["pay"]) for row in rows) / 5000 == report["metrics"]["rtp"]["observed"]


@pytest.mark.heavy
def test_a_slots_columns_agree_with_its_narration_and_its_report(simulate):
    rows = rounds(simulate, "slot-hold", 3000)
    told = simulate.json("play", "--game", "slot-hold", "--rounds", 50, "--seed", 7)
    assert [scene["chance"] for scene in told["scenes"] if scene["scene"] == 1] == [
        "stops " + " ".join(row[f"stop_{reel}"] for reel in range(1, 6)) for row in rows[:50]]
    metrics = simulate.json("--game", "slot-hold", "--rounds", 3000, "--seed", 7)["metrics"]
    shares = {"paid_spin_win": "paid_spin_rtp", "feature_win:free": "feature_rtp:free",
              "feature_win:coins": "feature_rtp:coins"}
    for column, metric in shares.items():
        assert sum(float(row[column]) for row in rows) / 3000 / 20 == pytest.approx(metrics[metric]["observed"])
    assert all(sum(Fraction(row[column]) for column in shares) == Fraction(row["win"]) for row in rows)


@pytest.mark.parametrize("game, first", [("slot", 262_140), ("slot-hold", 4090), ("roulette", 262_141)])
def test_a_later_start_and_the_threads_change_no_row(simulate, game, first):
    assert rounds(simulate, game, 10, "--round", first, "--threads", 3) == rounds(
        simulate, game, first + 9, "--threads", 1)[-10:]


def test_filters_keep_just_the_rows_that_fit(simulate):
    rows = rounds(simulate, "slot-hold", 6000)
    largest = max(rows, key=lambda row: float(row["pay"]))
    assert rounds(simulate, "slot-hold", 6000, "--min-pay", largest["pay"]) == [largest]
    assert rounds(simulate, "slot-hold", 6000, "--min-pay", 1e6) == []
    with_coins = [row for row in rows if row["feature_plays:coins"] != "0"]
    assert rounds(simulate, "slot-hold", 6000, "--feature", "coins") == with_coins != []


@pytest.mark.parametrize("game", ["slot", "craps"])
def test_an_audit_of_filtered_rows_names_the_gaps(simulate, game):
    output = simulate("rounds", "--game", game, "--seed", 1, "--min-pay", 1).stdout
    assert "have gaps" in " ".join(simulate.json("audit", "-", "--game", game, input=output, status=1)["notes"])


@pytest.mark.parametrize("game", ["slot", "craps", "roulette"])
def test_headings_in_capitals_give_the_same_audit(simulate, game):
    headings, rows = simulate("rounds", "--game", game, "--seed", 1).stdout.split("\n", 1)
    plain, capitals = (simulate.json("audit", "-", "--game", game, input=f"{line}\n{rows}")
                       for line in (headings, headings.upper()))
    assert plain["metrics"] == capitals["metrics"]


def test_the_column_of_dice_may_be_named(simulate):
    rows = simulate("rounds", "--game", "craps", "--seed", 1).stdout
    found, named = (simulate.json("audit", "-", "--game", "craps", *options, input=rows)
                    for options in ([], ["--column", "dice"]))
    assert found["metrics"] == named["metrics"]


def test_json_lines_hold_the_same_values(simulate):
    lines = simulate("rounds", "--game", "craps", "--rounds", 50, "--seed", 7, "--format", "jsonl").stdout.splitlines()
    as_text = [{key: str(value) for key, value in json.loads(line).items()} for line in lines]
    assert as_text == rounds(simulate, "craps", 50)


def test_names_stay_text_and_a_third_can_be_audited(simulate):
    (simulate.folder / "thirds.lua").write_text("""return { format = 1, play = function(game)
      if game:draw(4) == 1 then return "10/3", '=Total, "x"' end
      return 0, "Total"
    end }""")
    output = simulate("rounds", "--game", "thirds.lua", "--seed", 1).stdout
    assert {row["outcome"] for row in table(output)} == {"Total", "'=Total, \"x\""}
    audit = simulate.json("audit", "-", "--game", "thirds.lua", input=output)
    assert (audit["verdict"], audit["run"]["rounds"]) == ("pass", 1000)
    wrong = simulate.json("audit", "-", "--game", "thirds.lua", input=output + "1001,2,Total,1,2\n", status=1)
    assert wrong["checks"][-1]["detail"] == "1 win that the game cannot pay, on line 1002"


@pytest.mark.parametrize("options, words", [
    (["--feature", "coin"], "did you mean 'coins'"),
    (["--min-pay", "-1"], "--min-pay cannot be negative"),
    (["--format", "json"], "Known: csv, jsonl"),
    (["--output", "rounds.xlsx"], "Known: .csv, .jsonl"),
    (["--round", "1e18", "--rounds", "2"], "--rounds cannot be 2"),
])
def test_bad_options_are_refused(simulate, options, words):
    assert words in simulate.error("rounds", "--game", "slot-hold", *options)


def test_a_stopped_file_is_left_as_it_was(simulate):
    def has_written_rows():
        with contextlib.suppress(FileNotFoundError):
            return any(draft.stat().st_size for draft in simulate.folder.glob(".longrun-*"))

    path = simulate.folder / "rounds.csv"
    path.write_text("earlier")
    command = simulate.command("rounds", "--game", "slot-hold", "--rounds", "1e15", "--seed", 1, "--output", path)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not has_written_rows():
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert "was not written" in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert [file.read_text() for file in simulate.folder.iterdir()] == ["earlier"]


@pytest.mark.parametrize("game, strategies", [("craps", ["pass-odds", "iron-cross"]),
                                              pytest.param("slot-lines", ["flat"], marks=pytest.mark.heavy)])
def test_session_rows_add_up_to_the_report(simulate, game, strategies):
    report = simulate.json("session", "--game", game, *(f"--strategy={name}" for name in strategies), "--unit", 10,
                           "--bankroll", 200, "--goal", 300, "--max-rounds", 30, "--sessions", 150, "--max-states", 0,
                           "--rows", "rows.csv")
    rows = table((simulate.folder / "rows.csv").read_text())
    for place, part in enumerate(report.get("parts", [report])):
        own = rows[place::len(strategies)]
        assert [int(row["session"]) for row in own] == list(range(1, 151))
        assert {row["strategy"] for row in own} == {strategies[place]}
        assert collections.Counter(row["ending"] for row in own) == {
            outcome["name"]: outcome["count"] for outcome in part["outcomes"]}
        for column in ["final_bankroll", "rounds_played", "total_wagered", "drawdown"]:
            assert sum(float(row[column]) for row in own) / 150 == pytest.approx(part["metrics"][column]["observed"])


def test_session_rows_do_not_replace_the_report(simulate):
    assert "would overwrite" in simulate.error("session", "--game", "slot", "--rows", "a.csv", "--output", "a.csv")
