"""Sparse-times-dense products, one cache-sized panel of columns at a time.

Columns are independent, so each thread takes whole panels, and the result is the same on any
number of threads.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from lexspace.linalg.kernel import kernel
from lexspace.linalg.simd import LANES, aligned_zeros, load, multiply_add, prefetch, repeat, store
from lexspace.runtime.arrays import Floats, Ints, Sparse
from lexspace.runtime.threads import blocks, check_cancelled, run_threads

PANEL_WIDTH = 2 * LANES
_LOOK_AHEAD = 32  # entries; rows are too short for the processor to prefetch by itself
_ENTRIES_PER_CALL = 4_000_000  # short calls, so that Ctrl-C is answered on any size of graph


def new_panel(rows: int) -> Floats:
    return aligned_zeros(rows, PANEL_WIDTH)


def map_panels(function: Callable[[Floats], Floats], dense: Floats, out: Floats) -> Floats:
    """Fill each panel of `out` with `function` of a copy of that panel of `dense`."""

    def fill(columns: slice) -> None:
        width = columns.stop - columns.start
        panel = new_panel(len(dense))
        panel[:, :width] = dense[:, columns]
        out[:, columns] = function(panel)[:, :width]

    run_threads(fill, blocks(dense.shape[1], PANEL_WIDTH))
    return out


def product(matrix: Sparse, dense: Floats) -> Floats:
    """matrix @ dense, in float32."""
    size = matrix.shape[0]
    out = np.empty((size, dense.shape[1]), np.float32)
    return map_panels(lambda part: multiply(matrix, part, new_panel(size)), dense, out)


def gram_product(matrix: Sparse, dense: Floats) -> Floats:
    """matrix.T @ (matrix @ dense), in float32."""
    return map_panels(lambda part: multiply_gram(matrix, part), dense, np.empty_like(dense))


def multiply(matrix: Sparse, panel: Floats, out: Floats) -> Floats:
    """out = matrix @ panel, row by row. If `out` is the panel, later rows see the earlier ones."""
    _call_in_parts(_multiply, matrix, panel, out)
    return out


def multiply_gram(matrix: Sparse, panel: Floats) -> Floats:
    """matrix.T @ (matrix @ panel), without holding the product in between."""
    out = new_panel(len(panel))
    _call_in_parts(_multiply_gram, matrix, panel, out)
    return out


def gauss_seidel(matrix: Sparse, panel: Floats, amplitudes: Floats, signs: Ints) -> None:
    """One Gauss-Seidel sweep of panel = matrix @ panel + source, in place.

    Column k of the source's row i is +-amplitudes[i], by bit k of signs[i]. A row whose amplitude
    is zero is held fixed.
    """
    _call_in_parts(_gauss_seidel, matrix, panel, amplitudes, signs)


def _call_in_parts(function: Callable[..., None], matrix: Sparse, *arguments: object) -> None:
    marks = np.arange(_ENTRIES_PER_CALL, matrix.nnz, _ENTRIES_PER_CALL, dtype=matrix.indptr.dtype)
    cuts = np.asarray(np.searchsorted(matrix.indptr, marks))
    for first, last in pairwise([0, *cuts.tolist(), matrix.shape[0]]):
        check_cancelled()
        function(matrix.indptr, matrix.indices, matrix.data, first, last, *arguments)


@kernel
def _row_product(indices: Ints, weights: Floats, start: int, stop: int, panel: Floats) -> Any:
    """The sum of weights[e] * panel[indices[e]] for e in range(start, stop), as two halves."""
    low = high = repeat(0)
    last = len(indices) - 1
    for entry in range(np.uint64(start), np.uint64(stop)):  # unsigned: no test for negatives
        ahead = indices[np.uint64(min(int(np.int64(entry)) + _LOOK_AHEAD, last))] * PANEL_WIDTH
        prefetch(panel, ahead)
        prefetch(panel, ahead + LANES)
        at, weight = indices[entry] * PANEL_WIDTH, repeat(weights[entry])
        low = multiply_add(weight, load(panel, at), low)
        high = multiply_add(weight, load(panel, at + LANES), high)
    return low, high


@kernel
def _multiply(
    starts: Ints, indices: Ints, weights: Floats, first: int, last: int, panel: Floats, out: Floats
) -> None:
    for row in range(first, last):
        low, high = _row_product(indices, weights, starts[row], starts[row + 1], panel)
        store(out, row * PANEL_WIDTH, low)
        store(out, row * PANEL_WIDTH + LANES, high)


@kernel
def _gauss_seidel(
    starts: Ints,
    indices: Ints,
    weights: Floats,
    first: int,
    last: int,
    panel: Floats,
    amplitudes: Floats,
    signs: Ints,
) -> None:
    for row in range(first, last):
        amplitude = amplitudes[row]
        if amplitude > 0:
            low, high = _row_product(indices, weights, starts[row], starts[row + 1], panel)
            store(panel, row * PANEL_WIDTH, low)
            store(panel, row * PANEL_WIDTH + LANES, high)
            bits = signs[row]
            for column in range(PANEL_WIDTH):
                panel[row, column] += amplitude if bits >> column & 1 else -amplitude


@kernel
def _multiply_gram(
    starts: Ints,
    indices: Ints,
    weights: Floats,
    first: int,
    last: int,
    panel: Floats,
    out: Floats,
) -> None:
    for row in range(first, last):
        low, high = _row_product(indices, weights, starts[row], starts[row + 1], panel)
        for entry in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            at, weight = indices[entry] * PANEL_WIDTH, repeat(weights[entry])
            store(out, at, multiply_add(weight, low, load(out, at)))
            store(out, at + LANES, multiply_add(weight, high, load(out, at + LANES)))
