"""The accuracy of logistic regression on encoded texts, as on SST-2 and TREC."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from lexspace.core.sets import LabelSet
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.evaluation.options import Scoring
from lexspace.evaluation.scores import Comparison, Score, as_score
from lexspace.evaluation.statistics import proportion
from lexspace.evaluation.tables import score_table
from lexspace.evaluation.task import Task
from lexspace.evaluation.tfidf import tfidf
from lexspace.queries.encoder import encoder_of
from lexspace.runtime.arrays import Bools, Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.imports import import_extra
from lexspace.runtime.threads import single_threaded_blas

FOLDS = 5
# The L2 penalty: for standardised vectors, for each training text; and for TF-IDF.
DENSE_PENALTY, SPARSE_PENALTY = 0.01, 0.1
_POLICY = f"A set without a test part is scored by {FOLDS}-fold cross-validation."


def _score(name: str, vectors: Vectors, sets: Sequence[LabelSet], _: Scoring) -> list[Score]:
    scores = []
    for each in sets:
        texts = np.array(each.texts, object)
        labels = np.unique(each.labels, return_inverse=True)[1]
        encoded = encoder_of(vectors).encode(each.texts)
        ours = theirs = covered = total = 0
        for test in _folds(each, labels):
            train = encoded[~test]
            mean, spread = train.mean(axis=0), train.std(axis=0) + 1e-6
            train, tested = ((part - mean) / spread for part in (train, encoded[test]))
            ours += _correct(train, tested, labels, test, DENSE_PENALTY * len(train))
            counts = tfidf(texts[~test].tolist(), texts[test].tolist())
            theirs += _correct(*counts, labels, test, SPARSE_PENALTY)
            covered, total = covered + int(encoded[test].any(axis=1).sum()), total + int(test.sum())
        score = as_score(name, each.name, proportion(ours, total), covered, total)
        scores.append(score.beside("TF-IDF", proportion(theirs, total)))
    return scores


def _folds(texts: LabelSet, labels: Ints) -> list[Bools]:
    """The test parts. Classes are spread evenly, and the copies of a text stay together."""
    if texts.is_test is not None:
        folds = [np.asarray(texts.is_test, bool)]
    else:
        _, firsts, groups = np.unique(np.array(texts.texts, object), True, True)
        order = np.lexsort((np.random.default_rng(0).random(len(firsts)), labels[firsts]))
        numbers = (np.argsort(order) % FOLDS)[groups]
        folds = [numbers == number for number in range(min(FOLDS, len(firsts)))]
    if any(len(set(labels[~test].tolist())) < 2 or not test.any() for test in folds):
        raise InputError(f"{texts.name} needs texts to test on, and two labels or more to train on")
    return folds


def _correct(train: Any, tested: Any, labels: Ints, is_test: Bools, penalty: float) -> int:
    model = import_extra("sklearn.linear_model", "sklearn").LogisticRegression(
        alpha=penalty, max_iter=1000
    )
    with warnings.catch_warnings(), single_threaded_blas():
        warnings.simplefilter("ignore", UserWarning)  # of many classes among few texts
        return int((model.fit(train, labels[~is_test]).predict(tested) == labels[is_test]).sum())


def _tables(scores: Sequence[Score], comparisons: Sequence[Comparison], _: Scoring) -> list[Table]:
    title = "Labelled texts: percentage right, by logistic regression"
    return [score_table(scores, "set", title, _POLICY, "texts")]


LABELS = Task("labels", LabelSet, _score, _tables, lambda score: "Labels: % right")
