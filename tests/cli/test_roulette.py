"""Roulette's bets and house rules, in exact figures, in simulation and at the table."""

from fractions import Fraction

import pytest

PRISON = 'zeros = 1\neven_money = "prison"'
HARSH_PRISON = PRISON + '\nprison_zero = "loses"'


def wheel(simulate, keys):
    (simulate.folder / "wheel.toml").write_text(f'format = 1\ngame = "roulette"\n{keys}\n')
    return "wheel.toml"


def exact(simulate, keys, bet):
    metrics = simulate.json("exact", "--game", wheel(simulate, keys), "--bet", bet)["metrics"]
    return {name: metric.get("fraction") for name, metric in metrics.items()}


def play(simulate, keys, script):
    """What the player is up after each spin, and the refused lines."""
    report = simulate.json("play", "--game", wheel(simulate, keys), "--script", "-", input=script.replace(";", "\n"))
    return [entry["bankroll"] - 1000 for entry in report["ledger"]], [entry["line"] for entry in report["refused"]]


@pytest.mark.parametrize("keys, bet, edge, hits", [
    ("", "five", "3/38", "5/38"),
    ("zeros = 3", "straight:000", "1/13", "1/39"),
    ('even_money = "partage"', "odd", "1/38", "9/19"),
    ('zeros = 1\neven_money = "partage"', "red", "1/74", "18/37"),
    ('zeros = 1\neven_money = "partage"', "column:1", "1/37", "12/37"),
    (PRISON, "red", "1/74", "18/37"),
    (HARSH_PRISON, "red", "19/1369", "18/37"),
    ("zeros = 1", "voisins", "1/37", "17/37"),
    ("zeros = 1", "tiers", "1/37", "12/37"),
    ("zeros = 1", "orphelins", "1/37", "8/37"),
    ("zeros = 1", "jeu-zero", "1/37", "7/37"),
    ("zeros = 1\nweights = { 17 = 200 }", "straight:17", "-17/19", "1/19"),
])
def test_published_edges(simulate, keys, bet, edge, hits):
    figures = exact(simulate, keys, bet)
    assert (figures["house_edge"], figures["hit_frequency"]) == (edge, hits)


def test_a_bet_in_prison_lasts_longer(simulate):
    assert Fraction(exact(simulate, PRISON, "red")["house_edge_per_round"]) == Fraction(1, 74) / Fraction(37, 36)


def test_the_sheet_lists_every_bet(simulate):
    report = simulate.json("exact", "--game", "roulette-french")
    parts = {part["name"]: part for part in report["parts"]}
    assert list(parts) == [bet["name"] for bet in simulate.json("list", "--game", "roulette-french")["bets"]]
    edges = [part["metrics"]["house_edge"]["fraction"] for part in parts.values()]
    assert edges == ["1/74"] * 6 + ["1/37"] * (len(parts) - 6)
    assert parts["split:0-2"]["notes"] == ["17 to 1"]
    assert parts["voisins"]["notes"] == ["18 or 24 for 9"]
    assert report["metrics"]["house_edge"]["fraction"] == "1/74"


@pytest.mark.parametrize("keys", [
    PRISON, HARSH_PRISON, "weights = { 17 = 0, 00 = 150 }", PRISON + "\nweights = { 0 = 999 }",
])
def test_a_run_checks_the_bins_and_the_return(simulate, keys):
    report = simulate.json("--game", wheel(simulate, keys), "--rounds", "1e6", "--seed", 1)
    verdicts = {check["name"]: check["verdict"] for check in report["checks"]}
    assert verdicts["uniformity"] == verdicts["rtp"] == "pass"
    assert sum(outcome["count"] for outcome in report["outcomes"]) == 10**6


def test_a_biased_wheel_fails_against_a_fair_one(simulate):
    game = wheel(simulate, "weights = { 17 = 105 }")
    report = simulate.json("--game", game, "--against", "roulette", "--rounds", "1e7", "--seed", 1, status=1)
    assert [check["verdict"] for check in report["checks"] if check["name"] == "uniformity"] == ["fail"]


@pytest.mark.parametrize("keys, script, ahead, refused", [
    ("", "bet even 1;bet low 1;bet column:3 1;bet dozen:1 1;bet black 1;spin 0", [-5], []),
    ("zeros = 3", "bet even 1;bet high 1;bet odd 1;spin 00;bet even 1;bet high 1;spin 000", [-3, -5], []),
    ('even_money = "partage"', "bet red 10;bet dozen:1 10;spin 00;bet red 5;spin 0", [-15, -18], []),
    ('even_money = "partage"\nchip = 5', "bet red 15;spin 0;bet red 7;spin 1", [-10, -5], []),
    (PRISON, "bet red 10;spin 0;take red;spin 0;spin 1;spin 1", [-10, -10, 0, 0], [3]),
    (PRISON, "bet red 10;spin 0;spin 2;spin 1", [-10, -10, -10], []),
    (PRISON, "bet red 10;spin 0;bet red 3;spin 1", [-10, 3], []),
    (PRISON, "bet red 10;spin 0;bet red 3;spin 0;spin 1", [-10, -13, 0], []),
    (HARSH_PRISON, "bet red 10;spin 0;bet red 3;spin 0;spin 1", [-10, -13, -10], []),
    ("min_bet = 5\nmax_bet = 20", "bet red 4;bet red 5;bet red 1;bet red 15;bet red 14;spin 1", [20], [1, 4]),
    ("", "bet red 1001;bet red 0;take red;bet red 10;off red;take red;spin 1", [0], [1, 2, 3, 5]),
    ("", "bet voisins 9;bet split:0-1 1;bet split:17-19 1;spin 0", [0], [1, 2, 3]),
    ("zeros = 1", "bet voisins 10;bet voisins 9;spin 0;bet voisins 9;spin 26;bet voisins 9;spin 1", [15, 24, 15], [1]),
    ("zeros = 1", "bet orphelins 10;spin 17;bet orphelins 10;spin 14", [62, 88], []),
    ("zeros = 1", "bet neighbours:0 5;spin 3;bet neighbours:0 5;spin 15;bet neighbours:0 5;spin 35", [31, 62, 57], []),
    ("zeros = 1\nmax_bet = 10", "bet 17 9;bet neighbours:34 10;bet neighbours:34 5;bet 17 1;spin 17", [346], [2, 4]),
])
def test_the_table(simulate, keys, script, ahead, refused):
    assert play(simulate, keys, script) == (ahead, refused)


@pytest.mark.parametrize("typed, name", [
    ("split:20-17", "split:17-20"), ("Street:15/14/13", "street:13"), ("17", "straight:17"), ("noir", "black"),
    ("street:0-2-3", "trio:0-2-3"), ("neighbors:0", "neighbours:0"), ("corner:17-18-20-21", "corner:17"),
])
def test_other_spellings(simulate, typed, name):
    assert simulate.json("exact", "--game", "roulette-european", "--bet", typed)["run"]["bet"] == name


@pytest.mark.parametrize("bet, fix", [
    ("street:14", "street:13"), ("split:17-19", "split:17-20"), ("voisins", "roulette-european"), ("dozen", "dozen:1"),
    ("blak", "black"),
])
def test_an_unknown_bet_names_the_fix(simulate, bet, fix):
    assert fix in simulate.error("exact", "--game", "roulette", "--bet", bet)


@pytest.mark.parametrize("keys, message", [
    ("weights = { 37 = 1 }", "no bin '37'"),
    ("weights = { 7 = 1, 07 = 2 }", "twice"),
    ('prison_zero = "loses"', "even_money"),
    ("max_bet = 5\nmin_bet = 10", "min_bet"),
    ("weights = { 0 = 100000000 }\n" + PRISON, "99%"),
    ("weights = { 00 = 0, %s }" % ", ".join(f"{n} = 0" for n in range(37)), "every weight"),
])
def test_a_bad_file_names_its_line(simulate, keys, message):
    error = simulate.error("exact", "--game", wheel(simulate, keys))
    assert "wheel.toml:3" in error and message in error


def test_the_digest_follows_the_rules_alone(simulate):
    def digest(keys):
        return simulate.json("exact", "--game", wheel(simulate, keys), "--bet", "red")["game"]["digest"]

    assert digest("") == digest('zeros = 2\neven_money = "lose"\nchip = 1\nmin_bet = 1\nweights = { 5 = 100 }')
    others = ["", "zeros = 1", PRISON, HARSH_PRISON, "chip = 2", "min_bet = 2", "max_bet = 2", "weights = { 5 = 101 }"]
    assert len(set(map(digest, others))) == len(others)
