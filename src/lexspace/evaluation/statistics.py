"""Spearman's correlation, its interval, and a paired test. NumPy only: scipy.stats loads slowly."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexspace.runtime.arrays import Floats

Z_95 = 1.959963984540054
FEWEST_TO_TEST = 20


class Estimate(NamedTuple):
    """A value, its standard error and its 95% interval. Each is NaN where it is undefined."""

    value: float
    error: float = math.nan
    low: float = math.nan
    high: float = math.nan

    @property
    def p(self) -> float:
        """The two-sided normal p-value against a true value of zero."""
        if self.error == 0:
            return float(self.value == 0)
        return math.erfc(abs(self.value) / self.error / math.sqrt(2))


def spearman(x: Floats, y: Floats) -> float:
    """Pearson's correlation of the ranks, where ties share their mean rank.

    >>> spearman(np.array([1, 2, 3, 4]), np.array([10, 30, 20, 40]))
    0.8
    """
    u, v = _centred_ranks(x), _centred_ranks(y)
    scale = math.sqrt((u @ u) * (v @ v))
    return float(np.clip(u @ v / scale, -1, 1)) if scale else math.nan


def correlation(x: Floats, y: Floats) -> Estimate:
    """Spearman's rho, within tanh(atanh(rho) +- 1.96 sqrt((1 + rho^2 / 2) / (n - 3)))."""
    rho = spearman(x, y)
    if len(x) < 4 or not abs(rho) < 1:
        return Estimate(rho)
    z, z_error = math.atanh(rho), math.sqrt((1 + rho**2 / 2) / (len(x) - 3))
    low, high = math.tanh(z - Z_95 * z_error), math.tanh(z + Z_95 * z_error)
    return Estimate(rho, z_error * (1 - rho**2), low, high)


def difference(ratings: Floats, cosines: Floats, baseline: Floats) -> Estimate:
    """rho(ratings, cosines) - rho(ratings, baseline), on the same pairs.

    The error is the infinitesimal jackknife's: from each pair's influence on the difference.
    It agrees with a paired bootstrap, and needs no seed.
    """
    value, n = spearman(ratings, cosines) - spearman(ratings, baseline), len(ratings)
    if n < FEWEST_TO_TEST or math.isnan(value):
        return Estimate(value)
    influence = _influence(ratings, cosines) - _influence(ratings, baseline)
    return _normal(value, math.sqrt(influence.var() / (n - 3)))


def mean(estimates: Sequence[Estimate]) -> Estimate:
    """The plain mean of independent estimates."""
    count = len(estimates)
    error = math.hypot(*(each.error for each in estimates)) / count
    return _normal(sum(each.value for each in estimates) / count, error)


def proportion(successes: int, trials: float) -> Estimate:
    """A share, with Wilson's interval."""
    if not trials:
        return Estimate(math.nan)
    share, prior = successes / trials, Z_95**2 / trials
    centre = (share + prior / 2) / (1 + prior)
    error = math.sqrt((share * (1 - share) + prior / 4) / trials) / (1 + prior)
    return Estimate(share, error, max(centre - Z_95 * error, 0), min(centre + Z_95 * error, 1))


def _normal(value: float, error: float) -> Estimate:
    return Estimate(value, error, value - Z_95 * error, value + Z_95 * error)


def _centred_ranks(x: Floats) -> Floats:
    return len(x) / 2 - _sum_above(x, np.ones(len(x)))


def _sum_above(x: Floats, weights: Floats) -> Floats:
    """For each x[i], the sum of `weights` over the larger x, and half of that over the equal."""
    _, group = np.unique(x, return_inverse=True)
    sums = np.bincount(group, weights)
    return np.asarray((sums.sum() - np.cumsum(sums) + sums / 2)[group])


def _influence(x: Floats, y: Floats) -> Floats:
    """The derivative of rho by each pair's weight, up to a constant.

    A pair adds its own product of ranks, and raises the rank of every pair above it.
    """
    n = len(x)
    u, v = _centred_ranks(x) / n, _centred_ranks(y) / n
    on_uv = u * v + (_sum_above(x, v) + _sum_above(y, u)) / n
    on_uu, on_vv = u * u + 2 * _sum_above(x, u) / n, v * v + 2 * _sum_above(y, v) / n
    uv, uu, vv = u @ v / n, u @ u / n, v @ v / n
    return np.asarray((on_uv - uv * (on_uu / uu + on_vv / vv) / 2) / math.sqrt(uu * vv))
