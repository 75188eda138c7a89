"""The evaluation tasks. A new one is a module with a `Task`, and a line here with its reader."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lexspace.evaluation.analogies import ANALOGIES
from lexspace.evaluation.task import Task
from lexspace.evaluation.word_pairs import WORD_PAIRS
from lexspace.io.analogies import holds_analogies, read_analogies
from lexspace.io.options import PairReading
from lexspace.io.pairs import read_pairs
from lexspace.runtime.aliases import PathName


class TaskEntry(NamedTuple):
    task: Task
    read: Callable[[PathName, PairReading], Any]
    recognise: Callable[[PathName, PairReading], bool] | None = None


# The first takes any file that no other recognises.
TASKS = (
    TaskEntry(WORD_PAIRS, read_pairs),
    TaskEntry(ANALOGIES, read_analogies, holds_analogies),
)


def read_set(source: PathName, options: PairReading) -> Any:
    """A catalog set or a file, read for the task that it belongs to."""
    known = (entry for entry in TASKS if entry.recognise and entry.recognise(source, options))
    return next(known, TASKS[0]).read(source, options)
