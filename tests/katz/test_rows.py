"""Katz rows by push and by series, against a dense inverse."""

import numpy as np
import pytest
from graphs import katz, positive_pmi, stochastic, unit
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lexspace.core.options import fill
from lexspace.methods.katz.options import KatzOptions
from lexspace.methods.katz.push import push_rows
from lexspace.methods.katz.rows import SERIES_TOLERANCE, Affinities
from lexspace.methods.katz.series import (
    column_sums,
    plain_series,
    series_rows,
    shortest_series,
    terms_bound,
)


def random_graph(size, seed, density=0.05):
    """Directed and weighted, with dead ends."""
    rng = np.random.default_rng(seed)
    return rng.uniform(0.1, 5, (size, size)) * (rng.random((size, size)) < density)


def steps_of(adjacency, decay):
    return csr_array((decay * stochastic(adjacency)).astype(np.float32))


graphs = st.tuples(st.integers(2, 60), st.integers(0, 1000), st.sampled_from([0.03, 0.2]))
decays = st.floats(0.3, 0.95)


@given(graphs, decays, st.sampled_from([1e-2, 1e-4]))
def test_push_is_never_high_and_within_its_stated_bound(shape, decay, tolerance):
    adjacency = random_graph(*shape)
    size, exact, scale = len(adjacency), katz(adjacency, decay), 1e9
    scales = np.full(size, scale, np.float32)
    rows = push_rows(steps_of(adjacency, decay), np.arange(size), scales, tolerance)
    shortfall = exact - rows.toarray() / scale
    bound = tolerance * np.maximum((adjacency > 0).sum(axis=1), 1) @ exact
    assert shortfall.min() > -1e-4
    assert (shortfall <= bound + 1e-4).all()


@given(graphs, decays)
def test_series_meets_its_tolerance_on_any_graph(shape, decay):
    adjacency = random_graph(*shape)
    seeds, terms = np.arange(min(len(adjacency), 32)), terms_bound(decay, 1e-3)
    rows = series_rows(steps_of(adjacency, decay).T.tocsr(), seeds, plain_series(decay, terms)).T
    errors = np.abs(rows - katz(adjacency, decay)[seeds]).sum(axis=1)
    assert errors.max() <= 1e-3 / (1 - decay)


@given(graphs, decays)
def test_column_sums(shape, decay):
    adjacency = random_graph(*shape)
    sums = column_sums(steps_of(adjacency, decay).astype(float), decay, 1e-7)
    np.testing.assert_allclose(sums, katz(adjacency, decay).sum(axis=0), rtol=1e-5)


def test_a_graph_that_mixes_fast_needs_fewer_terms_than_the_bound():
    backward = steps_of(random_graph(200, 0, 0.2), 0.85).T.tocsr()
    assert len(shortest_series(backward, 0.85, SERIES_TOLERANCE)) < terms_bound(0.85, 1e-2) / 3


def test_a_graph_that_mixes_slowly_gets_a_short_series_that_is_still_accurate():
    ring = np.roll(np.eye(200), 1, axis=1) + np.roll(np.eye(200), -1, axis=1)
    backward = steps_of(ring, 0.85).T.tocsr()
    terms = shortest_series(backward, 0.85, SERIES_TOLERANCE)
    rows = series_rows(backward, np.arange(3), terms).T
    assert len(terms) <= 11
    assert np.abs(rows - katz(ring, 0.85)[:3]).sum(axis=1).max() <= SERIES_TOLERANCE / 0.15


@pytest.mark.parametrize(("exact", "least_cosine"), [(True, 0.999), (False, 0.99)])
def test_sparse_pmi_rows_agree_with_a_dense_inverse(exact, least_cosine):
    adjacency = random_graph(600, 1, 0.005)
    adjacency += adjacency.T + np.roll(np.eye(600), 1, axis=1)
    options = fill(KatzOptions, {"decay": 0.75, "pmi": "plain"})
    no_concepts = np.zeros(600, bool)
    affinities = Affinities.of(
        steps_of(adjacency, 0.75), no_concepts, options | {"exact": exact}, False
    )
    seeds = np.arange(0, 600, 20)
    expected = unit(positive_pmi(katz(adjacency, 0.75)))[seeds]
    assert (affinities.sparse_rows(seeds).toarray() * expected).sum(axis=1).min() > least_cosine
