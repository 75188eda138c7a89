"""The one lookup: spelling, hyphens, diacritics, inflection and senses."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import lexspace
from lexspace import UnknownWordError, Vectors


def words(*keys, languages=()):
    vocabulary = Vectors(keys, np.eye(len(keys))).vocabulary.in_languages(languages)
    return Vectors(vocabulary, np.eye(len(keys)))


@pytest.mark.parametrize(
    "case",
    """dogs:dog Dogs:dog running:running walked:walk geese:goose ice-cream:ice_cream café:cafe
    ICE-CREAMS:ice_cream hotspring:hot_spring ate:eat led:lead won:win men:man happiest:happy
    news:news glasses:glasses rose:rose bed:bed dryer:dryer AIDS:aids hoping:hope""".split(),  # noqa: SIM905
)
def test_a_form_finds_its_commonest_reading(english, wordnet, case):
    typed, key = case.replace("_", " ").split(":")
    assert english.key(typed) == wordnet.names[wordnet.find(typed)] == key


@pytest.mark.parametrize("typed", ["writting", "tabler", "doges cats", "quicklys", "a bout"])
def test_a_far_word_is_never_swapped_in(english, typed):
    with pytest.raises(UnknownWordError):
        english.key(typed)


def test_a_key_is_itself_where_keys_are_meant(english):
    row = english.keys.index("ate")
    assert (english["ate"] == english.matrix[row]).all()
    assert english.key("ate", "loose") == "ate"
    assert (english[["dogs", "ate"]] == english.matrix[[english.keys.index("dog"), row]]).all()
    lexspace.convert(english, "few.safetensors", words=["ate", "dogs"])
    assert lexspace.load_vectors("few.safetensors").keys == ["ate", "dog"]


def test_diacritics_may_be_left_out_but_not_changed():
    vectors = words("coração", "avô", "avó", "maca", "Straße", languages=["pt"])
    typed = ["coracao", "coraçao", "CORAÇÕES", "avo", "avó", "strasse"]
    assert list(map(vectors.key, typed)) == [*["coração"] * 3, "avô", "avó", "Straße"]
    assert "maçã" not in vectors and "avò" not in vectors


def test_another_language_has_no_english_endings():
    assert "cars" in words("car", "x") and "cars" not in words("car", "x", languages=["it"])


def test_every_command_says_what_it_matched(english, cli):
    english.take(np.arange(20_000)).save("v.safetensors")
    assert "'men' is most often a form of 'man'" in cli("neighbors", "v.safetensors", "men").stderr
    assert "showing 'dog'" in cli("relations", "wordnet", "dogs").stderr
    assert (
        "showing 'man'" not in cli("neighbors", "v.safetensors", "men", "--match", "loose").stderr
    )
    Path("s.csv").write_text("prime,target\ndogs,men\n")
    lexspace.score(english, "s.csv", "out.csv")
    assert Path("out.csv").read_text().endswith(",dog,man\n")
    assert lexspace.matrix(english, ["dogs", "cat"]).matched == {"dogs": "dog"}


def test_evaluate_is_strict_unless_it_may_guess(plain):
    pairs = lexspace.PairSet("p", ["dogs", "unfriendly", "qqq", "cat"], ["cat"] * 4, np.arange(4))
    assert lexspace.evaluate(plain, pairs).get("p").covered == 1
    score = lexspace.evaluate(plain, pairs, unknown="guess").get("p")
    assert (score.covered, score.guessed, score.unknown) == (3, ["unfriendly"], ["qqq"])


def test_senses_by_name_and_by_key(english, wordnet):
    names = ["bank.n.02", "Bank.N.2", "bank%1:14:00::", "depository_financial_institution.n.01"]
    assert {wordnet.names[wordnet.find(name)] for name in names} == {"08420278-n"}
    assert wordnet.labels[wordnet.find("good.a.03")] == "good.a.03"
    assert len({english[name].tobytes() for name in names}) == 1
    assert english.similarity("bank.n.02", "money") > english.similarity("bank.n.01", "money")
    assert {"bank", "banking"}.intersection(english.neighbors("bank.n.02").column("neighbor")) == {
        "banking"
    }
    assert "bank.n.99" not in english and "bank%1:99:00::" not in english


def test_a_pickle_carries_no_index(english):
    """Some indexes hold hashes of strings, which differ between processes."""
    few = english.take(np.arange(500))
    assert few.key("United-States") == "united states"
    copy = pickle.loads(pickle.dumps(few))
    assert "forms" not in vars(copy.vocabulary) and copy.key("United-States") == "united states"


def test_a_word_that_only_looks_inflected_is_not_its_stem():
    norms = words("corn", "sweat", "new", "even", "dog")
    assert [w in norms for w in ("corner", "sweater", "news", "evening", "dogs")] == [False] * 4 + [
        True
    ]
