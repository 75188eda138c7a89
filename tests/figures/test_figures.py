import sys
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest

import lexspace
from lexspace import InputError, OptionError, OutputError, ResourceError, Vectors
from lexspace.core.sets import AnalogySet, PairSet
from lexspace.figures.canvas import new_figure
from lexspace.io.figures import save_figure
from lexspace.queries.layout import distance_map, principal_plane

WORDS = [f"word{n}" for n in range(30)]
VECTORS = Vectors(WORDS, np.random.default_rng(0).standard_normal((30, 8)))


def rated_by_cosine(name="mine"):
    first, second = WORDS[:15], WORDS[15:]
    return PairSet(name, first, second, 5 + 5 * VECTORS.similarities(first, second))


def svg_texts(path):
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]


def names_in(axes):
    return [text for text in axes.texts if text.get_text()]


@pytest.mark.parametrize(
    ("ending", "magic"), [("PNG", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_formats_are_repeatable_and_leave_matplotlib_alone(tmp_path, ending, magic):
    before, paths = dict(matplotlib.rcParams), [tmp_path / f"{n}.{ending}" for n in "ab"]
    for path in paths:
        lexspace.plot_map(VECTORS, WORDS[:3], path)
    assert paths[0].read_bytes().startswith(magic)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert dict(matplotlib.rcParams) == before


def test_a_failed_figure_leaves_the_old_file(tmp_path):
    path = tmp_path / "figure.png"
    path.write_bytes(b"old")
    figure = new_figure(2, 2)
    figure.add_subplot().xaxis.set_major_formatter(lambda value, position: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        save_figure(figure, path)
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]


def test_the_path_and_the_extra_are_checked_before_the_vectors(tmp_path, monkeypatch):
    with pytest.raises(OutputError, match=r"\.png, \.svg or \.pdf"):
        lexspace.plot_agreement("missing.vec", tmp_path / "figure.jpg")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ResourceError, match="'plot' extra"):
        lexspace.plot_map("missing.vec", ["a"], tmp_path / "figure.png")


def test_words_stay_text(tmp_path, recwarn):
    words = ["$x^2$", r"$\broken{$", "<b>&", "_private", "犬", "bell\a"]
    vectors = Vectors(words, VECTORS.matrix[:6])
    groups = {"_$a$": words[:3], "b\a": words[3:]}
    lexspace.plot_map(vectors, groups, tmp_path / "map.svg", title="$5 or $6")
    expected = {*words[:5], r"bell\x07", "_$a$", r"b\x07", "$5 or $6"}
    assert set(svg_texts(tmp_path / "map.svg")) == expected
    assert not recwarn.list


def test_names_do_not_overlap_even_for_equal_vectors(tmp_path):
    matrix = VECTORS.matrix.copy()
    matrix[:8] = matrix[0]
    (axes,) = lexspace.plot_map(Vectors(WORDS, matrix), WORDS, tmp_path / "map.png").axes
    boxes = [text.get_window_extent() for text in names_in(axes)]
    assert len(boxes) == 30
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_map_keeps_groups_apart():
    groups = np.repeat(np.arange(4), 6)
    matrix = np.eye(20)[groups] + np.random.default_rng(0).normal(0, 0.12, (24, 20))
    points = distance_map(matrix)
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    assert (groups[np.argsort(distances)[:, :6]] == groups[:, None]).all()


def test_the_principal_plane_is_scikit_learns():
    from sklearn.decomposition import PCA

    expected = PCA(2).fit_transform(VECTORS.matrix)
    assert np.abs(principal_plane(VECTORS.matrix)) == pytest.approx(np.abs(expected), abs=1e-4)


def test_a_map_adds_neighbours_and_has_limits(tmp_path):
    (axes,) = lexspace.plot_map(VECTORS, ["word3", "?"], tmp_path / "m.png", neighbors=4).axes
    nearest = VECTORS.neighbors("word3", 4).column("neighbor")
    assert [text.get_text() for text in names_in(axes)] == ["word3", *nearest]
    with pytest.raises(InputError, match="at least two"):
        lexspace.plot_map(VECTORS, ["word3"], tmp_path / "m.png")
    with pytest.raises(OptionError, match="300 words"):
        lexspace.plot_map(VECTORS, WORDS, tmp_path / "m.png", neighbors=20)


def test_agreement_names_the_worst_pair_of_each_side(tmp_path):
    pairs = rated_by_cosine()
    low, high = pairs.ratings.argmin(), pairs.ratings.argmax()
    pairs.ratings[[low, high]] = pairs.ratings[[high, low]]
    (axes,) = lexspace.plot_agreement(VECTORS, tmp_path / "a.png", on=pairs, worst=2).axes
    named = [f"word{at} – word{at + 15}" for at in (high, low)]
    assert [text.get_text() for text in names_in(axes)][1:] == named
    cosines = VECTORS.similarities(pairs.first, pairs.second)
    drawn = np.asarray(axes.collections[0].get_offsets())
    assert drawn == pytest.approx(np.column_stack([pairs.ratings, cosines]))


def test_arrows_state_how_parallel_they_are(tmp_path):
    keys, pairs = list("aAbBcC"), [("a", "A"), ("b", "B"), ("c", "C"), ("d", "D")]
    stems = np.repeat(np.eye(4)[:3], 2, axis=0)
    parallel = Vectors(keys, stems + np.outer([-1, 1] * 3, np.eye(4)[3]))
    sets = {"before": Vectors(keys, np.eye(6)), "after": parallel}
    before, after = lexspace.plot_arrows(sets, pairs, tmp_path / "arrows.png").axes
    assert [text.get_text() for text in names_in(before)] == [
        "Mean cosine between arrows: 0.00",
        *keys,
    ]
    assert names_in(after)[0].get_text().endswith("1.00")
    with pytest.raises(InputError, match="none for 'd D'"):
        lexspace.plot_arrows(sets, pairs[2:], tmp_path / "arrows.png")


def test_scores_are_drawn_where_they_fall(tmp_path):
    noisy = Vectors(WORDS[1:], VECTORS.matrix[1:] + np.random.default_rng(1).normal(0, 1, (29, 8)))
    unknown = PairSet("unknown", ["x"], ["y"], np.ones(1))
    analogies = AnalogySet("quiz", {"only": [WORDS[1:5]]})
    sets = [rated_by_cosine(), unknown, analogies]
    evaluation = lexspace.evaluate({"exact": VECTORS, "_noisy": noisy}, sets)
    figure = lexspace.plot_scores(evaluation, tmp_path / "scores.svg")
    score = evaluation.get("mine", "_noisy")
    interval, dot = figure.axes[0].lines[2:4]
    assert [*interval.get_xdata(), *dot.get_xdata()] == [score.low, score.high, score.score]
    texts = set(svg_texts(tmp_path / "scores.svg"))
    assert {"exact", "_noisy", "mine", "unknown", "mean", "only", "100.0", "93%"} <= texts


def test_commands(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    VECTORS.save("text.vec")
    (tmp_path / "pairs.csv").write_text(
        "a;b;rating\nword1;word2;1,5\nword3;word4;2\nword5;word6;3\n"
    )
    (tmp_path / "tools.txt").write_text("word7\nword8\n")
    cli("plot", "agreement", "text.vec", "--on", "pairs.csv", "-o", "agreement.svg")
    assert {"text", "Human rating in pairs"} <= set(svg_texts("agreement.svg"))
    cli("plot", "arrows", "text.vec", "--pairs", "pairs.csv", "-o", "arrows.svg")
    assert set(WORDS[1:7]) <= set(svg_texts("arrows.svg"))
    result = cli("plot", "map", "text.vec", "word1", "zebra", "--words", "tools.txt", "-o", "m.svg")
    assert set(svg_texts("m.svg")) == {"word1", "word7", "word8", "words", "tools"}
    assert "'zebra'" in result.stderr
