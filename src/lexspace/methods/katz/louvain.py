"""Communities by local moving, the first level of the Louvain method (Blondel et al. 2008)."""

import numpy as np

from lexspace.linalg.kernel import kernel
from lexspace.methods.keys import Keys, derive
from lexspace.runtime.arrays import Bools, Floats, Ints, Sparse
from lexspace.runtime.threads import blocks, check_cancelled

# Chosen on the development suite.
RESOLUTION = 2.0  # of the modularity; higher gives smaller communities
MOST_NODES = 50_000  # stands in for n in a larger graph, so that communities stop growing with it
SWEEPS = 8
NOISE = 0.4  # a gain is raised by up to this share, at random, so that fragments can merge
_TURN_BITS = 2  # of a key, for the node's turn in a sweep; more would read memory out of order
_MULTIPLIER = np.uint64(0xD1342543DE82EF95)  # of a congruential generator
_NODES_PER_CALL = 200_000  # short calls, so that Ctrl-C is answered on any size of graph
_VOLUME, _SHARED = range(2)


def find_communities(links: Sparse, keys: Keys) -> Ints:
    """Each node's community, named by the node that it grew from. `links` is symmetric.

    Nodes move in turn to the community that raises the modularity most, give or take NOISE. A
    node is looked at again only after a neighbour has moved to a community other than its own.
    """
    size = len(keys)
    order = np.argsort(keys.astype(np.uint8) % 2**_TURN_BITS, kind="stable").astype(np.uint32)
    strengths = links @ np.ones(size, np.float32)
    costs = strengths * np.float32(RESOLUTION / min(size, MOST_NODES) / strengths.mean())
    labels, is_due = np.arange(size, dtype=np.uint32), np.ones(size, bool)
    sums = np.column_stack([strengths, np.zeros_like(strengths)])
    arcs = links.indptr, links.indices.astype(np.int32, copy=False).view(np.uint32), links.data
    for sweep in range(SWEEPS):
        draws = derive(keys, sweep)
        for part in blocks(size, _NODES_PER_CALL):
            check_cancelled()
            _move(*arcs, order[part], draws, strengths, costs, labels, sums, is_due)
    return labels.view(np.int32)


@kernel
def _move(
    starts: Ints,
    targets: Ints,
    weights: Floats,
    nodes: Ints,
    draws: Keys,
    strengths: Floats,
    costs: Floats,
    labels: Ints,
    sums: Floats,
    is_due: Bools,
) -> None:
    """`sums` has each community's summed strength, and room for the weight of a node's links."""
    for node in nodes:
        if not is_due[node]:
            continue
        own, first, last = labels[node], np.uint64(starts[node]), np.uint64(starts[node + 1])
        sums[own, _VOLUME] -= strengths[node]
        for arc in range(first, last):
            sums[labels[targets[arc]], _SHARED] += weights[arc] * (targets[arc] != node)
        best, most, draw = own, np.float32(0), draws[node]
        for arc in range(first, last):
            label = labels[targets[arc]]
            draw *= _MULTIPLIER
            luck = np.float32(1) + np.float32(NOISE / 2**24) * np.float32(np.int32(draw >> 40))
            gain = (sums[label, _SHARED] - costs[node] * sums[label, _VOLUME]) * luck
            sums[label, _SHARED] = 0
            best, most = label if gain > most else best, max(gain, most)
        labels[node] = best
        sums[best, _VOLUME] += strengths[node]
        if best != own:
            for arc in range(first, last):
                is_due[targets[arc]] |= labels[targets[arc]] != best
        is_due[node] = False
