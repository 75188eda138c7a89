"""The results beside the paper's, as records and as the paper's three tables."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from lexspace.core.table import Report, Table
from lexspace.paper.cells import Outcome
from lexspace.paper.published import (
    COVERAGES,
    GRAPHS,
    METHOD_TITLES,
    SET_TITLES,
    TEXT,
    Published,
)
from lexspace.runtime.messages import option

UNLINKED_USF = "usf-without-simlex"
ROW_TITLES = (*SET_TITLES, "Mean")
TITLES = {
    "wordnet": "Table 1. WordNet",
    "swow": "Table 2. Small World of Words",
    "usf": "Table 2a. USF, standing in for SWOW",
    "eat": "Table 2b. EAT, standing in for SWOW",
    "text": "Table 3. Text vectors",
}
_READING = (
    "Spearman x 100 between cosine and human rating; pairs with an unknown word are skipped. "
    "Ours ± is the standard deviation over seeds. Katz runs once."
)
_SHORT = (
    "This is the short schedule. The graphs and models are the paper's, but SME trains for a few "
    "epochs with a softmax loss and Adagrad, not 500 with the margin loss and SGD, and on WordNet "
    "skip-gram makes one pass at the rate 0.05, not five at 0.025."
)
_FULL = "This is the paper's schedule."


class Record(NamedTuple):
    """One score. None stands for what was not run, or what the paper does not give."""

    graph: str
    method: str
    set: str
    score: float | None
    deviation: float | None
    coverage: float | None
    published: float | None
    published_deviation: float | None
    published_coverage: float | None
    seeds: int
    seconds: float | None
    machine: str


@dataclass(frozen=True, repr=False)
class Reproduction(Report):
    """What `reproduce` found. It prints as the three tables, in a terminal or a notebook."""

    runs: Mapping[tuple[str, str], Sequence[Outcome]]  # by graph and method; one a seed
    texts: Mapping[str, Outcome]
    full: bool
    wordnet: str

    @property
    def notes(self) -> list[str]:
        return [
            _READING,
            _FULL if self.full else f"{_SHORT} {option('full', True)} runs the paper's.",
        ]

    @property
    def graphs(self) -> list[str]:
        return [graph for graph in TITLES if any(graph == ran for ran, _ in self.runs)]

    def columns(self, graph: str) -> dict[str, list[Record]]:
        """For each method on a graph, a record for each set and then their mean."""
        paper = "wordnet" if graph == "wordnet" else "swow"
        return {
            title: _records(graph, method, runs, GRAPHS[paper][method], COVERAGES[paper])
            for method, title in METHOD_TITLES.items()
            if (runs := self.runs.get((graph, method)))
        }

    def text_columns(self) -> list[list[Record]]:
        ours = [_records("text", name, [outcome]) for name, outcome in self.texts.items()]
        return ours + [_records("text", name, [], column) for name, column in TEXT.items()]

    def records(self) -> Iterator[Record]:
        for graph in self.graphs:
            for column in self.columns(graph).values():
                yield from column
        if runs := self.runs.get((UNLINKED_USF, "katz")):
            yield from _records(UNLINKED_USF, "katz", runs)
        for column in self.text_columns():
            yield from column

    def to_dicts(self) -> list[dict[str, Any]]:
        """One dict a score."""
        return [record._asdict() for record in self.records()]

    def tables(self) -> list[Table]:
        return [*map(self._graph_table, self.graphs), self._text_table()]

    def __repr__(self) -> str:
        return super().__repr__() + "\n\n" + "\n".join(self.notes)

    def _repr_html_(self) -> str:
        notes = "".join(f"<p>{note}</p>" for note in self.notes)
        return super()._repr_html_() + notes

    def _graph_table(self, graph: str) -> Table:
        columns, paper = self.columns(graph), "paper" if graph in GRAPHS else "SWOW"
        shown = [("Set", list(ROW_TITLES))]
        for title, records in columns.items():
            shown.append((title, [_spread(r.score, r.deviation) for r in records]))
            shown.append((paper, [_spread(r.published, r.published_deviation, 2) for r in records]))
        by_set = list(zip(*columns.values(), strict=True))
        shown.append(("Coverage", [_share(min(r.coverage or 0 for r in row)) for row in by_set]))
        shown.append((paper, [_share(row[0].published_coverage) for row in by_set]))
        costs = "; ".join(f"{title} {_cost(records[0])}" for title, records in columns.items())
        return _table(TITLES[graph], shown, [f"Time a run: {costs}.", *self._cautions(graph)])

    def _cautions(self, graph: str) -> Iterator[str]:
        if graph == "wordnet" and self.wordnet != "wordnet":
            yield f"Ours are from {self.wordnet}; the paper used WordNet 3.0."
        if graph not in GRAPHS:
            yield "SWOW was not run: its columns are the paper's, from other data and other pairs."
        if graph == "usf":
            runs = self.runs.get((UNLINKED_USF, "katz"))
            without = f" Without those links Katz scores {runs[0].scores[0]:.1f}." if runs else ""
            yield f"Most SimLex pairs were drawn from USF, and are links in it.{without}"

    def _text_table(self) -> Table:
        shown = [("Set", list(ROW_TITLES))]
        for records in self.text_columns():
            name = records[0].method
            if records[0].seeds:
                shown.append((name, [_spread(r.score, None) for r in records]))
                shown.append(("Coverage", [_share(r.coverage) for r in records]))
            else:
                shown.append((f"{name} (paper)", [_spread(r.published, None, 2) for r in records]))
        notes = [] if self.texts else [f"Not run: give vectors of your own with {option('text')}."]
        return _table(TITLES["text"], shown, notes)


def _records(
    graph: str,
    method: str,
    runs: Sequence[Outcome],
    published: Published | None = None,
    coverages: Sequence[float] | None = None,
) -> list[Record]:
    scores = np.array([_with_mean(run.scores) for run in runs], float)
    absent = _with_mean(None)
    times = [run.seconds for run in runs if run.seconds is not None]
    columns = zip(
        ROW_TITLES,
        scores.mean(axis=0).tolist() if runs else absent,
        scores.std(axis=0, ddof=1).tolist() if len(runs) > 1 else absent,
        _with_mean(runs[0].coverages if runs else None),
        _with_mean(published.scores if published else None),
        [*published.deviations, None] if published and published.deviations else absent,
        _with_mean(coverages),
        strict=True,
    )
    machine = " or ".join(dict.fromkeys(run.machine for run in runs))
    seconds = fmean(times) if times else None
    return [Record._make((graph, method, *row, len(runs), seconds, machine)) for row in columns]


def _with_mean(values: Sequence[float] | None) -> Sequence[Any]:
    return [None] * len(ROW_TITLES) if values is None else [*values, fmean(values)]


def _table(title: str, shown: Sequence[tuple[str, list[str]]], notes: Sequence[str]) -> Table:
    headings, columns = zip(*shown, strict=True)
    return Table(headings, list(zip(*columns, strict=True)), title=title, notes=notes)


def _spread(value: float | None, deviation: float | None, places: int = 1) -> str:
    if value is None or math.isnan(value):
        return "-"
    return " ± ".join(f"{each:.{places}f}" for each in (value, deviation) if each is not None)


def _share(coverage: float | None) -> str:
    # Rounded down, so that 100.0% means every pair.
    return "-" if coverage is None else f"{math.floor(round(1000 * coverage, 6)) / 10:.1f}%"


def _cost(record: Record) -> str:
    time = "not timed, since it resumed" if record.seconds is None else f"{record.seconds:,.0f} s"
    return f"{time} ({record.machine}, {record.seeds} seed{'s' * (record.seeds > 1)})"
