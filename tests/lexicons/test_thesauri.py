import pytest

import lexspace
from lexspace import InputError, load_lexicon
from lexspace.core.relations import Kind
from lexspace.io.lexicons.load import _read_options
from lexspace.io.lexicons.mythes import is_mythes
from lexspace.io.lexicons.openthesaurus import is_openthesaurus
from lexspace.io.lexicons.sample import Sample

MYTHES = """UTF-8
boat|2
(noun)|ship|craft|vehicle (generic term)
(verb)|sail|cruise
wet|1
(adj)|damp|moist (similar term)|dry (antonym)
"""
SETS = (
    "# one set a line\nBoot;Kahn;Schiffchen (ugs.)\nnass;feucht\nWald;Forst;Holz (veraltet);Hain\n"
)


def sets_of(lexicon):
    senses = lexicon.edges_of(Kind.SENSE)
    concepts = dict.fromkeys(senses.tails.tolist())
    return [" ".join(lexicon.names[n] for n in senses.heads[senses.tails == c]) for c in concepts]


def links_of(triples, lexicon):
    """The edges other than senses, with a concept named by its first word and a dot."""
    return {
        (h.rstrip("0123456789abcdef") if "." in h else h, r, t)
        for h, r, t in triples(lexicon)
        if r != "sense"
    }


@pytest.mark.parametrize("text", [MYTHES, "\ufeff" + MYTHES.replace("\n", "\r\n\r\n")], ids=len)
def test_mythes_has_a_concept_for_each_sense(read, triples, kinds, text):
    lexicon = read(text, "th_xx.dat")
    assert sets_of(lexicon) == ["boat ship craft", "boat sail cruise", "wet damp"]
    assert links_of(triples, lexicon) == {
        ("boat.", "hypernym", "vehicle"),
        ("wet.", "similar", "moist"),
        ("wet", "antonym", "dry"),
    }
    assert (kinds(lexicon)["hypernym"], kinds(lexicon)["antonym"]) == ("broader", "antonym")


@pytest.mark.parametrize(
    ("line", "relation"),
    [
        ("-|b|c (fachspr.) (Oberbegriff)", "hypernym"),
        ("-|b|c (pot., pojęcie nadrzędne)", "hypernym"),
        ("|c (underbegreb)|", "hyponym"),
        ("-|b|c (Antï¿½nimo)", "antonym"),
        ("(антоним)|c", "antonym"),
        ("[ant]|c", "antonym"),
        ("|b|(пор.) c", "compare"),
        ("(adj.)|c (ant.)", None),
    ],
)
def test_notes_name_relations_in_many_languages(read, triples, line, relation):
    lexicon = read(f"UTF-8\na|1\n{line}\n")
    assert {link[1:] for link in links_of(triples, lexicon)} == {(relation, "c")} - {(None, "c")}
    assert any("c" in each for each in sets_of(lexicon)) == (relation is None)


def test_a_set_listed_under_each_word_is_one_concept_in_its_true_case(read):
    lexicon = read("UTF-8\nboot|1\n-|Boot|Kahn\nkahn|1\n-|Boot\n7|1\n-|007\n", "th_de_DE_v2.dat")
    assert (sets_of(lexicon), lexicon.word_languages) == (["Boot Kahn", "7 007"], ("de",))


def test_two_thesauri_keep_their_senses_apart(write):
    paths = [write(f"UTF-8\nbank|1\n-|{word}\n", word) for word in ("shore", "lender")]
    assert sets_of(load_lexicon(paths)) == ["bank shore", "bank lender"]


@pytest.mark.parametrize(
    ("declared", "codec", "word"), [("ISO8859-2", "latin2", "łódź"), ("CP-1251", "cp1251", "лодка")]
)
def test_mythes_declares_its_encoding(read, declared, codec, word):
    assert read(f"{declared}\n{word}|1\n-|b\n".encode(codec)).words == [word, "b"]
    assert read(f"UTF-8\n{word}|1\n-|b\n".encode(codec), encoding=codec).words == [word, "b"]


def test_a_short_entry_does_not_swallow_the_next(read):
    lexicon = read(MYTHES.replace("boat|2", "boat|3"))
    assert sets_of(lexicon)[2] == "wet damp"
    assert lexicon.report.notes == ("entries with fewer senses than they say: 1",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MYTHES.replace("wet|1", "wet|2"), "line 5: .*cut"),
        (MYTHES.replace("wet|1", "wet"), "line 5: an entry should begin"),
        (MYTHES.replace("UTF-8", "ISCII-DEVANAGARI"), "line 1: the encoding"),
        (MYTHES.removeprefix("UTF-8\n"), "line 1: .*begins with its encoding"),
        ("UTF-8\n", "no links"),
    ],
    ids=["cut", "no count", "encoding", "undeclared", "empty"],
)
def test_bad_mythes_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, format="mythes")


def test_retrofitting_to_a_thesaurus_draws_synonyms_and_not_antonyms(write):
    before = lexspace.Vectors(["wet", "damp", "dry"], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    after = lexspace.retrofit(before, write(MYTHES))
    assert after.similarity("wet", "damp") > 0.1
    assert after.similarity("wet", "dry") <= 0


@pytest.mark.parametrize(
    "text",
    [SETS, SETS.replace("feucht", '"feucht";;') + ";;;\n", SETS.replace("(ugs.)", "(a; b) [(c)]")],
    ids=["clean", "resaved", "nested note"],
)
def test_openthesaurus_gives_sets_without_their_notes(read, text):
    assert sets_of(read(text)) == ["Boot Kahn Schiffchen", "nass feucht", "Wald Forst Holz Hain"]


@pytest.mark.parametrize(
    "text",
    [
        "oak;elm\nelm;ash\n",
        "oak (tree);elm;4\nelm;ash\nash;fir;1;2\n",
        "oak;likes;elm\nelm;shades;ash\n",
        "wet (adj);dry;antonym\nelm;ash\nbig;large;synonym\n",
        "source;target;note;author\noak;elm\nelm;ash;unsure;Kim\n",
        "boat,ship;craft\nwet,damp;moist;humid;dank\n",
        "import os; import re\nx = 1; y = 2; z = 3; w = 4\n",
        "use strict;\nuse warnings;\n",
        "words\noak|1\nelm|2\n",
        "UTF-8\n2\nboat|6\nwet|80\n",
        "",
    ],
)
def test_other_text_is_no_thesaurus(write, text):
    sample = Sample(write(text), _read_options(None, None))
    assert not is_openthesaurus(sample)
    assert not is_mythes(sample)


def test_solr_boosts_are_weights(read, triples):
    text = "sofa => couch|0.5, settee | 2, bed|0\nlamp, light|0.25\na|b, c\\|1\n"
    lexicon = read(text, format="solr")
    assert triples(lexicon) == {
        ("sofa", "synonym", "couch"): 0.5,
        ("sofa", "synonym", "settee"): 2,
        ("lamp", "synonym", "light"): 0.25,
        ("a|b", "synonym", "c|1"): 1,
    }
    assert lexicon.report.skipped == {"zero weight": 1}
    with pytest.raises(InputError, match="line 2: a boost"):
        read("a, b\nsofa => couch|-1\n", format="solr")
