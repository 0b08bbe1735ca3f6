"""What simulate tune says of the game that it leaves, and how it ends when it is stopped or cannot save."""

import json
import resource
import shlex
import signal
import subprocess
import time
import tomllib

import pytest

REEL = '["A", "B", "S", "X", "X", "A", "B", "X", "B", "X"]'
PLAIN = f"""format = 1
game = "slot"
bet = 1
reels = [{REEL}, {REEL}, {REEL}]
pays = {{ A = {{ 2 = 8, 3 = 20 }}, B = {{ 3 = 10 }} }}
"""
TRIGGER = 'triggers = [{ symbol = "S", feature = "f", awards = { 3 = 10 } }]\n'


def bought(cost):
    """The base game returns about 71%, and the bought feature pays about 21 bets."""
    return PLAIN + TRIGGER + f"""features.f = {{ kind = "spins", multiplier = 3 }}
bets.buy = {{ cost = {cost}, feature = "f", award = 10 }}
"""


@pytest.fixture
def tune(simulate):
    def run(game, options="--target rtp=95%+-2%", status=0, **more):
        (simulate.folder / "game.toml").write_text(game)
        return simulate.json("tune", "--game", "game.toml", "--seed", 1, "--save", "out.toml", *shlex.split(options),
                             status=status, **more)
    return run


def checks_with(report, verdict):
    return [check["name"] for check in report["checks"] if check["verdict"] == verdict]


def test_every_bets_return_is_shown(simulate, tune):
    report = tune(bought(40))
    sheet = simulate.json("exact", "--game", "out.toml")
    assert report["verdict"] == sheet["verdict"] == "pass"
    assert [(row["name"], row["rtp"]) for row in report["bet_returns"]] == [
        (part["name"], pytest.approx(part["metrics"]["rtp"]["exact"])) for part in sheet["parts"]]


def test_a_bet_that_is_pushed_over_100_percent_fails(tune):
    assert checks_with(tune(bought(22), status=1), "fail") == ["buy: rtp at most 100%"]


def test_a_bet_that_was_over_100_percent_already_is_a_warning(tune):
    report = tune(bought(10))
    assert report["verdict"] == "pass"
    assert any("'buy' returns" in warning and "before tuning" in warning for warning in report["warnings"])


@pytest.mark.parametrize("bound, options, name", [
    ('claims.buy.rtp = "< 60%"', "--target rtp=95%+-2%", "buy: claim rtp < 60%"),
    ('claims.buy.rtp = "< 60%"', "--target rtp=95%+-2% --bet base", "buy: claim rtp < 60%"),
    ('claims.rtp = "< 80%"', "--target rtp=70%+-2% --bet buy", "claim rtp < 80%"),
])
def test_the_bounds_of_every_bet_are_checked(tune, bound, options, name):
    assert checks_with(tune(bought(40) + bound, options, status=1), "fail") == [name]


def test_another_target_may_not_push_the_return_over_100_percent(tune):
    report = tune(PLAIN, "--target 'hit_frequency>=30%'", status=1)
    assert checks_with(report, "fail") == ["rtp at most 100%"]


@pytest.mark.parametrize("target, failures", [
    ("rtp<=900%", ["rtp at most 100%"]), ("rtp=99%+-800%", ["rtp at most 100%"]),
    ("rtp=500%+-400%", []), ("rtp>=100%", []),
])
def test_only_a_target_that_asks_for_it_may_push_the_return_over_100_percent(tune, target, failures):
    report = tune(PLAIN, f"--target 'hit_frequency>=30%' --target '{target}'", status=None)
    assert report["bet_returns"][0]["rtp"] > 1 and checks_with(report, "fail") == failures


@pytest.mark.parametrize("cap, target, unanswered", [
    ("", "rtp=70%+-10%", ["target rtp"]), ("", "rtp>=50%", ["rtp at most 100%"]), ("max_win = 50", "rtp=70%+-10%", []),
])
def test_a_simulated_return_is_on_target_only_if_the_wins_have_a_limit(simulate, tune, cap, target, unanswered):
    (simulate.folder / "f.lua").write_text(
        "return { format = 1, play = function(game) return game:draw(1e9) == 1 and 1e9 or #game.cells end }")
    feature = 'features.f = { kind = "script", script = "f.lua" }\n'
    report = tune(PLAIN + TRIGGER + feature + cap, f"--target '{target}'")
    assert checks_with(report, "skipped") == unanswered
    assert report["verdict"] == ("inconclusive" if unanswered else "pass")


@pytest.mark.parametrize("cap, unanswered", [("", ["target std_dev"]), ("max_win = 500", [])])
def test_a_simulated_deviation_needs_a_limit_even_if_the_return_is_exact(tune, cap, unanswered):
    feature = 'features.f = { kind = "spins", wild = { symbol = "X", sticky = true } }\n'
    report = tune(PLAIN + TRIGGER.replace("10", "2") + feature + cap, "--target 'std_dev<=20'")
    assert report["metrics"]["std_dev"]["observed"] < 20 and checks_with(report, "skipped") == unanswered


def test_a_bet_with_no_exact_return_is_played(simulate, tune):
    (simulate.folder / "f.lua").write_text("return { format = 1, play = function(game) return #game.cells + 2 end }")
    game = PLAIN + 'max_win = 50\nfeatures.f = { kind = "script", script = "f.lua" }\nclaims.ante.rtp = "< 60%"\n'
    report = tune(game + "[bets.ante]\ncost = 1.25\n" + TRIGGER, status=1)
    base, ante = report["bet_returns"]
    assert ante["low"] < (base["rtp"] + 0.005) / 1.25 < ante["high"]
    assert checks_with(report, "fail") == ["ante: claim rtp < 60%"]


@pytest.mark.parametrize("game", [PLAIN, bought(40)], ids=["one bet", "two bets"])
def test_the_default_bet_may_be_named(simulate, tune, game):
    tune(game, "--target rtp=95%+-2% --bet base")
    assert simulate.json("exact", "--game", "out.toml")["verdict"] == "pass"


@pytest.mark.parametrize("symbol, count, size", [("W", 3, 3), ("W", 6, 3), ("W", 8, 8), ("A", 6, 3), ("S", 3, 3)])
def test_whole_stacks_are_laid(simulate, tune, symbol, count, size):
    game = bought(1000).replace(REEL, REEL[:-1] + ", " + REEL[1:]).replace("B = {", "W = { 3 = 1 }, B = {")
    game = game.replace('"X"]]', '"W"]]').replace("3 = 10 } }]", "3 = 1 } }]")
    rules = f"--constraint 'stack {symbol} {size} on 1' --constraint 'count {symbol} {count} on 1'"
    tune(game, f"--target rtp=450%+-450% {rules}")
    reel = "".join(tomllib.loads((simulate.folder / "out.toml").read_text())["reels"][0])
    start = next(stop for stop, shown in enumerate(reel) if shown != symbol)
    runs = "".join(shown if shown == symbol else " " for shown in reel[start:] + reel[:start]).split()
    assert runs == [symbol * size] * (count // size) and len(reel) == 20


def test_a_game_that_cannot_be_saved_is_in_the_report(simulate, tune):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    (unsaved,) = tune(PLAIN, status=3, preexec_fn=fill_the_disk)["unsaved_games"]
    assert not (simulate.folder / "out.toml").exists()
    command = ("tune", "--game", "game.toml", "--seed", 1, "--save", "out.toml", "--target", "rtp=95%+-2%")
    assert unsaved["text"] in simulate(*command, status=3, preexec_fn=fill_the_disk).stdout
    simulate(*command)
    assert (simulate.folder / "out.toml").read_text() == unsaved["text"]


SLOW_SCRIPT = """return { format = 1, play = function(game)
  local sum = 0
  for _ = 1, 2000 do sum = sum + game:draw(1000) end
  return sum % 2 + game:land():pay()
end }"""


@pytest.mark.parametrize("number, rules", [
    (signal.SIGINT, 'script = "slow.lua"'),
    (signal.SIGTERM, TRIGGER.replace("3 = 10", "1 = 1") + 'features.f = { kind = "script", script = "slow.lua" }'),
], ids=["paid spin", "feature"])
def test_a_signal_ends_the_search_of_a_slow_game(simulate, number, rules):
    (simulate.folder / "slow.lua").write_text(SLOW_SCRIPT)
    (simulate.folder / "game.toml").write_text(PLAIN + rules)
    command = simulate.command("tune", "--game", "game.toml", "--target", "rtp=96%", "--save", "out.toml",
                               "--threads", 1, "--format", "json")
    with subprocess.Popen(command, cwd=simulate.folder, stdout=subprocess.PIPE) as process:
        try:
            time.sleep(3)
            process.send_signal(number)
            report = json.loads(process.communicate(timeout=30)[0])
        finally:
            process.kill()
    assert (process.returncode, report["verdict"]) == (128 + number, "inconclusive")
    simulate("play", "--game", "out.toml")


def test_figures_are_labelled_in_words(simulate):
    (simulate.folder / "game.toml").write_text(bought(30))
    targets = ["rtp<=99%", "buy.rtp<=99%", "feature_odds>=2", "win_chance:10..50<=90%", "win_chance:100..<=90%"]
    text = simulate("tune", "--game", "game.toml", "--seed", 1, "--save", "out.toml",
                    *(word for target in targets for word in ("--target", target))).stdout
    assert {"Return", "Return, bet 'buy'", "Odds of 'f'", "Chance of a hit of 10 to under 50 bets",
            "Chance of a hit of 100 bets or more"} <= {line.split("  ")[0] for line in text.splitlines()}
