"""The spellings under which a word is matched, from the strictest to the loosest."""

import unicodedata
from typing import Literal

Match = Literal["loose", "exact"]


def as_written(text: str) -> str:
    return text


def normal_form(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def spaced(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("_", " ")


def fold(text: str) -> str:
    """The loosest spelling that still matches: normal form, spaces and lower case."""
    # Not casefold(): it would join German "Maße" to "Masse".
    return unicodedata.normalize("NFC", text).replace("_", " ").lower()
