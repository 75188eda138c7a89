"""`evaluate` on sentence pairs, labelled texts and texts with their keys."""

from pathlib import Path

import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer

import lexspace
from lexspace import InputError

PAIRS = [
    ("the red dog runs home", "a red dog is running", 4.5),
    ("a tall tree, in the garden", "the cat runs to a car", 0.5),
    ("the friendly cat of the house", "a friendly dog in the house", 3.0),
    ("a red car runs by", "the tall red tree fell", 1.0),
    ("ice cream in the garden", "a garden with a tree", 2.0),
]
LABELLED = [
    (f"the {a} {noun} is in the {place}", noun)
    for noun in ("dog", "car")
    for a in ("red", "tall", "friendly")
    for place in ("house", "garden")
]


def write(name, rows, mark="\t"):
    Path(name).write_text("".join(mark.join(map(str, row)) + "\n" for row in rows))
    return name


@pytest.mark.parametrize("header", [[], [("sentence1", "sentence2", "score")]])
def test_sentence_pairs_beside_tf_idf(plain, header):
    score = lexspace.evaluate(plain, write("mine.tsv", header + PAIRS)).get("mine")
    first, second, ratings = zip(*PAIRS, strict=True)
    cosines = (plain.encode(first) * plain.encode(second)).sum(axis=1)
    counts = TfidfVectorizer().fit_transform(first + second).toarray()
    assert score.score == pytest.approx(100 * spearmanr(cosines, ratings)[0])
    assert score.baseline == pytest.approx(
        100 * spearmanr((counts[:5] * counts[5:]).sum(1), ratings)[0]
    )


@pytest.mark.parametrize(
    ("name", "rows", "mark"),
    [
        ("mine.tsv", LABELLED, "\t"),
        (
            "mine.csv",
            [("label", "text", "id"), *((b, a, n) for n, (a, b) in enumerate(LABELLED))],
            ";",
        ),
        ("mine.txt", [(int(label == "dog"), text) for text, label in LABELLED], " "),
        ("mine.txt", [(f"__label__{label}", text) for text, label in LABELLED], " "),
    ],
)
def test_labelled_texts_are_cross_validated(plain, name, rows, mark):
    score = lexspace.evaluate(plain, write(name, rows, mark)).get("mine")
    assert (score.score, score.baseline, score.total) == (100, 100, 12) and 70 < score.low < 80


def test_a_split_column_is_kept_to(plain):
    flipped = [(text, "car" if label == "dog" else "dog", "Test") for text, label in LABELLED[::3]]
    rows = [("text", "label", "split"), *((*row, "train") for row in LABELLED), *flipped]
    score = lexspace.evaluate(plain, write("mine.tsv", rows)).get("mine")
    assert (score.score, score.total) == (0, 4)


def test_texts_with_keys(terms, cli):
    rows = [("mention", "id"), ("cysts of the liver", "T:6"), ("cataract", "T:8")]
    rows += [("small eye", "T:99"), ("renal cyst", "T:1"), ("renal cyst", "T_3")]
    result = lexspace.evaluate(terms, write("mine.tsv", rows))
    first = result.get("mine")
    assert (first.score, first.covered, first.total, first.unknown) == (50, 3, 4, ["T:99"])
    assert result.get("mine", section="top 10").score == 75
    assert lexspace.evaluate(terms, "mine.tsv", among=["T:8", "T:4"]).get("mine").score == 25
    terms.save("v.safetensors")
    shown = cli("evaluate", "v.safetensors", "--on", "mine.tsv", "--plot", "p.svg").stdout
    assert "TF-IDF" in shown and "top 5" in shown


def test_labels_or_keys_are_not_guessed(terms):
    write("mine.tsv", [("a sac in the liver", "T:6"), ("the lens is not clear", "T:9")])
    with pytest.raises(InputError, match="task='search'"):
        lexspace.evaluate(terms, "mine.tsv")
    assert lexspace.evaluate(terms, "mine.tsv", task="search").get("mine").score == 100


def test_the_catalog_has_the_published_sizes(plain, catalog_folder, monkeypatch):
    from lexspace.api.tasks import read_set

    monkeypatch.setenv("LEXSPACE_DATA", str(catalog_folder))
    assert len(read_set("gsc", {}).answers) == 862
    assert [np.sum(read_set(name, {}).is_test) for name in ("sst2", "trec")] == [1821, 500]
    assert lexspace.evaluate(plain, "stsb").get("stsb").baseline == pytest.approx(69.3, abs=0.05)
