"""What `evaluate` needs from a kind of evaluation set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.evaluation.options import Scoring
from lexspace.evaluation.scores import Comparison, Score


@dataclass(frozen=True)
class Task:
    """`name` is the key of the task's scores in JSON, and `holds` the class of its sets.

    `score` takes the name of some vectors, the vectors, and the sets. `compare` and `tables` take
    the scores of all vectors. `measure` says what a score means, for a figure's axis.
    """

    name: str
    holds: type[Any]
    score: Callable[[str, Vectors, Sequence[Any], Scoring], list[Score]]
    tables: Callable[[Sequence[Score], Sequence[Comparison], Scoring], list[Table]]
    measure: Callable[[Score], str]
    compare: Callable[[Sequence[Score]], list[Comparison]] | None = None
