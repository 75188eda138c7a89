"""`evaluate`, and the sets that it scores on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

from lexspace.api.calls import public
from lexspace.api.options import EvaluateOptions
from lexspace.api.sources import VectorSets, open_vectors, open_words
from lexspace.api.tasks import TASKS, read_set
from lexspace.core.options import fill
from lexspace.core.sets import AnalogySet, LabelSet, PairSet, SearchSet, SenseSet, SentenceSet
from lexspace.evaluation.development import DEVELOPMENT_SOURCES, TEST_SETS, without_test_pairs
from lexspace.evaluation.options import Scoring
from lexspace.evaluation.result import Evaluation
from lexspace.evaluation.scores import MEAN, Score
from lexspace.evaluation.task import Task
from lexspace.io.figures import check_figure_output
from lexspace.io.options import PairReading
from lexspace.io.pairs import read_pairs
from lexspace.io.vectors.load import is_path
from lexspace.io.vectors.names import named_sources
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import numbered, option

type SetSource = PairSet | AnalogySet | SentenceSet | LabelSet | SearchSet | SenseSet | PathName


@public
def evaluate(
    vectors: VectorSets,
    on: SetSource | Sequence[SetSource] | None = None,
    **options: Unpack[EvaluateOptions],
) -> Evaluation:
    """Score one set of vectors, a list of them, or a dict of them by name.

    `on` holds catalog names, files and `PairSet`s; `"test"` stands for the six default sets and
    `"dev"` for the development sets. A set holds word pairs, analogies, sentence pairs, labelled
    texts, texts with their keys, or words with their senses. Vector files are read one at a
    time.

    >>> import numpy as np
    >>> from lexspace import Vectors
    >>> vectors = Vectors(["car", "van", "sun"], [[1, 0], [4, 1], [0, 1]])
    >>> pairs = PairSet("mine", ["car", "van", "car"], ["van", "sun", "sun"], np.array([9, 2, 1]))
    >>> evaluate(vectors, pairs).mean()
    100.0
    """
    if options["plot"] is not None:
        check_figure_output(options["plot"])
    named = named_sources(vectors)
    sets = [
        read_set(each, options, options["task"]) if is_path(each) else each
        for each in _expanded(on)
    ]
    if options["among"] is not None:
        if not any(isinstance(each, SearchSet) for each in sets):
            raise OptionError(f"{option('among')} is for a set of texts with their keys")
        among = open_words(options["among"], options["encoding"])
        sets = [replace(s, among=among) if isinstance(s, SearchSet) else s for s in sets]
    names = numbered([MEAN, *(each.name for each in sets)])[1:]
    sets = [replace(each, name=name) for each, name in zip(sets, names, strict=True)]
    by_task: dict[Task, list[Score]] = {entry.task: [] for entry in TASKS.values()}
    for name, source in named.items():
        loaded = open_vectors(source, options, mmap=True)
        spelled = [
            s.spelled_for(loaded.vocabulary, options["match"]) if isinstance(s, PairSet) else s
            for s in sets
        ]
        for task, scores in by_task.items():
            own = [each for each in spelled if isinstance(each, task.holds)]
            scores += task.score(name, loaded, own, options)
        del loaded  # before the next file is read
    evaluation = Evaluation(by_task, fill(Scoring, options))
    if options["plot"] is not None:
        from lexspace.api.plots import plot_scores

        plot_scores(evaluation, options["plot"])
    return evaluation


@public
def load_pairs(
    source: PairSet | PathName, *, rated: bool = True, **options: Unpack[PairReading]
) -> PairSet:
    """Read a catalog set by name, or a CSV, TSV, space-separated or Excel table.

    With `rated=False` a table needs only the words, and its ratings are NaN.
    """
    return source if isinstance(source, PairSet) else read_pairs(source, options, rated)


def development_sets() -> list[PairSet]:
    """SimVerb-3500, RW, MTurk-287 and `men-dev`, less the pairs of the other five test sets.

    A pair is dropped in either order and any case. MEN is not among the five, since two thirds
    of it is `men-dev`. Each set's name is its catalog name after `dev:`.
    """
    tests = (load_pairs(name) for name in TEST_SETS if name != "men")
    return without_test_pairs(map(load_pairs, DEVELOPMENT_SOURCES), tests)


def _expanded(on: SetSource | Sequence[SetSource] | None) -> list[Any]:
    given: Sequence[Any] = (on or ["test"]) if on is None or isinstance(on, list | tuple) else [on]
    sources: list[SetSource] = []
    for source in given:
        group: Sequence[SetSource] = [source]
        if source in ("dev", "test"):
            group = development_sets() if source == "dev" else TEST_SETS
        # A set named twice would count twice in the mean.
        sources += [each for each in group if each not in sources]
    return sources
