"""The vectors of concepts that are no keys. They ride along with the words', for senses."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from lexspace.core.entries import Entries
from lexspace.core.vocabulary import Vocabulary
from lexspace.graph.build import Graph
from lexspace.runtime.arrays import Floats, Ints, Sparse


class Concepts:
    """The entries of the `chosen` nodes. `vocabulary` has a row for each node of the graph.

    `spare` has the connected nodes of those entries that are not chosen themselves.
    """

    def __init__(self, graph: Graph, vocabulary: Vocabulary, chosen: Ints) -> None:
        self._graph, self._whole, self._chosen = graph, vocabulary, chosen
        keys, entries = vocabulary.keys, vocabulary.entries
        self._entries = entries and entries.among([keys[node] for node in chosen.tolist()])
        self._nodes = vocabulary.rows(self._entries.ids if self._entries else (), "exact")
        self._is_spare = ~np.isin(self._nodes, chosen) & (graph.strengths[self._nodes] > 0)
        self.spare = self._nodes[self._is_spare]

    def vocabulary(self, order: Ints, matrix: Floats | None) -> Vocabulary:
        """That of `chosen[order]`. `matrix` has rows for `chosen`, and perhaps then for `spare`.

        Without the latter, a concept gets the weighted sum of its words' rows.
        """
        entries, count = self._entries, len(self._chosen)
        if entries and matrix is not None and len(matrix) > count:
            entries = entries.with_vectors(matrix[count:], self._is_spare)
        elif entries and matrix is not None and not np.isin(self._nodes, self._chosen).all():
            entries = entries.with_vectors(self._links(entries)[:, self._chosen] @ matrix)
        return replace(self._whole.take(self._chosen[order]), entries=entries)

    def _links(self, entries: Entries) -> Sparse:
        """(entries x nodes): the graph's arcs, or in a graph of words alone, the senses."""
        if len(self.spare):
            return self._graph.matrix[self._nodes]
        words = self._whole.rows(entries.names, "exact")
        shares = entries.counts / np.maximum(np.bincount(words, entries.counts)[words], 1)
        shape = len(self._nodes), self._graph.size
        return csr_array((np.sqrt(shares, dtype=np.float32), (entries.owners, words)), shape)
