"""Games in Lua, through the program."""

import re
from fractions import Fraction
from math import comb

import pytest

DICE = """return {
  format = 1,
  name = "Dice",
  bets = { "six", "even" },
  params = { sides = 6 },
  claims = { rtp = "5/6", even = { rtp = "1/1" } },
  play = function(game)
    local die = game:draw(game.params.sides)
    print("The die shows", die)
    if game.bet == "six" then return die == 6 and 5 or 0 end
    return die % 2 == 0 and 2 or 0, die % 2 == 0 and "<even>" or "odd"
  end,
}
"""
LARGE = "return { format = 1, play = function(game) local n = 0\nfor i = 1, 30 do n = n + game:draw(9) end\n%s end }"


@pytest.fixture
def dice(tmp_path):
    (tmp_path / "dice.lua").write_text(DICE)
    return "dice.lua"


def exact_return(report):
    return Fraction(report["metrics"]["rtp"]["fraction"])


def figures(report):
    return {key: value for key, value in report.items() if key != "execution"}


def test_the_manuals_games_are_solved(simulate, root, tmp_path):
    field, point, *_ = re.findall(r"```lua\n(.*?)```", (root / "docs" / "scripts.md").read_text(), re.DOTALL)
    for text, expected in (field, Fraction(17, 18)), (point, Fraction(5, 6)):
        (tmp_path / "game.lua").write_text(text)
        assert exact_return(simulate.json("exact", "--game", "game.lua")) == expected


def test_keno_is_hypergeometric(simulate):
    pays = {5: 5, 6: 24, 7: 142, 8: 1000, 9: 4500, 10: 10000}
    expected = sum(Fraction(comb(10, n) * comb(70, 20 - n) * pay, comb(80, 20)) for n, pay in pays.items())
    assert exact_return(simulate.json("exact", "--game", "keno", "--bet", "pick:10")) == expected


def test_each_bet_has_a_part_and_its_claims(simulate, dice, tmp_path):
    report = simulate.json("exact", "--game", dice)
    assert [part["name"] for part in report["parts"]] == ["six", "even"]
    (tmp_path / dice).write_text(DICE.replace('"1/1"', '"0.98"'))
    simulate("exact", "--game", dice, status=1)


def test_a_parameter_changes_the_game_and_its_digest(simulate, dice):
    plain = simulate.json("exact", "--game", dice)
    changed = simulate.json("exact", "--game", dice, "--set", "params.sides=8")
    assert exact_return(changed) == Fraction(5, 8)
    assert changed["game"]["digest"] != plain["game"]["digest"]
    assert "did you mean 'sides'" in simulate.error("exact", "--game", dice, "--set", "params.side=8")


def test_a_parameter_changes_the_scripts_own_table(simulate, tmp_path):
    (tmp_path / "game.lua").write_text("local p = { n = 1 } return { format = 1, params = p, play = function() "
                                       "return p.n / 4 end }")
    assert exact_return(simulate.json("exact", "--game", "game.lua", "--set", "params.n=3")) == Fraction(3, 4)
    assert "write params.n" in simulate.error("exact", "--game", "game.lua", "--set", "n=3")


@pytest.mark.parametrize("text", [
    "local params = { n = 1 } local pays = { params.n / 4 }\n"
    "return { format = 1, params = params, play = function() return pays[1] end }",
    "local p = {} p.n = 0 p.n = 1 p.pay = p.n / 4\n"
    "return { format = 1, params = p, play = function(game) return game.params.pay end }",
    "local game = { format = 1, params = { n = 1 } } game.state = { n = game.params.n }\n"
    "function game.play(_, state) return state.n / 4 end return game",
])
def test_a_parameter_is_set_while_the_file_loads(simulate, tmp_path, text):
    (tmp_path / "game.lua").write_text(text)
    assert exact_return(simulate.json("exact", "--game", "game.lua", "--set", "params.n=3")) == Fraction(3, 4)


@pytest.mark.parametrize("text", [
    "local pay = 1\nreturn { format = 1, params = { sides = 2, pay = pay },\n"
    "play = function(game) local p = game.params return READ / p.sides end }",
    "local pay = 1\nlocal p = { sides = 2, pay = pay }\n"
    "return { format = 1, params = p, play = function(game) return READ / p.sides end }",
])
def test_a_second_name_for_the_parameters_reads_only_what_it_names(simulate, tmp_path, text):
    options = "exact", "--game", "game.lua", "--set", "params.pay=3"
    (tmp_path / "game.lua").write_text(text.replace("READ", "pay"))
    assert "game.lua:2: nothing reads the parameter 'pay'" in simulate.error(*options)
    for read in ("p.pay", "p['p' .. 'ay']", "game.params.pay", "(function(all) return all.pay end)(p)"):
        (tmp_path / "game.lua").write_text(text.replace("READ", read))
        assert exact_return(simulate.json(*options)) == Fraction(3, 2)


def game_with_helper(tmp_path, body, call):
    (tmp_path / "game.lua").write_text(f"""local function step(state)
      {body}
    end
    return {{ format = 1, state = {{ n = 0 }}, play = function(game, state)
      if state.n == 1 or game:draw(2) == 1 then return state.n end
      {call}
    end }}""")
    return "exact", "--game", "game.lua"


@pytest.mark.parametrize("call", ["step(state)", "return step(state)", "step(state) state.m = 1"])
def test_a_new_table_for_the_state_is_refused_in_a_helper_too(simulate, tmp_path, call):
    assert "game.lua:2: what is assigned to 'state'" in simulate.error(
        *game_with_helper(tmp_path, "state = { n = 1 }", call))


@pytest.mark.parametrize("body, call", [
    ("state = { n = 1 } return state", "state.n = step(state).n"),
    ("if state.n then state.n = 1 step({}) else state = { n = 5 } end", "step(state) step({})"),
    ("if state.n then state.n = 1 else state = { n = 5 } end", "step(state) return step({})"),
])
def test_a_helper_may_replace_a_table_that_is_not_lost(simulate, tmp_path, body, call):
    assert exact_return(simulate.json(*game_with_helper(tmp_path, body, call))) == Fraction(1, 2)


def test_a_parameter_that_nothing_reads_cannot_be_changed(simulate, tmp_path):
    (tmp_path / "game.lua").write_text("local pay = 1 -- params.pay\n"
                                       "return { format = 1, params = { sides = 2,\npay = pay },"
                                       "play = function(game) return pay / game.params.sides end }")
    options = "exact", "--game", "game.lua", "--set"
    assert "game.lua:3: nothing reads the parameter 'pay'" in simulate.error(*options, "params.pay=3")
    assert exact_return(simulate.json(*options, "params.pay=1", "--set", "params.sides=4")) == Fraction(1, 4)


def test_a_file_reads_the_same_however_it_is_saved(simulate, dice, tmp_path):
    (tmp_path / "DICE.LUA").write_bytes(DICE.replace("\n", "\r\n").encode("utf-16"))
    saved = simulate.json("exact", "--game", "DICE.LUA")
    assert ["read as UTF-16" in warning for warning in saved.pop("warnings")] == [True]
    assert figures(saved) == figures(simulate.json("exact", "--game", dice))


def test_play_tells_the_rounds_of_the_run(simulate, dice):
    told = simulate("play", "--game", dice, "--seed", 4, "--rounds", 200).stdout
    run = simulate.json("--game", dice, "--seed", 4, "--rounds", 200)
    assert told.count("The die shows 6") == told.count("Pays 5") == round(run["metrics"]["rtp"]["observed"] * 40)


def test_the_console_plays_a_script(simulate, dice):
    report = simulate.json("play", "--game", dice, "--seed", 4, "--bankroll", 50, "--script", "-", input="auto 40\n")
    run = simulate.json("--game", dice, "--seed", 4, "--rounds", 40)
    assert report["ledger"][-1]["bankroll"] == 10 + round(run["metrics"]["rtp"]["observed"] * 40)


@pytest.mark.parametrize("text", [DICE, LARGE % "return n / 200"], ids=["recorded", "in Lua"])
def test_shards_merge_without_the_file_on_any_threads(simulate, tmp_path, text):
    (tmp_path / "game.lua").write_text(text)
    options = "--game", "game.lua", "--rounds", 20000, "--seed", 5
    whole = simulate.json(*options, "--threads", 1)
    for shard in 1, 2:
        simulate(*options, "--shard", f"{shard}/2", "--checkpoint", f"{shard}.state")
    (tmp_path / "game.lua").unlink()
    assert figures(simulate.json("merge", "1.state", "2.state")) == figures(whole)


def test_a_fault_in_a_simulated_game_names_its_round(simulate, tmp_path):
    (tmp_path / "game.lua").write_text(LARGE % "return 185 - n")
    message = simulate.error("--game", "game.lua", "--rounds", 20000, "--seed", 1)
    number = re.search(r"in round (\d+), game.lua:3: the pay -\d+ is negative", message)[1]
    assert message == simulate.error("play", "--game", "game.lua", "--round", number, "--seed", 1)


@pytest.mark.parametrize("text, message", [
    ("local n = 0\nreturn { format = 1, play = function(game)\nn = n + 1\nreturn 0 end }", ":3: the change to 'n'"),
    ("return { format = 1, decide = function() end }", "unknown key 'decide'"),
    ("return { format = 1, bets = { 'a', 'a' }, play = print }", "'a' twice"),
    ("return { format = 1, claims = { rtp = 0.9 }, play = print }", "write claims in quotes"),
    ("return {\nformat = 1\nplay = 1 }", "game.lua:3: "),
])
def test_bad_files_are_refused(simulate, tmp_path, text, message):
    (tmp_path / "game.lua").write_text(text)
    assert message in simulate.error("exact", "--game", "game.lua")
