"""What changes a window or what its cells are worth, on windows that are worked out by hand."""

import json

import pytest

from test_slot_mechanics import reels, starts

WAYS = "ways = true\nbet = 1\n"
ANYWHERE = "pay_anywhere = true\nbet = 1\n"
BY_COUNT = "pays = { A = { 1 = 1, 2 = 2, 3 = 3, 4 = 4 } }\n"
COUNTS_A = "rows = 2\n" + ANYWHERE + BY_COUNT
COLLECTS = 'cash = { symbol = "C", values = 1.25, collector = "V" }\n'
ONE_A = "pays = { A = { 1 = 1 } }\n"


def modifier(kind, keys):
    return f'[[modifiers]]\nkind = "{kind}"\n{keys}\n'


@pytest.fixture
def scripted(tmp_path):
    def scripted(body):
        (tmp_path / "m.lua").write_text(f"return {{ format = 1,\nplay = function(game)\n{body} end }}")
        return modifier("script", 'script = "m.lua"')
    return scripted


@pytest.mark.parametrize("text, credits", [
    # The ways are (1 + 2) x (3 + 1 wild of x2).
    (reels("AD", "TW") + "rows = 2\n" + WAYS + 'pays = { A = { 2 = 1 } }\nwild = { symbol = "W", multiplier = 2 }\n'
     'split = { D = { symbol = "A", times = 2 }, T = { symbol = "A", times = 3 } }', 15),
    (reels("D", "A") + WAYS + 'pays = { A = { 2 = 1 } }\nsplit = { D = { symbol = "A", times = 4 } }', 4),
    (reels("A", "A", ".") + WAYS + 'pays = { A = { 3 = 1 } }\ntop_row = { strip = ["A"], on_reels = [2, 3] }', 2),
    (reels("A.", "A.") + 'pays = { A = { 2 = 1 }, B = { 2 = 10 } }\ntumble.reels = [["B"], ["C"]]', 1),
    (reels("C", "C", "V", "V") + COLLECTS + "bet = 2\npays = { C = { 2 = 100 } }", 110),
    (reels("C", "V") + COLLECTS + "cash_multiplier = 4\nmultiplier = 3\npays = { A = { 2 = 1 } }", 15),
    # The cash falls, and neither the tumble nor the multiplier symbol multiplies it.
    (reels("CA.M", "VA..") + "rows = 2\nlines = [[2, 2]]\npays = { A = { 2 = 10 } }\ntumble.multipliers = [2, 7]\n"
     'multiplier_symbol = { symbol = "M", values = 3 }\n' + COLLECTS, 60 + 1.25),
    # A cash symbol that is wild has both values.
    (reels("A", "C", "V") + COLLECTS + 'pays = { A = { 2 = 1 } }\nwild = { symbol = "C", multiplier = 5 }', 6.25),
    (reels("A.AAA", "A.AAA") + "pays = { A = { 2 = 1 } }\ntumble = true\ncell_multipliers.steps = [1, 2, 5]",
     1 + 1 + 4 + 10),
    (starts('kind = "spins"\ncell_multipliers = { steps = [3, 4], keep = true }\n' + reels("A", "A"), 4),
     1 + 6 + 8 + 8),
    (reels("..", "S.") + COUNTS_A + 'scatter.symbol = "S"\n' + modifier("place", 'symbol = "A"\ncount = 9'), 3),
    (reels("A.", "..") + COUNTS_A + modifier("place", 'symbol = "A"\ncount = 2'), 3),
    (reels("A.", "..") + COUNTS_A + modifier("place", 'symbol = "A"\ncount = 2\non_reels = [1]'), 2),
    (reels("A.", "..") + COUNTS_A + modifier("place", 'symbol = "A"\ncount = 2\nchance = 0'), 1),
    (reels("A", ".") + 'pays = { A = { 2 = 1 } }\nwild = { symbol = "W", multiplier = [1, 7] }\n'
     + modifier("place", 'symbol = "W"\ncount = 1\non_reels = [2]'), 7),
    (reels("JQ", "K.") + COUNTS_A + 'groups.low = ["J", "Q"]\n' + modifier("replace", 'from = "low"\nsymbol = "K"')
     + modifier("replace", 'from = "K"\nsymbol = "A"'), 3),
    (reels("..", "S.") + COUNTS_A + 'scatter.symbol = "S"\ntop_row = { strip = ["."], on_reels = [2] }\n'
     + modifier("block", 'symbol = "A"\nsize = [2, 2]'), 3),
    (reels("AS", "..", "S.") + COUNTS_A + 'scatter = { symbol = "S", pays = { 4 = 100 } }\n'
     + modifier("sync", "on_reels = [1, 2, 3]"), 102),
    (reels("A", "W", ".") + 'pays = { A = { 3 = 1 } }\nwild = { symbol = "W", multiplier = [1, 2, 9] }\n'
     'wild_combine = "sum"\n' + modifier("sync", "on_reels = [2, 3]"), 4),
    # The first reel moves up and the second down, and the third has all of its topmost stack in view.
    (reels("..AA.", "A...AAA", "A.AA.") + "rows = 3\n" + WAYS + "pays = { A = { 3 = 1 } }\n"
     + modifier("nudge", 'symbol = "A"'), 2 * 3 * 2),
])
def test_a_window_pays_what_the_rules_say(spin, text, credits):
    assert spin(text) == credits


def test_a_placed_wild_sticks_at_once(spin):
    feature = 'kind = "spins"\npays = { W = { 1 = 1, 2 = 10, 3 = 100 } }\npay_anywhere = true\n' \
        'wild = { symbol = "W", sticky = true }\nmodifiers = [{ kind = "place", symbol = "W", count = 1 }]\n'
    assert spin(starts(feature + reels(".", ".", "."), 4)) == 211


def test_a_script_changes_all_but_the_scatters(spin, scripted):
    assert spin(reels("..", "S.") + COUNTS_A + 'scatter.symbol = "S"\n'
                + scripted('game.window:fill(game.window:mask(), "A")')) == 3


def test_a_script_reads_and_sets_cash_in_bets(spin, scripted):
    body = 'local _, cash = game.window:get(1, 1)\n' \
        'game.window:set(2, 1, "C", cash + game.window:find("C")[1].value + 0.0001)'
    assert spin(reels("C", ".", "V") + ONE_A + COLLECTS + "bet = 2\n" + scripted(body)) == 7.5002


def test_a_scripted_spin_lands_windows_that_a_script_has_modified(simulate, write, scripted, tmp_path):
    keys = reels("A.", "..") + COUNTS_A
    placed = scripted('game.window:set(2, game:draw(2), "A")') + 'chance = "1/4"'
    (tmp_path / "s.lua").write_text("return { format = 1, play = function(game) return game:land():pay() end }")
    game = write(keys + 'script = "s.lua"\n' + placed)
    assert simulate.json("exact", "--game", game)["metrics"]["rtp"]["exact"] == 1.25


@pytest.mark.parametrize("body", ["game:land()", "game:pay(1)", "game.window:tumble()", "return 5"])
def test_a_modifier_only_changes_its_window(simulate, write, scripted, body):
    message = simulate.error("--game", write(reels("A.") + ONE_A + scripted(body)), "--rounds", 5)
    assert "m.lua:" in message and "a modifier cannot" in message


@pytest.mark.parametrize("weights", ["[[0.5, 1.125], [2.25, 1]]", '"points.csv"', '"commas.csv"'])
def test_weights_may_have_decimals(simulate, write, tmp_path, weights):
    (tmp_path / "points.csv").write_text("Reel 1,Reel 2\n0.5,2.25\n1.125,1\nRTP,0.96\n")
    (tmp_path / "commas.csv").write_text("Reel 1;Reel 2\n0,5;2,25\n1,125;1\n")
    game = write(reels("A.", "A.") + f"weights = {weights}\npays = {{ A = {{ 2 = 1 }} }}")
    report = simulate.json("exact", "--game", game)
    assert report["metrics"]["rtp"]["fraction"] == "36/169"
    assert "1.125" in json.dumps(report)


def test_a_weight_that_could_be_thousands_is_asked_about(simulate, write, tmp_path):
    (tmp_path / "w.csv").write_text("Reel 1\n1.125\n3\n")
    assert "thousands" in simulate.error("exact", "--game", write(reels("A.") + 'weights = "w.csv"\n' + ONE_A))


def test_cash_may_have_its_decimals_without_quotes(simulate, write):
    def digest(values):
        text = reels("C", "V") + ONE_A + f'cash = {{ symbol = "C", values = {values}, collector = "V" }}'
        return simulate.json("--game", write(text), "--rounds", 1)["game"]["digest"]
    assert digest("{ 0.5 = 9, 0.25 = 2, 20 = 1 }") == digest('{ 20 = 1, "0.25" = 2, "0.5" = 9 }') != digest("20")


@pytest.mark.parametrize("keys", ['top_row = { strip = ["W"], on_reels = [2] }', 'tumble.reels = [["."], ["W", "."]]'])
def test_a_sync_onto_the_first_reel_of_ways_is_refused_only_if_it_can_copy_a_wild(simulate, write, keys):
    rules = WAYS + f'wild.symbol = "W"\npays = {{ A = {{ 2 = 1 }} }}\n{keys}\n' + modifier("sync", "on_reels = [2, 1]")
    report = simulate.json("--game", write(reels("AA.", "A.") + rules), "--rounds", 2000)
    # Both reels show the second reel's A in half of the spins, and a wild in the top row makes a second way.
    assert report["metrics"]["rtp"]["fraction"] == ("1" if "top_row" in keys else "1/2")
    assert "first reel" in simulate.error("exact", "--game", write(reels("AA.", "AW") + rules))


GAME = reels("A.", "AW") + "pays = { A = { 2 = 1 } }\n"
MYSTERY = GAME + 'mystery = { symbol = "W", reveals = "A" }\n'


@pytest.mark.parametrize("text, line, words", [
    (GAME + 'top_row = { strip = ["A"], on_reels = [2] }', 5, "does not go with lines"),
    (GAME + WAYS + 'rows = 12\ntop_row = { strip = ["A"], on_reels = [2] }', 8, "at most 12 cells"),
    (GAME + WAYS + 'wild.symbol = "W"\ntop_row = { strip = ["W"], on_reels = [1] }', 7, "first reel"),
    (GAME + 'split = { W = { symbol = "A", times = 2 } }', 5, "only in ways"),
    (GAME + WAYS + 'split = { A = { symbol = "A", times = 2 } }', 7, "out of [pays]"),
    (GAME + WAYS + 'mystery = { symbol = "W", reveals = "A" }\nsplit = { W = { symbol = "A", times = 2 } }', 8,
     "revealed before"),
    (GAME + 'tumble.reels = [["A"]]', 5, "give each reel a strip"),
    (GAME + "weights = [[1, 1], [0.00001, 1]]", 5, "four decimals"),
    (GAME + "weights = [[1, 1], [0.0001, 500000]]", 5, "fewer decimals"),
    (GAME + 'cash = { symbol = "W", values = { big = 1 } }', 5, "amounts in bets"),
    (GAME + 'cash = { symbol = "W", values = { 1 = 1, "1.0" = 2 } }', 5, "listed twice"),
    (GAME + "cash_multiplier = 2", 5, "'collector'"),
    (GAME + "cell_multipliers.steps = [2]", 5, "tumble = true"),
    (GAME + WAYS + "tumble = true\ncell_multipliers.steps = [2]", 8, "do not go with ways"),
    (GAME + modifier("place", 'symbol = "WILD"\ncount = 1'), 7, "unknown symbol"),
    (GAME + modifier("block", 'symbol = "A"\nsize = [2, 2]'), 8, "fits nowhere"),
    (GAME + WAYS + "rows = [1, 2]\n" + modifier("sync", "on_reels = [1, 2]"), 10, "one height"),
    (GAME + modifier("sync", "on_reels = [1, 2]") + modifier("nudge", 'symbol = "A"'), 8, "make it the first"),
    (GAME + "independent = true\n" + modifier("nudge", 'symbol = "A"'), 6, "does not go with independent"),
    (GAME + 'scatter.symbol = "W"\n' + modifier("replace", 'from = "W"\nsymbol = "A"'), 8, "scatter or a trigger"),
    (MYSTERY + modifier("replace", 'from = "W"\nsymbol = "A"'), 8, "is revealed before"),
    (MYSTERY + 'cash = { symbol = "W", values = 1 }', 6, "is revealed before"),
    (MYSTERY + 'cash = { symbol = "A", values = 1, collector = "W" }', 6, "is revealed before"),
    (GAME + 'cash = { symbol = "W", values = { 1 = 1, 1.5 = 2 } }', 5, "decimal point in quotes"),
])
def test_a_misuse_is_refused_with_its_line(simulate, write, text, line, words):
    message = simulate.error("exact", "--game", write(text))
    assert f"game.toml:{line}:" in message and words in message, message
