"""Whole rows of the Katz matrix G = I + S + S^2 + ...."""

import math

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from lexspace.linalg.panels import multiply, new_panel
from lexspace.runtime.arrays import Floats, Ints, Sparse

_SAMPLED_ROWS = 32
_MOST_CHEBYSHEV = 20  # beyond it the coefficients cancel too much for float32


def series_rows(backward: Sparse, seeds: Ints, coefficients: Floats) -> Floats:
    """Rows `seeds` of the sum of coefficients[k] S^k, as columns, from `backward` = S.T."""
    total, spare = new_panel(backward.shape[0]), new_panel(backward.shape[0])
    starts = seeds.astype(np.int64) * total.shape[1] + np.arange(len(seeds))
    for done, coefficient in enumerate(coefficients[::-1].tolist()):  # Horner's rule
        if done:
            total, spare = multiply(backward, total, spare), total
        total.ravel()[starts] += coefficient
    return total[:, : len(seeds)]


def terms_bound(decay: float, tolerance: float) -> int:
    """Terms that bring every row's error under `tolerance` of its sum, on any graph."""
    return 2 + math.ceil(math.log(tolerance / 2) / math.log(decay))


def plain_series(decay: float, terms: int) -> Floats:
    """Ones, except that the last two coefficients also cover the tail of the series.

    That is exact for the slowest modes, whose eigenvalues are 1 and -1.
    """
    return np.concatenate([np.ones(terms - 2), np.full(2, 1 / (1 - decay**2))])


def chebyshev_series(decay: float, terms: int) -> Floats:
    """The polynomial that follows 1 / (1 - s) on [-decay, decay]: shorter, where mixing is slow."""
    fitted = Chebyshev.interpolate(lambda s: 1 / (1 - s), terms - 1, domain=[-decay, decay])
    return np.asarray(fitted.convert(kind=Polynomial).coef, np.float64)


def shortest_series(backward: Sparse, decay: float, tolerance: float) -> Floats:
    """The fewest coefficients that meet `tolerance` on an even sample of rows."""
    size = backward.shape[0]
    sample = np.unique(np.linspace(0, size - 1, _SAMPLED_ROWS).astype(np.int64))
    precise = plain_series(decay, terms_bound(decay, tolerance / 10))
    reference = series_rows(backward, sample, precise)
    allowed = tolerance * reference.sum(axis=0)
    best = plain_series(decay, terms_bound(decay, tolerance))
    for family in (plain_series, chebyshev_series):
        low, high = 3, min(len(best), _MOST_CHEBYSHEV if family is chebyshev_series else len(best))
        while low < high:
            trial = family(decay, (low + high) // 2)
            errors = abs(series_rows(backward, sample, trial) - reference).sum(axis=0)
            if (errors <= allowed).all():
                best, high = trial, len(trial)
            else:
                low = (low + high) // 2 + 1
    return best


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
