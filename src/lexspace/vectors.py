"""Vectors: a vocabulary, a float32 matrix and their provenance."""

from collections.abc import Sequence
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike

from lexspace.arrays import Floats
from lexspace.errors import InputError
from lexspace.provenance import Provenance, ReadReport
from lexspace.vocabulary import UNKNOWN, Vocabulary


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

    def __contains__(self, word: str) -> bool:
        return self.vocabulary.find(word) != UNKNOWN

    def __getitem__(self, word: str) -> Floats:
        return np.asarray(self.matrix[self.vocabulary.require(word)])

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} keys, {self.dim} dimensions>"

    def save(self, path: str | PathLike[str]) -> None:
        """Write the vectors, whole or not at all. The path's ending picks the format."""
        from lexspace.io.vectors import save_vectors

        save_vectors(self, path)
