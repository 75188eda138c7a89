import shutil
from pathlib import Path

import pytest

from lexspace import InputError, load_lexicon
from lexspace.core.relations import Kind
from lexspace.text.english import irregular_forms

DATABASE = {
    "data.noun": """  1 A licence
00000001 05 n 02 dog 0 Canis_familiaris 0 001 @ 00000002 n 0000 | a pet; "it barks"
00000002 03 n 01 animal 0 002 ~ 00000001 n 0000 @ 00000003 n 0000 | a being | of a kind
00000003 18 n 01 dog a 001 @ 00000002 n 0000 | a café's cad
""",
    "data.verb": "00000001 38 v 01 dog 0 001 + 00000001 n 0101 01 + 02 00 | follow\n",
    "data.adj": """00000001 00 a 01 hot(p) 0 001 ! 00000002 a 0101 | warm
00000002 00 a 01 cold 0 000 | not warm
00000003 00 s 01 fiery(ip) 0 001 & 00000001 a 0000 | very warm
""",
    "data.adv": "",
    "index.noun": "animal n 1 0 1 0 00000002\ncanis_familiaris n 1 1 @ 1 0 00000001\n"
    "dog n 2 1 @ 2 1 00000003 00000001\n",
    "index.verb": "dog v 1 0 1 0 00000001\n",
    "index.adj": "cold a 1 0 1 0 00000002\nfiery a 1 0 1 0 00000003\nhot a 1 0 1 0 00000001\n",
    "index.adv": "",
    "cntlist.rev": "dog%1:18:10:: 1 41\nfiery%5:00:00:hot(p):00 1 3\n",
    "verb.exc": "dogged dog\n",
}
EXPECTED = {
    ("dog", "sense", "00000003-n"): 42,
    ("dog", "sense", "00000001-n"): 1,
    ("dog", "sense", "00000001-v"): 1,
    ("canis familiaris", "sense", "00000001-n"): 1,
    ("animal", "sense", "00000002-n"): 1,
    ("hot", "sense", "00000001-a"): 1,
    ("cold", "sense", "00000002-a"): 1,
    ("fiery", "sense", "00000003-a"): 4,
    ("00000001-n", "hypernym", "00000002-n"): 1,
    ("00000002-n", "hyponym", "00000001-n"): 1,
    ("00000002-n", "hypernym", "00000003-n"): 1,
    ("00000003-n", "hypernym", "00000002-n"): 1,
    ("dog", "derivation", "dog"): 1,
    ("hot", "antonym", "cold"): 1,
    ("00000003-a", "similar_to", "00000001-a"): 1,
}
DEBIAN = Path("/usr/share/wordnet")


@pytest.fixture
def database(tmp_path):
    folder = tmp_path / "WordNet" / "dict"
    folder.mkdir(parents=True)
    for name, text in DATABASE.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def test_a_folder_gives_senses_pointers_and_text(database, triples):
    lexicon = load_lexicon(database.parent)
    assert triples(lexicon) == EXPECTED
    assert list(lexicon.labels.values())[:4] == ["dog.n.02", "animal.n.01", "dog.n.01", "dog.v.01"]
    glosses = ['a pet; "it barks"', "a being | of a kind", "a café's cad", "follow"]
    assert list(map(lexicon.gloss, range(4))) == glosses
    assert list(lexicon.spellings.values()) == [("Canis familiaris",)]
    assert lexicon.inflections == {"dogged": ("dog",)}
    assert lexicon.edges_of(Kind.ANTONYM).via.tolist() == [[4, 5]]
    senses = [tail for head, name, tail in triples(lexicon) if (head, name) == ("dog", "sense")]
    assert senses == ["00000003-n", "00000001-n", "00000001-v"]


def test_a_zip_with_windows_line_ends_is_the_same(database, tmp_path, triples):
    for file in database.iterdir():
        file.write_bytes(file.read_bytes().replace(b"\n", b"  \r\n"))
    lexicon = load_lexicon(shutil.make_archive(tmp_path / "wn", "zip", tmp_path, "WordNet"))
    assert triples(lexicon) == EXPECTED
    assert lexicon.gloss(3) == "follow"


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("data.noun", lambda text: text[:-30], r"data\.noun, line 4: .*cut"),
        ("data.noun", lambda text: text.replace("n 02", "n zz"), r"data\.noun, line 2"),
        ("data.adj", lambda text: text.partition("00000003")[0], "disagree"),
        ("index.noun", lambda text: text.partition("dog")[0], "disagree"),
        ("index.noun", lambda text: text[:-25], r"index\.noun, line 3"),
    ],
)
def test_a_damaged_database_is_refused(database, name, change, message):
    (database / name).write_text(change(DATABASE[name]), "utf-8")
    with pytest.raises(InputError, match=message):
        load_lexicon(database)


def test_missing_files_are_named(database):
    (database / "index.adv").unlink()
    with pytest.raises(InputError, match=r"index\.adv: .*missing"):
        load_lexicon(database)
    (database / "data.noun").unlink()
    with pytest.raises(InputError, match=r"no data\.noun"):
        load_lexicon(database)


def test_other_offsets_are_not_joined(database, write, shared_wordnet):
    tab = write("02084071-n\tpor:lemma\tcão\n", "wn-data-por.tab")
    for other in (tab, "wordnet"):
        with pytest.raises(InputError, match="number their synsets differently"):
            load_lexicon([database, other])


def test_the_bundled_wordnet_is_whole(wordnet):
    assert (len(wordnet.concepts), len(wordnet.words)) == (117_659, 147_306)
    assert all(word == word.lower() and not word.endswith("(p)") for word in wordnet.words)
    senses = wordnet.edges_of(Kind.SENSE)
    assert len(senses) == 206_941
    dog = senses[senses.heads == wordnet.vocabulary.require("dog")]
    first = int(dog.tails[0])
    assert (wordnet.names[first], wordnet.labels[first]) == ("02084071-n", "dog.n.01")
    assert dog.weights[0] == 43
    assert irregular_forms()["ran"] == ("run",)


@pytest.mark.skipif(not DEBIAN.is_dir(), reason="needs Debian's wordnet-base")
@pytest.mark.slow
def test_debians_wordnet_reads_but_does_not_join(shared_wordnet):
    debian = load_lexicon(DEBIAN)
    assert (len(debian.concepts), len(debian.words)) == (117_659, 147_306)
    with pytest.raises(InputError, match="wordnet-base"):
        load_lexicon([debian, "wordnet"])
