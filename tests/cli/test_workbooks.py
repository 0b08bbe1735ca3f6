"""Workbooks, written and read. openpyxl is the other side."""

import datetime
import random
import re
import zipfile

import openpyxl
import openpyxl.chart
import pytest

GAME = 'format = 1\ngame = "slot"\nrows = 1\nreels = {reels}\npays = {pays}\n'
REELS = [["A", 7, "A"], [7, "A", 7], ["A", None, "=B"]]
INLINE = GAME.format(reels='[["A", "7", "A"], ["7", "A"], ["A", "7", "=B"]]',
                     pays='{ A = { 2 = 0.5, 3 = 2 }, 7 = { 3 = 1.125 } }')


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value == "=B"):
            cell.data_type = "s"
    book.save(path)
    return book


def rows_of(path, sheet):
    header, *rows = openpyxl.load_workbook(path)[sheet].values
    return [dict(zip(header, row)) for row in rows]


def digest(simulate, text):
    (simulate.folder / "game.toml").write_text(text)
    return simulate.json("exact", "--game", "game.toml")["game"]["digest"]


def test_numbers_are_numbers_and_text_is_text(simulate, tmp_path):
    seed = str(2**64 - 1)
    report = simulate.json("--game", "roulette", "--set", "name==1+1_x0041_", "--rounds", 1000, "--seed", seed,
                           "--output", "out.xlsx")
    summary = {(row["section"], row["field"]): row["value"] for row in rows_of(tmp_path / "out.xlsx", "summary")}
    assert (summary["run", "seed"], summary["run", "rounds"], summary["game", "name"]) == (seed, 1000, "=1+1_x0041_")
    outcomes = rows_of(tmp_path / "out.xlsx", "outcomes")
    assert [(row["name"], row["count"], row["fraction"]) for row in outcomes] == [
        (row["name"], row["count"], "1/38") for row in report["outcomes"]]
    assert "00" in [row["name"] for row in outcomes]
    assert rows_of(tmp_path / "out.xlsx", "metrics")[0]["exact"] == pytest.approx(18 / 19, rel=1e-15)
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx") for row in sheet for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n", "b"}


def test_any_name_survives_a_par_sheet(simulate):
    first = digest(simulate, INLINE.replace('"=B"', r'"B\uFFFF_x0041\uFFFE_x0042_"'))
    simulate("exact", "--game", "game.toml", "--output", "par.xlsx")
    assert digest(simulate, GAME.format(reels='"par.xlsx#strips"', pays='"par.xlsx#pay_table"')) == first


def test_the_rows_of_parts_are_named(simulate, tmp_path):
    report = simulate.json("compare", "roulette", "roulette-european", "--output", "out.xlsx")
    rows = rows_of(tmp_path / "out.xlsx", "metrics")
    returns = {row["part"]: row["fraction"] for row in rows if row["name"] == "rtp"}
    assert returns == {part["name"]: part["metrics"]["rtp"]["fraction"] for part in report["parts"]}


def test_a_par_sheet_gives_the_game_back(simulate):
    weighted = INLINE + "weights = [[1, 2, 3], [4, 5], [6, 7, 8]]\n"
    first = digest(simulate, weighted)
    simulate("exact", "--game", "game.toml", "--output", "par.xlsx")
    again = GAME.format(reels='"par.xlsx#strips"', pays='"par.xlsx#pay_table"') + 'weights = "par.xlsx#weights"\n'
    assert digest(simulate, again) == first
    assert "would overwrite" in simulate.error("exact", "--game", "game.toml", "--output", "par.xlsx")


def test_reels_and_pays_come_from_named_sheets(simulate, tmp_path):
    save_workbook(tmp_path / "book.xlsx", Reels=[["Reel 1", "Reel 2", "Reel 3"], *REELS],
                  Pays=[["Pay table"], [], [None, "Symbol", 3, 2], [None, "A", 2, 0.5], [None, 7, 1.125]])
    assert digest(simulate, GAME.format(reels='"book.xlsx#reels"', pays='"book.xlsx#Pays"')) == digest(simulate, INLINE)


@pytest.mark.parametrize("name", ["book.xlsx", "book.XLSM", "book.xlsm#Reels"])
def test_empty_sheets_and_charts_do_not_count(simulate, tmp_path, name):
    path = tmp_path / name.split("#")[0]
    book = save_workbook(path, Empty=[], Reels=REELS, Styled=[[" "]])
    book["Styled"]["B2"].number_format = "00"
    book.create_chartsheet("Chart").add_chart(openpyxl.chart.BarChart())
    book.save(path)
    assert digest(simulate, f'reels = "{name}"\n' + re.sub("reels.*", "", INLINE)) == digest(simulate, INLINE)
    assert "is a chart" in simulate.error("audit", path.name + "#Chart", "--game", "roulette")


def test_a_log_keeps_00_and_its_dates(simulate, tmp_path):
    spins = random.Random(1).choices([*map(str, range(37)), "00"], k=400)
    days = [datetime.date(2026, 3, 1 + place // 200) for place in range(400)]
    book = save_workbook(tmp_path / "log.xlsx", Log=[["day", "number"], *zip(days, map(int, spins))])
    for row, spin in enumerate(spins, 2):
        book["Log"].cell(row, 2).number_format = "00" if spin == "00" else "General"
    book.save(tmp_path / "log.xlsx")
    (tmp_path / "log.csv").write_text("day,number\n" + "".join(f"{day},{spin}\n" for day, spin in zip(days, spins)))
    sheet, text = (simulate.json("audit", name, "--game", "roulette", "--by", "day")
                   for name in ("log.xlsx", "log.csv"))
    assert [part["name"] for part in sheet["parts"]] == ["2026-03-01", "2026-03-02"]
    assert sheet["parts"] == text["parts"]
    assert "would overwrite" in simulate.error("audit", "log.xlsx#Log", "--game", "roulette", "--output", "log.xlsx")


@pytest.mark.parametrize("path, message", [
    ("book.xlsx", "name one, as in book.xlsx#Reels"),
    ("book.xlsx#Reel", "did you mean 'Reels'"),
    ("book.xlsx#Sums", "book.xlsx#Sums:2: cell B2: it has a formula that has not been calculated"),
    ("book.xlsx#Gap", "book.xlsx#Gap:3: cell B3"),
    ("cut.xlsx#Reels", "cut short"),
    ("none.xlsx#Reels", "cannot read none.xlsx"),
])
def test_a_sheet_in_doubt_is_refused(simulate, tmp_path, path, message):
    save_workbook(tmp_path / "book.xlsx", Reels=REELS, Sums=[["A", "A"], ["A", "=A1"]],
                  Gap=[[], ["A", "A", "A"], ["A", None, "A"], ["A", "A", "A"]])
    (tmp_path / "cut.xlsx").write_bytes((tmp_path / "book.xlsx").read_bytes()[:-100])
    (tmp_path / "game.toml").write_text(GAME.format(reels=f'"{path}"', pays="{ A = { 3 = 1 } }"))
    assert message in simulate.error("exact", "--game", "game.toml")


@pytest.mark.parametrize("xml, stated_size, message", [
    ("<a/>", 2**30, "unpacks to more than the limit"),
    ("<a>" + " " * 2**21 + "</a>", None, "is damaged"),
    ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', None, "declares a document type"),
    ("<a>" * 100, None, "nested too deeply"),
    ('<a><row r="2"/><row r="1"/></a>', None, "out of order"),
    ('<a><row r="1"><c t="s"><v>99</v></c></row></a>', None, "bad.xlsx:1: the cell A1 is damaged"),
    ('<a><row r="1048576"><c r="XFD1048576"><v>1</v></c></row></a>', None, "holds more than the limit"),
], ids=range(7))
def test_a_damaged_or_huge_sheet_is_refused(simulate, tmp_path, xml, stated_size, message):
    save_workbook(tmp_path / "good.xlsx", Log=[[1]])
    with zipfile.ZipFile(tmp_path / "good.xlsx") as good, zipfile.ZipFile(tmp_path / "bad.xlsx", "w", 8) as bad:
        for name in good.namelist():
            bad.writestr(name, xml if "worksheets" in name else good.read(name))
            if stated_size and "worksheets" in name:
                bad.getinfo(name).file_size = stated_size
    assert message in simulate.error("audit", "bad.xlsx", "--game", "roulette")
