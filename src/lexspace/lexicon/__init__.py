"""Lexicon: words and concepts, joined by typed, weighted edges."""

from lexspace.lexicon.builder import LexiconBuilder
from lexspace.lexicon.merge import merge_lexicons
from lexspace.lexicon.model import Edges, Lexicon, Node
from lexspace.lexicon.relations import Kind, Relation

__all__ = ["Edges", "Kind", "Lexicon", "LexiconBuilder", "Node", "Relation", "merge_lexicons"]
