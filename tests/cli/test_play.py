"""Narrated rounds, scripts and the interactive table."""

import csv
import random
import signal
import subprocess

import pytest


def script(simulate, game, text, *arguments):
    return simulate.json("play", "--game", game, "--script", "-", "--seed", 1, *arguments, input=text)


@pytest.mark.parametrize("game", ["slot", "slot-lines", "craps", "roulette"])
def test_told_and_quiet_rounds_are_those_of_the_run(simulate, game):
    common = ("--game", game, "--rounds", 300, "--seed", 7)
    run = simulate.json(*common, status=None)["metrics"]
    told, quiet = simulate.json("play", *common), simulate.json("play", *common, "--quiet")
    assert told["totals"] == quiet["totals"]
    assert told["totals"][0]["wins"] == sum(entry["hit"] for entry in told["rounds"])
    assert "rounds" not in quiet
    for name in ("rtp", "hit_frequency"):
        assert told["metrics"][name]["observed"] == quiet["metrics"][name]["observed"] == run[name]["observed"]
        assert told["metrics"][name]["exact"] == run[name]["exact"]
    assert simulate.json("play", "--game", game, "--seed", 7, "--round", 300)["rounds"] == told["rounds"][-1:]


def test_rounds_cross_the_edge_of_a_block(simulate):
    common = ("play", "--game", "roulette", "--seed", 7, "--round")
    across = simulate.json(*common, 2**18, "--rounds", 6)["scenes"]
    assert across[1:] == simulate.json(*common, 2**18 + 1, "--rounds", 5)["scenes"]


def test_a_spin_shows_its_bin_and_all_that_it_wins(simulate):
    text = simulate("play", "--game", "roulette", "--script", "-", input="spin 00").stdout
    assert "[ 00 green ]\n  Pays 35 to 1: straight:00\n  Pays 6 to 1: five\nBankroll" in text


def test_a_slot_takes_its_stops_and_its_stake(simulate):
    (simulate.folder / "slot.toml").write_text(
        'format = 1\ngame = "slot"\nreels = [["A", "B"], ["A", "B"], ["A", "B"]]\nbet = 2\n[pays]\nB = { 3 = 5 }\n')
    report = script(simulate, "slot.toml", "spin 2 2 2\nspin 1 2 2\nspin 1 1 1\nspin\n", "--bankroll", 2)
    assert [entry["bankroll"] for entry in report["ledger"]] == [5, 3, 1]
    assert report["refused"] == [{"line": 4, "reason": "a spin costs 2, and the bankroll is 1"}]


def test_auto_makes_the_bets_again(simulate):
    report = script(simulate, "roulette", "bet red 2\nauto 50\nquit\nspin\n")
    assert [entry["wagered"] for entry in report["ledger"]] == [2] * 50
    totals = report["totals"][0]
    assert totals["net"] == 4 * totals["wins"] - 100


@pytest.mark.parametrize("game, line, fix", [
    ("roulette", "spni", "did you mean 'spin'"), ("roulette", "roll", "write 'spin'"),
    ("roulette", "spin 37", "1 to 36"),
    ("roulette", "bet red", "NAME AMOUNT"), ("roulette", "bet red 2.5", "whole number"), ("craps", "roll 7 1", "roll"),
    ("slot", "spin 1 1", "3 stops"), ("slot", "spin 1 1 0", "reel 3"), ("slot", "bet red 1", "write 'spin'"),
    ("slot", "auto 0", "from 1"), ("slot", "spin " + "1 " * 600, "1,000 bytes"),
])
def test_a_line_that_is_no_command_stops_the_script_before_play(simulate, game, line, fix):
    (simulate.folder / "moves.txt").write_text(f"auto 1\n\n{line}\n")
    error = simulate.error("play", "--game", game, "--script", "moves.txt")
    assert "moves.txt:3: " in error and fix in error


def test_limits_are_refused_before_play(simulate):
    play = ("play", "--game", "slot")
    assert "16 MiB" in simulate.error(*play, "--script", "-", input="#" * (17 << 20))
    assert "250,000" in simulate.error(*play, "--script", "-", "--format", "json", input="auto 250001")
    assert "--quiet" in simulate.error(*play, "--rounds", "1e6", "--format", "json")


@pytest.mark.parametrize("encoding, end", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_script_as_people_save_it(simulate, encoding, end):
    lines = ["Bet\tRED\xa010  # café", "", "take odd", "spin 1 "]
    (simulate.folder / "moves.txt").write_bytes(end.join(lines).encode(encoding))
    saved = simulate.json("play", "--game", "roulette", "--script", "moves.txt", "--seed", 1)
    clean = script(simulate, "roulette", "bet red 10\n\ntake odd\nspin 1\n")
    assert {**saved, "execution": None} == {**clean, "execution": None}


def test_csv_holds_the_ledger_and_refusals(simulate):
    text = simulate("play", "--game", "roulette", "--script", "-", "--format", "csv", input="take red\nspin 1").stdout
    rows = {(row["section"], row["field"]): row["value"] for row in csv.DictReader(text.splitlines())}
    assert rows["ledger", "bankroll"] == "1000"
    assert rows["refused", "reason"] == "there is no bet on red"


@pytest.mark.parametrize("game, rule", [("slot", "pays 70"), ("craps", "7 to 6"), ("roulette", "35 to 1")])
def test_an_interactive_table_forgives_slips(simulate, game, rule):
    text = simulate("play", "--game", game, "-i", input="hlep\nhelp\nrules\nquiet\nauto 3\nquit\nauto 3\n").stdout
    assert "did you mean 'help'" in text and "auto COUNT" in text and rule in text
    assert ": 3 rounds" in text and "Totals" in text and "[ " not in text


def test_an_interrupt_leaves_the_table_with_the_totals(simulate):
    command = simulate.command("play", "--game", "slot", "-i")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as table:
        assert "Bankroll" in table.stdout.readline()
        table.send_signal(signal.SIGINT)
        assert table.wait(timeout=30) == 130
        assert "Totals" in table.stdout.read()


@pytest.mark.parametrize("keys, verb", [
    ('game = "craps"', "roll"),
    ('game = "craps"\ncrapless = true\nvig = "on-win"\nmax_bet = 100', "roll"),
    ('game = "roulette"\nzeros = 1\neven_money = "prison"\nweights = { 0 = 900 }\nmax_bet = 100', "spin"),
    ('game = "roulette"\neven_money = "partage"\nweights = { 00 = 900 }\nchip = 5', "spin"),
])
def test_money_is_conserved_under_any_commands(simulate, keys, verb):
    """Orders only move money between the bankroll and the table, and a roll changes it by what it settles."""
    (simulate.folder / "game.toml").write_text(f"format = 1\n{keys}\n")
    bets = [bet["name"] for bet in simulate.json("list", "--game", "game.toml")["bets"]]
    chance = random.Random(1)
    lines = []
    for _ in range(6000):
        bet = chance.choice(chance.choice([bets, bets[:6]]))
        orders = [f"bet {bet} {chance.randint(0, 90)}", f"take {bet}", f"on {bet}", f"off {bet}", verb, "auto 2"]
        lines += chance.choices(orders, [12, 3, 1, 1, 3, 1])
    report = script(simulate, "game.toml", "\n".join(lines), "--bankroll", 20000)
    assert len(report["ledger"]) > 1000 and len(report["refused"]) > 100
    money = 20000
    for entry in report["ledger"]:
        money += entry["net"]
        assert entry["bankroll"] + entry["on_table"] == money
        assert min(entry["bankroll"], entry["on_table"]) >= 0
    assert report["totals"][0]["net"] == money - 20000


@pytest.mark.parametrize("game", ["slot", "craps", "roulette-french"])
def test_no_typed_line_ends_play(simulate, game):
    chance = random.Random(1)
    words = [b"bet", b"take", b"on", b"roll", b"spin", b"pass", b"split:", b"hop:-", b"17", b"4", b"-1", b"1e99", b":",
             b"18446744073709551615", b"\xff\xfe", b"\0", b"\x1b[2J", b"\xc2\xa0", b"#", b"{}", b"x" * 1500]
    lines = [chance.choice([b" ", b" ", b""]).join(chance.choices(words, k=chance.randint(1, 3))) for _ in range(2000)]
    text = simulate("play", "--game", game, "-i", input=b"\n".join([*lines, b"last"]), text=False).stdout.decode()
    assert "(line 2001)" in text and "\x1b" not in text


def test_the_rules_of_craps_give_the_house_rules(simulate):
    text = simulate("play", "--game", "craps", "--script", "-", input="rules\n").stdout
    assert "3x on 4/10, 4x on 5/9, 5x on 6/8" in text
    assert "A 12 then is a push" in text and "Behind a don't bet it may be 6x" in text
    assert "unless called on: come-odds, place, buy" in text


def test_streamed_csv_has_the_rows_of_a_saved_report(simulate):
    play = ("play", "--game", "slot-lines", "--rounds", 1500, "--seed", 1)
    streamed = simulate(*play, "--format", "csv").stdout.splitlines()
    simulate(*play, "--output", "rounds.csv")
    saved = (simulate.folder / "rounds.csv").read_text().splitlines()
    assert streamed[0] == saved[0]
    assert sorted(streamed) == sorted(saved)


def test_csv_rows_come_while_play_goes_on(simulate):
    command = simulate.command("play", "--game", "roulette", "--rounds", "1e15", "--format", "csv")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        lines = [process.stdout.readline() for _ in range(2)]
        process.kill()
    assert lines[1].startswith(",rounds,1,round,1")


@pytest.mark.parametrize("game, commands, bankroll, on_table, refused", [
    ("craps", "bet place:6 30;take place:6 12", 982, 18, []),
    ("craps", "bet buy:4 100;take buy:4 40", 937, 63, []),
    ("craps", "bet dont-pass 10;roll 2 2;bet dont-pass-odds 60;take dont-pass 5", 965, 35, []),
    ("craps", "bet pass 10;roll 2 2;take pass 5;bet field 10;take field 6;take field 11", 980, 20, [3, 5, 6]),
    ("craps", "roll 2 2;bet dont-come 10;roll 2 3;bet dont-come 10;take dont-come 5", 980, 20, [5]),
    ("roulette-european", "bet tiers 24;take tiers 5;take tiers 12;take tiers 18", 988, 12, [2, 4]),
])
def test_part_of_a_bet_is_taken_down(simulate, game, commands, bankroll, on_table, refused):
    report = script(simulate, game, commands.replace(";", "\n"), "--set", "min_bet=5")
    assert (report["totals"][0]["bankroll"], report["totals"][0]["on_table"]) == (bankroll, on_table)
    assert [row["line"] for row in report["refused"]] == refused
