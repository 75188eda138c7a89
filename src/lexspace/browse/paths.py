"""The strongest paths between two nodes of the graph that `embed` walks."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import exp, log

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra, yen

from lexspace.browse.links import NO_SENSE, Link, Links
from lexspace.browse.tree import Tree
from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import EXAMPLE, Kind
from lexspace.graph.build import build_graph
from lexspace.runtime.arrays import Ints, Sparse
from lexspace.runtime.errors import OptionError

_NEGLIGIBLE = log(1000)  # a path this much weaker than the best explains nothing
_BY_EXAMPLE = (EXAMPLE.name, f"{EXAMPLE.name} of")
_GROWTH = 0.75
_LEAST_COST = 1e-9  # a sparse matrix would drop a link that costs nothing


class PathFinder:
    """Finds the paths with the highest product of link strengths.

    A link's strength is w / sqrt(d1 d2), for its weight w in both directions and the total
    weights d at its ends. It is at most 1, the same both ways, and low through hubs.
    """

    def __init__(self, lexicon: Lexicon, relations: Sequence[str], glosses: bool) -> None:
        glosses = glosses and not relations
        if not any(relation.kind.attracts for relation in lexicon.relations):
            relations = relations or ["all"]  # a list of antonyms has nothing else to follow
        graph = build_graph(lexicon, {"relations": relations, "glosses": glosses})
        self._links = Links(graph.lexicon)
        self._links.describe(0)  # indexes the names now, so that the first path is as quick as any
        weights = csr_array(graph.matrix + graph.matrix.T, dtype=np.float64)
        weights.eliminate_zeros()
        halves = np.log(np.maximum(weights.sum(axis=1), 1e-300)) / 2
        ends = np.repeat(halves, np.diff(weights.indptr)) + halves[weights.indices]
        costs = np.maximum(ends - np.log(weights.data), _LEAST_COST)
        structure = weights.indices.astype(np.int32), weights.indptr.astype(np.int32)
        self._costs = csr_array((costs, *structure), shape=weights.shape)
        # The graph is symmetric, and strong components need no transposed copy.
        self._components = connected_components(self._costs, connection="strong")[1]

    def between(self, start: int, end: int, count: int) -> Tree:
        """Up to `count` paths without loops, strongest first, each a list of steps."""
        if start == end:
            raise OptionError("a path needs two different words")
        first, last = (self._links.describe(node).name for node in (start, end))
        if self._components[start] != self._components[end]:
            return Tree("word", f"No path links {first} and {last}.")
        paths = []
        for cost, nodes in self._cheapest(start, end, count):
            steps = self._steps(nodes)
            length = f"{len(steps)} link{'s' * (len(steps) > 1)}"
            paths.append(Tree("path", length, weight=exp(-cost), children=steps))
        return Tree("word", f"{first} → {last}", words=[first, last], children=paths)

    def _cheapest(self, start: int, end: int, count: int) -> list[tuple[float, list[int]]]:
        """Exact, without searching the whole graph.

        Every node of a path that costs at most 2r lies within r of one end. So the search
        covers those two balls, and widens them until they must hold the answer.
        """
        radius = 4.0
        while True:
            near = dijkstra(self._costs, indices=[start, end], limit=radius, min_only=True)
            nodes = np.flatnonzero(np.isfinite(near))
            costs = self._costs[nodes][:, nodes]
            ends = np.searchsorted(nodes, [start, end])
            through = dijkstra(costs, indices=ends, limit=2 * radius).sum(axis=0)
            reach = min(2 * radius, through.min() + _NEGLIGIBLE)
            if through.min() <= reach:
                useful = np.flatnonzero(through <= reach + _LEAST_COST)
                found = _yen(costs[useful][:, useful], nodes[useful], start, end, count)
                found = [path for path in found if path[0] <= reach + _LEAST_COST]
                if len(found) == count or reach < 2 * radius:
                    return found
            radius += max(_GROWTH, radius / 12)

    def _strongest(self, here: int, there: int) -> Link:
        """The link that best accounts for an arc. Two concepts may be linked by their words."""
        links = self._links.of(here, there) or [
            link._replace(target_sense=NO_SENSE) for link in self._links.between_senses(here, there)
        ]
        return max(links, key=lambda link: (link.kind is not Kind.GLOSS, link.weight))

    def _steps(self, nodes: Sequence[int]) -> list[Tree]:
        links = [self._strongest(here, there) for here, there in pairwise(nodes)]
        steps = []
        for node, link, onward in zip(nodes[1:], links, [*links[1:], links[-1]], strict=True):
            step = self._links.describe(node, sense=link.target_sense)
            step.relation = link.name
            if link.kind is Kind.GLOSS and not self._links.is_concept(node):
                step.relation += " word"
            elif any(each.name.endswith(_BY_EXAMPLE) for each in (link, onward)):
                step.gloss = self._links.lexicon.gloss(node) or step.gloss  # with its examples
            steps.append(step)
        return steps


# The last finder is kept, as building its graph is the slow part.
path_finder = lru_cache(maxsize=1)(PathFinder)


def _yen(
    costs: Sparse, nodes: Ints, start: int, end: int, count: int
) -> list[tuple[float, list[int]]]:
    """The cheapest paths within the subgraph of the sorted `nodes`, with their costs."""
    source, sink = np.searchsorted(nodes, [start, end]).tolist()
    totals, predecessors = yen(costs, source, sink, count, return_predecessors=True)
    found = []
    for total, before in zip(totals.tolist(), predecessors, strict=True):
        path = [sink]
        while path[-1] != source:
            path.append(before[path[-1]])
        found.append((total, nodes[path[::-1]].tolist()))
    return found
