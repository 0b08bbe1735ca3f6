"""simulate exact with --precision or --rounds, and what a sheet says without them."""

import zipfile

import pytest

REEL = '["A", "B", "S", "W", "C", "A", "B", "C", "B", "C"]'
GAME = f"""format = 1
game = "slot"
bet = 1
max_win = 60
reels = [{REEL}, {REEL}, {REEL}]
pays = {{ A = {{ 3 = 20 }}, B = {{ 3 = 5 }}, C = {{ 2 = 1 }} }}
triggers = [{{ symbol = "S", feature = "free", awards = {{ 2 = 6 }} }}]
features.free = {{ kind = "spins", wild = {{ symbol = "W", sticky = true }} }}
bets.buy = {{ cost = 10, feature = "free", award = 6 }}
"""


@pytest.fixture(autouse=True)
def game(tmp_path):
    (tmp_path / "game.toml").write_text(GAME)


def test_a_sheet_without_the_return_says_so_at_the_top(simulate):
    lines = [line for line in simulate("exact", "--game", "game.toml").stdout.splitlines() if line]
    assert "lacks the return" in lines[1] and "simulate exact --precision" in lines[1] and lines.count(lines[1]) == 1
    assert lines[1] in simulate.json("exact", "--game", "game.toml")["notes"]
    assert "lacks" not in simulate("exact", "--game", "slot").stdout


def test_every_bet_is_filled_to_the_precision_and_exact_figures_stay(simulate):
    bare = simulate.json("exact", "--game", "game.toml")
    sheet = simulate.json("exact", "--game", "game.toml", "--precision", "2%", "--seed", 1)
    assert {name: sheet["metrics"][name] for name in bare["metrics"]} == bare["metrics"]
    assert [row["name"] for row in sheet["simulated_bets"]] == ["base", "buy"]
    for part in sheet, *sheet["parts"]:
        rtp = part["metrics"]["rtp"]
        assert "exact" not in rtp and rtp["observed"] - 0.02 <= rtp["interval"][0] < rtp["interval"][1] <= rtp[
            "observed"] + 0.02
        assert all("interval" in part["metrics"][name] for name in ("std_dev", "volatility_index_95", "max_win_odds"))
    assert sheet["observed_wins"] and sheet["run"]["seed"] == "1"


def test_a_growing_jackpot_adds_to_the_return_and_leaves_the_odds_of_the_cap(simulate, tmp_path):
    jackpot = 'jackpots.pot = { seed = 100, contribution = "20%", must_hit_by = 150 }\n'
    (tmp_path / "pot.toml").write_text(GAME + jackpot)
    plain, grown = (simulate.json("exact", "--game", name, "--rounds", "5e4", "--seed", 1)["metrics"]
                    for name in ("game.toml", "pot.toml"))
    assert grown["max_win_probability"] == plain["max_win_probability"]
    assert grown["rtp"]["observed"] - plain["rtp"]["observed"] == pytest.approx(grown["jackpot_rtp:pot"]["exact"],
                                                                                abs=0.1)


def test_simulated_figures_are_marked_in_every_format(simulate, tmp_path):
    outputs = [word for kind in ("txt", "html", "xlsx", "csv") for word in ("--output", f"par.{kind}")]
    simulate("exact", "--game", "game.toml", "--rounds", "1e4", "--seed", 1, *outputs)
    with zipfile.ZipFile(tmp_path / "par.xlsx") as book:
        assert any(b"Return (simulated)" in book.read(name) for name in book.namelist())
    assert all("Return (simulated)" in (tmp_path / f"par.{kind}").read_text() for kind in ("txt", "html"))
    assert "marked (simulated)" in (tmp_path / "par.csv").read_text()


@pytest.mark.parametrize("claim, verdict", [("rtp>=10%", "pass"), ("rtp<=10%", "fail")])
def test_the_run_answers_a_claim_that_was_open(simulate, claim, verdict):
    command = ("exact", "--game", "game.toml", "--claim", claim)
    assert simulate.json(*command)["verdict"] == "inconclusive"
    assert simulate.json(*command, "--rounds", "5e4", "--seed", 1, status=None)["verdict"] == verdict


def test_a_sheet_that_is_all_exact_plays_nothing(simulate):
    filled = simulate.json("exact", "--game", "slot", "--rounds", "1e12")
    assert filled["metrics"] == simulate.json("exact", "--game", "slot")["metrics"] and "simulated_bets" not in filled


def test_a_sheet_has_its_scripts_and_their_parameters(simulate, tmp_path):
    text = "return {\n  format = 1, params = { a = 1, b = 2.5 },\n  play = function(game) return game.params.a end }\n"
    (tmp_path / "free.lua").write_text(text)
    scripted = 'features.free = { kind = "script", script = "free.lua", params.a = 3 }\n'
    (tmp_path / "game.toml").write_text(GAME[:GAME.index("features.free =")] + scripted)
    sheet = simulate.json("exact", "--game", "game.toml")
    assert [row["text"] for row in sheet["script_text"]] == text.splitlines()
    assert [(row["key"], row["value"]) for row in sheet["script_parameters"]] == [
        ("features.free.params.a", "3"), ("features.free.params.b", "2.5")]


@pytest.mark.parametrize("options, message", [
    ("--seed 1", "add --precision"), ("--rounds 9 --precision 1%", "keep one")])
def test_options_that_do_not_go_together_are_refused(simulate, options, message):
    assert message in simulate.error("exact", "--game", "slot", *options.split())
