"""Products of tall dense matrices, with the same bits on any number of threads.

Threaded BLAS splits its sums by the thread count. Here the blocks are fixed instead, and each
runs on one thread.
"""

import numpy as np

from lexspace.runtime.arrays import Floats
from lexspace.runtime.threads import blocks, map_threads, run_threads, single_threaded_blas

_BLOCK_ROWS = 4096


def inner(left: Floats, right: Floats) -> Floats:
    """left.T @ right, in float64."""
    with single_threaded_blas():
        parts = map_threads(lambda rows: left[rows].T @ right[rows], blocks(len(left), _BLOCK_ROWS))
        return sum(parts, np.zeros((left.shape[1], right.shape[1])))


def times(tall: Floats, small: Floats) -> Floats:
    """tall @ small, in float32."""
    small = small.astype(np.float32)
    out = np.empty((len(tall), small.shape[1]), np.float32)
    with single_threaded_blas():
        run_threads(
            lambda rows: np.matmul(tall[rows], small, out=out[rows]), blocks(len(tall), _BLOCK_ROWS)
        )
    return out


def leading_eigenpairs(symmetric: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues, descending and none below zero, and their vectors as columns."""
    with single_threaded_blas():
        values, vectors = np.linalg.eigh(symmetric)
    return np.maximum(values[::-1][:count], 0), vectors[:, ::-1][:, :count]
