"""The sparse kernels against SciPy, and PCA against scikit-learn."""

import numpy as np
import pytest
from graphs import cosines
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, vstack
from sklearn.decomposition import PCA

from lexspace.linalg import panels
from lexspace.linalg.panels import PANEL_WIDTH, gram_product, new_panel, product
from lexspace.linalg.pca import sparse_pca
from lexspace.linalg.scaling import scale_columns
from lexspace.linalg.transpose import transposed_stack
from lexspace.runtime.threads import limit_threads


def sparse(rows, columns, rng):
    values = rng.normal(size=(rows, columns)) * (rng.random((rows, columns)) < 0.2)
    return csr_array(values.astype(np.float32))


def panel_of(rows, rng):
    panel = new_panel(rows)
    panel[:] = rng.normal(size=panel.shape)
    return panel


@given(st.integers(1, 40), st.integers(1, 40), st.integers(1, 70), st.integers(0, 99))
def test_products(rows, columns, width, seed):
    rng = np.random.default_rng(seed)
    matrix, dense = sparse(rows, columns, rng), rng.normal(size=(columns, width)).astype("f4")
    np.testing.assert_allclose(product(matrix, dense), matrix @ dense, atol=1e-4)
    np.testing.assert_allclose(gram_product(matrix, dense), matrix.T @ (matrix @ dense), atol=1e-3)


def test_a_product_cut_into_short_calls_is_the_same(monkeypatch):
    rng = np.random.default_rng(0)
    matrix, dense = sparse(50, 30, rng), rng.normal(size=(30, 5)).astype("f4")
    whole = product(matrix, dense)
    monkeypatch.setattr(panels, "_ENTRIES_PER_CALL", 7)
    assert np.array_equal(product(matrix, dense), whole)


def test_relax_is_a_gauss_seidel_sweep_with_signed_noise():
    rng = np.random.default_rng(0)
    matrix, panel = sparse(20, 20, rng) * np.float32(0.2), panel_of(20, rng)
    amplitudes = np.where(np.arange(20) % 3, 0.5, 0).astype("f4")
    signs = rng.integers(2**32, size=20, dtype=np.uint32)
    expected, dense = panel.astype(float), matrix.toarray()
    for row in np.flatnonzero(amplitudes):
        bits = np.array([int(signs[row]) >> lane & 1 for lane in range(PANEL_WIDTH)])
        expected[row] = dense[row] @ expected + amplitudes[row] * (2 * bits - 1)
    panels.gauss_seidel(matrix, panel, amplitudes, signs)
    np.testing.assert_allclose(panel, expected, atol=1e-5)


@pytest.mark.parametrize("rows", [40, 500])  # solved whole, and by iteration
def test_pca_agrees_with_scikit_learn(rows):
    rng = np.random.default_rng(0)
    dense = np.maximum(rng.normal(size=(rows, 12)) @ rng.normal(size=(12, 200)) - 1, 0)
    found = sparse_pca(csr_array(dense.T.astype("f4")), 8, centring=np.ones(rows), passes=6, seed=0)
    peer = PCA(8, svd_solver="full").fit(dense)
    np.testing.assert_allclose(cosines(found.scores), cosines(peer.transform(dense)), atol=2e-3)
    alignment = np.abs(np.sum(found.axes() * peer.components_.T, axis=0))
    np.testing.assert_allclose(alignment, 1, atol=1e-3)


def test_pca_beyond_the_rank_gives_zero_columns():
    dense = np.tile(np.eye(3, 10), (100, 1))
    found = sparse_pca(csr_array(dense.T.astype("f4")), 6, centring=np.zeros(300), passes=3, seed=0)
    np.testing.assert_allclose(found.scores @ found.scores.T, dense @ dense.T, atol=1e-3)
    assert not found.scores[:, 3:].any()


@given(st.lists(st.integers(0, 9), min_size=1, max_size=7), st.integers(1, 30), st.integers(1, 5))
def test_transposed_stack_is_scipys_on_any_number_of_threads(heights, width, threads):
    rng = np.random.default_rng(width)
    parts = [sparse(height, width, rng) for height in heights]
    with limit_threads(threads):
        found = transposed_stack(parts)
    expected = vstack(parts).T.tocsr()
    assert found.shape == expected.shape
    for name in ("indptr", "indices", "data"):
        assert np.array_equal(getattr(found, name), getattr(expected, name))


def test_scale_columns():
    rng = np.random.default_rng(0)
    matrix, factors = sparse(2000, 900, rng), rng.random(900, np.float32)
    expected = matrix.toarray() * factors
    scale_columns(matrix, factors)
    assert np.array_equal(matrix.toarray(), expected)
