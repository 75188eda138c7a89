"""Numbering millions of names: a hash table in NumPy, faster than a Polars Categorical."""

import numpy as np
import polars as pl

from lexspace.runtime.arrays import Ints

_FREE = -1
_SLOTS_PER_TEXT = 4


class Numbering:
    """Numbers texts from 0, in the order of their first appearance.

    >>> numbering = Numbering()
    >>> numbering.number(pl.Series(["b", "a", "b"])).tolist(), numbering.texts.to_list()
    ([0, 1, 0], ['b', 'a'])
    """

    def __init__(self) -> None:
        self.texts = pl.Series(dtype=pl.String)
        self._settled = 0  # texts in the first of its two chunks, which is seldom copied
        self._slots = np.full(1024, _FREE, np.int32)  # open addressing, with linear probing

    def number(self, cells: pl.Series) -> Ints:
        numbers = self._look_up(cells)
        unseen = np.flatnonzero(numbers == _FREE)
        if len(unseen):
            self._add(cells[unseen].unique(maintain_order=True))
            numbers[unseen] = self._look_up(cells[unseen])
        return numbers

    def _homes(self, texts: pl.Series) -> Ints:
        return texts.hash().to_numpy().view(np.int64) & (len(self._slots) - 1)

    def _look_up(self, cells: pl.Series) -> Ints:
        slots = self._homes(cells)
        numbers = self._slots[slots]
        waiting = np.flatnonzero(numbers != _FREE)
        while len(waiting):
            waiting = waiting[(self.texts[numbers[waiting]] != cells[waiting]).to_numpy()]
            slots[waiting] += 1
            numbers[waiting] = self._slots.take(slots[waiting], mode="wrap")
            waiting = waiting[numbers[waiting] != _FREE]
        return numbers

    def _add(self, new: pl.Series) -> None:
        first = len(self.texts)
        # Adding "" copies the letters, so that the block they came from can be freed.
        recent = pl.concat([self.texts[self._settled :], new + ""], rechunk=True)
        settle = 4 * len(recent) > self._settled
        self.texts = pl.concat([self.texts[: self._settled], recent], rechunk=settle)
        self._settled = len(self.texts) if settle else self._settled
        if _SLOTS_PER_TEXT * len(self.texts) > len(self._slots):
            size = 1 << (_SLOTS_PER_TEXT * len(self.texts)).bit_length()
            self._slots, first = np.full(size, _FREE, np.int32), 0
        slots, numbers = self._homes(self.texts[first:]), np.arange(first, len(self.texts))
        while len(numbers):
            free = self._slots[slots] == _FREE
            self._slots[slots[free]] = numbers[free]
            lost = self._slots[slots] != numbers
            slots, numbers = (slots[lost] + 1) % len(self._slots), numbers[lost]
