"""Formulas, escapes and merged cells in a sheet, as the programs that write workbooks leave them."""

import re
import zipfile

import openpyxl
import pytest

HEAD = 'format = 1\ngame = "slot"\nrows = 1\n'
PAYS = "pays = { A = { 3 = 2 }, B = { 3 = 1 } }\n"
HEADINGS = ["Reel 1", "Reel 2", "Reel 3"]


def save_sheet(simulate, rows, merges=(), cell=None):
    """Merges keep what they hide, as LibreOffice's do. `cell` is the XML that takes the place of each "?"."""
    book = openpyxl.Workbook()
    book.calculation.fullCalcOnLoad = False
    for row in rows:
        book.active.append([{".": None, "?": 987654}.get(value, value) for value in row])
    book.save(simulate.folder / "plain.xlsx")
    merged = "".join(f'<mergeCell ref="{cells}"/>' for cells in merges)
    with zipfile.ZipFile(simulate.folder / "plain.xlsx") as old, \
            zipfile.ZipFile(simulate.folder / "book.xlsx", "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode().replace("</sheetData>", f"</sheetData><mergeCells>{merged}</mergeCells>")
            new.writestr(name, re.sub(r't="n"><v>987654</v>', lambda _: cell, xml))


def game(simulate, keys):
    (simulate.folder / "game.toml").write_text(HEAD + keys, encoding="utf-8")
    return "exact", "--game", "game.toml"


def digest(simulate, keys):
    return simulate.json(*game(simulate, keys))["game"]["digest"]


def digest_of_reels(simulate, reels):
    return digest(simulate, f"reels = {[list(reel) for reel in reels]}\n{PAYS}")


@pytest.mark.parametrize("cell", ['t="str"><f>A1</f>', "><f>A1</f><v/>", 't="inlineStr"><f>A1</f>', "><f>A1</f>"])
def test_a_formula_without_a_value_is_refused_only_where_it_is_read(simulate, cell):
    save_sheet(simulate, ["?..", "AAA", "BBB", "BB?"], cell=cell)
    message = simulate.error(*game(simulate, f'reels = "book.xlsx#A2:C4"\n{PAYS}'))
    assert "the cell C4 has a formula that has not been calculated" in message and "recalculate" in message
    assert digest(simulate, f'reels = "book.xlsx#A2:C3"\n{PAYS}') == digest_of_reels(simulate, ["AB"] * 3)


def test_an_array_formula_reaches_into_the_range(simulate):
    save_sheet(simulate, ["?", "AAA", "BBB"], cell='><f t="array" ref="A1:A3">X1:X3</f>')
    assert "the cell A1 has a formula" in simulate.error(*game(simulate, f'reels = "book.xlsx#A2:C3"\n{PAYS}'))


@pytest.mark.parametrize("cell, third_reel", [
    ('t="str"><f>""</f><v></v>', ["A", "B"]),
    ('t="str"><f>A1</f><v>_x0041_</v>', ["A", "B", "A"]),
    ('t="inlineStr"><is><t>_xD83C__xdf52_</t></is>', ["A", "B", "🍒"]),
    ('t="inlineStr"><is><t>_x005F_x0041__x00e9_</t></is>', ["A", "B", "_x0041_é"]),
    ('t="inlineStr"><is><t>a_x000A_b_x00G1_</t></is>', ["A", "B", "a b_x00G1_"]),
])
def test_texts(simulate, cell, third_reel):
    save_sheet(simulate, ["AAA", "BBB", "BB?"], cell=cell)
    assert digest(simulate, f'reels = "book.xlsx"\n{PAYS}') == digest_of_reels(simulate, ["ABB", "ABB", third_reel])


@pytest.mark.parametrize("rows, merges, cells, reels", [
    ([HEADINGS, "BBB", "AAA", ".AA"], ["A3:A4"], "", ["BAA", "BAA", "BAA"]),
    ([HEADINGS, "BBB", "AAA", "BBB"], ["A3:A4"], "", ["BAA", "BAB", "BAB"]),
    ([HEADINGS, "BBB", "AAA"], ["A3:A5"], "", ["BAAA", "BA", "BA"]),
    ([HEADINGS, "AAA", "AB.", "B.."], ["B3:C4"], "", ["AAB", "ABB", "ABB"]),
    (["AAA", ".BB", "BBB"], ["A1:A2"], "", ["AAB", "ABB", "ABB"]),
    ([["Base game"], HEADINGS, "", "AAA", "BBB"], ["A1:C1", "A2:A3", "B2:B3", "C2:C3"], "", ["AB", "AB", "AB"]),
    (["AAA", ".BB", "BAA"], ["A1:A2"], "#A2:C3", ["AB", "BA", "BA"]),
    ([HEADINGS, "AAA", "BBB", "A.."], ["A4:C4"], "", ["ABA", "ABA", "ABA"]),
], ids=["down", "hidden", "longest", "block", "first row", "headings", "into the range", "across the last row"])
def test_a_merged_cell_stands_in_each_place_that_it_covers(simulate, rows, merges, cells, reels):
    save_sheet(simulate, rows, merges)
    assert digest(simulate, f'reels = "book.xlsx{cells}"\n{PAYS}') == digest_of_reels(simulate, reels)


def test_a_pay_merged_across_columns(simulate):
    save_sheet(simulate, [["Symbol", 2, 3], ["A", 2], ["B", 0, 1]], ["B2:C2"])
    reels = 'reels = [["A", "B"], ["A", "B"], ["A", "B"]]\n'
    assert digest(simulate, reels + 'pays = "book.xlsx"') == digest(
        simulate, reels + "pays = { A = { 2 = 2, 3 = 2 }, B = { 3 = 1 } }")


def test_a_whole_row_merged_down_is_in_doubt(simulate):
    save_sheet(simulate, [HEADINGS, "BBB", "AAA"], ["A3:A4", "B3:B4", "C3:C4"])
    assert "book.xlsx:3: A3:A4 is merged" in simulate.error(*game(simulate, f'reels = "book.xlsx"\n{PAYS}'))
