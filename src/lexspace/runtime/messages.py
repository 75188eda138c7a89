"""Pieces of messages: counts, lists of examples, safe text, and the names of options."""

from collections.abc import Sequence

_LISTED = 10


def counted(count: int, noun: str) -> str:
    """The count before a plural noun, which loses its `s` after 1.

    >>> counted(1, "words"), counted(1200, "words")
    ('1 word', '1,200 words')
    """
    return f"{count:,} {noun.removesuffix('s') if count == 1 else noun}"


def some_of(words: Sequence[str]) -> str:
    """The first few words, and a count of the rest."""
    rest = f" and {len(words) - _LISTED:,} more" if len(words) > _LISTED else ""
    return ", ".join(map(repr, words[:_LISTED])) + rest


def printable(text: str) -> str:
    """Text with control characters spelled out, so that a key cannot steer the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
