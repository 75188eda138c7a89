"""Putting retrofitted vectors back on the scale of those that did not move."""

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.linalg.curves import interpolate
from lexspace.linalg.dense import inner, leading_eigenpairs
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.threads import blocks, run_threads, single_threaded_blas

BLOCK_ROWS = 1024
SHARED_DIRECTIONS = 4
RELIABILITY = {300: 0.0, 3000: 1.0}  # moved words -> how far their shares are evened out
_SAMPLE, _DIMENSIONS_PER_DIRECTION = 10_000, 50


def rescale(matrix: Floats, before: Vectors, rows: Ints, degrees: Ints) -> None:
    """Give the moved `rows` their old lengths, and their mean old share of the shared directions.
    Give the other rows their old values.

    Text vectors have a few directions in common, for frequency and word class. Averaging keeps
    those while the rest cancels, so it would make all moved words alike. A word's own share is
    noise in a cosine, and the mean share keeps it as near to the unmoved words as before.
    """
    originals = before.matrix
    count = min(SHARED_DIRECTIONS, before.dim // _DIMENSIONS_PER_DIRECTION)
    sample = np.arange(0, len(rows), 1 + len(rows) // _SAMPLE)
    units, weights = unit_rows(originals[rows[sample]]), np.sqrt(degrees[sample, None], dtype="f4")
    axes = leading_eigenpairs(inner(units * weights, units * weights), count)[1].astype(np.float32)
    shares = units.mean(axis=0) @ axes
    common, rest = axes @ shares, np.sqrt(max(1 - shares @ shares, 0))
    weight = interpolate(RELIABILITY, len(rows))

    def restore(span: slice) -> None:
        own = rows[slice(*np.searchsorted(rows, [span.start, span.stop]))]
        block = matrix[own]
        if (cancelled := row_lengths(block) < 1e-6).any():
            block[cancelled] = originals[own[cancelled]]
        unit_rows(block, out=block)
        block += weight * (rest * unit_rows(block - block @ axes @ axes.T) + common - block)
        matrix[span] = originals[span]
        matrix[own] = unit_rows(block, out=block) * before.lengths[own, None]

    with single_threaded_blas():
        run_threads(restore, blocks(len(matrix), BLOCK_ROWS))
