"""simulate tune: each saved file is judged by `exact`, which knows nothing of the search."""

import re
import shlex
import tomllib

import pytest

GAME = """format = 1
game = "slot"
rows = 3
lines = [[2, 2, 2], [1, 1, 1], [3, 3, 3]]
reels = "reels.csv"
pays = { W = { 3 = 150 }, A = { 3 = 47 }, B = { 3 = 13 }, C = { 2 = 1, 3 = 4 } }
wild.symbol = "W"
scatter.symbol = "S"
free_spins.awards = { 3 = 6 }
claims.rtp = "1%"
"""
STRIPS = ["ABCCWBCASCBCABCCBACBCBCA", "CABCSBCWCABCBACCBCABCBCBC", "BCACBWCSBCACBCBCACBCABCCBC"]


@pytest.fixture
def tune(simulate, tmp_path):
    (tmp_path / "game.toml").write_text(GAME)
    rows = [",".join(strip[stop:stop + 1] for strip in STRIPS) for stop in range(26)]
    (tmp_path / "reels.csv").write_text("\n".join(rows))

    def run(options, status=0, game="game.toml"):
        return simulate.json("tune", "--game", game, "--seed", 1, "--save", "out.toml", *shlex.split(options),
                             status=status)
    return run


def saved(tmp_path, name="out.toml"):
    return tomllib.loads((tmp_path / name).read_text())


def exact(simulate, metric, name="out.toml"):
    return simulate.json("exact", "--game", name)["metrics"][metric]["exact"]


def test_the_saved_file_meets_its_targets_and_stands_alone(simulate, tune, tmp_path):
    report = tune("--target rtp=90%+-0.1% --target hit_frequency=38%+-0.5%")
    (tmp_path / "reels.csv").unlink()
    assert exact(simulate, "rtp") == pytest.approx(0.9, abs=0.001) == report["metrics"]["rtp"]["exact"]
    assert exact(simulate, "hit_frequency") == pytest.approx(0.38, abs=0.005)
    assert simulate.json("exact", "--game", "out.toml")["verdict"] == "pass"

    reels = saved(tmp_path)["reels"]
    assert [(len(reel), set(reel)) for reel in reels] == [(len(strip), set(strip)) for strip in STRIPS]
    changes = [(reel + 1, stop + 1, old, new) for reel in range(3)
               for stop, (old, new) in enumerate(zip(STRIPS[reel], reels[reel])) if old != new]
    assert changes == [(row["reel"], row["stop"], row["before"], row["after"]) for row in report["changes"]]


@pytest.mark.heavy
def test_the_file_depends_on_the_seed_and_not_the_threads(tune, tmp_path):
    tune("--target rtp=90%+-0.05% --threads 1")
    first = saved(tmp_path)
    tune("--target rtp=90%+-0.05% --threads 3")
    assert saved(tmp_path) == first


def test_constraints_hold_even_if_the_first_strips_break_them(tune, tmp_path):
    (tmp_path / "rules.txt").write_text("# House style\r\nleave on 1\r\ncount W 2..3 on 2\r\napart W 6\r\n")
    tune("--target rtp=150%+-0.5% --constraints rules.txt --constraint 'stack C ..1 on 3' --constraint 'leave A'")
    first, second, third = ("".join(reel) for reel in saved(tmp_path)["reels"])
    assert first == STRIPS[0]
    assert 2 <= second.count("W") <= 3 and not re.search("W.{0,4}W", 2 * second)
    assert "CC" not in 2 * third
    assert [stop == "A" for stop in third] == [stop == "A" for stop in STRIPS[2]]


@pytest.mark.heavy
def test_coarse_odds_name_the_way_out(simulate, tune):
    missed = tune("--target feature_odds=400 --budget 4", status=1)
    assert any("coarse steps" in note and "length 60..90" in note for note in missed["notes"])
    tune("--target feature_odds=400 --target rtp=90%+-0.2% --constraint 'length 18..30'")
    assert exact(simulate, "feature_odds") == pytest.approx(400, abs=4)


def test_a_target_out_of_reach_gives_the_nearest_figures(simulate, tune):
    report = tune("--target 'hit_frequency>=99%' --target rtp=50% --budget 2", status=1)
    assert report["metrics"]["rtp"]["exact"] == pytest.approx(exact(simulate, "rtp"))
    assert any("could not meet hit_frequency" in note for note in report["notes"])


def test_a_weighted_game_keeps_its_stops(simulate, tune, root, tmp_path):
    tune("--target rtp=92%", game="slot-stepper")
    before, after = tomllib.loads((root / "data/games/slot-stepper.toml").read_text()), saved(tmp_path)
    assert after["reels"] == before["reels"]
    assert list(map(sum, after["weights"])) == list(map(sum, before["weights"]))
    assert exact(simulate, "rtp") == pytest.approx(0.92, abs=0.00005)


@pytest.mark.heavy
def test_the_manuals_family_is_tuned_from_counts(simulate, root, tmp_path):
    blocks = re.findall(r"```(\w+)\n(.*?)```", (root / "docs" / "tuning.md").read_text(), re.DOTALL)
    (tmp_path / "orchard.toml").write_text(dict(blocks)["toml"])
    (tmp_path / "counts.csv").write_text(dict(blocks)["csv"])
    for command in "".join(text for kind, text in blocks if kind == "sh").splitlines():
        simulate(*shlex.split(command)[1:])
    for percent in 96, 94, 92:
        parts = simulate.json("exact", "--game", f"tuned-{percent}.toml")["parts"]
        assert [part["metrics"]["rtp"]["exact"] for part in parts] == pytest.approx(3 * [percent / 100], abs=0.00005)


@pytest.mark.heavy
def test_a_game_with_no_exact_return_is_confirmed_on_a_fresh_seed(simulate, tune):
    report = tune("--target rtp=92%+-1.5%", game="slot-heights")
    low, high = report["metrics"]["rtp"]["interval"]
    assert low < report["metrics"]["rtp"]["observed"] < high < low + 0.03
    again = simulate.json("--game", "out.toml", "--seed", 9, "--rounds", "2e7", status=None)
    assert again["metrics"]["rtp"]["observed"] == pytest.approx(0.92, abs=0.025)


@pytest.mark.parametrize("options, message", [
    ("--target rtp=96", "write a number above 0, such as 35.5%"),
    ("--target rpt=96%", "did you mean 'rtp'"),
    ("--target feature_odds=1,500", "may mark thousands"),
    ("--target win_chance:3..7=1%", "with ends among"),
    ("--target rtp=96%,94% --target std_dev=3,4", "only one target may list"),
    ("--target rtp=96% --constraint 'count Z 1..2'", "--constraint: unknown symbol 'Z'"),
    ("--target rtp=96% --constraint 'count W 3..1'", "not a number or a range"),
    ("--target rtp=96% --constraint 'leave on 4'", "there is no reel '4'"),
    ("--target rtp=96% --constraint 'count W 40'", "no strip was found for reel 1"),
])
def test_bad_requests_are_refused(simulate, tune, tmp_path, options, message):
    assert message in simulate.error("tune", "--game", "game.toml", "--save", "out.toml", *shlex.split(options))
    assert not (tmp_path / "out.toml").exists()


@pytest.mark.parametrize("name", ["game.toml", "./reels.csv"])
def test_an_input_is_never_overwritten(simulate, tune, name):
    assert "would overwrite" in simulate.error("tune", "--game", "game.toml", "--save", name, "--target", "rtp=90%")


@pytest.mark.heavy
def test_the_saved_file_has_its_pays_and_keeps_its_bounds(simulate, tune, tmp_path):
    (tmp_path / "pays.csv").write_text("Symbol,2,3\nW,,150\nA,,47\nB,,13\nC,1,4\n")
    game = re.sub("pays = .*", 'pays = "pays.csv"', GAME)
    (tmp_path / "game.toml").write_text(game.replace('"1%"', '["1%", ">= 95%"]'))
    tuned = tune("--target rtp=90%+-0.1%", status=1)
    (tmp_path / "pays.csv").unlink()
    for report in (tuned, simulate.json("exact", "--game", "out.toml", status=1)):
        assert [check["name"] for check in report["checks"] if check["verdict"] == "fail"] == ["claim rtp >= 95%"]


COUNTS = "Symbol,Reel 1,Reel 2,Reel 3\nw,1,1,1\nA,5,5,5\nB,7,7,7\nC,9,9,9\nS,1,1,1\n"


def test_counts_skip_their_totals_and_take_the_spelling_of_the_rules(tune, tmp_path):
    (tmp_path / "counts.csv").write_text(COUNTS + "All symbols,23,23,23\n")
    tune("--counts counts.csv --target rtp=90%+-1%")
    assert [(len(reel), set(reel)) for reel in saved(tmp_path)["reels"]] == 3 * [(23, set("WABCS"))]


@pytest.mark.parametrize("options, message", [
    ("--counts summed.csv --target rtp=90%", "summed.csv:7: cell A7: this row sums the others"),
    ("--counts counts.csv --target rtp=90% --output pays.csv", "would overwrite"),
    ("--target rtp=90%+-0.1", "give the tolerance a %"),
    ("--target rtp=90% --target rtp=92%", "an earlier target rules this out"),
])
def test_a_request_in_doubt_is_refused(simulate, tune, tmp_path, options, message):
    (tmp_path / "counts.csv").write_text(COUNTS)
    (tmp_path / "summed.csv").write_text(COUNTS + "Gesamt,23,23,23\n")
    (tmp_path / "pays.csv").write_text("Symbol,3\nW,150\nA,47\n")
    (tmp_path / "game.toml").write_text(re.sub("pays = .*", 'pays = "pays.csv"', GAME))
    assert message in simulate.error("tune", "--game", "game.toml", "--save", "out.toml", *options.split())


def test_a_rule_that_names_a_reel_overrules_leaving_it(tune, tmp_path):
    tune("--target rtp=150%+-5% --constraint 'leave on 1' --constraint 'count W 2 on 1'")
    assert saved(tmp_path)["reels"][0].count("W") == 2
