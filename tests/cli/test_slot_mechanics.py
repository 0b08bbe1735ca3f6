"""Each mechanic on a window that is worked out by hand, and what the reader says to each misuse."""

import json

import pytest


def reels(*strips):
    """Each letter is a symbol, and '.' is a blank."""
    return f"reels = {json.dumps([list(strip) for strip in strips])}\n"


WILDS = 'wild = [{ symbol = "W", multiplier = 2 }, { symbol = "V", multiplier = 3 }]\n'
CHAIN = reels("A.BA", "A.BA") + "pays = { A = { 2 = 1 }, B = { 2 = 10 } }\n"
SCATTERED = reels("S", "A") + "pays = { A = { 2 = 1 } }\n"


def starts(feature, award=1):
    trigger = f'triggers = [{{ symbol = "S", feature = "f", awards = {{ 1 = {award} }} }}]\n'
    return SCATTERED + trigger + f"[features.f]\n{feature}"


@pytest.mark.parametrize("text, credits", [
    (reels("A", "A") + "pays = { A = { 2 = 0.1 } }\nmultiplier = 3", 0.3),
    (reels("A", "A") + "pays = { A = { 2 = 3 } }\nmultiplier = 2.0\nrows = 1.0", 6),
    (reels("A", "A") + 'bet = 2.5\nscatter = { symbol = "A", pays = { 2 = 0.0002 } }', 0.0005),
    (reels("A", "A") + "pays = { A = { 2 = 9 } }\nbet = 2\nmax_win = 1.25", 2.5),
    (reels("A", "W", "V") + "pays = { A = { 3 = 10 } }\n" + WILDS, 30),
    (reels("A", "W", "V") + 'pays = { A = { 3 = 10 } }\nwild_combine = "product"\n' + WILDS, 60),
    (reels("A", "W", "V") + 'pays = { A = { 3 = 10 } }\nwild_combine = "sum"\n' + WILDS, 50),
    (reels("V", "W", "V") + "pays = { A = { 3 = 99 }, W = { 3 = 7 }, V = { 3 = 5 } }\n" + WILDS, 7),
    (reels("A", "W", "W") + 'pays = { A = { 3 = 1 } }\nwild = { symbol = "W", multiplier = [9, 2, 4] }', 4),
    (reels("A", "A", "W", "B", "B")
     + 'direction = "both"\npays = { A = { 3 = 1 }, B = { 3 = 10 } }\nwild.symbol = "W"', 11),
    (reels("A", "A", "A") + 'direction = "both"\npays = { A = { 2 = 4 } }', 4),
    # The ways are 2 x (1 + 2 + 3), as the second reel has a natural and both wilds.
    (reels("AA.", "AWV") + "rows = 3\nways = true\nbet = 1\npays = { A = { 2 = 1 } }\n" + WILDS, 12),
    (reels("AAA", "AAA") + "rows = [2, 3]\nways = true\nbet = 1\npays = { A = { 2 = 1 } }", 6),
    (reels("AAA", "AAA") + "heights = [{ 3 = 5 }, { 1 = 1 }]\nways = true\nbet = 1\npays = { A = { 2 = 1 } }", 3),
    (reels("AW", "BW") + 'rows = 2\npay_anywhere = true\nbet = 1\nwild.symbol = "W"\n'
     "pays = { A = { 3 = 1 }, B = { 3 = 10 }, C = { 2 = 500 }, W = { 2 = 100 } }", 111),
    # The wild joins two clusters, and the A in the corner touches none by a side.
    (reels("AA.", "BW.", "BBA") + 'rows = 3\nclusters = true\nbet = 1\nwild.symbol = "W"\n'
     "pays = { A = { 3 = 1, 4 = 500 }, B = { 4 = 10 } }", 11),
    (reels("AA", "SW") + 'rows = 2\nlines = [[1, 1], [2, 2]]\npays = { A = { 2 = 5 } }\n'
     'wild = { symbol = "W", expand = true, multiplier = 2 }\nscatter = { symbol = "S", pays = { 1 = 50 } }', 120),
    # The scatter under the wild goes with the win, so the last window has none.
    (reels("A..", "SW.") + 'rows = 2\nlines = [[1, 1]]\npays = { A = { 2 = 5 } }\ntumble = true\n'
     'wild = { symbol = "W", expand = true }\nscatter = { symbol = "S", pays = { 1 = 50 } }', 5),
    (reels("X", "A") + 'pays = { A = { 2 = 6 } }\nmystery = { symbol = "X", reveals = { A = 1 } }', 6),
    (reels("S", "T", "U") + 'groups.both = ["S", "T"]\n'
     'scatter = [{ symbol = "both", pays = { 2 = 3 } }, { symbol = "U", pays = { 1 = 4 } }]', 7),
    (CHAIN + "tumble = true", 12),
    (CHAIN + "tumble.step = 2", 1 + 3 + 50),
    (CHAIN + "tumble.multipliers = [2, 3]", 2 + 3 + 30),
    (reels("S.A", "S.A")
     + 'pays = { A = { 2 = 1 } }\nscatter = { symbol = "S", pays = { 2 = 5 } }\ntumble.step = 1', 5),
    (reels("S.A", "S.A") + 'pays = { A = { 2 = 1 } }\nscatter = { symbol = "S", pays = { 2 = 5 } }\n'
     'tumble = { step = 1, scatters = "each" }', 5 + 2),
    (reels("A", "A", "M", "M", "S") + 'pays = { A = { 2 = 1 } }\nmultiplier_symbol = { symbol = "M", values = 3 }\n'
     'scatter = { symbol = "S", pays = { 1 = 100 } }', 106),
    (starts('kind = "wheel"\nprizes = [{ pay = 2, jackpot = "top" }]\n[jackpots.top]\nseed = 10', 3), 36),
    (starts('kind = "pick"\nprizes = [{ pay = 2, copies = 3 }, { pay = 10 }]', 9), 16),
    (starts('kind = "pick"\nprizes = [{ pay = 2, copies = 3, ends = true }]', 3), 2),
    (starts('kind = "hold"\nchance = "1"\nfull_pay = 100\nprizes = [{ pay = 2 }]'), 104),
    (starts('kind = "hold"\nchance = "0%"\nfull_pay = 100\nprizes = [{ pay = 2 }]'), 2),
    (starts('kind = "spins"\nmultiplier = 2\n' + reels("A", "A"), 3), 6),
    (starts('kind = "spins"\nmax_spins = 5\n' + reels("A", "A")
            + 'triggers = [{ symbol = "A", feature = "f", awards = { 2 = 4 } }]', 2), 5),
    (starts('kind = "spins"\nexpanding_symbol = { A = 1 }\npays = { A = { 2 = 7 } }\n' + reels("A", "S", "A"), 2), 14),
    (starts('kind = "spins"\npays = { A = { 2 = 1 } }\nmultiplier_symbol = { symbol = "M", values = 2, keep = true }\n'
            + reels("A", "A", "M"), 3), 2 + 4 + 6),
    (starts('kind = "spins"\ntumble = { step = 1, keep = true }\n' + reels("A.", "A.")
     + "weights = [[1, 0], [1, 0]]", 3),
     1 + 2 + 3),
    (reels("SS", "SS") + 'rows = 2\nlines = [[1, 1], [2, 2], [1, 2]]\nbet = 1\n'
     'triggers = [{ symbol = "S", count = "lines", feature = "f", awards = { 2 = 1 } },\n'
     '  { symbol = "S", count = "reels", on_reels = [2], feature = "f", awards = { 1 = 10 } }]\n'
     'features.f = { kind = "wheel", prizes = [{ pay = 1 }] }', 13),
])
def test_a_window_pays_what_the_rules_say(spin, text, credits):
    assert spin(text) == credits


def test_a_feature_inherits_all_but_the_triggers_and_the_multiplier(spin):
    text = reels("A", "W") + 'multiplier = 100\npays = { A = { 2 = 1 } }\nwild = { symbol = "W", multiplier = 3 }\n' \
        'triggers = [{ symbol = "A", feature = "f", awards = { 1 = 2 } }]\n[features.f]\nkind = "spins"\n'
    assert spin(text) == 300 + 2 * 3
    assert spin(text + 'wild.symbol = "W"') == 300 + 2
    assert spin(text + "wild = false") == 300


def test_sticky_wilds_last_through_their_feature_and_no_longer(simulate, write):
    # The wild lands half the time, so spin k of three wins with a chance of 1 - 2^-k.
    game = write(starts('kind = "spins"\nwild = { symbol = "W", sticky = true }\n' + reels("A", "W."), 3))
    rtp = simulate.json("--game", game, "--rounds", 20_000, "--seed", 1)["metrics"]["rtp"]
    assert rtp["observed"] == pytest.approx(1 / 2 + 3 / 4 + 7 / 8, abs=0.04)


def test_a_bet_has_its_own_cost(simulate, write):
    game = write(starts('kind = "wheel"\nprizes = [{ pay = 3 }]\n[bets.buy]\ncost = 8\nfeature = "f"\naward = 2\n'
                        '[bets.ante]\ncost = 1.25\nmultiplier = 2\npays = { S = { 1 = 1 } }'))
    for bet, rtp in {"base": 3, "buy": 6 / 8, "ante": 5 / 1.25}.items():
        report = simulate.json("--game", game, "--bet", bet, "--rounds", 10, "--seed", 1)
        assert (report["run"]["bet"], report["metrics"]["rtp"]["observed"]) == (bet, rtp)
    played = simulate.json("play", "--game", game, "--bet", "ante", "--bankroll", 10, "--script", "-", input="spin\n")
    assert played["ledger"][0]["bankroll"] == 13.75


def test_free_spins_are_the_short_form_of_a_trigger_and_a_feature(simulate, write):
    common = reels("AS.", "AS.") + 'pays = { A = { 2 = 3.0 } }\nscatter.symbol = "S"\n'
    trigger = 'triggers = [{ symbol = "S", feature = "f", awards = { 2 = 3 } }]\n'
    short = common + "free_spins = { awards = { 2 = 3 }, multiplier = 2, retrigger = true }"
    long = common + trigger + '[features.f]\nkind = "spins"\nmultiplier = 2\n' + trigger
    first, second = (simulate.json("--game", write(text), "--rounds", 5000, "--seed", 1) for text in (short, long))
    assert (first["game"], first["metrics"]) == (second["game"], second["metrics"])


def test_a_round_far_into_a_run_is_told_with_its_winning_cells(simulate, write):
    told = simulate("play", "--game", write(reels("A.", "A.") + "rows = 2\nways = true\nbet = 1\nmultiplier = 2\n"
                                            "pays = { A = { 2 = 1.5 } }"), "--seed", 1, "--round", "1e18").stdout
    assert told.count("A*") == 2 and "Won 3 tokens" in told


def test_a_scatter_under_an_expanded_wild_is_shown(simulate, write):
    game = write(reels("AA.", "SW.") + 'rows = 3\nlines = [[1, 1]]\nscatter = { symbol = "S", pays = { 1 = 1 } }\n'
                 'wild = { symbol = "W", expand = true, multiplier = 2 }')
    told = simulate("play", "--game", game, "--script", "-", input="spin 1 1\n").stdout
    assert "W x2 over S*" in told and told.count(" over ") == 1


def test_given_stops_do_not_shift_the_rounds_that_follow(simulate):
    def stops(script):
        ledger = simulate.json("play", "--game", "slot-heights", "--seed", 1, "--script", "-", input=script)["ledger"]
        return [entry["result"] for entry in ledger]
    assert stops("spin 1 1 1 1 1 1\nspin\n")[1] == stops("spin\nspin\n")[1]


WAYS = reels("A.", "AW") + "ways = true\nbet = 1\npays = { A = { 2 = 1 } }\n"
FREE = 'triggers = [{ symbol = "A", feature = "f", awards = { 2 = 1 } }]\n[features.f]\n'


@pytest.mark.parametrize("text, line, words", [
    (reels("A") + "pays = { A = { 1 = 0.00001 } }", 4, "four decimals"),
    (reels("A") + "pays = { A = { 1 = nan } }", 4, "write a number"),
    (WAYS + "clusters = true", 4, "do not go together"),
    (WAYS + "rows = 2\nheights = { 2 = 1 }", 7, "do not go together"),
    (WAYS + "heights = { 2 = 0 }", 7, "add up to 0"),
    (WAYS + "heights = { 13 = 1 }", 7, "from 1 to 12"),
    (WAYS + 'direction = "both"', 7, "only lines"),
    (WAYS + 'wild_combine = "sum"\nwild = { symbol = "W", compound = true }', 8, "only one"),
    (WAYS + 'wild.symbol = "W"\nmystery = { symbol = ".", reveals = { W = 1 } }', 3, "first reel"),
    (WAYS + "tumble = { step = 1, multipliers = [1] }", 7, "either"),
    (WAYS + "expanding_symbol = { A = 1 }", 7, "feature"),
    (WAYS + "tumble = true\n" + FREE + 'kind = "spins"\nwild = { symbol = "W", sticky = true }',
     11, "do not go with tumbles"),
    (WAYS + "heights = { 1 = 1, 2 = 1 }\n" + FREE + 'kind = "hold"\nchance = "1/2"\nprizes = [{}]', 9, "'heights'"),
    (WAYS + FREE + 'kind = "hold"\nchance = "3/2"\nprizes = [{}]', 10, "from 0 to 1"),
    (WAYS + FREE + 'kind = "wheel"\nprizes = [{ feature = "g", award = 1 }]', 10, "unknown feature"),
    (WAYS + FREE + 'kind = "wheel"\nprizes = [{ jackpot = "top" }]', 10, "[jackpots.NAME]"),
    (WAYS + FREE + 'kind = "pick"\nprizes = [{ weight = 2 }]', 10, "unknown key"),
    (WAYS + FREE + 'kind = "spins"\n' + reels("A"), 10, "same number"),
    (WAYS + "multiplier = 2.5", 7, "whole number"),
    (WAYS + "rows = 2\n" + FREE + 'kind = "spins"\nways = false', 9, "no way of paying; give this table"),
    (WAYS + "[bets.ante]\ncost = 2\nmax_win = 5", 9, "no cap of its own"),
    (reels("A", "A") + FREE + 'kind = "spins"\nexpanding_symbol = ["A"]', 7, "each symbol with its weight"),
    (WAYS + FREE + 'kind = "spins"\n[features.f.pays]\nmultiplier = { 2 = 1 }', 11, "under the heading of the spins"),
    (reels("A", "A") + "tumble = true\n[pays]\nmultiplier = { 2 = 1 }", 6, "move it above"),
    (reels("A", "A") + "[pays]\nheights = { 2 = 1, 7 = 1 }", 5, "move it above"),
    (reels("A", "A") + '[pays]\nmystery = { symbol = "A" }', 5, "move it above"),
    (reels("A", "A") + "[pays]\nmultiplier = 2", 5, "move it above"),
    (WAYS + '[wild]\nsymbol = "W"\nheights = { 2 = 1 }', 9, "move it above"),
    (WAYS + "[tumble]\nmultiplier = [1, 2]", 8, "did you mean 'multipliers'"),
    (WAYS + "[bets.base]\ncost = 2", 7, "plain bet"),
    (WAYS + "[bets.ante]\ncost = 0", 8, "above 0"),
    (reels("A.", "A.") + "heights = { 2 = 1 }\nlines = [[1, 1]]\npays = { A = { 2 = 1 } }", 4, "do not go with lines"),
    (reels("A.", "AW") + 'rows = 2\nclusters = true\nbet = 1\nwild.symbol = "W"\npays = { W = { 2 = 1 } }',
     8, "wilds alone"),
    (reels("A.", "A.")
     + "rows = 2\nlines = [[2, 2]]\npays = { A = { 2 = 1 } }\n" + FREE + 'kind = "spins"\nrows = 1', 5,
     "[features.f]"),
])
def test_a_misuse_is_refused_with_its_line(simulate, write, text, line, words):
    message = simulate.error("exact", "--game", write(text))
    assert f"game.toml:{line}:" in message and words in message, message


LINE = reels("AB.", "AW.", "AS.") + 'direction = "both"\n'
# It has too many windows to list, so only the strips tell what can win.
UNLISTED = reels(*["AB" + "." * 60] * 4, "A" + "." * 60) + "tumble = true\n"


@pytest.mark.parametrize("text, words", [
    (LINE + "pays = { A = { 3 = 1 }, B = { 1 = 1, 2 = 2 } }", "the pay for 2 of 'B' can never win"),
    (LINE + 'scatter = { symbol = "S", pays = { 1 = 1, 2 = 2 } }', "the pay for 2 of 'S' can never win"),
    (LINE + 'pays = { A = { 3 = 9 } }\npatterns = [{ name = "Low", match = ["A", "A", "A"], pay = 1 }]', "'Low' can"),
    (WAYS.replace("} }", "}, W = { 2 = 9 } }") + 'wild.symbol = "W"\ntumble = true', "2 of 'W' can never win"),
    (WAYS.replace("} }", '}, "." = { 1 = 1 } }') + 'mystery = { symbol = ".", reveals = { W = 1 } }', "1 of '.' can"),
    (UNLISTED + "pays = { A = { 5 = 1 }, B = { 4 = 1, 5 = 2 } }", "the pay for 5 of 'B' can never win"),
    (WAYS + FREE + 'kind = "spins"\npays = { A = { 2 = 1 }, W = { 1 = 1 } }', "in the feature 'f', the pay for 1 of"),
    (WAYS + FREE + 'kind = "spins"\n' + reels(".", "A"), "the spins of the feature 'f' can never win"),
    (WAYS + 'wild = { symbol = "W", sticky = true }', "wild.sticky does nothing"),
    (WAYS + "[bets.ante]\ncost = 1\ntumble = { keep = true }", "tumble.keep does nothing in the bet 'ante'"),
    (WAYS + FREE + 'kind = "spins"\ntumble.keep = true', "no multiplier to keep"),
    (reels("A.", "A.") + "[pays]\nA = { 2 = 1 }\nheights = { 2 = 1 }", "'heights' is under [pays]"),
])
def test_a_rule_that_does_nothing_gets_a_warning(simulate, write, text, words):
    warnings = simulate.json("--game", write(text), "--rounds", 1, "--seed", 1)["warnings"]
    assert len([warning for warning in warnings if "house loses" not in warning]) == 1, warnings
    assert any(words in warning for warning in warnings), warnings


@pytest.mark.parametrize("text", [
    reels("A.", "W.") + "pays = { A = { 2 = 1 } }\n" + FREE.replace("2 = 1", "1 = 1") + 'kind = "spins"\n'
    'wild = { symbol = "W", sticky = true }',
    UNLISTED + 'pays = { A = { 5 = 1 } }\nrows = 2\nlines = [[1, 1, 1, 1, 1]]\n'
    'scatter = { symbol = "B", pays = { 8 = 1 } }',
    'reels = [["mystery", "."], ["mystery", "."]]\ntumble = true\npays = { mystery = { 2 = 1 } }',
])
def test_a_rule_that_works_somewhere_gets_none(simulate, write, text):
    assert not simulate.json("--game", write(text), "--rounds", 1, "--seed", 1).get("warnings")


def test_a_feature_that_nothing_starts_gets_a_warning(simulate, write):
    game = write(WAYS + '[features.f]\nkind = "wheel"\nprizes = [{ pay = 1 }]')
    assert "nothing starts the feature 'f'" in simulate("--game", game, "--rounds", 10).stderr


@pytest.mark.parametrize("text, words", [
    (reels("A", "A") + "pays = { A = { 2 = 1 } }\ntumble = true", "1,000 times"),
    (reels("A", "W", "W", "W", "W") + 'pays = { A = { 5 = 1 } }\nmultiplier = 2\nwild_combine = "product"\n'
     'wild = { symbol = "W", multiplier = 1000000 }', "limit of"),
])
def test_a_round_past_a_limit_stops_the_run(simulate, write, text, words):
    assert words in simulate.error("--game", write(text), "--rounds", 10)
    message = simulate.error("play", "--game", "game.toml", "--round", 7)
    assert words in message and "round 7" in message
