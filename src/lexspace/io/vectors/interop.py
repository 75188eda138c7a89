"""To and from gensim's `KeyedVectors`, NumPy arrays, and pandas or Polars data frames."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.runtime.errors import InputError, ResourceError, check_choice


def to_gensim(vectors: Vectors) -> Any:
    """A `KeyedVectors` with the same keys, in order, and its own copy of the matrix."""
    keyed = _require("gensim.models").KeyedVectors(vectors.dim)
    keyed.index_to_key = list(vectors.keys)
    keyed.key_to_index = {key: row for row, key in enumerate(vectors.keys)}
    keyed.vectors = np.array(vectors.matrix)
    keyed.next_index = len(vectors)
    return keyed


def to_frame(vectors: Vectors, library: Literal["pandas", "polars"] = "pandas") -> Any:
    """A pandas frame indexed by key, or a Polars frame whose first column is `key`."""
    check_choice("library", library, ("pandas", "polars"))
    module = _require(library)
    if library == "pandas":
        return module.DataFrame(vectors.matrix, module.Index(vectors.keys, name="key"), copy=True)
    frame = module.from_numpy(vectors.matrix, [str(i) for i in range(vectors.dim)], orient="row")
    return frame.insert_column(0, module.Series("key", vectors.keys, module.String))


def keys_and_matrix(source: Any) -> tuple[list[str], Any, str]:
    """The keys and the values of another library's object, and what kind it is."""
    source = getattr(source, "wv", source)  # a whole gensim model
    library = type(source).__module__.partition(".")[0]
    if hasattr(source, "index_to_key"):
        keys, values, kind = source.index_to_key, source.vectors, "gensim KeyedVectors"
        values = values[: len(keys)]
    elif library in ("pandas", "polars") and hasattr(source, "columns"):
        (keys, values), kind = _split_frame(source, library), "data frame"
    elif isinstance(source, dict):
        keys, values, kind = list(source), list(source.values()), "dict"
    else:
        raise InputError(
            f"cannot take vectors from a {type(source).__name__}: give a path, a KeyedVectors, "
            "a data frame or a dict, or join keys to an array with lexspace.Vectors(keys, matrix)"
        )
    try:
        matrix = np.asarray(values, np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"the {kind} must hold rows of numbers, all as long: {error}") from error
    if matrix.ndim != 2 or not matrix.size:
        raise InputError(f"the {kind} must hold rows of numbers, not the shape {matrix.shape}")
    return _as_text(keys, kind), matrix, kind


def _split_frame(frame: Any, library: str) -> tuple[Sequence[Any], Any]:
    """Keys come from a first column of text, or else from a pandas index."""
    if not len(frame) or not len(frame.columns):
        raise InputError("the data frame is empty")
    first, *others = frame.columns
    keys = frame[first].to_list()
    if any(isinstance(key, str) for key in keys):
        return keys, frame[others].to_numpy()
    if library == "polars" or type(frame.index).__name__ == "RangeIndex":
        raise InputError("the data frame needs its keys as a first column of text, or as its index")
    return frame.index.to_list(), frame.to_numpy()


def _as_text(keys: Sequence[Any], kind: str) -> list[str]:
    for row, key in enumerate(keys, 1):
        if not isinstance(key, str | int | np.integer):
            raise InputError(
                f"row {row} of the {kind} has the key {key!r}, which is not text; pandas reads "
                "the words 'nan' and 'null' as missing unless it is given keep_default_na=False"
            )
    return list(map(str, keys))


def _require(module: str) -> Any:
    import importlib

    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise ResourceError(f"this needs {package}: run pip install {package}") from error
