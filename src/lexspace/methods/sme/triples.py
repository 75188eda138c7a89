"""The graph's arcs as triples: some held out for validation, the rest drawn by weight."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree

from lexspace.core.lexicon import Edges
from lexspace.graph.build import Graph
from lexspace.methods.sampling import NOTHING, Sampler
from lexspace.methods.sme.options import SmeOptions
from lexspace.runtime.arrays import Bools, DeviceArray, Floats, Ints

_MOST_RANKED = 1000  # as in Bordes's program
_LEAST_DRAWS = 0.15  # of the mean over nodes
_DRAWS_AT_ONCE = 4_000_000  # Ctrl-C is not heard during a shuffle


class Batch(NamedTuple):
    """nodes[0] holds the heads, then the tails. Any further set holds false tails, false heads."""

    nodes: DeviceArray  # sets x 2 x triples
    relations: DeviceArray

    def part(self, span: slice) -> "Batch":
        return Batch(self.nodes[..., span], self.relations[span])


class Triples:
    """Nodes are renumbered with the wanted ones first. The last relation means "two hops"."""

    def __init__(self, graph: Graph, nodes: Ints, options: SmeOptions, seed: int) -> None:
        two_hop = options["two_hop"]
        others = np.setdiff1d(np.flatnonzero(graph.strengths), nodes, assume_unique=True)
        self.size = len(nodes) + len(others)
        numbers = np.zeros(graph.size, np.int32)
        numbers[np.concatenate([nodes, others])] = np.arange(self.size)
        arcs = graph.arcs
        used = np.cumsum(np.bincount(arcs.relations) > 0)
        self.relation_count = int(used[-1]) + (two_hop > 0)
        arcs = Edges.of(
            numbers[arcs.heads], numbers[arcs.tails], used[arcs.relations] - 1, arcs.weights
        )
        random = np.random.default_rng(seed)
        held = _held_out(arcs, self.size, options["validation"], random)
        self.validation = arcs[random.permutation(np.flatnonzero(held))[:_MOST_RANKED]]
        self.training = arcs = arcs[~held]
        # The paper's recipe ignores weights: an epoch has each triple once.
        evenly = options["loss"] == "margin"
        self._weight_ends = np.cumsum(np.ones(len(arcs)) if evenly else _shares(arcs, self.size))
        self._two_hop = two_hop
        if two_hop:
            self._onward = Sampler(arcs.to_matrix(self.size))

    def draw(
        self, batches: int, batch_size: int, corrupt_sets: int, random: np.random.Generator
    ) -> Iterator[Batch]:
        """An epoch's triples, each as often as its weight says, to within one.

        They come in shuffled rounds of whole batches, each taken evenly from all over the graph.
        """
        count = batches * batch_size
        marks = self._weight_ends * (count / self._weight_ends[-1]) + random.random()
        times = np.diff(np.minimum(marks.astype(np.int64), count), prepend=0)
        chosen = np.repeat(np.arange(len(times)), times).reshape(batch_size, batches)
        del marks, times
        rounds = min(math.ceil(count / _DRAWS_AT_ONCE), batches)
        for turn in range(rounds):
            shuffled = random.permutation(chosen[:, turn::rounds].ravel())
            yield self._triples(shuffled, corrupt_sets, random)

    def _triples(self, chosen: Ints, corrupt_sets: int, random: np.random.Generator) -> Batch:
        arcs, count = self.training, len(chosen)
        nodes = np.empty((1 + corrupt_sets, 2, count), np.int32)
        heads, tails = nodes[0]
        heads[:], tails[:] = arcs.heads[chosen], arcs.tails[chosen]
        relations = arcs.relations[chosen].astype(np.int32)
        if self._two_hop:
            longer = np.flatnonzero(random.random(count) < self._two_hop)
            further = self._onward.draw(tails[longer], random)
            is_new = (further != NOTHING) & (further != heads[longer])
            tails[longer[is_new]] = further[is_new]
            relations[longer[is_new]] = self.relation_count - 1
        nodes[1:] = random.integers(self.size, size=nodes[1:].shape, dtype=np.int32)
        return Batch(nodes, relations)


def _shares(arcs: Edges, size: int) -> Floats:
    """By weight, higher for well-connected heads, with a floor on each node's draws."""

    def by_node(values: Floats) -> Floats:
        sums = np.bincount(arcs.heads, values, size) + np.bincount(arcs.tails, values, size)
        return np.asarray(sums, np.float64)

    shares = arcs.weights * np.sqrt(by_node(arcs.weights))[arcs.heads]
    draws = by_node(shares)
    enough = np.minimum(draws / (_LEAST_DRAWS * draws.mean()), 1)
    return np.asarray(shares / np.minimum(enough[arcs.heads], enough[arcs.tails]))


def _held_out(arcs: Edges, size: int, share: float, random: np.random.Generator) -> Bools:
    """Whole pairs, so that no reverse stays in training, and none that disconnects the graph."""
    if not share:
        return np.zeros(len(arcs), bool)
    low, high = np.minimum(arcs.heads, arcs.tails), np.maximum(arcs.heads, arcs.tails)
    pairs = Edges.of(low, high, 0).to_matrix(size)
    pairs.data = 1.0 + random.permutation(pairs.nnz)
    # The lightest spanning forest stays; of the other pairs, the heaviest are held out.
    spare = pairs - minimum_spanning_tree(pairs)
    spare.data[np.argsort(-spare.data)[round(share * pairs.nnz) :]] = 0
    return np.asarray(spare[low, high] > 0)
