"""The evaluation tasks. A new one is a module with a `Task`, and a line here with its reader."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lexspace.evaluation.analogies import ANALOGIES
from lexspace.evaluation.labels import LABELS
from lexspace.evaluation.search import SEARCH
from lexspace.evaluation.senses import SENSES
from lexspace.evaluation.sentences import SENTENCES
from lexspace.evaluation.task import Task
from lexspace.evaluation.word_pairs import WORD_PAIRS
from lexspace.io.analogies import holds_analogies, read_analogies
from lexspace.io.corpora import is_corpus, read_sense_set
from lexspace.io.options import PairReading
from lexspace.io.pairs import catalog_set, read_pairs
from lexspace.io.text_sets import read_keyed, read_labels, read_sentences, text_task
from lexspace.runtime.aliases import PathName


class TaskEntry(NamedTuple):
    task: Task
    read: Callable[[PathName, PairReading], Any]


# By the name that the catalog and the option `task` use.
TASKS = {
    "pairs": TaskEntry(WORD_PAIRS, read_pairs),
    "analogies": TaskEntry(ANALOGIES, read_analogies),
    "sentences": TaskEntry(SENTENCES, read_sentences),
    "labels": TaskEntry(LABELS, read_labels),
    "search": TaskEntry(SEARCH, read_keyed),
    "senses": TaskEntry(SENSES, read_sense_set),
}


def read_set(source: PathName, options: PairReading, task: str | None = None) -> Any:
    """A catalog set, or a file read for `task` or else for the task that it looks made for."""
    if entry := catalog_set(source):
        task = entry.kind
    task = task or ("senses" if is_corpus(source) else None)
    task = task or text_task(source, options)
    task = task or ("analogies" if holds_analogies(source, options) else "pairs")
    return TASKS[task].read(source, options)
