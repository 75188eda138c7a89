import csv
import io
from collections import Counter

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexspace import InputError
from lexspace.io.tables import Dialect, delimited, open_table

CLEAN = "left,right,rating\ncar,auto,9.5\ntea,cup,4.25\nsun,moon,3\n"
EXPECTED = [("car", "auto", 9.5), ("tea", "cup", 4.25), ("sun", "moon", 3.0)]
FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": CLEAN.replace(",", "    ").replace("\n", " \n "),
    "padded": CLEAN.replace(",", " , "),
    "decimal comma": CLEAN.replace(",", ";").replace(".", ","),
    "decimal comma and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal comma": CLEAN.replace("9.5", '"9,5"').replace("4.25", '"4,25"'),
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "no header": CLEAN.partition("\n")[2],
    "title": "My ratings\n" + CLEAN,
    "title with a comma": "Ratings, May 2024\n" + CLEAN,
    "padded title": "My ratings,,\n,,\n" + CLEAN,
    "wide title": "by Ann, Bo, Cy, Di, Ed\n\n" + CLEAN,
    "title and no header": "My ratings\n" + CLEAN.partition("\n")[2],
    "comments": '# made with 5" disks, twice\n' + CLEAN.replace("tea", "# a, b, c, d\ntea"),
    "excel hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "pandas index": ",left,right,rating\n0,car,auto,9.5\n1,tea,cup,4.25\n2,sun,moon,3\n",
    "r row names": '"left" "right" "rating"\n"1" "car" "auto" 9.5\n"2" "tea" "cup" 4.25\n'
    '"3" "sun" "moon" 3\n',
}
ODD_WORDS = ["nan", "null", "NA", "none", "true", "007", "C#", "#1", "o'clock", '5"', "1e3", "=A1"]


def rated(sheet):
    (first, second), [rating] = sheet.text_columns, sheet.number_columns
    rows = sheet.rows({"first": first, "second": second, "rating": rating})
    return list(zip(rows["first"], rows["second"], sheet.numbers(rows, "rating"), strict=True))


def workbook(path, rows, top=1, left=1):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data")
    for row, cells in enumerate(rows, top):
        for column, value in enumerate(cells, left):
            sheet.cell(row, column, value).data_type = "s" if isinstance(value, str) else "n"
    book.save(path)
    return path


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(write, form):
    assert rated(open_table(write(FORMS[form]))) == EXPECTED


@pytest.mark.parametrize("form", FORMS)
def test_records_give_the_file_back(write, form):
    sheet = open_table(write(FORMS[form]))
    texts = pl.concat(sheet.records({"first": 0}))["text"]
    again = "\ufeff" * sheet.dialect.bom + sheet.dialect.line_end.join(texts)
    assert again.rstrip("\r\n") == FORMS[form].rstrip("\r\n")


@pytest.mark.parametrize("delimiter", ",;\t ")
def test_odd_words_are_unchanged(write, delimiter):
    sheet = open_table(write("".join(f"{word}{delimiter}{word}\n" for word in ODD_WORDS)))
    assert sheet.rows({"a": 0, "b": 1}).rows() == [(n, w, w) for n, w in enumerate(ODD_WORDS, 1)]


def test_a_workbook_keeps_its_own_rows_and_columns(tmp_path):
    rows = [["My ratings"], [], ["left", "right", "rating"], *EXPECTED, ["tiny", "bit", 1.5e-12]]
    sheet = open_table(workbook(tmp_path / "a.xlsx", rows, top=2, left=3))
    assert (sheet.worksheet, sheet.first_line, sheet.column("right")) == ("Data", 4, 3)
    assert rated(sheet) == [*EXPECTED, ("tiny", "bit", 1.5e-12)]


def test_odd_words_are_unchanged_in_a_workbook(tmp_path):
    path = workbook(tmp_path / "a.xlsx", [[word, 7] for word in ODD_WORDS])
    assert open_table(path).rows({"a": 0, "b": 1})["a", "b"].rows() == [(w, "7") for w in ODD_WORDS]
    with pytest.raises(InputError, match="choose from Sheet, Data"):
        open_table(path, {"sheet": "Other"})


def test_a_far_cell_in_a_workbook_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "stray"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="spans more than"):
        open_table(tmp_path / "a.xlsx")


@given(
    st.lists(st.lists(st.text('a,"\n;é', min_size=1).map("x{}x".format), min_size=3, max_size=3)),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_cells_agree_with_the_csv_module(tmp_path_factory, rows, quoting):
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerows([["head", "tail", "type"], *rows])
    path = tmp_path_factory.getbasetemp() / "random.csv"
    path.write_bytes(text.getvalue().encode())
    found = open_table(path).rows({"a": 0, "b": 1, "c": 2}).drop("line").rows()
    assert found == list(map(tuple, rows))


@pytest.mark.parametrize("size", [7, 16, 23, 40])
def test_a_cell_may_span_lines_and_blocks(write, size):
    path = write('a,b\nc,"d\ne\nf"\n' * 5)
    records = pl.concat(delimited.record_blocks(path, Dialect(","), 2, size))
    assert records["text"].to_list() == ["a,b", 'c,"d\ne\nf"'] * 5
    assert records["line"].to_list()[:4] == [1, 2, 5, 6]


def test_a_tab_in_a_note_is_no_delimiter(write):
    assert open_table(write('word1,word2,note\na,b,\t\nc,d,"\n\t"\n')).dialect.delimiter == ","


def test_stray_quotes_among_tabs_swallow_no_rows(write):
    rows = open_table(write('a\t"b\nc\td\ne\t5"\n')).rows({"a": 0, "b": 1})
    assert rows.rows() == [(1, "a", '"b'), (2, "c", "d"), (3, "e", '5"')]


def test_a_pair_that_looks_like_headings_is_data_below_the_top(write):
    assert len(open_table(write("hot,cold\nhead,tail\nup,down\n")).rows({"a": 0})) == 3


def test_a_rating_is_data_whatever_its_words(write):
    assert rated(open_table(write("parent,child,8.1\nup,down,2\n")))[0] == ("parent", "child", 8.1)


def test_the_header_can_be_overridden(write):
    assert open_table(write("head,tail\nup,down\n"), {"header": False}).header is None
    assert open_table(write("von,nach\nup,down\n"), {"header": True}).header == ("von", "nach")
    assert open_table(write("von,nach\nup,down\n"), names=["von", "nach"]).first_line == 1


def test_titles_and_comments_are_counted(write):
    skipped = Counter()
    open_table(write("Title\n" + FORMS["comments"])).rows({"a": 0}, skipped)
    assert skipped == {"title or comment": 3}


def test_columns_go_by_heading_or_number(write):
    sheet = open_table(write("Word 1,Word 2,1,x,x\na,b,1,c,d\n"))
    assert [sheet.column(each) for each in ("word_2", "2", "1", 1)] == [1, 1, 2, 0]
    for wanted, message in [("y", "no column 'y'; its columns are 1 'Word 1'"), ("x", "2 columns")]:
        with pytest.raises(InputError, match=message):
            sheet.column(wanted)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("\n,,\n", "it is empty"),
        (CLEAN + "a,b,c,4\n", "line 5: .*more than the 3 cells"),
        (CLEAN.replace(".", ","), "line 2: .*more than the 3 cells"),
        (CLEAN + 'a,"b,4\n', "line 5: a quote"),
        (CLEAN + "a,b,high\n", "line 5: .*'high' is not a number"),
        ("a;b;1,234\nc;d;5\n", "line 1: .*decimal comma or thousands"),
        ("a;b;2,5\nc;d;1.200\n", "line 2: .*among decimal commas"),
        ("a," * 3000, "more than 2,000 columns"),
    ],
)
def test_bad_tables_name_the_cause(write, text, message):
    with pytest.raises(InputError, match=message):
        rated(open_table(write(text)))
