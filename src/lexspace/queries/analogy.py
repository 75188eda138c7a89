"""Analogies by 3CosAdd: "a is to b as c is to x", for the x nearest to b - a + c."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.topk import NO_ROW, top_k
from lexspace.runtime.aliases import Device
from lexspace.runtime.arrays import Bools, Floats, Ints
from lexspace.text.folding import QueryMatch, fold

_TRIED = 5  # gensim looks this far down the list for an answer that is not a question word


class Answers(NamedTuple):
    """One entry a question. `predicted` is a row, or -1 where the question is not covered.

    `unknown` lists the words that kept questions from being covered.
    """

    covered: Bools
    correct: Bools
    predicted: Ints
    unknown: Sequence[str]


def solve_analogies(
    vectors: Vectors,
    questions: Sequence[Sequence[str]],
    *,
    restrict_vocab: int | None = 300_000,
    match: QueryMatch = "loose",
    device: Device = "cpu",
) -> Answers:
    """Answer (a, b, c, expected) questions as gensim's `evaluate_word_analogies` does.

    Only the first `restrict_vocab` keys count, as question words and as answers. With `loose`
    matching, a word means the first key that equals it in any case, and no case of a question
    word is an answer. A question is covered if all four words have a vector that is not zero.

    >>> vectors = Vectors(["man", "woman", "king", "Queen"], [[1, 0], [1, 1], [3, -1], [3, 2]])
    >>> solve_analogies(vectors, [("man", "woman", "king", "queen")]).correct.tolist()
    [True]
    """
    matrix = vectors.matrix[:restrict_vocab]
    spell = str if match == "exact" else _caseless
    spellings = list(map(spell, vectors.keys[: len(matrix)]))
    first_row = dict(zip(reversed(spellings), reversed(range(len(matrix))), strict=True))
    words = dict.fromkeys(word for question in questions for word in question)
    found = {word: first_row.get(spell(word), UNKNOWN) for word in words}
    found = {w: row for w, row in found.items() if row != UNKNOWN and matrix[row].any()}
    rows = np.array([[found.get(word, UNKNOWN) for word in each] for each in questions], np.int64)
    rows = rows.reshape(len(questions), 4)

    covered = np.all(rows != UNKNOWN, axis=1)
    asked = rows[covered, :3]
    nearest = top_k(matrix, _targets(matrix, asked), _TRIED, exclude=asked, device=device)
    predicted = np.full(len(rows), UNKNOWN)
    meanings = predicted.copy()
    for number, given, tried in zip(
        np.flatnonzero(covered), asked.tolist(), nearest.rows.tolist(), strict=True
    ):
        for row in tried:
            if row != NO_ROW:
                predicted[number], meanings[number] = row, first_row[spellings[row]]
                if first_row[spellings[row]] not in given:
                    break
    unknown = [word for word in words if word not in found]
    return Answers(covered, covered & (meanings == rows[:, 3]), predicted, unknown)


def _caseless(word: str) -> str:
    return fold(word).upper()


def _targets(matrix: Floats, triples: Ints) -> Floats:
    """b - a + c over unit vectors, for (questions x 3) rows."""
    a, b, c = (unit_rows(matrix[rows]) for rows in triples.T)
    return np.asarray(b - a + c)
