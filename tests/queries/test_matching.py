"""Spellings that find a key, in memory, in files and in refining; and what is said of them."""

import json

import numpy as np
import pytest
from safetensors.numpy import load_file

import lexspace
from lexspace import UnknownWordError, Vectors
from lexspace.core.sets import AnalogySet, PairSet
from lexspace.core.vocabulary import UNKNOWN, Alias, Rank, Vocabulary
from lexspace.queries.lookup import look_up

PURL = "http://purl.obolibrary.org/obo/HP_0001250"
SPELLINGS = ["HP:0001250", "HP_0001250", "hp:0001250", PURL, f"<{PURL}>", "obo:HP_0001250"]
BOOK, BARBER, UNPOINTED = "סֵפֶר", "סַפָּר", "ספר"


@pytest.fixture
def terms():
    aliases = [Alias("X:8", 0, Rank.ID), Alias("X:9", 0, Rank.ID), Alias("X:9", 1, Rank.ID)]
    retired = dict.fromkeys(["X:7", "X:8", "X:9", "oak"], "is obsolete")
    vocabulary = Vocabulary(["X:1", "X:2", "X:3", "X:4"], {0: "oak"}, aliases, retired)
    return Vectors(vocabulary, np.eye(4) + 1)


@pytest.mark.parametrize("key", SPELLINGS)
def test_each_spelling_of_an_id_finds_each_other(key):
    vocabulary = Vocabulary(["HP:0001251", key, "pt:casa"])
    assert set(vocabulary.rows(SPELLINGS)) == {1}
    others = ["HP_1250", "http://example.org/HP_0001250", "pt_casa"]
    assert set(vocabulary.rows([PURL, *others])[1:]) == {UNKNOWN}
    assert sum(vocabulary.rows(SPELLINGS, "exact") == 1) == 1


def test_an_ontology_retrofits_vectors_whose_ids_are_spelled_otherwise(tmp_path):
    stanzas = (f"[Term]\nid: X:{n}\nname: term {n}\nis_a: X:1\n\n" for n in (2, 3))
    (path := tmp_path / "x.obo").write_text("format-version: 1.2\n\n" + "".join(stanzas))
    after = lexspace.retrofit(Vectors(["X_1", "X_2"], np.eye(2)), path, add_missing=True)
    assert after.keys == ["X_1", "X_2", "X:3"]
    assert after.similarity("X:1", "X:2") > 0.1


def test_the_case_of_i_follows_the_language():
    keys, asked = ["sik", "Irak", "izmir"], ["SIK", "ırak", "irak", "İZMİR"]
    assert Vocabulary(keys).in_languages(["az"]).rows(asked).tolist() == [-1, 1, -1, 2]
    assert Vocabulary(keys).in_languages(["en"]).rows(asked).tolist() == [0, -1, 1, 2]
    assert Vocabulary(keys).in_languages(["en", "tr"]).rows(asked).tolist() == [0, 1, 1, 2]
    assert Vocabulary(["ilik", "ılık"]).rows(["ILIK", "İLİK"]).tolist() == [1, 0]


def test_the_language_survives_saving_and_refining(tmp_path):
    path, plain = tmp_path / "v.safetensors", Vectors(["ırak", "uzak"], np.eye(2))
    lexicon = lexspace.load_lexicon(
        [("Irak", "uzak"), ("uzak", "sik")], lang="tur", relation="synonym"
    )
    lexspace.embed(lexicon).save(path)
    loaded = lexspace.load_vectors(path)
    for vectors in (
        loaded,
        lexspace.combine(plain, loaded),
        lexspace.retrofit(plain, lexicon, add_missing=True),
    ):
        assert len(vectors) == 3
        assert [word in vectors for word in ("ırak", "SİK", "SIK")] == [True, True, False]
    assert "languages" in load_file(path)
    plain.save(path)
    assert "languages" not in load_file(path)


def test_vowel_marks_may_be_left_out_but_not_changed():
    asked = [UNPOINTED, "סֵפר", BARBER, "قط", "قِطٌّ", "قَطّ"]
    assert Vocabulary([BOOK, "قِطّ"]).rows(asked).tolist() == [0, 0, -1, 1, 1, -1]
    assert Vocabulary([UNPOINTED, "قط"]).rows(asked).tolist() == [0, 0, 0, 1, 1, 1]
    assert Vocabulary([BOOK]).find(UNPOINTED, "exact") == UNKNOWN
    with pytest.raises(UnknownWordError, match="names 2 entries"):
        Vocabulary([BOOK, BARBER]).require(UNPOINTED)


def test_neighbors_says_which_obsolete_ids_it_followed(terms):
    found = terms.neighbors(["x_8", "oak"], k=1)
    assert found.notes == ["Replaced 1 obsolete ID: used 'X:1' for 'x_8'."]
    assert [row.get("replaced") for row in found.to_dicts()] == [{"x_8": "X:1"}, None]
    assert terms.neighbors(positive=["X:8", "X:2"]).to_dicts()[0]["replaced"] == {"X:8": "X:1"}
    with pytest.raises(UnknownWordError, match="is obsolete, and leads to 2"):
        terms.neighbors("X:9")


def test_a_word_list_tells_obsolete_ids_from_other_matches(terms):
    found = look_up(terms, ["X:8", "X_2", "X_7", "X:9"], "loose")
    assert (found.replaced, found.matched) == ({"X:8": "X:1"}, {"X:8": "X:1", "X_2": "X:2"})
    assert found.unknown == {
        "X_7": "is obsolete",
        "X:9": "is obsolete, and leads to 2 entries: X:1, X:2",
    }


def test_evaluate_lists_the_words_that_it_left_out():
    vectors = Vectors(["car", "van", "sun", "void"], [[1, 0], [4, 1], [0, 1], [0, 0]])
    absent = [f"x{n}" for n in range(11)]
    pairs = PairSet("mine", ["car"] * 14, ["van", "sun", "void", *absent], np.arange(14))
    evaluation = lexspace.evaluate({"ours": vectors}, pairs)
    assert evaluation.to_json()["scores"][0]["unknown"] == ["void", *absent]
    assert "Unknown to ours: 'void', 'x0'," in str(evaluation)
    assert "'x8' and 2 more." in str(evaluation)


def test_evaluate_lists_the_unknown_words_of_analogies(terms):
    questions = AnalogySet("mine", {"one": [("X:1", "X:2", "X:3", "elm")]})
    assert lexspace.evaluate(terms, questions).get("mine").unknown == ["elm"]


@pytest.mark.parametrize(
    "arguments",
    [
        "analogy v.safetensors X:8 X:2 X:3",
        "score v.safetensors pairs.csv -o out.csv",
        "matrix v.safetensors --words words.txt -o out.csv",
        "convert v.safetensors out.vec --words words.txt",
    ],
)
def test_commands_say_which_obsolete_ids_they_followed(
    terms, cli, tmp_path, monkeypatch, arguments
):
    monkeypatch.chdir(tmp_path)
    terms.save("v.safetensors")
    (tmp_path / "pairs.csv").write_text("word1,word2\nX:8,X:2\n")
    (tmp_path / "words.txt").write_text("X:8\nX:2\n")
    result = cli(*arguments.split(), "--json")
    printed = json.loads(result.stdout)
    assert (printed[0] if isinstance(printed, list) else printed)["replaced"] == {"X:8": "X:1"}
    assert "Replaced 1 obsolete ID: used 'X:1' for 'X:8'." in result.stderr
