"""From a Lexicon to the weighted, directed graph that a method walks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexspace.core.lexicon import Edges, Lexicon, Node
from lexspace.core.options import fill
from lexspace.core.relations import Nodes
from lexspace.graph import select
from lexspace.graph.glosses import with_gloss_links
from lexspace.graph.options import GraphOptions
from lexspace.graph.weights import weigh
from lexspace.graph.words import project_to_words
from lexspace.runtime.arrays import Bools, Floats, Ints, Sparse
from lexspace.runtime.errors import InputError

_NODE_TYPES = {"words": [Node.WORD], "concepts": [Node.CONCEPT], "all": [Node.WORD, Node.CONCEPT]}


@dataclass(frozen=True, eq=False)
class Graph:
    """Arcs over the nodes of `lexicon`, each direction listed by itself.

    `lexicon` is the source after the options were applied: it has only the chosen edges, with
    their weights as read, and may have further bridge nodes for the words of glosses.
    """

    lexicon: Lexicon
    arcs: Edges
    is_reverse: Bools  # the arcs that run against the edge that they come from

    @property
    def size(self) -> int:
        return len(self.lexicon.names)

    @cached_property
    def matrix(self) -> Sparse:
        """The weight from each node (row) to each node (column), parallel arcs added up."""
        return self.arcs.to_matrix(self.size)

    @cached_property
    def strengths(self) -> Floats:
        """The weight of each node's arcs, in and out."""
        ones = np.ones(self.size, np.float32)
        return np.asarray(ones @ self.matrix + self.matrix @ ones)

    def is_of(self, nodes: Nodes) -> Bools:
        return np.isin(self.lexicon.node_types, _NODE_TYPES[nodes])

    def ranked(self, nodes: Nodes) -> Ints:
        """The connected nodes of a type, best-connected first."""
        chosen = np.flatnonzero(self.is_of(nodes) & (self.strengths > 0))
        return chosen[np.argsort(-self.strengths[chosen], kind="stable")]


def build_graph(
    lexicon: Lexicon,
    options: GraphOptions,
    exclude: Sequence[str] = (),
    among: Lexicon | None = None,
) -> Graph:
    """The graph without the words in `exclude`. Options that are not given take their defaults.

    Where the lexicon is part of a larger one, `among`, `max_words` counts the words of that.
    """
    options = fill(GraphOptions, options)
    whole = lexicon
    lexicon = select.with_relations(lexicon, options["relations"], options["responses"])
    removed = {name.strip().lower() for name in options["relations"]} & {"-gloss"}
    if options["glosses"] and not removed:
        lexicon = with_gloss_links(lexicon)
    if exclude:
        lexicon = select.without_words(lexicon, exclude)
    if options["cues_only"]:
        lexicon = select.strongly_connected_cues(lexicon)
    if options["words_only"]:
        lexicon = project_to_words(lexicon)
    if options["max_words"] is not None:
        lexicon = select.among(
            lexicon, _within_max_words(lexicon, whole, among, options["max_words"])
        )
    if not len(lexicon.edges):
        raise InputError(
            f"no edge of {whole.name} is left to embed: "
            "`lexspace inspect` shows its relations and how each is treated"
        )
    return Graph(lexicon, *weigh(lexicon, options["weighting"]))


def best_connected_words(lexicon: Lexicon, count: int) -> Ints:
    """By neighbours in the whole word graph, so that every method cuts to the same words."""
    degrees = np.diff(project_to_words(lexicon).edges.adjacency(len(lexicon.names)).indptr)
    words = lexicon.nodes_of(Node.WORD)
    return words[np.argsort(-degrees[words], kind="stable")[:count]]


def _within_max_words(lexicon: Lexicon, whole: Lexicon, among: Lexicon | None, count: int) -> Bools:
    kept: Bools = lexicon.node_types != Node.WORD
    if among is None:
        kept[best_connected_words(whole, count)] = True
        return kept
    best = {among.names[node] for node in best_connected_words(among, count).tolist()}
    kept |= np.fromiter(map(best.__contains__, lexicon.names), bool)
    return kept
