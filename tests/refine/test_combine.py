import numpy as np
import pytest
from graphs import cosines, lexicon_of, norms_of, random_pairs, tiny_wordnet, unit
from hypothesis import given
from hypothesis import strategies as st

import lexspace
from lexspace import Vectors, align, combine
from lexspace.core.provenance import Provenance, Source

KEYS = [f"w{i}" for i in range(600)]


def view_of(truth, rows, dim, seed):
    """The same words, seen in another basis and with noise."""
    rng = np.random.default_rng(seed)
    matrix = truth[rows] @ np.linalg.qr(rng.normal(size=(dim, dim)))[0][: truth.shape[1]]
    return Vectors([KEYS[row] for row in rows], matrix + rng.normal(0, 0.1, matrix.shape))


@pytest.fixture(scope="module")
def truth():
    rng = np.random.default_rng(0)
    return rng.normal(size=(30, 16))[np.arange(600) % 30] + rng.normal(0, 0.2, (600, 16))


@given(st.floats(0.1, 10), st.integers(0, 99))
def test_without_reduction_a_cosine_is_the_weighted_mean_of_the_sources(weight, seed):
    first, second = (np.random.default_rng([seed, dim]).normal(size=(20, dim)) for dim in (3, 5))
    both = combine(Vectors(KEYS[:20], first), Vectors(KEYS[:20], second), weights=[weight, 1])
    expected = (weight * cosines(first) + cosines(second)) / (weight + 1)
    np.testing.assert_allclose(cosines(both.matrix), expected, atol=1e-4)


@pytest.mark.parametrize(
    "spans", [[(0, 400), (200, 600)], [(0, 250), (150, 450), (350, 600)]], ids=["two", "chain"]
)
def test_words_that_no_source_knows_together_find_each_other(truth, spans):
    sources = [view_of(truth, range(*span), 20 + seed, seed) for seed, span in enumerate(spans)]
    both = combine(*sources, dim=16)
    assert list(both.keys) == KEYS
    nearest = cosines(both.matrix)[:150, 450:].argmax(axis=1) + 450
    assert np.mean(nearest % 30 == np.arange(150) % 30) > 0.95


def test_keys_match_by_the_one_rule_and_none_is_lost():
    first = Vectors(["sweden", "ice cream", "apple"], np.eye(3))
    second = Vectors(["Sweden", "ice_cream", "Apple", "apple", "new"], np.eye(5))
    assert list(combine(first, second).keys) == [*first.keys, "Apple", "new"]
    assert len(combine(first, second, match="exact")) == 7


def test_an_acronym_does_not_colour_the_word_spelled_like_it():
    graph = lexspace.embed(tiny_wordnet())
    both = combine(
        graph, Vectors(["who", "whom", "car", "hot", "wheel"], np.eye(5)[[0, 0, 1, 2, 3]])
    )
    assert both.similarity("who", "whom") == pytest.approx(1)
    assert both.similarity("WHO", "health agency") > 0.8 > both.similarity("who", "health agency")


def test_credit_is_carried_and_a_combination_counts_as_its_parts():
    sources = [Source(name, f"by {name}", "cite") for name in "abc"]
    a, b, c = (Vectors(["x", "y"], np.eye(2), Provenance((source,))) for source in sources)
    provenance = combine(combine(a, b), c).provenance
    assert list(provenance.sources) == sources
    assert provenance.steps[-1].options["weights"] == [2, 1]


def test_what_cannot_be_combined_is_refused():
    one, other = Vectors(["a"], [[1]]), Vectors(["b"], [[1]])
    with pytest.raises(lexspace.InputError, match=r"shares no word.*'b'.*'a'"):
        combine(one, other)
    with pytest.raises(lexspace.OptionError, match="weights must be above 0"):
        combine(one, one, weights=[1, 0])


@pytest.mark.parametrize("weights", [["3,1"], ["3", "1"]])
def test_the_command_takes_weights_either_way(cli, tmp_path, weights):
    paths = [tmp_path / name for name in ("a.vec", "b.vec", "out.vec")]
    Vectors(["x", "y"], [[1, 0], [1, 0]]).save(paths[0])
    Vectors(["x", "y"], np.eye(2)).save(paths[1])
    cli("combine", *paths[:2], "--weights", *weights, "-o", paths[2])
    assert lexspace.load_vectors(paths[2]).similarity("x", "y") == pytest.approx(0.75)


def test_norms_and_other_lexicons_count_apart_as_far_as_they_share_words():
    def steps(size, **options):
        norms = norms_of(np.roll(np.eye(size), 1, axis=1))
        vectors = lexspace.embed(lexicon_of(random_pairs(size, 2)), norms, dim=8, **options)
        return vectors.provenance.steps

    assert steps(50)[-1].options["weights"] == [0.01, 0.01, 1]
    assert steps(2000)[-1].options["weights"] == [1, 1, 1]
    assert [step.operation for step in steps(50, join="combine")] == ["katz", "katz", "combine"]
    assert [step.operation for step in steps(50, join="merge")] == ["katz"]


def test_align_undoes_a_rotation_and_reports_what_changed(truth):
    old = Vectors(KEYS[:500], truth[:500])
    changed = truth.copy()
    changed[77] *= -1
    rotation = np.linalg.qr(np.random.default_rng(1).normal(size=(16, 16)))[0]
    aligned = align(Vectors(KEYS[2:503], changed[2:503] @ rotation), old)
    np.testing.assert_allclose(aligned.matrix, changed[2:503], atol=1e-3)
    findings = aligned.provenance.steps[-1].findings
    assert (findings["added"], findings["removed"]) == (KEYS[500:503], ["w0", "w1"])
    assert next(iter(findings["most_moved"])) == "w77"


def test_a_new_release_lands_on_the_last():
    pairs = random_pairs(400, 5, groups=8)
    old = lexspace.embed(lexicon_of(pairs), dim=8, polish=0)
    new = lexspace.embed(
        lexicon_of([*pairs[20:], ("w1", "new")]), dim=8, polish=0, seed=5, align_to=old
    )
    rows = new.vocabulary.rows(old.keys)
    assert np.median((unit(old.matrix) * unit(new.matrix[rows])).sum(axis=1)) > 0.98


def test_large_sources_are_centred_and_their_strongest_directions_turned_down():
    rng, keys = np.random.default_rng(0), [f"w{i}" for i in range(1500)]
    first, second = (rng.normal(1, 1, (1500, dim)) * np.arange(1, dim + 1) for dim in (6, 4))
    side_by_side = np.hstack([unit(unit(m) - unit(m).mean(axis=0)) for m in (first, second)])
    _, lengths, axes = np.linalg.svd(side_by_side, full_matrices=False)
    expected = unit(side_by_side @ axes[:5].T * (lengths[:5] ** 2) ** -0.09)
    expected -= expected.mean(axis=0) / 2
    both = combine(Vectors(keys, first), Vectors(keys, second), dim=5)
    assert np.abs(cosines(both.matrix) - cosines(expected)).max() < 1e-3


def test_large_sources_place_a_word_that_only_one_of_them_has():
    rng, keys = np.random.default_rng(0), [f"w{i}" for i in range(2000)]
    truth = rng.normal(size=(2000, 12)) + 2  # a shared offset, as text vectors have
    text, graph = (truth @ np.linalg.qr(rng.normal(size=(12, 12)))[0] for _ in range(2))
    both = combine(Vectors(keys[:1800], text[:1800]), Vectors(keys[200:], graph[200:]), dim=12)
    centred = unit(truth) - unit(truth).mean(axis=0)
    errors = (cosines(both.matrix) - cosines(centred))[:200, 1800:]
    assert np.abs(errors).mean() < 0.05


def test_a_missing_part_is_predicted_by_ridge_regression_and_a_rotation():
    rng = np.random.default_rng(0)
    first, second = unit(rng.normal(size=(41, 4))), unit(rng.normal(size=(40, 3)))
    cross = first[:40].T @ second
    left, _, right = np.linalg.svd(cross, full_matrices=False)
    ridge = np.linalg.solve(first[:40].T @ first[:40] + 0.1 * 40 / 4 * np.eye(4), cross)
    filled = np.vstack([second, first[40] @ (ridge + 0.3 * left @ right)])
    both = combine(Vectors(KEYS[:41], first), Vectors(KEYS[:40], second))
    assert np.abs(cosines(both.matrix) - cosines(np.hstack([first, filled]))).max() < 1e-4


def test_keys_that_moved_do_not_turn_the_rest_in_align():
    rng = np.random.default_rng(0)
    old = unit(rng.normal(size=(100, 8)))
    new = np.vstack([rng.normal(size=(30, 8)), old[30:]])
    aligned = align(Vectors(KEYS[:100], new), Vectors(KEYS[:100], old))
    assert np.abs(aligned.matrix[30:] - old[30:]).max() < 0.01
