"""The polish's kernels against plain statements of their maths, and what it is for."""

import numpy as np
import pytest
from graphs import lexicon_of, random_pairs, unit

import lexspace
from lexspace.graph.build import build_graph
from lexspace.linalg.scaling import rows_summing_to
from lexspace.linalg.simd import aligned_zeros
from lexspace.methods.katz import contrast
from lexspace.methods.katz.contrast import BATCH, WALK
from lexspace.methods.katz.polish import START_POWER, draw_walks, train
from lexspace.methods.keys import node_keys
from lexspace.runtime.threads import limit_threads


def random_table(rows, width=32):
    table = aligned_zeros(rows, width)
    table[:] = unit(np.random.default_rng(0).normal(1, 1, table.shape))
    return table


def objective(vectors, nodes):
    scores = np.exp(vectors @ vectors.T / contrast.TEMPERATURE)
    total = 0.0
    for i in range(BATCH):
        others = np.flatnonzero(nodes != nodes[i])
        same_walk = others // WALK == i // WALK
        rival = contrast.NEGATIVE_WEIGHT * scores[i, others[~same_walk]].sum()
        near = scores[i, others[same_walk]]
        total += contrast.PAIR_WEIGHTS[i, others[same_walk]] @ np.log(near / (near + rival))
    return total


def test_gradients_are_those_of_the_objective():
    table, rng = random_table(40), np.random.default_rng(1)
    batches = rng.integers(40, size=(2, BATCH)).astype(np.int32)  # with repeated nodes
    found = aligned_zeros(2 * BATCH, 32)
    contrast.write_gradients(table, batches, found)
    for nodes, gradients in zip(batches, found.reshape(2, BATCH, 32), strict=True):
        vectors = table[nodes].astype(float)
        for step in 1e-6 * gradients * rng.random((5, BATCH, 32)) ** 4:
            change = objective(vectors + step, nodes) - objective(vectors - step, nodes)
            assert (gradients * step).sum() == pytest.approx(
                contrast.TEMPERATURE * change / 2, rel=0.03
            )


def test_a_step_is_adagrad_on_the_sphere():
    table, gradients = random_table(40), random_table(60)[::-1].copy()
    rows = np.random.default_rng(2).integers(40, size=60).astype(np.int32)
    expected, sums = table.astype(float), np.full(40, 4.0)
    for row, gradient in zip(rows, gradients, strict=True):
        tangent = gradient - (gradient @ expected[row]) * expected[row]
        sums[row] += tangent @ tangent
        expected[row] = unit((expected[row] + 0.5 * tangent / np.sqrt(sums[row]))[None])
    squares = np.full(40, 4, np.float32)
    for worker in range(2):
        contrast.apply_gradients(table, squares, rows, gradients, 0.5, worker, 2)
    np.testing.assert_allclose(table, expected, atol=1e-5)


def test_walks_follow_arcs_and_start_at_strong_nodes():
    graph = build_graph(lexicon_of([("a", "b", 9), ("b", "c", 1), ("c", "d", 1)]), {})
    steps = rows_summing_to(graph.matrix, 1)
    walks = draw_walks(steps, graph.strengths, node_keys(graph.lexicon, 0), 1000).reshape(-1, WALK)
    shares = graph.strengths**START_POWER
    assert np.bincount(walks[:, 0]) / len(walks) == pytest.approx(shares / shares.sum(), abs=0.02)
    counts = np.zeros((4, 4))
    np.add.at(counts, (walks[:, :-1], walks[:, 1:]), 1)
    assert counts / counts.sum(axis=1)[:, None] == pytest.approx(steps.toarray(), abs=0.05)


def test_training_gives_the_same_bits_on_any_number_of_threads():
    batches = np.random.default_rng(0).integers(20_000, size=(500, BATCH)).astype(np.int32)
    tables = [random_table(20_000) for _ in range(2)]
    for threads, table in zip((1, 3), tables, strict=True):
        with limit_threads(threads):
            train(table, batches)
    assert np.array_equal(*tables) and not np.allclose(tables[0], random_table(20_000))


def test_groups_are_recovered_in_the_sparse_half_of_a_graph():
    rng, size = np.random.default_rng(1), 4000
    heads = np.repeat(np.arange(size), np.where(np.arange(size) < size // 2, 4, 12))
    inside = heads // 50 * 50 + rng.integers(50, size=len(heads))
    tails = np.where(rng.random(len(heads)) < 0.8, inside, rng.integers(size, size=len(heads)))
    lexicon = lexicon_of((f"w{a}", f"w{b}") for a, b in zip(heads, tails, strict=True))
    vectors = lexspace.embed(lexicon, dim=128, anchors=1200)
    matrix = vectors[[f"w{node}" for node in range(size)]]
    nearest = np.argsort(-matrix[:500] @ matrix.T)[:, 1:11]
    assert np.mean(nearest // 50 == np.arange(500)[:, None] // 50) > 0.95


@pytest.mark.parametrize("dim", [1, 2, 3])
def test_vectors_keep_length_one_in_very_few_dimensions(dim):
    matrix = lexspace.embed(random_pairs(600, 5, groups=12), dim=dim).matrix
    assert np.allclose(np.linalg.norm(matrix, axis=1), 1)


def test_few_terms_of_an_ontology_have_a_twin(samples):
    matrix = lexspace.embed(samples / "obo" / "so.obo").matrix
    assert np.mean((matrix @ matrix.T - np.eye(len(matrix))).max(axis=1) > 0.99) < 0.01
