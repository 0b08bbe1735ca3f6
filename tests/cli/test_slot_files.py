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
    warnings = simulate(*write(simulate, GAME.replace("[wild]", "BLNK = { 3 = 1 }\n[wild]"))).stderr
    assert "'BLNK' is in the rules but on no reel; did you mean 'BLANK'?" in warnings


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
    ("", "1: this file is empty"),
    (CSV.replace("B,W", "B,"), "2: column 2 is empty here"),
    (CSV.replace("\nBLANK", "\n,,\nBLANK"), "3: column 1 is empty here"),
    (CSV.replace("B,W", "#N/A,W"), "2: '#N/A' is a spreadsheet's error"),
    (CSV.replace(",,B\n,,", ",NA,B\nNA,NA,"), "5: 'NA' could be a symbol or the padding"),
    ("A,X,Y\n" + CSV, "1: it is not clear"),
    ("A,B,A\nB,W,S\n2,2,2\n", "3: it is not clear"),
    (CSV + "Reel 1,Reel 2,Reel 3\n" + CSV, "6: this header comes below some stops"),
    ("Reel 1,Reel 2,Reel 4\n" + CSV, "1: 'Reel 4' follows 'Reel 2'"),
    (NUMBERED.replace("5,", "6,"), "5: stop 5 should come here"),
    (CSV.replace(",,B\n,,", ",-1,B\n-1,-1,"), "5: '-1' could be a symbol or the padding"),
    (CSV.replace(",,B\n,,", ",pad,B\npad,pad,"), "5: 'pad' could be a symbol or the padding"),
    ("R1,R2,R3\nA,B,A\nB,-,B\n-,-,-\n", "4: '-' could be a symbol or the padding"),
    ("R1,R2,R3\nA,B,A\nB,A,FALSE\n", "3: 'FALSE' could be a symbol or the padding"),
    ("Symbol,Reel 1,Reel 2,Reel 3\nA,1,1,1\nB,1,1,1\n7,1,0,1\nW,0,1,0\n", "2: column 1 ('Symbol') lists each"),
    ("No,R1,R2,R3\n6,2,2,3\n7,10,9,8\n8,12,14,11\n", "2: column 1 ('No') lists each symbol once"),
    ("Stop,R1,R2,R3\nO,A,B,A\n" + NUMBERED, "2: it is not clear"),
    ("A,4,5,6\nB,7,7,8\nS,1,1,2\n", "1: column 1 lists each symbol once"),
    ('{"reels": [["A", "B"], ["B", "A"]]}', "1: this is JSON"),
    ("[[7, 7],\n [7, 7]]", "1: this is JSON"),
    ("Reel 1,Weight,Reel 2\nA,7,B\nB,7,A\n", "2: column 2"),
])
def test_a_doubt_in_the_reels_gets_a_message(simulate, csv, message):
    assert f"reels.csv:{message}" in simulate.error(*write(simulate, CSV_GAME, csv))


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
    ("Stop,R1,R2\n1,5,6\n2,9,8\n3,4,4\n", "2: the game has 3 reels, but there are weights for 2, in column 2 ('R1')"),
    ("R1,R2,Total\n5,6,11\n9,8,17\n4,4,8\n", "2: the game has 3 reels"),
    ("1,5,6\n2,9,8\n3,4,4\n", "1: column 1 could be stop numbers"),
    ("5,6,11\n9,8,17\n4,4,8\n", "1: column 3 could be totals"),
    ("V1,V2,V3\n1,5,6\n2,9,8\n3,4,4\n", "2: column 1 ('V1') could be stop numbers"),
    ("Unnamed: 0,Reel 1,Reel 2\n0,5,6\n1,9,8\n2,4,4\n", "2: column 1 ('Unnamed: 0') could be stop numbers"),
    ("Left,Right,n\n5,6,1\n9,8,2\n4,4,3\n", "2: column 3 ('n') could be stop numbers"),
    ("Column1,Column2,Column3\n11,5,6\n17,9,8\n8,4,4\n", "2: column 1 ('Column1') could be totals"),
    ("R1,R2,R3\n5,6,7\n9,8,9\n4,4,3\n18,18,19\n", "5: this row could be totals"),
    ("Symbol,R1,R2,R3\nA,5,6,7\nB,9,8,9\n7,4,4,3\n", "2: column 1 ('Symbol') has 'A', but stop 1 of reel 2 is 'B'"),
    ("R1,R2,Mean\n5,7,6\n9,7,8\n4,4,4\n", "1: column 3 ('Mean') is not numbered"),
    ("R1,R2,R4\n5,6,1\n9,8,1\n4,4,8\n", "1: 'R4' follows 'R2'"),
    ("R1,R2,R3\nS,6,1\n9,8,1\n4,4,8\n", "2: 'S' in column 1 ('R1') is not a weight"),
    ("2.5,6,1\n9,8,1\n4,4,8\n", "1: '2.5' in column 1 is not a weight"),
    ("R1,R2,R3\n5,6,1\n9,8,1\n", "2: reel 1 has 3 stops but 2 weights"),
])
def test_a_doubt_in_the_weights_gets_a_message(simulate, csv, message):
    game = GAME.replace(REELS, '[["A", "B", 7], ["B", "W", "A"], ["A", "S", "B"]]\nweights = "reels.csv"')
    assert f"reels.csv:{message}" in simulate.error(*write(simulate, game, csv))


@pytest.mark.parametrize("csv", ["Symbol,R1,R2,R3\nA,1,6,7\nb,2,8,9\n7,3,4,3\n",
                                 "Stop,Left,Middle,Right\n1,1,6,7\n2,2,8,9\n3,3,4,3\n",
                                 "Unnamed: 0,V1,V2,V3\n0,1,6,7\n1,2,8,9\n2,3,4,3\n"])
def test_a_column_that_names_the_stops_is_no_reel(simulate, csv):
    game = GAME[:GAME.index("[wild]")].replace(REELS, f'{[["A", "B", 7]] * 3}\nweights = "reels.csv"')
    inline = game.replace('"reels.csv"', "[[1, 2, 3], [6, 8, 4], [7, 9, 3]]")
    assert digest(simulate, game, csv) == digest(simulate, inline)


@pytest.mark.parametrize(("ends", "lengths"), [("EMPTY,EMPTY,EMPTY", "3, 3, 3"), ("A,BLANK,BLANK", "3, 3, 3"),
                                               ("A,B,4", "3, 3, 3"), ("A,END,B\nEND,,END", "4, 3, 4")])
def test_a_symbol_that_only_ends_reels_gets_a_warning(simulate, ends, lengths):
    report = simulate.json(*write(simulate, CSV_GAME, f"Reel 1,Reel 2,Reel 3\nA,B,7\nS,W,A\n{ends}\n"))
    assert sum(f"only ends reels, which have {lengths} stops" in warning for warning in report["warnings"]) == 1


def test_stop_numbers_beside_numbered_symbols_are_no_table_of_counts(simulate):
    game = 'format = 1\ngame = "slot"\nreels = "reels.csv"\n[pays]\n1.3 = 8\n2.3 = 16\n3.3 = 5\n'
    csv = "line,R1,R2,R3\n" + "".join(f"{stop},{1 + stop % 2},{2 - stop % 2},{1 + stop // 4}\n" for stop in range(8))
    assert simulate.json(*write(simulate, game, csv))["metrics"]["rtp"]["fraction"] == "3"
