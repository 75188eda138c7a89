"""What every method must do, on graphs whose answer is known."""

from dataclasses import replace

import known_graphs
import numpy as np
import pytest

import lexspace
from lexspace.core.lexicon import Node
from lexspace.linalg.rows import unit_rows

pytestmark = pytest.mark.parametrize("method", ["katz", "walk", "sme"])


def embed(lexicon, method, **options):
    return lexspace.embed(lexicon, method=method, **{"dim": 32, "threads": 1, **options})


def cosines_and_groups(vectors):
    assert vectors.matrix.dtype == np.float32
    assert np.isfinite(vectors.matrix).all()
    assert np.abs(vectors.matrix).sum(axis=1).all()
    unit, groups = unit_rows(vectors.matrix), np.array([key[0] for key in vectors.keys])
    cosines = unit @ unit.T
    np.fill_diagonal(cosines, np.nan)
    return cosines, groups[:, None] == groups


def assert_nearest_is_of_own_group(vectors):
    cosines, same = cosines_and_groups(vectors)
    nearest = np.nanargmax(cosines, axis=1)
    assert [key for row, key in enumerate(vectors.keys) if not same[row, nearest[row]]] == []


@pytest.mark.parametrize("lexicon", [known_graphs.planted, known_graphs.norms])
def test_planted_groups_are_recovered(method, lexicon):
    vectors = embed(lexicon(), method)
    cosines, same = cosines_and_groups(vectors)
    assert_nearest_is_of_own_group(vectors)
    assert np.nanmean(cosines[same]) > cosines[~same].mean() + 0.3


@pytest.mark.parametrize(
    "make", [known_graphs.components, known_graphs.dead_ends, known_graphs.uneven_weights]
)
def test_every_word_is_nearer_to_its_neighbours_than_to_other_components(method, make):
    lexicon = make()
    vectors = embed(lexicon, method, dim=64)
    assert sorted(vectors.keys) == sorted(lexicon.words)
    cosines, same = cosines_and_groups(vectors)
    rows = vectors.vocabulary.rows(lexicon.names)
    linked = np.zeros_like(same)
    linked[rows[lexicon.edges.heads], rows[lexicon.edges.tails]] = True
    to_neighbours = np.where(linked | linked.T, cosines, -1).max(axis=1)
    assert (to_neighbours > np.where(same, -1, cosines).max(axis=1)).all()


@pytest.mark.parametrize(("nodes", "count"), [("words", 32), ("concepts", 16), ("all", 48)])
def test_words_concepts_or_both(method, nodes, count):
    vectors = embed(known_graphs.wordnet_like(), method, nodes=nodes)
    assert len(vectors) == count
    if nodes == "concepts":  # the lone concept has nothing of its group to be near
        rows = [row for row, key in enumerate(vectors.keys) if key != "d-0"]
        vectors = lexspace.Vectors([vectors.keys[row] for row in rows], vectors.matrix[rows])
    assert_nearest_is_of_own_group(vectors)


def test_bridges_carry_paths_but_get_no_vector(method):
    links = [(f"{g}{n}", f"{g}-bridge{n % 2}") for g in "abc" for n in range(4)]
    lexicon = known_graphs.word_graph([*links, *((f"{g}-bridge0", f"{g}-bridge1") for g in "abc")])
    types = np.array([Node.BRIDGE if "bridge" in n else Node.WORD for n in lexicon.names], np.uint8)
    vectors = embed(replace(lexicon, node_types=types), method)
    assert sorted(vectors.keys) == sorted(word for word, _ in links)
    assert_nearest_is_of_own_group(vectors)


def test_two_pairs_are_told_apart(method):
    vectors = embed(known_graphs.word_graph([("a0", "a1"), ("b0", "b1")]), method)
    assert vectors.dim == 4
    assert_nearest_is_of_own_group(vectors)


def test_three_words_and_one_with_only_a_loop(method):
    vectors = embed(known_graphs.word_graph([("a", "b"), ("b", "c"), ("z", "z")]), method)
    cosines_and_groups(vectors)
    assert (vectors.keys[0], sorted(vectors.keys), vectors.dim) == ("b", ["a", "b", "c"], 3)


def test_a_seed_repeats(method):
    first, second = (embed(known_graphs.planted(), method, seed=3, threads=n) for n in (1, 2))
    assert first.keys == second.keys
    np.testing.assert_allclose(*(cosines_and_groups(v)[0] for v in (first, second)), atol=1e-3)


@pytest.mark.parametrize("make", [known_graphs.wordnet_like, known_graphs.norms])
def test_the_paper_preset_takes_any_lexicon(method, make):
    short = {"epochs": 3, "batches": 20, "rate": 0.05} if method == "sme" else {}
    vectors = embed(make(), method, preset="paper", **short)
    cosines, same = cosines_and_groups(vectors)
    assert sorted(vectors.keys) == sorted(make().words)
    assert np.nanmean(cosines[same]) > cosines[~same].mean()


@pytest.mark.parametrize("pairs", [["ab"], ["ab", "bc", "ca", "cd"]])
def test_the_paper_preset_takes_a_tiny_lexicon(method, pairs):
    vectors = embed([tuple(pair) for pair in pairs], method, preset="paper")
    assert sorted(vectors.keys) == sorted(set("".join(pairs)))
    assert np.isfinite(vectors.matrix).all()
