"""Weighted random choices in constant time, for many rows of a sparse matrix at once."""

import numpy as np
from scipy.sparse import csr_array

from lexspace.linalg.kernel import kernel
from lexspace.runtime.arrays import Floats, Ints, Sparse

NOTHING = -1


class Sampler:
    """Draws column j of row i with chance weights[i, j] / weights[i].sum(), by alias tables.

    >>> sampler = Sampler(csr_array([[0, 0, 2.0], [0, 0, 0]]))
    >>> sampler.draw(np.array([0, 1]), np.random.default_rng(0)).tolist()
    [2, -1]
    """

    def __init__(self, weights: Sparse) -> None:
        self._starts = weights.indptr.astype(np.int64)
        self._slots = _alias_slots(
            self._starts, weights.indices.astype(np.int32), weights.data.astype(np.float64)
        )

    @classmethod
    def of_one_row(cls, weights: Floats) -> "Sampler":
        return cls(csr_array(weights[None, :]))

    def draw(self, rows: Ints, random: np.random.Generator) -> Ints:
        """One column for each of `rows`, or NOTHING where the row is empty."""
        return self.pick(rows, random.random(len(rows)))

    def pick(self, rows: Ints, uniform: Floats) -> Ints:
        """The same, by the given numbers in [0, 1)."""
        return _draw(self._starts, self._slots, rows.astype(np.int32, copy=False), uniform)


_CERTAIN = 2**31 - 1


@kernel
def _alias_slots(starts: Ints, columns: Ints, weights: Floats) -> Ints:
    """Vose's method. A slot is (its own column, the other column, the chance of its own)."""
    slots = np.empty((len(columns), 3), np.int32)
    small, large = np.empty(len(columns), np.int64), np.empty(len(columns), np.int64)
    for row in range(len(starts) - 1):
        first, end = starts[row], starts[row + 1]
        total, smalls, larges = 0.0, 0, 0
        for slot in range(first, end):
            total += weights[slot]
        for slot in range(first, end):
            weights[slot] *= (end - first) / total
            slots[slot, 0], slots[slot, 1], slots[slot, 2] = columns[slot], columns[slot], _CERTAIN
            if weights[slot] < 1:
                small[smalls] = slot
                smalls += 1
            else:
                large[larges] = slot
                larges += 1
        while smalls and larges:
            light, heavy = small[smalls - 1], large[larges - 1]
            slots[light, 1], slots[light, 2] = columns[heavy], int(weights[light] * _CERTAIN)
            weights[heavy] -= 1 - weights[light]
            if weights[heavy] < 1:
                small[smalls - 1] = heavy
                larges -= 1
            else:
                smalls -= 1
    return slots


@kernel
def _draw(starts: Ints, slots: Ints, rows: Ints, uniform: Floats) -> Ints:
    drawn = np.full(len(rows), NOTHING, np.int32)
    for n in range(len(rows)):
        first, end = starts[rows[n]], starts[rows[n] + 1]
        if first < end:
            place = uniform[n] * (end - first)
            slot = first + int(place)
            drawn[n] = slots[slot, int((place - int(place)) * _CERTAIN >= slots[slot, 2])]
    return drawn
