import numpy as np
import pytest
from graphs import lexicon_of, norms_of, tiny_wordnet
from hypothesis import given
from hypothesis import strategies as st

import lexspace
from lexspace.core.builder import LexiconBuilder
from lexspace.core.relations import SENSE, Kind, Relation
from lexspace.graph.build import build_graph
from lexspace.graph.glosses import with_gloss_links
from lexspace.graph.options import GraphOptions


def arcs(lexicon, **options):
    frame = lexspace.edges(lexicon, **options).drop("relation").group_by("head", "tail").sum()
    return {(head, tail): weight for head, tail, weight in frame.rows()}


def gloss_links(lexicon, concept):
    linked = with_gloss_links(lexicon)
    edges, keys = linked.edges_of(Kind.GLOSS), linked.vocabulary.keys
    edges = edges[edges.heads == linked.vocabulary.find(concept)]
    return {
        (linked.relations[r].name, keys[t])
        for r, t in zip(edges.relations, edges.tails, strict=True)
    }


def test_a_gloss_links_lemmas_and_phrases_but_no_function_words():
    assert gloss_links(tiny_wordnet(), "car-n") == {
        ("gloss", "motor vehicle"),
        ("gloss", "wheel"),
        ("example", "car"),
    }


def test_a_phrase_links_to_its_words():
    assert ("phrase", "vehicle") in gloss_links(tiny_wordnet(), "motor vehicle")


def test_a_word_that_two_glosses_share_is_a_bridge_without_a_vector():
    assert gloss_links(tiny_wordnet(), "hot-n") == {("gloss", "~en:temperature")}
    assert not any("temperature" in key for key in lexspace.embed(tiny_wordnet(), nodes="all").keys)


def test_glosses_in_any_script_keep_their_marks_and_accents():
    builder = LexiconBuilder("test", "hi")
    builder.words(["पानी", "ação"])
    builder.define(builder.concept("c1"), "ठंडा पानी, AÇÃO!")
    builder.define(builder.concept("c2"), "x")
    assert gloss_links(builder.build(), "c1") == {("gloss", "पानी"), ("gloss", "ação")}


def test_antonyms_are_walked_only_on_request():
    assert ("hot", "cold") not in arcs(tiny_wordnet())
    assert {("hot", "cold"), ("cold-n", "hot-n")} <= arcs(tiny_wordnet(), relations=["all"]).keys()


def test_the_paper_graph_joins_words_once_each():
    graph = arcs(tiny_wordnet(), preset="paper")
    assert {tail for head, tail in graph if head == "car"} == {"auto", "motor vehicle"}
    assert ("hot", "cold") in graph and ("hot", "chilly") not in graph
    assert set(graph.values()) == {1}


def test_max_words_keeps_the_best_connected():
    star = lexicon_of([("hub", "a"), ("hub", "b"), ("hub", "c"), ("a", "b")])
    assert list(lexspace.embed(star, max_words=3).keys) == ["hub", "a", "b"]


def test_relations_are_chosen_by_name_or_kind_or_removed():
    plain = {"glosses": False}
    assert ("car-n", "motor-vehicle-n") in arcs(tiny_wordnet(), relations=["Broader"], **plain)
    for relations in (["synonym"], ["-hypernym"]):
        assert ("car-n", "motor-vehicle-n") not in arcs(
            tiny_wordnet(), relations=relations, **plain
        )


def test_given_weights_are_kept_and_mirrored_only_where_the_reverse_is_absent():
    graph = arcs([("a", "b", 2.0), ("b", "a", 5.0), ("b", "c", 3.0), ("c", "c", 9.0)])
    assert graph == {("a", "b"): 2, ("b", "a"): 5, ("b", "c"): 3, ("c", "b"): 3}


def test_response_positions_pool_into_one_count_and_can_be_chosen():
    builder = LexiconBuilder("test")
    for cue, response, position, count in [(0, 1, "R1", 3), (0, 1, "R2", 6), (0, 2, "R2", 4)]:
        words = builder.word(f"w{cue}"), builder.word(f"w{response}")
        builder.link(*words, Relation(position, Kind.ASSOCIATION, one_way=True), count)
    pooled = arcs(norms_of(np.array([[0, 9, 4], [0, 0, 0], [0, 0, 0]])))
    assert arcs(builder.build()) == pytest.approx(pooled)
    assert arcs(builder.build(), responses="R1", weighting="plain") == {("w0", "w1"): 3}


def test_a_lexicon_with_nothing_to_walk_is_refused():
    with pytest.raises(lexspace.InputError, match="no edge"):
        build_graph(lexicon_of([("hot", "cold")], Relation("x", Kind.ANTONYM)), GraphOptions())


@pytest.mark.parametrize(
    "lexicon", [tiny_wordnet(), norms_of(np.triu(np.arange(25).reshape(5, 5)))]
)
def test_what_edges_writes_reads_back(lexicon, tmp_path):
    lexspace.edges(lexicon, output=tmp_path / "graph.tsv")
    assert (tmp_path / "graph.tsv").read_text().startswith("head\trelation\ttail\tweight\n")
    back = lexspace.load_lexicon(tmp_path / "graph.tsv")
    assert arcs(back) == pytest.approx(arcs(lexicon))
    assert (set(back.words), set(back.concepts)) == (set(lexicon.words), set(lexicon.concepts))


words = st.sampled_from(["nan", 'say "hi"', "a,b", "a\tb", "007", "#1", "é", "=1+1", "ice cream"])


@given(st.lists(st.tuples(words, words, st.floats(0.5, 8, width=32)), min_size=1, max_size=12))
def test_any_words_survive_the_round_trip(tmp_path_factory, rows):
    rows, path = [*rows, ("x", "y", 1.0)], tmp_path_factory.mktemp("edges") / "graph.tsv"
    lexspace.edges(rows, output=path)
    assert arcs(path) == pytest.approx(arcs(rows))


@pytest.mark.parametrize("definitions", ["", "Tools for the garden"])
@pytest.mark.parametrize(("dog", "cat"), [("Dog Food", "Cat Food"), ("Корм собак", "Корм кошек")])
def test_the_words_of_names_count_with_or_without_definitions(dog, cat, definitions, tmp_path):
    rows = ["id,name,parent,definition", f"1,Rakes,2,{definitions}", "2,Garden,,", "3,Dogs,,"]
    rows += ["4,Cats,,", f"5,{dog},3,", f"6,{cat},4,", "7,Leads,3,"]
    (tmp_path / "shop.csv").write_text("\n".join(rows), encoding="utf-8")
    vectors = lexspace.embed(tmp_path / "shop.csv")
    assert vectors.similarity(dog, cat) > vectors.similarity("Leads", cat) + 0.1


def test_a_plural_in_a_gloss_stands_for_a_far_commoner_singular():
    builder = LexiconBuilder("test", "en")
    for word, count in [("eye", 50), ("eyes", 2), ("glass", 5), ("glasses", 4)]:
        builder.link(builder.word(word), builder.concept(f"{word}-n"), SENSE, count)
    builder.define(builder.concept("c1"), "glasses for the eyes")
    builder.define(builder.concept("c2"), "x")
    assert gloss_links(builder.build(), "c1") == {("gloss", "glasses"), ("gloss", "eye")}


def test_an_ontology_that_edges_wrote_reads_back_with_its_name_links(tmp_path):
    (tmp_path / "shop.txt").write_text("Pets > Dog Food\nPets > Cat Food\nPets > Dog Leads\n")
    written = lexspace.edges(tmp_path / "shop.txt", output=tmp_path / "graph.tsv")
    assert "name_word" in written["relation"]
    back, first = (lexspace.load_lexicon(tmp_path / name) for name in ("graph.tsv", "shop.txt"))
    assert arcs(back) == pytest.approx(arcs(first))
    assert set(back.concepts) == set(first.concepts)
