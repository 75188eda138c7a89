"""What `evaluate` returns, and how it is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from lexspace.core.table import Report, Table
from lexspace.evaluation.analogies import ANALOGIES
from lexspace.evaluation.options import Scoring
from lexspace.evaluation.scores import ALL_SECTIONS, MEAN, Comparison, Score
from lexspace.evaluation.task import Task
from lexspace.evaluation.word_pairs import WORD_PAIRS
from lexspace.runtime.errors import OptionError


@dataclass(frozen=True, repr=False)
class Evaluation(Report):
    """Scores by task, then by vectors, then by set. It prints as tables."""

    by_task: Mapping[Task, Sequence[Score]]
    options: Scoring

    @property
    def scores(self) -> Sequence[Score]:
        """For word pairs. With several sets, each set of vectors ends in one called `mean`."""
        return self.by_task[WORD_PAIRS]

    @property
    def analogies(self) -> Sequence[Score]:
        """By section; each set ends in the section `all`."""
        return self.by_task[ANALOGIES]

    @property
    def comparisons(self) -> list[Comparison]:
        """Each set of vectors against the first."""
        return list(chain(*self._comparisons.values()))

    @property
    def names(self) -> list[str]:
        """The names of the vectors, in order."""
        return list(dict.fromkeys(each.vectors for each in chain(*self.by_task.values())))

    def get(self, set: str, vectors: str | None = None, section: str | None = None) -> Score:
        """The record for one set, of the first vectors unless others are named.

        `section` is one of an analogy set, or for a search `top 1` (the default), 5 or 10.
        """
        wanted = (section,) if section else (None, ALL_SECTIONS, "top 1")
        records = list(chain(*self.by_task.values()))
        for record in records:
            is_wanted = record.section in wanted
            if is_wanted and (record.set, record.vectors) == (set, vectors or self.names[0]):
                return record
        sets = ", ".join(dict.fromkeys(record.set for record in records))
        raise OptionError(f"this evaluation has the sets {sets}, for {', '.join(self.names)}")

    def mean(self, vectors: str | None = None) -> float:
        """The plain mean of the scores on word pairs. It is NaN if any of them is."""
        if not self.scores:
            raise OptionError("this evaluation has no word pairs: `get` gives a set's score")
        one_set = len(self.scores) == len(self.names)
        return self.get(self.scores[0].set if one_set else MEAN, vectors).score

    def to_dicts(self) -> list[dict[str, Any]]:
        """One dict a score."""
        return [each.to_dict() for each in chain(*self.by_task.values())]

    def to_json(self) -> dict[str, Any]:
        """Everything but the pairs themselves, as the command prints it."""
        records = {task.name: scores for task, scores in self.by_task.items()}
        lists = {n: [each.to_dict() for each in found] for n, found in records.items()}
        return {**self.options, **lists, "comparisons": [c.to_dict() for c in self.comparisons]}

    def tables(self) -> list[Table]:
        return [
            table
            for task, scores in self.by_task.items()
            if scores
            for table in task.tables(scores, self._comparisons[task], self.options)
        ]

    @cached_property
    def _comparisons(self) -> dict[Task, list[Comparison]]:
        tasks = self.by_task.items()
        return {
            task: task.compare(scores) if task.compare and scores else [] for task, scores in tasks
        }
