"""Where a walk can go from each node, and what it writes there."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from lexspace.core.lexicon import Node
from lexspace.core.relations import Kind
from lexspace.graph.build import Graph
from lexspace.runtime.arrays import Floats, Ints, Sparse


@dataclass(frozen=True)
class Rules:
    """Chances, in rows that sum to 1. A token is a position in `token_nodes`."""

    moves: Sparse  # nodes x nodes
    writes: Sparse  # nodes x tokens; an empty row writes nothing
    starts: Ints  # the nodes where walks begin, equally often
    token_nodes: Ints


def ukb_rules(graph: Graph, nodes: Ints) -> Rules:
    """Go from concept to concept, and at each write one of its words, by the sense's weight."""
    arcs, types = graph.arcs, graph.lexicon.node_types
    is_sense = np.array([r.kind is Kind.SENSE for r in graph.lexicon.relations])[arcs.relations]
    to_word = is_sense & (types[arcs.heads] == Node.CONCEPT)
    words = _chances(arcs[to_word].to_matrix(graph.size)[:, nodes])
    writes = _chances(words + eye_array(graph.size, format="csr")[:, nodes])
    # A word that has only senses is written by its concepts; any other node starts walks.
    starts = np.flatnonzero(np.bincount(arcs.heads[to_word | ~is_sense]))
    return Rules(_moves(arcs[~to_word].to_matrix(graph.size), graph), writes, starts, nodes)


def expected_counts(rules: Rules, starts: Floats, decay: float) -> Floats:
    """How often each token is written by starts[i] walks from each node i."""
    onward = rules.moves.T
    arrivals = onward @ starts
    visits, going = starts + arrivals, 1.0
    while going > 0.05:
        going *= decay
        arrivals = onward @ arrivals
        visits += going * arrivals
    # The walk is near its stationary distribution, so the last step approximates the later ones.
    visits += going * decay / (1 - decay) * arrivals
    return np.asarray(rules.writes.T @ visits)


def _moves(weights: Sparse, graph: Graph) -> Sparse:
    """A dead end leads back along the arcs that reach it."""
    dead_ends = (np.diff(weights.indptr) == 0) & (graph.strengths > 0)
    if dead_ends.any():
        weights = weights + (graph.matrix @ diags_array(dead_ends.astype(np.float32))).T
    return _chances(weights)


def _chances(weights: Sparse) -> Sparse:
    chances = csr_array(weights, dtype=np.float64, copy=True)
    chances.eliminate_zeros()
    chances.data /= np.repeat(chances.sum(axis=1), np.diff(chances.indptr))
    return chances
