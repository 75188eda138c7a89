"""The graph's arcs as triples: some held out for validation, the rest drawn by weight."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import minimum_spanning_tree

from lexspace.arrays import Bools, DeviceArray, Floats, Ints
from lexspace.graph.build import Graph
from lexspace.lexicon import Edges
from lexspace.methods.sampling import NOTHING, Sampler

_MOST_RANKED = 1000  # as in Bordes's program


class Batch(NamedTuple):
    ends: DeviceArray  # 2 x triples: heads, then tails
    relations: DeviceArray
    corrupt: DeviceArray  # sets x 2 x triples: false tails, then false heads; no sets for softmax

    def part(self, span: slice) -> "Batch":
        return Batch(*(column[..., span] for column in self))


class Triples:
    """Nodes are renumbered with the wanted ones first. The last relation means "two hops"."""

    def __init__(self, graph: Graph, nodes: Ints, validation: float, two_hop: float, seed: int):
        others = np.setdiff1d(np.flatnonzero(graph.strengths), nodes, assume_unique=True)
        self.size = len(nodes) + len(others)
        numbers = np.zeros(graph.size, np.int32)
        numbers[np.concatenate([nodes, others])] = np.arange(self.size)
        arcs = graph.arcs[graph.arcs.weights > 0]
        used = np.cumsum(np.bincount(arcs.relations) > 0)
        self.relation_count = int(used[-1]) + (two_hop > 0)
        arcs = Edges.of(
            numbers[arcs.heads], numbers[arcs.tails], used[arcs.relations] - 1, arcs.weights
        )
        random = np.random.default_rng(seed)
        held = _held_out(arcs, self.size, validation, random)
        self.validation = arcs[random.permutation(np.flatnonzero(held))[:_MOST_RANKED]]
        self.training = arcs = arcs[~held]
        self._weight_ends = np.cumsum(_shares(arcs, self.size))
        self._two_hop = two_hop
        if two_hop:
            shape = self.size, self.size
            self._onward = Sampler(csr_array((arcs.weights, (arcs.heads, arcs.tails)), shape=shape))

    def draw(self, count: int, corrupt_sets: int, random: np.random.Generator) -> Batch:
        """Triples in random order, each as often as its weight says, to within one."""
        marks = self._weight_ends * (count / self._weight_ends[-1]) + random.random()
        times = np.diff(np.minimum(marks.astype(np.int64), count), prepend=0)
        chosen = np.repeat(np.arange(len(times)), times)
        random.shuffle(chosen)
        arcs = self.training
        ends = np.stack([arcs.heads[chosen], arcs.tails[chosen]])
        relations = arcs.relations[chosen].astype(np.int32)
        if hops := round(self._two_hop * count):
            longer = random.permutation(count)[:hops]
            tails = self._onward.draw(ends[1, longer], random)
            is_new = (tails != NOTHING) & (tails != ends[0, longer])
            ends[1, longer[is_new]] = tails[is_new]
            relations[longer[is_new]] = self.relation_count - 1
        corrupt = random.integers(self.size, size=(corrupt_sets, 2, count), dtype=np.int32)
        return Batch(ends, relations, corrupt)


def _shares(arcs: Edges, size: int) -> Floats:
    """The weights, raised where a node would not be drawn once an epoch."""
    shares = arcs.weights / arcs.weights.mean(dtype=np.float64)
    draws = np.bincount(arcs.heads, shares, size) + np.bincount(arcs.tails, shares, size)
    return np.asarray(shares / np.minimum(np.minimum(draws[arcs.heads], draws[arcs.tails]), 1))


def _held_out(arcs: Edges, size: int, share: float, random: np.random.Generator) -> Bools:
    """Whole pairs of nodes, so that no reverse gives a triple away, and none that splits the graph."""
    if not share:
        return np.zeros(len(arcs), bool)
    low, high = np.minimum(arcs.heads, arcs.tails), np.maximum(arcs.heads, arcs.tails)
    pairs = csr_array((np.ones(len(arcs)), (low, high)), shape=(size, size))
    pairs.data = 1.0 + random.permutation(pairs.nnz)
    # The lightest spanning forest stays; of the other pairs, the heaviest are held out.
    spare = pairs - minimum_spanning_tree(pairs)
    spare.data[np.argsort(-spare.data)[round(share * pairs.nnz) :]] = 0
    return np.asarray(spare[low, high] > 0)
