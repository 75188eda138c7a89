from functools import partial

import networkx as nx
import numpy as np
import pytest
from scipy.io import mmwrite
from scipy.sparse import coo_array

from lexspace import InputError, load_lexicon

TREES = [
    ("oak", "red_elm", {"weight": 4.0, "year": 1999}),
    ("red_elm", "frêne", {"relation": "antonym"}),
    ("frêne", "007", {"weight": np.float64(0.5), "relation": "is_a"}),
]
EXPECTED = {
    ("oak", "link", "red_elm"): 4,
    ("red_elm", "antonym", "frêne"): 1,
    ("frêne", "is_a", "007"): 0.5,
}
GRAPHML = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="w" for="edge" attr.name="weight"><default>3</default></key>
<key id="n" for="node" attr.name="name"/><key id="g" for="graph" attr.name="name"/>
<graph edgedefault="undirected">
<edge source="n0" target="n1"><data key="w">4</data></edge>
<edge source="n1" target="n2" directed="true"/>
<node id="n0"><data key="n">oak</data></node>
<node id="n1"><data key="n">elm</data></node>
<node id="n2"><data key="n">ash</data></node>
<data key="g">trees</data>
</graph></graphml>
"""
GML = """Creator "a program" # and a comment
graph
[ node [ id 0 label "oak" graphics [ x 1.0 ] ] node [ id 1 label "red elm" ]
  edge [ source 1 target 0 value 4 label "is_a" ]
  edge [ source 1 target 0 value 1 label "is_a" ]
]
"""
MATRIX = "%%MatrixMarket matrix coordinate real symmetric\n% a row\n4 4 2\n2 1 0.5\n4 3 2.5\n"


def directions(lexicon):
    return [lexicon.relations[at].one_way for at in lexicon.edges.relations]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("format", ["graphml", "gml"])
def test_what_networkx_saves_with_its_direction(tmp_path, triples, kind, format):
    graph = kind(
        [(a, b, {k: v if k != "weight" else float(v) for k, v in d.items()}) for a, b, d in TREES]
    )
    graph.add_node("lone")
    getattr(nx, f"write_{format}")(graph, tmp_path / "graph")
    lexicon = load_lexicon(tmp_path / "graph")
    assert (lexicon.report.format, lexicon.words) == (format, list(graph))
    assert triples(lexicon) == EXPECTED
    assert set(directions(lexicon)) == {graph.is_directed()}


@pytest.mark.parametrize("delimiter", " ,\t")
@pytest.mark.parametrize("save", [nx.write_edgelist, nx.write_multiline_adjlist, nx.write_adjlist])
def test_what_networkx_saves_as_text(tmp_path, triples, save, delimiter):
    save(nx.Graph(TREES), tmp_path / "graph", delimiter=delimiter)
    bare = {(head, "link", tail): 1 for head, _, tail in EXPECTED}
    found = triples(load_lexicon(tmp_path / "graph"))
    assert found == (bare if save is nx.write_adjlist else EXPECTED)


def test_empty_attributes_are_no_words(read, triples):
    assert triples(read("0 1 {}\n1 2 {}\n")) == {("0", "link", "1"): 1, ("1", "link", "2"): 1}


def test_graphml_names_defaults_and_mixed_edges(read, triples):
    lexicon = read(GRAPHML)
    assert triples(lexicon) == {("oak", "link", "elm"): 4, ("elm", "link", "ash"): 3}
    assert directions(lexicon) == [False, True]
    assert directions(read(GRAPHML, directed=False)) == [False, False]


def test_yed_keeps_labels_in_its_own_elements(read):
    shape = "<y:ShapeNode><y:NodeLabel>oak</y:NodeLabel></y:ShapeNode>"
    text = GRAPHML.replace(' attr.name="name"/><', "/><")
    for word in ("oak", "elm", "ash"):
        text = text.replace(f">{word}<", f">{shape.replace('oak', word)}<")
    assert read(text).words == ["oak", "elm", "ash"]


def test_a_label_that_many_nodes_share_is_no_name(tmp_path):
    graph = nx.path_graph(["oak", "elm", "ash"])
    nx.set_node_attributes(graph, "noun", "label")
    nx.write_graphml(graph, tmp_path / "a.graphml")
    assert load_lexicon(tmp_path / "a.graphml").words == ["oak", "elm", "ash"]


def test_gml_keeps_the_order_of_an_edges_ends(read, triples):
    assert triples(read(GML)) == {("red elm", "is_a", "oak"): 5}


def test_a_symmetric_matrix_gives_each_edge_once(read, triples):
    lexicon = read(MATRIX)
    assert triples(lexicon) == {("2", "link", "1"): 0.5, ("4", "link", "3"): 2.5}
    assert directions(lexicon) == [False, False]


@pytest.mark.parametrize("form", [coo_array, np.array])
def test_a_general_matrix_is_directed(tmp_path, triples, form):
    mmwrite(tmp_path / "a.mtx", form(np.array([[0, 2, 0], [0, 0, 3], [0, 0, 0]])))
    lexicon = load_lexicon(tmp_path / "a.mtx")
    assert triples(lexicon) == {("1", "link", "2"): 2, ("2", "link", "3"): 3}
    assert directions(lexicon) == [True, True]


def test_konect(read, triples):
    text = "% sym positive\n% 2 3 3\n1 2 3 1500000000\n2 3 1 1500000100\n"
    assert triples(read(text)) == {("1", "link", "2"): 3, ("2", "link", "3"): 1}
    assert directions(read(text)) == [False, False]
    assert directions(read(text.replace("sym", "asym"))) == [True, True]
    assert list(triples(read("% bip unweighted\n1\t1 \n"))) == [("left 1", "link", "right 1")]


def test_openke_takes_names_from_the_files_beside_it(read, write, triples):
    train = partial(read, "2\n0 1 0\n1 2 1\n", "train2id.txt")
    assert triples(train()) == {("0", "0", "1"): 1, ("1", "1", "2"): 1}
    write("3\nwet\t0\nvery damp\t1\ndry\t2\n", "entity2id.txt")
    write("2\nsynonym\t0\nantonym\t1\n", "relation2id.txt")
    assert list(triples(train())) == [
        ("wet", "synonym", "very damp"),
        ("very damp", "antonym", "dry"),
    ]


def test_pajek_needs_no_vertex_lines(read, triples):
    assert read("*Vertices 4\n*Edges\n1 2\n2 3\n3 4\n").words == ["1", "2", "3", "4"]
    assert list(triples(read('*Vertices 9\n1 "oak"\n*Edges\n1 9\n'))) == [("oak", "link", "9")]


def test_gephi_has_a_label_and_a_direction_for_each_row(read, triples):
    lexicon = read(
        "Source,Target,Type,Id,Label,timeset,Weight\n"
        "wet,damp,Undirected,0,,,2.0\nwet,dry,Directed,1,antonym,,1.0\n"
    )
    assert triples(lexicon) == {("wet", "link", "damp"): 2, ("wet", "antonym", "dry"): 1}
    assert directions(lexicon) == [False, True]
    assert directions(read("Source,Target,Type\nwet,damp,Directed\n")) == [True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GRAPHML.replace('target="n2"', 'target="n9"'), "target 'n9' of edge 2"),
        (GRAPHML.replace(">3<", ">-3<"), "in edge 2, the weight '-3'"),
        (GRAPHML.replace("weight", "distance"), "'distance' is not"),
        (GRAPHML.replace("<edge ", "<hyperedge/><edge ", 1), "line 6: a hyperedge"),
        (GRAPHML[:-30], "line 11: .*cut"),
        (GML[:-3], "line 5: .*cut"),
        (GML.replace("source 1 ", ""), "source '' of edge 1"),
        ("graph [ " + "a [ " * 300, "limit of 200"),
        (GML.replace("value 4", " ".join(f"a{n} 1" for n in range(300))), "limit of 200"),
        (MATRIX[:-8], "cut"),
        (MATRIX.replace("4 4 2", "4 4 99999999999"), "declares 99,999,999,999 entries"),
        (MATRIX.replace("4 4", "4 5"), "square"),
        (MATRIX.replace("0.5", "-0.5"), "in edge 1, the weight '-0.5'"),
        ("% sym signed\n1 2 1\n\n2 3 -1\n", "line 4: the weight '-1'"),
        ("% sym positive\n1 2 1\n2\n", "line 3: '2' should be two node numbers"),
        ("3\n0 1 0\n1 2 1\n", "counts 3 rows, but 2 follow"),
        ("oak elm {}\nred elm oak {}\n", "line 2: .*another delimiter"),
        ("oak elm {}\n\nelm ash {'weight': 'high'}\n", "line 3: the weight 'high'"),
        ("*Vertices 2\n*Edges\n1 3\n", "line 3: vertex '3'"),
    ],
)
def test_a_bad_graph_file_names_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
