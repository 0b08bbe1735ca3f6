"""Blackjack and video poker, as their pages show them."""

import csv
import re

import pytest

ONE_DECK = ("--game", "blackjack", "--set", "decks=1", "--set", "max_hands=2")


def test_a_printed_chart_reads_back_with_its_return(simulate):
    report = simulate.json("exact", *ONE_DECK, "--set", "surrender=true")
    with open(simulate.folder / "chart.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, report["chart"][0].keys(), delimiter=";")
        writer.writeheader()
        writer.writerows(report["chart"])
    (simulate.folder / "mine.toml").write_text(
        'format = 1\ngame = "blackjack"\ndecks = 1\nmax_hands = 2\nsurrender = true\nplayer.play = "chart.csv"\n')
    mine = simulate.json("exact", "--game", "mine.toml")
    metrics = report["metrics"]
    assert mine["metrics"]["rtp"]["exact"] == metrics["rtp_basic"]["exact"] < metrics["rtp"]["exact"]
    assert mine["chart"] == report["chart"]


def test_the_chart_has_colours_in_html(simulate):
    assert '<td class="play P">P</td>' in simulate("exact", *ONE_DECK, "--format", "html").stdout


def test_a_hand_of_blackjack_is_valued(simulate):
    [row] = simulate.json("exact", *ONE_DECK, "--hand", "K, 6 v 10")["play_values"]
    assert (row["best"], round(row["stand"], 6), round(row["hit"], 6)) == ("hit", -0.542952, -0.506929)


def test_the_holds_of_a_hand_are_ranked(simulate):
    holds = simulate.json("exact", "--game", "video-poker", "--hand", "As ks Q♠ JS 9s")["holds"]
    assert len(holds) == 32
    assert [(row["hold"], row["fraction"]) for row in holds[:2]] == [("J♠ Q♠ K♠ A♠", "866/47"), ("9♠ J♠ Q♠ K♠ A♠", "6")]


def test_pay_tables_are_compared_side_by_side(simulate):
    assert re.search(r"Full house pays +9 +3\n", simulate("compare", "video-poker", "video-poker-deuces").stdout)


@pytest.mark.parametrize("game, hand, message", [
    ("video-poker", "As As Kd Qd Jd", "A♠ twice"),
    ("video-poker", "As Joker Kd Qd Jd", "'joker', which is no card"),
    ("video-poker", "As Kd", "has 2 cards"),
    ("craps", "10 6", "is for blackjack and video poker"),
])
def test_a_faulty_hand_is_refused(simulate, game, hand, message):
    assert message in simulate.error("exact", "--game", game, "--hand", hand)


def test_a_counter_is_narrated_listed_and_run_alike(simulate):
    game = (*ONE_DECK, "--set", "cut_card=45", "--set", 'player={ count = "hi-lo", bets = [0, 1, 3], insurance = 2 }',
            "--rounds", 500, "--seed", 3)
    rows = list(csv.DictReader(simulate("rounds", *game).stdout.splitlines()))
    assert [float(row["pay"]) for row in rows] == [row["pay"] for row in simulate.json("play", *game)["rounds"]]
    net = sum(float(row["win"]) - float(row["stake"]) for row in rows)
    report = simulate.json(*game)
    assert report["metrics"]["rtp"]["observed"] == pytest.approx(1 + net / sum(int(row["bet"]) for row in rows))
    assert "exact" not in report["metrics"]["rtp"]
    assert sum(row["rounds"] for row in report["true_counts"] if row["true_count"] == 1) == sum(
        float(row["true_count"]) == 1 for row in rows)


def test_the_user_chooses_and_is_told_the_best_play(simulate):
    told = simulate("play", *ONE_DECK, "-i", "--seed", 1, input="deal\nstand\n" * 10).stdout
    assert "Choose: stand or hit" in told and "; the best choice is " in told


def test_index_plays_are_read_by_their_headings(simulate):
    def command_with(table):
        (simulate.folder / "indices.csv").write_text(table)
        (simulate.folder / "mine.toml").write_text(
            'format = 1\ngame = "blackjack"\ndecks = 1\nmax_hands = 1\ncut_card = 30\n'
            'player = { count = "hi-lo", indices = "indices.csv" }\n')
        return "exact", "--game", "mine.toml", "--hand", "10 6"

    heading = "hand,dealer,index,at or above,below\n"
    plain = simulate.json(*command_with(heading + "16,10,0,S,H\nA,8,6,1,Ds,S\n"))
    saved = simulate.json(*command_with("Mine,,,,\nIndex,Dealer,Below,At or above,Hand\n0.0,10,H,S,16\n1,6,S,Ds,A8\n"))
    assert saved["game"]["digest"] == plain["game"]["digest"]
    assert "no play below the heading" in simulate.error(*command_with(heading))


def test_a_wrong_answer_repeats_the_question(simulate):
    told = simulate("play", *ONE_DECK, "-i", "--seed", 2, input="deal\nsplit\n").stdout
    assert "'split' is no option. Choose: stand or hit or double." in told


def test_play_offers_no_stake_that_the_bankroll_lacks(simulate):
    told = simulate("play", *ONE_DECK, "-i", "--seed", 2, "--bankroll", 1, input="deal\ndouble\n").stdout
    assert "'double' is no option. Choose: stand or hit." in told


@pytest.mark.parametrize("player", ['{ play = "basic" }', '{ count = "hi-lo", bets = [1, 4, 8], insurance = 0 }'])
def test_play_stakes_what_its_bankroll_covers(simulate, player):
    for seed in (1, 2):
        terms = ("play", *ONE_DECK, "--set", "cut_card=40", "--set", "player=" + player, "-i", "--bankroll", 3,
                 "--seed", seed)
        ledger = simulate.json(*terms, input="auto 60\n")["ledger"]
        for bankroll, row in zip([3] + [row["bankroll"] for row in ledger], ledger):
            assert row["wagered"] <= bankroll
        # An answer tells the earlier rounds again, which must keep their limits.
        asked = simulate.json(*terms, input="auto 5\n" + ("deal\n" + "best\n" * 12) * 10)["ledger"]
        assert [row["bankroll"] for row in asked] == [row["bankroll"] for row in ledger[:15]]


def test_a_session_plays_its_last_bet_with_no_double_or_split(simulate):
    metrics = simulate.json("session", *ONE_DECK, "--bankroll", 1, "--max-rounds", 1, "--seed", 1)["metrics"]
    assert metrics["total_wagered"]["observed"] == 1
    assert metrics["ruin_probability"]["observed"] == pytest.approx(0.48, abs=0.02)


@pytest.mark.parametrize("player, strategy", [
    ('{ count = "hi-lo", bets = [0, 4, 8], insurance = 1 }', "flat"), ('{ play = "basic" }', "martingale")])
def test_a_session_stakes_what_its_bankroll_covers(simulate, player, strategy):
    terms = ("play", *ONE_DECK, "--set", "cut_card=40", "--set", "player=" + player, "--strategy", strategy,
             "--unit", 2, "--bankroll", 21, "--max-rounds", 300, "--seed", 1, "--session", 1)
    ledger = simulate.json(*terms)["ledger"]
    bankroll = 21
    for row in ledger:
        assert row["wagered"] <= bankroll
        bankroll += row["returned"] - row["wagered"]
        assert row["bankroll"] == bankroll
    if strategy == "flat":
        assert bankroll < 2
        told = re.findall(r"back for a stake of ([\d.]+)\.", simulate(*terms).stdout)
        assert [2 * float(stake) for stake in told] == [row["wagered"] for row in ledger]


@pytest.mark.heavy
def test_the_examples_hold_their_claims(simulate, root):
    games = sorted((root / "examples" / "cards").glob("*.toml"))
    for page in ("blackjack.md", "video-poker.md"):
        examples = re.findall(r"```toml\n(format.*?)```", (root / "docs" / page).read_text(), re.DOTALL)
        for number, text in enumerate(examples):
            games.append(simulate.folder / f"{page}-{number}.toml")
            games[-1].write_text(text)
    assert len(games) >= 6
    for game in games:
        assert simulate.json("exact", "--game", game).get("verdict", "pass") == "pass", game
