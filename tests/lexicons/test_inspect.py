import json

import numpy as np
import pytest

import lexspace
from lexspace import Vectors, inspect, load_lexicon
from lexspace.core.provenance import Provenance, Source, Step
from lexspace.graph.build import build_graph
from lexspace.methods.recipe import make_recipe

LINKS = """from,to,relation,weight
dog,animal,is_a,2
cat,animal,is_a,1
sofa,couch,synonym,1
hot,cold,antonym,1
dog,dog,synonym,1
cat,dog,related,0
"""
OBO = """[Term]
id: X:1
name: organ
def: "A part of a body with its own task." []
is_a: Y:1

[Term]
id: X:2
name: X:1
synonym: "5\\" pump" EXACT []
def: "An organ that moves blood, its task." []
is_a: X:1
"""


def test_a_lexicon_is_described(write):
    found = inspect(write(LINKS, "links.csv"))
    expected = {
        "format": "edges",
        "kept": 5,
        "skipped": {"zero weight": 1},
        "words": 7,
        "loops": 1,
        "components": 2,
        "largest_component": 3,
        "unconnected_words": 2,
    }
    assert {name: found.facts[name] for name in expected} == expected
    relations = {row[0]: row[1:] for row in found.tables["relations"]}
    assert relations["is_a"][:2] == ("broader", 2)
    assert relations["antonym"][2].startswith("not walked")
    assert set(found.tables["costs"].column("vectors")) == {5}


def test_a_lexicon_with_nothing_to_embed_is_still_described():
    found = inspect([("hot", "cold")], relation="antonym")
    assert (found.facts["words"], found.facts["components"]) == (2, 0)
    assert "nothing to embed" in str(found)


def test_vectors_show_their_credit_and_terms(tmp_path, cli):
    history = Provenance((Source("eat", "Kiss et al.", "OGL"),), (Step("katz", {"seed": 3}),))
    Vectors(["a", "<b>\x1b"], [[1, 0, 0], [0, 0, 0]], history).save(tmp_path / "a.safetensors")
    found = json.loads(cli("inspect", tmp_path / "a.safetensors", "--json").stdout)
    assert [found[name] for name in ("vectors", "dimensions", "zero_vectors")] == [2, 3, 1]
    assert found["sources"] == [{"source": "eat", "credit": "Kiss et al.", "terms": "OGL"}]
    assert found["steps"][0]["options"] == {"seed": 3}
    text = cli("inspect", tmp_path / "a.safetensors").stdout
    assert "Kiss et al." in text and "seed=3" in text and "\x1b" not in text
    assert "<b>" not in inspect(tmp_path / "a.safetensors")._repr_html_()


def test_the_command_tells_vectors_from_lexicons(write, cli):
    glove, links = write("a 0.1 0.2\nb 0.3 0.4\n", "a.txt"), write("1 2 0.5\n2 3 0.25\n", "b.txt")
    found = [json.loads(cli("inspect", path, "--json").stdout)["format"] for path in (glove, links)]
    assert found == ["glove", "edges"]
    failed = cli("inspect", links, "--format", "nonsense")
    assert failed.exit_code == 1 and "must be one of" in failed.stderr


def weights_by_key(lexicon, preset="default"):
    graph = build_graph(lexicon, make_recipe(lexicon, "katz", preset, {}).graph)
    keys, types = graph.lexicon.vocabulary.keys, graph.lexicon.node_types.tolist()
    matrix = graph.matrix.tocoo()
    ends = [
        [(keys[node], types[node]) for node in each] for each in np.array(matrix.coords).tolist()
    ]
    return dict(zip(zip(*ends, strict=True), np.round(matrix.data, 5).tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "preset"),
    [
        (LINKS, "default"),
        (OBO, "default"),
        ('a,"b\tc"\n"b\tc",#1\n"5""",nan\n"# d",a\nx,y\nx,z\n', "default"),
        ("cue,R1\na,b\na,b\nb,c\nc,a\nc,b\n", "default"),
        ("cue,R1\na,b\na,b\nb,c\nc,a\na,c\n", "paper"),
    ],
    ids=["edges", "obo", "odd words", "norms", "one way"],
)
def test_what_edges_writes_reads_back(write, tmp_path, text, preset):
    lexicon = load_lexicon(write(text, "a.csv"))
    lexspace.edges(lexicon, output=tmp_path / "edges.tsv", preset=preset)
    again = weights_by_key(load_lexicon(tmp_path / "edges.tsv"))
    assert again == pytest.approx(weights_by_key(lexicon, preset), abs=1e-4)


@pytest.mark.slow
def test_an_exported_wordnet_in_another_language_reads_back(catalog_folder, tmp_path):
    lexicon = load_lexicon("omw-por")
    lexspace.edges(lexicon, output=tmp_path / "edges.tsv")
    ours, theirs = weights_by_key(load_lexicon(tmp_path / "edges.tsv")), weights_by_key(lexicon)
    assert len(ours.keys() ^ theirs.keys()) == 0
    assert np.allclose([ours[key] for key in theirs], list(theirs.values()), atol=1e-4)
