"""Text as a stream of numbered tokens, and the phrases in it."""

import unicodedata
from collections.abc import Iterable, Sequence
from string import punctuation

import numpy as np

from lexspace.runtime.arrays import Bools, Ints
from lexspace.text.folding import fold

NEXT_TEXT, EXAMPLES = "\x01", "\x02"  # marks in the stream, numbered 0 and 1
NONE = -1
_LONGEST_PHRASE = 5
_ASCII = bytes(range(128))
_ASCII_SPACES = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


class Numbering(dict[str, int]):
    def __missing__(self, token: str) -> int:
        self[token] = number = len(self)
        return number

    def of(self, tokens: Sequence[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, tokens), np.int64, len(tokens))


def tokenize(texts: Iterable[str]) -> list[str]:
    """The folded words of all texts in any script, with a mark between texts."""
    return split_words(joined_texts(texts))


def joined_texts(texts: Iterable[str]) -> str:
    return fold(f" {NEXT_TEXT} ".join(text.replace(NEXT_TEXT, " ") for text in texts))


def split_words(text: str) -> list[str]:
    """The runs between blanks, punctuation and symbols."""
    data = text.encode(errors="surrogatepass").translate(_ASCII_SPACES)  # bytes are far faster
    if not text.isascii():
        for char in set(data.translate(None, _ASCII).decode(errors="surrogatepass")):
            if unicodedata.category(char)[0] in "PS":
                text = text.replace(char, " ")
        data = text.encode(errors="surrogatepass").translate(_ASCII_SPACES)
    return data.decode(errors="surrogatepass").split()


def mark_phrases(
    found: Ints,
    stream: Ints,
    is_content: Bools,
    parts: Ints,
    nodes: Ints,
    owners: Ints | None = None,
) -> None:
    """Where the stream spells a phrase, longest first, put its node in `found` for its words.

    `parts` holds the phrases' tokens, with a zero between phrases. No phrase is found where
    `owners` has its own node.
    """
    starts = np.flatnonzero(np.concatenate([[True], parts == 0]))
    lengths, taken = np.diff(starts, append=len(parts) + 1) - 1, np.zeros(len(stream), bool)
    stream, parts = stream.astype(np.uint64), parts.astype(np.uint64)
    for length in range(min(_LONGEST_PHRASE, len(stream)), 1, -1):
        if not (chosen := lengths == length).any():
            continue
        known = _hashes(parts, starts[chosen], length)
        order = np.argsort(known)
        places = np.flatnonzero(is_content[: 1 - length] & is_content[length - 1 :])
        hashes = _hashes(stream, places, length)
        # Few places start a phrase, and a table of the hashes' top bits rejects the rest fast.
        possible = np.zeros(2**22, bool)
        possible[known >> np.uint64(42)] = True
        passing = possible[hashes >> np.uint64(42)]
        places, hashes = places[passing], hashes[passing]
        matches = order.take(np.searchsorted(known[order], hashes), mode="clip")
        hit = (known[matches] == hashes) & ~taken[places] & ~taken[places + length - 1]
        if owners is not None:
            hit &= nodes[chosen][matches] != owners[places]
        spans = places[hit, None] + np.arange(length)
        taken[spans], found[spans] = True, NONE
        found[places[hit]] = nodes[chosen][matches[hit]]


def _hashes(numbers: Ints, starts: Ints, length: int) -> Ints:
    hashes = np.zeros(len(starts), np.uint64)
    for offset in range(length):
        hashes = (hashes + numbers[starts + offset]) * _HASH_BASE
    return hashes


def holding_any(texts: Sequence[str], phrases: Iterable[str]) -> Bools:
    """Whether each text has one of the words or phrases among its own words."""
    wanted = {tuple(tokenize([phrase])) for phrase in phrases} - {()}
    firsts, lengths = {each[0] for each in wanted}, set(map(len, wanted))
    tokens, held, number = tokenize(texts), np.zeros(len(texts), bool), 0
    for at, token in enumerate(tokens):
        number += token == NEXT_TEXT
        if token in firsts:
            held[number] |= any(tuple(tokens[at : at + n]) in wanted for n in lengths)
    return held
