"""Slots' pays and lines in tables, ranges of cells, and tables that would give the wrong game."""

import json
import random
import re
import tomllib

import openpyxl
import pytest

REELS = [["A", "B", "S", "7", "A"], ["B", "7", "A", "S"], ["7", "S", "A", "B", "B", "A"]]
RULES = {"reels": json.dumps(REELS), "rows": "3", "lines": "[[2, 2, 2], [1, 2, 3], [3, 3, 1], [1, 1, 1]]",
         "pays": "{ A = { 2 = 0.5, 3 = 2 }, 7 = { 3 = 1.125 } }"}
SCATTER = '{ symbol = "S", pays = { 2 = 1, 3 = 5 } }'
WITH_SCATTER = "Symbol,2,3\nA,0.5,2\nS,{}\n7,,1.1250\n"
TABLE = '"t.csv"'


def write(simulate, table="", **keys):
    (simulate.folder / "t.csv").write_bytes(table.encode())
    lines = [f"{key} = {value}\n" for key, value in (RULES | keys).items() if value is not None]
    (simulate.folder / "game.toml").write_text('format = 1\ngame = "slot"\n' + "".join(lines))
    return "exact", "--game", "game.toml"


def digest(simulate, table="", **keys):
    return simulate.json(*write(simulate, table, **keys))["game"]["digest"]


def refusal(simulate, table="", **keys):
    return simulate.error(*write(simulate, table, **keys))


def offered(message):
    return re.findall(r'"[^"]+"', message.partition("give its range")[2])


def stops(reels, filler=None, count=0):
    return [[reel[stop] if stop < len(reel) else filler for reel in reels]
            for stop in range(max(count, *map(len, reels)))]


def as_csv(rows):
    return "".join(",".join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows)


@pytest.mark.parametrize("table", [
    "Symbol,2,3\nA,0.5,2\n7,,1.1250\n",
    "\ufeffPays\r\n\r\n;x3;x2;Notes\r\nA;2,0;0,5;low\r\n7;1,1250;-;\r\n",
    "Symbol\t2-2\t3 of a kind\nA\t0.50\t2\n7\t0\t1.1250\n",
    "Symbol,2 hits,3 hits\n# Draft, 2\n#B,1,2\nA,0.5,2\n7,,1.1250\n",
    "ID,Symbol,X1,X2,X3,Share of RTP,Hits x3,Tier\n7,A,0,0.5,2,0.61,120,high\n8,7,0,0,1.1250,12%,96,low\n"
    ",Total,,,,0.73\n",
    "ID,Symbol,2,3\n#1,A,0.5,2\n#2,7,,1.1250\n",
    "ID,Symbol,2,3\n1,A,0.5,2\n2,7,,1.1250\n#3,B,1,2\n",
    "#,Symbol,3,2\n1,A,2,0.5\n2,7,1.1250,\n",
    "Symbol,Code,2,3\nAce,A,0.5,2\nSeven,7,,1.1250\n",
    "Symbol,Count,Pay\nA,3,2\n7,3,1.1250\nA,2,0.5\n",
    "SymbolID,SymbolName,2 of a kind (credits),3 of a kind (credits),1 in\n1,A,0.5,2,40\n2,7,,1.1250,31\n",
    "Symbol,x2,3 hits\nA,0.5,2\n7,,1.1250\n",
    "ID,Symbol,2,3,Hit rate (1 in)\n1,A,0.5,2,9\n2,7,,1.1250,31\nTotal,,0.5,3.1250\n",
    "Symbol,Number,Coins\nA,3,2\n7,3,1.1250\nA,2,0.5\n",
    "Id,Of a kind,Symbol,Payout,Odds\n1,x2,A,0.5,9.1\n,x3,,2,40\n2,2,7,-,\n,3+,7,1.1250,31\n",
])
def test_pays_in_a_table(simulate, table):
    assert digest(simulate, table, pays=TABLE) == digest(simulate)


@pytest.mark.parametrize("table, message", [
    ("A,2,3\n7,1,2\n", "1: cell A1: give the pays a header"),
    ("Symbol,1 coin,2 coins\nA,1,2\n", "1: cell B1: give the pays a header"),
    ("Count,A,7\n3,1,2\n", "1: cell A1: give the pays a header"),
    ("Symbol,Count,Pay (x bet)\nA,3,2\n", "1: cell B1: give the pays a header"),
    ("Symbol,2,Three\nA,1,2\n", "1: cell C1: it is not clear what column C ('Three') holds"),
    ("Symbol,Count,Pay,Prize\nA,3,1,2\n", "1: cell D1: it is not clear"),
    ("Symbol,2,3\nA,1,\n7,1,2\n", "2: cell C2: column C ('3') has no pay"),
    ('Symbol,3\nA,"1,000"\n', "2: cell B2: '1,000' could be thousands or decimals; write 1000 or 1.0000"),
    ("Symbol,3\nA,5x\n", "2: cell B2: '5x'"),
    ("Symbol,3\nA,1\nA,2\n", "3: cell A3: each row"),
    ("Symbol,Count,Pay\nA,3,1\nA,3,2\n", "3: cell B3: the pay for 3 symbols is given twice"),
    ("Symbol,Count,Pay\nA,3,\n7,3,1\n", "2: cell C2: '' is no pay"),
    ("Symbol,2,3\nA,1,2\n\nSymbol,1,2\n7,1,2\n", "4: cell A4: another table seems to start here"),
    ("Symbol,Count,Pay\nA,3,2\na,2,1\n", "3: cell A3: the symbol 'a' is on no reel, but 'A' is"),
    ("Symbol,1-1,3\nA,1,2\n", "1: cell B1: '1-1' does not end where the next counts start"),
    ("Symbol,3,4\n\n7,,\nA,1,2\n", "4: cell C4: the game has 3 reels"),
    ("Symbol,Count,Pay\nA,3,2\n7,3,1\nA,2,0.12345\n", "4: cell C4: 0.12345 has more than four decimals"),
    ("Symbol,R1,R2,R3\nA,2,1,2\n7,1,1,1\n", "1: cell B1: 'R1' may not be a count of symbols"),
    ("Symbol,3,Multiplier x2\nA,2,4\n", "1: cell C1: 'Multiplier x2' may not be a count of symbols"),
    ("Symbol,02-Mar\nA,2\n", "1: cell B1: '02-Mar' looks like a range of counts that a spreadsheet has turned"),
    ("Symbol,Count,Pay\nA,>2,1\n", "2: cell B2: '>2' does not start with the least count"),
])
def test_pays_in_doubt_are_refused(simulate, table, message):
    assert f"t.csv:{message}" in refusal(simulate, table, pays=TABLE)


@pytest.mark.parametrize("table, pays", [
    ("Symbol,3,4-5\nA,1,2\n", "3 = 1, 4 = 2, 6 = 0"),
    ("Symbol,Count,Pay\nA,3 to 4,1\n", "3 = 1, 5 = 0"),
    ("Symbol,3,4-9\nA,1,2\n", "3 = 1, 4 = 2"),
    ("Symbol,3,4-30\nA,1,2\n", "3 = 1, 4 = 2"),
    ("Symbol,3,4-5+\nA,1,2\n", "3 = 1, 4 = 2"),
])
def test_a_last_range_ends_where_it_says(simulate, table, pays):
    anywhere = {"lines": None, "pay_anywhere": "true", "bet": 1}
    inline = digest(simulate, pays=f"{{ A = {{ {pays} }} }}", **anywhere)
    assert digest(simulate, table, pays=TABLE, **anywhere) == inline


def test_ranges_of_counts_may_not_overlap(simulate):
    assert "the count 3 has another entry" in refusal(simulate, pays="{ A = { 2-3 = 1, 3 = 2 } }")


def test_a_row_may_start_with_a_hash(simulate):
    reels = [["#7", "#B", "A"], ["#B", "A", "#7"], ["A", "#7", "#B"]]
    inline = digest(simulate, reels=json.dumps(reels), pays='{ "#7" = { 3 = 9 }, A = { 3 = 1 } }')
    (simulate.folder / "reels.csv").write_text(as_csv(stops(reels)))
    for given in json.dumps(reels), '"reels.csv"':
        assert digest(simulate, "Symbol,3\n#7,9\n#A,5\nA,1\n", reels=given, pays=TABLE) == inline
    assert digest(simulate, reels='"reels.csv"') == digest(simulate, reels=json.dumps(reels))


def test_a_row_turned_into_a_comment_stays_one(simulate):
    (simulate.folder / "reels.csv").write_text("#A,B,B\n" + as_csv(stops(REELS)))
    table = "Symbol,2,3\n#A,1,4\nA,0.5,2\n7,,1.1250\n"
    assert digest(simulate, table, reels='"reels.csv"', pays=TABLE) == digest(simulate)


@pytest.mark.parametrize("label", ["s", "S (scatter)"])
def test_a_row_must_spell_its_symbol_as_the_rules_do(simulate, label):
    message = refusal(simulate, f"Symbol,3\nA,2\n{label},5\n", pays=TABLE, scatter='{ symbol = "S" }')
    assert "t.csv:3: " in message and "the reels' 'S' has no pays" in message


@pytest.mark.parametrize("row", ["1,5", "4,20"])
def test_a_scatters_row_that_repeats_its_pays_is_paid_once(simulate, row):
    assert digest(simulate, WITH_SCATTER.format(row), pays=TABLE, scatter=SCATTER) == digest(simulate, scatter=SCATTER)


@pytest.mark.parametrize("scatter", ['{ symbol = "S" }', '[{ symbol = "bonus" }]', SCATTER])
def test_any_other_row_of_a_scatter_is_refused(simulate, scatter):
    message = refusal(simulate, WITH_SCATTER.format("0,6"), pays=TABLE, scatter=scatter, groups='{ bonus = ["S"] }')
    assert "t.csv:3: cell A3: 'S' is a scatter" in message
    assert "pays = { 3 = 6 } if the row is in bets, or pays = { 3 = 1.5 } if it is in credits" in message


@pytest.mark.parametrize("symbol, scatter", [("S", '{ symbol = "S" }'), ("Scatter", None)])
def test_a_row_labelled_scatter_is_one(simulate, symbol, scatter):
    reels = json.dumps(REELS).replace("S", symbol)
    message = refusal(simulate, "Symbol,3\nA,2\nScatter,6\n", reels=reels, pays=TABLE, scatter=scatter)
    assert "cell A3: 'Scatter' is a scatter" in message and "pays = { 3 = 6 }" in message


def test_a_row_labelled_scatter_may_repeat_its_pays(simulate):
    pays = "{ A = { 3 = 2 }, Scatter = { 2 = 1, 3 = 5 } }"
    assert digest(simulate, "Symbol,2,3\nA,,2\nScatter,1,5\n", pays=TABLE, scatter=SCATTER) == digest(
        simulate, pays=pays, scatter=SCATTER)


@pytest.mark.parametrize("keys", [
    {"scatter": '{ symbol = "S" }', "rows": 1, "lines": None},
    {"scatter": '{ symbol = "S" }', "lines": None, "pay_anywhere": "true", "bet": 1},
    {"scatter": SCATTER, "wild": '{ symbol = "S" }'},
])
def test_a_scatters_row_stays_where_it_has_one_meaning(simulate, keys):
    pays = "{ A = { 2 = 0.5, 3 = 2 }, S = { 3 = 6 }, 7 = { 3 = 1.125 } }"
    assert digest(simulate, WITH_SCATTER.format("0,6"), pays=TABLE, **keys) == digest(simulate, pays=pays, **keys)


@pytest.mark.parametrize("table", [
    "2,2,2\n1,2,3\n3,3,1\n1,1,1\n",
    "1,2,2,2\n2,1,2,3\n3,3,3,1\n4,1,1,1\n",
    "Paylines\n\nLine,R3,R2,R1,Notes\n1,2,2,2,middle\n2,3,2,1\n3,1,3,3\n4,1,1,1\n",
    "Line,1,2,3\nLine 1,2,2,2\nLine 2,1,2,3\nLine 3,3,3,1\nLine 4,1,1,1\n",
    "Line,R1,R2,R3\n#1,2,2,2\n#2,1,2,3\n#3,3,3,1\n#4,1,1,1\n",
    "Line,1,2,3\n#1,2,2,2\n#2,1,2,3\n#3,3,3,1\n#4,1,1,1\n",
    "Line,Name,R1,R2,R3\n1,middle,2,2,2\n2,down,1,2,3\n3,hook,3,3,1\n4,top,1,1,1\n",
    "R1,R2,R3,Line\n2,2,2,1\n1,2,3,2\n3,3,1,3\n1,1,1,4\n",
    ";1;2;3\n0;1;1;1\n1;0;1;2\n2;2;2;0\n3;0;0;0\n",
])
def test_lines_in_a_table(simulate, table):
    assert digest(simulate, table, lines=TABLE) == digest(simulate)


def test_bare_numbers_head_the_reels_where_they_can_be_no_line(simulate):
    assert digest(simulate, "1,2,3\n1,2,1\n", lines=TABLE, rows=2) == digest(simulate, lines="[[1, 2, 1]]", rows=2)


def test_a_line_outside_a_short_reel_is_named_by_its_cell(simulate):
    assert "t.csv:2: cell B2: " in refusal(simulate, "2,2,2\n1,3,3\n", lines=TABLE, rows="[3, 2, 3]")


@pytest.mark.parametrize("table, message", [
    ("1,2,3\n2,2,2\n1,2,3\n", "1: cell A1: this row could be a header"),
    ("Line,1,2,3\nReel 1,2,1,3\nReel 2,2,2,3\nReel 3,2,3,1\n", "2: cell A2: the lines run down this table"),
    ("2,2,2\n1,4,3\n", "2: cell B2: '4' is no row of a window of 3 rows"),
    ("2,2,2\n0,1,3\n", "2: cell A2: '0' is no row"),
    ("0,0,0\n1,1,1\n", "1: cell A1: '0' is no row"),
    ("2,2,2\n1,,3\n", "2: cell B2: '' is no row"),
    ("Line,R1,R2\n1,2,2\n2,1,1\n", "2: cell D2: the lines have 2 columns, but the game has 3 reels"),
    ("2,2,2,2\n1,2,3,2\n", "1: cell D1: the lines have 4 columns"),
    (",Line 1,Line 2,Line 3\nR1,2,1,3\nR2,2,2,3\nR3,2,3,1\n", "2: cell A2: the lines run down this table"),
    ("Line 1,Line 2,Line 3\n2,1,3\n2,2,3\n2,3,1\n", "1: cell A1: the lines run down this table"),
    ("Line,R1,R2,R3\n", "1: cell A1: no line was found"),
])
def test_lines_in_doubt_are_refused(simulate, table, message):
    assert f"t.csv:{message}" in refusal(simulate, table, lines=TABLE)


@pytest.mark.parametrize("top, gap", [
    ("", []), ("", [None]), ("Base,,,,Free\n", [None]), ("Base,,,Free\n", []), ("Left,Mid,Right,Left,Mid,Right\n", []),
    ("R1,R2,R3,R1,R2,R3\n", []), (",Base,,,Free,\n", []), ("Base,Base,Base,Free,Free,Free\n", []),
    ("Base,Base,Base,,Free,Free,Free\n", [None]), ("Base,,,Free\nReel 1,Reel 2,Reel 3,Reel 4,Reel 5,Reel 6\n", []),
])
def test_two_sets_side_by_side_are_refused_with_their_ranges(simulate, top, gap):
    table = top + as_csv(row + gap + row[::-1] for row in stops(REELS))
    ranges = offered(refusal(simulate, table, reels=TABLE))
    assert [digest(simulate, table, reels=path) for path in ranges] == [
        digest(simulate, reels=json.dumps(reels)) for reels in (REELS, REELS[::-1])]


@pytest.mark.parametrize("keys", [
    {"lines": None, "ways": "true", "bet": 1},
    {"lines": None, "rows": 1, "pays": None, "patterns": '[{ match = ["A", "B", "7"], pay = 1 }]'},
])
def test_the_rules_show_that_bare_columns_are_two_sets(simulate, keys):
    table = as_csv(row + row[::-1] for row in stops(REELS))
    assert offered(refusal(simulate, table, reels=TABLE, **keys)) == ['"t.csv#A1:C6"', '"t.csv#D1:F6"']


@pytest.mark.parametrize("keys", [{"ways": "true", "pays": "{ A = { 3 = 1, 6 = 2 } }"}, {"pay_anywhere": "true"}])
def test_six_reels_need_no_header(simulate, keys):
    keys = keys | {"lines": None, "bet": 1}
    assert digest(simulate, as_csv(stops(2 * REELS)), reels=TABLE, **keys) == digest(
        simulate, reels=json.dumps(2 * REELS), **keys)


@pytest.mark.parametrize("top, gaps", [("", [None]), ("Reel 1,Reel 2,,Reel 3\n", [])])
def test_spacers_do_not_part_a_set(simulate, top, gaps):
    table = top + as_csv([first, *gaps, second, None, third] for first, second, third in stops(REELS))
    assert digest(simulate, table, reels=TABLE) == digest(simulate)


@pytest.mark.parametrize("rows", [
    stops(REELS, "X"), stops(REELS, "X", 9), stops(REELS, "TBD", 9), stops([REELS[0]] * 3, "x", 9),
    stops([reel + ["END"] for reel in REELS]), stops([reel * 3 + ["FIN"] for reel in REELS]),
    stops([REELS[0]] * 3, "SPARE", 9), stops(REELS, "BLANK", 9),
])
def test_padding_is_refused_unless_a_rule_names_it(simulate, rows):
    table = "Stop,R1,R2,R3\n" + as_csv([stop, *row] for stop, row in enumerate(rows))
    assert "could be a symbol or the padding" in refusal(simulate, table, reels=TABLE)
    pays = f"{{ A.3 = 1, {rows[-1][-1] if rows[-1][-1] not in 'AB7S' else 'X'}.3 = 0 }}"
    reels = [[cell for cell in reel if cell] for reel in zip(*rows)]
    assert digest(simulate, table, reels=TABLE, pays=pays) == digest(simulate, reels=json.dumps(reels), pays=pays)


def test_stops_left_below_an_end_mark_are_refused(simulate):
    table = as_csv(stops([reel + ["END", "A"] for reel in REELS]))
    assert "cell A6: 'END' could be a symbol or the end of each reel" in refusal(simulate, table, reels=TABLE)


@pytest.mark.parametrize("reels", [
    list(zip(*stops([sorted(reel) for reel in REELS], "BLANK", 9))),
    list(zip(*stops([sorted(reel) for reel in REELS], "LEMON", 9))),
    [reel + ["X"] * 3 for reel in REELS],
    [list("AB7SCDEFGHX")] * 3,
    [REELS[0] * 3 + ["LOGO"], REELS[1] * 3, REELS[2] * 3],
], ids=["blanks", "sorted", "of unlike lengths", "listed once", "on one reel"])
def test_a_symbol_that_pays_nothing_may_end_reels(simulate, reels):
    keys = {"rows": 1, "lines": None}
    table = "R1,R2,R3\n" + as_csv(stops(reels))
    assert digest(simulate, table, reels=TABLE, **keys) == digest(simulate, reels=json.dumps(reels), **keys)


def test_a_run_saved_before_its_tables_were_in_doubt_opens(simulate, root):
    """Its reels have six bare columns and end in a real X. Its pays have a scatter's row and a name on no reel."""
    assert simulate.json("merge", root / "tests/saved/tables-format-1.state")["run"]["rounds"] == 1000


HEADINGS = ["Reel 1", "Reel 2", "Reel 3"]
WEIGHTS = [[3, 1, 4, 1, 5], [9, 2, 6, 5], [3, 5, 8, 9, 7, 9]]
MODEL = {
    "A1": [["Model", "v3"], ["Check", "#DIV/0!"]],
    "C5": [["Base reels"], ["Pos", *HEADINGS], *([stop, *row] for stop, row in enumerate(stops(REELS)))],
    "H5": [["Counts"], ["Symbol", *HEADINGS], *([name, *(reel.count(name) for reel in REELS)] for name in "AB7S")],
    "H13": [["ID", "Symbol", 3, 2, "RTP"], [1, "A", 2, 0.5, 0.4], [2, "7", "1.1250", None, 0.1]],
    "AH2": [["Line", *HEADINGS], [1, 2, 2, 2], [2, 1, 2, 3], [3, 3, 3, 1], [4, 1, 1, 1]],
    "AH9": [["Weights"], HEADINGS, *stops(WEIGHTS)],
}


def save_model(folder):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Base game"
    for corner, rows in MODEL.items():
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                sheet[corner].offset(down, across).value = value
    book.save(folder / "model.xlsx")
    (folder / "model.csv").write_text(as_csv(sheet.values))
    return book


@pytest.mark.parametrize("path", ['"model.xlsx#Base game"', '"model.csv"'])
@pytest.mark.parametrize("key", ["reels", "weights", "pays", "lines"])
def test_a_busy_sheet_is_refused_with_the_range_to_give(simulate, path, key):
    save_model(simulate.folder)
    inline = {"weights": WEIGHTS}
    message = refusal(simulate, **inline | {key: path})
    assert ":2: cell " in message
    assert [digest(simulate, **inline | {key: cells}) for cells in offered(message)] == [digest(simulate, **inline)]


def test_formulas_without_values_beside_a_table_do_not_hide_its_range(simulate):
    book = save_model(simulate.folder)
    book.active["B1"] = "=1+1"
    book.active.merge_cells("C5:F5")
    book.save(simulate.folder / "model.xlsx")
    message = refusal(simulate, reels='"model.xlsx#\'Base game\'"')
    assert "cell B1: it has a formula that has not been calculated" in message and "('Base reels')" in message
    assert [digest(simulate, reels=cells) for cells in offered(message)] == [digest(simulate)]


def test_a_fault_is_named_by_its_cell_and_only_inside_the_range(simulate):
    book = save_model(simulate.folder)
    book.active["A20"] = "=1+1"
    book.active["E8"] = None
    book.save(simulate.folder / "model.xlsx")
    assert "cell E8: column E ('Reel 2') is empty" in refusal(simulate, reels='"model.xlsx#\'Base game\'!$C$6:$F$12"')
    assert "cell Z1: this range is empty" in refusal(simulate, reels='"model.csv#Z1:AA9"')


def test_tuning_takes_ranges_and_saves_the_tables_in_the_game(simulate):
    save_model(simulate.folder)
    write(simulate, reels=None, lines='"model.csv#AH2:AK6"', pays='"model.csv#H13:L15"')
    (simulate.folder / "t.csv").write_text("x,,R1,R2,R3\nx,A,5,5,5\nx,7,4,4,4\nx,#B,3,3,3\nx,,12,12,12\n")
    simulate("tune", "--game", "game.toml", "--counts", "t.csv#B:E", "--target", "rtp=25%+-5%", "--save", "out.toml")
    saved = tomllib.loads((simulate.folder / "out.toml").read_text())
    assert saved["lines"] == json.loads(RULES["lines"])
    assert [set(map(str, reel)) for reel in saved["reels"]] == 3 * [{"A", "7", "#B"}]


def test_a_log_may_be_a_range(simulate):
    spins = random.Random(1).choices(range(37), k=2000)
    (simulate.folder / "plain.csv").write_text(as_csv([spin] for spin in spins))
    (simulate.folder / "busy.csv").write_text(as_csv([[5, 5], *([7, spin] for spin in spins), [9, 9]]))
    plain, cut = (simulate.json("audit", path, "--game", "roulette-european", status=None)
                  for path in ("plain.csv", "busy.csv#B2:B2001"))
    assert cut["outcomes"] == plain["outcomes"]


@pytest.mark.parametrize("heading", ["Symbol,Hits,Multiplier", "Symbol,Combination,Pay", "Combination,Hits,Payout",
                                     "Combination,Count,Multiplier"])
def test_loose_headings_of_a_row_for_each_pay_are_read(simulate, heading):
    assert digest(simulate, f"{heading}\nA,2,0.5\nA,3,2\n7,3,1.1250\n", pays=TABLE) == digest(simulate)


def test_a_multiplier_needs_one_bet_to_multiply(simulate):
    message = refusal(simulate, "Symbol,Hits,Multiplier\nA,3,2\n", pays=TABLE, lines=None, ways="true", bet="20")
    assert "cell C1: a multiplier may be of one credit or of the bet, which is 20" in message


def test_a_fault_that_only_the_rules_show_offers_a_range(simulate):
    table = "Pays\nSymbol,3,4\nA,2,9\n7,1,1\n"
    message = refusal(simulate, table, pays=TABLE)
    assert "cell C3" in message and 'smaller range than "t.csv#A2:C4"' in message
    assert "smaller range" not in refusal(simulate, table, pays='"t.csv#A2:C4"')


@pytest.mark.parametrize(("tails", "is_in_doubt"), [((0, 1, 1), True), ((2, 3, 5), True), ((2, 2, 2), False)])
def test_blanks_that_level_the_reels_of_one_row_are_in_doubt(simulate, tails, is_in_doubt):
    reels = [[["A", "B", "7"][stop % 3] for stop in range(20 - tail)] + ["BLANK"] * tail for tail in tails]
    table = "Reel 1,Reel 2,Reel 3\n" + "".join(",".join(row) + "\n" for row in zip(*reels))
    keys = {"rows": None, "lines": None}
    if is_in_doubt:
        assert "'BLANK' could be a symbol or the padding" in refusal(simulate, table, reels=TABLE, **keys)
        keys["pays"] = "{ A = { 3 = 2 }, BLANK = { 3 = 0 } }"
    assert digest(simulate, table, reels=TABLE, **keys) == digest(simulate, reels=json.dumps(reels), **keys)
