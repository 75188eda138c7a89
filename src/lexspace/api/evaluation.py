"""`evaluate`: sets of vectors against human ratings and analogies."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias, get_args

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Match
from lexspace.evaluation.analogies import score_analogies
from lexspace.evaluation.development import TEST_SETS, development_sets
from lexspace.evaluation.result import Evaluation
from lexspace.evaluation.scores import MEAN
from lexspace.evaluation.word_pairs import Unknown, compare, score_pairs
from lexspace.io.analogies import AnalogySet, holds_analogies, load_analogies
from lexspace.io.guard import one_run
from lexspace.io.input import ENCODING
from lexspace.io.output import PathName
from lexspace.io.pairs import PairSet, catalog_set, load_pairs
from lexspace.io.vectors import VectorSource, load_vectors, named_sources
from lexspace.io.vectors.names import numbered
from lexspace.runtime.errors import InputError, check_at_least, check_choice
from lexspace.runtime.threads import limit_threads

SetSource: TypeAlias = PairSet | AnalogySet | PathName


@one_run()
def evaluate(
    vectors: VectorSource | Sequence[VectorSource] | Mapping[str, VectorSource],
    on: SetSource | Sequence[SetSource] | None = None,
    *,
    match: Match = "loose",
    unknown: Unknown = "skip",
    restrict_vocab: int | None = 300_000,
    columns: Sequence[str | int] | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str = ENCODING,
    plot: PathName | None = None,
    threads: int | None = None,
    load: Callable[[VectorSource], Vectors] = load_vectors,
) -> Evaluation:
    """Score one set of vectors, a list of them, or a dict of them by name.

    `on` holds catalog names, files and `PairSet`s; `"test"` stands for the six default sets and
    `"dev"` for the development sets. `columns`, `header`, `sheet` and `encoding` are for files
    of pairs. A pair with an unknown word is skipped, or with `unknown="zero"` gets the cosine 0.
    Analogies use the first `restrict_vocab` keys. Vector files are read by `load`, one at a time.

    >>> vectors = Vectors(["car", "van", "sun"], [[1, 0], [4, 1], [0, 1]])
    >>> pairs = PairSet("mine", ["car", "van", "car"], ["van", "sun", "sun"], np.array([9, 2, 1]))
    >>> evaluate(vectors, pairs).mean()
    100.0
    """
    check_choice("match", match, get_args(Match))
    check_choice("unknown", unknown, get_args(Unknown))
    check_at_least("restrict_vocab", restrict_vocab, 1)
    if plot is not None:
        from lexspace.figures.output import check_figure_output

        check_figure_output(plot)

    def read(source: SetSource) -> PairSet | AnalogySet:
        if isinstance(source, PairSet | AnalogySet):
            return source
        if (catalog_set(source) or not columns) and holds_analogies(source, encoding):
            return load_analogies(source, encoding=encoding)
        return load_pairs(source, columns=columns, header=header, sheet=sheet, encoding=encoding)

    named, sets = named_sources(vectors), _distinct([read(source) for source in _expanded(on)])
    pair_sets = [_rated(each) for each in sets if isinstance(each, PairSet)]
    cosines, analogies = {}, []
    with limit_threads(threads):
        for name, source in named.items():
            loaded = load(source)
            cosines[name] = [loaded.similarities(s.first, s.second, match=match) for s in pair_sets]
            for questions in (each for each in sets if isinstance(each, AnalogySet)):
                analogies += score_analogies(name, loaded, questions, restrict_vocab, match)
            del loaded  # before the next file is read
    scores = [s for name in named for s in score_pairs(name, pair_sets, cosines[name], unknown)]
    evaluation = Evaluation(scores, compare(pair_sets, cosines), analogies, match, unknown)
    if plot is not None:
        from lexspace.figures.scores import plot_scores

        plot_scores(evaluation, plot)
    return evaluation


def _expanded(on: SetSource | Sequence[SetSource] | None) -> list[SetSource]:
    given = [on] if isinstance(on, str | os.PathLike | PairSet | AnalogySet) else on or ["test"]
    sources: list[SetSource] = []
    for source in given:
        group: Sequence[SetSource] = [source]
        if source in ("dev", "test"):
            group = development_sets() if source == "dev" else TEST_SETS
        # A set named twice would count twice in the mean.
        sources += [each for each in group if each not in sources]
    return sources


def _rated(pairs: PairSet) -> PairSet:
    """A caller's own set, checked as a file would be."""
    ratings = np.asarray(pairs.ratings, np.float64)
    if ratings.shape != (len(pairs),) or not np.isfinite(ratings).all():
        raise InputError(f"{pairs.name} needs one finite rating for each of its pairs")
    return replace(pairs, first=list(pairs.first), second=list(pairs.second), ratings=ratings)


def _distinct(sets: list[PairSet | AnalogySet]) -> list[PairSet | AnalogySet]:
    names = numbered([MEAN, *(each.name for each in sets)])[1:]
    return [replace(each, name=name) for each, name in zip(sets, names, strict=True)]
