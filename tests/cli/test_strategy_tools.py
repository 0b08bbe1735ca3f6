"""Parameters, sweeps, and sessions that are told decision by decision."""

import pytest

SWEEP = ("session", "--game", "roulette", "--strategy", "capped-martingale", "--param", "steps=1,3", "--set",
         "max_bet=3", "--max-rounds", 9, "--sessions", 200, "--seed", 1)


def result(report):
    return {key: value for key, value in report.items() if key != "execution"}


def test_a_sweep_plays_each_value_on_the_same_dice(simulate):
    report = simulate.json(*SWEEP, "--strategy", "flat")
    one, three, flat = report["parts"]
    assert [part["name"] for part in (one, three)] == ["capped-martingale steps=1", "capped-martingale steps=3"]
    assert one["metrics"]["final_bankroll"] == flat["metrics"]["final_bankroll"] != three["metrics"]["final_bankroll"]
    assert [(row["strategy"], row["figures"], row["final_bankroll"]) for row in report["comparison"]] == [
        (part["name"], kind, part["metrics"]["final_bankroll"][kind])
        for part in report["parts"] for kind in ("observed", "exact")]
    assert simulate(*SWEEP).stdout.splitlines()[2] == "Side by side"


@pytest.mark.parametrize("job", [
    SWEEP,
    ("session", "--game", "craps", "--max-shooters", 2, "--sessions", 200, "--seed", 1),
    ("session", "--game", "slot-csv", "--strategy", "paroli", "--max-rounds", 2, "--sessions", 200, "--seed", 1),
])
def test_shards_keep_the_terms(simulate, job):
    for number in (1, 2):
        simulate(*job, "--shard", f"{number}/2", "--checkpoint", f"{number}.state")
    assert result(simulate.json("merge", "1.state", "2.state")) == result(simulate.json(*job))


def test_a_checkpoint_refuses_other_terms(simulate):
    job = ("session", "--game", "craps", "--strategy", "capped-martingale", "--sessions", 64, "--checkpoint", "a.state")
    simulate(*job, "--param", "steps=2", "--max-shooters", 1, status=None)
    assert "digest of strategy 1" in simulate.error(*job, "--param", "steps=3", "--max-shooters", 1)
    assert "max-shooters is 1, not 2" in simulate.error(*job, "--param", "steps=2", "--max-shooters", 2)


def test_a_parameter_has_the_type_of_its_default(simulate):
    (simulate.folder / "mine.lua").write_text("""return { format = 1, params = { n = 1, on = false, bet = "red" },
        decide = function(game) print(game.params) game:quit() end }""")
    told = simulate.json("play", "--game", "roulette", "--strategy", "mine.lua", "--param", "n=1e2",
                         "--param", "on=true", "--param", "bet=17")
    assert told["decisions"][0]["text"] == "{bet = '17', n = 100, on = true}"


@pytest.mark.parametrize("strategy, values, message", [
    ("capped-martingale", ["step=3"], "did you mean 'steps'"),
    ("capped-martingale", ["steps=many"], "give a number"),
    ("capped-martingale", ["steps=0"], "capped-martingale.lua:8: steps must be 1 or more"),
    ("capped-martingale", ["steps=1,000"], "as 1000"),
    ("capped-martingale", ["steps"], "NAME=VALUE"),
    ("capped-martingale", ["steps=2", "steps=3"], "once"),
    ("capped-martingale", ["steps=" + ",".join(map(str, range(1, 34)))], "more than 32"),
    ("flat", ["steps=3"], "no strategy here takes 'steps'"),
])
def test_a_bad_parameter_is_refused(simulate, strategy, values, message):
    options = [word for value in values for word in ("--param", value)]
    assert message in simulate.error("session", "--game", "roulette", "--strategy", strategy, *options)


@pytest.mark.parametrize("terms", [
    ("--game", "craps", "--strategy", "three-point-molly", "--unit", 10, "--bankroll", 90, "--max-shooters", 2),
    ("--game", "slot-csv", "--strategy", "martingale", "--bankroll", 20, "--max-rounds", 15),
])
def test_a_told_session_is_that_of_the_run(simulate, terms):
    def sums(sessions):
        metrics = simulate.json("session", *terms, "--seed", 5, "--sessions", sessions, "--max-states", 0)["metrics"]
        return {name: sessions * metric.get("observed", 0) for name, metric in metrics.items()}

    before, after = sums(69), sums(70)
    told = simulate.json("play", *terms, "--seed", 5, "--session", 70)
    for name in ("rounds_played", "final_bankroll", "total_wagered", "drawdown"):
        assert told["totals"][0][name] == pytest.approx(after[name] - before[name], abs=1e-6)
    assert sum(row["wagered"] for row in told["ledger"]) == told["totals"][0]["total_wagered"]
    assert told["ledger"][-1]["bankroll"] == told["totals"][0]["final_bankroll"]


def test_every_decision_is_told_although_it_repeats(simulate):
    (simulate.folder / "mine.lua").write_text(
        'return { format = 1, decide = function(game) print("\\27[2Jhere") game:bet("red", 1) end }')
    text = simulate("play", "--game", "roulette", "--strategy", "mine.lua", "--max-rounds", 30).stdout
    assert (text.count("here\n  Bets 1 on red\n"), text.count("\nSpin "), "\x1b" in text) == (30, 30, False)


def test_ruin_names_the_stake_that_could_not_be_covered(simulate):
    told = simulate.json("play", "--game", "roulette", "--bet", "straight:17", "--strategy", "martingale",
                         "--bankroll", 10, "--seed", 1)
    assert told["decisions"][-1] == {"after": 3, "kind": "order",
                                     "text": "Cannot cover 8 on straight:17 with a bankroll of 3"}


def test_terms_need_a_session(simulate):
    assert "add --strategy" in simulate.error("play", "--game", "craps", "--goal", 5)
    assert "one session is told at a time" in simulate.error("play", *SWEEP[1:7])
