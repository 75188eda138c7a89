"""Which of a table's columns holds the keys, and which the values."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

KEY_NAMES = (
    "key",
    "word",
    "token",
    "term",
    "lemma",
    "node",
    "entity",
    "name",
    "text",
    "label",
    "id",
)
_OF_LEXICONS = re.compile(r"source|target|from|to|head|tail|parent(?:_?id)?|weight|cue|response")
_NUMBERED = re.compile(r"(\D*)(\d{1,6})")
_INDEX = ("index", "unnamed: 0", "__index_level_0__")


class Columns(NamedTuple):
    """Positions from 0. `key` is None in a bare matrix. `unused` leaves out an index."""

    key: int | None
    values: Sequence[int]
    unused: Sequence[str] = ()

    def notes(self) -> list[str]:
        listed = ", ".join(map(repr, self.unused[:10]))
        return [f"Left out the columns {listed}, which are neither keys nor values."] * bool(listed)


def key_column(headings: Sequence[str], among: Iterable[int]) -> int | None:
    """The column with the likeliest name for keys, if any has one."""
    named = {headings[at].strip().lower().removesuffix("s"): at for at in among}
    return next((named[name] for name in KEY_NAMES if name in named), None)


def headed_columns(
    headings: Sequence[str], text: Sequence[int], values: Sequence[int] = ()
) -> Columns | None:
    """The columns of a table with a header, or None if it is no table of vectors.

    `text` are those that hold no numbers. Unless `values` are given, they are the columns with
    numbered headings (`d1`, `d2`, ...), or failing those, all that are neither keys nor an index.
    """
    names = [heading.strip().lower() for heading in headings]
    numbers = sorted(set(range(len(names))) - set(text))
    index = {at for at, name in enumerate(names) if name in _INDEX or not any(names[: at + 1])}
    if not values:
        plain = [at for at in numbers if at not in index]
        plain = [at for at in plain if names[at] not in KEY_NAMES] if len(plain) < 10 else plain
        values = _numbered(names, plain) or (plain if len(text) < 2 else ())
        if len(values) < 2:
            return None
    others = sorted(set(range(len(names))) - set(values))
    if any(map(_OF_LEXICONS.fullmatch, names if len(names) < 10 else [names[at] for at in others])):
        return None
    choices = [at for at in others if at in text] or others
    key = choices[0] if len(choices) == 1 else key_column(names, choices)
    if key is None and choices:
        return None
    unused = [headings[at] for at in others if at != key and at not in index]
    return Columns(key, values, unused)


def _numbered(names: Sequence[str], columns: Sequence[int]) -> list[int]:
    """The columns that share a stem before a number, in its order, if they are half of all."""
    stems: dict[str, list[tuple[int, int]]] = {}
    for at in columns:
        if found := _NUMBERED.fullmatch(names[at]):
            stems.setdefault(found[1], []).append((int(found[2]), at))
    series = [[at for _, at in sorted(each)] for each in stems.values() if len(each) > 1]
    return series[0] if len(series) == 1 and 2 * len(series[0]) >= len(columns) else []
