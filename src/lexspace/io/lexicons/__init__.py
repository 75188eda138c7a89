"""Lexicon readers, one a format, behind `load_lexicon`."""

from pathlib import Path
from typing import Any

from lexspace.io.lexicons.wordnet import read_bundled_wordnet, read_wordnet
from lexspace.lexicon import Lexicon


def load_lexicon(source: Any) -> Lexicon:
    """Read a lexicon by catalog name or path. A Lexicon is returned as it is."""
    if isinstance(source, Lexicon):
        return source
    return read_bundled_wordnet() if source == "wordnet" else read_wordnet(Path(source))
