"""Names, inflected forms and opposites, in `combine`, `retrofit` and `aim`."""

import numpy as np
import pytest
from graphs import tiny_wordnet, unit
from hypothesis import given
from hypothesis import strategies as st

import lexspace
from lexspace import Vectors
from lexspace.refine import specialise as special
from lexspace.refine.forms import Forms, move_forms


def text_vectors(graph, near=(), far=()):
    """The graph's words at random, words `near` another, and unrelated ones."""
    rng = np.random.default_rng(0)
    rows = {key: rng.normal(size=60) for key in [*graph.keys, *far]}
    rows |= {key: rows[other] + 0.3 * rng.normal(size=60) for key, other in dict(near).items()}
    return lexspace.load_vectors(rows)


@pytest.fixture(scope="module")
def graph():
    return lexspace.embed(tiny_wordnet())


def test_a_name_keeps_its_meaning_and_a_capitalised_word_does_not_differ(graph):
    text = text_vectors(graph, {"Truck": "truck", "Kerry": "Wheel"}, ["Wheel", "Sweden"])
    both = lexspace.combine(graph, text)
    assert both.similarity("Truck", "truck") > 0.95
    assert both.similarity("Wheel", "Kerry") > 0.9 > 0.5 > both.similarity("Wheel", "wheel")
    assert both.similarity("Sweden", "sverige") > 0.3  # the lexicon's word is that name


@pytest.mark.parametrize("order", [1, -1])
def test_a_name_is_not_taken_for_a_common_word_that_the_text_lacks(graph, order):
    text = text_vectors(graph)
    keys = [key.title() if key in ("wheel", "sweden") else key for key in text.keys]
    both = lexspace.combine(*[graph, Vectors(keys, text.matrix)][::order])
    assert [key.lower() for key in both.keys].count("sweden") == 1
    assert {"wheel", "Wheel"} < set(both.keys)


@pytest.mark.parametrize("command", ["combine", "retrofit"])
def test_a_form_moves_with_its_lemma_if_it_resembles_it(graph, command):
    text = text_vectors(graph, {"cars": "car"}, ["autos"])

    def run(**options):
        other = graph if command == "combine" else tiny_wordnet()
        return getattr(lexspace, command)(text, other, **options)

    moved, left = run(), run(inflections=False)
    assert moved.similarity("cars", "car") > max(left.similarity("cars", "car"), 0.94)
    np.testing.assert_allclose(moved["autos"], left["autos"], atol=1e-6)


def test_a_form_that_the_users_list_links_goes_its_own_way():
    text = text_vectors(Vectors(["dog", "hound", "feet"], np.eye(3)), {"dogs": "dog"})
    fitted = lexspace.retrofit(text, [("dog", "hound"), ("dogs", "feet")], relation="synonym")
    assert fitted.similarity("dogs", "feet") > 0.6 > fitted.similarity("dogs", "hound")


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.floats(0, 0.5)), max_size=8))
def test_moving_forms_is_the_stated_sum(triples):
    before, after = np.random.default_rng(0).normal(size=(2, 6, 5)).astype(np.float32)
    change, expected = unit(after) - unit(before), unit(after)
    for form, lemma, share in triples:
        expected[form] += share * (change[lemma] - change[form])
    expected = unit(expected) * np.linalg.norm(after, axis=1, keepdims=True)
    forms, lemmas, shares = np.array(sorted(triples)).reshape(-1, 3).T
    move_forms(Forms(forms.astype(int), lemmas.astype(int), shares), before, after)
    np.testing.assert_allclose(after, expected, atol=1e-4)


def test_the_aim_sets_opposites_apart_by_degrees():
    aims = [
        lexspace.embed(tiny_wordnet(), aim=aim) for aim in ("relatedness", "both", "similarity")
    ]
    for other in ("cold", "chilly"):
        cosines = [each.similarity("hot", other) for each in aims]
        assert cosines[0] > cosines[1] > cosines[2]
    assert aims[2].similarity("car", "auto") > 0.9
    with pytest.raises(lexspace.OptionError, match="needs antonyms"):
        lexspace.embed([("a", "b")], aim="similarity")


def test_the_stretch_is_the_stated_matrix():
    from scipy.linalg import fractional_matrix_power as power
    from scipy.sparse import csr_array

    matrix = unit(np.random.default_rng(0).normal(size=(6, 3))).astype(np.float32)

    def links_and_scatter(pairs, prior):
        links = csr_array(([1.0] * len(pairs), np.transpose(pairs)), (6, 6))
        total = sum(np.outer(matrix[a] - matrix[b], matrix[a] - matrix[b]) for a, b in pairs)
        return links + links.T, (len(pairs) * 3 * total / total.trace() + 3 * prior) / (
            len(pairs) + 3
        )

    synonyms, alike = links_and_scatter([(0, 1), (2, 3)], np.eye(3))
    antonyms, opposite = links_and_scatter([(0, 4)], alike)
    expected = power(alike, -0.2) @ power(power(alike, -0.5) @ opposite @ power(alike, -0.5), 0.3)
    found = special._stretch(matrix, synonyms, antonyms, special.Strengths(0.3, 0.2, 0, 0))
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_embed_joins_text_vectors_in_one_command(graph):
    text = text_vectors(graph, {"cars": "car"}, ["zebra", "secret"])
    both = lexspace.embed(tiny_wordnet(), text_vectors=text, exclude=["Secret"])
    assert set(both.keys) == {*graph.keys, "cars", "zebra", "WHO"}
