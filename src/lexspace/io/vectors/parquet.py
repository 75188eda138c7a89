"""Vectors as Parquet: a column of keys, and one of lists or one for each dimension."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.io.input import damage_error, open_input
from lexspace.io.vectors.collect import BadRecord, Block, Contents, Reading
from lexspace.io.vectors.columns import Columns, headed_columns
from lexspace.io.vectors.header import check_dim
from lexspace.io.vectors.writing import check_keys, row_blocks
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError
from lexspace.runtime.threads import blocks

if TYPE_CHECKING:
    import polars as pl

_VALUES_PER_BLOCK = 1 << 24
_VALUES_PER_GROUP = 1 << 21


def is_parquet(head: bytes) -> bool:
    return head.startswith(b"PAR1\x15")


def holds_parquet_vectors(path: PathName) -> bool:
    try:
        with open_input(path) as stream, _as_damage(path):
            return _columns(_scan(stream, Reading(path)).collect_schema()) is not None
    except InputError:
        return False


def read_parquet(stream: IO[bytes], reading: Reading) -> Contents:
    import polars as pl

    with _as_damage(reading.path):
        table = _scan(stream, reading)
        schema = table.collect_schema()
        if (columns := _columns(schema)) is None or columns.key is None:
            raise InputError(
                "this is not a table of vectors: it needs a column of keys, and one of lists or "
                f"one for each dimension. Its columns are {', '.join(schema.names()[:10])}",
                reading.path,
            )
        table = table.select(pl.nth(columns.key).cast(pl.String), pl.nth(columns.values))
        count, dim = table.select(pl.len()).collect().item(), len(columns.values)
        if dim == 1 and count:
            dim = _lengths(table.head(1).collect().to_series(1)).item() or 0
    check_dim(dim, reading)
    reading.notes.extend(columns.notes())
    return Contents(count, dim, _blocks(table, count, dim, reading))


def write_parquet(vectors: Vectors, stream: IO[bytes]) -> None:
    import polars as pl

    check_keys(vectors.keys)
    parts = [pl.Series(vectors.matrix[rows]) for rows in row_blocks(vectors)]
    frame = pl.DataFrame({"key": pl.Series(vectors.keys), "vector": pl.concat(parts)})
    frame.write_parquet(stream, row_group_size=max(1, _VALUES_PER_GROUP // vectors.dim))


def _scan(stream: IO[bytes], reading: Reading) -> "pl.LazyFrame":
    import polars as pl

    return pl.scan_parquet(stream if reading.plain_file else stream.read())


def _columns(schema: "pl.Schema") -> Columns | None:
    import polars as pl

    types = list(enumerate(schema.dtypes()))
    lists = [at for at, t in types if isinstance(t, pl.List | pl.Array) and t.inner.is_numeric()]
    text = [at for at, t in types if not t.is_numeric() and at not in lists]
    return None if len(lists) > 1 else headed_columns(schema.names(), text, lists)


def _blocks(table: "pl.LazyFrame", count: int, dim: int, reading: Reading) -> Iterator[Block]:
    import polars as pl

    for rows in blocks(count, max(1, _VALUES_PER_BLOCK // dim)):
        with _as_damage(reading.path):
            frame = table.slice(rows.start, rows.stop - rows.start).collect()
        keys, first = frame.to_series(0), frame.to_series(1)
        faulty = keys.is_null() | (_lengths(first).ne_missing(dim) if frame.width == 2 else False)
        good = int(np.append(faulty.to_numpy(), True).argmax())
        if frame.width == 2:
            values = first[:good].cast(pl.Array(pl.Float32, dim)).to_numpy().reshape(good, dim)
        else:
            values = frame[:good, 1:].cast(pl.Float32).to_numpy(order="c")
        yield Block(keys[:good].to_list(), values, range(rows.start + 1, rows.start + good + 1))
        if good < len(frame):
            raise BadRecord(f"it needs a key and {dim} values", rows.start + good + 1)


def _lengths(lists: "pl.Series") -> "pl.Series":
    return lists.arr.len() if hasattr(lists.dtype, "size") else lists.list.len()


@contextmanager
def _as_damage(path: PathName | None) -> Iterator[None]:
    import polars as pl

    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise damage_error(path or "", error) from error
