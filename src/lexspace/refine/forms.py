"""Moving inflected forms with their lemmas."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, TypeAlias

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Match
from lexspace.io.input import ENCODING
from lexspace.io.output import PathName
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.threads import blocks

Forms = tuple[list[str], list[str]]  # forms, lemmas
FormSource: TypeAlias = PathName | Iterable[tuple[str, str]] | Mapping[str, str] | Any  # a frame


def read_forms(source: FormSource, encoding: str = ENCODING) -> Forms:
    """Pairs, a mapping, or a table with `form` and `lemma`, by heading or in that order."""
    from lexspace.io.lexicons.objects import data_frame
    from lexspace.io.tables import frame_table, open_table

    if isinstance(source, str | PathLike):
        table = open_table(source, encoding=encoding, names=("form", "lemma"))
    elif (frame := data_frame(source)) is not None:
        table = frame_table(frame, "forms")
    else:
        pairs = list(source.items() if isinstance(source, Mapping) else source)
        if not pairs or not all(map(_is_pair, pairs)):
            raise InputError("forms must be one or more pairs of words, each (form, lemma)")
        return [form for form, _ in pairs], [lemma for _, lemma in pairs]
    lemma = table.named("lemma", "lemmas")
    others = [position for position in table.text_columns if position not in lemma]
    form = table.named("form", "forms", "word") or others
    lemma = lemma or [position for position in others if position not in form[:1]]
    if not form or not lemma:
        raise InputError(f"it needs two columns, form and lemma; {table.describe()}", table.path)
    columns = {"form": form[0], "lemma": lemma[0]}
    rows = table.rows(columns).drop_nulls()
    if rows.is_empty():
        raise InputError("it has no row with both a form and a lemma", table.path)
    return rows["form"].to_list(), rows["lemma"].to_list()


def _is_pair(row: Any) -> bool:
    return not isinstance(row, str) and [isinstance(cell, str) for cell in row] == [True, True]


def move_forms(pairs: Forms, before: Vectors, after: Floats, moved: Ints, match: Match) -> int:
    """Add to each form, in `after`, the mean change in direction of its lemmas; returns how many.

    A form that the lexicon has moved by itself, such as `building`, stays where that put it.
    """
    forms, lemmas = (before.vocabulary.rows(words, match) for words in pairs)
    known = (forms != UNKNOWN) & (lemmas != UNKNOWN)
    follows = known & np.isin(lemmas, moved) & ~np.isin(forms, moved)
    if (known & np.isin(forms, moved) & ~np.isin(lemmas, moved)).sum() > follows.sum():
        raise InputError(
            "the forms file seems to have its lemmas first: head its columns `lemma` and `form`"
        )
    if not known.any():
        example = pairs[0][0], pairs[1][0]
        raise InputError(f"the vectors hold no form together with its lemma, such as {example}")
    forms, lemmas = np.unique(np.stack([forms[follows], lemmas[follows]]), axis=1)
    starts = np.append(np.flatnonzero(np.diff(forms, prepend=-1)), len(forms))
    for part in blocks(len(starts) - 1, 8192):
        first, counts = starts[part], np.diff(starts[part.start : part.stop + 1])
        theirs = lemmas[first[0] : starts[part.stop]]
        changes = unit_rows(after[theirs]) - unit_rows(before.matrix[theirs])
        rows = forms[first]
        shifted = (
            unit_rows(after[rows]) + np.add.reduceat(changes, first - first[0]) / counts[:, None]
        )
        after[rows] = unit_rows(shifted) * row_lengths(after[rows])[:, None]
    return len(starts) - 1
