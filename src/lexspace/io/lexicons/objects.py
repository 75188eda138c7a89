"""Lexicons from Python: tuples, mappings, data frames, NetworkX graphs and matrices."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
import polars as pl

from lexspace.core.lexicon import Lexicon
from lexspace.core.vectors import Vectors
from lexspace.io.lexicons.edge_list import read_sheet
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.tables import frame_table
from lexspace.runtime.errors import InputError, OptionError


def read_object(value: Any, options: ReadOptions, words: Sequence[str] | None) -> Lexicon:
    """Read `value` as the edge list that it amounts to. Libraries are known by their methods."""
    if hasattr(value, "is_directed") and hasattr(value, "edges"):
        return _read_graph(value, options)
    if hasattr(value, "tocoo") or (isinstance(value, np.ndarray) and words is not None):
        return _read_matrix(value, options, words)
    if words is not None:
        raise OptionError("words names the rows of a matrix, and this is none")
    if (frame := data_frame(value)) is not None:
        return read_sheet(frame_table(frame, "data frame"), options)
    if isinstance(value, Mapping):
        return _read_mapping(value, options)
    holds_rows = isinstance(value, Iterable) and not isinstance(value, bytes | Vectors)
    if holds_rows and not hasattr(value, "read"):
        return read_sheet(frame_table(_frame(value), "tuples", header=False), options)
    raise InputError(
        f"a {type(value).__name__} is not a lexicon: give a catalog name, a path, tuples, "
        "a data frame, a NetworkX graph or a SciPy matrix"
    )


def data_frame(value: Any) -> pl.DataFrame | None:
    """`value` in polars, if it is a polars or pandas frame."""
    if isinstance(value, pl.DataFrame | pl.LazyFrame):
        return value.lazy().collect()
    if hasattr(value, "iloc") and hasattr(value, "columns"):
        return pl.DataFrame({str(name): _from_pandas(column) for name, column in value.items()})
    return None


def _read_mapping(mapping: Mapping[Any, Any], options: ReadOptions) -> Lexicon:
    """A word's neighbours are words, (word, weight) pairs, or a mapping to weights."""
    rows = [
        (word, *other) if isinstance(other, tuple | list) else (word, other)
        for word, others in mapping.items()
        for other in _listed(others)
    ]
    frame = _frame(rows)
    if frame.width > 3:
        raise InputError("a neighbour must be a word, or a word and its weight", "mapping")
    options = options | {"columns": [1, 2, "", 3] if frame.width == 3 else [1, 2]}
    return read_sheet(frame_table(frame, "mapping", header=False), options)


def _read_graph(graph: Any, options: ReadOptions) -> Lexicon:
    """Use the attributes `weight` and `relation`; a multigraph's text keys are relations too."""
    if graph.is_multigraph():
        links = list(graph.edges(keys=True, data=True))
    else:
        links = [(head, tail, None, data) for head, tail, data in graph.edges(data=True)]
    names = {node: str(node).strip() for node in graph}
    if len(set(names.values())) < len(names):
        raise InputError("two nodes of the graph are the same when written as text: rename one")
    columns = {
        "from": [names[link[0]] for link in links],
        "to": [names[link[1]] for link in links],
        "relation": [
            data.get("relation", key if isinstance(key, str) else None) for *_, key, data in links
        ],
    }
    if any("weight" in data for *_, data in links):
        columns["weight"] = [data.get("weight", 1) for *_, data in links]
    frame = pl.DataFrame({name: _texts(cells) for name, cells in columns.items()})
    directed = graph.is_directed() if options["directed"] is None else options["directed"]
    options = options | {"directed": directed, "columns": _in_order(frame)}
    return read_sheet(frame_table(frame, "graph"), options, list(names.values()))


def _read_matrix(matrix: Any, options: ReadOptions, words: Sequence[str] | None) -> Lexicon:
    """Entry (i, j) is the weight from word i to word j."""
    from scipy.sparse import coo_array

    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"the matrix must be square, not of shape {matrix.shape}")
    size, entries = matrix.shape[0], coo_array(matrix)
    names = _texts(range(size) if words is None else words).str.strip_chars()
    if len(names) != size or names.n_unique() != size:
        raise OptionError(
            f"words must give each of the {size:,} rows its own name, "
            f"but has {len(names):,} names, {names.n_unique():,} of them different"
        )
    frame = pl.DataFrame({"from": names[entries.row], "to": names[entries.col]}).with_columns(
        relation=None, weight=entries.data.astype(np.float64)
    )
    options = options | {"directed": options["directed"] is not False, "columns": _in_order(frame)}
    return read_sheet(frame_table(frame, "matrix"), options, names.to_list())


def _in_order(frame: pl.DataFrame) -> list[str]:
    return [*frame.columns, ""][:4]


def _frame(rows: Iterable[Any]) -> pl.DataFrame:
    rows = list(rows)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, tuple | list | np.ndarray) or len(row) < 2:
            raise InputError(
                f"item {number} is {row!r:.60}, where a tuple such as (head, tail) "
                "or (head, tail, relation, weight) should be"
            )
    return pl.DataFrame({str(at): _texts(cells) for at, cells in enumerate(zip_longest(*rows))})


def _listed(others: Any) -> Iterable[Any]:
    if isinstance(others, Mapping):
        return others.items()
    return others if isinstance(others, Iterable) and not isinstance(others, str) else [others]


def _from_pandas(column: Any) -> pl.Series:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf":
        return pl.Series(column.to_numpy(), nan_to_null=True)
    return _texts(column.to_numpy(dtype=object, na_value=None).tolist())


def _texts(cells: Iterable[Any]) -> pl.Series:
    return pl.Series([None if cell is None else str(cell) for cell in cells], dtype=pl.String)
