"""Finding the header, and the first row of data, among a table's first rows."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

Row = Sequence[str]

_NUMBER = re.compile(r"[-+\u2212]?(?:[\d.,]*\d[.,]?(?:e[-+]?\d+)?%?|nan|inf(?:inity)?)", re.I)
_HEADING = re.compile(
    r"(?:word|term|node|concept|item|w|stim|stimulus|entity|lemma|response|palavra|wort|mot"
    r"|parola|palabra|col|column|v)(?:\d+|a|b)|first(?:word)?|second(?:word)?|word|term|id"
    r"|head|tail|source|target|src|tgt|dst|from|to|subject|object|predicate|parent|child"
    r"|cue|response|prime|form|lemma|relation|rel|type|weight|wt|score|similarity|rating|count"
)
_NUMBERED = re.compile(r"([^\W\d_]+)\d+")
_ROWS_ABOVE = 50


def simplify(name: str) -> str:
    """A column's name without case, spaces or punctuation, so that `Word 1` is `word_1`."""
    return re.sub(r"[\W_]+", "", name.lower())


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()[:100]))


def mostly_numbers(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 3 * sum(map(is_number, filled)) >= 2 * len(filled) > 0


def find_start(
    rows: Sequence[Row], names: Collection[str], header: bool | None
) -> tuple[int, bool]:
    """The position of the table's first row, and whether it is a header.

    `rows` are trimmed cells, with comments already emptied. `names` are headings to expect.
    """
    filled = [sum(map(bool, row)) for row in rows]
    usual = Counter(count for count in reversed(filled) if count).most_common(1)
    if not usual:
        return 0, False
    least = min(2, max(filled))
    top = [at for at, count in enumerate(filled) if count >= least][:_ROWS_ABOVE]
    known = {simplify(name) for name in names}
    for place, at in enumerate(top if header is not False else ()):
        # Only a shorter row, or one set off by a gap, can be a title.
        gap = max((above for above in range(at) if not filled[above]), default=-1)
        if any(above > gap and filled[above] >= filled[at] for above in top[:place]):
            break
        row, below = rows[at], [each for each in rows[at + 1 :] if sum(map(bool, each)) > 1]
        numeric = [c for c, cells in enumerate(zip(*below, strict=True)) if mostly_numbers(cells)]
        worded = [column for column in numeric if row[column] and not is_number(row[column])]
        # `parent, child, 8.1` above other ratings is a rating, whatever its words.
        is_data = any(row[column] for column in numeric) and not worded
        if not worded and _starts_series(row, below):
            break
        if _is_named(row, known, is_data) or _tops_numbers(row, below, worded, usual[0][0]):
            return at, True
    first = next((at for at in top if not _is_remark(rows[at], usual[0][0])), top[0])
    return first, bool(header) or (header is None and _tops_index(rows[first], rows[first + 1 :]))


def counts_rows(cells: Sequence[str]) -> bool:
    """Whether a column just numbers the rows."""
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 12 for cell in cells):
        return False
    first = int(cells[0])
    return first < 2 and [int(cell) for cell in cells] == list(range(first, first + len(cells)))


def _is_named(row: Row, known: set[str], is_data: bool) -> bool:
    names = {simplify(cell) for cell in row if cell}
    found = {name for name in names if name in known or _HEADING.fullmatch(name)}
    certain = bool(known and known <= names) or {"word1", "word2"} <= names
    return certain or (len(found) >= min(2, len(names)) and not is_data)


def _starts_series(row: Row, below: Sequence[Row]) -> bool:
    """Whether `node1, node2` stands above other such names, and so is no header."""
    stems = {found[1] for cell in row if (found := _NUMBERED.fullmatch(cell))}
    cells = (cell for each in below if stems for cell in each if cell not in row)
    return any((found := _NUMBERED.fullmatch(cell)) and found[1] in stems for cell in cells)


def _tops_numbers(row: Row, below: Sequence[Row], worded: list[int], usual: int) -> bool:
    """Whether a full row has words above columns of numbers; `worded` are those columns."""
    # If the next row has words there too, it is the header, and this row is a title.
    is_last = any(not below[0][at] or is_number(below[0][at]) for at in worded)
    filled = [cell for cell in row if cell]
    is_shifted = len(filled) > usual and is_number(filled[-1])
    return is_last and not is_shifted and len(filled) >= usual - (not row[0])


def _tops_index(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row heads every column but an index. R leaves out even its empty cell."""
    below = [each for each in below if any(each)]
    lacks_one = not row[0] or (bool(below) and sum(map(bool, row)) + 1 == sum(map(bool, below[0])))
    return lacks_one and not is_number(row[0]) and counts_rows([each[0] for each in below])


def _is_remark(row: Row, usual: int) -> bool:
    return row[0].startswith(("#", "%")) and sum(map(bool, row)) != usual
