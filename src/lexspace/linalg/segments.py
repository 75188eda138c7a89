"""Ragged arrays, held flat."""

import numpy as np

from lexspace.runtime.arrays import Ints


def spans(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """The numbers of each range(start, start + count) in turn, after the range that each is of.

    >>> [each.tolist() for each in spans(np.array([7, 0, 3]), np.array([2, 0, 1]))]
    [[0, 0, 2], [7, 8, 3]]
    """
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(counts) + counts)[owners]


def ranks_within(groups: Ints) -> Ints:
    """Each item's place among those of its group, where `groups` is sorted.

    >>> ranks_within(np.array([4, 4, 9])).tolist()
    [0, 1, 0]
    """
    return np.arange(len(groups)) - np.searchsorted(groups, groups)
