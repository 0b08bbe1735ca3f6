"""Upload files, read back as the server's own checker reads them."""

import csv
import json
import signal
import subprocess
import time
from fractions import Fraction

import pytest

from slots import CLUSTERS, COINS

BUY = '\n[bets.buy]\ncost = 12.5\nfeature = "free"\naward = 2\n'


def export(simulate, game, *options, to="upload"):
    return simulate.json("export", "--game", game, "--books", 1000, "--seed", 5, "--to", to, *options)


def modes_in(folder):
    """Each mode of the index, with its rows of weight, payout and book."""
    modes = json.loads((folder / "index.json").read_text())["modes"]
    assert {path.name for path in folder.iterdir()} == {"index.json", *(mode[key] for mode in modes
                                                                        for key in ("events", "weights"))}
    for mode in modes:
        assert list(mode) == ["name", "cost", "events", "weights"] and isinstance(mode["cost"], float)
        assert mode["events"] == f"books_{mode['name']}.jsonl.zst"
        assert mode["weights"] == f"lookUpTable_{mode['name']}_0.csv"
        zstd = [subprocess.check_output(["zstd", flag, folder / mode["events"]], text=True) for flag in ("-l", "-dc")]
        assert zstd[0].splitlines()[1].split()[0] == "1"
        books = [json.loads(line) for line in zstd[1].splitlines()]
        table = [list(map(int, row)) for row in csv.reader((folder / mode["weights"]).read_text().splitlines())]
        assert [(row[0], row[2]) for row in table] == [(book["id"], book["payoutMultiplier"]) for book in books]
        assert [row[0] for row in table] == list(range(1, 1001))
        assert all(weight > 0 and payout % 10 == 0 for _, weight, payout in table)
        yield mode, [(weight, payout, book) for (_, weight, payout), book in zip(table, books)]


def mean_of(rows, value):
    total = sum(weight * value(payout, book) for weight, payout, book in rows)
    return float(Fraction(total, sum(row[0] for row in rows)))


def plays(book, feature):
    return any(event["type"] == "feature_start" and feature in ("", event["feature"]) for event in book["events"])


def figures_of(mode, rows, names):
    values = {"rtp": lambda payout, _: Fraction(payout, 100) / Fraction(mode["cost"]),
              "hit_frequency": lambda payout, _: payout > 0}
    return {name: mean_of(rows, values.get(name, lambda _, book: plays(book, name.partition(":")[2])))
            for name in names}


def test_the_table_has_the_exact_figures_and_more_features_than_chance_gives(simulate):
    game = "slot-lines", "--set", "bet=10"
    export(simulate, *game)
    exact = simulate.json("exact", "--game", *game)["metrics"]
    [(mode, rows)] = modes_in(simulate.folder / "upload")
    for name, value in figures_of(mode, rows, ["rtp", "hit_frequency", "feature_frequency"]).items():
        assert value == pytest.approx(exact[name]["exact"], abs=1e-8)
    assert sum(plays(book, "") for _, _, book in rows) > 10 * 1000 * exact["feature_frequency"]["exact"]
    assert all(10 * book["events"][-1]["amount"] == payout for _, payout, book in rows)
    _, _, book = max(rows, key=lambda row: row[1])
    told = simulate.json("play", "--game", *game, "--seed", 5, "--round", book["round"])
    assert told["round_events"][0]["events"] == book["events"]


@pytest.mark.parametrize("text", [COINS + BUY, CLUSTERS.replace("award = 3", "award = 1")], ids=["coins", "clusters"])
def test_every_bet_gets_a_table_with_the_figures_of_the_report(simulate, text):
    (simulate.folder / "game.toml").write_text(text)
    report = export(simulate, "game.toml", "--rounds", 20_000)
    names = []
    for mode, rows in modes_in(simulate.folder / "upload"):
        names.append(mode["name"])
        figures = {row["metric"]: row for row in report["table_figures"] if row["bet"] == mode["name"]}
        for name, value in figures_of(mode, rows, figures).items():
            assert value == pytest.approx(figures[name]["table"], abs=1e-10)
            assert value == pytest.approx(figures[name]["game"], abs=1e-6)
        if figures["rtp"]["source"] == "simulated":
            run = simulate.json("--game", "game.toml", "--bet", mode["name"], "--rounds", 20_000, "--seed", 5)
            assert figures["rtp"]["game"] == run["metrics"]["rtp"]["observed"]
    assert names == ["base", "buy"]


def test_simulated_odds_give_way_to_exact_ones_without_a_warning(simulate):
    (simulate.folder / "game.toml").write_text("max_win = 4\n" + FEATURE + """{ kind = "wheel", prizes = [
  { pay = 1 }, { feature = "free", award = 6 }] }
features.free.kind = "spins"
""")
    report = export(simulate, "game.toml", "--rounds", 1000)
    figures = {row["metric"]: row for row in report["table_figures"]}
    assert figures["feature_frequency:f"]["source"] == "simulated" and figures["feature_frequency:f"]["game"] != 0.5
    assert figures["feature_frequency:f"]["table"] == pytest.approx(0.5) and not report.get("warnings")


def test_the_files_depend_on_the_seed_alone_and_replace_nothing(simulate):
    (simulate.folder / "one").mkdir()
    for folder, threads in ("one/", 1), ("two", 2):
        export(simulate, "slot", "--threads", threads, to=folder)
    files = [{path.name: path.read_bytes() for path in (simulate.folder / name).iterdir()} for name in ("one", "two")]
    assert files[0] == files[1]
    assert "is there already" in simulate.error("export", "--game", "slot", "--to", "one")


SCRIPTED = 'format = 1\ngame = "slot"\nreels = [["A", "B"]]\npays = { A = { 1 = 1 } }\nscript = "spin.lua"\n'
PLAIN = 'format = 1\ngame = "slot"\nreels = [["A", "B"]]\npays = { A = { 1 = 1 } }\n'
FEATURE = PLAIN + 'triggers = [{ symbol = "B", feature = "f", awards = { 1 = 1 } }]\nfeatures.f = '


@pytest.mark.parametrize("game, fault", [
    ("slot-lines", "2 of 'WHALE' in 'pays' pays 3 credits, which is 0.15 bets"),
    ("slot-hold", "grows by its 'contribution'"),
    ("craps", "only a slot"),
    (COINS.replace('"0.5"', '"0.25"'), "a value in 'cash' pays 2.5 credits, which is 0.25 bets"),
    (COINS.replace("{ pay = 1 }", "{ pay = 1.05 }"), "in the feature 'hold', number 1 of 'prizes'"),
    (SCRIPTED, "wins 0.25"),
    (PLAIN + 'meter = { symbol = "B", at = 3, feature = "f", award = 1 }\nfeatures.f.kind = "spins"', "'meter' lasts"),
    (PLAIN + 'jackpots.pot = { seed = 2, contribution = "1%", must_hit_by = 4 }', "until its 'must_hit_by'"),
    (FEATURE + '{ kind = "choice", prizes = [{ pay = 1 }, { pay = 2 }] }', "in the feature 'f', kind = \"choice\""),
    (FEATURE + '{ kind = "script", script = "ask.lua" }', "in the feature 'f', the script asks the player"),
], ids=["pay", "jackpot", "craps", "cash", "prize", "script", "meter", "must_hit_by", "choice", "script's choice"])
def test_what_the_format_cannot_take_is_named_and_nothing_is_written(simulate, game, fault):
    (simulate.folder / "spin.lua").write_text("return { format = 1, play = function(g) return g:draw(4) / 4 end }")
    (simulate.folder / "ask.lua").write_text(
        'return { format = 1, play = function(g) return g:choose{ "a", "b" } == "a" and 1 or 0 end }')
    (simulate.folder / "game.toml").write_text(game)
    assert fault in simulate.error("export", "--game", "game.toml" if "\n" in game else game, "--seed", 1, "--to", "up")
    assert {path.name for path in simulate.folder.iterdir()} == {"spin.lua", "ask.lua", "game.toml"}


def test_an_interrupted_export_leaves_nothing(simulate):
    command = simulate.command("export", "--game", "slot", "--books", "1e8", "--to", "upload")
    with subprocess.Popen(command, cwd=simulate.folder, stdout=subprocess.PIPE, text=True) as process:
        while not any(simulate.folder.iterdir()) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
        assert "Nothing was written" in process.communicate(timeout=60)[0]
    assert process.returncode == 128 + signal.SIGTERM and not any(simulate.folder.iterdir())
