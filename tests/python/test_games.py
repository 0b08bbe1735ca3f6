"""Loading, changing and pickling games."""

import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import longrun
import numpy as np
import pytest


@pytest.mark.parametrize("name", longrun.games())
def test_a_game_comes_back_from_its_keys_and_from_a_pickle(name):
    game = longrun.load(name)
    assert longrun.load(game.to_dict(), files=game.files).digest == game.digest
    assert pickle.loads(pickle.dumps(game)) == game


def test_a_dict_takes_python_and_numpy_values():
    reels = np.array([["A", "B"]] * 2)
    game = longrun.load({"game": "slot", "rows": np.int64(1), "reels": reels, "pays": {"A": {2: 3.5}}})
    assert game.exact().metrics["rtp"].fraction == Fraction(7, 8)


def test_a_changed_copy_is_what_set_gives(assert_same):
    game = longrun.load("roulette")
    changed = game.replace({"weights.17": 105}, zeros=1, even_money="partage")
    assert (game.get("zeros"), changed.get("zeros"), changed.get("weights")) == (None, 1, {"17": 105})
    assert_same(changed.exact(bet="red"), "exact", "--game", "roulette", "--bet", "red", "--set", "weights.17=105",
                "--set", "zeros=1", "--set", "even_money=partage")


def test_a_pickled_game_needs_none_of_its_files(root, tmp_path):
    shutil.copytree(root / "examples/scripted-slots", tmp_path / "games")
    shutil.copy(root / "data/games/keno.lua", tmp_path / "games")
    games = [longrun.load(tmp_path / "games" / name) for name in ("trail.toml", "keno.lua")]
    pickled = pickle.dumps(games)
    shutil.rmtree(tmp_path / "games")
    assert pickle.loads(pickled) == games


def test_a_sweep_crosses_processes():
    games = [longrun.load("roulette").replace(zeros=zeros) for zeros in (1, 2)]
    with ProcessPoolExecutor(2) as pool:
        reports = list(pool.map(longrun.Game.exact, games))
    assert [report.metrics["rtp"].fraction for report in reports] == [Fraction(36, 37), Fraction(18, 19)]
