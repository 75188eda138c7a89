"""Vectors: a vocabulary, a float32 matrix and their provenance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from lexspace.core.entries import NO_ENTRY
from lexspace.core.provenance import Provenance, ReadReport
from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.linalg.rows import row_lengths
from lexspace.linalg.topk import pair_cosines
from lexspace.runtime.aliases import PathName
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError, OptionError, UnknownWordError
from lexspace.runtime.imports import import_extra
from lexspace.runtime.messages import some_of
from lexspace.runtime.threads import blocks, map_threads
from lexspace.text.folding import QueryMatch, is_sense_name

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from gensim.models import KeyedVectors

    from lexspace.api.options import NeighborOptions
    from lexspace.api.queries import Query
    from lexspace.core.table import Table
    from lexspace.queries.neighbors import Neighbors

_ROWS_PER_TASK = 65_536
_PAIRS_PER_TASK = 16_384
_PAIRS_IN_CACHE = 256


class Vectors:
    """One vector a key. `matrix[i]` belongs to `keys[i]`; treat both as read-only.

    In a result of `embed`, `left_out` has the lexicon's keys that got no vector. It is not saved.
    """

    left_out: Sequence[str] = ()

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
        if not isinstance(keys, Vocabulary) and len(set(self.keys)) < len(self):
            repeated = [key for key, count in Counter(self.keys).items() if count > 1]
            raise InputError(f"each key needs one row, but {some_of(repeated)} came more than once")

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
        return self.vocabulary.find(word, "listed") != UNKNOWN or self._is_sense(word)

    def __getitem__(self, words: str | Iterable[str]) -> Floats:
        """A word's vector, or a row for each of several words. A key is never passed over.

        >>> Vectors(["car", "truck"], [[1, 0], [3, 4]])[["truck", "car"]].tolist()
        [[3.0, 4.0], [1.0, 0.0]]
        """
        if isinstance(words, str):
            if self._is_sense(words):
                return self.encode(words)
            return np.asarray(self.matrix[self.vocabulary.require(words, "listed")])
        if not isinstance(words, Iterable):
            raise InputError(
                f"give a word or a list of words, not {words!r}; `matrix` has the rows"
            )
        words = list(map(str, words))
        rows = self.vocabulary.rows(words, "listed")
        found = self.matrix[rows]
        for missing in np.flatnonzero(rows == UNKNOWN).tolist():
            found[missing] = self[words[missing]]
        return found

    def _is_sense(self, word: str) -> bool:
        """Whether it is no key, but names a sense as `bank.n.02` does."""
        entries = self.vocabulary.entries
        is_named = entries and is_sense_name(word) and entries.find_sense(word) != NO_ENTRY
        return bool(is_named) and not self.vocabulary.candidates(word)

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} keys, {self.dim} dimensions>"

    @cached_property
    def lengths(self) -> Floats:
        """The Euclidean length of each vector."""
        parts = [self.matrix[rows] for rows in blocks(len(self), _ROWS_PER_TASK)] or [self.matrix]
        return np.concatenate(list(map_threads(row_lengths, parts)))

    def take(self, rows: Ints) -> "Vectors":
        """The given rows, in that order."""
        return Vectors(self.vocabulary.take(rows), self.matrix[rows], self.provenance)

    def row(self, word: str, match: QueryMatch = "lemma") -> int:
        """The row of a word whose vector is not all zero, or an `UnknownWordError`."""
        row = self.vocabulary.require(word, match)
        if not self.matrix[row].any():
            raise UnknownWordError(f"{word!r} has an all-zero vector, so it has no cosines", word)
        return row

    def key(self, word: str, match: QueryMatch = "lemma") -> str:
        """The key that a query for `word` uses, or an `UnknownWordError`.

        >>> Vectors(["dog", "ice cream"], [[1, 0], [0, 1]]).key("Ice-creams")
        'ice cream'
        """
        return self.keys[self.vocabulary.require(word, match)]

    def similarity(
        self,
        first: str,
        second: str,
        *,
        match: QueryMatch = "lemma",
        within: str | tuple[str, str] | None = None,
    ) -> float:
        """The cosine of two words or senses. An unknown word raises `UnknownWordError`.

        With `within`, one sentence or one for each, a word has the sense that it has there.

        >>> Vectors(["car", "truck"], [[1, 0], [3, 4]]).similarity("car", "Truck")
        0.6
        """
        if within is not None:
            from lexspace.queries.senses import senses_within

            texts = [within] * 2 if isinstance(within, str) else within
            first, second = senses_within(self, [first, second], texts)
        pair = np.array(
            [
                self[w] if self._is_sense(w) else self.matrix[self.row(w, match)]
                for w in (first, second)
            ]
        )
        return float(pair_cosines(pair[:1], pair[1:])[0])

    def similarities(
        self,
        first: Sequence[str] | Ints,
        second: Sequence[str] | Ints,
        *,
        match: QueryMatch = "lemma",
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

    def _rows(self, words: Sequence[str] | Ints, match: QueryMatch) -> Ints:
        if isinstance(words, str):
            raise InputError(f"give a list of words, not the one word {words!r}")
        if isinstance(words, np.ndarray) and words.dtype.kind in "iu":
            return words
        return self.vocabulary.rows(map(str, words), match)

    def to_pandas(self) -> "pd.DataFrame":
        """A frame with a column for each dimension, indexed by key."""
        pandas = import_extra("pandas")
        return pandas.DataFrame(self.matrix, pandas.Index(self.keys, name="key"), copy=True)

    def to_polars(self) -> "pl.DataFrame":
        """A frame with the column `key`, then one for each dimension."""
        import polars as pl

        frame = pl.from_numpy(self.matrix, list(map(str, range(self.dim))), orient="row")
        return frame.insert_column(0, pl.Series("key", self.keys, pl.String))

    def to_frame(
        self, library: Literal["pandas", "polars"] = "pandas"
    ) -> "pd.DataFrame | pl.DataFrame":
        """`to_pandas` or `to_polars`, by name."""
        if library not in ("pandas", "polars"):
            raise OptionError(f"library must be one of pandas, polars, not {library!r}")
        return self.to_pandas() if library == "pandas" else self.to_polars()

    def to_gensim(self) -> "KeyedVectors":
        """A `KeyedVectors` with the same keys, in order, and its own copy of the matrix."""
        keyed = import_extra("gensim.models").KeyedVectors(self.dim)
        keyed.index_to_key, keyed.vectors = list(self.keys), np.array(self.matrix)
        keyed.key_to_index = {key: row for row, key in enumerate(self.keys)}
        keyed.next_index = len(self)
        return keyed

    # The methods below call upward, because users expect them here.

    def neighbors(
        self, words: "Query | None" = None, k: int = 10, **options: Unpack["NeighborOptions"]
    ) -> "Neighbors":
        """The `k` nearest keys to words or to vectors. See `lexspace.neighbors`."""
        from lexspace.api.queries import neighbors

        return neighbors(self, words, k, **options)

    def encode(self, texts: str | Iterable[str]) -> Floats:
        """A float32 unit row for each text, or zeros where there is nothing to go on.

        One text gives one vector. docs/texts.md has the method.

        >>> Vectors(["red", "car"], [[2, 0], [0, 2]]).encode(["Cars", "?"]).tolist()
        [[0.0, 1.0], [0.0, 0.0]]
        """
        from lexspace.queries.encoder import encode_texts

        return encode_texts(self, texts)

    def analogy(
        self, a: str, b: str, c: str, k: int = 10, *, match: QueryMatch = "lemma"
    ) -> "Table":
        """The `k` best answers to "a is to b as c is to what?". See `lexspace.analogy`."""
        from lexspace.api.queries import analogy

        return analogy(self, a, b, c, k, match=match)

    def save(self, path: PathName) -> None:
        """Write the vectors, whole or not at all. The path's ending picks the format."""
        from lexspace.api.files import save_vectors

        save_vectors(self, path)
