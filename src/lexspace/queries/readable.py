"""Neighbours that a person would accept: words in real use, and no variants of the query."""

from collections.abc import Sequence
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from lexspace.core.usage import total_counts
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.linalg.topk import NO_ROW, Nearest, top_k
from lexspace.runtime.aliases import Device
from lexspace.runtime.arrays import Floats, Ints
from lexspace.text.folding import closed_up

# A neighbour needs FLOOR uses in the lexicon, or the query's own over RATIO if that is fewer.
FLOOR, RATIO = 5, 2
PHRASE_DISCOUNT = 8  # a phrase needs so many times as many
_ALWAYS_COMMON = 2000  # words, so that a small lexicon hides none
_COMMON_UNCOUNTED = 30_000  # the first so many words without counts, such as a text model's
_SPARE = 6  # rows fetched beyond k, in case some are variants

_counts: WeakKeyDictionary[Vocabulary, tuple[Floats, Floats]] = WeakKeyDictionary()


def readable_nearest(
    vectors: Vectors, targets: Floats, own: Ints, k: int, among: Ints | None, device: Device
) -> Nearest:
    """As `top_k`, but one spelling a word. `own` has each query's row, or UNKNOWN."""
    vocabulary, k = vectors.vocabulary, min(k, len(vectors))
    best = Nearest(np.full((len(own), k), NO_ROW), np.full((len(own), k), np.nan, np.float32))
    counts, floors = _counts_and_floors(vocabulary, own, k, among)
    variants = _Variants(vocabulary)
    for floor in np.unique(floors).tolist():
        candidates = among
        if floor > 1:
            common = np.flatnonzero(counts >= floor)
            candidates = common if among is None else np.intersect1d(common, among)
        waiting, pool = np.flatnonzero(floors == floor), k + _SPARE
        while len(waiting):
            found = top_k(
                vectors.matrix,
                targets[waiting],
                pool,
                among=candidates,
                lengths=None if len(own) == 1 and candidates is not None else vectors.lengths,
                device=device,
            )
            for at, query in enumerate(waiting.tolist()):
                kept = variants.distinct(int(own[query]), found.rows[at], found.cosines[at], k)
                best.rows[query, : len(kept)] = found.rows[at, kept]
                best.cosines[query, : len(kept)] = found.cosines[at, kept]
            has_more = (found.rows[:, -1] != NO_ROW) & (found.rows.shape[1] == pool)
            waiting, pool = waiting[has_more & (best.rows[waiting, -1] == NO_ROW)], 4 * pool
    return best


def _counts_and_floors(
    vocabulary: Vocabulary, own: Ints, k: int, among: Ints | None
) -> tuple[Floats, Ints]:
    """Each row's count, and the count that each query asks of its neighbours."""
    if vocabulary.usage is None:
        return np.empty(0), np.zeros(len(own), np.int64)
    if vocabulary not in _counts:
        _counts[vocabulary] = _count_uses(vocabulary.keys, vocabulary.usage)
    uses, counts = _counts[vocabulary]
    asked = uses[own] * (own != UNKNOWN)
    for at in np.flatnonzero((asked == 0) & (own != UNKNOWN)).tolist():
        lemmas = vocabulary.rows(vocabulary.forms.lemmas(vocabulary.keys[own[at]]))
        asked[at] = uses[lemmas[lemmas != UNKNOWN]].max(initial=0)
    searched = counts if among is None else counts[among]
    place = max(len(searched) - _ALWAYS_COMMON - k, 0)
    most = min(FLOOR, np.partition(searched, place)[place])
    return counts, np.minimum(asked / RATIO, most).astype(np.int64)


def _count_uses(keys: Sequence[str], usage: Floats) -> tuple[Floats, Floats]:
    """Each row's uses, and what they count for in a neighbour."""
    uses = total_counts(usage)
    doubtful = np.flatnonzero((uses > 1) & (uses < FLOOR * PHRASE_DISCOUNT)).tolist()
    counts = np.where(uses > 0, uses, FLOOR * _COMMON_UNCOUNTED / (np.cumsum(uses == 0) + 1))
    counts[[row for row in doubtful if " " in keys[row] or "-" in keys[row]]] /= PHRASE_DISCOUNT
    return uses, counts


class _Variants:
    """Two keys are variants if they differ by case, hyphens or spaces, or by inflection."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._spelling, self._stems = cache(self._spelling_of), cache(self._stems_of)

    def distinct(self, query: int, rows: Ints, cosines: Floats, k: int) -> list[int]:
        """The places of the first `k` rows that are no variant of the query or of one before.

        Among neighbours only spelling counts. Lower case is kept over capitals, or in a tie.
        """
        keys, kept = self._vocabulary.keys, dict[str, int]()
        for place, row in enumerate(rows.tolist()):
            if row == NO_ROW:
                break
            if (first := kept.get(spelling := self._spelling(row))) is not None:
                is_odd = cosines[first] == cosines[place] or keys[rows[first]].isupper()
                kept[spelling] = place if is_odd and keys[row].islower() else first
            elif len(kept) < k and (query == UNKNOWN or not self._is_variant(query, row)):
                kept[spelling] = place
        return sorted(kept.values())

    def _is_variant(self, query: int, row: int) -> bool:
        ours, theirs = self._spelling(query), self._spelling(row)
        if ours == theirs:
            return True
        # Loading another language's lemmas takes a second, so only a shared start is worth it.
        may_be = self._vocabulary.forms.is_english or ours[:4] == theirs[:4]
        return may_be and not self._stems(query).isdisjoint(self._stems(row))

    def _spelling_of(self, row: int) -> str:
        key = self._vocabulary.keys[row]
        letters = closed_up(key)
        return letters if letters.isalpha() and row not in self._vocabulary.labels else f"\0{key}"

    def _stems_of(self, row: int) -> set[str]:
        """A dictionary's word is its own stem, unless it is mostly a form of another."""
        vocabulary, spelling = self._vocabulary, self._spelling(row)
        key, usage = vocabulary.keys[row], vocabulary.usage
        if not spelling.isalpha():
            return {spelling}
        if usage is not None and usage[row].any():
            return {spelling, self._spelling(vocabulary.forms.commoner_reading(key, row))}
        lemmas = vocabulary.forms.lemmas(key).items()
        return {spelling, *(closed_up(lemma) for lemma, parts in lemmas if parts != "a")}
