"""Agreement between cosines and human ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Literal

import numpy as np

from lexspace.evaluation import statistics
from lexspace.evaluation.scores import MEAN, Comparison, Score
from lexspace.evaluation.statistics import Estimate
from lexspace.io.pairs import PairSet
from lexspace.runtime.arrays import Floats

Unknown = Literal["skip", "zero"]


def score_pairs(
    name: str, sets: Sequence[PairSet], cosines: Sequence[Floats], unknown: Unknown
) -> list[Score]:
    """A score for each set, given its cosines; then their mean, if there are several."""
    scores, estimates = [], []
    for pairs, found in zip(sets, cosines, strict=True):
        known = ~np.isnan(found)
        scored = known if unknown == "skip" else slice(None)
        estimate = statistics.correlation(pairs.ratings[scored], np.nan_to_num(found[scored]))
        score = as_score(name, pairs.name, estimate, int(known.sum()), len(pairs))
        scores.append(replace(score, pairs=pairs, cosines=found))
        estimates.append(estimate)
    if len(sets) < 2:
        return scores
    covered, total = sum(each.covered for each in scores), sum(each.total for each in scores)
    overall = as_score(name, MEAN, statistics.mean(estimates), covered, total)
    return [*scores, replace(overall, coverage=fmean(each.coverage for each in scores))]


def as_score(vectors: str, set_name: str, estimate: Estimate, covered: int, total: int) -> Score:
    value, _, low, high = (100 * each for each in estimate)
    return Score(vectors, set_name, value, low, high, covered, total, covered / max(total, 1))


def compare(sets: Sequence[PairSet], cosines: Mapping[str, Sequence[Floats]]) -> list[Comparison]:
    """Each set of vectors against the first, on the pairs that every one of them covers."""
    baseline, *others = cosines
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
            score, base, change, low, high = (100 * each for each in figures)
            comparisons.append(
                Comparison(name, baseline, set_name, count, score, base, change, low, high, gain.p)
            )
    return comparisons
