"""Opening a table of pairs, and finding the columns of its two words and its rating."""

import re
from collections.abc import Sequence

from lexspace.core.options import fill
from lexspace.io.input import peek
from lexspace.io.options import PairReading
from lexspace.io.tables import Column, Sheet, open_table
from lexspace.io.tables.layout import is_number, mostly_numbers, simplify
from lexspace.io.tables.workbook import is_workbook
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import option

NO_RATING = ["NA", "N/A", "#N/A", "NULL", "NONE", "-", ".", "?"]
_STEMS = ("word", "w", "term", "concept", "item", "stim", "stimulus", "lemma", "sentence", "text")
_WORD_HEADINGS = (
    *((stem + first, stem + second) for stem in _STEMS for first, second in ("12", "ab")),
    ("first", "second"),
    ("first word", "second word"),
    ("prime", "target"),
    ("cue", "target"),
    ("cue", "response"),
)
_RATING = re.compile(
    r"(?:human|gold|mean|average|avg)*"
    r"(?:score|similarity|sim|relatedness|rating|mean|average|human|gold|standard|.*simlex999|simlex)?"
)
_SERIAL = re.compile(r"(?:pair|item|trial|row)?(?:id|no|nr|number|index)?")
_LONGEST_TAG = 4
_BETWEEN_COLONS = re.compile(rb"[^:\t]+:[^:\t\d][^:\t]*: ?-?\d+(?:[.,]\d+)?\s*(?::.*)?")


def open_pairs(path: PathName, options: PairReading) -> Sheet:
    """`open_table`, also for `word:word:rating`. A damaged first pair is no header."""
    lines = [] if is_workbook(path) else [line for line in peek(path, 4096).splitlines() if line]
    colons = sum(bool(_BETWEEN_COLONS.fullmatch(line)) for line in lines)
    names = options["columns"] or ()
    delimiter = ":" if colons and 2 * colons >= len(lines) else None
    table = open_table(path, options, names=names, delimiter=delimiter)
    if options["header"] is not None or not table.sample:
        return table
    top, *below = [table.header, *table.sample] if table.header else table.sample
    is_shifted = table.width > 3 and is_number(top[-1]) and not is_number(top[-2])
    if is_shifted and mostly_numbers([r[-2] for r in below]) and not any(r[-1] for r in below):
        raise InputError(
            "the row has a cell more than those below it: put quotes round a phrase, or separate "
            f"the cells with tabs. If it is a header, add {option('header', True)}",
            path,
            table.first_line,
        )
    if table.header and table.width == 3 and top[-1].upper() in NO_RATING and not names:
        return open_table(
            path, fill(PairReading, {**options, "header": False}), delimiter=delimiter
        )
    return table


def chosen_columns(sheet: Sheet, columns: Sequence[Column], form: str) -> list[int]:
    """The positions of the user's columns, which must be as many as in `form`, like `A,B`."""
    positions = [sheet.column(column) for column in columns]
    if not len(positions) == len(set(positions)) == len(form.split(",")):
        given = ",".join(map(str, columns))
        raise OptionError(
            f"{option('columns')} takes different columns in the form {form}, not {given}"
        )
    return positions


def word_columns(sheet: Sheet, form: str) -> list[int]:
    """The two that are headed as a pair; else the only two of text, leaving out tags."""
    headed = [sheet.named(first) + sheet.named(second) for first, second in _WORD_HEADINGS]
    pairs = [found for found in headed if len(found) == 2]
    if len(pairs) == 1:
        return pairs[0]
    words = [at for at in sheet.text_columns if not _holds_ratings(sheet, at)]
    if len(words) > 2:
        words = [at for at in words if not _holds_tags(sheet, at)]
    if len(words) != 2:
        raise _unclear(sheet, "two columns hold the words", form)
    return words


def rating_column(sheet: Sheet, words: Sequence[int], form: str) -> int:
    """The only column of numbers, or the only one that is headed as a rating."""
    others = [at for at in range(sheet.width) if at not in (*words, sheet.index_column)]
    numbers = [at for at in others if _holds_ratings(sheet, at)]
    if sheet.header:
        headings = {at: simplify(sheet.header[at]) for at in others}
        numbers = [at for at in numbers if not (headings[at] and _SERIAL.fullmatch(headings[at]))]
        headed = [at for at in others if _is_rating(headings[at])]
        # Text under such a heading names a condition, unless there are ratings among it.
        headed = [at for at in headed if not _holds_only_text(sheet, at)]
        numbers = [at for at in headed if at in numbers] or headed or numbers
    if len(numbers) != 1:
        raise _unclear(sheet, "column holds the ratings", form)
    return numbers[0]


def _holds_ratings(sheet: Sheet, position: int) -> bool:
    """Whether a column has numbers wherever it is not marked as missing."""
    cells = [row[position] for row in sheet.sample if row[position]]
    given = [cell for cell in cells if cell.upper() not in NO_RATING]
    return mostly_numbers(given) if given else bool(cells)


def _holds_only_text(sheet: Sheet, position: int) -> bool:
    cells = [row[position] for row in sheet.sample if row[position].upper() not in ("", *NO_RATING)]
    return bool(cells) and not any(map(is_number, cells))


def _is_rating(heading: str) -> bool:
    return 0 < len(heading) < 100 and bool(_RATING.fullmatch(heading))


def _holds_tags(sheet: Sheet, position: int) -> bool:
    """Whether a column has a few short codes, such as parts of speech."""
    cells = {row[position] for row in sheet.sample}
    longest = max(map(len, cells))
    return longest == 1 or (longest <= _LONGEST_TAG and 20 * len(cells) <= len(sheet.sample))


def _unclear(sheet: Sheet, what: str, form: str) -> InputError:
    if not sheet.sample:
        return InputError("it has a header and no rows", sheet.path)
    return InputError(
        f"cannot tell which {what}; {sheet.describe()}. "
        f"Name them, by heading or number, with {option('columns', form)}",
        sheet.path,
    )
