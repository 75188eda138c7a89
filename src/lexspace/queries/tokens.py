"""What each token of a text contributes to the text's vector."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexspace.core.usage import relative_frequencies
from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.queries.guess import Guesser
from lexspace.runtime.arrays import Floats
from lexspace.text.english import FUNCTION_WORDS
from lexspace.text.folding import UNSPACED, fold
from lexspace.text.grams import gram_hashes

# Chosen on STS-B's and SST-2's development sets.
SMOOTHING = 1e-3  # a word of frequency f weighs SMOOTHING / (SMOOTHING + f)
GUESS_WEIGHT = 0.7
_FUNCTION_FREQUENCY = 5e-3
# Letters -> frequency, for a word that nothing is known of. Short words are the common ones.
_SHORT_FREQUENCIES = {1: 1e-2, 2: 5e-3, 3: 1e-3}
_SPELLING_GRAMS = (3, 4)
_LONGEST_PART = 8  # letters of a word in a script without spaces


class TokenVectors:
    """A vocabulary's vectors, as the parts that are summed over a text.

    With `weights`, the matrix was fitted for those, and its rows' lengths count too.
    """

    def __init__(
        self, vocabulary: Vocabulary, matrix: Floats, weights: Floats | None = None
    ) -> None:
        self.vocabulary, self._matrix, self._weights = vocabulary, matrix, weights
        self.dim = int(matrix.shape[1])
        self.spelling_dim = -(-self.dim // 3)
        self.width = self.dim + self.spelling_dim + 3
        self._frequencies = relative_frequencies(vocabulary.usage, len(vocabulary))

    def parts(self, tokens: Sequence[str]) -> Floats:
        """A row for each token of weight w: w * (meaning, spelling, |meaning|, 1, w).

        The meaning is its lemma's unit vector, or else a guess. The spelling is a random
        projection of the lemma's character n-grams, which tells apart words of like meaning.
        """
        vocabulary, keys = self.vocabulary, self.vocabulary.keys
        found, reading = vocabulary.each(tokens, "listed"), vocabulary.forms.commoner_reading
        rows = np.array(
            [
                reading(token, min(each), in_text=True) if each else UNKNOWN
                for token, each in zip(tokens, found, strict=True)
            ]
        )
        is_function = np.array(
            [vocabulary.forms.is_english and t in FUNCTION_WORDS for t in tokens]
        )
        if vocabulary.usage is not None:  # a dictionary lists `in` and `who`, but as other words
            rows[is_function & vocabulary.usage[rows].any(axis=1)] = UNKNOWN
        is_listed = rows != UNKNOWN
        out = np.empty((len(tokens), self.width), np.float32)
        meanings = unit_rows(self._matrix[rows], out[:, : self.dim])
        meanings[~is_listed] = 0
        if len(unlisted := np.flatnonzero(~is_listed & ~is_function)):
            meanings[unlisted] = GUESS_WEIGHT * self._guess(
                [tokens[at] for at in unlisted.tolist()]
            )
        pairs = zip(tokens, rows.tolist(), is_function.tolist(), strict=True)
        lemmas = [t if row == UNKNOWN or as_is else fold(keys[row]) for t, row, as_is in pairs]
        out[:, self.dim : -3] = _spellings(lemmas, self.spelling_dim)

        frequencies = np.where(is_listed, self._frequencies[rows], list(map(_by_length, tokens)))
        frequencies[is_function] = _FUNCTION_FREQUENCY
        weights = SMOOTHING / (SMOOTHING + frequencies)
        if self._weights is not None:
            weights = np.where(is_listed, self._weights[rows], weights)
        out[:, -3], out[:, -2], out[:, -1] = row_lengths(meanings), 1, weights
        out *= weights[:, None].astype(np.float32)
        return out

    def _guess(self, tokens: Sequence[str]) -> Floats:
        """A run in a script without spaces is the sum of the listed words in it."""
        guesses = self._guesser.guess(tokens)
        for at, token in enumerate(tokens):
            if not token.isascii() and UNSPACED.search(token) and (rows := self._segments(token)):
                weights = SMOOTHING / (SMOOTHING + self._frequencies[rows])
                guesses[at] = weights @ unit_rows(self._matrix[rows]) / GUESS_WEIGHT
        return guesses

    def _segments(self, run: str) -> list[int]:
        """Forward maximum matching."""
        rows, start, listed = [], 0, self.vocabulary.exact_rows
        while start < len(run):
            parts = (run[start : start + size] for size in range(_LONGEST_PART, 0, -1))
            part = next((each for each in parts if each in listed), "")
            rows += [listed[part]] if part else []
            start += len(part) or 1
        return rows

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self.vocabulary.keys, self._matrix, self._frequencies)


def _by_length(token: str) -> float:
    is_short_word = len(token) in _SHORT_FREQUENCIES and token.isalpha()
    return _SHORT_FREQUENCIES[len(token)] if is_short_word and not UNSPACED.search(token) else 0.0


def _spellings(words: Sequence[str], dim: int) -> Floats:
    """Unit rows in which each n-gram has added +1 or -1 to two columns."""
    owners, hashes = gram_hashes(words, _SPELLING_GRAMS)
    halves = np.concatenate([hashes >> 16, hashes & 0xFFFF])
    cells = np.tile(owners, 2) * dim + (halves >> 1) % dim
    sums = np.bincount(cells, 2.0 * (halves & 1) - 1, len(words) * dim)
    return np.asarray(unit_rows(sums.reshape(-1, dim).astype(np.float32)))
