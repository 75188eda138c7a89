"""What an edge can be. Readers name it; `lexspace.graph` decides what it weighs."""

from enum import StrEnum
from typing import Literal, NamedTuple

Nodes = Literal["words", "concepts", "all"]  # which nodes get a vector


class Kind(StrEnum):
    """What the tail of an edge is to its head."""

    SENSE = "sense"  # word -> concept; the weight is the sense's count + 1
    SYNONYM = "synonym"
    SIMILAR = "similar"
    ANTONYM = "antonym"
    BROADER = "broader"
    NARROWER = "narrower"
    PART = "part"
    WHOLE = "whole"
    DERIVATION = "derivation"
    TOPIC = "topic"  # either way between a concept and its subject field
    USAGE = "usage"  # either way between a concept and its register or region
    RELATED = "related"
    GLOSS = "gloss"  # concept -> a word of its definition
    ASSOCIATION = "association"  # cue -> response; the weight is a count or a strength
    INEXACT = "inexact"  # a loose synonym: it names a term but does not attract
    DISTINCT = "distinct"  # said to differ, without being opposite; or a negated relation
    METADATA = "metadata"  # about the entry, such as who wrote it

    @property
    def attracts(self) -> bool:
        return self not in (Kind.ANTONYM, Kind.INEXACT, Kind.DISTINCT, Kind.METADATA)

    @property
    def inverse(self) -> "Kind":
        """What the head is to the tail, in a hierarchy. Any other kind is its own inverse."""
        pairs = (Kind.BROADER, Kind.NARROWER), (Kind.PART, Kind.WHOLE)
        return next((pair[pair[0] is self] for pair in pairs if self in pair), self)


class Relation(NamedTuple):
    """A source's own name for a relation, and what it is.

    An edge stands for both directions, unless its reverse is listed too or the relation is
    `one_way`. With `as_given`, the weights are the user's own, and no recipe rescales them.
    With `guessed`, the name is not one that we know, so the kind may be wrong.
    """

    name: str
    kind: Kind
    one_way: bool = False
    as_given: bool = False
    guessed: bool = False


SENSE = Relation("sense", Kind.SENSE)
SYNONYM = Relation("synonym", Kind.SYNONYM)
ANTONYM = Relation("antonym", Kind.ANTONYM)
GLOSS = Relation("gloss", Kind.GLOSS)
EXAMPLE = Relation("example", Kind.GLOSS)
ANNOTATION = Relation("annotated_with", Kind.RELATED)  # item -> term of an ontology
UNSTATED = Relation("link", Kind.RELATED)  # the file never said what its pairs are


def is_unstated(relation: Relation) -> bool:
    """Whether this is UNSTATED, with or without a direction and weights."""
    return relation.name == UNSTATED.name
