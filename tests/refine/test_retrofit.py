import numpy as np
import pytest
from graphs import lexicon_of, random_pairs, tiny_wordnet, unit
from hypothesis import given
from hypothesis import strategies as st

import lexspace
from lexspace import Vectors, retrofit
from lexspace.core.builder import LexiconBuilder
from lexspace.core.options import fill
from lexspace.core.relations import ANTONYM, SENSE, SYNONYM
from lexspace.refine.options import Retrofitting
from lexspace.refine.system import build_system


def random_vectors(keys, dim=40, seed=0):
    rng = np.random.default_rng(seed)
    return Vectors(keys, rng.normal(size=(len(keys), dim)) * rng.uniform(1, 5, (len(keys), 1)))


def moved(before, after):
    return {
        k
        for k, a, b in zip(before.keys, before.matrix, after.matrix, strict=False)
        if (a != b).any()
    }


def neighbour_lists(pairs, keys):
    both = {(a, b) for pair in pairs for a, b in (pair, pair[::-1]) if a != b}
    return [[keys.index(b) for a, b in both if a == key and b in keys] for key in keys]


names = st.integers(0, 14).map("w{}".format)


@given(st.lists(st.tuples(names, names), max_size=30))
def test_the_paper_preset_is_ten_sweeps_of_the_published_update(pairs):
    pairs, keys = [*pairs, ("w0", "w1")], [f"w{i}" for i in range(12)]
    vectors = random_vectors(keys)
    original = expected = unit(vectors.matrix.astype(float))
    for _ in range(10):
        expected = np.array(
            [
                (own + expected[others].mean(axis=0)) / 2 if others else own
                for own, others in zip(original, neighbour_lists(pairs, keys), strict=True)
            ]
        )
    result = retrofit(vectors, lexicon_of(pairs), preset="paper")
    np.testing.assert_allclose(result.matrix, expected, atol=1e-5)


@pytest.mark.parametrize("alpha", [0.05, 1.0])
def test_the_solution_minimises_the_objective(alpha):
    pairs, keys = random_pairs(60, 2), [f"w{i}" for i in range(60)]
    vectors, links = random_vectors(keys), np.zeros((60, 60))
    for word, others in enumerate(neighbour_lists(pairs, keys)):
        links[word, others] = 1
    degrees = np.diag(links.sum(axis=1))
    best = np.linalg.solve((1 + alpha) * degrees - links, alpha * degrees @ unit(vectors.matrix))
    options = {"alpha": alpha, "weighting": "plain", "scale": "unit", "tolerance": 1e-5}
    np.testing.assert_allclose(
        retrofit(vectors, lexicon_of(pairs), **options).matrix, best, atol=2e-4
    )


def test_by_default_outsiders_keep_their_vectors_and_the_others_their_lengths():
    vectors = random_vectors(["The", "auto", "car", "Car", "wheel", "zebra", "truck"])
    result = retrofit(vectors, tiny_wordnet())
    assert list(result.keys) == list(vectors.keys)
    assert moved(vectors, result) == {"auto", "car", "truck"}
    np.testing.assert_allclose(result.lengths, vectors.lengths, rtol=1e-5)
    assert result.similarity("car", "auto") > vectors.similarity("car", "auto") + 0.5
    assert result.provenance.steps[-1].findings == {"matched": 4, "moved": 3, "added": 0}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["Sweden", "sweden", "WHO", "who"], {"Sweden", "WHO"}),
        (["Sweden", "who"], {"Sweden"}),
        (["sweden", "who"], {"sweden"}),
    ],
)
@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_sense_moves_its_own_spelling(keys, expected, preset):
    vectors = Vectors([*keys, "sverige", "health_agency"], np.eye(len(keys) + 2))
    assert moved(vectors, retrofit(vectors, tiny_wordnet(), preset=preset)) & set(keys) == expected


def test_a_zero_vector_neither_moves_nor_pulls():
    vectors = Vectors(["a", "b", "zero"], [[1, 0], [0, 1], [0, 0]])
    result = retrofit(vectors, lexicon_of([("a", "b"), ("a", "zero")]), preset="paper")
    np.testing.assert_allclose(result.matrix, [[2 / 3, 1 / 3], [1 / 3, 2 / 3], [0, 0]], atol=1e-3)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_missing_words_are_appended_near_their_neighbours(preset):
    vectors = random_vectors(["car", "auto", "truck", "hot"])
    result = retrofit(vectors, tiny_wordnet(), add_missing=True, preset=preset)
    assert list(result.keys[:4]) == list(vectors.keys)
    assert result.neighbors("lorry", 1, among=vectors.keys)[0][0] == "truck"
    assert "sverige" not in result and "car-n" not in result


def test_repel_parts_antonyms_and_their_synonyms_while_synonyms_attract():
    vectors = Vectors(["hot", "cold", "chilly"], np.eye(3) + 1)
    plain, repelled = (retrofit(vectors, tiny_wordnet(), repel=repel) for repel in (False, True))
    for opposite in ("cold", "chilly"):
        assert repelled.similarity("hot", opposite) < plain.similarity("hot", opposite) - 0.3
    assert repelled.similarity("cold", "chilly") > repelled.similarity("hot", "chilly") + 0.3


def test_a_pair_that_any_lexicon_calls_antonyms_does_not_attract():
    vectors = random_vectors(["good", "bad", "big", "large"])
    frames = lexicon_of([("good", "bad"), ("big", "large")])
    result = retrofit(vectors, frames, lexicon_of([("bad", "good")], ANTONYM))
    assert moved(vectors, result) == {"big", "large"}


@pytest.mark.parametrize("text", ["cães,cão\n", "Lemma;Form\ncão;cães\n"])
def test_forms_move_with_their_lemma(tmp_path, text):
    vectors = Vectors(
        ["cão", "cachorro", "cães", "gato"], [[1, 0, 0], [0, 1, 0], [2, 0, 1], [0, 0, 1]]
    )
    (tmp_path / "forms.csv").write_text(text, "utf-8")
    result = retrofit(vectors, lexicon_of([("cão", "cachorro")]), forms=tmp_path / "forms.csv")
    expected = unit(unit(vectors.matrix)[[2]] + unit(result.matrix)[[0]] - [1, 0, 0]) * 5**0.5
    np.testing.assert_allclose(result["cães"], expected[0], atol=1e-6)
    assert "gato" not in moved(vectors, result)


def test_a_forms_file_with_its_lemmas_first_is_not_misread():
    vectors = random_vectors(["dog", "hound", "dogs"])
    with pytest.raises(lexspace.InputError, match="lemmas first"):
        retrofit(vectors, lexicon_of([("dog", "hound")]), forms=[("dog", "dogs")])


def test_words_that_move_do_not_all_become_alike():
    keys = [f"w{i}" for i in range(3000)]
    vectors = Vectors(keys, np.random.default_rng(0).normal(0.6, 1, (3000, 150)))
    result = retrofit(vectors, lexicon_of(random_pairs(3000, 3), SYNONYM))
    before, after = (v.similarities(keys[:1500], keys[1500:]).mean() for v in (vectors, result))
    assert after == pytest.approx(before, abs=0.02)


@pytest.mark.parametrize(
    ("lexicons", "options", "message"),
    [
        ([lexicon_of([("x", "y")])], {}, "shares no word.*'x'.*'a'"),
        ([lexicon_of([("a", "b")]), lexicon_of([("x", "y")])], {}, "shares no word"),
        ([lexicon_of([("a", "y")])], {}, "links no two"),
        ([[("a", "b")]], {}, "relation="),
        ([lexicon_of([("a", "b")])], {"repel": True}, "needs antonyms"),
        ([lexicon_of([("a", "b")], ANTONYM)], {}, "add repel=True"),
    ],
)
def test_what_cannot_work_is_refused(lexicons, options, message):
    with pytest.raises(lexspace.LexspaceError, match=message):
        retrofit(random_vectors(["a", "b"]), *lexicons, **options)


def test_the_command_writes_no_output_on_failure(cli, tmp_path):
    random_vectors(["a", "b"]).save(tmp_path / "in.vec")
    (tmp_path / "pairs.txt").write_text("a b\n")
    arguments = "retrofit", tmp_path / "in.vec", tmp_path / "pairs.txt", "-o", tmp_path / "out.vec"
    assert cli(*arguments).exit_code == 1 and not (tmp_path / "out.vec").exists()
    assert "2 matched the lexicon and 2 moved" in cli(*arguments, "--relation", "synonym").stderr
    assert lexspace.load_vectors(tmp_path / "out.vec").similarity("a", "b") > 0.7


def test_a_link_to_a_concept_counts_less_towards_a_words_alpha():
    builder = LexiconBuilder("test")
    for word in builder.words(["car", "auto"]):
        builder.link(word, builder.concept("c"), SENSE)
    system = build_system(builder.build(), 2, fill(Retrofitting, {"alpha": 2.0}))
    assert system.keep[:2] == pytest.approx([2 * 0.15 / (2 * 0.15 + 1)] * 2)
