"""A lexicon seen from one node: the links that leave it, and how to name what they reach."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexspace.browse.tree import Role, Tree
from lexspace.core.lexicon import Lexicon, Node
from lexspace.core.relations import Kind, Relation, is_unstated
from lexspace.runtime.arrays import Ints
from lexspace.text.folding import fold

NO_SENSE = -1
_MUTUAL_KINDS = (Kind.SYNONYM, Kind.SIMILAR, Kind.ANTONYM, Kind.DISTINCT)


class Link(NamedTuple):
    """An edge as seen from one end. A link between two particular senses has their concepts."""

    name: str
    kind: Kind
    target: int
    weight: float
    own_sense: int
    target_sense: int


class Links:
    """An index of a lexicon's edges by either end."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._leaving = _EdgeIndex(lexicon.edges.heads, len(lexicon.names))
        self._arriving = _EdgeIndex(lexicon.edges.tails, len(lexicon.names))
        self._backward = [_backward(relation) for relation in lexicon.relations]

    def of(self, node: int, to: int | None = None) -> list[Link]:
        """The node's links, or just those `to` one other node.

        An edge that arrives is turned round, unless the lexicon lists its reverse itself.
        """
        edges, relations = self.lexicon.edges, self.lexicon.relations
        leaving, arriving = self._leaving[node], self._arriving[node]
        if to is not None:
            leaving = leaving[edges.tails[leaving] == to]
            arriving = arriving[edges.heads[arriving] == to]
        links = [
            Link(relations[number].name, relations[number].kind, tail, weight, own, other)
            for _, tail, number, weight, own, other in self._rows(leaving)
        ]
        listed = {(link.kind, link.target, link.own_sense, link.target_sense) for link in links}
        for head, _, number, weight, other, own in self._rows(arriving):
            name, kind = self._backward[number]
            if relations[number].one_way or (kind, head, own, other) not in listed:
                links.append(Link(name, kind, head, weight, own, other))
        return links

    def of_words_in(self, concept: int) -> list[Link]:
        """The links that a concept's words have in that sense alone, such as antonyms."""
        links = (link for word in self.members(concept) for link in self.of(word))
        return [link for link in links if link.own_sense == concept]

    def between_senses(self, concept: int, other: int) -> list[Link]:
        """The links from any word in one sense to any word in another, borrowed words included."""
        links = (link for word in self.all_members(concept) for link in self.of(word))
        return [link for link in links if link.own_sense == concept and link.target_sense == other]

    def is_concept(self, node: int) -> bool:
        return bool(self.lexicon.node_types[node] == Node.CONCEPT)

    def members(self, concept: int) -> list[int]:
        """A concept's words; the borrowed ones if it has none of its own."""
        words = self.all_members(concept)
        return [word for word in words if self.lexicon.node_types[word] == Node.WORD] or words

    def all_members(self, concept: int) -> list[int]:
        edges, relations = self.lexicon.edges, self.lexicon.relations
        arriving = self._arriving[concept]
        ends = zip(edges.heads[arriving].tolist(), edges.relations[arriving].tolist(), strict=True)
        return sorted(head for head, number in ends if relations[number].kind is Kind.SENSE)

    def describe(self, node: int, role: Role = "entry", sense: int = NO_SENSE) -> Tree:
        """A childless tree for a node; for a word in one `sense`, with that sense's gloss."""
        lexicon = self.lexicon
        gloss = lexicon.gloss(node if sense == NO_SENSE else sense)
        if role == "entry":
            gloss = gloss.partition('; "')[0]  # the definition without its examples
        key, label = lexicon.vocabulary.keys[node], lexicon.labels.get(node, "")
        if not self.is_concept(node):
            word = self._spelling(node, sense)
            return Tree(role, word, key, label, [word], gloss)
        words = [self._spelling(word, node) for word in self.members(node)]
        if label and (not words or fold(label) in map(fold, words)):
            words, label = [label], key  # an ontology's term: its name, then its ID
        head = fold(label).rsplit(".", 2)[0]  # `dog.n.01` is named after its first word
        words.sort(key=lambda word: fold(word) != head)
        return Tree(role, ", ".join(words) or key, key, label, words, gloss)

    def _spelling(self, word: int, concept: int) -> str:
        """How a word is written in one sense, with its language unless that goes without saying."""
        lexicon = self.lexicon
        spelling = lexicon.spellings.get((word, concept), (lexicon.names[word],))[0]
        language = lexicon.languages[lexicon.node_languages[word]]
        obvious = not language or lexicon.word_languages in ((language,), ("",))
        return spelling if obvious else f"{language}:{spelling}"

    def _rows(self, chosen: Ints) -> Iterator[tuple[int, int, int, float, int, int]]:
        edges = self.lexicon.edges
        columns = [c[chosen].tolist() for c in (edges.heads, edges.tails, edges.relations)]
        none = [NO_SENSE] * len(chosen)
        via = [none, none] if edges.via is None else edges.via[chosen].T.tolist()
        return zip(*columns, edges.weights[chosen].tolist(), *via, strict=True)


class _EdgeIndex:
    """The numbers of the edges at each node, in the lexicon's order."""

    def __init__(self, ends: Ints, size: int) -> None:
        # Sorting (end, number) codes is several times as fast as a stable argsort.
        self._order = np.sort(ends.astype(np.int64) << 32 | np.arange(len(ends))) & 0xFFFFFFFF
        self._starts = np.concatenate([[0], np.cumsum(np.bincount(ends, minlength=size))])

    def __getitem__(self, node: int) -> Ints:
        return self._order[self._starts[node] : self._starts[node + 1]]


def _backward(relation: Relation) -> tuple[str, Kind]:
    """The name and kind of a relation when it is read from tail to head."""
    name, kind = relation.name, relation.kind
    if kind is Kind.SENSE:
        return "word", kind
    if kind is Kind.GLOSS:
        return f"in the {name} of", kind
    if (opposite := kind.inverse) is not kind:
        return (opposite.value if name == kind else f"{opposite} (reverse of {name})"), opposite
    is_mutual = kind in _MUTUAL_KINDS or name.lower().startswith(kind) or is_unstated(relation)
    if is_mutual and not relation.one_way:
        return name, kind
    return f"reverse of {name}", kind
