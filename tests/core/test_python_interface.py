"""The library, called as Python users write it."""

from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from peers import gensim

import lexspace
from lexspace import InputError, OptionError, Vectors

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
LINKS, TERMS = EXAMPLES / "links.csv", EXAMPLES / "instruments-1.obo"
KEYS = [f"w{n}" for n in range(30)]
VECTORS = Vectors(KEYS, np.random.default_rng(0).normal(size=(30, 6)))
PAIRS = lexspace.PairSet("mine", KEYS[:10], KEYS[10:20], np.arange(10))


def same(first, second):
    return first.keys == second.keys and np.array_equal(first.matrix, second.matrix)


def test_the_version_is_the_packages():
    assert lexspace.__version__ == version("lexspace")


@pytest.mark.parametrize(
    "parts",
    [
        [LINKS, TERMS],
        [[("a", "b"), ("b", "c")], [("c", "d")]],
        [pd.DataFrame({"from": ["a", "b"], "to": ["b", "c"]}), {"c": ["d", "a"]}],
    ],
)
def test_a_list_of_lexicons_is_those_lexicons(parts):
    assert same(lexspace.embed(parts, dim=3), lexspace.embed(*parts, dim=3))
    assert (
        lexspace.load_lexicon(parts).words
        == lexspace.load_lexicon([lexspace.load_lexicon(p) for p in parts]).words
    )


def test_a_list_of_vectors_is_those_vectors():
    other = Vectors(KEYS, VECTORS.matrix[:, ::-1] ** 3)
    expected = lexspace.combine(VECTORS, other)
    assert same(lexspace.combine([VECTORS, other]), expected)
    assert same(lexspace.combine({"one": VECTORS, "other": other}), expected)


def test_reading_options_reach_the_file(tmp_path):
    (path := tmp_path / "links.csv").write_bytes("x,y,z\nthé,a,b\ntea,b,c\n".encode("cp1252"))
    assert set(lexspace.embed(path, columns=["x", "z"], encoding="cp1252")) == {
        "thé",
        "tea",
        "b",
        "c",
    }


def test_several_words_give_their_rows():
    assert np.array_equal(VECTORS[["w3", "W1"]], VECTORS.matrix[[3, 1]])
    assert np.array_equal(VECTORS[pd.Series(["w2"])], VECTORS.matrix[[2]])
    with pytest.raises(lexspace.UnknownWordError, match="zebra"):
        VECTORS[["w1", "zebra"]]


@pytest.mark.parametrize("convert", [np.asarray, np.ndarray.tolist])
def test_a_vector_has_neighbours(convert):
    found = VECTORS.neighbors(convert(VECTORS["w4"]), k=3)
    assert found.column("neighbor") == ["w4", *VECTORS.neighbors("w4", k=2).column("neighbor")]
    many = VECTORS.neighbors(convert(VECTORS[["w4", "w9"]]), k=1)
    assert [row[:2] for row in many] == [("0", "w4"), ("1", "w9")]
    for bad in (np.ones(5), np.full(6, np.nan)):
        with pytest.raises(InputError):
            VECTORS.neighbors(convert(bad))


@pytest.mark.parametrize(
    "terms",
    [
        {"positive": ["w1", "w2"], "negative": ["w3"]},
        {"positive": ["w1", 3 * VECTORS["w2"]]},
        {"positive": "w1"},
        {"negative": ["w5"]},
    ],
)
def test_positive_and_negative_terms_agree_with_gensim(terms):
    gensim()
    words, cosines = zip(*VECTORS.to_gensim().most_similar(**terms), strict=True)
    found = VECTORS.neighbors(**terms)
    assert found.column("neighbor") == list(words)
    assert found.column("cosine") == pytest.approx(cosines, abs=1e-5)


def test_a_query_is_words_or_terms_but_not_both():
    for arguments in ({}, {"words": "w1", "negative": ["w2"]}):
        with pytest.raises(OptionError, match="either words, or positive="):
            VECTORS.neighbors(**arguments)


@pytest.mark.parametrize(
    ("make", "columns", "rows"),
    [
        (lambda: VECTORS.neighbors(["w1", "w2"], k=2), {"word", "neighbor", "cosine"}, 4),
        (lambda: VECTORS.neighbors("w1", threshold=1), {"neighbor", "cosine"}, 0),
        (lambda: VECTORS.analogy("w1", "w2", "w3"), {"answer", "cosine"}, 10),
        (lambda: lexspace.evaluate(VECTORS, PAIRS), {"set", "score", "coverage"}, 1),
        (lambda: lexspace.matrix(VECTORS, ["w1", "w2", "x"], against=["w3"]), {"w3"}, 3),
        (lambda: lexspace.hold_out(TERMS, methods="katz", dim=4), {"mrr", "seconds"}, 5),
        (lambda: PAIRS, {"first", "second", "rating"}, 10),
        (lambda: VECTORS, set(), 30),
    ],
)
def test_a_result_becomes_a_data_frame(make, columns, rows):
    result = make()
    for frame, kind in ((result.to_pandas(), pd.DataFrame), (result.to_polars(), pl.DataFrame)):
        assert isinstance(frame, kind) and len(frame) == rows and columns <= set(frame.columns)


@pytest.mark.parametrize(
    "plot",
    [
        lambda ax: lexspace.plot_map(VECTORS, {"a": KEYS[:3], "b": KEYS[3:6]}, ax=ax),
        lambda ax: lexspace.plot_arrows(VECTORS, [("w1", "w2"), ("w3", "w4")], ax=ax),
        lambda ax: lexspace.plot_agreement(VECTORS, on=PAIRS, ax=ax),
        lambda ax: lexspace.plot_scores(lexspace.evaluate(VECTORS, PAIRS), ax=ax),
    ],
)
def test_a_plot_stays_within_the_callers_axes(plot):
    figure = Figure(layout="constrained")
    engine, (left, right) = figure.get_layout_engine(), figure.subplots(1, 2)
    assert plot(right) is figure
    assert right.has_data() and right.texts and not left.has_data()
    assert (figure.axes, figure.legends, figure.get_layout_engine()) == ([left, right], [], engine)
    with pytest.raises(OptionError, match="1 panel, so ax needs as many axes, not 2"):
        plot(np.array([left, right]))


def test_vectors_refuse_a_repeated_key():
    with pytest.raises(InputError, match="'a' came more than once"):
        Vectors(["a", "b", "a"], np.eye(3))


@pytest.mark.parametrize("zero_in", ["new", "old"])
def test_align_passes_over_a_zero_vector(zero_in):
    rotation = np.linalg.qr(np.random.default_rng(1).normal(size=(6, 6)))[0]
    matrices = {"old": VECTORS.matrix.copy(), "new": VECTORS.matrix @ rotation}
    matrices[zero_in][0] = 0
    aligned = lexspace.align(Vectors(KEYS, matrices["new"]), Vectors(KEYS, matrices["old"]))
    assert aligned.matrix[1:] == pytest.approx(VECTORS.matrix[1:], abs=1e-4)
    assert aligned.provenance.steps[-1].findings["removed"] == []


def test_max_words_counts_the_words_of_all_lexicons():
    # Only the second knows x0, x1 and x2, and each lexicon ranks its words in its own way.
    first = [(f"w{a}", f"w{b}") for a in range(8) for b in range(a)]
    second = [(f"x{a}", f"w{b}") for a in range(3) for b in range(4)]
    second += [("w0", "w1"), ("x0", "x1"), ("x1", "x2")]
    merged = lexspace.embed(first, second, join="merge", max_words=6)
    apart = lexspace.embed(first, second, join="combine", max_words=6)
    assert len(merged) == 6 and set(apart) == set(merged)


@pytest.mark.parametrize("nodes", ["words", "concepts", "all"])
def test_nodes_means_the_same_with_lexicons_embedded_apart(nodes):
    words = [("violin", "cello"), ("cello", "bow"), ("bow", "violin")]
    merged = lexspace.embed(TERMS, words, join="merge", nodes=nodes)
    assert set(lexspace.embed(TERMS, words, join="combine", nodes=nodes)) == set(merged)
