"""What each token of a text contributes to the text's vector."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexspace.core.usage import relative_frequencies, total_counts
from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.queries.guess import Guesser
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.threads import blocks, run_threads
from lexspace.text.english import FUNCTION_WORDS
from lexspace.text.folding import UNSPACED
from lexspace.text.grams import gram_hashes

# Chosen on STS-B's and SST-2's development sets, and within TREC's training set.
SMOOTHING = 1e-3  # a word of frequency f weighs SMOOTHING / (SMOOTHING + f)
GUESS_WEIGHT = 0.7
_FUNCTION_FREQUENCY = 4e-3
# Function words that change what a sentence asks or says.
_PIVOTS = frozenset({"who", "what", "when", "where", "why", "how", "not", "no"})
PIVOT_WEIGHT = 1.3
# Letters -> frequency, for a word that nothing is known of. Short words are the common ones.
_SHORT_FREQUENCIES = {1: 1e-2, 2: 5e-3, 3: 1e-3}
_SPELLING_GRAMS = (2, 3, 4)
_TOKENS_PER_TASK = 1024


class TokenVectors:
    """A vocabulary's vectors, as the parts that are summed over a text.

    With `weights`, the matrix was fitted for those, and its rows' lengths count too.
    """

    def __init__(
        self, vocabulary: Vocabulary, matrix: Floats, weights: Floats | None = None
    ) -> None:
        self.vocabulary, self._matrix, self._weights = vocabulary, matrix, weights
        self.dim = int(matrix.shape[1])
        self.spelling_dim = -(-self.dim // 2)
        self.width = self.dim + self.spelling_dim + 3
        self._frequencies = relative_frequencies(vocabulary.usage, len(vocabulary))

    def write_parts(self, tokens: Sequence[str], out: Floats) -> None:
        """A row for each token of weight w: w * (meaning, spelling, how far it is known, 1, w).

        The meaning is its lemma's unit vector, or else a guess. The spelling is a random
        projection of the lemma's character n-grams, which tells apart words of like meaning.
        """
        keys, is_english = self.vocabulary.keys, self.vocabulary.forms.is_english
        is_function = [
            is_english and (token in FUNCTION_WORDS or token in _PIVOTS) for token in tokens
        ]
        rows = self._rows(tokens, is_function)
        each = zip(tokens, rows.tolist(), is_function, strict=True)
        lemmas = [
            token if row == UNKNOWN or as_is else keys[row].lower() for token, row, as_is in each
        ]
        is_listed = rows != UNKNOWN
        frequencies = np.where(is_function, _FUNCTION_FREQUENCY, self._frequencies[rows])
        unlisted = np.flatnonzero(~(is_listed | is_function))
        frequencies[unlisted] = [_by_length(tokens[at]) for at in unlisted.tolist()]
        weights = SMOOTHING / (SMOOTHING + frequencies)
        weights[[is_english and token in _PIVOTS for token in tokens]] = PIVOT_WEIGHT
        if self._weights is not None:
            weights = np.where(is_listed, self._weights[rows], weights)
        guesser = self._guesser if len(unlisted) else None

        def fill(part: slice) -> None:
            block = out[part]
            meanings = unit_rows(self._matrix[rows[part]]) * is_listed[part, None]
            lacking = unlisted[(unlisted >= part.start) & (unlisted < part.stop)]
            if guesser and len(lacking):
                meanings[lacking - part.start] = self._guess(
                    [tokens[at] for at in lacking.tolist()]
                )
            block[:, : self.dim], block[:, -3] = (
                meanings,
                np.maximum(row_lengths(meanings), is_function[part]),
            )
            block[:, self.dim : -3] = _spellings(lemmas[part], self.spelling_dim)
            block[:, -2], block[:, -1] = 1, weights[part]
            block *= weights[part, None].astype(np.float32)

        run_threads(fill, blocks(len(tokens), _TOKENS_PER_TASK))

    def _rows(self, tokens: Sequence[str], is_function: Sequence[bool]) -> Ints:
        """A dictionary lists `in` and `who`, but as other words, so those get no row from one.

        Vectors that have `the` were also made from text or from norms, and know such words.
        """
        vocabulary, reading = self.vocabulary, self.vocabulary.forms.commoner_reading
        found = zip(tokens, vocabulary.each(tokens, "listed"), strict=True)
        rows = np.array(
            [reading(t, min(each), in_text=True) if each else UNKNOWN for t, each in found]
        )
        if vocabulary.usage is not None and "the" not in vocabulary.exact_rows:
            rows[(total_counts(vocabulary.usage[rows]) > 0) & is_function] = UNKNOWN
        return rows

    def _guess(self, tokens: Sequence[str]) -> Floats:
        """A run in a script without spaces is the sum of the listed words in it."""
        guesses = GUESS_WEIGHT * self._guesser.guess(tokens)
        segments = self.vocabulary.forms.segments
        for at, token in enumerate(tokens):
            if not token.isascii() and UNSPACED.search(token) and (rows := segments(token)):
                weights = SMOOTHING / (SMOOTHING + self._frequencies[rows])
                guesses[at] = weights @ unit_rows(self._matrix[rows])
        return guesses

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
