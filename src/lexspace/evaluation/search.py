"""How often `search` finds a text's right key, as on GSC+."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexspace.core.sets import SearchSet
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.evaluation.options import Scoring
from lexspace.evaluation.scores import Comparison, Score, as_score
from lexspace.evaluation.statistics import Estimate, proportion
from lexspace.evaluation.tables import score_table
from lexspace.evaluation.task import Task
from lexspace.evaluation.tfidf import tfidf
from lexspace.linalg.topk import NO_ROW
from lexspace.queries.encoder import encoder_of
from lexspace.queries.neighbors import candidate_rows
from lexspace.queries.search import searcher_of
from lexspace.queries.texts import RowTexts, definitions
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import some_of
from lexspace.text.folding import spaced

DEPTHS = (1, 5, 10)
_POLICY = "A text whose keys are all unknown counts as wrong; coverage is the other texts."


def _score(name: str, vectors: Vectors, sets: Sequence[SearchSet], options: Scoring) -> list[Score]:
    scores, vocabulary = [], vectors.vocabulary
    for each in sets:
        texts, keys = list(each.answers), list({k: 0 for ks in each.answers.values() for k in ks})
        rows = dict(zip(keys, vocabulary.each(keys, options["match"]), strict=True))
        right = [{row for key in keys for row in rows[key]} for keys in each.answers.values()]
        if not (covered := sum(map(bool, right))):
            raise InputError(
                f"{name} has none of the keys of {each.name}: those are {some_of(keys[:3])}, "
                f"and its own {some_of(vectors.keys[:3])}"
            )
        among = candidate_rows(vectors, each.among, None, options["match"], [])
        baseline = tfidf_search(vectors, texts, among)
        found = searcher_of(vectors).search(texts, max(DEPTHS), among).rows
        unknown = [key for key in keys if not rows[key]]
        for depth in DEPTHS:
            score = as_score(name, each.name, _hits(found, right, depth), covered, len(texts))
            score = replace(score, section=f"top {depth}", unknown=unknown)
            scores.append(score.beside("TF-IDF", _hits(baseline, right, depth)))
    return scores


def _hits(found: Ints, right: Sequence[set[int]], depth: int) -> Estimate:
    pairs = zip(found[:, :depth].tolist(), right, strict=True)
    return proportion(sum(not rows.isdisjoint(answers) for answers, rows in pairs), len(right))


def tfidf_search(vectors: Vectors, texts: Sequence[str], among: Ints | None) -> Ints:
    """Terms by the character n-grams of their names; words by the words of their definitions."""
    described, by_grams = _described(vectors)
    kept = (
        np.isin(described.rows, among) if among is not None else np.ones(len(described.rows), bool)
    )
    owners, found = described.rows[kept], np.full((len(texts), max(DEPTHS)), NO_ROW)
    names, queries = tfidf([spaced(text) for text in described.texts], texts, by_grams)
    names = names[kept].T.tocsr()
    for at in range(len(texts)):
        cosines = queries[[at]] @ names
        best = np.zeros(len(vectors))
        np.maximum.at(best, owners[cosines.indices], cosines.data)
        rows = np.flatnonzero(best)
        rows = rows[np.argsort(-best[rows], kind="stable")[: max(DEPTHS)]]
        found[at, : len(rows)] = rows
    return found


def _described(vectors: Vectors) -> tuple[RowTexts, bool]:
    encoder, entries = encoder_of(vectors), vectors.vocabulary.entries
    if encoder.term_names.texts:
        return encoder.term_names, True
    if not entries or not any(entries.definitions):
        return RowTexts(list(vectors.keys), np.arange(len(vectors))), True
    return definitions(vectors.vocabulary), False


def _tables(scores: Sequence[Score], comparisons: Sequence[Comparison], _: Scoring) -> list[Table]:
    return [
        score_table(
            [each for each in scores if each.set == name],
            "within",
            f"Search: percentage of the texts of {name} whose key is found",
            _POLICY,
            "texts",
        )
        for name in dict.fromkeys(each.set for each in scores)
    ]


SEARCH = Task("search", SearchSet, _score, _tables, lambda score: f"{score.set}: % found")
