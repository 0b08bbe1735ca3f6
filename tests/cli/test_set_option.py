"""--set gives the game that a file with those keys would."""

import pytest

SETTINGS = ("--set", "zeros=1", "--set", "even_money=prison", "--set", "weights.17=105")
FILE = 'format = 1\ngame = "roulette"\nzeros = 1\neven_money = "prison"\nweights = { 17 = 105 }\n'


@pytest.mark.parametrize("command", [
    ("run", "--rounds", 1000, "--seed", 1),
    ("exact", "--bet", "red"),
    ("list",),
    ("play", "--rounds", 20, "--seed", 1),
    ("session", "--strategy", "flat", "--max-rounds", 5, "--sessions", 100, "--seed", 1),
    ("audit", "spins.txt"),
])
def test_every_command_plays_the_changed_game(simulate, command):
    (simulate.folder / "wheel.toml").write_text(FILE)
    (simulate.folder / "spins.txt").write_text("".join(f"{7 * spin % 37}\n" for spin in range(400)))
    changed = simulate.json(*command, "--game", "roulette", *SETTINGS, status=None)
    written = simulate.json(*command, "--game", "wheel.toml", status=None)
    assert changed["game"].pop("name") == "American roulette (zeros=1, even_money=prison, weights.17=105)"
    del written["game"]["name"], written["execution"], changed["execution"]
    assert changed == written


def test_a_setting_that_changes_no_rule_keeps_the_name_and_the_claims(simulate):
    exact = ("exact", "--game", "roulette", "--bet", "red")
    same, plain = simulate.json(*exact, "--set", "zeros=2"), simulate.json(*exact)
    assert (same["game"], same["checks"]) == (plain["game"], plain["checks"])


def test_against_names_the_game_as_it_was(simulate):
    report = simulate.json("--game", "roulette", "--set", "weights.17=200", "--against", "roulette", "--rounds", "1e5",
                           status=1)
    assert report["run"]["against"] == "American roulette"


@pytest.mark.parametrize("settings, message", [
    (["max_bett=5"], "did you mean 'max_bet'"),
    (["max_bet"], "KEY=VALUE"),
    (["max_bet=lots"], "max_bet"),
    (["field={2=3"], "not valid TOML"),
    (["chip=1", "chip=5"], "set twice"),
])
def test_a_bad_setting_is_named(simulate, settings, message):
    error = simulate.error("exact", "--game", "craps", *[word for text in settings for word in ("--set", text)])
    assert f"--set {settings[0]}" in error and message in error
