"""Craps from the command line: the list of bets, house rules from a file, and narration."""

from fractions import Fraction

import pytest

# Ethier, The Doctrine of Chances, chapter 15, and the Wizard of Odds' craps tables.
EDGES = {
    "pass": "7/495", "come": "7/495", "dont-pass": "3/220", "dont-come": "3/220", "pass-odds": "0",
    "dont-pass-odds": "0", "come-odds:4": "0", "dont-come-odds:9": "0", "put:6": "1/11", "place:4": "1/15",
    "place:9": "1/25", "place:6": "1/66", "buy:4": "1/21", "lay:4": "1/41", "lay:5": "1/31", "lay:8": "1/25",
    "hard:4": "1/9", "hard:8": "1/11", "big:6": "1/11", "field": "1/18", "any-seven": "1/6", "any-craps": "1/9",
    "two": "5/36", "three": "1/9", "eleven": "1/9", "twelve": "5/36", "horn": "1/8", "world": "2/15",
    "c-and-e": "1/9", "hop:3-4": "1/9", "hop:2-2": "5/36", "small": "139241/760760", "tall": "139241/760760",
    "all": "4959941501491/24067258815600",
}
LOADED = "dice = [[10, 10, 10, 10, 10, 13], [1, 1, 1, 1, 1, 1]]"


@pytest.fixture
def house(tmp_path):
    def write(keys):
        (tmp_path / "house.toml").write_text(f'format = 1\ngame = "craps"\n{keys}\n')
        return "house.toml"
    return write


def test_exact_lists_every_bet_and_the_hand(simulate):
    report = simulate.json("exact", "--game", "craps")
    parts = {part["name"]: part for part in report["parts"]}
    assert list(parts) == [bet["name"] for bet in simulate.json("list", "--game", "craps")["bets"]]
    for bet, edge in EDGES.items():
        assert Fraction(parts[bet]["metrics"]["house_edge"]["fraction"]) == Fraction(edge), bet
    assert parts["fire"]["metrics"]["house_edge"]["exact"] == pytest.approx(0.2076275049817825)
    assert parts["pass"]["metrics"]["house_edge_per_round"]["fraction"] == "7/1671"
    assert parts["world"]["metrics"]["win_probability"]["fraction"] == "1/6"
    assert parts["place:6"]["notes"] == ["7 to 6"]
    assert report["metrics"]["rolls_per_hand"]["fraction"] == "1671/196"
    assert {row["rolls"]: round(row["one_in"]) for row in report["hand_lengths"]}[154] == 5_590_264_072


@pytest.mark.parametrize("keys, bet, metric, value", [
    ("crapless = true", "pass", "house_edge", "373/6930"),
    ("crapless = true", "place:3", "house_edge", "1/16"),
    ('vig = "on-win"', "buy:4", "house_edge", "1/60"),
    ('vig = "on-win"', "lay:6", "house_edge", "1/44"),
    ("field = { 2 = 2, 12 = 3 }", "field", "house_edge", "1/36"),
    ("bar = 3", "dont-pass", "house_edge", "41/990"),
    ("off_on_come_out = []", "place:6", "house_edge_per_round", "1/216"),
    ("off_on_come_out = []", "come-odds:4", "win_probability", "1/3"),
    ('pays.any-craps = "15 to 2"', "any-craps", "house_edge", "1/18"),
    ("chip = 25", "place:6", "house_edge", "1/66"),
    ("", "pass-odds", "win_probability", "67/165"),
    ("", "pass-odds", "rolls_per_round", "196/55"),
    (LOADED, "hop:6-1", "win_probability", "23/378"),
])
def test_house_rules_give_their_figures(simulate, house, keys, bet, metric, value):
    assert simulate.json("exact", "--game", house(keys), "--bet", bet)["metrics"][metric]["fraction"] == value


def test_a_false_claim_about_any_bet_fails_the_list(simulate, house):
    report = simulate.json("exact", "--game", house('[claims."hard:8"]\nhouse_edge = "1/9"'), status=1)
    assert [part["name"] for part in report["parts"] if part.get("verdict") == "fail"] == ["hard:8"]


def test_the_digest_follows_the_rules_alone(simulate, house):
    def digest(keys):
        return simulate.json("list", "--game", house(keys))["game"]["digest"]
    assert digest("") == digest('odds = "3-4-5"\nlay_odds = 6\nfield = { 12 = 2 }\npays.place = { 6 = "14:12" }\n'
                                'dice = [[2, 2, 2, 2, 2, 2], [1, 1, 1, 1, 1, 1]]\nvig_rate = "5.0%"\n'
                                'off_on_come_out = ["buy", "come-odds", "place"]')
    changes = ["", "crapless = true", "dont_bets = false", "bar = 2", "odds = 5", "lay_odds = 5", "field = { 2 = 3 }",
               "off_on_come_out = []", "stays_up = []", 'vig = "on-win"', 'vig_rate = "4%"', 'buy_vig_of = "win"',
               'lay_vig_of = "stake"', 'vig_rounding = "up"', "vig_refunded = false", "both_sides = false",
               "bets_on_point = false", "bets_while_off = false", "any_seven_ends_all = false", "chip = 5",
               "min_bet = 5", "max_bet = 5", LOADED, "pays.all = 175", "pays.fire = { 3 = 6 }",
               "pays.hard = { 4 = 8 }", "pays.place = { 4 = 2 }"]
    assert len({digest(keys) for keys in changes}) == len(changes)


@pytest.mark.parametrize("keys, fix", [
    ('odds = "10x"', "a whole multiple"),
    ("field = { 13 = 2 }", "unknown key '13'"),
    ("pays.any-craps = 7.5", '"15:2"'),
    ('pays.two = "1:0"', '"15:2"'),
    ("pays.hard = { 5 = 7 }", "Known: 4, 6, 8, 10"),
    ("pays.anyseven = 4", "did you mean 'any-seven'"),
    ("vig_rate = 5", "percentage"),
    ("bar = 7", "2, 3, 12"),
    ('off_on_come_out = ["pass"]', "unknown value 'pass'"),
    ("max_bet = 5\nmin_bet = 10", "from 10"),
    ("dice = [[1, 1, 1, 1, 1, 0], [1, 1, 1, 1, 1, 1]]", "from 1"),
    ("dice = [[1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1]]", "give it 6"),
    ("dice = [[1, 1, 1, 1, 1, 65531], [1, 1, 1, 1, 1, 65531]]", "smaller weights"),
])
def test_a_bad_rule_is_refused_with_its_line(simulate, house, keys, fix):
    message = simulate.error("exact", "--game", house(keys))
    assert "house.toml:3" in message and fix in message


@pytest.mark.parametrize("bet", ["pass", "come-odds:6", "hard:10"])
def test_loaded_dice_pass_their_own_checks_and_fail_the_fair_ones(simulate, house, bet):
    run = ("--game", house(LOADED), "--bet", bet, "--rounds", "1e6", "--seed", 1)
    assert simulate.json(*run)["verdict"] == "pass"
    report = simulate.json(*run, "--against", "craps", status=1)
    assert all("probability" in outcome for outcome in report["outcomes"])


@pytest.mark.parametrize("bet", ["pass", "pass-odds", "fire"])
def test_a_narrated_round_is_the_simulated_one(simulate, bet):
    game = ("--game", "craps", "--bet", bet, "--seed", 5)
    told = simulate.json("play", *game)
    run = simulate.json(*game, "--rounds", 1)
    outcome = next(outcome for outcome in run["outcomes"] if outcome["count"])
    assert told["rounds"][0]["result"].startswith(outcome["name"])
    waits = sum(event["text"] in ("The bet is made", "The bet cannot be made yet") for event in told.get("events", []))
    assert len(told["scenes"]) - waits == run["metrics"]["rolls_per_round"]["observed"]
