"""Games with choices and extra stakes, through each command."""

import csv
import io

import pytest

EDGE, MEAN_STAKE = 142853 / 4965115, 334 / 311


def test_a_run_and_its_rows_have_the_true_stakes(simulate):
    options = ("--game", "war", "--rounds", 20000, "--seed", 1, "--threads", 1)
    report = simulate.json("run", *options)
    metrics = report["metrics"]
    assert report["verdict"] == "pass"
    assert metrics["element_of_risk"]["exact"] == pytest.approx(EDGE / MEAN_STAKE)
    text = simulate("rounds", *options).stdout
    rows = list(csv.DictReader(io.StringIO(text)))
    staked, won = (sum(float(row[key]) for row in rows) for key in ("stake", "win"))
    assert metrics["mean_stake"]["observed"] == pytest.approx(staked / 20000)
    assert metrics["house_edge"]["observed"] == pytest.approx((staked - won) / 20000)

    for name, bets, measure in [("flat.csv", [5], "rtp"), ("mixed.csv", [1, 2, 5], "win_over_stake")]:
        lines = [f"{int(row['stake']) * bets[at % len(bets)]},{int(row['win']) * bets[at % len(bets)]}"
                 for at, row in enumerate(rows)]
        (simulate.folder / name).write_text("\n".join(["stake,win", *lines]))
        audit = simulate.json("audit", name, "--game", "war")
        assert audit["verdict"] == "pass" and audit["checks"][0]["name"] == measure
    (simulate.folder / "mean.csv").write_text("\n".join(["stake,win", *lines]).replace("\n2,3", "\n2,0"))
    assert simulate.json("audit", "mean.csv", "--game", "war", status=1)["verdict"] == "fail"


@pytest.mark.parametrize("terms", [("--goal", 12), ("--max-rounds", 20), ("--goal", 3000)])
def test_a_session_loses_the_element_of_risk_of_what_it_wagers(simulate, terms):
    report = simulate.json("session", "--game", "war", "--bankroll", 6, *terms, "--sessions", 2000, "--seed", 1)
    assert report["verdict"] == "pass"
    assert report["metrics"]["loss_per_unit_wagered"]["exact"] == pytest.approx(EDGE / MEAN_STAKE, rel=1e-4)


def test_the_user_chooses_and_is_told_the_best_choice(simulate):
    text = simulate("play", "-i", "--game", "three-card-poker", "--seed", 2, input="deal\nplay\ndeal\ndeal\n2\n").stdout
    assert "Chooses play, which is best" in text and "Pays 4 for a stake of 2.\nBankroll 1,002." in text
    assert "this round is not over" in text
    assert "Chooses fold; the best choice is play, by 0.303843 bets" in text


def test_a_list_of_values_is_swept(simulate):
    for command in [("exact",), ("run", "--rounds", 1000, "--seed", 1)]:
        parts = simulate.json(*command, "--game", "war", "--set", "params.decks=6,8")["parts"]
        assert [part["name"] for part in parts] == ["params.decks=6", "params.decks=8"]
        assert [round(part["metrics"]["house_edge"]["exact"], 4) for part in parts] == [0.0288, 0.0289]
