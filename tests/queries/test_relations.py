import gc
import json
import weakref
from itertools import islice, pairwise
from math import exp, log, sqrt

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace
from lexspace import OptionError, UnknownWordError, relations
from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges
from lexspace.core.relations import ANTONYM, SENSE, Kind, Relation
from lexspace.graph.build import build_graph
from lexspace.graph.options import GraphOptions

IS_A = Relation("is_a", Kind.BROADER)
LINK = Relation("related", Kind.RELATED)


def lexicon_of(*edges):
    builder = LexiconBuilder("test")
    for head, tail, *rest in edges:
        builder.link(builder.word(head), builder.word(tail), *rest)
    return builder.build()


def names(tree):
    return [child.name for child in tree.children]


def test_the_slides_example(wordnet):
    tree = relations(wordnet, "Paint")
    assert len(tree.children) == 7
    sense = tree[0]
    assert (sense.words, sense.label) == (["paint", "pigment"], "paint.n.01")
    assert sense.gloss.startswith("a substance used as a coating")
    assert names(sense["hypernym"]) == ["coating", "coloring material"]
    assert names(sense["hyponym"])[::11] == ["acrylic", "water-base paint"]
    assert names(sense["substance_meronym"]) == ["pigment"]
    assert "lacquer" in names(sense["sister"])
    assert "paint.n.01" not in [each.label for each in sense["sister"].children]


def test_inherited_hypernyms_and_full_hyponyms(wordnet):
    sense = relations(wordnet, "paint", sense=1, only=["hypernym", "narrower"], full=True)[0]
    assert names(sense) == ["hypernym", "hyponym"]
    chain = [sense["hypernym"][0]]
    while chain[-1].children:
        chain.append(chain[-1][0])
    assert [each.name for each in chain][1::5] == ["covering", "entity"]
    assert "tempera" in names(sense["hyponym"]["water-base paint"])


def test_links_between_lemmas_stand_under_their_own_sense(wordnet):
    antonyms = {
        sense.label: names(sense["antonym"])
        for sense in relations(wordnet, "hard", only="antonym").children
        if sense.children
    }
    assert antonyms["hard.a.03"] == ["soft"]
    assert "difficult.a.01" not in antonyms  # there `easy` is the antonym of `difficult` alone
    assert names(relations(wordnet, "difficult.a.01")[0]["antonym"]) == ["easy"]
    assert relations(wordnet, "sweden")[0].name == "Sweden"


def test_a_hierarchy_listed_one_way_reads_both_ways():
    lexicon = lexicon_of(("oak", "tree", IS_A), ("elm", "tree", IS_A), ("tree", "plant", IS_A))
    assert str(relations(lexicon, "oak", full=True)).splitlines() == [
        "oak",
        "├─ is_a",
        "│  └─ tree",
        "│     └─ plant",
        "└─ sister",
        "   └─ elm",
    ]
    assert names(relations(lexicon, "tree")["narrower (reverse of is_a)"]) == ["oak", "elm"]
    assert names(relations(lexicon, "tree", only=["narrower"])) == ["narrower (reverse of is_a)"]


def test_a_plain_pair_reads_alike_from_either_end_unless_directed():
    assert names(relations([("oak", "tree")], "tree")) == ["link"]
    directed = lexspace.load_lexicon([("oak", "tree")], directed=True)
    assert names(relations(directed, "tree")) == ["reverse of link"]


def test_cycles_and_long_chains_end():
    cycle = lexicon_of(("a", "b", IS_A), ("b", "c", IS_A), ("c", "a", IS_A), ("b", "b", IS_A))
    assert str(relations(cycle, "a", only=["broader"], full=True)).splitlines()[2:] == [
        "   └─ b",
        "      ├─ c",
        "      │  └─ a (see above)",
        "      └─ b (see above)",
    ]
    chain = lexicon_of(*((str(n), str(n + 1), IS_A) for n in range(3000)))
    tree = relations(chain, "0", full=True)
    assert str(tree).endswith("… 1 more")
    assert json.dumps(tree.to_dict()).count('"entry"') == 100


def test_a_hub_shows_its_strongest_links_and_counts_the_rest():
    response = Relation("R1", Kind.ASSOCIATION, one_way=True)
    cues = [(f"cue{n}", "money", response, n + 1) for n in range(500)]
    tree = relations(lexicon_of(*cues, ("money", "cue7", response, 3)), "money", limit=2)
    assert [(each.name, each.weight) for each in tree["R1"].children] == [("cue7", 3)]
    assert (names(tree["reverse of R1"]), tree["reverse of R1"].more) == (["cue499", "cue498"], 498)


def test_an_ontology_term_by_name_or_id(samples):
    ontology = lexspace.load_lexicon(samples / "obo" / "so.obo")
    for word in ("exon", "SO:0000147"):
        parent = relations(ontology, word)[0]["is_a"][0]
        assert (parent.name, parent.label) == ("transcript_region", "SO:0000833")


def test_words_stay_text():
    tree = relations(lexicon_of(("<b>", "\x1b[2J", LINK)), "<b>")
    assert "\x1b" not in str(tree)
    assert "<b>" not in tree._repr_html_()


def test_glosses_fit_the_width(wordnet):
    lines = relations(wordnet, "paint", sense=1, only=["hyponym"]).render(90).splitlines()
    assert max(map(len, lines)) <= 90
    assert "interchangeably" in lines[4]


def test_mistakes_name_the_remedy():
    lexicon = lexicon_of(("oak", "tree", IS_A))
    with pytest.raises(UnknownWordError, match="did you mean 'tree'"):
        relations(lexicon, "oak", "tre")
    with pytest.raises(OptionError, match="choose from broader, is_a, narrower, sister"):
        relations(lexicon, "oak", only=["hypernym"])
    with pytest.raises(OptionError, match="no sense 2"):
        relations(lexicon, "oak", sense=2)
    with pytest.raises(OptionError, match="two different words"):
        relations(lexicon, "oak", "Oak")


def test_the_index_does_not_keep_its_lexicon_alive():
    lexicon = lexicon_of(("oak", "tree", IS_A))
    relations(lexicon, "oak")
    reference = weakref.ref(lexicon)
    del lexicon
    gc.collect()
    assert reference() is None


@given(st.integers(0, 9999), st.sampled_from([45, 120]))
def test_paths_agree_with_networkx(seed, size):
    random = np.random.default_rng(seed)
    ends = [(0, 2), (1, 3), *random.integers(0, 40, (size, 2)).tolist()]
    lexicon = lexicon_of(*((str(a), str(b), LINK, random.lognormal()) for a, b in ends))
    matrix = build_graph(lexicon, GraphOptions()).matrix.toarray().astype(float)
    weights = matrix + matrix.T
    totals, graph = weights.sum(axis=1), nx.Graph()
    for a, b in zip(*weights.nonzero(), strict=True):
        cost = -log(weights[a, b] / sqrt(totals[a] * totals[b]))
        graph.add_edge(lexicon.names[a], lexicon.names[b], weight=max(cost, 0))

    found = relations(lexicon, "0", "1", limit=4)
    if not nx.has_path(graph, "0", "1"):
        assert str(found) == "No path links 0 and 1."
        return
    best = islice(nx.shortest_simple_paths(graph, "0", "1", "weight"), 4)
    strengths = [exp(-nx.path_weight(graph, path, "weight")) for path in best]
    expected = [each for each in strengths if each >= strengths[0] / 1000]
    assert [path.weight for path in found.children] == pytest.approx(expected, rel=1e-5)
    for path in found.children:
        assert all(graph.has_edge(*step) for step in pairwise(["0", *names(path)]))


def test_a_path_names_its_links_and_leaves_antonyms_alone():
    builder = LexiconBuilder("test")
    car, truck, vehicle = builder.concepts(["c", "t", "v"])
    builder.link(builder.word("car"), car, SENSE)
    builder.link(builder.word("truck"), truck, SENSE)
    builder.link(builder.word("car"), builder.word("truck"), ANTONYM)
    builder.link(car, vehicle, IS_A)
    builder.link(truck, vehicle, IS_A)
    lexicon = builder.build()
    (path,) = relations(lexicon, "car", "truck").children
    steps = ["sense", "is_a", "narrower (reverse of is_a)", "word"]
    assert [step.relation for step in path.children] == steps
    assert relations(lexicon, "car", "truck", only=["antonym"])[0][0].relation == "antonym"
    assert relations(lexicon_of(("hot", "cold", ANTONYM)), "hot", "cold")[0].text == "1 link"


def test_every_step_between_linked_senses_has_a_name():
    builder = LexiconBuilder("test")
    verb, noun = builder.concepts(["v", "n"])
    senses = {"cover": verb, "cowl": verb, "cowling": noun, "hood": noun}
    for word, concept in senses.items():
        builder.link(builder.word(word), concept, SENSE)
    derivation = builder.relation_id(Relation("derivation", Kind.DERIVATION))
    ends = builder.words(["cowl"]), builder.words(["cowling"])
    builder.link_many(Edges.of(*ends, derivation, via=[[verb, noun]]))
    paths = relations(builder.build(), "hood", "cover").children
    assert [step.relation for step in paths[0].children] == ["sense", "derivation", "word"]
    assert names(paths[1]) == ["cowling", "cowling", "cowl", "cover", "cover"]


@pytest.mark.slow
def test_paths_in_wordnet(wordnet):
    path = relations(wordnet, "car", "truck", only=["hypernym", "hyponym"])[0]
    assert names(path) == ["car", "motor vehicle", "truck", "truck"]
    with_glosses = relations(wordnet, "coffee", "cup")
    assert "gloss" in str(with_glosses)
    assert "gloss" not in str(relations(wordnet, "coffee", "cup", glosses=False))


def test_command(cli, tmp_path):
    path = tmp_path / "trees.csv"
    path.write_text("head,relation,tail\noak,is_a,tree\nelm,is_a,tree\n")
    assert cli("relations", path, "oak", "--only", "sister").stdout == "oak\n└─ sister\n   └─ elm\n"
    steps = json.loads(cli("relations", path, "oak", "elm", "--json").stdout)["children"][0]
    assert [step["key"] for step in steps["children"]] == ["tree", "elm"]
