"""The cosine of every pair from one word list, or from two."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from lexspace.linalg.rows import unit_rows
from lexspace.queries.lookup import Lookup, WordReport
from lexspace.runtime.arrays import Floats
from lexspace.runtime.errors import OptionError
from lexspace.runtime.imports import import_extra
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import numbered
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, map_threads

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

_CELLS_PER_BLOCK = 500_000


@dataclass(frozen=True, repr=False)
class Matrix(WordReport):
    """`values[i, j]` compares `rows[i]` and `columns[j]`; it is None if it went to a file."""

    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats | None

    def to_dicts(self) -> list[dict[str, Any]]:
        """One dict a pair: `word`, `other` and `cosine`."""
        pairs = zip(self.rows, self._held().tolist(), strict=True)
        return [
            {"word": word, "other": other, "cosine": cosine}
            for word, cosines in pairs
            for other, cosine in zip(self.columns, cosines, strict=True)
        ]

    def to_pandas(self) -> "pd.DataFrame":
        """The matrix, with the words as its index and its columns."""
        return import_extra("pandas").DataFrame(self._held(), list(self.rows), list(self.columns))

    def to_polars(self) -> "pl.DataFrame":
        """The matrix, after a first column with the rows' words. That column's name is empty."""
        import polars as pl

        frame = pl.from_numpy(self._held(), numbered(["", *self.columns])[1:], orient="row")
        return frame.insert_column(0, pl.Series("", self.rows, pl.String))

    def _held(self) -> Floats:
        if self.values is None:
            raise OptionError("this matrix went to a file: call `matrix` without an output")
        return self.values


class Blocks(ABC):
    """A matrix that is computed a block of rows at a time."""

    def __init__(self, shape: tuple[int, int], rows_per_block: int) -> None:
        self.shape, self._tasks = shape, blocks(shape[0], rows_per_block)

    @abstractmethod
    def block(self, at: slice) -> Floats: ...

    def each[Part](self, finish: Callable[[slice, Floats], Part]) -> Iterator[Part]:
        with track("Comparing", len(self._tasks)) as advance:
            for part in map_threads(lambda at: finish(at, self.block(at)), self._tasks):
                yield part
                advance(1)

    def whole(self) -> Floats:
        shape = self.shape
        require_memory(
            4 * shape[0] * shape[1], "This matrix", "give an output file to stream it to"
        )
        values = np.empty(shape, np.float32)
        list(self.each(values.__setitem__))
        return values


class Cosines(Blocks):
    """In float64, so that the matrix is still symmetric once rounded."""

    def __init__(self, found: Lookup, rows: Sequence[str], columns: Sequence[str]) -> None:
        super().__init__((len(rows), len(columns)), max(16, _CELLS_PER_BLOCK // len(columns)))
        self._rows = self._directions(found, rows)
        self._columns = self._rows if columns is rows else self._directions(found, columns)

    def block(self, at: slice) -> Floats:
        return np.asarray(np.clip(self._rows[at] @ self._columns.T, -1, 1))

    @staticmethod
    def _directions(found: Lookup, words: Sequence[str]) -> Floats:
        chosen = found.vectors.matrix[found.rows(words)].astype(np.float64)
        chosen[~chosen.any(axis=1)] = np.nan
        return np.asarray(unit_rows(chosen, out=chosen))
