"""Vectors: a vocabulary, a float32 matrix and their provenance."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from lexspace.core.provenance import Provenance, ReadReport
from lexspace.core.vocabulary import UNKNOWN, Match, Vocabulary
from lexspace.linalg.rows import row_lengths
from lexspace.linalg.topk import pair_cosines
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.device import Device
from lexspace.runtime.errors import InputError, UnknownWordError
from lexspace.runtime.threads import blocks, map_threads

if TYPE_CHECKING:
    from lexspace.core.table import Table
    from lexspace.search.neighbors import Neighbors

_PAIRS_PER_TASK = 16_384
_PAIRS_IN_CACHE = 256


class Vectors:
    """One vector a key. `matrix[i]` belongs to `keys[i]`; treat both as read-only."""

    def __init__(
        self,
        keys: Sequence[str] | Vocabulary,
        matrix: ArrayLike,
        provenance: Provenance | None = None,
        report: ReadReport | None = None,
    ) -> None:
        self.vocabulary = keys if isinstance(keys, Vocabulary) else Vocabulary(list(keys))
        self.matrix: Floats = np.ascontiguousarray(matrix, np.float32)
        self.provenance = provenance or Provenance()
        self.report = report or ReadReport()
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.vocabulary):
            raise InputError(
                f"{len(self.vocabulary):,} keys need a matrix with one row each, "
                f"not one of shape {self.matrix.shape}"
            )

    @property
    def keys(self) -> Sequence[str]:
        return self.vocabulary.keys

    @property
    def dim(self) -> int:
        return int(self.matrix.shape[1])

    def __len__(self) -> int:
        return len(self.vocabulary)

    def __iter__(self) -> Iterator[str]:
        """The keys, in order.

        >>> list(Vectors(["car", "truck"], [[1, 0], [3, 4]]))
        ['car', 'truck']
        """
        return iter(self.keys)

    def __contains__(self, word: str) -> bool:
        return self.vocabulary.find(word) != UNKNOWN

    def __getitem__(self, word: str) -> Floats:
        return np.asarray(self.matrix[self.vocabulary.require(word)])

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} keys, {self.dim} dimensions>"

    @cached_property
    def lengths(self) -> Floats:
        """The Euclidean length of each vector."""
        return np.asarray(row_lengths(self.matrix))

    def row(self, word: str, match: Match = "loose") -> int:
        """The row of a word whose vector is not all zero, or an `UnknownWordError`."""
        row = self.vocabulary.require(word, match)
        if not self.matrix[row].any():
            raise UnknownWordError(f"{word!r} has an all-zero vector, so it has no cosines", word)
        return row

    def similarity(self, first: str, second: str, *, match: Match = "loose") -> float:
        """The cosine of two words. An unknown word raises `UnknownWordError`.

        >>> Vectors(["car", "truck"], [[1, 0], [3, 4]]).similarity("car", "Truck")
        0.6
        """
        rows = np.array([self.row(first, match), self.row(second, match)])
        return float(self.similarities(rows[:1], rows[1:])[0])

    def similarities(
        self, first: Sequence[str] | Ints, second: Sequence[str] | Ints, *, match: Match = "loose"
    ) -> Floats:
        """The cosine of each pair, as float64; NaN where a word is unknown or its vector zero.

        Each side is a list of words, or an integer array of rows with -1 for unknown.

        >>> vectors = Vectors(["car", "truck"], [[1, 0], [3, 4]])
        >>> vectors.similarities(["car", "car"], ["truck", "zebra"]).tolist()
        [0.6, nan]
        """
        left, right = self._rows(first, match), self._rows(second, match)
        if len(left) != len(right):
            raise InputError(f"cannot pair {len(left):,} words with {len(right):,}")
        known = np.flatnonzero((left != UNKNOWN) & (right != UNKNOWN))

        def cosines_of(pairs: Ints) -> Floats:
            parts = (pairs[part] for part in blocks(len(pairs), _PAIRS_IN_CACHE))
            return np.concatenate(
                [pair_cosines(self.matrix[left[p]], self.matrix[right[p]]) for p in parts]
            )

        cosines = np.full(len(left), np.nan)
        tasks = [known[part] for part in blocks(len(known), _PAIRS_PER_TASK)]
        for pairs, values in zip(tasks, map_threads(cosines_of, tasks), strict=True):
            cosines[pairs] = values
        return cosines

    def _rows(self, words: Sequence[str] | Ints, match: Match) -> Ints:
        if isinstance(words, str):
            raise InputError(f"give a list of words, not the one word {words!r}")
        if isinstance(words, np.ndarray) and words.dtype.kind in "iu":
            return words
        return self.vocabulary.rows(map(str, words), match)

    def neighbors(
        self,
        words: str | Iterable[str] | PathLike[str],
        k: int = 10,
        *,
        among: Iterable[str] | PathLike[str] | None = None,
        threshold: float | None = None,
        to_lang: str | None = None,
        match: Match = "loose",
        device: Device = "cpu",
        threads: int | None = None,
    ) -> "Neighbors":
        """The `k` nearest keys to one word or to each of several. See `lexspace.neighbors`."""
        from lexspace.search.neighbors import neighbors

        return neighbors(
            self,
            words,
            k,
            among=among,
            threshold=threshold,
            to_lang=to_lang,
            match=match,
            device=device,
            threads=threads,
        )

    def analogy(self, a: str, b: str, c: str, k: int = 10, *, match: Match = "loose") -> "Table":
        """The `k` best answers to "a is to b as c is to what?". See `lexspace.analogy`."""
        from lexspace.search.analogy import analogy

        return analogy(self, a, b, c, k, match=match)

    def to_gensim(self) -> Any:
        """A `gensim.models.KeyedVectors` with the same keys, in order."""
        from lexspace.io.vectors.interop import to_gensim

        return to_gensim(self)

    def to_frame(self, library: Literal["pandas", "polars"] = "pandas") -> Any:
        """A pandas frame indexed by key, or a Polars frame whose first column is `key`."""
        from lexspace.io.vectors.interop import to_frame

        return to_frame(self, library)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the vectors, whole or not at all. The path's ending picks the format."""
        from lexspace.io.vectors import save_vectors

        save_vectors(self, path)
