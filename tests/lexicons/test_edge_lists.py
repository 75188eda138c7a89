import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lexspace import InputError, OptionError, Vectors, load_lexicon
from lexspace.core.relations import UNSTATED, Kind, is_unstated
from lexspace.io.lexicons.names import known_kind
from lexspace.io.lexicons.numbering import Numbering
from lexspace.io.lexicons.wordnet import POINTERS

ROWS = [("dog", "animal", "is_a", 2.0), ("hot", "cold", "antonym", 0.5), ("nan", "007", "is_a", 1)]
EXPECTED = {(head, relation, tail): weight for head, tail, relation, weight in ROWS}
HEADER = ["source", "target", "relation", "weight"]


def table(order, header=None, delimiter=","):
    rows = [[str(row[at]) for at in order] for row in ROWS]
    return "".join(delimiter.join(row) + "\n" for row in [header] * bool(header) + rows)


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        table([0, 1, 2, 3]),
        table([0, 2, 1, 3], delimiter="\t"),
        table([0, 2, 1, 3], delimiter=" "),
        table([0, 1, 2, 3], HEADER, ";"),
        table([3, 1, 2, 0], ["Weight", "To", "Type", "From"]),
        table([0, 1, 2, 3], ["origem", "destino", "tipo", "peso"]),
        table([0, 1, 2, 3, 3, 0], [*HEADER, "sd", "notes"]),
    ],
)
def test_columns_are_recognised(read, triples, text, name):
    lexicon = read(text, name)
    assert triples(lexicon) == EXPECTED
    assert all(relation.as_given and not relation.one_way for relation in lexicon.relations)


def test_a_workbook_is_an_edge_list(tmp_path, triples):
    pd.DataFrame(ROWS, columns=HEADER).to_excel(tmp_path / "a.xlsx", engine="openpyxl")
    assert triples(load_lexicon(tmp_path / "a.xlsx")) == EXPECTED


def test_the_chosen_columns_are_shown(read):
    lexicon = read(table([0, 1, 3, 0], ["from", "to", "n", "notes"]), "a.csv")
    assert lexicon.report.notes == ("head = from, tail = to, weight = n; not read: notes",)


def test_unclear_columns_are_asked_for(read, triples):
    text = "a,b,c,1,2\nd,e,f,3,5\n"
    with pytest.raises(InputError, match="columns="):
        read(text, "a.csv")
    assert triples(read(text, columns="3,1,5")) == {("c", "link", "a"): 2, ("f", "link", "d"): 5}
    assert triples(read(text, columns=[1, 2, 4, ""])) == {("a", "1", "b"): 1, ("d", "3", "e"): 1}
    for columns in ([1], [1, 1]):
        with pytest.raises(OptionError):
            read(text, columns=columns)


@pytest.mark.parametrize(("first", "row"), [("origem,fim", "a{},b"), ("de,elo,a", "a{0},é,b{0}")])
def test_a_first_row_that_may_be_unknown_headings_is_asked_about(read, first, row):
    body = "".join(row.format(number) + "\n" for number in range(12))
    with pytest.raises(InputError, match=r"line 1: .*header=True.*header=False"):
        read(f"{first}\n{body}", "a.csv")
    assert read(f"{first}\n{body}", "a.csv", header=True).report.kept == 12
    assert read(f"{first}\n{body}", "a.csv", header=False).report.kept == 13
    assert read(body, "a.csv").report.kept == 12


def test_a_lone_first_pair_is_a_link_where_nothing_suggests_headings(read):
    star = [("sun", "moon"), *((f"a{number}", "b") for number in range(12))]
    assert load_lexicon(star).report.kept == 13
    assert read("".join(f"{a},{b},2\n" for a, b in star), "a.csv").report.kept == 13
    assert read("".join(f"a{n},b{n}\n" for n in range(13)), "a.csv").report.kept == 13


def test_the_header_of_an_export_does_not_make_a_list_directed(read):
    header = "head\trelation\ttail\tweight\n"
    own = read(header + "log\tinverse_of\texp\t1\nlog\tis_a\tmap\t1\n", "a.tsv")
    assert not any(relation.one_way for relation in own.relations)
    exported = read(header + "log\tis_a\tmap\t1\nmap\tinverse_is_a\tlog\t2\n", "a.tsv")
    assert all(relation.one_way for relation in exported.relations)


def test_bare_pairs_are_unstated_and_repeat_once(read, triples, kinds):
    lexicon = read("hot cold \nhot cold \nup down\n")
    assert lexicon.relations == (UNSTATED,)
    assert triples(lexicon) == {("hot", "link", "cold"): 1, ("up", "link", "down"): 1}
    assert kinds(read("hot cold\n", relation="antonym")) == {"antonym": "antonym"}
    assert kinds(load_lexicon(lexicon, relation="antonym")) == {"antonym": "antonym"}
    assert kinds(read("word,antonym\nhot,cold\n", "a.csv")) == {"antonym": "antonym"}
    assert is_unstated(read("a,b,2\n", directed=True).relations[0])


def test_spellings_that_look_the_same_are_one_word(read):
    lexicon = read("caf\u00e9,ice cream\ncafe\u0301,tea\nice\u00a0cream,Tea\n", "a.csv")
    assert lexicon.words == ["caf\u00e9", "ice cream", "tea", "Tea"]


def test_a_list_of_phrases_is_no_edge_list(read):
    with pytest.raises(InputError, match="two or more columns"):
        read("dog\nice cream\ntea\n", "a.csv")


def test_direction_and_language_are_options(read):
    lexicon = read("a\tb\n", directed=True, lang="por")
    assert lexicon.relations[0].one_way
    assert lexicon.word_languages == ("pt",)


@pytest.mark.parametrize("weight", ["-1", "nan", "NaN", "inf", "1e99", "heavy", ""])
def test_a_bad_weight_is_refused_with_its_line(read, weight):
    with pytest.raises(InputError, match=r"line 4: the weight"):
        read(f"a,b,1\n\nb,c,2\nc,d,{weight}\n", "a.csv")


def test_skipped_rows_are_counted_and_loops_kept(read, triples):
    lexicon = read("a,b,1\na,b,2\nb,b,1\nc,d,0\ne,,1\n", "a.csv")
    assert triples(lexicon) == {("a", "link", "b"): 3, ("b", "link", "b"): 1}
    assert lexicon.report.kept == 3
    assert lexicon.report.skipped == {"zero weight": 1, "a word is missing": 1}


def test_relation_names_give_their_kind():
    assert all(known_kind(kind.value) is kind for kind in Kind)
    assert all(known_kind(relation.name) is relation.kind for relation in POINTERS.values())
    for name in ("ANTONYMS", "is opposite of", "wn:antonym", "DistinctFrom", "not_a", "Exclusion"):
        assert not known_kind(name).attracts
    assert known_kind("notation") is None


def test_an_exported_graph_has_its_concepts_bridges_and_languages(read):
    text = "head\trelation\ttail\tweight\n" + "".join(
        f"{word}\tsense\tc1\t1\nc1\tsense_of\t{word}\t2\n"
        for word in ("pt:cão", "it:cane", "~en:dog")
    )
    lexicon = read(text, "a.tsv")
    assert (lexicon.words, lexicon.concepts) == (["pt:cão", "it:cane"], ["c1"])
    assert lexicon.word_languages == ("pt", "it")
    assert "~en:dog" in lexicon.vocabulary.keys
    assert all(relation.one_way for relation in lexicon.relations)


@pytest.mark.parametrize(
    "value",
    [
        ROWS,
        (row for row in ROWS),
        [(head, relation, tail, weight) for head, tail, relation, weight in ROWS],
        pd.DataFrame(ROWS, columns=HEADER),
        pd.DataFrame(ROWS, index=[7, 8, 9]),
        pl.DataFrame(ROWS, HEADER, orient="row").lazy(),
        nx.Graph([(h, t, {"relation": r, "weight": w}) for h, t, r, w in ROWS]),
        nx.MultiDiGraph([(h, t, r, {"weight": w}) for h, t, r, w in ROWS]),
    ],
)
def test_python_values_are_edge_lists(triples, value):
    assert triples(load_lexicon(value)) == EXPECTED


def test_python_values_have_no_header_or_comments(triples):
    pairs = [("head", "tail"), ("# a", "b")]
    assert list(triples(load_lexicon(pairs))) == [("head", "link", "tail"), ("# a", "link", "b")]
    assert load_lexicon({"car": ["auto", "van"], "sofa": "couch"}).report.kept == 3
    numbered = [(0, 5, 1.5), (1, 6, 2.5)]
    assert triples(load_lexicon(numbered)) == {("0", "link", "5"): 1.5, ("1", "link", "6"): 2.5}


@pytest.mark.parametrize("near", [{"auto": 9, "van": 0.5}, [("auto", 9), ("van", 0.5)]])
def test_a_mapping_keeps_its_weights(triples, near):
    expected = {("car", "link", "auto"): 9, ("car", "link", "van"): 0.5}
    assert triples(load_lexicon({"car": near})) == expected


def test_a_graph_keeps_its_direction_and_lone_nodes():
    graph = nx.DiGraph([(1, 2)])
    graph.add_node(3)
    lexicon = load_lexicon(graph)
    assert lexicon.words == ["1", "2", "3"]
    assert lexicon.relations[0].one_way


def test_a_matrix_takes_its_words(triples):
    matrix = csr_array(np.array([[0, 0.1, 0], [3, 0, 0], [0, 0, 0]], np.float32))
    lexicon = load_lexicon(matrix, words=["a", "b", "c"])
    assert triples(lexicon) == {("a", "link", "b"): matrix[0, 1], ("b", "link", "a"): 3}
    assert lexicon.words == ["a", "b", "c"]
    with pytest.raises(OptionError, match="3 rows"):
        load_lexicon(matrix, words=["a", "a", "c"])
    with pytest.raises(InputError, match="square"):
        load_lexicon(matrix[:2])


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "no rows"),
        ({}, "no rows"),
        (7, "not a lexicon"),
        (Vectors(["car"], [[1, 0]]), "not a lexicon"),
        ({"car": {"van": "near"}}, "the weight 'near' is not a number"),
        ({"car": [("van", "near", 2)]}, "a word and its weight"),
        ([("a", "b"), "cd"], "item 2"),
        ([("a", "b", 1), ("b", "c", float("nan"))], "line 2: the weight"),
        (pd.DataFrame({"from": ["a"], "to": ["b"], "weight": [np.nan]}), "line 1: the weight"),
        ("wordnt", "did you mean wordnet"),
        ("men", "set to evaluate on"),
        ("swow", "your own copy"),
        ("absent.csv", "no such file"),
    ],
)
def test_what_is_no_lexicon_is_refused(value, message):
    with pytest.raises(InputError, match=message):
        load_lexicon(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("source,target\n", "two or more columns|no links"),
        ("one\ntwo\n", "no links"),
        ("2 3\na 0.1 0.2 0.3\nb 0.4 0.5 0.6\n", "holds vectors"),
        ("<!DOCTYPE html>\n<p>Not found here</p>", "web page"),
        ('{"car": ["auto", "van"]}\n', "JSON"),
        ('<?xml version="1.0"?>\n<tei> </tei>\n', "root element <tei>"),
    ],
)
def test_other_files_are_not_misread(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(st.lists(st.lists(st.integers(0, 3000), max_size=20), max_size=6))
def test_numbering_agrees_with_a_dict(blocks):
    numbering, plain = Numbering(), {}
    for block in blocks:
        texts = [f"a rather long word {n + i}" for n in block for i in range(40)]
        expected = [plain.setdefault(text, len(plain)) for text in texts]
        assert numbering.number(pl.Series(texts, dtype=pl.String)).tolist() == expected
    assert numbering.texts.to_list() == list(plain)
