"""Completing a word as it is typed."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

import numpy as np

from lexspace.core.vocabulary import Vocabulary
from lexspace.runtime.arrays import Ints
from lexspace.text.folding import fold

_LAST_LETTER = "\U0010ffff"


class Completer:
    """Names by prefix, in any case. Each list is commonest first, and early lists count more.

    >>> Completer([["cart", "Cat", "car"], ["cat", "cab"]]).complete("CA")
    ['cart', 'Cat', 'car', 'cab']
    """

    def __init__(self, lists: Iterable[Sequence[str]]) -> None:
        first: dict[str, str] = {}
        for names in lists:
            for name in names:
                first.setdefault(fold(name), name)
        self._names, folded = list(first.values()), list(first)
        order = sorted(range(len(folded)), key=folded.__getitem__)
        self._sorted, self._ranks = [folded[rank] for rank in order], np.array(order, np.int64)

    def complete(self, text: str, limit: int = 8) -> list[str]:
        """The name that equals `text`, if any, then the commonest that begin with it."""
        ranks = self._starting_with(fold(text))
        equal = [rank for rank in ranks[:1].tolist() if fold(self._names[rank]) == fold(text)]
        found = dict.fromkeys([*equal, *np.sort(ranks)[:limit].tolist()])
        return [self._names[rank] for rank in found][:limit]

    def suggest(self, word: str) -> list[str]:
        """Names within a few typing slips. Trusting the first letter keeps this instant."""
        ranks = np.sort(self._starting_with(fold(word)[:1]))
        return Vocabulary([self._names[rank] for rank in ranks.tolist()]).suggest(word)

    def _starting_with(self, prefix: str) -> Ints:
        start, end = (bisect_left(self._sorted, text) for text in (prefix, prefix + _LAST_LETTER))
        return self._ranks[start:end]
