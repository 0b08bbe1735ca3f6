"""Checks the fruit slot, the pass line and a roulette wheel against their exact values, and plots each."""

import longrun
import matplotlib.pyplot as plt
import numpy as np

ROUNDS = 10**6

figure, axes = plt.subplots(2, 3, figsize=(14, 8), layout="constrained")
for name, above, below in zip(["slot", "craps", "roulette"], *axes):
    game = longrun.load(name)
    report = game.run(rounds=ROUNDS, seed=42)
    rtp = report.metrics["rtp"]
    print(f"{game.name}: {rtp.observed:.4%} against exactly {rtp.fraction}, {report.verdict}")

    # These are the very rounds of that run.
    rounds = game.rounds(ROUNDS, seed=42)
    above.semilogx(rounds["round"][999:], (np.cumsum(rounds["pay"]) / rounds["round"])[999:])
    above.axhline(rtp.exact, color="black", linestyle="--")
    above.set(title=game.name, xlabel="Rounds", ylabel="Return so far")

    outcomes = report.to_pandas("outcomes")
    below.barh(outcomes["name"], outcomes["count"] / ROUNDS, label="Observed")
    below.plot(outcomes["probability"], outcomes["name"], "k|", label="Exact")
    below.tick_params(axis="y", labelsize=7)
    below.legend()

figure.savefig("three-games.png")
