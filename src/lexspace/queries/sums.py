"""A text's vector as the weighted sum of its tokens'."""

from collections.abc import Sequence
from itertools import islice
from threading import Lock

import numpy as np

from lexspace.queries.tokens import TokenVectors
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.threads import blocks, run_threads
from lexspace.text.english import without_contractions
from lexspace.text.tokens import NEXT_TEXT, Numbering, joined_texts, split_words

_TEXTS_PER_BATCH = 25_000
_TABLE_BYTES = 256_000_000  # a table that outgrows this is forgotten before the next batch
_TOKENS_PER_TASK, _TOKENS_IN_CACHE = 8192, 512
_EMPTY = 0  # the number of the mark between texts, whose parts are zero


class Summer:
    """Remembers the parts of the tokens that it has met, in a table."""

    def __init__(self, tokens: TokenVectors) -> None:
        self.tokens, self._lock = tokens, Lock()
        self._is_english = tokens.vocabulary.forms.is_english
        self._capacity = 1 + _TABLE_BYTES // (4 * tokens.width)
        self._forget()

    def sums(self, texts: Sequence[str], spelling: float) -> Floats:
        """unit(m + spelling * (1 - sum w^2 / (sum w)^2) * s) for each text, or zeros if m is.

        m and s are the sums of its tokens' weighted meanings and spellings. The bracket is 0 for
        a single word and nears 1 for many, so that `the dog` stays close to `dog`. Spellings go in
        the last half of the dimensions, where PCA has left least.
        """
        out = np.empty((len(texts), self.tokens.dim), np.float32)
        for batch in blocks(len(texts), _TEXTS_PER_BATCH):
            self._fill(texts[batch], spelling, out[batch])
        return out

    def coverage(self, texts: Sequence[str]) -> Floats:
        """The share of each text's weight that is known, from 0 to 1."""
        table, numbers = self._numbered(texts)
        owners = np.cumsum(numbers == _EMPTY)
        known, total = (np.bincount(owners, table[numbers, at], len(texts)) for at in (-3, -2))
        return np.asarray(np.minimum(known / (total + 1e-20), 1))

    def _fill(self, texts: Sequence[str], spelling: float, out: Floats) -> None:
        table, numbers = self._numbered(texts)

        def fill(task: tuple[Ints | slice, Ints]) -> None:
            out[task[0]] = self._finished(_row_sums(table, task[1]), spelling)

        if len(texts) == 1:
            fill((slice(1), numbers[None]))
        else:
            run_threads(fill, _by_length(numbers))

    def _finished(self, sums: Floats, spelling: float) -> Floats:
        dim = self.tokens.dim
        meanings, (total, squares) = sums[:, :dim], sums[:, -2:].T[:, :, None]
        share = meanings.any(axis=1, keepdims=True) * (
            spelling - spelling * squares / (total * total + 1e-20)
        )
        meanings[:, -self.tokens.spelling_dim :] += share * sums[:, dim:-3]
        return np.asarray(meanings / np.sqrt(np.vecdot(meanings, meanings) + 1e-30)[:, None])

    def _numbered(self, texts: Sequence[str]) -> tuple[Floats, Ints]:
        """The table, and the texts as its row numbers, with a mark between texts."""
        text = joined_texts(texts)
        words = split_words(without_contractions(text) if self._is_english else text)
        with self._lock:
            if len(self._numbers) > self._capacity:
                self._forget()
            try:
                numbers = self._numbers.of(words)
                self._learn()
            except BaseException:  # such as Ctrl-C, with tokens numbered but not yet in the table
                self._forget()
                raise
            return self._table, numbers

    def _forget(self) -> None:
        self._numbers, self._learned = Numbering({NEXT_TEXT: _EMPTY}), 1
        # Rows take no memory until they are written.
        self._table = np.zeros((self._capacity, self.tokens.width), np.float32)

    def _learn(self) -> None:
        known, total = self._learned, len(self._numbers)
        if known == total:
            return
        if total > len(self._table):
            self._table = np.pad(self._table, ((0, total - len(self._table)), (0, 0)))
        new = list(islice(reversed(self._numbers), total - known))[::-1]
        self.tokens.write_parts(new, self._table[known:total])
        self._learned = total


def _by_length(numbers: Ints) -> list[tuple[Ints | slice, Ints]]:
    """Groups of texts with one length: their positions, and their (texts x length) numbers."""
    starts = np.append(0, np.flatnonzero(numbers == _EMPTY) + 1)
    lengths = np.diff(starts, append=len(numbers) + 1) - 1
    order, tasks = np.argsort(lengths, kind="stable"), list[tuple[Ints | slice, Ints]]()
    for group in np.split(order, np.flatnonzero(np.diff(lengths[order])) + 1):
        places = np.arange(lengths[group[0]])
        for part in blocks(len(group), 1 + _TOKENS_PER_TASK // (len(places) + 1)):
            tasks.append((group[part], numbers[starts[group[part], None] + places]))
    return tasks


def _row_sums(table: Floats, numbers: Ints) -> Floats:
    """table[numbers].sum(axis=1), in pieces that stay in cache."""
    count, length = numbers.shape
    sums = np.zeros((count, table.shape[1]), np.float32)
    for texts in blocks(count, 1 + _TOKENS_IN_CACHE // (length + 1)):
        for tokens in blocks(length, _TOKENS_IN_CACHE):
            sums[texts] += table.take(numbers[texts, tokens], axis=0).sum(axis=1)
    return sums
