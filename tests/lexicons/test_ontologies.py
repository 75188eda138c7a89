import pytest

from lexspace import InputError, UnknownWordError, load_lexicon
from lexspace.core.relations import Kind

OBO = r"""format-version: 1.2
date: the day before yesterday
import: other.obo
ontology: x

[Term]
id: X:1
name: body_part ! a comment
def: "A \"piece\" of a body! Any." [X:me]
xref: not [ an " xref

[Term]
id: X:2
alt_id: X:20
name: arm
synonym: "upper limb" EXACT []
synonym: "limb" BROAD []
is_a: X:1 {source="me"} ! body_part
relationship: BFO:50 Y:9
disjoint_from: X:3
intersection_of: X:1

[Term]
id: X:3
name: leg
synonym: "arm" EXACT []
broad_synonym: "limb" []
intersection_of: X:1
relationship: BFO:50 X:20
is_a: X:4

[Term]
id: X:4
name: wing
is_obsolete: true
consider: X:2
consider: X:3

[Term]
id: X:5
is_obsolete: true
replaced_by: X:3

[Typedef]
id: BFO:50
name: part of
"""
TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix : <http://example.org/> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Animals"@en .
:c1 a skos:Concept ; skos:prefLabel "animal"@en, "Tier"@de ; skos:notation "A1" .
:c2 a skos:Concept ; skos:prefLabel "Hund"@de, "dog"@en-GB ; skos:broader :c1 ;
    xl:altLabel [ xl:literalForm "hound"@en ] ; skos:hiddenLabel "dgo"@en ;
    skos:definition "An animal that barks."@en ; skos:exactMatch <http://example.com/dog> .
"""
RDF = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY ex "http://example.org/">{}]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns="http://www.w3.org/2004/02/skos/core#">
  <Concept rdf:about="&ex;c1"><prefLabel xml:lang="en">animal</prefLabel></Concept>
  <Concept rdf:about="&ex;c2">
    <prefLabel xml:lang="en">dog</prefLabel><altLabel xml:lang="en">hound</altLabel>
    <broader rdf:resource="&ex;c1"/>
  </Concept>
</rdf:RDF>
"""
ANIMAL, DOG = "http://example.org/c1", "http://example.org/c2"
SKOS_EDGES = {
    ("animal", "sense", ANIMAL),
    ("dog", "sense", DOG),
    ("hound", "sense", DOG),
    (DOG, "broader", ANIMAL),
}


def concept_vocabulary(lexicon):
    """As the vectors of an ontology have it."""
    return lexicon.vocabulary.take(lexicon.vocabulary.rows(lexicon.concepts))


def test_obo_links_and_senses(read, triples, kinds):
    lexicon = read(OBO)
    assert set(triples(lexicon)) == {
        ("body part", "sense", "X:1"),
        ("arm", "sense", "X:2"),
        ("upper limb", "sense", "X:2"),
        ("leg", "sense", "X:3"),
        ("arm", "sense", "X:3"),
        ("limb", "broad_synonym", "X:2"),
        ("limb", "broad_synonym", "X:3"),
        ("X:2", "is_a", "X:1"),
        ("X:2", "part_of", "Y:9"),
        ("X:2", "disjoint_from", "X:3"),
        ("X:3", "part_of", "X:2"),
        ("X:3", "intersection_of", "X:1"),
    }
    repelled = {name for name, kind in kinds(lexicon).items() if not Kind(kind).attracts}
    assert repelled == {"broad_synonym", "disjoint_from"}
    assert lexicon.gloss(0) == 'A "piece" of a body! Any.'
    assert lexicon.default_nodes == "concepts"
    assert lexicon.report.skipped == {"obsolete term": 2, "link to an obsolete term": 1}


def test_obo_terms_are_found_by_any_name(read):
    vocabulary = concept_vocabulary(read(OBO))
    asked = {"X:20": "X:2", "X:5": "X:3", "arm": "X:2", "Upper Limb": "X:2", "body part": "X:1"}
    assert {name: vocabulary.keys[vocabulary.require(name)] for name in asked} == asked
    for name, message in [("limb", r"X:2 \(arm\), X:3 \(leg\)"), ("wing", "consider X:2, X:3")]:
        with pytest.raises(UnknownWordError, match=message):
            vocabulary.require(name)


@pytest.mark.parametrize("ending", ["[Term]", "[Term]\nid: X:9\nis_a:", '[Term]\nid: X:9\ndef: "A'])
def test_a_cut_obo_file_is_refused(read, ending):
    with pytest.raises(InputError, match=rf"line {(OBO + ending).count(chr(10)) + 1}: "):
        read(OBO + ending)


def test_the_sequence_ontology_agrees_with_obonet(samples, triples):
    graph = pytest.importorskip("obonet").read_obo(samples / "obo" / "so.obo")
    lexicon = load_lexicon(samples / "obo" / "so.obo")
    assert set(lexicon.concepts) == set(graph)
    assert {lexicon.names[n]: label for n, label in lexicon.labels.items()} == dict(
        graph.nodes("name")
    )
    links = {link for link in triples(lexicon) if link[0] in graph and link[1] != "disjoint_from"}
    stated = {(head, key, tail) for head, tail, key in graph.edges(keys=True)}
    assert stated <= links
    for head, _, tail in links - stated:
        assert any(tail in each for each in graph.nodes[head]["intersection_of"])
    vocabulary = concept_vocabulary(lexicon)
    assert (
        vocabulary.labels[vocabulary.require("ARE")] == "androgen_response_element"
    )  # its exact synonym


def test_skos_language_is_chosen(read, triples):
    lexicon = read(TURTLE, lang="en")
    assert set(triples(lexicon)) == SKOS_EDGES
    assert lexicon.gloss(1) == "An animal that barks."
    assert lexicon.report.skipped == {
        "label in another language": 2,
        "match in another thesaurus": 1,
    }
    assert concept_vocabulary(lexicon).rows(["A1", "c1", "dgo", "Hund"]).tolist() == [0, 0, 1, -1]
    assert list(read(TURTLE, lang="deu").labels.values()) == ["Tier", "Hund"]
    with pytest.raises(InputError, match="choose from de, en"):
        read(TURTLE, lang="fr")


def test_skos_keeps_every_language_by_default(read):
    lexicon = read("\ufeff" + TURTLE)
    assert list(lexicon.labels.values()) == ["animal", "dog"]
    assert set(lexicon.words) == {"en:animal", "en:dog", "en:hound", "de:Tier", "de:Hund"}


def test_rdf_xml_may_abbreviate_with_entities(read, triples):
    assert set(triples(read(RDF.format("")))) == SKOS_EDGES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RDF.format('<!ENTITY e SYSTEM "file.txt">'), "line 2: .*never fetched"),
        (RDF.format(f'<!ENTITY a "{"&ex;" * 9}"><!ENTITY b "{"&a;" * 9}">'), "expands past"),
        (RDF.format("").replace("<broader", "<a>" * 300), "nest deeper"),
        (RDF.format('<!-- <!ENTITY a "b"> -->'), "in a comment"),
        (RDF.format("")[:-30], "cut"),
        (TURTLE + ":a :b " + '[ :a "]" ; :b ' * 300, "nest deeper"),
        (TURTLE[:-30], "line 8: the RDF"),
        (TURTLE.partition(":scheme")[0] + ":a :b :c .", "no SKOS concept"),
    ],
    ids=[
        "external",
        "expansion",
        "xml depth",
        "hidden",
        "cut xml",
        "turtle depth",
        "cut turtle",
        "owl",
    ],
)
def test_bad_rdf_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
