"""Whole rows of the Katz matrix G = I + S + S^2 + ..., by the same array code on either device."""

import math

import numpy as np

from lexspace.arrays import DeviceArray, Floats, Ints, Sparse
from lexspace.linalg.device import Device, array_module
from lexspace.linalg.sparse import multiply_panel, panel_width, zero_panel


def series_rows(
    backward: Sparse, seeds: Ints, decay: float, terms: int, device: Device
) -> DeviceArray:
    """Rows `seeds` of G, as the columns of a (nodes x seeds) array, from `backward` = S.T.

    The last two terms stand in for all later ones, as if the walk had settled by then. That is
    exact for the slowest modes, whose eigenvalues are 1 and -1, and saves half of the terms.
    """
    xp, size = array_module(device), backward.shape[0]
    total, spare = zero_panel(size, device), zero_panel(size, device)
    starts = xp.asarray(seeds, np.int64) * total.shape[1] + xp.arange(len(seeds))
    for term in range(terms):  # Horner's rule, so from the last term to the first
        if term:
            total, spare = multiply_panel(backward, total, spare), total
        total.ravel()[starts] += 1 / (1 - decay**2) if term < 2 else 1
    return total[:, : len(seeds)]


def terms_bound(decay: float, tolerance: float) -> int:
    """Terms that bring every row's error under `tolerance` of its sum, on any graph."""
    return 2 + math.ceil(math.log(tolerance / 2) / math.log(decay))


def terms_needed(backward: Sparse, decay: float, tolerance: float, device: Device) -> int:
    """The fewest terms that meet `tolerance` on an even sample of rows; most graphs mix fast."""
    size = backward.shape[0]
    sample = np.unique(np.linspace(0, size - 1, panel_width(size, "cpu")).astype(np.int64))
    reference = series_rows(backward, sample, decay, terms_bound(decay, tolerance / 10), device)
    allowed = tolerance * reference.sum(axis=0)
    low, high = 3, terms_bound(decay, tolerance)
    while low < high:
        middle = (low + high) // 2
        errors = abs(series_rows(backward, sample, decay, middle, device) - reference).sum(axis=0)
        low, high = (low, middle) if (errors <= allowed).all() else (middle + 1, high)
    return high


def column_sums(steps: Sparse, decay: float, tolerance: float) -> Floats:
    """The column sums of G, each within about `tolerance` of itself."""
    term = np.ones(steps.shape[0], steps.dtype)
    total, previous = np.zeros(len(term)), np.zeros(len(term))
    for _ in range(terms_bound(decay, tolerance)):
        following = term @ steps
        pair, term = term + following, following @ steps
        total += pair
        estimate = total + pair * decay**2 / (1 - decay**2)
        if np.all(np.abs(estimate - previous) <= tolerance * estimate):
            break
        previous = estimate
    return np.asarray(estimate)
