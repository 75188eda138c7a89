"""Moving inflected forms with their lemmas."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexspace.core.usage import PARTS
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.runtime.arrays import Bools, Floats, Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.threads import blocks, run_threads
from lexspace.text.folding import Match

# A form's centred cosine to its lemma, from one at which it does not follow to one at which it
# follows fully. In word2vec `news` has 0.16 to `new`, and `glasses` 0.45 to `glass`.
RESEMBLANCE = (0.15, 0.4)
OWN_USES = 10  # a form that is a word too follows by half if its lemma is this much commoner
_SAMPLE = 10_000


class Forms(NamedTuple):
    """Rows of forms, in order, and of their lemmas; and how far each is that lemma's form."""

    rows: Ints
    lemmas: Ints
    shares: Floats


def find_forms(
    vocabulary: Vocabulary, rows: Iterable[int], is_lemma: Bools, dictionary: Vocabulary
) -> Forms:
    """Those of the rows that may be a form of a lemma, in the same case.

    The `dictionary`'s counts, if it has any, rule out a wrong part of speech and choose among
    lemmas.
    """
    keys, lemmas_of, usage = vocabulary.keys, vocabulary.forms.lemmas, dictionary.usage
    listed = {keys[row].lower(): row for row in np.flatnonzero(is_lemma)[::-1].tolist()}
    found = [
        (row, lemma.lower(), parts)
        for row in rows
        if (key := keys[row]).isalpha() and key[1:].islower()
        for lemma, parts in lemmas_of(key).items()
        if lemma.lower() in listed and lemma.lower() != key.lower()
    ]
    forms, exact = np.array([row for row, _, _ in found], np.int64), vocabulary.exact_rows
    cased = (lemma if keys[row].islower() else lemma.capitalize() for row, lemma, _ in found)
    lemmas = np.array([exact.get(name, listed[name.lower()]) for name in cased], np.int64)
    own, theirs = np.zeros(len(found)), np.ones(len(found))
    if usage is not None:
        words = dictionary.rows((keys[row].lower() for row in forms.tolist()), "exact")
        own = usage[words, :-1].sum(axis=1) * (words != UNKNOWN)
        counts = usage[words := dictionary.rows((each[1] for each in found), "exact"), :-1]
        masks = {parts: [p in parts + "x" for p in PARTS] for parts in {each[2] for each in found}}
        is_part = np.array([masks[each[2]] for each in found]).reshape(counts.shape)
        theirs = np.where(
            (words != UNKNOWN) & counts.any(axis=1), (counts * is_part).sum(axis=1), 1
        )
    order = np.lexsort((-theirs, forms))
    order = order[(is_lemma[lemmas] & (theirs > 0))[order]]
    best = order[np.diff(forms[order], prepend=-1) > 0]
    return Forms(forms[best], lemmas[best], theirs[best] / (theirs[best] + OWN_USES * own[best]))


def resemblance(forms: Floats, lemmas: Floats) -> Floats:
    """From 0 to 1, for centred unit vectors."""
    return np.asarray(np.interp(np.vecdot(forms, lemmas), RESEMBLANCE, (0, 1)))


def inflected_forms(
    vocabulary: Vocabulary, matrix: Floats, moved: Ints, dictionary: Vocabulary
) -> Forms:
    """The forms of the moved words. One that has moved itself follows only by its counts."""
    is_moved = np.bincount(moved, minlength=len(matrix)) > 0
    rows, lemmas, shares = find_forms(vocabulary, range(len(matrix)), is_moved, dictionary)
    shares[is_moved[rows] & (shares == 1)] = 0
    mean = unit_rows(matrix[moved[:: 1 + len(moved) // _SAMPLE]]).sum(axis=0)
    mean /= min(len(moved), _SAMPLE) + 100  # few words give no reliable mean

    def weigh(part: slice) -> None:
        pair = (unit_rows(unit_rows(matrix[each[part]]) - mean) for each in (rows, lemmas))
        shares[part] *= resemblance(*pair) * matrix[rows[part]].any(axis=1)

    run_threads(weigh, blocks(len(rows), 1024))
    return Forms(rows[shares > 0], lemmas[shares > 0], shares[shares > 0])


def listed_forms(
    pairs: tuple[list[str], list[str]], vectors: Vectors, moved: Ints, match: Match
) -> Forms:
    """A user's forms and lemmas. A form that has moved itself, such as `building`, is left out."""
    forms, lemmas = (vectors.vocabulary.rows(words, match) for words in pairs)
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
    return Forms(forms, lemmas, 1 / np.bincount(forms)[forms])


def move_forms(forms: Forms, before: Floats, after: Floats) -> int:
    """In `after`, give each form its lemmas' change of direction in place of its own, by their
    shares. Returns the number of forms.
    """
    starts = np.append(np.flatnonzero(np.diff(forms.rows, prepend=-1)), len(forms.rows))
    rows = forms.rows[starts[:-1]]
    moved = np.empty((len(rows), after.shape[1]), np.float32)  # a form may be a lemma too

    def change(chosen: Ints) -> Floats:
        return np.asarray(unit_rows(after[chosen]) - unit_rows(before[chosen]))

    def move(part: slice) -> None:
        pairs = slice(starts[part.start], starts[part.stop])
        shifts = change(forms.lemmas[pairs]) - change(forms.rows[pairs])
        shifts *= forms.shares[pairs, None].astype(np.float32)
        if len(shifts) > len(old := after[rows[part]]):
            shifts = np.add.reduceat(shifts, starts[part] - pairs.start)
        moved[part] = unit_rows(unit_rows(old) + shifts) * row_lengths(old)[:, None]

    run_threads(move, blocks(len(rows), 1024))
    after[rows] = moved
    return len(rows)
