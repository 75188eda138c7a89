"""Pieces of messages: counts, lists of examples, safe text, and the names of options."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

Speller = Callable[[str, object], str]
_LISTED = 10
# Control codes, line separators, marks that reorder a line, and code points that are not text.
CONTROLS = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
# Parts of words that `repr` escapes: joiners, no-break spaces and Mongolian's vowel separator.
_ESCAPED_BY_REPR = re.compile(r"(?<!\\)\\(?:u(200[cd]|202f|180e)|x(a0))")


def _as_keyword(name: str, value: object) -> str:
    return f"{name}={'' if value is None else repr(value)}"


# Not a context variable: worker threads must spell options as the main thread does.
_speller: Speller = _as_keyword
_new_names: ContextVar[Mapping[str, str] | None] = ContextVar("lexspace_names", default=None)


def option(name: str, value: object = None) -> str:
    """An option as the user would type it: a keyword in Python, and a flag in a shell.

    >>> option("max_words"), option("join", "merge")
    ('max_words=', "join='merge'")
    """
    return _speller((_new_names.get() or {}).get(name, name), value)


@contextmanager
def spelling_options(speller: Speller) -> Iterator[None]:
    """Within the block, `option` spells names with `speller`."""
    global _speller
    previous, _speller = _speller, speller
    try:
        yield
    finally:
        _speller = previous


@contextmanager
def renaming_options(names: Mapping[str, str]) -> Iterator[None]:
    """Within the block, a reader's option goes by the caller's name, such as `words_encoding`."""
    token = _new_names.set(names)
    try:
        yield
    finally:
        _new_names.reset(token)


def counted(count: int, noun: str) -> str:
    """The count before a plural noun, which loses its `s` after 1.

    >>> counted(1, "words"), counted(1200, "words")
    ('1 word', '1,200 words')
    """
    return f"{count:,} {noun.removesuffix('s') if count == 1 else noun}"


def some_of(words: Sequence[str]) -> str:
    """The first few words, and a count of the rest."""
    rest = f" and {len(words) - _LISTED:,} more" if len(words) > _LISTED else ""
    return readable(", ".join(map(repr, words[:_LISTED]))) + rest


def printable(text: str) -> str:
    """Text with control characters spelled out, so that a key cannot steer the terminal."""
    return text if text.isprintable() else CONTROLS.sub(lambda code: repr(code[0])[1:-1], text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def readable(message: str) -> str:
    """A message that is safe to print, with the words that it quotes by `repr` spelled whole."""
    whole = _ESCAPED_BY_REPR.sub(lambda code: chr(int(code[1] or code[2], 16)), message)
    return printable_lines(whole)


def numbered(names: Sequence[str]) -> list[str]:
    """The names, with `(2)` after the second of a kind."""
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct
