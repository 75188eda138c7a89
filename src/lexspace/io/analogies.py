"""Analogy questions as Google's set writes them: `: section` lines, then `a b c d` lines.

A table with a column for each of the four words is read too.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexspace.core.sets import AnalogySet
from lexspace.io.input import peek, text_lines
from lexspace.io.options import ENCODING, PairReading
from lexspace.io.pairs import catalog_set, set_name
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError
from lexspace.runtime.progress import note, without_notes

if TYPE_CHECKING:
    from lexspace.io.tables import Sheet

_NO_SECTION = "(no section)"
_LINES_TO_JUDGE = 20
_ENDS_IN_NUMBER = re.compile(r"(?:^|[,;])[-+]?[\d.]+[,;]*$")
_HEADINGS = (
    ("a", "b", "c", "d"),
    *(
        (f"{w}1", f"{w}2", f"{w}3", last)
        for w in ("word", "w")
        for last in (f"{w}4", "target", "answer")
    ),
)
_SECTION_HEADINGS = ("section", "category", "type", "relation", "group")


def holds_analogies(source: PathName, options: PairReading) -> bool:
    """Whether a set starts with a section, or has rows of four words and no rating."""
    if _is_plain(source, options):
        return True
    try:
        with without_notes():
            return len(_open(source, options)[1]) == 4
    except InputError:
        return False  # a fault for the reader of pairs to report


def read_analogies(source: PathName, options: PairReading) -> AnalogySet:
    """Read a catalog set by name, or a file. With tabs between them, words may be phrases."""
    entry = catalog_set(source)
    path = entry.fetch()[0] if entry else source
    if entry or _is_plain(path, options):
        sections = _read_lines(path, ENCODING if entry else options["encoding"])
    else:
        sections = _read_table(*_open(path, options))
    if not sections:
        raise InputError("it holds no analogies: write four words a line", path)
    return AnalogySet(entry.name if entry else set_name(path), sections)


def _is_plain(path: PathName, options: PairReading) -> bool:
    """Whether a file is laid out as Google's is, with no header, commas or semicolons."""
    try:
        start = peek(path).decode(options["encoding"], "ignore").removeprefix("\ufeff")
    except InputError, LookupError:
        return False  # a workbook, or a fault for the table reader to report
    lines = [line for line in map(str.strip, start.splitlines()) if _has_content(line)]
    lines = lines[:_LINES_TO_JUDGE]
    rows = [_fields(line) for line in lines if not line.startswith(": ")]
    if not lines or options["columns"] or options["header"]:
        return False
    if tuple(_fields(lines[0].lower())) in _HEADINGS:
        return False
    if rows and all(len(re.findall("[,;]", " ".join(row))) >= 3 for row in rows):
        return False
    return lines[0].startswith(": ") or all(
        len(row) == 4 and not any(map(_ENDS_IN_NUMBER.search, row)) for row in rows
    )


def _open(path: PathName, options: PairReading) -> tuple["Sheet", list[int]]:
    """A table, and the columns that hold its words: four, if it is one of analogies."""
    from lexspace.io.tables import open_table
    from lexspace.io.tables.layout import is_number

    table = open_table(path, options, names=options["columns"] or _HEADINGS[0])
    if options["columns"]:
        return table, list(dict.fromkeys(map(table.column, options["columns"])))
    for headings in _HEADINGS:
        if len(found := [at for name in headings for at in table.named(name)]) == 4:
            return table, found
    has_numbers = any(is_number(row[at]) for row in table.sample for at in table.content_columns)
    return table, [] if table.header or has_numbers else table.text_columns


def _read_table(table: "Sheet", columns: list[int]) -> dict[str, list[Sequence[str]]]:
    headed = [at for at in table.named(*_SECTION_HEADINGS) if at not in columns][:1]
    sections: dict[str, list[Sequence[str]]] = {}
    section = _NO_SECTION
    for block in table.records(dict(zip("abcde", columns + headed, strict=False))):
        for row in block.iter_rows(named=True):
            words = [row[name] for name in "abcd" if row[name]]
            if len(words) == 1 and words[0].startswith(": "):
                section = words[0][2:]
            elif row["role"] == "data":
                _check_four(words, table.path, row["line"])
                sections.setdefault((row.get("e") or section).removeprefix(": "), []).append(words)
    note(f"{table.path}: analogies of {', '.join(map(table.label, columns))}.")
    return sections


def _read_lines(path: PathName, encoding: str) -> dict[str, list[Sequence[str]]]:
    sections: dict[str, list[Sequence[str]]] = {}
    section = _NO_SECTION
    for number, written in text_lines(path, encoding):
        line = written.strip()
        if line.startswith(": "):
            section = line[2:].strip()
        elif _has_content(line):
            _check_four(words := _fields(line), path, number)
            sections.setdefault(section, []).append(words)
    return sections


def _check_four(words: Sequence[str], path: PathName, line: int) -> None:
    if len(words) != 4:
        problem = f"an analogy has four words, and {' '.join(words)[:60]!r} has {len(words)}"
        raise InputError(problem, path, line)


def _has_content(line: str) -> bool:
    return bool(line) and not line.startswith("# ")


def _fields(line: str) -> list[str]:
    return [field.strip() for field in line.split("\t")] if "\t" in line else line.split()
