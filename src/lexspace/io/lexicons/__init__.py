"""Lexicon readers, one a format, behind `load_lexicon`."""

from lexspace.io.lexicons.load import FORMATS, LexiconSource, load_lexicon, load_lexicons
from lexspace.io.lexicons.names import UNSTATED, is_unstated

__all__ = ["FORMATS", "UNSTATED", "LexiconSource", "is_unstated", "load_lexicon", "load_lexicons"]
