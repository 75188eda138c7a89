"""Moving inflected forms with their lemmas."""

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.threads import blocks
from lexspace.text.folding import Match

Forms = tuple[list[str], list[str]]  # forms, lemmas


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
