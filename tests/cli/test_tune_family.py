"""simulate tune with several bets, and with other things to vary than strips."""

import shlex
import tomllib
from pathlib import Path

import pytest

STRIPS = ["ABCCWBCASCBCABCCBACBCBCA", "CABCSBCWCABCBACCBCABCBCB", "BCACBWCSBCACBCBCACBCABCC"]
RULES = """format = 1
game = "slot"
bet = 1
rows = 3
lines = [[2, 2, 2], [1, 1, 1], [3, 3, 3]]
reels = "paid.csv"
pays = { W = { 3 = 40 }, A = { 3 = 10 }, B = { 3 = 2.5 }, C = { 2 = 0.2, 3 = 1 } }
wild.symbol = "W"
triggers = [{ symbol = "S", feature = "low", awards = { 3 = 8 } }]
"""
FAMILY = RULES + """features.low = { kind = "spins", reels = "free.csv", multiplier = 4 }
features.high = { kind = "spins", reels = "free.csv", multiplier = { 2 = 3, 40 = 1 } }
bets.high = { cost = 1, triggers = [{ symbol = "S", feature = "high", awards = { 3 = 4 } }] }
bets.buy = { cost = 30, feature = "high", award = 4 }
"""
# Sticky wilds leave the feature's return after the cap to simulation.
STICKY = RULES + """max_win = 60
features.low = { kind = "spins", wild = { symbol = "W", sticky = true } }
bets.buy = { cost = 20, feature = "low", award = 8 }
"""


@pytest.fixture
def tune(simulate, tmp_path):
    (tmp_path / "paid.csv").write_text("\n".join(map(",".join, zip(*STRIPS))))
    (tmp_path / "free.csv").write_text("\n".join(map(",".join, zip(*STRIPS))).replace("S", "A"))
    (tmp_path / "out").mkdir()

    def run(game, options, status=0, name="game.toml"):
        (tmp_path / name).write_text(game)
        return simulate.json("tune", "--game", name, "--seed", 1, "--save", "out/new.toml", *shlex.split(options),
                             status=status)
    return run


def saved(simulate, name="new.toml"):
    return tomllib.loads((simulate.folder / "out" / name).read_text())


def returns(simulate, name="new.toml"):
    sheet = simulate.json("exact", "--game", "out/" + name)
    assert sheet["verdict"] == "pass"
    return [part["metrics"]["rtp"]["exact"] for part in sheet.get("parts") or [sheet]]


@pytest.mark.heavy
def test_every_bet_meets_each_return_and_shared_reels_stay_shared(simulate, tune, tmp_path):
    tune(FAMILY, "--bet all --vary strips,cost,weights --target rtp=96%,92%+-0.1%")
    for source in "paid.csv", "free.csv":
        (tmp_path / source).unlink()
    for percent in 96, 92:
        assert returns(simulate, f"new-{percent}.toml") == pytest.approx(3 * [percent / 100], abs=0.001)
        game = saved(simulate, f"new-{percent}.toml")
        assert game["features"]["low"]["reels"] == game["features"]["high"]["reels"] == f"new-{percent}-free.csv"
        assert game["bets"]["high"]["cost"] == 1 and set(game["claims"]) >= {"rtp", "high", "buy"}


def test_a_family_that_cannot_be_met_fails(tune):
    report = tune(FAMILY, "--bet all --vary cost --target rtp=96%", status=1)
    assert {check["name"]: check["verdict"] for check in report["checks"]} == {
        "target rtp": "fail", "target high.rtp": "pass", "target buy.rtp": "pass"}


def test_a_target_may_name_its_bet_and_a_cost_is_as_round_as_it_can_be(simulate, tune):
    report = tune(FAMILY, "--vary cost --target buy.rtp=97%+-2%")
    assert report["metrics"]["buy.rtp"]["exact"] == pytest.approx(returns(simulate)[2]) == pytest.approx(0.97, abs=0.02)
    cost = saved(simulate)["bets"]["buy"]["cost"]
    assert report["changed_values"] == [{"key": "bets.buy.cost", "before": "30", "after": str(cost)}]
    assert isinstance(cost, int)


@pytest.mark.heavy
def test_a_bets_own_return_overrules_that_of_all(simulate, tune):
    tune(FAMILY, "--bet all --vary strips,cost --target rtp=94%,92%+-0.2% --target buy.rtp=97%,95%")
    assert returns(simulate, "new-92.toml") == pytest.approx([0.92, 0.92, 0.95], abs=0.002)


@pytest.mark.heavy
def test_pays_are_round_and_keep_their_order(simulate, tune):
    tune(FAMILY, "--vary pays --target rtp=60%+-0.2%")
    assert returns(simulate)[0] == pytest.approx(0.6, abs=0.002)
    game = saved(simulate)
    pays = [pay for symbol in "CBAW" for pay in game["pays"][symbol].values()]
    assert pays == sorted(set(pays)) and all(float(f"{pay:.2g}") == round(pay, 1) == pay for pay in pays)
    assert ["".join(reel) for reel in game["reels"]] == STRIPS


@pytest.mark.parametrize("rules, key", [
    ('features.low = { kind = "wheel", prizes = [{ pay = 1, weight = 5 }, { pay = 20 }] }', "features.low.prizes"),
    ('features.low = { kind = "spins", reel_sets = [{ reels = "paid.csv" }, { reels = "free.csv" }], multiplier = 5 }',
     "features.low.reel_sets"),
    ('features.low.kind = "spins"\nfeatures.low.cash = { symbol = "A", collector = "W", values = { 0.5 = 9, 20 = 1 } }',
     "features.low.cash.values"),
], ids=["prizes", "reel sets", "drawn values"])
def test_weights_of_each_kind_are_tuned(simulate, tune, rules, key):
    first = tune(RULES + "max_win = 500\n" + rules, "--vary weights --target 'rtp>=1%'")["metrics"]["rtp"]
    wanted = round(100 * first.get("exact", first.get("observed")) + 1.5)
    report = tune(RULES + "max_win = 500\n" + rules, f"--vary weights --target rtp={wanted}%+-0.4%")
    assert report["verdict"] == "pass" and {row["key"][:len(key)] for row in report["changed_values"]} == {key}


@pytest.mark.parametrize("play, target, wanted", [
    ("return game:draw(6) == 1 and game.params.n or 0", "96%", 5.76),
    ("return game:draw(20) <= game.params.n and 2 or 0", "90%", 9),
], ids=["a pay", "a count"])
def test_a_parameter_of_a_game_in_lua_is_tuned(simulate, tune, play, target, wanted):
    game = f"return {{ format = 1, params = {{ n = 4 }}, play = function(game) {play} end }}"
    tune(game, f"--vary params.n --target rtp={target}", name="dice.lua")
    assert saved(simulate)["params"] == {"n": wanted} and saved(simulate)["script"] == "../dice.lua"
    assert returns(simulate) == pytest.approx([float(target[:-1]) / 100])


def test_a_parameter_of_a_slots_script_is_tuned(simulate, tune, tmp_path):
    (tmp_path / "prize.lua").write_text(
        "return { format = 1, params = { prize = 10 }, play = function(game) return game.params.prize end }")
    tune(RULES + 'features.low = { kind = "script", script = "prize.lua" }', "--vary params.prize --target rtp=110%")
    assert returns(simulate) == pytest.approx([1.1], abs=0.00005)


@pytest.mark.heavy
def test_simulated_bets_pass_only_with_their_intervals_in_range(simulate, tune):
    report = tune(STICKY, "--bet all --vary strips,cost --target rtp=95%+-1%")
    assert report["verdict"] == "pass"
    for name, bet, rounds in ("rtp", "base", "2e6"), ("buy.rtp", "buy", "1e5"):
        low, high = report["metrics"][name]["interval"]
        assert 0.94 <= low < high <= 0.96
        plain = simulate.json("--game", "out/new.toml", "--bet", bet, "--rounds", rounds, "--seed", 7)["metrics"]["rtp"]
        assert low - 3 * plain["standard_error"] < plain["observed"] < high + 3 * plain["standard_error"]


GROWING = 'jackpots.pot = { seed = 2, contribution = "10%", must_hit_by = 6 }\n'


def test_a_new_cost_changes_what_a_growing_jackpot_is_given(simulate, tune):
    report = tune(FAMILY + GROWING, "--vary cost --target high.rtp=96% --target buy.rtp=94%", status=None)
    assert returns(simulate)[1:] == pytest.approx([0.96, 0.94], abs=0.00005)
    assert [report["metrics"][bet + ".rtp"]["exact"] for bet in ("high", "buy")] == pytest.approx(returns(simulate)[1:])


def test_the_best_choice_is_made_afresh_for_new_strips(simulate, tune):
    game = RULES + """features.low = { kind = "choice", prizes = [{ pay = 0.6 }, { feature = "free", award = 1 }] }
features.free.kind = "spins"
"""
    game = game.replace("{ 3 = 8 }", "{ 1 = 1, 2 = 1, 3 = 1 }")
    tune(game, "--target rtp=65%+-0.5%")
    assert returns(simulate) == pytest.approx([0.65], abs=0.005)
    before, after = (simulate.json("exact", "--game", name)["metrics"] for name in ("game.toml", "out/new.toml"))
    assert before["feature_rtp:free"]["exact"] > 0 and after["feature_rtp:free"]["exact"] == 0


@pytest.mark.heavy
def test_a_game_with_a_carried_meter_is_tuned_for_the_long_run(simulate, tune):
    meter = 'features.low.kind = "spins"\nmeter = { symbol = "B", at = 40, feature = "low", award = 3 }\n'
    tune(RULES + meter + GROWING, "--target rtp=95%+-0.5%")
    assert returns(simulate) == pytest.approx([0.95], abs=0.005)


@pytest.mark.heavy
def test_the_variants_of_the_manuals_walk_have_nearly_the_same_weights(simulate, tune, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "tuning.md").read_text()
    game, counts = (page.split(f"```{kind}\n")[1].split("```")[0] for kind in ("toml", "csv"))
    (tmp_path / "counts.csv").write_text(counts)
    tune(game, "--counts counts.csv --bet all --vary strips,cost,weights --target rtp=96%,94%,92%")
    weights = [saved(simulate, f"new-{percent}.toml")["features"]["free"]["multiplier"] for percent in (96, 94, 92)]
    odds = [each["20"] / each["2"] for each in weights]
    assert max(odds) < 1.5 * min(odds)


NEW_KEYS = """format = 1
game = "slot"
bet = 5
rows = 3
ways = true
reels = "paid.csv"
pays = { W = { 3 = 40 }, A = { 3 = 2.5 } }
triggers = [{ symbol = "S", feature = "low", awards = { 3 = 8 } }]
max_win = 100
top_row = { strip = ["A", "B", "C"], on_reels = [2] }
tumble.reels = "free.csv"
modifiers = [{ kind = "script", script = "none.lua", chance = "1/1000" }]
[features.low]
kind = "spins"
reels = "free.csv"
meter = { symbol = "W", levels = [{ at = 2, reels = "paid.csv" }, { at = 4, weights = WEIGHTS }, { at = 6 }] }
""".replace("WEIGHTS", str(3 * [12 * [0.25, 1.5]]))


def test_a_game_that_needs_no_change_is_saved_with_the_same_rules(simulate, tune, tmp_path):
    (tmp_path / "none.lua").write_text("return { format = 1, play = function() end }")
    report = tune(NEW_KEYS, "--vary strips,weights,pays --target 'hit_frequency>=1%'", status=None)
    for source in "paid.csv", "free.csv":
        (tmp_path / source).unlink()
    assert simulate.json("play", "--game", "out/new.toml")["game"]["digest"] == report["game"]["digest"]


def test_the_reels_of_levels_and_refills_change_with_the_files_that_they_share(simulate, tune, tmp_path):
    (tmp_path / "none.lua").write_text("return { format = 1, play = function() end }")
    tune(NEW_KEYS, "--target 'hit_frequency>=1%' --constraint 'count W 2'", status=None)
    game = saved(simulate)
    assert game["reels"] == game["features"]["low"]["meter"]["levels"][0]["reels"] == "new-paid.csv"
    assert game["tumble"]["reels"] == game["features"]["low"]["reels"] == "new-free.csv"
    assert [(tmp_path / "out" / name).read_text().count("W") for name in ("new-paid.csv", "new-free.csv")] == [6, 6]
    simulate("play", "--game", "out/new.toml")


def test_decimal_weights_keep_their_total(simulate, tune):
    game = RULES + f'features.low.kind = "spins"\nweights = {3 * [12 * [0.25, 1.5]]}'
    tune(game, "--target rtp=90%+-0.5%")
    assert returns(simulate) == pytest.approx([0.9], abs=0.005)
    assert list(map(sum, saved(simulate)["weights"])) == pytest.approx(3 * [21])


@pytest.mark.parametrize("options, message", [
    ("--vary reels --target rtp=96%", "unknown word 'reels'"),
    ("--vary cost --target rtp=96%", "no bet with a target has a cost"),
    ("--vary params.x --target rtp=96%", "no script with 'params'"),
    ("--vary pays --target rtp=96% --constraint 'leave W'", "constraints are about the strips"),
    ("--target bye.rtp=96%", "unknown bet 'bye'"),
    ("--bet every --target rtp=96%", "unknown bet 'every'"),
    ("--bet all --target rtp=96%,94% --target buy.rtp=97%,95%,93%", "another bet may list as many"),
])
def test_bad_requests_are_refused(simulate, tune, tmp_path, options, message):
    (tmp_path / "game.toml").write_text(FAMILY)
    assert message in simulate.error("tune", "--game", "game.toml", "--save", "new.toml", *shlex.split(options))
