import itertools

import numpy as np
import pytest
from graphs import (
    clique,
    cosines,
    katz,
    lexicon_of,
    norms_of,
    positive_pmi,
    random_pairs,
    stochastic,
    tiny_wordnet,
    unit,
)
from sklearn.decomposition import PCA

import lexspace
from lexspace.runtime import memory


def in_order(vectors, size):
    return vectors.matrix[vectors.vocabulary.rows(f"w{i}" for i in range(size))]


@pytest.fixture(scope="module")
def counts():
    rng = np.random.default_rng(0)
    groups = np.arange(150) % 6
    chance = np.where(groups[:, None] == groups, 0.4, 0.02)
    return rng.integers(1, 30, (150, 150)) * (rng.random((150, 150)) < chance)


def de_deyne(counts):
    counts = counts * (1 - np.eye(len(counts)))
    return unit(positive_pmi(katz(positive_pmi(stochastic(counts)), 0.75)))


def test_full_rows_give_de_deynes_cosines(counts):
    vectors = lexspace.embed(norms_of(counts), preset="paper", dim="full")
    assert vectors.dim == 150
    np.testing.assert_allclose(
        cosines(in_order(vectors, 150)), cosines(de_deyne(counts)), atol=1e-5
    )


def test_the_paper_preset_is_a_dense_inverse_and_pca(counts):
    vectors = lexspace.embed(norms_of(counts), preset="paper", dim=5)
    expected = PCA(5, svd_solver="full").fit_transform(de_deyne(counts))
    np.testing.assert_allclose(cosines(in_order(vectors, 150)), cosines(expected), atol=0.01)


def test_the_paper_preset_keeps_cues_only_and_the_default_keeps_responses(counts):
    counts = counts.copy()
    counts[7] = 0
    assert "w7" not in lexspace.embed(norms_of(counts), preset="paper", dim=5)
    assert "w7" in lexspace.embed(norms_of(counts), dim=5)
    assert "w8" not in lexspace.embed(norms_of(counts), dim=5, exclude=["W8"])


@pytest.mark.parametrize("options", [{}, {"anchors": 300}, {"anchors": 300, "exact": True}])
def test_planted_groups_are_recovered(options):
    vectors = lexspace.embed(lexicon_of(random_pairs(1200, 6, groups=20)), dim=32, **options)
    similar = cosines(in_order(vectors, 1200)) - 2 * np.eye(1200)
    assert np.mean(similar.argmax(axis=1) % 20 == np.arange(1200) % 20) > 0.95


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_exact_rows_land_where_they_would_as_anchors(preset):
    lexicon = lexicon_of(random_pairs(600, 6, groups=6))
    options = {"dim": 5, "exact": True, "blend": 0.0, "polish": 0, "preset": preset}
    few, every = (
        in_order(lexspace.embed(lexicon, anchors=a, **options), 600) for a in (400, "all")
    )
    assert np.abs(cosines(few) - cosines(every)).mean() < 0.03


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_words_of_small_components_are_nearest_their_own_neighbours(preset):
    islands = []
    for island in range(60):
        names = [f"i{island}-{member}" for member in range(2 + island % 5)]
        islands += clique(names) if island % 2 else itertools.pairwise(names)
    lexicon = lexicon_of(random_pairs(900, 4, groups=9) + islands)
    vectors = lexspace.embed(lexicon, dim=100, preset=preset)
    similar, homes = cosines(vectors.matrix), np.array([key.split("-")[0] for key in vectors.keys])
    for pair in islands:
        one, other = vectors.vocabulary.rows(pair)
        assert similar[one, homes != homes[one]].max() < similar[one, other] < 0.99999


def test_a_dead_end_that_is_no_anchor_stays_near_the_word_that_leads_to_it():
    pairs = [*random_pairs(500, 5, groups=5), ("w3", "end")]
    vectors = lexspace.embed(lexspace.load_lexicon(pairs, directed=True), dim=16, anchors=200)
    assert vectors.neighbors("end", 1)[0][0] == "w3"


@pytest.mark.parametrize("exact", [False, True])
def test_a_seed_gives_the_same_vectors_on_any_number_of_threads(exact):
    lexicon = lexicon_of(random_pairs(1500, 3, groups=10))
    options = {"dim": 70, "anchors": 1100, "exact": exact}
    one, three = (lexspace.embed(lexicon, threads=threads, **options) for threads in (1, 3))
    assert np.array_equal(one.matrix, three.matrix)
    assert not np.allclose(one.matrix, lexspace.embed(lexicon, seed=1, **options).matrix)


def test_nodes_choose_what_comes_out_of_one_space():
    words, both = (lexspace.embed(tiny_wordnet(), nodes=n, dim=8) for n in ("words", "all"))
    concepts = lexspace.embed(tiny_wordnet(), nodes="concepts", dim=8)
    assert set(both.keys) == {*words.keys, *concepts.keys}
    assert "car-n" in concepts.keys and "car-n" not in words.keys
    np.testing.assert_allclose(words["car"], both["car"], atol=1e-6)


def test_provenance_holds_the_settings_and_no_path(tmp_path):
    (tmp_path / "drop.txt").write_text("lorry\n")
    step = lexspace.embed(tiny_wordnet(), seed=3, exclude=tmp_path / "drop.txt").provenance.steps[0]
    assert (step.operation, step.options["seed"]) == ("katz", 3)
    assert step.findings["excluded"]["words"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dim": 0}, "dim must be at least 1"),
        ({"decay": 1.0}, "decay must be from 0 to 0.99"),
        ({"device": "cuda"}, "katz does not take device='cuda'"),
        ({"window": 3}, "katz does not take window="),
        ({"method": "walk", "dim": "full"}, "walk does not take dim='full'"),
        ({"relations": ["cousin"]}, "no relation 'cousin'.*hypernym"),
        ({"responses": "R2"}, "no association norms"),
        ({"preset": "best"}, "preset must be one of"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(lexspace.OptionError, match=message):
        lexspace.embed(tiny_wordnet(), **options)


@pytest.mark.parametrize("method", ["katz", "walk", "sme"])
def test_work_that_cannot_fit_is_refused_with_an_estimate(monkeypatch, method):
    monkeypatch.setattr(memory, "_ALWAYS_FITS", 0)
    monkeypatch.setattr(memory, "available_bytes", lambda: 1000)
    with pytest.raises(lexspace.ResourceError, match=r"needs about [\d.]+ .B.*dim="):
        lexspace.embed(lexicon_of(random_pairs(100, 3)), method=method)


@pytest.mark.slow
def test_all_of_wordnet(wordnet, catalog_folder):
    vectors = lexspace.embed(wordnet)
    assert (len(vectors), vectors.dim) == (147_306, 300)
    assert lexspace.evaluate(vectors, lexspace.development_sets()).mean() > 67.5
    assert "norway" in [row[0] for row in vectors.neighbors("sweden", 20)]
