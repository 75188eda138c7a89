import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import lexspace
from lexspace import InputError, Vectors
from lexspace.queries.encoder import encoder_of
from lexspace.queries.hierarchy import BREADTH_WEIGHT, FROM_CHILD, Hierarchy
from lexspace.queries.index import OWN_SHARE, SPELLING, Index


def best(vectors, text, k=1, **options):
    return lexspace.search(vectors, text, k, **options).column("key")


def test_a_description_finds_its_word_and_not_its_own_words(english):
    assert "acrophobia" in best(english, "a morbid fear of great heights", 3)
    assert not {"young", "dog", "dogs"} & set(found := best(english, "young dogs", 10))
    assert "puppy" in found


@pytest.mark.parametrize(
    ("mention", "key"),
    [("cysts of the liver", "T:6"), ("hepatic hypoplasia", "T:7"), ("clouded lenses", "T:9")],
)
def test_a_mention_finds_its_term(terms, mention, key):
    assert best(terms, mention) == [key]


@pytest.mark.parametrize("name", ["Lens-Opacities", "cataract", "T_9"])
def test_an_exact_name_comes_first(terms, name):
    first, second = lexspace.search(terms, name, 2)
    assert first == (name, 1, "T:9", "Cataract", 1.0) and second[-1] < 1


def test_each_key_comes_once_and_among_is_kept_to(terms):
    found = lexspace.search(terms, "kidney cyst", 99)
    assert sorted(found.column("key")) == sorted(terms.keys)
    assert found.column("score") == sorted(found.column("score"), reverse=True)
    assert best(terms, "kidney cyst", 5, among=["T:9", "t:6"]) == ["T:6", "T:9"]


def test_it_says_when_nothing_is_near(terms):
    texts = [
        "xqzt",
        "T:99",
        "the stock market puts a lens on bonds, shares, futures and every other asset",
        "renal cysts",
    ]
    found = lexspace.search(terms, texts, 1)
    assert (found.unanswered, found.distant) == (texts[:2], texts[2:3])
    assert found.column("text") == texts[2:] and len(found.notes) == 2


def test_the_index_scores_as_stated(terms):
    encoder = encoder_of(terms)
    query = encoder.summer.sums(["small renal sac"], SPELLING)
    _, rows, scores, _ = Index(encoder).candidates(query, 99, np.ones(len(terms), bool))
    texts = ["Renal cyst", "Kidney cyst", "A fluid filled sac in the kidney."]
    cosines = encoder.summer.sums(texts, SPELLING) @ query[0]
    expected = (1 - OWN_SHARE) * cosines + OWN_SHARE * terms["T:3"] @ query[0]
    assert sorted(scores[rows == terms.row("T:3")]) == pytest.approx(sorted(expected), abs=1e-5)


def test_a_parent_gains_from_its_best_child_and_from_its_breadth(terms):
    codes = np.sort(terms.vocabulary.rows(["T:2", "T:3", "T:4"]))
    given = {"T:2": 0.4, "T:3": 0.8, "T:4": 0.6}
    scores = np.array([given[terms.keys[row]] for row in codes])
    adjusted = Hierarchy(terms.vocabulary, np.ones(len(terms), bool)).adjusted(codes, scores)
    given["T:2"] += FROM_CHILD * 0.4 + BREADTH_WEIGHT * 0.2 * np.log(3)
    assert adjusted == pytest.approx([given[terms.keys[row]] for row in codes])


def test_vectors_without_entries_do_what_they_can(terms, plain):
    Vectors(replace(terms.vocabulary, entries=None), terms.matrix).save("old.safetensors")
    assert b'"version":"1"' in Path("old.safetensors").read_bytes()
    assert best("old.safetensors", "cysts of the kidney") == ["T:3"]
    assert len(best(plain, "red dog", 99)) == len(plain) - 2


def test_a_column_of_a_sheet_to_a_file(terms, cli):
    terms.save("v.safetensors")
    Path("notes.csv").write_text("patient,finding\nA,=liver cysts\nB,cataract\nC,cataract\n")
    for name in ("out.csv", "out.xlsx"):
        flags = ["--texts", "notes.csv", "--column", "finding", "-k", 1, "-o", name]
        assert not cli("search", "v.safetensors", *flags).stdout
    rows = list(csv.reader(Path("out.csv").read_text().splitlines()))
    assert rows[0] == ["text", "rank", "key", "label", "score"]
    assert [row[:3] for row in rows[1:]] == [
        ["'=liver cysts", "1", "T:6"],
        *[["cataract", "1", "T:9"]] * 2,
    ]
    cell = openpyxl.load_workbook("out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=liver cysts", "s")
    assert cli(
        "search", "v.safetensors", "--texts", "notes.csv", "--column", "finding", "-o", "notes.csv"
    ).exit_code


SOURCE = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#">
{}</rdf:RDF>"""
CLASS = """<owl:Class rdf:about="http://other.example/o#O_{}"><rdfs:label>{}</rdfs:label>
<rdfs:subClassOf rdf:resource="http://other.example/o#O_{}"/></owl:Class>"""


def test_mappings_use_names_and_neighbourhood(obo, cli):
    named = [(1, "Renal_anomaly", 0), (2, "Liver anomalies", 0), (3, "Cyst", 1), (4, "Cyst", 2)]
    Path("o.owl").write_text(SOURCE.format("".join(CLASS.format(*each) for each in named)))
    assert cli("mappings", "o.owl", obo, "-o", "m.sssom.tsv").exit_code == 0
    lines = Path("m.sssom.tsv").read_text().splitlines()
    assert '#   "O": "http://other.example/o#O_"' in lines
    rows = {
        r["subject_id"]: r
        for r in csv.DictReader((x for x in lines if x[0] != "#"), delimiter="\t")
    }
    assert [rows[f"O:{n}"]["object_id"] for n in (1, 2, 3, 4)] == ["T:2", "T:5", "T:3", "T:6"]
    assert [rows[f"O:{n}"]["predicate_id"] for n in (1, 3)] == [
        "skos:exactMatch",
        "skos:closeMatch",
    ]
    assert float(rows["O:1"]["confidence"]) > 0.9


def test_mappings_from_vector_files(obo, terms, plain):
    terms.save("v.safetensors")
    found = lexspace.mappings("v.safetensors", terms, k=2, threshold=0)
    assert found.rows == lexspace.mappings(obo, obo, k=2, threshold=0).rows
    assert all(row[0] == row[3] and row[2] == "skos:exactMatch" for row in found.rows[::2])
    assert len(found) == 2 * len(terms)
    with pytest.raises(InputError, match="no terms with names"):
        lexspace.mappings(plain, terms)


def test_a_glossary_is_searched_by_its_definitions():
    Path("g.csv").write_text(
        "term,definition\nMortgage,A loan secured on a house\nBond,A loan to a company\n"
        "Dividend,The profit that a company pays out\nRent,The price of living in a house\n"
    )
    vectors = lexspace.embed("g.csv")
    assert best(vectors, ["loans for houses", "company profits"]) == ["Mortgage", "Dividend"]


def test_keys_that_are_all_phrases_are_found_by_their_words():
    vectors = Vectors(["dog food", "dog toys", "cat food", "lawn mowers"], np.eye(4))
    assert best(vectors, ["food for dogs", "a mower"]) == ["dog food", "lawn mowers"]
