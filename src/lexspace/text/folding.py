"""The spellings under which a word is matched, from the strictest to the loosest."""

import re
import unicodedata
from typing import Literal

Match = Literal["loose", "exact"]

TURKIC = frozenset({"tr", "az"})  # languages whose capital I is that of the dotless i
DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"
HEBREW_OR_ARABIC = re.compile("[\u05d0-\u06d3\ufb1d-\ufb4f]")
IDENTIFIER = re.compile(
    r"^<?(?:https?://(?:purl\.obolibrary\.org/obo|identifiers\.org|bioregistry\.io)/|obo:)?"
    r"([a-z]\w{0,30})[_:]([a-z]{0,3}\d+)>?$",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
# Hebrew points and accents, Arabic short vowels, and the tatweel that stretches a word.
_MARK = "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]"


def as_written(text: str) -> str:
    return text


def normal_form(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def spaced(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("_", " ")


def fold(text: str) -> str:
    """Normal form, spaces and lower case."""
    # Not casefold(): it would join German "Maße" to "Masse". lower() gives "İ" a second dot.
    return unicodedata.normalize("NFC", text).replace("_", " ").lower().replace("i\u0307", "i")


def fold_turkic(text: str) -> str:
    return fold(normal_form(text).replace("I", DOTLESS_I))


def as_identifier(text: str) -> str:
    """One spelling for an ontology's ID. Other text stays as it is.

    >>> as_identifier("http://purl.obolibrary.org/obo/HP_0001250"), as_identifier("New_York")
    ('hp:0001250', 'New_York')
    """
    return IDENTIFIER.sub(lambda found: f"{found[1]}:{found[2]}".lower(), text)


def without_vowel_marks(text: str) -> str:
    return re.sub(_MARK, "", spaced(text))


def vowel_marks_agree(first: str, second: str) -> bool:
    """Whether, on each letter of one word, one spelling only leaves out marks of the other."""
    letters = (re.findall(f"(?s).{_MARK}*", spaced(text)) for text in (first, second))
    return all({*a} <= {*b} or {*b} <= {*a} for a, b in zip(*letters, strict=False))
