"""Adding cells to a worksheet's XML, and changing no other byte that matters.

A library that loads and saves the workbook would drop its charts and the results of its
formulas, and R or pandas would then read those cells as empty.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from lexspace.runtime.errors import OutputError

Value = str | float | None
MAX_COLUMNS = 16_384
_ROW_NUMBER = re.compile(rb"""\sr=["'](\d+)""")
_CELL_COLUMN = re.compile(rb"""\sr=["']([A-Z]{1,3})\d""")
_STYLE = re.compile(rb"""\ss=["']\d+["']""")
_SPANS = re.compile(rb"""\sspans=["'][^"']*["']""")
_FILLED = re.compile(rb"<(?:\w+:)?(?:f\b|(?:is|v)\b(?!\s*/>))")
_DIMENSION = re.compile(rb"""(<(?:\w+:)?dimension\s+ref=["'][A-Z]+\d+:)([A-Z]{1,3})""")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _Row(NamedTuple):
    number: int
    before: bytes  # everything since the last row that had cells, and this row's opening tag
    body: bytes


class _Cell(NamedTuple):
    column: int
    tag: bytes
    xml: bytes


class Worksheet:
    """Columns are positions from 0, and rows are numbered from 1."""

    def __init__(self, xml: bytes) -> None:
        found = re.search(rb"<(\w+:)?sheetData\b", xml)
        self._prefix = (found and found[1]) or b""
        self._row_tag = re.compile(b"<%srow\\b[^>]*>" % self._prefix)
        self._cell_tag = re.compile(b"<%sc\\b[^>]*>" % self._prefix)
        self._row_end = b"</%srow>" % self._prefix
        *pieces, self._tail = xml.split(self._row_end)
        self._rows = list(self._split(pieces))
        if not self._rows:
            raise OutputError("cannot add to this workbook: save it again in Excel, or write .csv")

    def extended(self, width: int, values: Mapping[int, Sequence[Value]], header: int) -> bytes:
        """The sheet with `values`, by row, in the first free columns from `width` on.

        New cells in the row `header` take the style of the last heading.
        """
        reaching = {row.number: self._cells(row) for row in self._rows if self._reaches(row, width)}
        filled = (c.column for cells in reaching.values() for c in cells if _FILLED.search(c.xml))
        start = max(width, max(filled, default=0) + 1)
        count = max(map(len, values.values()), default=0)
        if start + count > MAX_COLUMNS:
            raise OutputError("the sheet has no free column left: write .csv")
        letters = [column_letters(start + at) for at in range(count)]
        parts = []
        for row in self._rows:
            before, body = row.before, row.body
            if given := values.get(row.number):
                style = self._last_style(row, width) if row.number == header else b""
                cells = [
                    self._new_cell(b"%s%d" % (name, row.number), value, style)
                    for name, value in zip(letters, given, strict=True)
                ]
                before = _SPANS.sub(b"", before)  # an optional hint, which would now be wrong
                body = _merged(body, reaching.get(row.number, ()), start, cells)
            parts += [before, body, self._row_end]

        def widened(found: re.Match[bytes]) -> bytes:
            return found[1] + column_letters(max(_position(found[2]), start + count - 1))

        return _DIMENSION.sub(widened, b"".join([*parts, self._tail]), count=1)

    def _split(self, pieces: list[bytes]) -> Iterator[_Row]:
        number = 0
        for piece in pieces:
            end = 0
            for tag in self._row_tag.finditer(piece):  # empty rows close themselves
                stated = _ROW_NUMBER.search(tag[0])
                number, end = int(stated[1]) if stated else number + 1, tag.end()
            yield _Row(number, piece[:end], piece[end:])

    def _reaches(self, row: _Row, width: int) -> bool:
        """Whether the row may have a cell, if only a coloured one, right of the table."""
        tag = self._cell_tag.match(row.body, max(row.body.rfind(b"<%sc " % self._prefix), 0))
        stated = tag and _CELL_COLUMN.search(tag[0])
        return not stated or _position(stated[1]) >= width

    def _cells(self, row: _Row) -> list[_Cell]:
        tags = list(self._cell_tag.finditer(row.body))
        ends = [*(tag.start() for tag in tags[1:]), len(row.body)]
        cells, column = [], -1
        for tag, end in zip(tags, ends, strict=False):
            stated = _CELL_COLUMN.search(tag[0])
            column = _position(stated[1]) if stated else column + 1
            cells.append(_Cell(column, tag[0], row.body[tag.start() : end]))
        return cells

    def _last_style(self, row: _Row, width: int) -> bytes:
        headings = [cell for cell in self._cells(row) if cell.column < width]
        found = _STYLE.search(headings[-1].tag) if headings else None
        return found[0] if found else b""

    def _new_cell(self, place: bytes, value: Value, style: bytes) -> bytes:
        p = self._prefix
        if value is None:
            return b'<%sc r="%s"/>' % (p, place)
        if isinstance(value, str):  # an inline string is never a formula
            text = escape(cell_text(value), quote=False).encode()
            inside = b'<%sis><%st xml:space="preserve">%s</%st></%sis>' % (p, p, text, p, p)
            return b'<%sc r="%s"%s t="inlineStr">%s</%sc>' % (p, place, style, inside, p)
        return b'<%sc r="%s"><%sv>%a</%sv></%sc>' % (p, place, p, value, p, p)


def cell_text(text: str) -> str:
    """Text as a workbook stores it: what XML cannot hold is spelled `_x0007_`."""
    return _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def column_letters(position: int) -> bytes:
    """
    >>> column_letters(0), column_letters(26)
    (b'A', b'AA')
    """
    before, last = divmod(position, 26)
    return (column_letters(before - 1) if before else b"") + bytes([ord("A") + last])


def _position(letters: bytes) -> int:
    position = 0
    for code in letters:
        position = 26 * position + code - ord("A") + 1
    return position - 1


def _merged(body: bytes, old: Sequence[_Cell], start: int, new: list[bytes]) -> bytes:
    """The row's cells in order. A new cell replaces an empty one, and keeps its style."""
    if not old:
        return body + b"".join(new)
    cells = {cell.column: cell.xml for cell in old}
    styles = {cell.column: found[0] for cell in old if (found := _STYLE.search(cell.tag))}
    for column, xml in enumerate(new, start):
        has_style = _STYLE.search(xml, 0, xml.index(b">"))
        cells[column] = (
            xml if has_style else xml.replace(b" r=", styles.get(column, b"") + b" r=", 1)
        )
    return b"".join(cells[column] for column in sorted(cells))
