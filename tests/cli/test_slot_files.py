"""Reading slots: mistakes, warnings, the digest, and reels as spreadsheets export them."""

import re

import pytest

REELS = '[["A", "B", "BLANK", 7], ["B", "W", "A"], ["A", "S", "BLANK", "B", 7]]'
GAME = f"""format = 1
game = "slot"
reels = {REELS}
rows = 2
lines = [[1, 1, 1], [2, 1, 2]]
[pays]
A = {{ 2 = 1, 3 = 5 }}
B = {{ 3 = 4 }}
7 = {{ 1 = 1 }}
[wild]
symbol = "W"
[scatter]
symbol = "S"
[free_spins]
awards = {{ 1 = 2 }}
"""
LINES = "lines = [[1, 1, 1], [2, 1, 2]]"
PATTERN = '[[patterns]]\nmatch = ["A", "*", "B"]\npay = 1\n'
CSV = "A,B,A\nB,W,S\nBLANK,A,BLANK\n7,,B\n,,7\n"
NUMBERED = "".join(f"{stop},{row}\n" for stop, row in enumerate(CSV.splitlines(), 1))
CSV_GAME = GAME.replace(REELS, '"reels.csv"')


def write(simulate, game, csv=""):
    (simulate.folder / "game.toml").write_text(game, encoding="utf-8")
    (simulate.folder / "reels.csv").write_bytes(csv if isinstance(csv, bytes) else csv.encode())
    return "exact", "--game", "game.toml"


def digest(simulate, game, csv=""):
    return simulate.json(*write(simulate, game, csv))["game"]["digest"]


@pytest.mark.parametrize(("old", "new", "message"), [
    ("[2, 1, 2]", "[2, 3, 2]", "5: lines: payline 2 has row 3"),
    ("[2, 1, 2]", "[2, 0, 2]", "count rows from 1"),
    ("[2, 1, 2]", "[2, 1]", "the game has 3 reels"),
    (LINES, "", "4: rows: a window of several rows needs"),
    (LINES, "ways = true", "must give its 'bet'"),
    (LINES, LINES + "\nways = true", "keep either 'lines' or 'ways'"),
    (LINES, "ways = true\nbet = 1\n" + PATTERN, "patterns pay on lines"),
    (LINES, "ways = true\nbet = 1\n[free_spins.wild]\nsymbol = 'A'", "wild on the first reel"),
    (LINES, LINES + "\nbet = 1_000_000_001", "6: bet:"),
    ("rows", "weights = [[1, 1, 1, 1], [1, 1], [1]]\nrows", "reel 2 has 3 stops but 2 weights"),
    ("rows", "weights = [[0, 0, 0, 0], [1], [1]]\nrows", "add up to 0"),
    ("3 = 4", "3 = -0.4", "8: pays.B.3: write a number from 0"),
    ("3 = 4", "4 = 4", "the game has 3 reels"),
    ("3 = 4", "3 = 600_000_000_000_000", "one spin might win"),
    ("[wild]", "max_win = 5\n[wild]", "move it above the first [table]"),
    ('symbol = "W"', 'symbol = "w"', "11: wild.symbol: unknown symbol 'w'; did you mean 'W'?"),
    ("[wild]", PATTERN + "any_order = true\nsame = [1, 2]\n[wild]", "either 'same' or 'any_order'"),
    ('[scatter]\nsymbol = "S"', "", "add a [scatter]"),
    ("1 = 2 }", "1 = 3 }\nretrigger = true", "never end on average, since each wins 1.2 more"),
    ("1 = 2 }", "1 = 2 }\nreels = [['A']]", "the base game has 3"),
    ("1 = 2 }", "1 = 1 }\nretrigger = true\nweights = [[1, 1, 1, 1], [1, 1, 1], [10000, 0, 0, 1, 0]]", "last 10001"),
])
def test_a_mistake_is_refused(simulate, old, new, message):
    assert message in simulate.error(*write(simulate, GAME.replace(old, new)))


def test_a_paying_symbol_on_no_reel_gets_a_warning(simulate):
    game = GAME.replace("[wild]", "BLNK = { 3 = 1 }\nBLANK = { 3 = 0 }\n[wild]")
    assert "'BLNK' is in the rules but on no reel; did you mean 'BLANK'?" in simulate(*write(simulate, game)).stderr


@pytest.mark.parametrize(("reels", "pays", "place"), [
    ('[["BELL", "WILD"],\n["BELL", "BEL"]]', "", "game.toml:4: reels: the symbol 'BEL' is on a reel"),
    ('"stops.csv"', "", "stops.csv:3: cell B3: the symbol 'BEL' is on a reel"),
    ('[["BELL", "WILD"], ["BELL"]]', "WLID.2 = 5", "game.toml:7: pays.WLID: the symbol 'WLID' is in the rules"),
])
def test_a_warning_of_a_misspelt_symbol_gives_its_line(simulate, reels, pays, place):
    (simulate.folder / "stops.csv").write_text("Reel 1,Reel 2\nBELL,BELL\nWILD,BEL\n")
    game = f'format = 1\ngame = "slot"\nreels = {reels}\nwild.symbol = "WILD"\n[pays]\nBELL.2 = 1\n{pays}'
    assert place in simulate(*write(simulate, game)).stderr


@pytest.mark.parametrize(("in_rules", "on_reels", "are_alike"), [
    ("BLNK", "BLANK", True), ("Bell", "BELL", True), ("SCATTER", "SCAT", True), ("BAR_2", "BAR2", True),
    ("h1", "H1", True), ("7", "07", True), ("H1", "H2", False), ("10", "11", False), ("PLUM", "BLANK", False),
    ("BN", "BL", False),
])
def test_a_misspelt_symbol_is_refused(simulate, in_rules, on_reels, are_alike):
    command = write(simulate, f'format = 1\ngame = "slot"\nreels = {[["A", on_reels]] * 3}\n'
                              f'[pays]\nA.3 = 1\n{in_rules}.3 = 5\n')
    if are_alike:
        assert (f"game.toml:6: pays.{in_rules}: the symbol '{in_rules}' is on no reel, and the reels' '{on_reels}'"
                in simulate.error(*command))
    else:
        assert simulate.json(*command)["metrics"]["rtp"]["fraction"] == "1/8"


@pytest.mark.parametrize(("old", "new", "warning"), [
    ("2 = 1, 3 = 5", "2 = 5, 3 = 1", "3 of 'A' pay less than 2 do"),
    ('"S"\n[free', '"S"\npays = { 1 = 2, 2 = 1 }\n[free', "2 of 'S' pay less than 1 do"),
    ("[wild]", "S = { 3 = 1 }\n[wild]", "the scatter 'S' has a row in [pays]"),
])
def test_odd_pays_get_one_warning(simulate, old, new, warning):
    assert warning not in simulate(*write(simulate, GAME)).stderr
    assert simulate(*write(simulate, GAME.replace(old, new))).stderr.count(warning) == 1


def test_a_row_that_is_named_as_a_scatter_gets_a_warning_and_keeps_its_meaning(simulate):
    command = write(simulate, f'format = 1\ngame = "slot"\nreels = {[["A", "SCATTER"]] * 3}\n[pays]\nSCATTER.2 = 2\n')
    report = simulate.json(*command)
    assert report["metrics"]["rtp"]["fraction"] == "1/2"
    assert "the symbol 'SCATTER' has a row in [pays]" in report["warnings"][0]


def test_the_digest_is_frozen(simulate):
    assert simulate.json("exact", "--game", "slot")["game"]["digest"] == (
        "c1626283c471d08104600426719b79d528b3524a5c23a5e6054d4017c887cb10")
    assert digest(simulate, GAME) == "ee90d48e42d128920c86bfdda22976563570a009eb3898cc9f58a359281279e7"


def test_the_digest_ignores_what_has_no_meaning(simulate):
    for old, new in [
        ("rows", "bet = 2\nways = false\nweights = [[1, 1, 1, 1], [1, 1, 1], [1, 1, 1, 1, 1]]\nrows"),
        ("2 = 1, 3 = 5", "3 = 5, 1 = 0, 2 = 1"),
        ("7 = { 1 = 1 }", "7 = { 1 = 1, 3 = 1 }\nBLANK = { 3 = 0 }"),
        ('symbol = "W"', 'multiplier = 1\nexcept = ["S"]\nsymbol = "W"'),
        ("awards", f"retrigger = false\nreels = {REELS}\nawards"),
    ]:
        assert digest(simulate, GAME.replace(old, new)) == digest(simulate, GAME), new


def test_every_rule_changes_the_digest(simulate):
    changes = [
        ("", ""), ("rows = 2", "rows = 3"), ("rows", "bet = 3\nrows"), ("rows", "max_win = 3\nrows"),
        ("[2, 1, 2]", "[2, 2, 2]"), (LINES, "ways = true\nbet = 2"), ('"B", "W"', '"W", "B"'), ("3 = 4", "2 = 4"),
        ("rows", "weights = [[2, 1, 1, 1], [1, 1, 1], [1, 1, 1, 1, 1]]\nrows"), ("[wild]", "[wild]\nmultiplier = 2"),
        ("[wild]", "[wild]\nmultiplier = 2\ncompound = true"), ("[wild]", "[wild]\nexcept = ['A']"),
        ("[scatter]", "[scatter]\npays = { 1 = 1 }"), ("1 = 2 }", "1 = 1 }"), ("awards", "retrigger = true\nawards"),
        ("awards", "multiplier = 2\nawards"), ("awards", "pays.A.3 = 1\nawards"), ("[wild]", PATTERN + "[wild]"),
        ("[wild]", PATTERN + "any_order = true\n[wild]"), ("[wild]", PATTERN + "same = [1, 2]\n[wild]"),
    ]
    assert len({digest(simulate, GAME.replace(old, new)) for old, new in changes}) == len(changes)


@pytest.mark.parametrize("csv", [
    CSV,
    CSV.lower().replace(",", " ; "),
    CSV.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    CSV.replace("7", "7.0").encode("utf-8-sig"),
    "sep=,\n# Draft\n" + CSV.replace("\n", "\n\n") + ",,\n",
    "My game,,\n,,\nReel 1,Reel 2,Reel 3\n" + CSV + ",,\nExported today\n",
    "R3,R2,R1\n" + "".join(",".join(row.split(",")[::-1]) + "\n" for row in CSV.splitlines()),
    CSV.replace("7", "7.000e+00"),
    "Left,Middle,Right\n" + CSV,
    "1,2,3\n" + CSV,
    NUMBERED,
    "My game\n,R1,R2,R3\n" + NUMBERED + "6,,,\nTotal,4,3,5\n",
    "#,Reel 1,Reel 2,Reel 3\n" + NUMBERED,
    "Stop,A,B,C\n" + NUMBERED,
    "Reel 3,Reel 2,Reel 1,Stop,Notes\nA,B,A,1\nS,W,B,2,new\nBLANK,A,BLANK,3\nB,,7,4\n7,,,5\n",
])
def test_exported_reels_equal_inline_reels(simulate, csv):
    assert digest(simulate, CSV_GAME, csv) == digest(simulate, GAME)


@pytest.mark.parametrize("spelling", ["Caf\u00e9", "CAFE\u0301", "cafe\u0301"])
def test_a_symbol_matches_whatever_its_case_and_accents(simulate, spelling):
    def renamed(game):
        return game.replace('"B"', '"CAF\u00c9"').replace("\nB =", '\n"CAF\u00c9" =')

    csv = re.sub(r"\bB\b", spelling, CSV).encode()
    assert digest(simulate, renamed(CSV_GAME), csv) == digest(simulate, renamed(GAME))


@pytest.mark.parametrize(("csv", "message"), [
    ("", "A1: this file is empty"),
    (CSV.replace("B,W", "B,"), "B2: column B is empty here"),
    (CSV.replace("\nBLANK", "\n,,\nBLANK"), "A3: column A is empty here"),
    (CSV.replace("B,W", "#N/A,W"), "A2: '#N/A' is a spreadsheet's error"),
    (CSV.replace(",,B\n,,", ",NA,B\nNA,NA,"), "A5: 'NA' could be a symbol or the padding"),
    ("A,X,Y\n" + CSV, "A1: it is not clear"),
    ("A,B,A\nB,W,S\n2,2,2\n", "A3: it is not clear"),
    (CSV + "Reel 1,Reel 2,Reel 3\n" + CSV, "A6: this header comes below some stops"),
    ("Reel 1,Reel 2,Reel 4\n" + CSV, "C1: 'Reel 4' follows 'Reel 2'"),
    (NUMBERED.replace("5,", "6,"), "A5: stop 5 should come here"),
    (CSV.replace(",,B\n,,", ",-1,B\n-1,-1,"), "A5: '-1' could be a symbol or the padding"),
    (CSV.replace(",,B\n,,", ",pad,B\npad,pad,"), "A5: 'pad' could be a symbol or the padding"),
    ("R1,R2,R3\nA,B,A\nB,-,B\n-,-,-\n", "A4: '-' could be a symbol or the padding"),
    ("R1,R2,R3\nA,B,A\nB,A,FALSE\n", "C3: 'FALSE' could be a symbol or the padding"),
    ("Symbol,Reel 1,Reel 2,Reel 3\nA,1,1,1\nB,1,1,1\n7,1,0,1\nW,0,1,0\n", "A2: column A ('Symbol') lists each"),
    ("No,R1,R2,R3\n6,2,2,3\n7,10,9,8\n8,12,14,11\n", "A2: column A ('No') lists each symbol once"),
    ("Stop,R1,R2,R3\nO,A,B,A\n" + NUMBERED, "A2: it is not clear"),
    ("A,4,5,6\nB,7,7,8\nS,1,1,2\n", "A1: column A lists each symbol once"),
    ("[[7, 7],\n [7, 7]]", "A1: this is JSON"),
    ("Reel 1,Weight,Reel 2\nA,7,B\nB,7,A\n", "B2: column B"),
])
def test_a_doubt_in_the_reels_gets_a_message(simulate, csv, message):
    assert f"reels.csv:{message[1]}: cell {message}" in simulate.error(*write(simulate, CSV_GAME, csv))


def test_json_is_refused_as_reels(simulate):
    assert "reels.csv:1: this is JSON" in simulate.error(*write(simulate, CSV_GAME, '{"reels": [["A"], ["B"]]}'))


@pytest.mark.parametrize("csv", [
    "1,2,3\n2,0,1\n3,1,1\n4,,5\n,,9\n",
    "Weights\n1;2;3\n1;2;3\n2;0;1\n3;1;1\n4;;5\n;;9\n",
    "Stop,R1,R2,R3\n0,1,2,3\n1,2,0.0,1\n2,3,1,1\n3,4,,5\n4,,,9\nTotal,10,3,19\n",
    "Reel 3,Reel 1,Reel 2\n3,1,2\n1,2,0\n1,3,1\n5,4,\n9,,\n",
    "Notes,Stop,R1,R2,R3,Total\nnew,1,1,2,3,6\n,2,2,0,1,3\n,3,3,1,1,5\n,4,4,,5,9\nv2,5,,,9,9\n",
    "1,1,2,3,6\n2,2,0,1,3\n3,3,1,1,5\n4,4,,5,9\n5,,,9,9\n",
    "R2,R1,R3,Notes\n(count),(count),(count),(text)\n2,1,3\n0,2,1,new\n1,3,1\n,4,5\n,,9\n",
    "1.0e+00,2E0,3\n2,0.0e+00,1\n3,1,1\n4,,5\n,,9\n",
])
def test_exported_weights_equal_inline_weights(simulate, csv):
    inline = GAME.replace("rows", "weights = [[1, 2, 3, 4], [2, 0, 1], [3, 1, 1, 5, 9]]\nrows")
    assert digest(simulate, GAME.replace("rows", "weights = 'reels.csv'\nrows"), csv) == digest(simulate, inline)


@pytest.mark.parametrize(("csv", "message"), [
    ("Stop,R1,R2\n1,5,6\n2,9,8\n3,4,4\n", "A2: the game has 3 reels, but there are weights for 2, in column B ('R1')"),
    ("R1,R2,Total\n5,6,11\n9,8,17\n4,4,8\n", "A2: the game has 3 reels"),
    ("1,5,6\n2,9,8\n3,4,4\n", "A1: column A could be stop numbers"),
    ("5,6,11\n9,8,17\n4,4,8\n", "C1: column C could be totals"),
    ("V1,V2,V3\n1,5,6\n2,9,8\n3,4,4\n", "A2: column A ('V1') could be stop numbers"),
    ("Unnamed: 0,Reel 1,Reel 2\n0,5,6\n1,9,8\n2,4,4\n", "A2: column A ('Unnamed: 0') could be stop numbers"),
    ("Left,Right,n\n5,6,1\n9,8,2\n4,4,3\n", "C2: column C ('n') could be stop numbers"),
    ("Column1,Column2,Column3\n11,5,6\n17,9,8\n8,4,4\n", "A2: column A ('Column1') could be totals"),
    ("R1,R2,R3\n5,6,7\n9,8,9\n4,4,3\n18,18,19\n", "A5: this row could be totals"),
    ("Symbol,R1,R2,R3\nA,5,6,7\nB,9,8,9\n7,4,4,3\n", "A2: column A ('Symbol') has 'A', but stop 1 of reel 2 is 'B'"),
    ("R1,R2,Mean\n5,7,6\n9,7,8\n4,4,4\n", "C1: column C ('Mean') is not numbered"),
    ("R1,R2,R4\n5,6,1\n9,8,1\n4,4,8\n", "C1: 'R4' follows 'R2'"),
    ("R1,R2,R3\nS,6,1\n9,8,1\n4,4,8\n", "A2: 'S' in column A ('R1') is not a weight"),
    ("2.55555,6,1\n9,8,1\n4,4,8\n", "A1: '2.55555' in column A is not a weight"),
    ("R1,R2,R3\n5,6,1\n9,8,1\n", "A2: reel 1 has 3 stops but 2 weights"),
])
def test_a_doubt_in_the_weights_gets_a_message(simulate, csv, message):
    game = GAME.replace(REELS, '[["A", "B", 7], ["B", "W", "A"], ["A", "S", "B"]]\nweights = "reels.csv"')
    assert f"reels.csv:{message[1]}: cell {message}" in simulate.error(*write(simulate, game, csv))


@pytest.mark.parametrize("csv", ["Symbol,R1,R2,R3\nA,1,6,7\nb,2,8,9\n7,3,4,3\n",
                                 "Stop,Left,Middle,Right\n1,1,6,7\n2,2,8,9\n3,3,4,3\n",
                                 "Unnamed: 0,V1,V2,V3\n0,1,6,7\n1,2,8,9\n2,3,4,3\n"])
def test_a_column_that_names_the_stops_is_no_reel(simulate, csv):
    game = GAME[:GAME.index("[wild]")].replace(REELS, f'{[["A", "B", 7]] * 3}\nweights = "reels.csv"')
    inline = game.replace('"reels.csv"', "[[1, 2, 3], [6, 8, 4], [7, 9, 3]]")
    assert digest(simulate, game, csv) == digest(simulate, inline)


@pytest.mark.parametrize(("ends", "lengths"), [("EMPTY,EMPTY,EMPTY", "3, 3, 3"), ("A,BLANK,BLANK", "3, 3, 3"),
                                               ("A,B,4", "3, 3, 3"), ("A,GAP,B\nGAP,,GAP", "4, 3, 4")])
def test_a_symbol_that_only_ends_reels_gets_a_warning(simulate, ends, lengths):
    report = simulate.json(*write(simulate, CSV_GAME, f"Reel 1,Reel 2,Reel 3\nA,B,7\nS,W,A\n{ends}\n"))
    assert sum(f"only ends reels, which have {lengths} stops" in warning for warning in report["warnings"]) == 1


def test_stop_numbers_beside_numbered_symbols_are_no_table_of_counts(simulate):
    game = 'format = 1\ngame = "slot"\nreels = "reels.csv"\n[pays]\n1.3 = 8\n2.3 = 16\n3.3 = 5\n'
    csv = "line,R1,R2,R3\n" + "".join(f"{stop},{1 + stop % 2},{2 - stop % 2},{1 + stop // 4}\n" for stop in range(8))
    assert simulate.json(*write(simulate, game, csv))["metrics"]["rtp"]["fraction"] == "3"


@pytest.mark.parametrize(("usual", "rare", "warns"), [("BELL", "BELLL", True), ("BLANK", "BLANK2", False)])
def test_the_rarer_of_two_like_names_in_no_rule_gets_a_warning(simulate, usual, rare, warns):
    game = f'format = 1\ngame = "slot"\nreels = {[["A", usual], ["A", usual], ["A", rare]]}\n[pays]\nA.3 = 1\n'
    warnings = simulate.json(*write(simulate, game)).get("warnings", [])
    assert warnings == [f"game.toml:3: reels: the symbol '{rare}' is on a reel but in no rule; "
                        f"did you mean '{usual}'?"] * warns


@pytest.mark.parametrize("count", [1, 2])
def test_a_short_name_in_no_rule_gets_a_warning_if_it_is_on_one_stop_of_many(simulate, count):
    reels = [["J", "-"] * 10, ["J", "-"] * 10, ["J", "-"] * 10 + ["JZ"] * count]
    game = f'format = 1\ngame = "slot"\nreels = {reels}\n[pays]\nJ.3 = 1\n'
    warnings = simulate.json(*write(simulate, game)).get("warnings", [])
    assert [warning.startswith("game.toml:3: reels: the symbol 'JZ' is on a reel but in no rule; retype it")
            for warning in warnings] == [True] * (count == 1)


@pytest.mark.parametrize(("row", "message"), [
    ("MOOON = ", "pays.MOOON: the symbol 'MOOON' is on no reel, and 'MOON' has no pays to expand"),
    ("# ", "expanding_symbol: 'MOON' has no pays to expand; give it a row"),
])
def test_an_expanding_symbol_with_no_pays_blames_a_misspelt_row(simulate, root, row, message):
    game = (root / "data/games/slot-expanding.toml").read_text().replace("\nMOON = ", "\n" + row)
    assert message in simulate.error(*write(simulate, game))
