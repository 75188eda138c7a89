"""The steps of the default Katz recipe, each against its formula."""

import numpy as np
from graphs import cosines, katz, lexicon_of, random_pairs, unit

from lexspace.core.options import fill
from lexspace.graph.build import build_graph
from lexspace.linalg.scaling import rows_summing_to
from lexspace.methods.contract import Run
from lexspace.methods.katz.blocks import sparse_rows
from lexspace.methods.katz.landmarks import choose_landmarks
from lexspace.methods.katz.options import KatzOptions
from lexspace.methods.katz.reduce import reduce_rows
from lexspace.methods.katz.rows import Affinities


def affinities_of(size, is_concept):
    adjacency = build_graph(lexicon_of(random_pairs(size, 3, groups=4)), {}).matrix
    steps, options = rows_summing_to(adjacency, 0.85), fill(KatzOptions)
    return Affinities.of(steps, is_concept, options, True, True, "cpu"), adjacency.toarray()


def test_smoothed_ppmi():
    is_concept = np.arange(30) % 3 == 0
    affinities, adjacency = affinities_of(30, is_concept)
    paths = katz(adjacency, 0.85)
    sums = paths.sum(axis=0)
    ratios = 30 * paths / sums.sum() / (sums**0.6 / (sums**0.6).sum())
    expected = np.log2(np.maximum(ratios, 1)) ** 0.5 * sums**0.2 * np.where(is_concept, 3, 1)
    assert np.allclose(affinities.dense_rows(np.arange(30)), unit(expected), atol=2e-3)


def test_landmarks_are_the_best_connected_nodes_and_words_come_first():
    strengths, is_concept = np.array([1.0, 5, 9, 4]), np.array([False, False, True, False])
    assert choose_landmarks(strengths, is_concept, np.zeros(4, int), 2, dim=1).tolist() == [1, 3]


def test_pca_gives_less_weight_to_rows_in_dense_regions():
    affinities, _ = affinities_of(60, np.zeros(60, bool))
    nodes = np.arange(60)
    rows = sparse_rows(affinities, nodes, None).toarray()
    density = np.maximum(rows @ rows.sum(axis=0), 1)
    scaled = rows / np.sqrt(density)[:, None]
    axes = np.linalg.svd(scaled, full_matrices=False)[2][:6]
    _, found = reduce_rows(
        affinities, nodes, nodes[:0], np.zeros(60, bool), fill(KatzOptions), Run(6)
    )
    assert np.abs(cosines(found) - cosines(rows @ axes.T)).max() < 1e-3
