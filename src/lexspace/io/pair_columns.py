"""Which of a table's columns hold the two words of a pair, and which the rating."""

import re
from collections.abc import Sequence

from lexspace.io.tables import Column, Sheet
from lexspace.io.tables.layout import simplify
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import option

_STEMS = ("word", "w", "term", "concept", "item", "stim", "stimulus", "lemma")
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
    r"(?:score|similarity|sim|relatedness|rating|mean|average|human|gold|.*simlex999|simlex)?"
)
_SERIAL = re.compile(r"(?:pair|item|trial|row)?(?:id|no|nr|number|index)?")
_LONGEST_TAG = 4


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
    words = sheet.text_columns
    if len(words) > 2:
        words = [at for at in words if not _holds_tags(sheet, at)]
    if len(words) != 2:
        raise _unclear(sheet, "two columns hold the words", form)
    return words


def rating_column(sheet: Sheet, words: Sequence[int], form: str) -> int:
    """The only column of numbers, or the only one that is headed as a rating."""
    numbers = [at for at in sheet.number_columns if at not in words]
    if sheet.header:
        headings = {at: simplify(sheet.header[at]) for at in numbers}
        numbers = [at for at in numbers if not (headings[at] and _SERIAL.fullmatch(headings[at]))]
        numbers = [at for at in numbers if _is_rating(headings[at])] or numbers
    if len(numbers) != 1:
        raise _unclear(sheet, "column holds the ratings", form)
    return numbers[0]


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
