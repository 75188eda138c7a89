import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lexspace.evaluation.statistics import correlation, difference, mean, proportion, spearman


def ratings_and_rivals(random, n):
    """Tied ratings, and two alike measures that agree with them equally well."""
    truth, shared, first, second = random.standard_normal((4, n))
    return np.round(2 * truth), truth + shared + first / 2, np.exp(truth + shared + second / 2)


@given(st.lists(st.tuples(st.integers(0, 5), st.floats(-1, 1)), max_size=30))
def test_spearman_equals_scipys(pairs):
    x, y = np.array(pairs).reshape(-1, 2).T
    if min(len(set(x)), len(set(y))) < 2:
        assert math.isnan(spearman(x, y))
    else:
        assert spearman(x, y) == pytest.approx(stats.spearmanr(x, y).statistic, abs=1e-12)


def test_the_error_of_a_difference_is_the_paired_bootstraps():
    random = np.random.default_rng(0)
    ratings, first, second = ratings_and_rivals(random, 400)
    draws = [
        spearman(ratings[at], first[at]) - spearman(ratings[at], second[at])
        for at in random.integers(400, size=(1000, 400))
    ]
    assert difference(ratings, first, second).error == pytest.approx(np.std(draws), rel=0.07)


@pytest.mark.parametrize("n", [20, 65, 300])
def test_one_true_null_in_twenty_is_rejected(n):
    random = np.random.default_rng(1)
    rejected = [difference(*ratings_and_rivals(random, n)).p < 0.05 for _ in range(600)]
    assert 0.01 < np.mean(rejected) < 0.075


def test_intervals_cover_the_true_value():
    random = np.random.default_rng(2)
    true = spearman(*ratings_and_rivals(random, 200_000)[:2])
    estimates = [correlation(*ratings_and_rivals(random, 65)[:2]) for _ in range(1500)]
    means = [mean(estimates[at : at + 3]) for at in range(0, 1500, 3)]
    for group in (estimates, means):
        assert 0.92 < np.mean([each.low < true < each.high for each in group]) < 0.98


def test_equal_rankings_do_not_differ():
    ratings, cosines, _ = ratings_and_rivals(np.random.default_rng(3), 50)
    same = difference(ratings, cosines, 2 * cosines)
    assert (same.value, same.low, same.high, same.p) == (0, 0, 0, 1)
    assert math.isnan(difference(ratings[:10], cosines[:10], -cosines[:10]).p)


@pytest.mark.parametrize(("right", "asked"), [(0, 5), (7, 20), (900, 1000)])
def test_wilsons_interval(right, asked):
    expected = stats.binomtest(right, asked).proportion_ci(method="wilson")
    assert proportion(right, asked)[2:] == pytest.approx(tuple(expected))
