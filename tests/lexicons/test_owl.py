import json

import pytest

from lexspace import InputError, load_lexicon

PREFIXES = """@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix iso: <http://purl.org/iso25964/skos-thes#> .
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix in: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix : <e:/> .
"""
OBO = """format-version: 1.2
[Term]
id: X:1
name: organ
[Term]
id: X:2
name: liver
def: "It makes bile." []
alt_id: X:20
synonym: "hepar" EXACT []
synonym: "gland" BROAD []
is_a: X:1!organ
[Term]
id: X:3
name: lobe
is_a: X:1{source="Y:9"}
relationship: BFO:0000050 X:2
[Term]
id: X:4
name: liver lobe
intersection_of: X:3
intersection_of: RO:7 X:2
[Term]
id: X:5
is_obsolete: true
replaced_by: X:2
[Typedef]
id: RO:7
name: grows on
"""
OWL = """<e:x> a owl:Ontology ; owl:imports <other.owl> .
obo:RO_7 a owl:ObjectProperty ; rdfs:label "grows on" .
obo:X_1 a owl:Class ; rdfs:label "organ" ; rdfs:subClassOf owl:Thing .
obo:X_2 a owl:Class ; rdfs:label "liver" ; obo:IAO_0000115 "It makes bile." ; rdfs:comment "Check" ;
    in:hasAlternativeId "X:20" ; in:hasExactSynonym "hepar" ;
    in:hasBroadSynonym [ rdfs:label "gland" ] ; rdfs:subClassOf obo:X_1 .
obo:X_3 a owl:Class ; rdfs:label "lobe" ;
    rdfs:subClassOf obo:X_1, [ owl:onProperty obo:BFO_0000050 ; owl:someValuesFrom obo:X_2 ] .
obo:X_4 a owl:Class ; rdfs:label "liver lobe" ; owl:equivalentClass [ a owl:Class ;
    owl:intersectionOf ( obo:X_3 [ owl:onProperty obo:RO_7 ; owl:someValuesFrom obo:X_2 ] ) ] .
obo:X_5 a owl:Class ; owl:deprecated true ; obo:IAO_0100001 obo:X_2 .
"""
LIVER = {
    "definition": {"val": "It makes bile."},
    "synonyms": [
        {"pred": "hasExactSynonym", "val": "hepar"},
        {"pred": "hasBroadSynonym", "val": "gland"},
    ],
    "basicPropertyValues": [{"pred": "e:x#hasAlternativeId", "val": "X:20"}],
}
GONE = {"deprecated": True, "basicPropertyValues": [{"pred": "@IAO_0100001", "val": "@X_2"}]}
GRAPH = {
    "nodes": [
        {"id": "@X_1", "lbl": "organ", "type": "CLASS"},
        {"id": "@X_2", "lbl": "liver", "type": "CLASS", "meta": LIVER},
        {"id": "X:3", "lbl": "lobe"},
        {"id": "@X_4", "lbl": "liver lobe", "type": "CLASS"},
        {"id": "@X_5", "type": "CLASS", "meta": GONE},
        {"id": "@RO_7", "lbl": "grows on", "type": "PROPERTY"},
    ],
    "edges": [
        {"sub": "@X_2", "pred": "is_a", "obj": "@X_1"},
        {"sub": "@X_3", "pred": "is_a", "obj": "@X_1"},
        {"sub": "@X_3", "pred": "@BFO_0000050", "obj": "@X_2"},
        {"sub": "@RO_7", "pred": "subPropertyOf", "obj": "@RO_8"},
    ],
    "logicalDefinitionAxioms": [
        {
            "definedClassId": "@X_4",
            "genusIds": ["@X_3"],
            "restrictions": [{"propertyId": "@RO_7", "fillerId": "@X_2"}],
        }
    ],
}
JSON = json.dumps({"graphs": [GRAPH]}, indent=1).replace("@", "http://purl.obolibrary.org/obo/")


def in_syntax(name):
    import pyoxigraph as ox

    quads = ox.parse(PREFIXES + OWL, ox.RdfFormat.TURTLE, base_iri="e:/")
    return ox.serialize(quads, format=getattr(ox.RdfFormat, name))


def attracting(lexicon):
    """The pairs of terms that are drawn together."""
    edges, names, terms = lexicon.attracting_edges, lexicon.names, set(lexicon.concepts)
    pairs = zip(edges.heads.tolist(), edges.tails.tolist(), strict=True)
    return {(names[head], names[tail]) for head, tail in pairs if names[head] in terms}


@pytest.mark.parametrize("syntax", ["obo", "json", "TURTLE", "RDF_XML", "N_TRIPLES"])
def test_every_release_of_an_ontology_reads_alike(read, triples, kinds, syntax):
    lexicon = read({"obo": OBO, "json": JSON}.get(syntax) or in_syntax(syntax))
    assert set(triples(lexicon)) == {
        ("organ", "sense", "X:1"),
        ("liver", "sense", "X:2"),
        ("hepar", "sense", "X:2"),
        ("gland", "broad_synonym", "X:2"),
        ("lobe", "sense", "X:3"),
        ("liver lobe", "sense", "X:4"),
        ("X:2", "is_a", "X:1"),
        ("X:3", "is_a", "X:1"),
        ("X:3", "part_of", "X:2"),
        ("X:4", "intersection_of", "X:3"),
        ("X:4", "grows_on", "X:2"),
    }
    assert kinds(lexicon)["intersection_of"] == "broader"
    assert set(lexicon.concepts) == {"X:1", "X:2", "X:3", "X:4"}
    liver = lexicon.vocabulary.find("X:2")
    assert lexicon.vocabulary.rows(["X:20", "X:5"]).tolist() == [liver, liver]
    assert lexicon.glosses == {"en": {liver: "It makes bile."}}


@pytest.mark.parametrize(
    ("expression", "attracts"),
    [
        ("owl:onProperty :has ; owl:someValuesFrom :B", True),
        ("owl:onProperty :has ; owl:minQualifiedCardinality 2 ; owl:onClass :B", True),
        ("owl:onProperty :has ; owl:someValuesFrom [ owl:intersectionOf ( :B ) ]", True),
        ("owl:onProperty :has ; owl:qualifiedCardinality 0 ; owl:onClass :B", False),
        ("owl:onProperty :has ; owl:maxQualifiedCardinality 0 ; owl:onClass :B", False),
        ("owl:onProperty :has ; owl:minQualifiedCardinality 0 ; owl:onClass :B", False),
        ("owl:onProperty :has ; owl:allValuesFrom :B", False),
        ("owl:onProperty :has ; owl:someValuesFrom [ owl:complementOf :B ]", False),
        ("owl:onProperty :lacksPart ; owl:someValuesFrom :B", False),
        ("owl:onProperty obo:RO_0002161 ; owl:someValuesFrom :B", False),
        ("owl:complementOf :B", False),
        ("owl:complementOf [ owl:onProperty :has ; owl:someValuesFrom :B ]", False),
    ],
)
@pytest.mark.parametrize("axiom", ["rdfs:subClassOf", "owl:equivalentClass"])
def test_only_what_a_class_has_attracts(read, axiom, expression, attracts):
    text = (
        f":B a owl:Class . :A a owl:Class ; {axiom} [ owl:intersectionOf ( [ {expression} ] ) ] ."
    )
    assert attracting(read(PREFIXES + text)) == ({("e:/A", "e:/B")} if attracts else set())


@pytest.mark.parametrize(
    "line",
    [
        "relationship: lacks_part X:1",
        'relationship: has_part X:1 {cardinality="0"}',
        'intersection_of: has_part X:1{maxCardinality="0"} ! a',
        "relationship: R:1 X:1\n[Typedef]\nid: R:1\nname: never in taxon",
        "relationship: lp X:1\n[Typedef]\nid: lp\nname: lacks part",
        "relationship: by Y:1\n[Typedef]\nid: by\nis_metadata_tag: true\nname: by",
        "relationship: dc-contributor https://example.org/7",
    ],
)
def test_negations_and_metadata_in_obo_do_not_attract(read, line):
    lexicon = read(f"[Term]\nid: X:1\nname: a\n[Term]\nid: X:2\nname: b\n{line}\n")
    assert (attracting(lexicon), len(lexicon.concepts)) == (set(), 2)


def test_a_class_without_a_label_goes_by_its_address(read):
    lexicon = read(PREFIXES + ':RedOak rdfs:subClassOf :C1234 ; rdfs:comment "A tree." .')
    assert (lexicon.words, lexicon.gloss(0)) == (["Red Oak"], "A tree.")
    assert lexicon.vocabulary.rows(["RedOak", "C1234"]).tolist() == [0, 1]


def test_a_thesaurus_that_declares_classes_is_still_one(read, kinds):
    lexicon = read(
        PREFIXES
        + """:Mine a owl:Class .
        :all skos:prefLabel "Plants" . :box a skos:Collection ; skos:prefLabel "by leaf" .
        :tree skos:prefLabel "tree" ; skos:topConceptOf :all ; skos:narrower :box .
        :oak skos:prefLabel "oak" ; iso:broaderGeneric :tree .
        :bark skos:prefLabel "bark" ; iso:broaderPartitive :tree ."""
    )
    assert lexicon.concepts == ["e:/tree", "e:/oak", "e:/bark"]
    assert list(kinds(lexicon).values()) == ["sense", "broader", "whole"]


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16", "windows-1252"])
def test_xml_declares_its_encoding(read, encoding):
    text = in_syntax("RDF_XML").decode().replace("UTF-8", encoding).replace("organ", "chêne")
    assert "chêne" in read(text.encode(encoding)).words


def test_n_triples_may_have_tabs(read):
    assert len(read(in_syntax("N_TRIPLES").replace(b"> ", b">\t")).concepts) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Prefix(:=<e:/>)\nOntology(<e:x>\nSubClassOf(:A :B))", "functional .*robot convert"),
        ('<Ontology xmlns="http://www.w3.org/2002/07/owl#"></Ontology>', "OWL/XML .*robot convert"),
        ("Prefix: : <e:/>\nOntology: <e:x>\nClass: A", "Manchester"),
        (PREFIXES + ":A rdfs:subClassOf _:a . _:a owl:intersectionOf ( _:a ) .", "holds itself"),
        (PREFIXES + ":A a owl:Class ; owl:unionOf _:a . _:a rdf:rest _:a .", "holds itself"),
        (JSON[:-40], r"line \d+: the JSON"),
        (JSON.replace('"sub"', '"s"'), "not OBO Graphs JSON"),
        (JSON[:-1] + ', "a": ' + "[" * 10**6 + "]" * 10**6 + "}", "nests"),
    ],
    ids=["functional", "xml", "manchester", "cycle", "list", "cut", "key", "deep"],
)
def test_what_cannot_be_read_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_real_ontologies(samples, triples):
    human = load_lexicon(samples / "owl" / "human.owl.gz")
    assert (len(human.concepts), len(human.glosses["en"])) == (3298, 840)
    assert sum(name == "part_of" for _, name, _ in triples(human)) == 1662
    pizza = load_lexicon(samples / "owl" / "pizza.owl")
    assert {"en:Mozzarella Topping", "pt:CoberturaDeMozzarella"} <= set(pizza.words)
    pairs = {tuple(key.partition("#")[2] for key in pair) for pair in attracting(pizza)}
    assert ("MeatyPizza", "MeatTopping") in pairs
    assert ("VegetarianPizza", "MeatTopping") not in pairs
    cell = load_lexicon(samples / "obographs" / "nucleus.json")
    assert ("GO:0044464", "part_of", "GO:0005623") in triples(cell)
