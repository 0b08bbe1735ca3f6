"""Games that carry a state from round to round, through every command."""

import csv
import io
from fractions import Fraction

import pytest

# After three losses in a row, the next round pays three times as much.
STREAK = """
  local won = game:draw(4) == 1
  local pay = won and (carry.n == 3 and 6 or 2) or 0
  carry.n = (won or carry.n == 3) and 0 or carry.n + 1
  return pay
"""
# A cycle gets to 0, 1, 2 and 3 losses with weights 64, 48, 36 and 27.
STREAK_RTP = Fraction(1, 2) + Fraction(27, 175)
# It counts its rounds for ever, so it cannot be solved, and pays on every 5,000th.
CLOCK = "carry.n = carry.n + 1; return carry.n % 5000 == 0 and 4000 or 0"


@pytest.fixture(name="script")
def script_fixture(tmp_path):
    def write(body, carry="{ n = 0 }", arguments="game, state, carry"):
        path = tmp_path / "game.lua"
        path.write_text(f"return {{ format = 1, carry = {carry},\nplay = function({arguments})\n{body}\nend }}")
        return path
    return write


def pays(simulate, game, *options):
    listed = simulate("rounds", "--game", game, "--seed", 3, *options).stdout
    return [float(row["pay"]) for row in csv.DictReader(io.StringIO(listed))]


def test_exact_gives_the_long_run_and_the_worth_of_each_state(simulate, script):
    report = simulate.json("exact", "--game", script(STREAK))
    assert Fraction(report["metrics"]["rtp"]["fraction"]) == STREAK_RTP
    rows = report["carried_returns"]
    assert [row["next_rtp"] for row in rows] == pytest.approx([0.5, 0.5, 0.5, 1.5])
    assert [row["rtp_to_reset"] for row in rows] == pytest.approx([float(STREAK_RTP), 0.5 + 9 / 37, 0.5 + 3 / 7, 1.5])
    assert report["metrics"]["advantage_share"]["exact"] == pytest.approx(27 / 175)


def test_a_state_that_never_comes_back_is_solved_with_its_calls_and_stakes(simulate, script):
    body = """if not state.die then
                state.die = game:draw(3); game:stake(1); carry.last, state.old = state.die, carry.last; return
              end
              return carry.last == state.old and 5 or 0"""
    game = script(body, "{ last = 0 }")
    report = simulate.json("--game", game, "--rounds", 20_000, "--seed", 1)
    assert Fraction(report["metrics"]["rtp"]["fraction"]) == Fraction(2, 3)
    assert report["verdict"] == "pass"


def test_an_unsolved_state_is_never_broken(simulate, script):
    game = script(CLOCK)
    for threads in (1, 3):
        report = simulate.json("--game", game, "--rounds", 20_000, "--seed", 1, "--threads", threads)
        assert report["metrics"]["rtp"]["observed"] == 0.8
    assert simulate.json("play", "--game", game, "--round", 15_000, "--seed", 1)["rounds"][0]["pay"] == 4000


def test_a_solved_state_that_outlasts_a_block_is_never_broken(simulate, script):
    game = script("carry.n = (carry.n + 1) % 5000; return carry.n == 0 and 4000 or 0")
    for threads in (1, 3):
        report = simulate.json("--game", game, "--rounds", 60_000, "--seed", 1, "--threads", threads)
        assert report["metrics"]["rtp"]["observed"] == report["metrics"]["rtp"]["exact"] == 0.8
    assert pays(simulate, game, "--round", 14_999, "--rounds", 3) == [0, 4000, 0]


@pytest.mark.parametrize("start, rounds, verdict", [
    (1000, 1200, "inconclusive"), (1000, 30_000, "pass"), (3000, 10_000, "inconclusive"), (3000, 30_000, "pass")])
def test_a_slow_start_is_no_failure(simulate, script, start, rounds, verdict):
    game = script(f"carry.n = math.min(carry.n + 1, {start}); return carry.n < {start} and 0 or game:draw(2) - 1")
    assert simulate.json("--game", game, "--rounds", rounds, "--seed", 1)["verdict"] == verdict


@pytest.mark.parametrize("body", [
    "game:stake(carry.n); carry.n = game:draw(2) - 1; return game:draw(3)",
    "game:stake(carry.n); carry.n = game:deck(1):deal(1)[1].rank % 2; return game:draw(3)",
    "carry.n = (carry.n + 1) % 2500; return game:draw(2) - 1",
])
def test_a_resumed_run_is_the_same_as_a_whole_one(simulate, script, tmp_path, body):
    options = ("--game", script(body), "--seed", 1, "--rounds")
    simulate.json(*options, 9000, "--checkpoint", tmp_path / "run.state")
    resumed = simulate.json(*options, 18_000, "--checkpoint", tmp_path / "run.state")
    assert resumed["metrics"] == simulate.json(*options, 18_000)["metrics"]


@pytest.mark.parametrize("name, block", [("streak", 8192), ("slot-meter", 262_144)])
def test_every_command_plays_the_same_rounds(simulate, script, tmp_path, name, block):
    game = script(STREAK) if name == "streak" else name
    options = ("--game", game, "--rounds", block + 300, "--seed", 3)
    whole = simulate.json(*options, "--threads", 1)
    assert whole["verdict"] == "pass"
    first = simulate.json("--game", game, "--rounds", block, "--seed", 3)["metrics"]["rtp"]["observed"]
    last = pays(simulate, game, "--round", block + 1, "--rounds", 300)
    assert whole["metrics"]["rtp"]["observed"] * (block + 300) == pytest.approx(first * block + sum(last))
    told = simulate.json("play", "--game", game, "--round", block + 1, "--rounds", 300, "--seed", 3)
    assert [row["pay"] for row in told["rounds"]] == pytest.approx(last)
    shards = [tmp_path / f"{shard}.state" for shard in (1, 2)]
    for shard, path in enumerate(shards, 1):
        simulate.json(*options, "--shard", f"{shard}/2", "--checkpoint", path)
    assert simulate.json("merge", *shards)["metrics"] == whole["metrics"]


def test_a_session_starts_from_the_reset_and_keeps_its_stake(simulate, script):
    game = script("carry.n = (carry.n + 1) % 4; return carry.n == 0 and 3 or 0")
    options = ("session", "--game", game, "--bankroll", 10, "--max-rounds", 7, "--sessions", 50, "--seed", 1)
    assert simulate.json(*options)["metrics"]["final_bankroll"]["observed"] == 6
    assert "must stake the same" in simulate.error(*options, "--strategy", "martingale")


@pytest.mark.parametrize("arguments, words", [
    (("carry = { n = 0 }; return 1",), "would be lost"),
    (("return 1", "3"), "make it a table"),
    (("return 1", "{}", "game"), "third argument"),
    (("carry.n = print; return 1",), "'carry' has the rules"),
    (("local last = carry.n; carry.n = game:deck(1):deal(2)[1].rank; return last",), "order of the cards"),
    (("return game:choose{ 'a', 'b' } == 'a' and 1 or 0",), "both 'carry' and game:choose"),
])
def test_a_faulty_carry_is_refused(simulate, script, arguments, words):
    assert words in simulate.error("exact", "--game", script(*arguments))


@pytest.mark.parametrize("setting, words", [
    ("jackpots.mini.must_hit_by=10", "more than the seed"),
    ("jackpots.mini.contribution=0", "above 0"),
    ("meter.at=0", "at"),
])
def test_a_faulty_meter_or_jackpot_is_refused(simulate, setting, words):
    assert words in simulate.error("exact", "--game", "slot-meter", "--set", setting)


def test_an_audit_is_refused(simulate, script, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("stake,win\n1,0\n1,2\n1,0\n")
    for game in (script(STREAK), "slot-meter"):
        assert "carries a state" in simulate.error("audit", log, "--game", game)
