"""Finding the layout of a CSV or TSV file of vectors from its first lines.

`io/tables` is for narrow tables of words. These have thousands of columns, and keys that must not
be trimmed.
"""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lexspace.io.vectors.columns import KEY_NAMES, Columns, headed_columns

HEAD_BYTES = 1 << 20
MAX_COLUMNS = 20_000
_LINES_TO_JUDGE = 30
_MOST_ABOVE = 6
_NUMBER = re.compile(r" *[-+]?(?:\d++[.,]?\d*+|[.,]\d++)(?:[eE][-+]?\d++)? *")
_MISSING = ("", "na", "nan", "n/a", "#n/a", "inf", "-inf")
_LIST = re.compile(r" *\[ *[-+.\d][^\[\]]*\] *")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")


class Layout(NamedTuple):
    """`skip` lines come before the rows, which have `width` cells.

    `is_certain` says that the file cannot well be anything but vectors, and `is_glove` that it
    is only a key and values on each line, between tabs or spaces.
    """

    delimiter: str
    skip: int
    width: int
    columns: Columns
    decimal_comma: bool
    is_certain: bool
    is_glove: bool


def is_table(head: bytes) -> bool:
    return bool((layout := find_layout(head)) and not layout.is_glove)


def is_tsv(head: bytes) -> bool:
    return bool((layout := find_layout(head)) and not layout.is_glove and layout.delimiter == "\t")


@lru_cache(maxsize=1)
def find_layout(head: bytes) -> Layout | None:
    """None if the first bytes of a file are not those of a table of vectors."""
    lines = head.removeprefix(codecs.BOM_UTF8).splitlines()
    if len(head) >= HEAD_BYTES:
        lines.pop()
    texts = [line.decode(errors="replace") for line in lines[:_LINES_TO_JUDGE]]
    return next(filter(None, (_layout(texts, delimiter) for delimiter in "\t;,| ")), None)


def split_line(line: str, delimiter: str) -> list[str]:
    """A line's cells, without empty ones at the end. A last cell `[1, 2]` gives two."""
    try:
        quoted = csv.reader([line], delimiter=delimiter, strict=True)
        cells = next(quoted) if '"' in line else line.split(delimiter)
    except csv.Error:  # a quote that encloses no cell is a letter
        cells = line.split(delimiter)
    if delimiter == " ":
        cells = list(filter(None, cells))
    while cells and not cells[-1].strip():
        cells.pop()
    if cells and _LIST.fullmatch(cells[-1]):
        values = cells[-1].strip(" []").replace(",", " ").split()
        cells[-1:] = values if len(values) > 1 else cells[-1:]
    return cells


def _layout(lines: list[str], delimiter: str) -> Layout | None:
    rows = {at: row for at, line in enumerate(lines) if (row := split_line(line, delimiter))}
    widths = Counter(len(row) for row in reversed(rows.values()) if _is_data(row))
    width = max(widths, key=widths.__getitem__, default=0)
    if not 2 <= width <= MAX_COLUMNS:
        return None
    data = [at for at, row in rows.items() if len(row) == width and _is_data(row)]
    if len(data) > 1 and _counts_columns(rows[data[0]], rows[data[1]]):
        del data[0]
    above = {at: row for at, row in rows.items() if at < data[0]}
    if len(above) > _MOST_ABOVE or 2 * len(data) < len(rows) - len(above):
        return None
    header, skip = _find_start(above, width, data[0])
    cells = list(zip(*(rows[at] for at in data), strict=True))
    text = [at for at, column in enumerate(cells) if not _holds_numbers(column)]
    columns = headed_columns(header, text) if header else _plain_columns(cells, text)
    if columns is None or (delimiter == " " and columns.key and not header):  # as in `7 up`
        return None
    commas = [cell for at in columns.values for cell in cells[at] if "," in cell]
    if commas and all(map(_THOUSANDS.fullmatch, commas)):
        return None
    first = cells[columns.values[0]]
    if text:
        has_floats = len(text) == 1 and any(re.search(r"\d[.,eE]", cell) for cell in first)
    else:
        has_floats = any(map(_is_fraction, first))
    is_frame = header[:3] in (["", "0", "1"], ["key", "0", "1"])
    if columns.key == 0 and width == 3 and not (has_floats or is_frame or text):
        return None  # an edge list of numbered nodes
    is_regular = (bool(header) or len(above) < 2) and 4 * len(data) > 3 * (len(rows) - len(above))
    is_certain = is_frame or (has_floats and len(data) > 1 and is_regular)
    is_plain = columns.key == 0 and not (header or commas or _is_quoted(lines, data))
    is_glove = is_plain and (delimiter == " " or (delimiter == "\t" and not above))
    return Layout(delimiter, skip, width, columns, bool(commas), is_certain, is_glove)


def _find_start(above: dict[int, list[str]], width: int, first: int) -> tuple[list[str], int]:
    """The header, if any, and the line where the rows start. A damaged row is no title."""
    for at, row in above.items():
        if any(_is_fraction(cell) or cell.lower() in _MISSING[1:] for cell in row[1:]):
            first = min(first, at)
    for at, row in reversed(above.items()):
        if at < first and width - 1 <= len(row) <= width and len(set(row[1:])) == len(row) - 1 > 0:
            return [""] * (width - len(row)) + row, at + 1  # R gives its row names no heading
    return [], first


def _plain_columns(cells: Sequence[Sequence[str]], text: Sequence[int]) -> Columns | None:
    """Without a header, the keys come first or last, or follow the row numbers."""
    last = len(cells) - 1
    if not text:
        are_ids = 4 * sum(cell.strip().isdecimal() for cell in set(cells[0])) >= 3 * len(cells[0])
        are_ids |= not all(map(_NUMBER.fullmatch, cells[0]))
        columns = Columns(0, range(1, last + 1)) if are_ids else Columns(None, range(last + 1))
    elif text == [0] or (text == [1] and all(map(str.isdecimal, cells[0]))):
        columns = Columns(text[0], range(text[0] + 1, last + 1))
    elif text == [last] and any(map(_is_fraction, cells[0])):
        columns = Columns(last, range(last))
    else:
        return None
    return columns if len(columns.values) > 1 else None


def _is_data(row: list[str]) -> bool:
    return sum(bool(_NUMBER.fullmatch(cell)) for cell in row[:3] + row[3:][-5:]) > 1


def _counts_columns(row: Sequence[str], below: Sequence[str]) -> bool:
    """Whether a row is the headings 0, 1, 2, ..., as a data frame has them."""
    numbers = [int(cell) for cell in row if cell.strip().isdecimal() and len(cell) < 9]
    if sum(bool(_NUMBER.fullmatch(cell)) for cell in row) != len(numbers) or numbers[0] > 1:
        return False
    is_named = any(cell.strip().lower() in ("", *KEY_NAMES) for cell in (row[0], row[-1]))
    counts = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return counts and (is_named or any(map(_is_fraction, below)))


def _holds_numbers(cells: Sequence[str]) -> bool:
    numbers = sum(bool(_NUMBER.fullmatch(c)) or c.strip().lower() in _MISSING for c in cells)
    return 3 * numbers >= 2 * len(cells)


def _is_fraction(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) and float(cell.replace(",", ".")) % 1 > 0


def _is_quoted(lines: Sequence[str], data: Sequence[int]) -> bool:
    """Whether every row starts with a quote or ends with a list, as no GloVe file's do."""
    return all(lines[at].startswith('"') or lines[at].endswith(("]", ']"')) for at in data)
