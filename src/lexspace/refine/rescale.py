"""Putting retrofitted vectors back on the scale of those that did not move."""

import numpy as np

from lexspace.linalg.curves import interpolate
from lexspace.linalg.dense import inner, leading_eigenpairs
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.threads import blocks, run_threads, single_threaded_blas

BLOCK_ROWS = 1024
SHARED_DIRECTIONS = 4
RELIABILITY = {300: 0.0, 3000: 1.0}  # moved words -> how far their shares are evened out
_SAMPLE, _DIMENSIONS_PER_DIRECTION = 10_000, 50


def even_out_shared_directions(
    values: Floats, originals: Floats, rows: Ints, degrees: Ints
) -> None:
    """Scale `values` to length 1, giving `rows` their mean old share of the shared directions.

    Text vectors have a few directions in common, for frequency and word class. Averaging keeps
    those while the rest cancels, so it would make all moved words alike. A word's own share is
    noise in a cosine, and the mean share keeps it as near to the unmoved words as before.
    """
    count = min(SHARED_DIRECTIONS, values.shape[1] // _DIMENSIONS_PER_DIRECTION)
    sample = np.arange(0, len(rows), 1 + len(rows) // _SAMPLE)
    units, weights = unit_rows(originals[rows[sample]]), np.sqrt(degrees[sample, None], dtype="f4")
    axes = leading_eigenpairs(inner(units * weights, units * weights), count)[1].astype(np.float32)
    shares = units.mean(axis=0) @ axes
    common, rest = axes @ shares, np.sqrt(max(1 - shares @ shares, 0))
    weight = interpolate(RELIABILITY, len(rows))

    def restore(part: slice) -> None:
        block = values[part]
        if (cancelled := row_lengths(block) < 1e-6).any():
            block[cancelled] = originals[rows[part][cancelled]]
        unit_rows(block, out=block)
        block += weight * (rest * unit_rows(block - block @ axes @ axes.T) + common - block)
        unit_rows(block, out=block)

    with single_threaded_blas():
        run_threads(restore, blocks(len(rows), BLOCK_ROWS))
    unit_rows(values[len(rows) :], out=values[len(rows) :])
