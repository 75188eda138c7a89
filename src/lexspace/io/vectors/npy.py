"""NumPy's `.npy` matrices, whose keys are in a file of their own."""

from pathlib import Path
from typing import TypeGuard

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.io.input import locate, text_lines
from lexspace.io.matrices import write_npy
from lexspace.io.output import open_output
from lexspace.io.vectors.load import collect_arrays, is_path
from lexspace.io.vectors.writing import row_blocks
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OutputError


def write_npy_and_keys(vectors: Vectors, output: PathName, keys: PathName) -> None:
    if bad := [key for key in vectors.keys if "\n" in key or "\r" in key]:
        raise OutputError(f"the key {bad[0]!r} cannot be one line of {keys}: write .safetensors")
    with open_output(keys) as listing, open_output(output) as stream:
        listing.write("".join(f"{key}\n" for key in vectors.keys).encode(errors="backslashreplace"))
        parts = (vectors.matrix[rows] for rows in row_blocks(vectors))
        write_npy(stream, (len(vectors), vectors.dim), parts)


def read_npy(path: PathName, keys: PathName, encoding: str) -> Vectors:
    names = numbered_words(keys, encoding)
    try:
        matrix = np.lib.format.open_memmap(locate(path)[0], "r")
    except (ValueError, OSError) as error:
        raise InputError(f"cannot read it as a NumPy array of numbers: {error}", path) from error
    if matrix.ndim != 2 or len(matrix) != len(names) or matrix.dtype.kind not in "fiu":
        raise InputError(
            f"{keys} has {len(names):,} keys, which need as many rows of numbers; "
            f"this is {matrix.dtype} of shape {matrix.shape}",
            path,
        )
    return collect_arrays(names, matrix, "npy", Path(path).name)


def numbered_words(path: PathName, encoding: str) -> list[str]:
    """Every line up to the last word. None is dropped, since its number is its row."""
    lines = [line.strip(" \t") for _, line in text_lines(path, encoding)]
    while lines and not lines[-1]:
        lines.pop()
    if not lines:
        raise InputError("it holds no words: write one word or phrase a line", path)
    return lines


def is_npy(path: object) -> TypeGuard[PathName]:
    return is_path(path) and Path(path).suffix.lower() == ".npy"
