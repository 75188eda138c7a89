"""Guessing the vector of an unlisted word from the listed words that share its letters."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from lexspace.linalg.rows import unit_rows
from lexspace.linalg.segments import ranks_within, spans
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.threads import blocks
from lexspace.text.folding import fold
from lexspace.text.grams import gram_hashes
from lexspace.text.tokens import NEXT_TEXT, tokenize

# Chosen on RW, with its rare words hidden.
GRAM, NEAREST, SHARPNESS, FREQUENCY_POWER = 4, 10, 4, 0.3
CONFIDENCE = (0.3, 0.55)  # the best match's cosine, from a guess of no weight to one of full
_MOST_HOLDERS = 128  # of one n-gram. A commoner one says little, and only its first words count
_WORDS_PER_BLOCK = 2048
_LONGEST_WORD = 60


class Guesser:
    """Spellings are compared by the TF-IDF cosine of their character n-grams.

    A word that is listed only within phrases stands for each of those.
    """

    def __init__(self, keys: Sequence[str], matrix: Floats, frequencies: Floats) -> None:
        self._matrix, self._frequencies = matrix, frequencies
        self._rows, words = _words_of(keys)
        owners, hashes = _distinct_grams(words)
        self._starts = np.flatnonzero(np.diff(hashes, prepend=-1))
        self._grams, self._holders = hashes[self._starts], owners
        self._counts = np.diff(self._starts, append=len(hashes))
        squares = np.repeat(self._rarity(self._counts) ** 2, self._counts)
        self._norms = np.sqrt(np.bincount(owners, squares, len(words)))

    def guess(self, words: Sequence[str]) -> Floats:
        """A row for each folded word. Its length, from 0 to 1, is the confidence."""
        out = np.zeros((len(words), self._matrix.shape[1]), np.float32)
        asked = np.flatnonzero([_is_word(word) and len(self._grams) > 0 for word in words])
        for part in blocks(len(asked), _WORDS_PER_BLOCK):
            rows, cosines = self._nearest([words[at] for at in asked[part].tolist()])
            weights = cosines**SHARPNESS * self._frequencies[rows] ** FREQUENCY_POWER
            near = unit_rows(self._matrix[rows.ravel()]).reshape(*rows.shape, -1)
            mean = unit_rows(np.einsum("ij,ijk->ik", weights.astype(np.float32), near))
            out[asked[part]] = mean * np.interp(cosines[:, :1], CONFIDENCE, (0, 1))
        return out

    def _nearest(self, words: list[str]) -> tuple[Ints, Floats]:
        """Both are (words x NEAREST), best first, and padded with a cosine of 0."""
        owners, hashes = _distinct_grams(words)
        grams = np.searchsorted(self._grams, hashes).clip(max=len(self._grams) - 1)
        counts = self._counts[grams] * (self._grams[grams] == hashes)
        squares = self._rarity(np.maximum(counts, 1)) ** 2
        norms = np.sqrt(np.bincount(owners, squares, len(words)))
        counts = np.minimum(counts, _MOST_HOLDERS)
        source, places = spans(self._starts[grams], counts)
        # One sort groups the matches by pair of words; the low bits say which n-gram matched.
        codes = np.sort((owners[source] << 32 | self._holders[places]) << 20 | source)
        firsts = np.flatnonzero(np.diff(codes >> 20, prepend=-1))
        asker, holder = np.divmod(codes[firsts] >> 20, 1 << 32)
        shared = np.diff(
            np.cumsum(np.append(0, squares[codes & 0xFFFFF]))[np.append(firsts, len(codes))]
        )
        cosines = np.round(shared / norms[asker] / self._norms[holder], 5)
        order = np.flatnonzero(cosines > CONFIDENCE[0] / 2)
        order = order[np.argsort(2 * asker[order] - cosines[order], kind="stable")]
        ranks = ranks_within(asker[order])
        order, ranks = order[ranks < NEAREST], ranks[ranks < NEAREST]
        rows, best = np.zeros((len(words), NEAREST), np.int64), np.zeros((len(words), NEAREST))
        rows[asker[order], ranks] = self._rows[holder[order]]
        best[asker[order], ranks] = cosines[order]
        return rows, best

    def _rarity(self, counts: Ints) -> Floats:
        return np.asarray(1 + np.log(max(len(self._rows), 1) / counts))


def _words_of(keys: Sequence[str]) -> tuple[Ints, list[str]]:
    """The keys of one word, then the other words within keys: the row and the word of each."""
    is_plain = np.fromiter(map(str.isalpha, keys), bool, len(keys))
    words = fold(" ".join(compress(keys, is_plain.tolist()))).split()
    tokens = tokenize(compress(keys, (~is_plain).tolist()))
    new = set(filter(_is_word, set(tokens).difference(words)))
    is_new, is_mark = (
        np.fromiter(map(test, tokens), bool, len(tokens))
        for test in (new.__contains__, NEXT_TEXT.__eq__)
    )
    holders = np.flatnonzero(~is_plain)[np.cumsum(is_mark)[is_new]]
    return np.append(np.flatnonzero(is_plain), holders), [
        *words,
        *compress(tokens, is_new.tolist()),
    ]


def _is_word(text: str) -> bool:
    """Letters, with the combining marks of any script, but no digits."""
    if text.isascii():
        return text.isalpha() and len(text) <= _LONGEST_WORD
    return len(text) <= _LONGEST_WORD and text.isidentifier() and "_" not in text


def _distinct_grams(words: Sequence[str]) -> tuple[Ints, Ints]:
    """Sorted by hash, then by word."""
    owners, hashes = gram_hashes(words, [GRAM])
    codes = np.sort(hashes << 31 | owners)
    codes = codes[np.diff(codes, prepend=-1) > 0]
    return codes & (1 << 31) - 1, codes >> 31
