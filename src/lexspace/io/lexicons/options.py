"""What a lexicon reader is given beside its file."""

from collections.abc import Callable

from lexspace.core.lexicon import Lexicon
from lexspace.io.options import LexiconReading


class ReadOptions(LexiconReading, total=False):
    """The user's options, and what `load_lexicons` works out for one source."""

    languages: tuple[str, ...]  # `lang` as short codes
    language: str  # of a file that names none; else ""
    pairs_are: str  # this source's entry in `relation`; else ""
    english: Callable[[], Lexicon]  # reads WordNet 3.0, once, if it is needed
    with_english: bool  # whether WordNet 3.0 is among the sources, or borrowed by one
