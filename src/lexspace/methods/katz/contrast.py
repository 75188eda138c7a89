"""The kernels of the polish: InfoNCE on a batch of walks, and a step on the sphere.

With e[i, j] = exp(cosine / TEMPERATURE), each ordered pair of nodes on one walk adds

    w[i, j] * log(e[i, j] / (e[i, j] + NEGATIVE_WEIGHT * sum_k e[i, k]))

to the objective, where k runs over the batch's other walks and w falls with the distance. A node
is never paired with itself. Each row that is fetched thus serves as several positives and many
negatives, and a batch is two small matrix products.
"""

from typing import Any

import numpy as np

from lexspace.linalg.kernel import kernel
from lexspace.linalg.simd import (
    LANES,
    REGISTER,
    fast_exp,
    load,
    load_register,
    multiply_add,
    prefetch,
    repeat,
    repeat_register,
    store,
    total,
)
from lexspace.runtime.arrays import Floats, Ints

WALK, BATCH = 4, 32  # nodes
TEMPERATURE = 0.1
NEGATIVE_WEIGHT = 32.0  # each of the few negatives stands for so many
_GAPS = np.abs(np.arange(BATCH)[:, None] - np.arange(BATCH))
_SAME_WALK = np.arange(BATCH)[:, None] // WALK == np.arange(BATCH) // WALK
_POSITIVE = _SAME_WALK * (_GAPS > 0) * 0.75**_GAPS
PAIR_WEIGHTS = (_POSITIVE / _POSITIVE.sum(axis=1).mean() / 2).astype(np.float32)
IS_NEGATIVE = (~_SAME_WALK).astype(np.float32)


@kernel
def write_gradients(table: Floats, batches: Ints, out: Floats) -> None:
    """out[b * BATCH + i] = TEMPERATURE * the gradient for the i-th row of batch b."""
    scores, slopes = np.empty((BATCH, BATCH), np.float32), np.empty((BATCH, BATCH), np.float32)
    flat = scores.ravel()
    for batch in range(len(batches)):
        rows = batches[batch]
        _cosines(table, rows, scores)
        for k in range(BATCH * BATCH):
            flat[k] = fast_exp((flat[k] - np.float32(1)) * np.float32(1 / TEMPERATURE))
        for i in range(BATCH):
            negatives, attraction = np.float32(1e-20), np.float32(0)
            for j in range(BATCH):
                scores[i, j] *= rows[i] != rows[j]
                negatives += scores[i, j] * IS_NEGATIVE[i, j]
            rival = np.float32(NEGATIVE_WEIGHT) * negatives
            for j in range(BATCH):
                slope = PAIR_WEIGHTS[i, j] * (rows[i] != rows[j]) * rival / (rival + scores[i, j])
                slopes[i, j] = slope
                attraction += slope
            for j in range(BATCH):
                slopes[i, j] -= attraction / negatives * scores[i, j] * IS_NEGATIVE[i, j]
        for i in range(BATCH):
            for j in range(i):
                slopes[i, j] = slopes[j, i] = slopes[i, j] + slopes[j, i]
        following = batches[min(batch + 1, len(batches) - 1)]
        _weighted_sums(slopes, table, rows, following, out[batch * BATCH :])


@kernel
def apply_gradients(
    table: Floats,
    squares: Floats,
    rows: Ints,
    gradients: Floats,
    rate: float,
    worker: int,
    workers: int,
) -> None:
    """Move each of this worker's rows along its gradient's tangent part, and back to length 1."""
    width, one = table.shape[1], np.float32(1)
    own = np.flatnonzero(rows // LANES % workers == worker)  # by cache line of `squares`
    for place, n in enumerate(own):
        row, ahead = rows[n], own[min(place + 2, len(own) - 1)]
        prefetch(squares, rows[ahead])
        along = length = own_length = repeat(0)
        for k in range(0, width, LANES):
            prefetch(table, rows[ahead] * width + k)
            prefetch(gradients, ahead * width + k)
            gradient, vector = load(gradients, n * width + k), load(table, row * width + k)
            along = multiply_add(gradient, vector, along)
            length = multiply_add(gradient, gradient, length)
            own_length = multiply_add(vector, vector, own_length)
        square = total(own_length) + np.float32(1e-20)  # taking it for 1 lets rounding errors grow
        radial = total(along) / square
        tangent = max(total(length) - radial * radial * square, np.float32(0))
        squares[row] += tangent
        step = np.float32(rate) / np.sqrt(squares[row])
        scale = one / np.sqrt(square + step * step * tangent)
        old, new = repeat((one - step * radial) * scale), repeat(step * scale)
        for k in range(0, width, LANES):
            kept = multiply_add(old, load(table, row * width + k), repeat(0))
            store(table, row * width + k, multiply_add(new, load(gradients, n * width + k), kept))


@kernel
def _cosines(table: Floats, rows: Ints, out: Floats) -> None:
    """out = table[rows] @ table[rows].T, in tiles of 4 x 2."""
    width = table.shape[1]
    for i in range(0, BATCH, 4):
        a0 = rows[i] * width
        a1 = rows[i + 1] * width
        a2 = rows[i + 2] * width
        a3 = rows[i + 3] * width
        for j in range(0, i + 4, 2):
            b0, b1 = rows[j] * width, rows[j + 1] * width
            s0 = s1 = s2 = s3 = t0 = t1 = t2 = t3 = repeat_register(0)
            for k in range(0, width, REGISTER):
                y, z = load_register(table, b0 + k), load_register(table, b1 + k)
                s0, t0 = _add_both(load_register(table, a0 + k), y, z, s0, t0)
                s1, t1 = _add_both(load_register(table, a1 + k), y, z, s1, t1)
                s2, t2 = _add_both(load_register(table, a2 + k), y, z, s2, t2)
                s3, t3 = _add_both(load_register(table, a3 + k), y, z, s3, t3)
            out[i, j], out[i, j + 1] = total(s0), total(t0)
            out[i + 1, j], out[i + 1, j + 1] = total(s1), total(t1)
            out[i + 2, j], out[i + 2, j + 1] = total(s2), total(t2)
            out[i + 3, j], out[i + 3, j + 1] = total(s3), total(t3)
    for i in range(BATCH):
        for j in range(i):
            out[j, i] = out[i, j]


@kernel
def _weighted_sums(
    weights: Floats, table: Floats, rows: Ints, following: Ints, out: Floats
) -> None:
    """out = weights.T @ table[rows], while the rows of the following batch are prefetched."""
    width = table.shape[1]
    for i in range(0, BATCH, 4):
        for k in range(0, width, 2 * REGISTER):
            for ahead in following[i : i + 4]:
                for line in range(k, k + 2 * REGISTER, LANES):
                    prefetch(table, ahead * width + line)
            s0 = s1 = s2 = s3 = t0 = t1 = t2 = t3 = repeat_register(0)
            for j in range(BATCH):
                y, z = (
                    load_register(table, rows[j] * width + k),
                    load_register(table, rows[j] * width + k + REGISTER),
                )
                s0, t0 = _add_both(repeat_register(weights[j, i]), y, z, s0, t0)
                s1, t1 = _add_both(repeat_register(weights[j, i + 1]), y, z, s1, t1)
                s2, t2 = _add_both(repeat_register(weights[j, i + 2]), y, z, s2, t2)
                s3, t3 = _add_both(repeat_register(weights[j, i + 3]), y, z, s3, t3)
            for row, (low, high) in enumerate(((s0, t0), (s1, t1), (s2, t2), (s3, t3))):
                store(out, (i + row) * width + k, low)
                store(out, (i + row) * width + k + REGISTER, high)


@kernel
def _add_both(x: Any, y: Any, z: Any, first: Any, second: Any) -> Any:
    return multiply_add(x, y, first), multiply_add(x, z, second)
