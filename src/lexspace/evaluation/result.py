"""What `evaluate` returns, and how it is shown."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lexspace.core.table import Table
from lexspace.core.vocabulary import Match
from lexspace.evaluation.scores import ALL_SECTIONS, MEAN, Comparison, Score
from lexspace.evaluation.word_pairs import Unknown
from lexspace.runtime.errors import OptionError

_POLICY = {
    "skip": "Pairs with an unknown word are skipped; coverage is the share that is left.",
    "zero": "Pairs with an unknown word get the cosine 0; coverage is the share that is known.",
}


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Scores by vectors, then by set. It prints as tables, in a terminal or a notebook.

    `scores` are for word pairs, and end in a set called `mean` where there are several sets.
    `analogies` are by section, and end in the section `all`.
    """

    scores: Sequence[Score]
    comparisons: Sequence[Comparison] = ()
    analogies: Sequence[Score] = ()
    match: Match = "loose"
    unknown: Unknown = "skip"

    @property
    def names(self) -> list[str]:
        """The names of the vectors, in order."""
        return list(dict.fromkeys(each.vectors for each in (*self.scores, *self.analogies)))

    def get(self, set: str, vectors: str | None = None) -> Score:
        """The record for one set, of the first vectors unless others are named."""
        records = [*self.scores, *(a for a in self.analogies if a.section == ALL_SECTIONS)]
        for record in records:
            if (record.set, record.vectors) == (set, vectors or self.names[0]):
                return record
        sets = ", ".join(dict.fromkeys(record.set for record in records))
        raise OptionError(f"this evaluation has the sets {sets}, for {', '.join(self.names)}")

    def mean(self, vectors: str | None = None) -> float:
        """The plain mean of the scores on word pairs. It is NaN if any of them is."""
        one_set = len(self.scores) == len(self.names)
        return self.get(self.scores[0].set if one_set else MEAN, vectors).score

    def to_dicts(self) -> list[dict[str, Any]]:
        """One dict a score, as `pandas.DataFrame` and `polars.DataFrame` accept."""
        return [each.to_dict() for each in (*self.scores, *self.analogies)]

    def to_json(self) -> dict[str, Any]:
        """Everything but the pairs themselves, as `--json` prints it."""
        return {
            "match": self.match,
            "unknown": self.unknown,
            "scores": [each.to_dict() for each in self.scores],
            "comparisons": [each.to_dict() for each in self.comparisons],
            "analogies": [each.to_dict() for each in self.analogies],
        }

    def tables(self) -> list[Table]:
        tables = []
        if self.scores:
            title = "Word pairs: Spearman x 100 between cosine and human rating"
            tables.append(_score_table(self.scores, "set", title, _POLICY[self.unknown]))
        for name in self.names[1:] if self.comparisons else ():
            tables.append(_comparison_table([c for c in self.comparisons if c.vectors == name]))
        for name in dict.fromkeys(each.set for each in self.analogies):
            sections = [each for each in self.analogies if each.set == name]
            policy = "Questions with an unknown word, or one past --restrict-vocab, are skipped."
            title = f"Analogies: percentage right in {name}"
            tables.append(_score_table(sections, "section", title, policy))
        return tables

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.tables()))

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self.tables())


def _score_table(scores: Sequence[Score], heading: str, title: str, policy: str) -> Table:
    """One row a set or section, and the columns of each set of vectors side by side."""
    names = list(dict.fromkeys(each.vectors for each in scores))
    per_vectors = len(scores) // len(names)
    columns = [heading, "pairs" if heading == "set" else "questions"]
    columns += [column for name in names for column in (name, "95% interval", "coverage")]
    rows = []
    for at, first in enumerate(scores[:per_vectors]):
        row = [first.section or first.set, first.total]
        for each in scores[at::per_vectors]:
            # Rounded down, so that 100.0% means every one.
            coverage = math.floor(round(1000 * each.coverage, 6)) / 1000
            row += [each.score, _interval(each.low, each.high), coverage]
        rows.append(row)
    return Table(columns, rows, dict.fromkeys(names, ".1f") | {"coverage": ".1%"}, title, [policy])


def _comparison_table(comparisons: Sequence[Comparison]) -> Table:
    name, baseline = comparisons[0].vectors, comparisons[0].baseline
    rows = [
        (c.set, c.pairs, c.baseline_score, c.score, c.difference, _interval(c.low, c.high, "+"))
        for c in comparisons
    ]
    return Table(
        ["set", "pairs", baseline, name, "difference", "95% interval", "p"],
        [(*row, _p_value(c.p)) for row, c in zip(rows, comparisons, strict=True)],
        {baseline: ".1f", name: ".1f", "difference": "+.1f"},
        f"{name} against {baseline}, on the pairs that all cover (paired test)",
    )


def _interval(low: float, high: float, sign: str = "") -> str:
    return "-" if math.isnan(low) else f"{low:{sign}.1f} to {high:{sign}.1f}"


def _p_value(p: float) -> str:
    return "-" if math.isnan(p) else "<0.001" if p < 0.001 else f"{p:.3f}"
