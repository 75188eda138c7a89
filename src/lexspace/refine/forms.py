"""Moving inflected forms with their lemmas."""

from collections.abc import Iterable
from os import PathLike

import numpy as np

from lexspace.arrays import Floats, Ints
from lexspace.errors import InputError
from lexspace.io.output import PathName
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.parallel import blocks
from lexspace.vectors import Vectors
from lexspace.vocabulary import UNKNOWN, Match

Forms = tuple[list[str], list[str]]  # forms, lemmas


def read_forms(source: PathName | Iterable[tuple[str, str]]) -> Forms:
    """Pairs, or a table with the columns `form` and `lemma`, by heading or in that order."""
    if not isinstance(source, str | PathLike):
        pairs = list(source)
        return [form for form, _ in pairs], [lemma for _, lemma in pairs]
    from lexspace.io.tables import open_table

    table = open_table(source, names=("form", "lemma"))
    lemma = table.named("lemma", "lemmas")
    others = [position for position in table.text_columns if position not in lemma]
    form = table.named("form", "forms", "word") or others
    lemma = lemma or [position for position in others if position not in form[:1]]
    if not form or not lemma:
        raise InputError(f"it needs two columns, form and lemma; {table.describe()}", source)
    columns = {"form": form[0], "lemma": lemma[0]}
    rows = table.rows(columns).drop_nulls()
    return rows["form"].to_list(), rows["lemma"].to_list()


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
        example = next(zip(*pairs, strict=True), ())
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
