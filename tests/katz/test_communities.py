"""Local moving against NetworkX, and a node's gain against its definition."""

import networkx
import numpy as np
import pytest
from graphs import clique, lexicon_of, unit
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import lexspace
from lexspace.linalg.scaling import rows_summing_to
from lexspace.methods.katz.communities import (
    CODE_LENGTH,
    MEAN_WEIGHT,
    OWN_CODE_LENGTH,
    PARTITIONS,
    SMALL,
    Communities,
    clarity,
    codes,
)
from lexspace.methods.katz.louvain import RESOLUTION, find_communities
from lexspace.methods.keys import derive
from lexspace.runtime.threads import limit_threads


def links_of(graph):
    return csr_array(networkx.to_scipy_sparse_array(graph, dtype=np.float32))


def keys_of(size, seed=0):
    return derive(np.arange(size, dtype=np.uint64), seed)


def communities_of(graph):
    links = links_of(graph)
    return Communities.of(links, rows_summing_to(links, 1), keys_of(len(graph)))


@given(st.integers(4, 12), st.integers(6, 20), st.integers(0, 99))
def test_each_clique_of_a_ring_is_a_community(count, size, seed):
    graph = networkx.ring_of_cliques(count, size)
    labels = find_communities(links_of(graph), keys_of(len(graph), seed))
    cliques = np.array(graph) // size
    assert np.array_equal(labels[:, None] == labels, cliques[:, None] == cliques)


@pytest.mark.parametrize("seed", range(3))
def test_the_modularity_is_close_to_networkxs(seed):
    graph = networkx.planted_partition_graph(20, 30, 0.3, 0.008, seed)
    for number, (head, tail) in enumerate(graph.edges):
        graph[head][tail]["weight"] = 1 + number % 3
    labels = find_communities(links_of(graph), keys_of(len(graph), seed))
    ours = [np.array(graph)[labels == label].tolist() for label in np.unique(labels)]
    theirs = next(networkx.community.louvain_partitions(graph, resolution=RESOLUTION, seed=seed))
    found, expected = (
        networkx.community.modularity(graph, each, resolution=RESOLUTION) for each in (ours, theirs)
    )
    assert found > expected - 0.02


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=4, max_size=30))
def test_clarity_is_the_squared_overlap_over_the_padded_sizes(labels):
    first, second = np.array(labels).T
    expected = [
        np.sum((first == one) & (second == other)) ** 2
        / ((np.sum(first == one) + SMALL) * (np.sum(second == other) + SMALL))
        for one, other in labels
    ]
    assert np.allclose(clarity(first, second), expected)


def test_only_clear_communities_count():
    planted = networkx.planted_partition_graph(20, 40, 0.3, 0.003, 0)
    assert communities_of(planted).weights.min() > 0.9
    for graph in (networkx.gnm_random_graph(800, 4000, 0), networkx.balanced_tree(3, 5)):
        assert not communities_of(graph).weights.any()


def test_codes_have_length_one_and_are_nearly_orthogonal():
    found = codes(keys_of(50), 3001)
    assert np.abs(found @ found.T - np.eye(50)).max() < 0.08


@given(st.integers(1, 70), st.integers(0, 99))
def test_a_node_gains_the_means_and_codes_of_its_communities(dim, seed):
    rng, graph = np.random.default_rng(seed), networkx.gnm_random_graph(60, 200, seed)
    weights = (rng.random(60) * (rng.random(60) < 0.7)).astype(np.float32)
    communities = communities_of(graph)._replace(weights=weights)
    table, nodes = rng.normal(size=(60, 96)).astype(np.float32), rng.permutation(60)[:40]
    vectors = unit(rng.normal(size=(40, dim))).astype(np.float32)
    members, expected = communities.members.toarray() > 0, vectors.astype(float)
    assert (members.sum(axis=1) == PARTITIONS).all()
    for row, node in enumerate(nodes):
        own = np.flatnonzero(members[node])
        mean = np.mean([table[members[:, each], :dim].mean(axis=0) for each in own], axis=0)
        code = codes(communities.community_keys[own], dim).sum(axis=0) / PARTITIONS**0.5
        expected[row] += weights[node] * (MEAN_WEIGHT * mean + CODE_LENGTH * code)
    expected += OWN_CODE_LENGTH * weights[nodes, None] ** 0.5 * codes(keys_of(60)[nodes], dim)
    communities.add_to(vectors, nodes, table)
    assert np.allclose(vectors, unit(expected), atol=1e-4)


def test_groups_are_told_apart_within_their_families_on_any_number_of_threads():
    rng, size, group = np.random.default_rng(0), 4800, 30
    heads = np.repeat(np.arange(size), 6)
    spans = rng.choice([group, 8 * group, size], len(heads), p=[0.55, 0.3, 0.15])
    tails = heads // spans * spans + rng.integers(spans)
    lexicon = lexicon_of((f"w{a}", f"w{b}") for a, b in zip(heads, tails, strict=True))
    words = [f"w{node}" for node in range(size)]
    matrix = lexspace.embed(lexicon, dim=32, anchors=1200)[words]
    nearest = np.argsort(-matrix[:600] @ matrix.T)[:, 1:11]
    assert np.mean(nearest // group == np.arange(600)[:, None] // group) > 0.9
    with limit_threads(3):
        assert np.array_equal(lexspace.embed(lexicon, dim=32, anchors=1200)[words], matrix)


def test_a_growing_clique_counts_for_gradually_more():
    def weight(size):
        graph = networkx.Graph(clique(range(size)))
        graph.add_edges_from(networkx.path_graph(range(size, 2000)).edges)
        return communities_of(graph).weights[0]

    weights = [weight(size) for size in range(4, 18)]
    assert weights[0] == 0 and weights[-1] > 0.9
    assert np.abs(np.diff(weights)).max() < 0.2
