"""Products of tall dense matrices, with the same bits on any number of threads.

Threaded BLAS splits its sums by the thread count. Here the blocks are fixed instead, and each
runs on one thread.
"""

import numpy as np

from lexspace.runtime.arrays import DeviceArray
from lexspace.runtime.device import module_of
from lexspace.runtime.threads import blocks, map_threads, run_threads, single_threaded_blas

_BLOCK_ROWS = 4096


def inner(left: DeviceArray, right: DeviceArray) -> DeviceArray:
    """left.T @ right, in float64."""
    if not isinstance(left, np.ndarray):
        return (left.T @ right).astype(np.float64)
    with single_threaded_blas():
        parts = map_threads(lambda rows: left[rows].T @ right[rows], blocks(len(left), _BLOCK_ROWS))
        return sum(parts, np.zeros((left.shape[1], right.shape[1])))


def times(tall: DeviceArray, small: DeviceArray) -> DeviceArray:
    """tall @ small, in float32."""
    small = small.astype(np.float32)
    if not isinstance(tall, np.ndarray):
        return tall @ small
    out = np.empty((len(tall), small.shape[1]), np.float32)
    with single_threaded_blas():
        run_threads(
            lambda rows: np.matmul(tall[rows], small, out=out[rows]), blocks(len(tall), _BLOCK_ROWS)
        )
    return out


def leading_eigenpairs(symmetric: DeviceArray, count: int) -> tuple[DeviceArray, DeviceArray]:
    """The largest eigenvalues, descending and none below zero, and their vectors as columns."""
    xp = module_of(symmetric)
    with single_threaded_blas():
        values, vectors = xp.linalg.eigh(symmetric)
    return xp.maximum(values[::-1][:count], 0), vectors[:, ::-1][:, :count]
