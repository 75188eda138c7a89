import json
import math
import subprocess
import sys

import numpy as np
import pytest
from peers import gensim_file
from scipy.spatial.distance import cosine
from scipy.stats import spearmanr

from lexspace import InputError, Vectors, evaluate, load_vectors
from lexspace.core.sets import PairSet
from lexspace.evaluation.development import TEST_SETS

RANDOM = np.random.default_rng(0)
WORDS = [f"key{n}" for n in range(60)]
TRUTH = RANDOM.standard_normal((60, 8))
GOOD = Vectors(WORDS[5:], (TRUTH + RANDOM.standard_normal((60, 8)) / 4)[5:])
POOR = Vectors(WORDS[:-9], (TRUTH + RANDOM.standard_normal((60, 8)))[:-9])


def rated(name, count):
    first, second = np.array([RANDOM.choice(60, 2, replace=False) for _ in range(count)]).T
    ratings = np.round(np.sum(TRUTH[first] * TRUTH[second], axis=1))
    return PairSet(name, [WORDS[at] for at in first], [WORDS[at] for at in second], ratings)


LARGE, SMALL = rated("large", 300), rated("small", 50)


def by_scipy(vectors, pairs, *others):
    kept = [
        (rating, 1 - cosine(*(vectors[word].astype(float) for word in sorted((a, b)))))
        for a, b, rating in zip(pairs.first, pairs.second, pairs.ratings, strict=True)
        if all(a in each and b in each for each in (vectors, *others))
    ]
    return pytest.approx(100 * spearmanr(kept).statistic), len(kept)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    GOOD.save("good.safetensors")
    POOR.save("poor.vec.gz")
    rows = zip(LARGE.first, LARGE.second, LARGE.ratings, strict=True)
    (tmp_path / "large.csv").write_text("".join(f"{a},{b},{rating}\n" for a, b, rating in rows))


def test_scores_equal_scipys_on_the_covered_pairs():
    evaluation = evaluate(GOOD, [LARGE, SMALL])
    large, small, mean = evaluation.scores
    assert (large.score, large.covered) == by_scipy(GOOD, LARGE)
    assert (small.score, small.covered) == by_scipy(GOOD, SMALL)
    assert large.coverage == large.covered / 300 == np.isfinite(large.cosines).mean()
    assert evaluation.mean() == pytest.approx((large.score + small.score) / 2)
    assert mean.low < mean.score < mean.high


def test_vectors_are_compared_on_the_pairs_that_all_cover():
    third = Vectors(WORDS[:20] + WORDS[25:], np.delete(TRUTH, range(20, 25), axis=0))
    evaluation = evaluate({"poor": POOR, "good": GOOD, "third": third}, LARGE)
    gain = evaluation.comparisons[0]
    assert (gain.vectors, gain.baseline) == ("good", "poor")
    assert (gain.score, gain.pairs) == by_scipy(GOOD, LARGE, POOR, third)
    assert (gain.baseline_score, gain.pairs) == by_scipy(POOR, LARGE, GOOD, third)
    assert 0 < gain.low < gain.difference < gain.high
    assert gain.p < 0.001


def test_zero_vectors_and_other_spellings():
    vectors = Vectors(["A", "b", "c", "zero"], [[1, 0], [1, 1], [-1, 1], [0, 0]])
    pairs = PairSet("tiny", ["a", "a", "b", "b"], ["b", "c", "c", "zero"], [4, 1, 2, 3])
    loose, exact = (evaluate(vectors, pairs, match=m).get("tiny") for m in ("loose", "exact"))
    assert (loose.score, loose.covered, exact.covered) == (100, 3, 1)
    assert math.isnan(exact.score)
    filled = evaluate(vectors, pairs, unknown="zero")
    assert filled.mean() == pytest.approx(100 * spearmanr([4, 1, 2, 3], [1, -1, 0, 0]).statistic)
    assert "get the cosine 0" in str(filled)


@pytest.mark.parametrize("ratings", [[1], [1, math.nan]])
def test_a_callers_set_needs_a_rating_for_each_pair(ratings):
    with pytest.raises(InputError, match="one finite rating"):
        evaluate(GOOD, PairSet("mine", WORDS[:2], WORDS[2:4], ratings))


def test_the_command_prints_a_table_or_json(cli, files):
    arguments = ("evaluate", "poor.vec.gz", "good.safetensors", "--on", "large.csv")
    printed = json.loads(cli(*arguments, "--json").stdout)
    assert [(each["score"], each["covered"]) for each in printed["scores"]] == [
        by_scipy(POOR, LARGE),
        by_scipy(GOOD, LARGE),
    ]
    result = cli(*arguments)
    assert f"{printed['scores'][1]['score']:.1f}" in result.stdout
    assert "unknown word are skipped" in result.stdout
    assert "good against poor" in result.stdout
    assert "300 pairs of column 1 and column 2, rated in column 3" in result.stderr


def test_plot_is_checked_first_and_then_drawn(cli, files, tmp_path):
    assert "nowhere" in cli("evaluate", "missing.bin", "--plot", "nowhere/x.png").stderr
    cli("evaluate", "good.safetensors", "--on", "large.csv", "--plot", "scores.svg")
    assert "large" in (tmp_path / "scores.svg").read_text()


def test_alike_names_stay_apart(files):
    GOOD.save("good.bin")
    evaluation = evaluate(["good.bin", "good.safetensors", POOR, POOR], [LARGE, "large.csv"])
    assert evaluation.names == ["good.bin", "good.safetensors", "vectors", "vectors (2)"]
    assert evaluation.get("large (2)").score == evaluation.get("large").score


def test_a_name_stays_text_in_a_notebook():
    page = evaluate({"<script>": GOOD}, SMALL)._repr_html_()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page


def test_the_default_is_the_six_sets_and_stays_light(catalog_folder):
    script = (
        f"import sys, lexspace; result = lexspace.evaluate({gensim_file('lee_fasttext.vec')!r});"
        "print(*[s.set for s in result.scores], *{'polars', 'scipy', 'numba'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == [*TEST_SETS, "mean"]


@pytest.mark.parametrize("name", ["simlex999.txt", "wordsim353.tsv"])
def test_word_pairs_agree_with_gensim(name):
    vectors = load_vectors(gensim_file("euclidean_vectors.bin"))
    _, theirs, unknown = vectors.to_gensim().evaluate_word_pairs(gensim_file(name))
    (ours,) = evaluate(vectors, gensim_file(name)).scores
    assert ours.score == pytest.approx(100 * theirs.statistic, abs=0.01)
    assert ours.coverage == pytest.approx(1 - unknown / 100)


def test_analogies_agree_with_gensim_in_every_section():
    vectors, path = (
        load_vectors(gensim_file("euclidean_vectors.bin")),
        gensim_file("questions-words.txt"),
    )
    accuracy, sections = vectors.to_gensim().evaluate_word_analogies(path)
    evaluation = evaluate(vectors, path)
    theirs = [(len(s["correct"]), len(s["correct"]) + len(s["incorrect"])) for s in sections]
    assert [(each.correct, each.covered) for each in evaluation.analogies] == theirs
    assert evaluation.get("questions-words").total == 19_544
    assert evaluation.get("questions-words").score == pytest.approx(100 * accuracy)


@pytest.mark.parametrize(
    "content",
    [
        ": people\nman woman king queen\nman woman queen king\nman woman boy girl\n",
        "man\twoman\tking\tqueen\r\n\r\nman\twoman\tqueen\tking\r\nman\twoman\told man\tgirl\r\n",
    ],
)
def test_a_users_analogies(tmp_path, content):
    keys = ["man", "woman", "king", "queen", "empress"]
    vectors = Vectors(keys, [[1, 0], [1, 1], [3, -1], [3, 2], [0, 1]])
    (tmp_path / "mine.txt").write_text(content, newline="")
    overall = evaluate(vectors, tmp_path / "mine.txt").get("mine")
    assert (overall.correct, overall.covered, overall.total) == (1, 2, 3)


def test_a_short_analogy_is_refused(tmp_path):
    (tmp_path / "mine.txt").write_text(": people\nman woman king\n")
    with pytest.raises(InputError, match="line 2: an analogy has four words"):
        evaluate(GOOD, tmp_path / "mine.txt")
