"""Scores and comparisons as tables."""

import math
from collections.abc import Iterator, Sequence

from lexspace.core.table import Table
from lexspace.evaluation.scores import Comparison, Score
from lexspace.runtime.messages import some_of


def score_table(
    scores: Sequence[Score], heading: str, title: str, policy: str, items: str = "pairs"
) -> Table:
    """One row a set or section, and the columns of each set of vectors side by side."""
    names = list(dict.fromkeys(each.vectors for each in scores))
    per_vectors = len(scores) // len(names)
    columns = [heading, items]
    columns += [column for name in names for column in (name, "95% interval", "coverage")]
    rows = []
    for at, first in enumerate(scores[:per_vectors]):
        row = [first.section or first.set, first.total]
        for each in scores[at::per_vectors]:
            # Rounded down, so that 100.0% means every one.
            coverage = math.floor(round(1000 * each.coverage, 6)) / 1000
            row += [each.score, _interval(each.low, each.high), coverage]
        if first.baseline_low is not None and first.baseline_high is not None:
            row += [first.baseline, _interval(first.baseline_low, first.baseline_high)]
        rows.append(row)
    if baseline := scores[0].baseline_name or "":
        columns += [baseline, "95% interval"]
    notes = [policy, *(note for name in names for note in _word_notes(name, scores))]
    formats = dict.fromkeys([*names, baseline], ".1f") | {"coverage": ".1%"}
    return Table(columns, rows, formats, title, notes)


def comparison_table(comparisons: Sequence[Comparison]) -> Table:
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


def _word_notes(name: str, scores: Sequence[Score]) -> Iterator[str]:
    own = [each for each in scores if each.vectors == name]
    lists = {"Unknown to": [s.unknown for s in own], "Guessed for": [s.guessed for s in own]}
    for title, found in lists.items():
        if words := list(dict.fromkeys(word for each in found for word in each or ())):
            yield f"{title} {name}: {some_of(words)}."


def _interval(low: float, high: float, sign: str = "") -> str:
    return "-" if math.isnan(low) else f"{low:{sign}.1f} to {high:{sign}.1f}"


def _p_value(p: float) -> str:
    return "-" if math.isnan(p) else "<0.001" if p < 0.001 else f"{p:.3f}"
