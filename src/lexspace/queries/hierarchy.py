"""Favouring broader terms in a search, since a mention often says less than a term's name."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexspace.core.vocabulary import Vocabulary
from lexspace.linalg.segments import spans
from lexspace.queries.texts import parent_rows
from lexspace.runtime.arrays import Bools, Floats, Ints

# Chosen on GSC+'s development set, at little cost on hidden synonyms.
FROM_CHILD = 0.5  # of the lead of a term's best child
BREADTH_WEIGHT = 0.05  # times log(1 + descendants), times what the best score lacks of 1
_DEPTH = 12  # levels of descendants that count


class Hierarchy:
    def __init__(self, vocabulary: Vocabulary, is_term: Bools) -> None:
        pairs, self._size = parent_rows(vocabulary), len(vocabulary)
        pairs = pairs[is_term[pairs].all(axis=1)]
        children, self._parents = pairs[np.argsort(pairs[:, 0], kind="stable")].T
        self._counts = np.bincount(children, minlength=self._size)
        self._starts = np.cumsum(self._counts) - self._counts
        descendants: NDArray[Any] = np.zeros(self._size)
        for _ in range(_DEPTH):  # a term with several parents is shared among them
            shares = (descendants[children] + 1) / self._counts[children]
            descendants = np.bincount(self._parents, shares, self._size)
        self._breadth = np.log1p(descendants)

    def adjusted(self, codes: Ints, scores: Floats) -> Floats:
        """New scores for sorted, distinct codes of text * keys + row."""
        texts, rows = np.divmod(codes, self._size)
        child, links = spans(self._starts[rows], self._counts[rows])
        wanted = texts[child] * self._size + self._parents[links]
        places = np.searchsorted(codes, wanted).clip(max=len(codes) - 1)
        is_found, best_child = codes[places] == wanted, scores.copy()
        np.maximum.at(best_child, places[is_found], scores[child[is_found]])
        best = np.zeros(texts.max(initial=0) + 1)
        np.maximum.at(best, texts, scores)
        bonus = BREADTH_WEIGHT * (1 - best[texts]) * self._breadth[rows]
        return np.asarray(scores + FROM_CHILD * (best_child - scores) + bonus)
