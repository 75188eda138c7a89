"""Comparing sets of terms by their best-match average, and listing each one's best matches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.segments import ranks_within, spans
from lexspace.queries.lookup import Lookup
from lexspace.queries.matrix import Blocks
from lexspace.queries.texts import parent_rows
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.threads import blocks

# A record often names the parent of the exact term. Chosen on Orphanet's diseases.
PARENT_SIMILARITY = 0.7
_TERMS_PER_BLOCK, _CELLS_IN_CACHE = 256, 200_000


@dataclass(frozen=True, repr=False)
class BestMatches(Table):
    """Each row's best columns. `unknown` gives the reason for each term that has no vector."""

    unknown: Mapping[str, str] = field(default_factory=dict)


class _Sets(NamedTuple):
    """Set i is `terms[members[starts[i] : starts[i + 1]]]`, in rows of a Lookup."""

    terms: Ints
    members: Ints
    starts: Ints

    @classmethod
    def of(cls, sets: Sequence[Sequence[int]]) -> "_Sets":
        terms, members = np.unique(np.fromiter(chain(*sets), np.int64), return_inverse=True)
        return cls(terms, members, np.cumsum([0, *map(len, sets)]))

    def reduced(self, reduce: np.ufunc, values: Floats) -> Floats:
        """(sets x columns) from (terms x columns). Sets of one size go together."""
        sizes = np.diff(self.starts)
        out = np.full((len(sizes), values.shape[1]), np.nan, np.float32)
        for size in np.unique(sizes[sizes > 0]).tolist():
            chosen = np.flatnonzero(sizes == size)
            for part in blocks(len(chosen), 1 + _CELLS_IN_CACHE // (size * values.shape[1] + 1)):
                members = self.members[self.starts[chosen[part], None] + np.arange(size)]
                out[chosen[part]] = reduce.reduce(values[members], axis=1)
        return out

    def means(self, values: Floats) -> Floats:
        return np.asarray(self.reduced(np.add, values) / np.diff(self.starts)[:, None].clip(1))


class SetSimilarities(Blocks):
    """(the mean of each term of A's best match in B + the same from B to A) / 2, or NaN.

    Two terms' similarity is 1 - angle / 90 degrees, which tells the same term from a close one
    better than the cosine does; for a term and its parent it is at least PARENT_SIMILARITY.
    """

    def __init__(
        self,
        vectors: Vectors,
        found: Lookup,
        rows: Sequence[Sequence[str]],
        columns: Sequence[Sequence[str]],
    ) -> None:
        self._units = unit_rows(found.vectors.matrix)
        numbers = found.identities()
        own = vectors.vocabulary.rows((found.matched.get(word, word) for word in numbers), "exact")
        first = dict(zip(own.tolist(), numbers.values(), strict=True))
        self._rows, others = (
            [list({numbers[term] for term in terms if term in numbers}) for terms in sets]
            for sets in (rows, columns)
        )
        self._columns = _Sets.of(others)
        self._column_units = self._units[self._columns.terms]
        pairs = [(first.get(a), first.get(b)) for a, b in parent_rows(vectors.vocabulary).tolist()]
        links = np.array([pair for pair in pairs if None not in pair], np.int64).reshape(-1, 2)
        links = np.concatenate([links, links[:, ::-1]])
        links = links[np.isin(links[:, 1], self._columns.terms)]
        self._links = links[np.argsort(links[:, 0])]
        mean_size = 1 + sum(map(len, self._rows)) // len(rows)
        super().__init__((len(rows), len(columns)), 1 + _TERMS_PER_BLOCK // mean_size)

    def block(self, at: slice) -> Floats:
        ours, theirs = _Sets.of(self._rows[at]), self._columns
        cosines = self._column_units @ self._units[ours.terms].T
        alike = 1 - np.arccos(cosines.clip(-1, 1, out=cosines)) * np.float32(2 / np.pi)
        same = np.intersect1d(theirs.terms, ours.terms, True, return_indices=True)[1:]
        alike[same] = 1  # the angle is least exact there
        starts, ends = (np.searchsorted(self._links[:, 0], ours.terms + n) for n in (0, 1))
        own, links = spans(starts, ends - starts)
        linked = np.searchsorted(theirs.terms, self._links[links, 1]), own
        alike[linked] = np.maximum(alike[linked], PARENT_SIMILARITY)
        forward = ours.means(theirs.reduced(np.maximum, alike).T.copy())
        backward = theirs.means(ours.reduced(np.maximum, alike.T.copy()).T.copy())
        return np.asarray((forward + backward.T) / 2)


def best_columns(matrix: Blocks, k: int, has_self: bool) -> list[tuple[int, int, int, float]]:
    """The row, rank, column and value of each row's `k` highest. Ties go to the earlier column.

    With `has_self`, rows and columns are the same, and none is its own match.
    """

    def best(at: slice, block: Floats) -> list[tuple[int, int, int, float]]:
        if has_self:
            block[np.arange(len(block)), np.arange(at.start, at.stop)] = np.nan
        floors = -np.partition(-block, min(k, block.shape[1]) - 1)[:, min(k, block.shape[1]) - 1]
        rows, columns = np.nonzero(block >= np.nan_to_num(floors, nan=-2)[:, None])
        order = np.lexsort((-block[rows, columns], rows))
        rows, columns, ranks = rows[order], columns[order], 1 + ranks_within(rows)
        found = at.start + rows, ranks, columns, block[rows, columns]
        return list(zip(*(each[ranks <= k].tolist() for each in found), strict=True))

    return list(chain.from_iterable(matrix.each(best)))
