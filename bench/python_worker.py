"""Does the work of each case that it reads from standard input, and answers with the rounds played."""

import sys
from collections.abc import Callable

import longrun
import numpy as np

LISTED_ROUNDS = 2_000_000

game = longrun.load("slot")
line_game = longrun.load("slot-lines")
generator = np.random.default_rng(1)

# NumPy's table of the pay at every set of stops is filled from rounds of the game itself.
sample = game.rounds(100_000, seed=1)
stop_count = int(sample["stop_1"].max())
pays = np.zeros((stop_count,) * 3)
pays[sample["stop_1"] - 1, sample["stop_2"] - 1, sample["stop_3"] - 1] = sample["pay"]


def run() -> int:
    report = game.run(rounds=10**8, seed=1, threads=1)
    return int(report.run["rounds"]) if report.metrics["rtp"].observed else 0


def rounds() -> int:
    return len(game.rounds(LISTED_ROUNDS, seed=1, threads=1)["pay"])


def rounds_with_features() -> int:
    return len(line_game.rounds(LISTED_ROUNDS, seed=1, threads=1)["pay"])


def numpy_rounds() -> int:
    first, second, third = generator.integers(stop_count, size=(3, LISTED_ROUNDS))
    return len(pays[first, second, third])


CASES: dict[str, Callable[[], int]] = {
    "run": run,
    "rounds": rounds,
    "features": rounds_with_features,
    "numpy": numpy_rounds,
}

for line in sys.stdin:
    print(CASES[line.strip()](), flush=True)
