"""Sparse rows of the Katz matrix by local push, whose cost does not grow with the graph."""

import numpy as np
from scipy.sparse import csr_array

from lexspace.linalg.kernel import kernel
from lexspace.linalg.simd import prefetch
from lexspace.runtime.arrays import Floats, Ints, Sparse


def push_rows(steps: Sparse, seeds: Ints, scales: Floats, tolerance: float) -> Sparse:
    """Rows `seeds` of G = (I - steps)^-1, times `scales` by column; only entries over 1.

    A node is pushed once its residual is over `tolerance` times its number of arcs. So an
    entry is never too high, and falls short by at most `tolerance` x sum_k arcs(k) G[k, j].
    """
    size = steps.shape[0]
    nodes = np.zeros((size, 4), np.float32)  # one cache line holds all that a visit needs
    nodes[:, _THRESHOLD] = tolerance * np.maximum(np.diff(steps.indptr), 1)
    nodes[:, _SCALE] = scales
    touched, queue = np.empty(size + 1, np.uint32), np.empty(size + 1, np.uint32)
    columns, values = np.empty(size, np.int32), np.empty(size, np.float32)
    arcs = steps.indptr, steps.indices.view(np.uint32), steps.data
    found_columns, found_values = [], []
    for seed in seeds.tolist():
        count = _push(*arcs, seed, nodes, touched, queue, columns, values)
        found_columns.append(columns[:count].copy())
        found_values.append(values[:count].copy())
    starts = np.cumsum([0, *map(len, found_columns)], dtype=np.int32)
    parts = np.concatenate(found_values), np.concatenate(found_columns), starts
    return csr_array(parts, shape=(len(seeds), size))


_RESIDUAL, _ESTIMATE, _THRESHOLD, _SCALE = range(4)


@kernel
def _push(
    starts: Ints,
    targets: Ints,
    weights: Floats,
    seed: int,
    nodes: Floats,
    touched: Ints,
    queue: Ints,
    columns: Ints,
    values: Floats,
) -> int:
    # The queue is a ring: a node is in it at most once. The appends are written without
    # branches, which the processor could not predict.
    nodes[seed, _RESIDUAL] = 1
    touched[0] = queue[0] = seed
    reached, front, back = 1, 0, 1
    while front != back:
        node = queue[front]
        front = front + 1 if front + 1 < len(queue) else 0
        ahead = starts[queue[np.uint64(front + 2 if front + 2 < back else 0)]]  # a node to come
        prefetch(targets, ahead)
        prefetch(weights, ahead)
        mass = nodes[node, _RESIDUAL]
        nodes[node, _ESTIMATE] += mass
        nodes[node, _RESIDUAL] = 0
        for arc in range(starts[node], starts[node + 1]):
            target = targets[np.uint64(arc)]
            before, threshold = nodes[target, _RESIDUAL], nodes[target, _THRESHOLD]
            after = before + mass * weights[np.uint64(arc)] + np.float32(1e-30)
            nodes[target, _RESIDUAL] = after
            touched[np.uint64(reached)] = queue[np.uint64(back)] = target
            reached += before + nodes[target, _ESTIMATE] == 0
            back += (before <= threshold) & (after > threshold)
            back = back if back < len(queue) else 0
    count = 0
    for position in range(reached):
        node = touched[position]
        value = (nodes[node, _RESIDUAL] + nodes[node, _ESTIMATE]) * nodes[node, _SCALE]
        columns[np.uint64(count)], values[np.uint64(count)] = node, value
        count += value > 1
        nodes[node, _RESIDUAL] = nodes[node, _ESTIMATE] = 0
    return count
