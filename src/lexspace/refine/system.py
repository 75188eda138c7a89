"""Retrofitting's linear system: q[i] = keep[i] original[i] + sum_j links[i, j] q[j]."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from lexspace.core.lexicon import Lexicon, Node
from lexspace.core.relations import Kind
from lexspace.graph.select import with_relations
from lexspace.graph.weights import WEIGHTS, ArcWeights, weigh
from lexspace.graph.words import project_to_words
from lexspace.linalg.scaling import scale_rows, with_values
from lexspace.refine.options import Retrofitting
from lexspace.runtime.arrays import Bools, Floats, Ints, Sparse

# A link to a concept counts this much towards a_i, since it often leads straight back to the word.
CONCEPT_SHARE = 0.15
# a_i of a node without a vector, whose original is zero: influence decays along a chain of them.
FADE = 0.03
# Senses weigh more than in `embed`: text vectors already capture topics, but not synonymy.
_WEIGHTS = {**WEIGHTS, Kind.SENSE: ArcWeights(4.0, 4.0, power=0.8)}


@dataclass(frozen=True)
class System:
    """Over `nodes` of a joined lexicon, the `known` ones with a vector first."""

    nodes: Ints
    known: int
    links: Sparse
    keep: Floats


def build_system(lexicon: Lexicon, known: int, options: Retrofitting) -> System:
    """The minimum of sum_i a_i |q_i - original_i|^2 + sum_edges b_ij |q_i - q_j|^2.

    a_i is `alpha` times the word's summed b. Nodes without a vector are free variables.
    An antonym adds b_ij |q_i + q_j|^2, which keeps the problem convex.
    """
    size = len(lexicon.names)
    add_missing = options["add_missing"]
    weights = _symmetric(with_relations(lexicon, options["relations"]), options)
    if any(relation.kind is Kind.ANTONYM for relation in lexicon.relations):
        opposed = _symmetric(with_relations(lexicon, ["antonym"]), options, Kind.ANTONYM)
        weights = weights - weights.multiply(opposed.astype(bool))
        if options["repel"]:
            weights = weights - options["repel_weight"] * opposed
    if options["words_only"]:  # a word without a vector follows its neighbours, and moves none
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
    shares = np.where(lexicon.node_types[nodes] == Node.CONCEPT, CONCEPT_SHARE, 1)
    degrees, alphas = sizes @ np.ones(len(nodes)), options["alpha"] * (sizes @ shares)
    alphas[known:] = FADE * degrees[known:]
    alphas[degrees == 0] = 1
    keep = (alphas / (alphas + degrees)).astype(np.float32)
    return System(nodes, known, scale_rows(weights, 1 / (alphas + degrees)), keep)


def _symmetric(lexicon: Lexicon, options: Retrofitting, kind: Kind | None = None) -> Sparse:
    """b as a symmetric matrix. With `kind`, only that: without senses or shared concepts."""
    size = len(lexicon.names)
    if options["words_only"]:
        lexicon = project_to_words(lexicon)
    if kind is not None:
        lexicon = replace(lexicon, edges=lexicon.edges_of(kind))
    edges = lexicon.edges
    if options["weighting"] == "tuned" and len(edges):
        edges = weigh(lexicon, "tuned", _WEIGHTS)[0]
    matrix = edges.to_matrix(size)
    matrix = matrix + matrix.T
    return matrix if options["weighting"] == "tuned" else with_values(matrix, np.sign(matrix.data))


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
