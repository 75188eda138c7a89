"""Matrices whose keys are in a file of their own: NumPy's `.npy`, and TensorBoard's `.tsv`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeGuard

import numpy as np

from lexspace.core.options import fill
from lexspace.core.vectors import Vectors
from lexspace.io.formulas import as_cell, from_cell
from lexspace.io.input import locate, peek, plain_name, text_lines
from lexspace.io.matrices import write_npy
from lexspace.io.options import VectorReading
from lexspace.io.output import open_output
from lexspace.io.vectors.columns import key_column
from lexspace.io.vectors.layout import HEAD_BYTES, find_layout
from lexspace.io.vectors.load import collect_arrays, is_path, read_vectors
from lexspace.io.vectors.text_writer import write_lines
from lexspace.io.vectors.writing import ANY_KEY, check_keys, row_blocks
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OutputError
from lexspace.runtime.progress import note


def is_npy(path: object) -> TypeGuard[PathName]:
    return is_path(path) and Path(path).suffix.lower() == ".npy"


def is_bare_table(path: object) -> bool:
    """Whether `path` is a text file of values without keys."""
    layout = find_layout(peek(path, HEAD_BYTES)) if is_path(path) else None
    return layout is not None and layout.columns.key is None


def write_with_keys(vectors: Vectors, output: PathName, keys: PathName) -> None:
    if not is_npy(output):
        lines = _metadata_lines(vectors)
    elif bad := [key for key in vectors.keys if "\n" in key or "\r" in key]:
        raise OutputError(f"the key {bad[0]!r} cannot be one line of {keys}: write .safetensors")
    else:
        lines = vectors.keys
    if _is_sheet(keys):
        lines = ["\t".join(map(as_cell, line.split("\t"))) for line in lines]
    with open_output(keys) as listing, open_output(output) as stream:
        listing.write("".join(f"{line}\n" for line in lines).encode(errors="backslashreplace"))
        if is_npy(output):
            parts = (vectors.matrix[rows] for rows in row_blocks(vectors))
            write_npy(stream, (len(vectors), vectors.dim), parts)
        else:
            write_lines(vectors, None, stream, "\t")


def read_with_keys(path: PathName, keys: PathName, encoding: str) -> Vectors:
    if not is_npy(path):
        return read_vectors(path, fill(VectorReading), keys=_read_metadata(keys, encoding))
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
    return list(map(from_cell, lines)) if _is_sheet(path) else lines


def _metadata_lines(vectors: Vectors) -> Sequence[str]:
    """The projector takes a heading only over several columns, and skips blank lines."""
    check_keys(vectors.keys, "\t\n\r")
    if blank := [key for key in vectors.keys if key.isspace()]:
        raise OutputError(f"TensorBoard would skip the key {blank[0]!r}: {ANY_KEY}")
    if not (labels := vectors.vocabulary.labels):
        return vectors.keys
    rows = (f"{key}\t{' '.join(labels.get(at, key).split())}" for at, key in enumerate(vectors))
    return ["key\tlabel", *rows]


def _read_metadata(path: PathName, encoding: str) -> list[str]:
    rows = [line.rstrip("\t").split("\t") for _, line in text_lines(path, encoding) if line.strip()]
    at = 0
    if rows and len(headings := rows[0]) > 1:
        rows, named = rows[1:], key_column(headings, range(len(headings)))
        at = int(not headings[0]) if named is None else named
        note(f"{path}: the keys are its column {headings[at]!r}.")
    keys = [row[at] if at < len(row) else "" for row in rows]
    return list(map(from_cell, keys)) if _is_sheet(path) else keys


def _is_sheet(path: PathName) -> bool:
    """Whether a spreadsheet opens it. In other lists, such as a tokenizer's, `'-` is a word."""
    return plain_name(path).endswith((".csv", ".tsv"))
