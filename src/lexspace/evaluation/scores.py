"""The records that an evaluation is made of. Scores and intervals are on a scale of 100."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lexspace.core.sets import PairSet
from lexspace.evaluation.statistics import Estimate
from lexspace.runtime.arrays import Floats

MEAN = "mean"
ALL_SECTIONS = "all"


@dataclass(frozen=True)
class Score:
    """One set of vectors on one set of pairs, or the mean of those, or on an analogy section.

    `score` is Spearman x 100, or the percentage of covered analogies answered rightly; `low` and
    `high` are its 95% interval. `coverage` is the share, from 0 to 1, that could be scored.
    `pairs` and `cosines` (NaN where a word is unknown) are there for a set of pairs only.
    `unknown` lists the words with no usable vector, in the score of a whole set, and `guessed`
    those whose vector was guessed. On a task with texts, `baseline` is the score of the method
    that `baseline_name` names.
    """

    vectors: str
    set: str
    score: float
    low: float
    high: float
    covered: int
    total: int
    coverage: float
    section: str | None = None
    correct: int | None = None
    pairs: PairSet | None = field(default=None, repr=False, compare=False)
    cosines: Floats | None = field(default=None, repr=False, compare=False)
    unknown: Sequence[str] | None = field(default=None, repr=False, compare=False)
    guessed: Sequence[str] | None = field(default=None, repr=False, compare=False)
    baseline_name: str | None = None
    baseline: float | None = None
    baseline_low: float | None = None
    baseline_high: float | None = None

    def beside(self, name: str, baseline: Estimate) -> "Score":
        value, _, low, high = (100 * each for each in baseline)
        return replace(
            self, baseline_name=name, baseline=value, baseline_low=low, baseline_high=high
        )

    def to_dict(self) -> dict[str, Any]:
        data = ("pairs", "cosines")
        return {k: v for k, v in vars(self).items() if k not in data and v is not None}


@dataclass(frozen=True)
class Comparison:
    """`vectors` against `baseline`, on the `pairs` of one set that all the vectors cover.

    `low` and `high` are the 95% interval of `difference`, and `p` its two-sided p-value.
    """

    vectors: str
    baseline: str
    set: str
    pairs: int
    score: float
    baseline_score: float
    difference: float
    low: float
    high: float
    p: float

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))


def as_score(vectors: str, set_name: str, estimate: Estimate, covered: int, total: int) -> Score:
    value, _, low, high = (100 * each for each in estimate)
    return Score(vectors, set_name, value, low, high, covered, total, covered / max(total, 1))
