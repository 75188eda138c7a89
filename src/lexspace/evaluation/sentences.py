"""Agreement between the cosines of sentences and human ratings, as on STS-B."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from lexspace.core.sets import PairSet, SentenceSet
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.evaluation.options import Scoring
from lexspace.evaluation.scores import MEAN, Comparison, Score, as_score
from lexspace.evaluation.statistics import correlation
from lexspace.evaluation.tables import comparison_table, score_table
from lexspace.evaluation.task import Task
from lexspace.evaluation.tfidf import tfidf
from lexspace.evaluation.word_pairs import compare_pairs
from lexspace.linalg.topk import pair_cosines
from lexspace.queries.encoder import encoder_of

_POLICY = "A pair gets the cosine 0 if a text has nothing to go on; coverage is the other pairs."


def _score(name: str, vectors: Vectors, sets: Sequence[SentenceSet], _: Scoring) -> list[Score]:
    scores = []
    for each in sets:
        texts, count = [*each.first, *each.second], len(each.first)
        counts, _none = tfidf(texts, ())
        # Rounded, so that the pairs of equal texts tie.
        baseline = np.asarray(counts[:count].multiply(counts[count:]).sum(axis=1)).ravel().round(6)
        encoded = encoder_of(vectors).encode(texts)
        cosines = pair_cosines(encoded[:count], encoded[count:]).round(6)
        estimate = correlation(each.ratings, np.nan_to_num(cosines))
        score = as_score(name, each.name, estimate, int(np.isfinite(cosines).sum()), count)
        pairs = PairSet(each.name, each.first, each.second, each.ratings)
        score = replace(score, pairs=pairs, cosines=cosines)
        scores.append(score.beside("TF-IDF", correlation(each.ratings, baseline)))
    return scores


def _compare(scores: Sequence[Score]) -> list[Comparison]:
    return [each for each in compare_pairs(scores) if each.set != MEAN]


def _tables(scores: Sequence[Score], comparisons: Sequence[Comparison], _: Scoring) -> list[Table]:
    title = "Sentence pairs: Spearman x 100 between cosine and human rating"
    compared = groupby(comparisons, lambda each: each.vectors)
    first = score_table(scores, "set", title, _POLICY)
    return [first, *(comparison_table(list(rows)) for _name, rows in compared)]


def _measure(score: Score) -> str:
    return "Sentences: Spearman's correlation \N{MULTIPLICATION SIGN} 100"


SENTENCES = Task("sentences", SentenceSet, _score, _tables, _measure, _compare)
