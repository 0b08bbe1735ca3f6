"""Rounds as NumPy columns."""

import io
import json
import pickle
import sys

import longrun
import numpy as np
import pandas as pd
import pytest


@pytest.mark.parametrize("name", ["slot", "slot-hold", "craps", "roulette-french", "keno"])
def test_the_columns_are_the_programs_and_pass_an_audit(simulate, name):
    game = longrun.load(name)
    rounds = game.rounds(20_000, seed=42)
    output = simulate("rounds", "--game", name, "--rounds", 20_000, "--seed", 42).stdout
    expected = pd.read_csv(io.StringIO(output), dtype={"outcome": str, "bin": str})
    pd.testing.assert_frame_equal(rounds.to_pandas(), expected, check_dtype=False, rtol=1e-14)
    assert rounds["pay"].mean() == pytest.approx(game.run(20_000, seed=42).metrics["rtp"].observed, rel=1e-12)
    assert game.audit(rounds).verdict == game.audit(pd.DataFrame(rounds)).verdict == "pass"


def test_filters_and_batches_keep_the_same_rows():
    game = longrun.load("slot-lines")
    every = game.rounds(30_000, seed=1)
    wanted = (every["pay"] >= 20) & (every["feature_plays:free_spins"] > 0)
    options = {"seed": 1, "min_pay": 20, "feature": "free_spins"}
    assert game.rounds(30_000, **options)["round"].tolist() == every["round"][wanted].tolist() != []
    batches = list(game.iter_rounds(30_000, seed=1))
    assert len(batches) > 1
    assert all((np.concatenate([batch[key] for batch in batches]) == every[key]).all() for key in every)
    assert len(game.rounds(100, min_pay=10**9)["outcome"]) == 0


def test_the_columns_keep_their_seed():
    game = longrun.load("slot")
    rounds = pickle.loads(pickle.dumps(game.rounds(100)))
    assert (game.rounds(50, seed=rounds.seed, round=51)["stop_1"] == rounds["stop_1"][50:]).all()


@pytest.mark.parametrize("name", ["slot", "roulette"])
def test_each_cell_holds_one_reference_to_its_name(name):
    outcomes = longrun.load(name).rounds(20_000, seed=1)["outcome"]
    first = next(outcome for outcome in outcomes if len(outcome) > 1)
    uses = int((outcomes == first).sum())
    held = sys.getrefcount(first)
    del outcomes
    assert held - sys.getrefcount(first) == uses and sys.getrefcount(first) >= 2


def test_events_are_the_programs(simulate):
    lines = simulate("rounds", "--game", "slot-hold", "--seed", 1, "--examples", 1, "--largest", 2, "--draws").stdout
    events = longrun.load("slot-hold").events(seed=1, examples=1, largest=2, draws=True)
    assert list(events) == [json.loads(line) for line in lines.splitlines()] != []


def test_an_export_is_the_programs(simulate, tmp_path):
    report = longrun.load("slot").export(tmp_path / "ours", books=1000, seed=1)
    theirs = simulate.json("export", "--game", "slot", "--books", 1000, "--seed", 1, "--to", tmp_path / "theirs")
    assert report.tables["table_figures"] == theirs["table_figures"]
    for path in (tmp_path / "theirs").iterdir():
        assert (tmp_path / "ours" / path.name).read_bytes() == path.read_bytes()
