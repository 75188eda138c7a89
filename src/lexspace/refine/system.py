"""Retrofitting's linear system: q[i] = keep[i] original[i] + sum_j links[i, j] q[j]."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from lexspace.core.lexicon import Lexicon, Node
from lexspace.core.relations import Kind
from lexspace.graph.select import with_relations
from lexspace.graph.weights import PULLS, Pull, weigh
from lexspace.graph.words import project_to_words
from lexspace.linalg.scaling import scale_rows, with_values
from lexspace.refine.options import Options
from lexspace.runtime.arrays import Bools, Floats, Ints, Sparse

# A step to a concept often leads straight back, so it is held against less of the original.
CONCEPT_HOLD = 0.15
# A node without a vector is held this faintly to zero, so that a pull fades along a chain of them.
FADE = 0.03
# Text vectors know topics already; what a wordnet adds is mostly which words mean the same.
_PULLS = {**PULLS, Kind.SENSE: Pull(4.0, 4.0, power=0.8)}
# With repulsion the aim is similarity, which these links blur.
_NOT_SIMILARITY = {Kind.BROADER, Kind.NARROWER, Kind.PART, Kind.WHOLE, Kind.TOPIC, Kind.USAGE}


@dataclass(frozen=True)
class System:
    """Over `nodes` of a joined lexicon, the `known` ones with a vector first."""

    nodes: Ints
    known: int
    links: Sparse
    keep: Floats


def build_system(lexicon: Lexicon, known: int, options: Options, add_missing: bool) -> System:
    """The minimum of sum_i a_i |q_i - original_i|^2 + sum_edges b_ij |q_i - q_j|^2.

    a_i is `alpha` times the word's summed b. Nodes without a vector only pass the pull on.
    An antonym adds b_ij |q_i + q_j|^2, which keeps the problem convex.
    """
    size = len(lexicon.names)
    relations = options.relations
    if options.repel and not relations:
        relations = [f"-{r.kind}" for r in lexicon.relations if r.kind in _NOT_SIMILARITY]
    weights = _symmetric(with_relations(lexicon, relations), options)
    if any(relation.kind is Kind.ANTONYM for relation in lexicon.relations):
        opposed = _symmetric(with_relations(lexicon, ["antonym"]), options, Kind.ANTONYM)
        weights = weights - weights.multiply(opposed.astype(bool))
        if options.repel:
            weights = weights - options.repel_weight * opposed
    if options.words_only:  # a word without a vector may listen, but is not heard
        weights = with_values(weights, weights.data * (weights.indices < known)).copy()
        weights.eliminate_zeros()
        active = np.diff(weights.indptr) > 0
        active[known:] &= add_missing
        if add_missing:
            active[weights.indices] = True
    else:
        active = _reached(weights, known, 1 if add_missing else 2)
    nodes = np.flatnonzero(active)
    known, weights = int(active[:known].sum()), _restricted(weights, nodes, size)

    sizes = abs(weights)
    holds = np.where(lexicon.node_types[nodes] == Node.CONCEPT, CONCEPT_HOLD, 1)
    pulls, held = sizes @ np.ones(len(nodes)), options.alpha * (sizes @ holds)
    held[known:] = FADE * pulls[known:]
    held[pulls == 0] = 1
    keep = (held / (held + pulls)).astype(np.float32)
    return System(nodes, known, scale_rows(weights, 1 / (held + pulls)), keep)


def _symmetric(lexicon: Lexicon, options: Options, kind: Kind | None = None) -> Sparse:
    """b as a symmetric matrix. With `kind`, only that: without senses or shared concepts."""
    size = len(lexicon.names)
    if options.words_only:
        lexicon = project_to_words(lexicon)
    if kind is not None:
        lexicon = replace(lexicon, edges=lexicon.edges_of(kind))
    edges = lexicon.edges
    if options.weighting == "tuned" and len(edges):
        edges = weigh(lexicon, "tuned", _PULLS)[0]
    matrix = csr_array((edges.weights, (edges.heads, edges.tails)), shape=(size, size))
    matrix = matrix + matrix.T
    return matrix if options.weighting == "tuned" else with_values(matrix, np.sign(matrix.data))


def _reached(weights: Sparse, known: int, least: int) -> Bools:
    """The linked nodes whose component holds at least `least` vectors."""
    count, components = connected_components(weights, connection="strong")
    enough = np.bincount(components[:known], minlength=count) >= least
    return np.asarray(enough[components] & (np.diff(weights.indptr) > 0))


def _restricted(weights: Sparse, nodes: Ints, size: int) -> Sparse:
    """Rows and columns `nodes`, where no chosen row has another column."""
    place = np.zeros(size, np.int32)
    place[nodes] = np.arange(len(nodes))
    rows = weights[nodes]
    return csr_array((rows.data, place[rows.indices], rows.indptr), shape=(len(nodes), len(nodes)))
