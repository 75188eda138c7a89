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
    DISTINCT = "distinct"  # said to differ, without being opposite

    @property
    def attracts(self) -> bool:
        return self not in (Kind.ANTONYM, Kind.INEXACT, Kind.DISTINCT)


class Relation(NamedTuple):
    """A source's own name for a relation, and what it is.

    An edge stands for both directions, unless its reverse is listed too or the relation is
    `one_way`. With `as_given`, the weights are the user's own, and no recipe rescales them.
    """

    name: str
    kind: Kind
    one_way: bool = False
    as_given: bool = False


SENSE = Relation("sense", Kind.SENSE)
SYNONYM = Relation("synonym", Kind.SYNONYM)
ANTONYM = Relation("antonym", Kind.ANTONYM)
GLOSS = Relation("gloss", Kind.GLOSS)
UNSTATED = Relation("link", Kind.RELATED)  # the file never said what its pairs are


def is_unstated(relation: Relation) -> bool:
    """Whether this is UNSTATED, with or without a direction and weights."""
    return relation.name == UNSTATED.name
