"""Agreement between cosines and human ratings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, groupby
from statistics import fmean

import numpy as np

from lexspace.core.sets import PairSet
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Matching
from lexspace.evaluation import statistics
from lexspace.evaluation.options import Scoring
from lexspace.evaluation.scores import MEAN, Comparison, Score, as_score
from lexspace.evaluation.tables import comparison_table, score_table
from lexspace.evaluation.task import Task
from lexspace.queries.lookup import ENCODED, GUESSED, look_up
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError
from lexspace.text.folding import QueryMatch

_POLICY = {
    "skip": "Pairs with an unknown word are skipped; coverage is the share that is left.",
    "zero": "Pairs with an unknown word get the cosine 0; coverage is the share that is known.",
    "guess": "An unknown word takes its lemma or a guess, and a pair with neither the cosine 0.",
}


def _score(name: str, vectors: Vectors, sets: Sequence[PairSet], options: Scoring) -> list[Score]:
    """A score for each set, then their mean, if there are several."""
    scores, estimates = [], []
    for pairs in map(_rated, sets):
        used, match, guessed = vectors, options["match"], None
        if options["unknown"] == "guess":
            rule: Matching = "listed" if match == "loose" else match
            lookup = look_up(vectors, [*pairs.first, *pairs.second], rule, guess=True)
            guessed = [word for word, key in lookup.matched.items() if key in (ENCODED, GUESSED)]
            used, match = lookup.vectors, "exact"
        found = used.similarities(pairs.first, pairs.second, match=match)
        known = ~np.isnan(found)
        scored = known if options["unknown"] == "skip" else slice(None)
        estimate = statistics.correlation(pairs.ratings[scored], np.nan_to_num(found[scored]))
        score = as_score(name, pairs.name, estimate, int(known.sum()), len(pairs))
        unknown = _unknown_words(used, pairs, np.flatnonzero(~known), match)
        scores.append(replace(score, pairs=pairs, cosines=found, unknown=unknown, guessed=guessed))
        estimates.append(estimate)
    if len(sets) < 2:
        return scores
    covered, total = sum(each.covered for each in scores), sum(each.total for each in scores)
    overall = as_score(name, MEAN, statistics.mean(estimates), covered, total)
    return [*scores, replace(overall, coverage=fmean(each.coverage for each in scores))]


def _unknown_words(
    vectors: Vectors, pairs: PairSet, uncovered: Ints, match: QueryMatch
) -> list[str]:
    ends = (str(side[at]) for at in uncovered.tolist() for side in (pairs.first, pairs.second))
    words = list(dict.fromkeys(ends))
    lacking = np.isnan(vectors.similarities(words, words, match=match))
    return list(compress(words, lacking))


def compare_pairs(scores: Sequence[Score]) -> list[Comparison]:
    """Each set of vectors against the first, on the pairs that every one of them covers."""
    cosines: dict[str, list[Floats]] = {}
    for each in scores:
        if each.cosines is not None:
            cosines.setdefault(each.vectors, []).append(each.cosines)
    baseline, *others = cosines
    sets = [each.pairs for each in scores if each.pairs is not None and each.vectors == baseline]
    common = [~np.isnan(found).any(axis=0) for found in zip(*cosines.values(), strict=True)]
    comparisons = []
    for name in others:
        rows = []
        for at, (pairs, shared) in enumerate(zip(sets, common, strict=True)):
            ratings, before = pairs.ratings[shared], cosines[baseline][at][shared]
            gain = statistics.difference(ratings, cosines[name][at][shared], before)
            rows.append((pairs.name, len(ratings), statistics.spearman(ratings, before), gain))
        if len(rows) > 1:
            _, counts, starts, gains = zip(*rows, strict=True)
            rows.append((MEAN, sum(counts), fmean(starts), statistics.mean(gains)))
        for set_name, count, start, gain in rows:
            figures = (start + gain.value, start, gain.value, gain.low, gain.high)
            score, base, change, low, high = (100 * figure for figure in figures)
            comparisons.append(
                Comparison(name, baseline, set_name, count, score, base, change, low, high, gain.p)
            )
    return comparisons


def _tables(
    scores: Sequence[Score], comparisons: Sequence[Comparison], options: Scoring
) -> list[Table]:
    title = "Word pairs: Spearman x 100 between cosine and human rating"
    compared = groupby(comparisons, lambda each: each.vectors)
    first = score_table(scores, "set", title, _POLICY[options["unknown"]])
    return [first, *(comparison_table(list(rows)) for _, rows in compared)]


def _measure(score: Score) -> str:
    return "Spearman's correlation \N{MULTIPLICATION SIGN} 100"


def _rated(pairs: PairSet) -> PairSet:
    """A caller's own set, checked as a file would be."""
    ratings = np.asarray(pairs.ratings, np.float64)
    if ratings.shape != (len(pairs),) or not np.isfinite(ratings).all():
        raise InputError(f"{pairs.name} needs one finite rating for each of its pairs")
    return replace(
        pairs,
        first=list(map(str, pairs.first)),
        second=list(map(str, pairs.second)),
        ratings=ratings,
    )


WORD_PAIRS = Task("scores", PairSet, _score, _tables, _measure, compare_pairs)
