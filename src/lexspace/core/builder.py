"""How readers assemble a Lexicon: edge by edge, or whole columns at once."""

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import numpy as np

from lexspace.core.lexicon import Edges, Lexicon, Node
from lexspace.core.provenance import ReadReport, Source
from lexspace.core.relations import Nodes, Relation
from lexspace.core.vocabulary import Alias
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import InputError

Repeats = Literal["sum", "max"]
MAX_RELATIONS = 10_000


class LexiconBuilder:
    """Collects nodes, edges and counts of skipped rows. Fill the text tables directly.

    >>> from lexspace.core.relations import SYNONYM
    >>> builder = LexiconBuilder("example")
    >>> builder.link(builder.word("car"), builder.word("automobile"), SYNONYM)
    >>> builder.build().words
    ['car', 'automobile']
    """

    def __init__(self, format: str, language: str = "") -> None:
        self.format, self.language = format, language
        self.glosses: dict[str, dict[int, str]] = {}
        self.labels: dict[int, str] = {}
        self.aliases: list[Alias] = []
        self.spellings: dict[tuple[int, int], tuple[str, ...]] = {}
        self.retired: dict[str, str] = {}
        self.inflections: dict[str, tuple[str, ...]] = {}
        self.sense_keys = b""
        self.skipped: Counter[str] = Counter()
        self.notes: list[str] = []
        self.names: list[str] = []
        self._nodes: dict[str | None, dict[str, int]] = {}  # by language; None for concepts
        self._relations: dict[Relation, int] = {}
        self._single_edges, self._single_weights = array("i"), array("f")
        self._edge_blocks: list[Edges] = []

    def word(self, name: str, language: str | None = None) -> int:
        """The node of a word, added if new."""
        return self._node(name, self.language if language is None else language)

    def concept(self, identifier: str) -> int:
        """The node of a concept, added if new."""
        return self._node(identifier, None)

    def words(self, names: Iterable[str], language: str | None = None) -> Ints:
        return self._many_nodes(names, self.language if language is None else language)

    def concepts(self, identifiers: Iterable[str]) -> Ints:
        return self._many_nodes(identifiers, None)

    def define(self, node: int, text: str, language: str | None = None) -> None:
        """Give a node its gloss. Examples follow the definition as `; "an example"`."""
        language = self.language if language is None else language
        self.glosses.setdefault(language, {}).setdefault(node, text)

    def add_sense_keys(self, keys: Iterable[tuple[str, int]]) -> None:
        """WordNet's keys, folded, each with the node of its concept."""
        self.sense_keys += "".join(f"\n{key}\t{self.names[node]}" for key, node in keys).encode()

    def relation_id(self, relation: Relation) -> int:
        if len(self._relations) > MAX_RELATIONS:
            raise InputError(
                f"there are more than {MAX_RELATIONS:,} different relations: "
                "check which column holds the relation"
            )
        return self._relations.setdefault(relation, len(self._relations))

    def link(self, head: int, tail: int, relation: Relation, weight: float = 1.0) -> None:
        self._single_edges.extend((head, tail, self.relation_id(relation)))
        self._single_weights.append(weight)

    def link_many(self, edges: Edges) -> None:
        """Add edges whose `relations` came from `relation_id`."""
        self._edge_blocks.append(edges)

    def build(
        self,
        sources: Iterable[Source] = (),
        *,
        kept: int | None = None,
        repeats: Repeats = "max",
        default_nodes: Nodes = "words",
    ) -> Lexicon:
        """The finished Lexicon. `kept` counts the rows used, by default the edges added."""
        single = np.frombuffer(self._single_edges, np.int32).reshape(-1, 3).T.copy()
        weights = np.frombuffer(self._single_weights, np.float32)
        added = Edges.joined(
            [Edges.of(single[0], single[1], single[2], weights), *self._edge_blocks]
        )
        edges = merge_repeats(added, repeats)
        notes = list(self.notes)
        if repeated := len(added) - len(edges):
            outcome = "added up" if repeats == "sum" else "counted once"
            notes.append(f"repeated edges, {outcome}: {repeated:,}")
        languages = tuple(language for language in self._nodes if language is not None) or ("",)
        node_types = np.full(len(self.names), Node.WORD, np.uint8)
        node_languages = np.zeros(len(self.names), np.uint16)
        for language, index in self._nodes.items():
            nodes = np.fromiter(index.values(), np.int64, len(index))
            if language is None:
                node_types[nodes] = Node.CONCEPT
            else:
                node_languages[nodes] = languages.index(language)
        skipped = {reason: count for reason, count in self.skipped.items() if count}
        return Lexicon(
            names=self.names,
            node_types=node_types,
            node_languages=node_languages,
            languages=languages,
            edges=edges,
            relations=tuple(self._relations),
            glosses=self.glosses,
            labels=self.labels,
            aliases=self.aliases,
            spellings=self.spellings,
            retired=self.retired,
            inflections=self.inflections,
            sense_keys=self.sense_keys,
            default_nodes=default_nodes,
            sources=tuple(sources),
            report=ReadReport(
                self.format, len(added) if kept is None else kept, skipped, tuple(notes)
            ),
        )

    def _node(self, name: str, language: str | None) -> int:
        node = self._nodes.setdefault(language, {}).setdefault(name, len(self.names))
        if node == len(self.names):
            self.names.append(name)
        return node

    def _many_nodes(self, names: Iterable[str], language: str | None) -> Ints:
        names, index = list(names), self._nodes.setdefault(language, {})
        new = [name for name in dict.fromkeys(names) if name not in index]
        index.update(zip(new, range(len(self.names), len(self.names) + len(new)), strict=True))
        self.names += new
        return np.fromiter(map(index.__getitem__, names), np.int32, len(names))


def merge_repeats(edges: Edges, repeats: Repeats) -> Edges:
    """One edge for each (head, tail, relation, via), where it first stood."""
    pairs = edges.pair_codes()
    ordered = np.sort(pairs)
    shared = ordered[1:][ordered[1:] == ordered[:-1]]
    if not len(shared):
        return edges
    # Only edges that share both ends can repeat; a small hash table finds them without a sort.
    table = np.zeros(16_777_213, bool)
    table[shared % len(table)] = True
    suspects = np.flatnonzero(table[pairs % len(table)])
    keys = pairs[suspects]
    for column in [edges.relations, *(() if edges.via is None else edges.via.T + 1)]:
        if (values := column[suspects]).min() != values.max():
            keys = np.unique(keys, return_inverse=True)[1] << 32 | values
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    grouped = suspects[order]
    firsts = np.minimum.reduceat(grouped, starts)
    weights = edges.weights.copy()
    reduce = np.add if repeats == "sum" else np.maximum
    weights[firsts] = reduce.reduceat(edges.weights[grouped].astype(np.float64), starts)
    keep = np.ones(len(edges), bool)
    keep[suspects] = False
    keep[firsts] = True
    return replace(edges, weights=weights)[keep]
