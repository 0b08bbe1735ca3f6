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


@pytest.mark.parametrize("terms", [("--goal", 12), ("--max-rounds", 20), ("--goal", 200)])
def test_a_session_loses_the_element_of_risk_of_what_it_wagers(simulate, terms):
    options = ("--bankroll", 6, *terms, "--sessions", 2000, "--seed", 1)
    report = simulate.json("session", "--game", "three-card-poker", *options)
    risk = simulate.json("exact", "--game", "three-card-poker")["metrics"]["element_of_risk"]["exact"]
    assert report["verdict"] == "pass"
    assert report["metrics"]["loss_per_unit_wagered"]["exact"] == pytest.approx(risk, rel=1e-4)


def script(simulate, body, arguments=""):
    (simulate.folder / "g.lua").write_text(f"return {{ format = 1, play = function(game{arguments})\n{body} end }}")
    return "--game", "g.lua"


def test_a_short_player_makes_the_best_choice_that_is_covered(simulate):
    game = script(simulate, """if game:draw(2) == 1 then return 0 end
      local extra = tonumber(game:choose{ "2", "1", "0" })
      if extra > 0 then game:stake(extra) end
      return game:draw(4) > 1 and 2 * (1 + extra) or 0""")

    def ruin(money, rounds):
        if money == 0 or rounds == 0:
            return float(money == 0)
        stake = min(money, 3)
        return (4 * ruin(money - 1, rounds - 1) + ruin(money - stake, rounds - 1)
                + 3 * ruin(money + stake, rounds - 1)) / 8

    options = ("session", *game, "--bankroll", 2, "--max-rounds", 6, "--seed", 1)
    report = simulate.json(*options, "--sessions", 4000)
    assert report["verdict"] == "pass"
    assert report["metrics"]["ruin_probability"]["exact"] == pytest.approx(ruin(2, 6))
    told = simulate("play", *game, "--strategy", "flat", "--bankroll", 2, "--max-rounds", 6, "--seed", 1).stdout
    assert "Can afford only some" in told


def test_war_is_played_to_the_last_bet_and_a_forced_stake_is_covered_first(simulate):
    terms = ("--bankroll", 1, "--max-rounds", 1, "--sessions", 2000, "--seed", 1)
    report = simulate.json("session", "--game", "war", *terms)
    assert report["verdict"] == "pass"
    assert report["metrics"]["ruin_probability"]["exact"] == pytest.approx(1 - (288 / 311) / 2)
    assert simulate.json("session", "--game", "war", "--bankroll", 6, "--goal", 12, *terms[4:])["verdict"] == "pass"
    forced = script(simulate, "if game:draw(9) == 1 then game:stake(2) end return game:draw(3) - 1")
    assert "Ruin (cannot cover 3 times the next bet)" in simulate("session", *forced, *terms).stdout


def test_a_run_plays_the_best_play_of_a_large_game_that_has_no_rule(simulate):
    # The large state makes each path count as many, which passes the usual limit quickly.
    game = script(simulate, """if not state[1] then
        for place = 1, 30 do state[place] = string.rep("x", 1000) end
        return
      end
      if state.won then return game:draw(5) % 2 == 0 and 7 or 2 end
      local die = game:draw(6)
      if game:choose{ "raise", "fold" } == "fold" then return 0 end
      game:stake(1)
      if die + game:draw(2400) % 6 < 7 then return 0 end
      state.won = true""", ", state")
    assert "not solved" in simulate("exact", *game).stdout
    options = (*game, "--rounds", 60, "--seed", 1)
    rtp = simulate.json("run", *options, "--threads", 1)["metrics"]["rtp"]
    assert rtp["exact"] == pytest.approx((4 * (2 + 3 + 4 + 5) / 6 - 4) / 6)
    assert simulate.json("play", *options)["metrics"]["rtp"]["observed"] == pytest.approx(rtp["observed"])


def test_the_deviation_of_a_game_with_unlimited_stakes_has_a_useful_interval(simulate):
    game = script(simulate, """local die = game:draw(6)
      if game:choose{ "keep", "again" } == "keep" then return die / 5 end
      game:stake(0.2)""")
    deviation = simulate.json("run", *game, "--rounds", 200000, "--seed", 1)["metrics"]["std_dev"]
    low, high = deviation["interval"]
    assert 0.2 < low < 0.08 ** 0.5 < high < 0.4
    assert deviation.get("standard_error") is None


def test_the_user_chooses_and_is_told_the_best_choice(simulate):
    text = simulate("play", "-i", "--game", "three-card-poker", "--seed", 2, input="deal\nplay\ndeal\ndeal\n2\n").stdout
    assert "Chooses play, which is best" in text and "Pays 4 for a stake of 2.\nBankroll 1,002." in text
    assert "this round is not over" in text
    assert "Chooses fold; the best choice is play, by 0.303843 bets" in text


SLOT = """
format = 1
game = "slot"
reels = [["A", "S"], ["A", "S"]]
pays = { A = { 2 = 1 } }
triggers = [{ symbol = "S", feature = "offer", awards = { 2 = 1 } }]
[features.offer]
kind = "choice"
prizes = [{ pay = 1 }, { feature = "dice", award = 1 }, { pay = 0.5 }]
[features.dice]
kind = "script"
script = "dice.lua"
"""
DICE = """return { format = 1, play = function(game)
  local die = game:draw(4)
  return game:choose{ "keep", "again" } == "keep" and die / 2 or game:draw(4) / 2
end }"""


def test_a_slot_and_its_script_choose(simulate):
    (simulate.folder / "g.toml").write_text(SLOT)
    (simulate.folder / "dice.lua").write_text(DICE)
    # The die is worth 1.5 with the best play, and 1 with the worst.
    metrics = simulate.json("exact", "--game", "g.toml")["metrics"]
    assert (metrics["rtp"]["exact"], metrics["rtp_worst"]["exact"]) == (1 / 4 + 1.5 / 4, 1 / 4 + 0.5 / 4)
    options = ("--game", "g.toml", "--rounds", 400, "--seed", 1)
    run = simulate.json("run", *options)
    assert run["verdict"] == "pass"
    assert simulate.json("play", *options)["metrics"]["rtp"]["observed"] == run["metrics"]["rtp"]["observed"]
    typed = "spin\n1\n" * 20 + "spin\n2\nkeep\n" * 20
    text = simulate("play", "-i", "--game", "g.toml", "--seed", 1, input=typed).stdout
    assert "by 0.5 bets on average" in text and "Choose: keep or again." in text


def test_a_game_that_is_only_simulated_counts_its_names(simulate):
    (simulate.folder / "g.lua").write_text("""return { format = 1, play = function(game)
      local number = game:draw(1 << 32)
      if number % 4 == 0 then return 3, "a # of 4" elseif number % 2 == 1 then return 0, "odd" end
      return 0
    end }""")
    options = ("run", "--game", "g.lua", "--seed", 1, "--checkpoint", "g.state", "--rounds")
    simulate(*options, 9000)
    resumed = simulate.json(*options, 20000)
    assert resumed["outcomes"] == simulate.json(*options[:5], "--rounds", 20000)["outcomes"]
    counts = {row["name"]: row["count"] for row in resumed["outcomes"]}
    assert counts == pytest.approx({"a # of 4": 5000, "odd": 10000, "(other)": 5000}, abs=300)
    assert sum(row["count"] for row in resumed["pay_ranges"]) == 20000


def test_a_list_of_values_is_swept(simulate):
    for command in [("exact",), ("run", "--rounds", 1000, "--seed", 1)]:
        parts = simulate.json(*command, "--game", "war", "--set", "params.decks=6,8")["parts"]
        assert [part["name"] for part in parts] == ["params.decks=6", "params.decks=8"]
        assert [round(part["metrics"]["house_edge"]["exact"], 4) for part in parts] == [0.0288, 0.029]


def test_a_slot_that_is_played_by_a_rule_does_not_claim_the_best_play(simulate):
    (simulate.folder / "g.toml").write_text(SLOT + '[features.wheel]\nkind = "wheel"\nprizes = [{ pay = 9 }]\n')
    (simulate.folder / "dice.lua").write_text("""return { format = 1, starts = { "wheel" }, play = function(game)
      if game:choose{ "cash", "wheel", rule = "cash" } == "wheel" then game:start("wheel", 1) end
      return 2
    end }""")
    text = simulate("exact", "--game", "g.toml").stdout
    assert "The best play of dice.lua is not solved" in text and "are for the best play" not in text
    assert "can never start" not in str(simulate.json("exact", "--game", "g.toml"))
    (simulate.folder / "dice.lua").write_text(DICE)
    assert "is not solved" not in simulate("exact", "--game", "g.toml").stdout


def test_the_rule_of_a_slots_script_is_valued_beside_the_best(simulate):
    (simulate.folder / "g.toml").write_text(SLOT)
    (simulate.folder / "dice.lua").write_text(DICE.replace('"again" }', '"again", rule = "keep" }'))
    metrics = simulate.json("exact", "--game", "g.toml")["metrics"]
    assert (metrics["rtp"]["exact"], metrics["rtp_rule"]["exact"]) == (1 / 4 + 1.5 / 4, 1 / 4 + 1.25 / 4)


def card_game(simulate, body):
    text = f"return {{ format = 1, play = function(game) local cards = game:deck(1):deal(2)\n{body} end }}"
    (simulate.folder / "g.lua").write_text(text)
    return "exact", "--game", "g.lua"


def test_a_choice_may_go_by_the_order_of_a_deal_but_a_pay_may_not(simulate):
    fold = 'if game:choose{ "play", "fold" } == "fold" then return 0.5 end '
    assert "order of the cards" in simulate.error(
        *card_game(simulate, fold + "return cards[1].rank > cards[2].rank and 2 or 0"))
    keep = 'return cards[game:choose{ "first", "second" } == "first" and 1 or 2].rank == 14 and 1 or 0'
    metrics = simulate.json(*card_game(simulate, fold + keep))["metrics"]
    assert metrics["rtp"]["exact"] == pytest.approx(1 - 0.5 * (48 * 47) / (52 * 51))


def test_a_single_card_is_not_taken_for_an_empty_list(simulate):
    body = "return poker.rank(game:deck(1):deal(5), cards[1], cards[2]) and 1"
    assert "put a single card in braces" in simulate.error(*card_game(simulate, body))


@pytest.mark.parametrize("suit", [1, 2, 3, 4])
def test_a_royal_flush_in_a_special_suit_is_found(simulate, suit):
    (simulate.folder / "g.lua").write_text("""return { format = 1, suits_alike = true, play = function(game)
      local hand = game:deck(1):deal(5)
      return select(2, poker.rank(hand)) == "royal_flush" and hand[1].suit == %d and 1000 or 0
    end }""" % suit)
    assert "suits are swapped" in simulate.error("exact", "--game", "g.lua")
