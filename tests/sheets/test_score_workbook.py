import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font, PatternFill

from lexspace import OutputError, score
from lexspace.io.sheets.worksheet import Worksheet

DAY = datetime.datetime(2024, 5, 17)
YELLOW = PatternFill("solid", fgColor="FFFF00")


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def values(sheet):
    return [list(row) for row in sheet.iter_rows(values_only=True)]


@pytest.fixture
def book(vectors):
    """A styled table that starts at B3 of the second sheet, with a chart."""
    made = openpyxl.Workbook()
    made.active.append(["Read me"])
    sheet = made.create_sheet("Stimuli")
    sheet["B1"] = "Study 2"
    rows = [
        ("prime", "target", "tested", "rt"),
        ("cat", "dog", DAY, 512.5),
        ("emu", "dog", DAY, "=E4*2"),
        (),
        ("=SUM(A1)", "cat", None, 7),
    ]
    for number, row in enumerate(rows, 3):
        for column, value in enumerate(row, 2):
            sheet.cell(number, column, value)
    sheet["B7"].data_type = "s"
    sheet["E3"].font = Font(bold=True)
    sheet["F4"].fill = sheet["J4"].fill = YELLOW
    chart = BarChart()
    chart.add_data(Reference(sheet, min_col=5, min_row=4, max_row=7))
    sheet.add_chart(chart, "L2")
    made.save("in.xlsx")
    return made


def test_a_workbook_keeps_its_sheets_types_formulas_and_styles(vectors, book):
    score(vectors, "in.xlsx", "out.xlsx")
    before, after = parts("in.xlsx"), parts("out.xlsx")
    assert [name for name in before if before[name] != after[name]] == ["xl/worksheets/sheet2.xml"]
    assert b"<drawing" in after["xl/worksheets/sheet2.xml"]
    sheet = openpyxl.load_workbook("out.xlsx")["Stimuli"]
    assert [row[:5] for row in values(sheet)] == [row[:5] for row in values(book["Stimuli"])]
    assert [row[5:7] for row in values(sheet)[2:]] == [
        ["similarity", "prime_matched"],
        [0.6, None],
        [None, None],
        [None, None],
        [0.8, "=sum(a1)"],
    ]
    assert [sheet[place].data_type for place in ("E5", "B7", "G7")] == ["f", "s", "s"]
    assert sheet["F3"].font.bold
    assert sheet["F4"].fill.fgColor == sheet["J4"].fill.fgColor == YELLOW.fgColor


def test_a_formula_without_a_result_is_not_overwritten(vectors, book):
    book["Stimuli"]["F5"] = "=E5+1"
    book.save("in.xlsx")
    score(vectors, "in.xlsx", "out.xlsx", sheet="Stimuli")
    sheet = openpyxl.load_workbook("out.xlsx")["Stimuli"]
    assert [sheet[place].value for place in ("F5", "G3", "G4")] == ["=E5+1", "similarity", 0.6]


def test_a_workbook_as_text(vectors, book):
    score(vectors, "in.xlsx", "out.tsv")
    cells = Path("out.tsv").read_text().splitlines()[3].split("\t")
    assert cells[1:3] + cells[4:] == ["cat", "dog", "512.5", "0.6", ""]


def test_text_as_a_workbook_has_no_formula_and_loses_no_digit(vectors):
    Path("in.csv").write_text(
        "item,word1,word2,=note\n1.10,=sum(a1),cat,#N/A\n007,cat,dog,+1\n12345678901234567,a,b,\n"
    )
    score(vectors, "in.csv", "out.xlsx")
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert values(sheet) == [
        ["item", "word1", "word2", "=note", "similarity"],
        ["1.10", "=sum(a1)", "cat", "#N/A", 0.8],
        ["007", "cat", "dog", "+1", 0.6],
        ["12345678901234567", "a", "b", None, None],
    ]
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}


@pytest.mark.parametrize("heading", ["item", "list"])
def test_numbers_that_name_items_stay_different(vectors, heading):
    rows = "1.10,cat,dog,2.50\n1.1,dog,cat,3.25\n2.0,cat,cat,1.00\n"
    Path("in.csv").write_text(f"{heading},prime,target,rating\n{rows}")
    score(vectors, "in.csv", "out.xlsx")
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert [row[0] for row in values(sheet)[1:]] == ["1.10", "1.1", "2.0"]
    assert (sheet["D2"].value, sheet["D2"].number_format) == (2.5, "0.00")


def test_a_workbook_keeps_its_kind(vectors, book):
    with pytest.raises(OutputError, match=r"as \.xlsx, not as \.xlsm"):
        score(vectors, "in.xlsx", "out.xlsm")


def test_xml_with_a_prefix_and_unnumbered_rows_and_cells():
    xml = (
        b'<x:sheetData><x:row/><x:row spans="1:2"><x:c><x:f>1+1</x:f><x:v>2</x:v></x:c>'
        b"<x:c><x:v>3</x:v></x:c></x:row></x:sheetData>"
    )
    assert Worksheet(xml).extended(2, {2: [0.5, "<a\x07>"]}, header=0) == (
        b"<x:sheetData><x:row/><x:row><x:c><x:f>1+1</x:f><x:v>2</x:v></x:c><x:c><x:v>3</x:v></x:c>"
        b'<x:c r="C2"><x:v>0.5</x:v></x:c><x:c r="D2" t="inlineStr"><x:is>'
        b'<x:t xml:space="preserve">&lt;a_x0007_&gt;</x:t></x:is></x:c></x:row></x:sheetData>'
    )
