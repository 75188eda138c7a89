"""Writing a matrix block by block: as NumPy's `.npy`, or as labelled text that R reads."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from lexspace.io.formulas import as_cell
from lexspace.runtime.arrays import Floats

_THOUSAND = 1000


def write_npy(stream: IO[bytes], shape: tuple[int, int], parts: Iterable[Floats]) -> None:
    """Write consecutive blocks of rows as one float32 array."""
    npy.write_array_header_1_0(stream, {"descr": "<f4", "fortran_order": False, "shape": shape})
    for part in parts:
        stream.write(np.ascontiguousarray(part, "<f4").data)


def header_line(columns: Sequence[str], delimiter: str) -> bytes:
    return delimiter.join(map(_quoted, ["", *columns])).encode() + b"\n"


def cosine_lines(names: Sequence[str], cosines: Floats, delimiter: str) -> bytes:
    """A line for each name, with its cosines to six decimals. NaN is an empty cell.

    Each number is two look-ups in small tables, several times faster than formatting it.

    >>> cosine_lines(["car"], np.array([[1, -0.25, np.nan]]), ",")
    b'"car",1.000000,-0.250000,\\n'
    """
    heads, tails = _digit_tables(delimiter)
    missing = np.isnan(cosines)
    millionths = np.rint(np.where(missing, 0, cosines) * _THOUSAND**2).astype(np.int32)
    head, tail = np.divmod(np.abs(millionths), _THOUSAND)
    head += (millionths < 0) * np.int32(_THOUSAND + 1)
    head[missing] = tail[missing] = -1
    cells = np.empty(cosines.shape, [("head", heads.dtype), ("tail", tails.dtype)])
    cells["head"], cells["tail"] = heads[head], tails[tail]
    return b"".join(
        _quoted(name).encode() + row.tobytes().translate(None, b"\0") + b"\n"
        for name, row in zip(names, cells, strict=True)
    )


@cache
def _digit_tables(delimiter: str) -> tuple[NDArray[Any], NDArray[Any]]:
    """Padded text, as integers: up to the third decimal, and the next three. Last, for NaN."""
    heads = [f"{delimiter}{s}{n / _THOUSAND:.3f}" for s in ("", "-") for n in range(_THOUSAND + 1)]
    tails = [f"{n:03}" for n in range(_THOUSAND)]
    return np.array([*heads, delimiter], "S8").view("u8"), np.array([*tails, ""], "S4").view("u4")


def _quoted(word: str) -> str:
    return '"' + as_cell(word).replace('"', '""') + '"'
