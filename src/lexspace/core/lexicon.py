"""The Lexicon value: nodes and edges in arrays, with the text that describes them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np

from lexspace.core.entries import NO_ENTRY, Entries
from lexspace.core.provenance import ReadReport, Source
from lexspace.core.relations import Kind, Nodes, Relation
from lexspace.core.usage import count_senses
from lexspace.core.vocabulary import Alias, Rank, Vocabulary
from lexspace.runtime.arrays import Bools, Floats, Ints, Sparse
from lexspace.text.folding import QueryMatch, is_sense_name


class Node(IntEnum):
    WORD = 0
    CONCEPT = 1
    BRIDGE = 2  # a borrowed word: paths pass through it, but it gets no vector


@dataclass(frozen=True, eq=False)
class Edges:
    """Parallel arrays, one entry an edge. `relations` indexes `Lexicon.relations`.

    `via` (edges x 2) is set where some link joins two particular senses, as WordNet's antonyms
    do: the edge joins the words, and `via` holds their concepts. It is -1 for other edges.
    """

    heads: Ints
    tails: Ints
    relations: Ints
    weights: Floats
    via: Ints | None = None

    def __len__(self) -> int:
        return len(self.heads)

    def __getitem__(self, chosen: Bools | Ints | slice) -> "Edges":
        via = None if self.via is None else self.via[chosen]
        columns = self.heads, self.tails, self.relations
        heads, tails, relations = (column[chosen] for column in columns)
        return Edges(heads, tails, relations, self.weights[chosen], via)

    @classmethod
    def of(
        cls,
        heads: Ints | Sequence[int],
        tails: Ints | Sequence[int],
        relations: Ints | Sequence[int] | int,
        weights: Floats | Sequence[float] | float = 1.0,
        via: Ints | None = None,
    ) -> "Edges":
        """Edges with the standard array types; one relation or weight serves for all."""
        return cls(
            np.asarray(heads, np.int32),
            np.asarray(tails, np.int32),
            np.full(len(heads), relations, np.uint16),
            np.full(len(heads), weights, np.float32),
            None if via is None else np.asarray(via, np.int32),
        )

    @classmethod
    def joined(cls, parts: Sequence["Edges"]) -> "Edges":
        parts = [part for part in parts if len(part)] or [cls.of([], [], 0)]
        if len(parts) == 1:
            return parts[0]
        via = None
        if any(part.via is not None for part in parts):
            padded = [np.full((len(p), 2), -1, np.int32) if p.via is None else p.via for p in parts]
            via = np.concatenate(padded)
        return cls(
            np.concatenate([part.heads for part in parts]),
            np.concatenate([part.tails for part in parts]),
            np.concatenate([part.relations for part in parts]),
            np.concatenate([part.weights for part in parts]),
            via,
        )

    def to_matrix(self, size: int, *, weighted: bool = True) -> Sparse:
        """The (size x size) CSR array from head to tail: summed weights, or else booleans."""
        from scipy.sparse import csr_array

        values = self.weights if weighted else np.ones(len(self), bool)
        return csr_array((values, (self.heads, self.tails)), shape=(size, size))

    def adjacency(self, size: int) -> Sparse:
        """The symmetric boolean matrix of the nodes that an edge joins."""
        links = self.to_matrix(size, weighted=False)
        return links + links.T

    def components(self, size: int) -> Ints:
        """The number of each node's connected component, whatever the edges' direction."""
        from scipy.sparse.csgraph import connected_components

        links = self.to_matrix(size, weighted=False)
        return np.asarray(connected_components(links, directed=False)[1])

    def reversed(self) -> "Edges":
        return Edges(self.tails, self.heads, self.relations, self.weights)

    def pair_codes(self) -> Ints:
        """One integer for each (head, tail), to sort and compare by."""
        return self.heads.astype(np.int64) << 32 | self.tails


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Words and concepts, joined by typed, weighted edges. Make one with `load_lexicon`.

    A node is an index into `names`, `node_types` and `node_languages`. A word's senses are its
    SENSE edges, commonest first.
    """

    names: Sequence[str]
    node_types: Ints  # values of Node
    node_languages: Ints  # indexes `languages`
    languages: tuple[str, ...]  # short codes such as "en"; "" where the source names none
    edges: Edges
    relations: tuple[Relation, ...]
    glosses: Mapping[str, Mapping[int, str]] = field(default_factory=dict)  # language, node
    labels: Mapping[int, str] = field(default_factory=dict)
    aliases: Sequence[Alias] = ()
    # (word, concept) -> how that sense is spelled, where it is not just the word's name
    spellings: Mapping[tuple[int, int], tuple[str, ...]] = field(default_factory=dict)
    retired: Mapping[str, str] = field(default_factory=dict)
    inflections: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sense_keys: bytes = b""  # as in `Entries`
    # cue -> the people asked, where the norms leave out rare responses
    group_sizes: Mapping[str, float] = field(default_factory=dict)
    default_nodes: Nodes = "words"  # what gets vectors unless the user says otherwise
    sources: tuple[Source, ...] = ()
    report: ReadReport = field(default_factory=ReadReport)

    def __repr__(self) -> str:
        words, concepts, _ = np.bincount(self.node_types, minlength=len(Node))
        return (
            f"<Lexicon {self.name}: {words:,} words, {concepts:,} concepts, "
            f"{len(self.edges):,} edges>"
        )

    @property
    def name(self) -> str:
        return " + ".join(source.name for source in self.sources) or "(unnamed)"

    @property
    def words(self) -> list[str]:
        return [self.vocabulary.keys[node] for node in self.nodes_of(Node.WORD).tolist()]

    @property
    def concepts(self) -> list[str]:
        return [self.names[node] for node in self.nodes_of(Node.CONCEPT).tolist()]

    @property
    def is_word(self) -> Bools:
        return np.asarray(self.node_types == Node.WORD)

    def nodes_of(self, node_type: Node) -> Ints:
        return np.flatnonzero(self.node_types == node_type)

    def edges_where(self, test: Callable[[Relation], bool]) -> Bools:
        """A mask of the edges whose relation passes `test`."""
        return np.array([test(r) for r in self.relations], bool)[self.edges.relations]

    def edges_of(self, *kinds: Kind) -> Edges:
        return self.edges[self.edges_where(lambda relation: relation.kind in kinds)]

    @property
    def attracting_edges(self) -> Edges:
        return self.edges[self.edges_where(lambda relation: relation.kind.attracts)]

    def gloss(self, node: int) -> str:
        """The node's definition in the first language that has one, or ""."""
        return next((texts[node] for texts in self.glosses.values() if node in texts), "")

    @cached_property
    def word_languages(self) -> tuple[str, ...]:
        codes = np.flatnonzero(np.bincount(self.node_languages[self.is_word]))
        return tuple(self.languages[code] for code in codes)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """One distinct key a node; its rows are the nodes.

        With words in several languages a key is `pt:casa`, and `casa` its alias. A bridge's key
        is `~en:house`.
        """
        keys, aliases = list(self.names), [*self.aliases, *self._acronyms()]
        for node in self.nodes_of(Node.BRIDGE).tolist():
            keys[node] = f"~{self.languages[self.node_languages[node]]}:{keys[node]}"
        if len(self.word_languages) > 1:
            for node in self.nodes_of(Node.WORD).tolist():
                aliases.append(Alias(keys[node], node, Rank.NAME))
                keys[node] = f"{self.languages[self.node_languages[node]]}:{keys[node]}"
        if concepts := set(self.concepts):
            for node in self.nodes_of(Node.WORD).tolist():
                if keys[node] in concepts:
                    keys[node] += " (word)"
        languages = tuple(filter(None, self.word_languages))
        usage = count_senses(self)
        return Vocabulary(
            keys, self.labels, aliases, self.retired, self.inflections, languages, usage
        )

    def _acronyms(self) -> list[Alias]:
        """`who` has the alias `WHO` if it has no other sense."""
        spelled = self.spellings.items()
        capitals = [(word, each[0]) for (word, _), each in spelled if all(map(str.isupper, each))]
        if not capitals:
            return []
        senses = np.bincount(self.edges_of(Kind.SENSE).heads, minlength=len(self.names))
        counts = Counter(word for word, _ in capitals)
        senses *= self.is_word
        return [Alias(text, at) for at, text in dict(capitals).items() if counts[at] == senses[at]]

    @cached_property
    def entries(self) -> Entries:
        return Entries.of(self, self.node_types == Node.CONCEPT)

    def find(self, word: str, match: QueryMatch = "lemma") -> int:
        """The node of a word, a term or a sense such as `bank.n.02`, or an `UnknownWordError`."""
        if match != "exact" and is_sense_name(word) and not self.vocabulary.candidates(word):
            entry = self.entries.find_sense(word)
            word = word if entry == NO_ENTRY else self.entries.ids[entry]
        return self.vocabulary.require(word, match)
