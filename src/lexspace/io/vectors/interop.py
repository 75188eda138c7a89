"""Vectors from gensim's `KeyedVectors`, a dict, or a pandas or Polars data frame."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lexspace.runtime.errors import InputError


def keys_and_matrix(source: Any) -> tuple[list[str], Any, str]:
    """The keys and the values of another library's object, and what kind it is."""
    source = getattr(source, "wv", source)  # a whole gensim model
    library = type(source).__module__.partition(".")[0]
    if hasattr(source, "index_to_key"):
        keys, values, kind = source.index_to_key, source.vectors, "gensim KeyedVectors"
        values = values[: len(keys)]
    elif library in ("pandas", "polars") and hasattr(source, "columns"):
        (keys, values), kind = _split_frame(source, library), "data frame"
    elif isinstance(source, Mapping):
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
        listed = len(others) == 1 and np.ndim(next(iter(frame[others[0]]))) == 1
        return keys, frame[others[0]].to_list() if listed else frame[others].to_numpy()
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
