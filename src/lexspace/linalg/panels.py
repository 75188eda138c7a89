"""Sparse-times-dense products on the CPU, one cache-sized panel of columns at a time.

Columns are independent, so each thread takes whole panels, and the result is the same on any
number of threads.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from lexspace.linalg.kernel import kernel
from lexspace.linalg.lanes import LANES, gather, new_panel, scatter
from lexspace.runtime.arrays import Floats, Ints, Sparse
from lexspace.runtime.threads import blocks, check_cancelled, run_threads

_ENTRIES_PER_CALL = 4_000_000  # short calls, so that Ctrl-C is answered on any size of graph


def map_panels(function: Callable[[Floats], Floats], dense: Floats, out: Floats) -> Floats:
    """Fill each panel of `out` with `function` of a copy of that panel of `dense`."""

    def fill(columns: slice) -> None:
        width = columns.stop - columns.start
        panel = new_panel(len(dense))
        panel[:, :width] = dense[:, columns]
        out[:, columns] = function(panel)[:, :width]

    run_threads(fill, blocks(dense.shape[1], LANES))
    return out


def multiply(matrix: Sparse, panel: Floats, out: Floats) -> Floats:
    """out = matrix @ panel, row by row. If `out` is the panel, later rows see the earlier ones."""
    _call_in_parts(_multiply, matrix, panel, out)
    return out


def multiply_gram(matrix: Sparse, panel: Floats) -> Floats:
    """matrix.T @ (matrix @ panel), without holding the product in between."""
    out = new_panel(len(panel))
    _call_in_parts(_multiply_gram, matrix, panel, out, new_panel(1))
    return out


def relax(matrix: Sparse, panel: Floats, amplitudes: Floats, signs: Ints) -> None:
    """One Gauss-Seidel sweep of panel = matrix @ panel + source, in place.

    Lane k of the source's row i is +-amplitudes[i], by bit k of signs[i]. A row whose amplitude
    is zero is held fixed.
    """
    _call_in_parts(_relax, matrix, panel, amplitudes, signs)


def _call_in_parts(function: Callable[..., None], matrix: Sparse, *arguments: object) -> None:
    marks = np.arange(_ENTRIES_PER_CALL, matrix.nnz, _ENTRIES_PER_CALL, dtype=matrix.indptr.dtype)
    cuts = np.asarray(np.searchsorted(matrix.indptr, marks))
    for first, last in pairwise([0, *cuts.tolist(), matrix.shape[0]]):
        check_cancelled()
        function(matrix.indptr, matrix.indices, matrix.data, first, last, *arguments)


@kernel
def _multiply(
    starts: Ints, indices: Ints, weights: Floats, first: int, last: int, panel: Floats, out: Floats
) -> None:
    for row in range(first, last):
        gather(indices, weights, starts[row], starts[row + 1], panel, out, row)


@kernel
def _relax(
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
            gather(indices, weights, starts[row], starts[row + 1], panel, panel, row)
            bits = signs[row]
            for lane in range(LANES):
                panel[row, lane] += amplitude if bits >> lane & 1 else -amplitude


@kernel
def _multiply_gram(
    starts: Ints,
    indices: Ints,
    weights: Floats,
    first: int,
    last: int,
    panel: Floats,
    out: Floats,
    between: Floats,
) -> None:
    for row in range(first, last):
        gather(indices, weights, starts[row], starts[row + 1], panel, between, 0)
        scatter(indices, weights, starts[row], starts[row + 1], out, between, 0)
