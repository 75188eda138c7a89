"""Ragged arrays, held flat."""

import numpy as np

from lexspace.runtime.arrays import Ints


def runs(starts: Ints, sizes: Ints, step: int = 1) -> Ints:
    """`start, start + step, ...` of each size, one run after another.

    >>> runs(np.array([10, 20]), np.array([2, 3]), 2).tolist()
    [10, 12, 20, 22, 24]
    """
    before = np.cumsum(sizes) - sizes
    return np.asarray(np.repeat(starts - step * before, sizes) + step * np.arange(sizes.sum()))


def spans(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """The numbers of each range(start, start + count) in turn, after the range that each is of.

    >>> [each.tolist() for each in spans(np.array([7, 0, 3]), np.array([2, 0, 1]))]
    [[0, 0, 2], [7, 8, 3]]
    """
    return np.repeat(np.arange(len(counts)), counts), runs(starts, counts)


def ranks_within(groups: Ints) -> Ints:
    """Each item's place among those of its group, where `groups` is sorted.

    >>> ranks_within(np.array([4, 4, 9])).tolist()
    [0, 1, 0]
    """
    return np.arange(len(groups)) - np.searchsorted(groups, groups)
