"""The steps of the default Katz recipe, each against its formula."""

import numpy as np
from graphs import cosines, katz, lexicon_of, random_pairs, unit

from lexspace.core.options import fill
from lexspace.graph.build import build_graph
from lexspace.linalg.scaling import rows_summing_to
from lexspace.methods.contract import Run
from lexspace.methods.katz.blocks import sparse_columns
from lexspace.methods.katz.landmarks import choose_landmarks, landmark_priorities
from lexspace.methods.katz.options import KatzOptions
from lexspace.methods.katz.reduce import reduce_rows
from lexspace.methods.katz.rows import Affinities
from lexspace.methods.katz.sketch import meeting_chances
from lexspace.methods.keys import node_keys


def affinities_of(size, is_concept):
    adjacency = build_graph(lexicon_of(random_pairs(size, 3, groups=4)), {}).matrix
    steps, options = rows_summing_to(adjacency, 0.85), fill(KatzOptions)
    return Affinities.of(steps, is_concept, options, True), adjacency.toarray()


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
    priorities = landmark_priorities(strengths, is_concept, np.arange(4, dtype=np.uint64))
    assert choose_landmarks(priorities, 2).tolist() == [1, 3]


def test_pca_gives_less_weight_to_rows_in_dense_regions():
    affinities, _ = affinities_of(60, np.zeros(60, bool))
    nodes = np.arange(60)
    rows = sparse_columns(affinities, nodes, None).T.toarray()
    density = rows @ rows.sum(axis=0)
    factors = (density + 0.1 * density.mean()) ** -0.5
    scaled, direction = rows * factors[:, None], unit((density * factors)[None]).T
    centred = scaled - direction @ (direction.T @ scaled)
    axes = np.linalg.svd(centred, full_matrices=False)[2][:6]
    _, found = reduce_rows(
        affinities, nodes, nodes[:0], np.ones(60, bool), fill(KatzOptions), Run(6)
    )
    assert np.abs(cosines(found) - cosines(centred @ axes.T)).max() < 1e-3


def test_meeting_chances_are_squared_lengths_of_walk_distributions():
    graph = build_graph(lexicon_of([*random_pairs(200, 3), ("a", "b"), ("b", "c")]), {})
    steps = rows_summing_to(graph.matrix, 1)
    dense = steps.toarray()
    sweep = np.linalg.solve(np.eye(len(dense)) - np.tril(dense), np.triu(dense))
    expected = (np.linalg.matrix_power(sweep, 10) ** 2).sum(axis=1)
    found = [meeting_chances(steps, node_keys(graph.lexicon, seed)) for seed in range(50)]
    assert np.allclose(np.mean(found, axis=0), expected, rtol=0.15)
