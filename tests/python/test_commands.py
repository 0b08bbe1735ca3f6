"""Each command gives what the program gives."""

import shutil
from collections import Counter
from fractions import Fraction

import longrun
import numpy as np
import pandas as pd
import pytest


def test_the_main_job(assert_same):
    report = longrun.load("slot").run(rounds=10**8, seed=42)
    assert report.metrics["rtp"].fraction == Fraction(8, 9)
    assert (report.verdict, report.seed) == ("pass", 42)
    assert_same(report, "--game", "slot", "--rounds", "1e8", "--seed", 42)


@pytest.mark.parametrize("name", longrun.games())
def test_every_game_runs(assert_same, name):
    assert_same(longrun.load(name).run(1e4, seed=3), "--game", name, "--rounds", "1e4", "--seed", 3)


def test_the_options_of_a_run(assert_same):
    report = longrun.load("roulette").run(
        precision="1%", seed=np.uint64(2**64 - 1), bet="straight:17", against="roulette-european", alpha=0.01,
        confidence=Fraction(9, 10), claim={"rtp": ">=90%", "hit_frequency": Fraction(1, 38)}, threads=1, isa="scalar")
    assert_same(report, "--game", "roulette", "--precision", "1%", "--seed", 2**64 - 1, "--bet", "straight:17",
                "--against", "roulette-european", "--alpha", 0.01, "--confidence", 0.9, "--claim", "rtp>=90%",
                "--claim", "hit_frequency=1/38")


def test_a_report_names_the_seed_that_repeats_it():
    game = longrun.load("craps")
    report = game.run(1000)
    assert game.run(1000, seed=report.seed).metrics == report.metrics


def test_exact_figures_and_play(assert_same):
    game = longrun.load("slot-stepper")
    assert_same(game.exact(every_win=True, symbol_effects=True, claim="rtp=1%"),
                "exact", "--game", "slot-stepper", "--every-win", "--symbol-effects", "--claim", "rtp=1%")
    assert_same(game.play(seed=1, round=7), "play", "--game", "slot-stepper", "--seed", 1, "--round", 7)
    assert_same(game.play(5, seed=1), "play", "--game", "slot-stepper", "--seed", 1, "--rounds", 5)


def test_sessions_and_their_rows(assert_same, simulate):
    report = longrun.load("roulette").session(["flat", "capped-martingale"], param={"steps": np.arange(3, 5)},
                                              bankroll=50, goal=60, max_rounds=40, sessions=300, seed=5, rows=True)
    arguments = ["session", "--game", "roulette", "--strategy", "flat", "--strategy", "capped-martingale", "--param",
                 "steps=3,4", "--bankroll", 50, "--goal", 60, "--max-rounds", 40, "--sessions", 300, "--seed", 5]
    assert_same(report, *arguments, "--rows", "rows.csv")
    assert len(report.parts) == 3
    assert report.rows.to_pandas().values.tolist() == pd.read_csv("rows.csv").values.tolist()


def test_a_strategy_may_be_text(root):
    path = root / "data/strategies/martingale.lua"
    by_text, by_path = (longrun.load("roulette").session(each, max_rounds=9, sessions=99, seed=1)
                        for each in (path.read_text(), path))
    assert by_text.metrics == by_path.metrics


def test_checkpoints_resume_and_merge_with_the_programs(simulate):
    game = longrun.load("slot")
    whole = game.run(10**6, seed=1)
    game.run(300_000, seed=1, checkpoint="run.state")
    resumed = game.run(10**6, checkpoint="run.state")
    assert resumed.to_dict()["execution"]["resumed"] > 0
    game.run(10**6, seed=1, shard=(1, 2), checkpoint="1.state")
    simulate("--game", "slot", "--rounds", 10**6, "--seed", 1, "--shard", "2/2", "--checkpoint", "2.state")
    assert longrun.merge(["1.state", "2.state"]).metrics == resumed.metrics == whole.metrics


def test_an_audit_reads_a_file_a_list_or_a_data_frame(assert_same, root):
    path = root / "data/logs/spins.csv"
    game = longrun.load("roulette-european")
    from_file = game.audit(path, by="table")
    assert_same(from_file, "audit", path, "--game", "roulette-european", "--by", "table")
    frame = pd.read_csv(path)
    assert game.audit(frame, by="table").to_dict()["parts"] == from_file.to_dict()["parts"]
    spins = frame[game.audit(path).run["column"]]
    for log in [spins, spins.to_numpy(), list(spins), spins.astype(float), map(str, spins)]:
        assert game.audit(log).tables["checks"] == game.audit(path).tables["checks"]


def test_lists_of_pairs_are_dice_or_money():
    throws = np.random.default_rng(1).integers(1, 7, size=(500, 2))
    assert "faces" in [check["name"] for check in longrun.load("craps").audit(throws).tables["checks"]]
    rounds = longrun.load("slot").rounds(2000, seed=1)
    report = longrun.load("slot").audit([(0.125, 0.125 * pay) for pay in rounds["pay"]])
    assert (report.verdict, report.metrics["rtp"].observed) == ("pass", pytest.approx(rounds["pay"].mean()))


def test_data_frames_are_read_as_people_have_them():
    game = longrun.load("slot")
    frame = game.rounds(3000, seed=1).to_pandas()[["stake", "win"]].assign(machine=["a", "b", "c"] * 1000)
    rtp = frame["win"].mean()
    for log in [frame[["stake", "win"]].astype("float32") / 10, frame.to_records(), frame.itertuples(),
                frame.to_dict("records"), game.iter_rounds(3000, seed=1)]:
        assert game.audit(log).metrics["rtp"].observed == pytest.approx(rtp)
    assert list(game.audit(frame.set_index("machine"), by="machine").parts) == ["a", "b", "c"]
    frame.loc[7, "win"] = np.inf
    with pytest.raises(longrun.InputError, match="the DataFrame, position 7: 'inf'"):
        game.audit(frame)
    spins = pd.Series([*range(37), None, *range(37)], dtype="Int64")
    assert longrun.load("roulette").audit(spins, skip_invalid=True).run["skipped_invalid"] == 1


def test_counts_and_odd_headings_are_not_taken_for_spins():
    wheel = longrun.load("roulette-european")
    spins = pd.Series(np.random.default_rng(1).integers(0, 37, 600))
    tables = pd.Series(["# 1", "Main\nfloor"] * 300, name="table")
    counts = spins.value_counts().sort_index()
    for log in [counts, counts.to_dict(), Counter(spins), pd.DataFrame({1: spins}), spins.set_axis(tables),
                spins.to_frame("spin").groupby("spin").spin.count(), spins.to_frame("spin").groupby("spin").size(),
                dict(enumerate(np.bincount(spins))), spins.to_frame("spin").set_index("spin", drop=False).spin,
                pd.DataFrame({"table": tables, "number": spins}),
                [spins[:100].to_frame("number"), spins[100:].to_frame("number")]]:
        assert wheel.audit(log).tables["outcomes"] == wheel.audit(spins).tables["outcomes"]
    assert list(wheel.audit(spins.set_axis(tables), by="table").parts) == ["# 1", "Main floor"]
    masked = np.ma.masked_array(spins, np.arange(600) == 5)
    assert wheel.audit(masked, skip_invalid=True).run["skipped_invalid"] == 1


def test_counts_without_their_numbers_are_not_guessed_at():
    wheel = longrun.load("roulette-european")
    spins = np.random.default_rng(1).integers(0, 37, 600)
    counts = np.bincount(spins)
    timed = pd.DataFrame({"spin": spins, "time": range(600)})
    for log in (counts, counts.tolist(), pd.Series(counts), timed.groupby("spin").count()):
        with pytest.raises(longrun.InputError, match="table of counts|looks like spins"):
            wheel.audit(log)
    for frame in (timed, timed[["spin"]]):
        with pytest.raises(longrun.InputError, match=r"df\['spin'\].value_counts"):
            wheel.audit(frame.groupby("spin").count())
    assert wheel.audit(timed.assign(table=1).groupby("spin").count()).run["rounds"] == 600
    assert wheel.audit(counts, column=1).run["rounds"] == wheel.audit(spins[:37]).run["rounds"] == 37


def test_a_generator_is_audited_without_a_game():
    generator = np.random.default_rng(1)
    values = generator.integers(1, 50, 5000)
    reports = [longrun.audit(values, range=given) for given in (range(1, 50), (1, 49), "1..49")]
    assert {(report.verdict, report.run["range"]) for report in reports} == {("pass", "1..49")}
    assert longrun.audit(generator.integers(0, 256, 100_000) % 49, range=range(49)).verdict == "fail"
    decks = np.array([generator.permutation(52) for _ in range(500)])
    assert longrun.audit(decks, shuffles=52).verdict == "pass"
    draws = [sorted(deck[:6]) if place % 2 else list(deck[:6]) for place, deck in enumerate(decks)]
    assert [longrun.audit(draws, shuffles=52, draw_order=way).verdict for way in ("ignore", "test")] == ["pass", "fail"]
    for options in ({"range": range(1, 50, 2)}, {"range": (1, 49), "game": "slot"}, {"shuffles": 1}):
        with pytest.raises(longrun.InputError, match="range|shuffles"):
            longrun.audit(values, **options)


def test_two_long_lists_are_not_guessed_at():
    dice = np.random.default_rng(1).integers(1, 7, size=(2, 500))
    for log in (dice, tuple(dice), dice.tolist()):
        with pytest.raises(longrun.InputError, match="zip"):
            longrun.load("craps").audit(log)
    assert longrun.load("craps").audit(zip(*dice)).run["rounds"] == 500


def test_a_claim_may_have_several_bounds():
    checks = longrun.load("slot-ways").exact(claim={"rtp": [">=85%", "<86%"]}).tables["checks"]
    assert [check["verdict"] for check in checks[-2:]] == ["pass", "fail"]


def test_one_session_is_told(assert_same):
    report = longrun.load("roulette").play(strategy="martingale", session=3, bankroll=63, goal=70, seed=1)
    assert_same(report, "play", "--game", "roulette", "--strategy", "martingale", "--session", 3, "--bankroll", 63,
                "--goal", 70, "--seed", 1)


def test_a_float_that_is_the_exact_value_is_a_true_claim():
    assert [longrun.load("slot").exact(claim={"rtp": rtp}).verdict for rtp in (8 / 9, 0.8888)] == ["pass", "fail"]


def test_a_published_slot_is_audited(assert_same, root):
    path = root / "data/logs/slot-rounds.csv"
    assert_same(longrun.audit(path, rtp=0.9595, std_dev=4, max_win=5000, alpha=0.01),
                "audit", path, "--rtp", "95.95%", "--std-dev", 4, "--max-win", 5000, "--alpha", 0.01)


def test_tuning_and_comparing(assert_same):
    tuning = longrun.load("slot-stepper").tune({"rtp": "90%+-0.5%"}, save="tuned.toml", seed=1)
    assert tuning.variants == [longrun.load("tuned.toml")]
    assert tuning.variants[0].exact().metrics["rtp"].exact == pytest.approx(0.9, abs=0.005)
    assert_same(tuning, "tune", "--game", "slot-stepper", "--target", "rtp=90%+-0.5%", "--save", "tuned.toml",
                "--seed", 1)
    assert_same(longrun.compare("slot-stepper", "tuned.toml"), "compare", "slot-stepper", "tuned.toml")


def test_a_bought_bet_is_priced_and_a_sheet_is_completed(assert_same):
    keys = {"game": "slot", "reels": 2 * [["A", "B"]], "pays": {"A": {2: 3}}, "features": {"f": {"kind": "spins"}},
            "bets": {"buy": {"cost": 9, "feature": "f", "award": 4}}}
    tuning = longrun.load(keys).tune({"rtp": "75%"}, bet="all", vary=["cost"], seed=1)
    assert tuning.verdict == "pass" and tuning.variants[0].exact(bet="buy").metrics["cost"].exact == 4
    sheet = longrun.load("slot-clusters").exact(rounds=2000, seed=1)
    assert sheet.metrics["rtp"].exact is None and sheet.metrics["rtp"].observed > 0
    assert_same(sheet, "exact", "--game", "slot-clusters", "--rounds", 2000, "--seed", 1)


def test_a_slot_with_no_reels_is_tuned_from_counts(tmp_path):
    (tmp_path / "counts.csv").write_text("symbol,1,2,3\nA,4,4,4\nB,8,8,8\n")
    keys = {"game": "slot", "rows": 1, "pays": {"A": {3: 10}, "B": {3: 2}}}
    tuning = longrun.tune(keys, {"rtp": "90%+-3%"}, counts="counts.csv", seed=1)
    assert tuning.variants[0].exact().metrics["rtp"].exact == pytest.approx(0.9, abs=0.03)


def test_tuning_keeps_the_game_file(root, tmp_path):
    shutil.copy(root / "data/games/slot-stepper.toml", tmp_path)
    with pytest.raises(longrun.InputError, match="save="):
        longrun.load("slot-stepper.toml").tune("rtp=90%", save="slot-stepper.toml")
