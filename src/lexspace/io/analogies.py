"""Analogy questions as Google's set writes them: `: section` lines, then `a b c d` lines."""

import re
from collections.abc import Sequence

from lexspace.core.sets import AnalogySet
from lexspace.io.input import peek, text_lines
from lexspace.io.options import ENCODING, PairReading
from lexspace.io.pairs import catalog_set, set_name
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError

_NO_SECTION = "(no section)"
_LINES_TO_JUDGE = 20
_ENDS_IN_NUMBER = re.compile(r"(?:^|[,;])[-+]?[\d.]+[,;]*$")


def holds_analogies(source: PathName, options: PairReading) -> bool:
    """Whether a set starts with a section, or with lines of four words and no rating."""
    if entry := catalog_set(source):
        return entry.kind == "analogies"
    if options["columns"]:
        return False
    try:
        start = peek(source).decode(options["encoding"], "ignore").removeprefix("\ufeff")
    except (InputError, LookupError):
        return False  # a workbook, or a fault for the table reader to report
    lines = [line for line in map(str.strip, start.splitlines()) if _has_content(line)]
    rows = [_fields(line) for line in lines[:_LINES_TO_JUDGE]]
    return bool(lines) and (
        lines[0].startswith(": ")
        or all(len(row) == 4 and not any(map(_ENDS_IN_NUMBER.search, row)) for row in rows)
    )


def read_analogies(source: PathName, options: PairReading) -> AnalogySet:
    """Read a catalog set by name, or a file. With tabs between them, words may be phrases."""
    entry = catalog_set(source)
    path = entry.fetch()[0] if entry else source
    sections: dict[str, list[Sequence[str]]] = {}
    section = _NO_SECTION
    for number, written in text_lines(path, ENCODING if entry else options["encoding"]):
        line = written.strip()
        if line.startswith(": "):
            section = line[2:].strip()
        elif _has_content(line):
            if len(words := _fields(line)) != 4:
                problem = f"an analogy has four words, and {line[:60]!r} has {len(words)}"
                raise InputError(problem, path, number)
            sections.setdefault(section, []).append(words)
    if not sections:
        raise InputError("it holds no analogies: write four words a line", path)
    return AnalogySet(entry.name if entry else set_name(path), sections)


def _has_content(line: str) -> bool:
    return bool(line) and not line.startswith("# ")


def _fields(line: str) -> list[str]:
    return [field.strip() for field in line.split("\t")] if "\t" in line else line.split()
