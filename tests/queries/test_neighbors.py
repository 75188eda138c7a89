import json
import subprocess
import sys

import numpy as np
import pytest

import lexspace
from lexspace import InputError, OptionError, UnknownWordError, Vectors
from lexspace.core.vocabulary import Alias, Rank, Vocabulary


def on_a_circle(keys, degrees):
    angles = np.radians(degrees)
    return Vectors(keys, np.column_stack([np.cos(angles), np.sin(angles)]))


ANIMALS = on_a_circle(["dog", "puppy", "wolf", "cat", "run", "stone"], [0, 10, 30, 60, 100, 180])


@pytest.fixture
def animals(tmp_path):
    ANIMALS.save(tmp_path / "animals.vec")
    return tmp_path / "animals.vec"


def test_one_word_unpacks_as_pairs():
    found = dict(ANIMALS.neighbors("Dog", 3).rows)
    assert list(found) == ["puppy", "wolf", "cat"]
    assert found["cat"] == pytest.approx(0.5)


def test_among_applies_before_the_top_k():
    found = ANIMALS.neighbors("dog", 2, among=["stone", "Cat", "dog", "zebra", "cat"])
    assert found.column("neighbor") == ["cat", "stone"]
    assert found.notes == ["Not searched, since they have no vector: 'zebra'."]
    with pytest.raises(InputError, match=r"'zebra'.*'dog'"):
        ANIMALS.neighbors("dog", among=["zebra"])


def test_threshold():
    found = ANIMALS.neighbors(["dog", "stone"], threshold=0.8)
    assert [row[:2] for row in found] == [("dog", "puppy"), ("dog", "wolf")]
    assert found.notes == ["No neighbour qualifies for 'stone'."]
    with pytest.raises(OptionError, match="from -1 to 1"):
        ANIMALS.neighbors("dog", threshold=80)


def test_unknown_words():
    with pytest.raises(UnknownWordError, match="did you mean 'puppy'"):
        ANIMALS.neighbors("pupy")
    found = ANIMALS.neighbors(["pupy", "dog"], 1)
    assert (found.column("word"), found.unknown) == (["dog"], ["pupy"])
    assert "did you mean 'puppy'" in found.notes[0]
    many = ANIMALS.neighbors([*map(str, range(30)), "dog"])
    assert many.notes[0].startswith("No vector for 30 of the words: '0', ")
    with pytest.raises(UnknownWordError, match="none of the words"):
        ANIMALS.neighbors(["x", "y"])
    with pytest.raises(InputError, match="no words"):
        ANIMALS.neighbors([])


def test_a_zero_vector_is_neither_neighbour_nor_query():
    vectors = Vectors(["a", "zero", "b"], [[1, 0], [0, 0], [-1, 0]])
    assert vectors.neighbors("a").rows == [("b", -1)]
    with pytest.raises(UnknownWordError, match="all-zero"):
        vectors.neighbors("zero")


@pytest.mark.parametrize(
    ("form", "lemma"), [("dogs", "dog"), ("Ran", "run"), ("wolves", "wolf"), ("running", "run")]
)
def test_an_inflected_form_finds_its_lemma_in_a_plain_file(cli, animals, form, lemma):
    result = cli("neighbors", animals, form)
    assert result.stdout == cli("neighbors", animals, lemma).stdout
    assert f"showing {lemma!r}" in result.stderr
    assert cli("neighbors", animals, form, "--match", "exact").exit_code == 1


def test_an_ontology_shows_labels_and_never_guesses():
    vocabulary = Vocabulary(
        ["SO:1", "SO:2", "SO:3"],
        {0: "exon", 1: "intron", 2: "gene"},
        [Alias("parts", 0), Alias("parts", 1), Alias("part", 2)],
        {"genes": "is obsolete; consider SO:3"},
    )
    vectors = on_a_circle(vocabulary, [0, 60, 170])
    assert vectors.neighbors("exon", 1).to_dicts() == [
        {"neighbor": "SO:2", "label": "intron", "cosine": pytest.approx(0.5)}
    ]
    with pytest.raises(UnknownWordError, match=r"SO:1 \(exon\), SO:2 \(intron\)"):
        vectors.neighbors("parts")
    with pytest.raises(UnknownWordError, match="obsolete"):
        vectors.neighbors("genes")


def test_a_query_translates(tmp_path):
    keys = ["en:dog", "en:puppy", "pt:cão", "pt:correr", "en:run"]
    aliases = [Alias(key[3:], row, Rank.NAME) for row, key in enumerate(keys)]
    vectors = on_a_circle(Vocabulary(keys, aliases=aliases), [0, 5, 10, 90, 95])
    found = vectors.neighbors(["en:dog", "en:ran"], 1, to_lang="pt")
    assert found.column("neighbor") == ["pt:cão", "pt:correr"]
    vectors.neighbors("en:dog", 1, to_lang="pt").save_solr(tmp_path / "solr.txt")
    assert (tmp_path / "solr.txt").read_text("utf-8").endswith("\ndog => dog, cão\n")
    with pytest.raises(OptionError, match="choose from 'en', 'pt'"):
        vectors.neighbors("dog", to_lang="it")


def test_solr_rules_read_back_as_the_same_words(tmp_path):
    keys = ["#1", "1,2-diol", "a => b", "back\\slash", "ice_cream", "two\nlines"]
    vectors = on_a_circle(keys, range(6))
    vectors.neighbors("#1").save_solr(tmp_path / "synonyms.txt")
    assert (tmp_path / "synonyms.txt").read_text().splitlines()[-2:] == [
        r"# 1\,2-diol 1.00, a \=> b 1.00, back\\slash 1.00, ice cream 1.00, two lines 1.00",
        r"\#1 => \#1, 1\,2-diol, a \=> b, back\\slash, ice cream, two lines",
    ]
    words = lexspace.load_lexicon(tmp_path / "synonyms.txt", format="solr").words
    assert words == [*keys[:4], "ice cream", "two lines"]


def test_command_prints_a_table_and_notes_apart(cli, animals):
    assert (
        cli("neighbors", animals, "dog", "-k", 1).stdout == "neighbor  cosine\npuppy      0.985\n"
    )
    result = cli("neighbors", animals, "dog", "zebra", "-k", 1, "--json", "--threads", 1)
    assert json.loads(result.stdout) == [
        {"word": "dog", "neighbor": "puppy", "cosine": pytest.approx(0.9848, abs=1e-4)}
    ]
    assert "'zebra' is not in the vocabulary" in result.stderr
    assert "give a WORD" in cli("neighbors", animals).stderr


def test_command_reads_word_lists_and_writes_solr(cli, animals, tmp_path):
    words, solr = tmp_path / "words.txt", tmp_path / "synonyms.txt"
    words.write_bytes(b"\xef\xbb\xbfdog\r\n\r\n cat \r\ndog\r\n")
    cli("neighbors", animals, "--words", words, "--among", words, "--solr", solr, "--widen")
    rules = [line for line in solr.read_text().splitlines() if line[:1].isalpha()]
    assert rules == ["dog => dog, cat", "cat => cat, dog"]
    assert lexspace.neighbors(animals, words, among=words).column("neighbor") == ["cat", "dog"]


def test_a_query_imports_nothing_heavy(tmp_path):
    ANIMALS.save(tmp_path / "a.safetensors")
    script = (
        "import sys; from lexspace.cli import app\n"
        "app(['neighbors', sys.argv[1], 'ran'], standalone_mode=False)\n"
        "print({'scipy', 'numba', 'polars', 'matplotlib'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, tmp_path / "a.safetensors"]
    assert subprocess.check_output(command, text=True).endswith("set()\n")
