import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from peers import gensim

from lexspace.linalg import topk
from lexspace.linalg.topk import pair_cosines, top_k
from lexspace.runtime.threads import limit_threads


def plain_cosines(matrix, queries):
    matrix, queries = matrix.astype(float), queries.astype(float)
    scale = np.outer(np.linalg.norm(queries, axis=1), np.linalg.norm(matrix, axis=1))
    return queries @ matrix.T / np.where(scale > 0, scale, np.nan)


def random_matrix(rows, dim=20, seed=0):
    return np.random.default_rng(seed).standard_normal((rows, dim), np.float32)


@pytest.fixture
def small_tiles(monkeypatch):
    monkeypatch.setitem(topk._SHAPES, "cpu", topk._Shape(queries=40, tile=16, span=100, pairs=7))


@given(st.integers(0, 999), st.integers(1, 250), st.sampled_from([1, 5, 90]), st.integers(1, 30))
def test_agrees_with_sorting_every_cosine(seed, rows, queries, k):
    # Small integers make many ties and zero rows, and keep every sum exact.
    random = np.random.default_rng(seed)
    matrix = random.integers(-2, 3, (rows, 3)).astype(np.float32)
    asked = random.integers(-2, 3, (queries, 3)).astype(np.float32)
    among = random.permutation(rows)[: rows // 2 + 1] if seed % 2 else None
    exclude = random.integers(0, rows, (queries, 2))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(topk._SHAPES, "cpu", topk._Shape(queries=40, tile=16, span=100, pairs=7))
        found = top_k(matrix, asked, k, among=among, exclude=exclude)

    pool = range(rows) if among is None else sorted(among)
    for query, cosines in enumerate(plain_cosines(matrix, asked).astype(np.float32)):
        allowed = [r for r in pool if r not in exclude[query] and not np.isnan(cosines[r])]
        best = sorted(allowed, key=lambda row: -cosines[row])[:k]
        assert found.rows[query].tolist() == best + [-1] * (min(k, len(pool)) - len(best))
        assert found.cosines[query, : len(best)] == pytest.approx(cosines[best], abs=1e-6)
        assert np.isnan(found.cosines[query, len(best) :]).all()


def test_agrees_with_gensim_across_tiles():
    matrix = random_matrix(40_000)
    rival = gensim().KeyedVectors(20)
    rival.add_vectors(list(range(len(matrix))), matrix)
    found = top_k(matrix, matrix[:70], 10, exclude=np.arange(70)[:, None])
    for query in range(70):
        rows, cosines = zip(*rival.most_similar(query), strict=True)
        assert found.rows[query].tolist() == list(rows)
        assert found.cosines[query] == pytest.approx(cosines, abs=1e-6)


def test_equal_vectors_come_in_row_order_whatever_the_batch_or_threads(small_tiles):
    matrix = random_matrix(333, dim=300)
    matrix[3::7] = matrix[3]
    queries = matrix[3] + random_matrix(90, dim=300, seed=1) / 4
    expected = list(range(3, 333, 7))[:12]
    with limit_threads(3):
        together = top_k(matrix, queries, 12)
    alone = top_k(matrix, queries[17:18], 12)
    assert together.rows.tolist() == [expected] * 90
    assert alone.rows.tolist() == [expected]
    assert np.array_equal(alone.cosines[0], together.cosines[17])


def test_rows_that_keep_improving(small_tiles):
    angles = np.linspace(3, 0, 500)
    matrix = np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32)
    assert top_k(matrix, matrix[-1:], 3).rows.tolist() == [[499, 498, 497]]


def test_one_query_does_not_copy_a_mapped_matrix(tmp_path):
    np.save(tmp_path / "m.npy", random_matrix(20_000, dim=100))
    matrix = np.load(tmp_path / "m.npy", mmap_mode="r")
    tracemalloc.start()
    found = top_k(matrix, matrix[[7]], 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.rows.tolist() == [[7]]
    assert peak < matrix.nbytes / 5


def test_nothing_to_ask_or_to_search():
    matrix = random_matrix(5)
    assert top_k(matrix, matrix[:0], 3).rows.shape == (0, 3)
    assert top_k(matrix, matrix, 3, among=np.array([], int)).rows.shape == (5, 0)


def test_pair_cosines():
    first, second = random_matrix(50, 300), random_matrix(50, 300, seed=1)
    expected = plain_cosines(first, second).diagonal()
    assert pair_cosines(first, second) == pytest.approx(expected, abs=1e-6)
    assert pair_cosines(first, first).tolist() == [1] * 50


def test_cuda_agrees_with_the_cpu():
    if not pytest.importorskip("cupy").cuda.is_available():
        pytest.skip("needs a CUDA device")
    matrix = random_matrix(300_000, dim=50)
    matrix[5], matrix[200_000] = 0, matrix[7]
    for count in (1, 200):
        options = {"among": np.arange(2, len(matrix)), "exclude": np.arange(count)[:, None]}
        on_cpu = top_k(matrix, matrix[:count], 10, **options)
        on_gpu = top_k(matrix, matrix[:count], 10, **options, device="cuda")
        assert (on_gpu.rows == on_cpu.rows).mean() > 0.995
        assert on_gpu.cosines == pytest.approx(on_cpu.cosines, abs=1e-5, nan_ok=True)
