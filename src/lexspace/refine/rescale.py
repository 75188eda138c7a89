"""Putting retrofitted vectors back on the scale of those that did not move."""

import numpy as np

from lexspace.linalg.dense import inner, leading_eigenpairs
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.threads import blocks, run_threads, single_threaded_blas

BLOCK_ROWS = 1024
SHARED_DIRECTIONS = 3
_SAMPLE, _WORDS_PER_DIRECTION, _DIMENSIONS_PER_DIRECTION = 10_000, 1000, 50


def restore_shared_directions(
    values: Floats, originals: Floats, lengths: Floats, rows: Ints, degrees: Ints
) -> None:
    """Scale `values` to length 1, giving each of `rows` its old share of the shared directions.

    Text vectors have a few directions in common, for frequency and word class. Averaging keeps
    those while the rest cancels, so it would make all moved words alike.
    """
    dim = values.shape[1]
    count = min(
        SHARED_DIRECTIONS, len(rows) // _WORDS_PER_DIRECTION, dim // _DIMENSIONS_PER_DIRECTION
    )
    axes = np.zeros((dim, 0), np.float32)
    if count:
        sample = np.arange(0, len(rows), 1 + len(rows) // _SAMPLE)
        weights = (np.sqrt(degrees[sample]) / lengths[rows[sample]]).astype(np.float32)
        weighted = originals[rows[sample]] * weights[:, None]
        axes = leading_eigenpairs(inner(weighted, weighted), count)[1].astype(np.float32)

    def restore(part: slice) -> None:
        block, before = values[part], originals[rows[part]] / lengths[rows[part], None]
        shares = before @ axes
        block -= block @ axes @ axes.T
        block += before * (row_lengths(block) < 1e-6)[:, None]  # its neighbours cancelled out
        unit_rows(block, out=block)
        block *= np.sqrt(np.maximum(1 - row_lengths(shares) ** 2, 0))[:, None]
        block += shares @ axes.T

    with single_threaded_blas():
        run_threads(restore, blocks(len(rows), BLOCK_ROWS))
    unit_rows(values[len(rows) :], out=values[len(rows) :])
