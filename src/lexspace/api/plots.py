"""The figures. Each is drawn on the axes `ax` or on a new figure, and saved if there is a path."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Unpack

from lexspace.api.calls import public
from lexspace.api.evaluation import evaluate, load_pairs
from lexspace.api.options import AgreementOptions, ArrowOptions, MapOptions
from lexspace.api.sources import VectorSets, VectorSource, open_vectors, open_words
from lexspace.core.options import fill
from lexspace.core.sets import PairSet
from lexspace.evaluation.result import Evaluation
from lexspace.figures.agreement import draw_agreement
from lexspace.figures.arrows import draw_arrows
from lexspace.figures.canvas import Target, styled
from lexspace.figures.map import draw_map
from lexspace.figures.scores import draw_scores
from lexspace.io.figures import check_figure_output, save_figure
from lexspace.io.options import PairReading, VectorsAndText
from lexspace.io.vectors.names import named_sources
from lexspace.queries.options import WordList
from lexspace.runtime.aliases import PathName

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_scores(
    evaluation: Evaluation, path: PathName | None = None, *, ax: Target = None
) -> "Figure":
    """Draw what `evaluate` returned: each score with its 95% interval and its coverage."""
    return _drawn(path, lambda: draw_scores(evaluation, ax))


@public
def plot_agreement(
    vectors: VectorSets,
    path: PathName | None = None,
    *,
    on: PairSet | PathName = "simlex999",
    ax: Target = None,
    **options: Unpack[AgreementOptions],
) -> "Figure":
    """Draw each pair's human rating against its cosine, in a panel for each set of vectors.

    `vectors` is one set, a list or a dict by name. The `worst` pairs, whose ranks by rating and
    by cosine differ most, are named: half of them from each side.
    """

    def draw() -> "Figure":
        pairs = load_pairs(on, **fill(PairReading, options))
        reading = fill(VectorsAndText, options)
        scores = evaluate(vectors, pairs, match=options["match"], **reading).scores
        return draw_agreement(scores, pairs, options["worst"], ax)

    return _drawn(path, draw)


@public
def plot_map(
    vectors: VectorSource,
    words: WordList | Mapping[str, WordList],
    path: PathName | None = None,
    *,
    ax: Target = None,
    **options: Unpack[MapOptions],
) -> "Figure":
    """Draw words so that those with a high cosine lie close together.

    `words` is a collection, the path of a word list, or {group: words} to colour by group.
    `neighbors` adds that many nearest words for each, in its colour. Unknown words are noted
    and left out.
    """

    def draw() -> "Figure":
        named = words if isinstance(words, Mapping) else {"": words}
        groups = {name: open_words(each, options["encoding"]) for name, each in named.items()}
        loaded = open_vectors(vectors, options, mmap=True)
        return draw_map(
            loaded, groups, options["neighbors"], options["title"], options["match"], ax
        )

    return _drawn(path, draw)


@public
def plot_arrows(
    vectors: VectorSets,
    pairs: Iterable[Sequence[str]] | PairSet | PathName,
    path: PathName | None = None,
    *,
    ax: Target = None,
    **options: Unpack[ArrowOptions],
) -> "Figure":
    """Draw an arrow from the first word of each pair to the second, in each set of vectors.

    `vectors` is one set, a list or a dict by name, such as before and after retrofitting. Only
    the pairs that every set knows are drawn. Each panel is the principal plane of its own unit
    vectors, turned to resemble the first. A plane can mislead, so each also states the mean
    cosine between its arrows in the full space: 1 if all are parallel.
    """

    def draw() -> "Figure":
        words = pairs
        if isinstance(words, str | PathLike | PairSet):
            read = load_pairs(words, rated=False, **fill(PairReading, options))
            words = zip(read.first, read.second, strict=True)
        sets = (
            (name, open_vectors(each, options, mmap=True))
            for name, each in named_sources(vectors).items()
        )
        return draw_arrows(sets, words, options["match"], ax)

    return _drawn(path, draw)


def _drawn(path: PathName | None, draw: Callable[[], "Figure"]) -> "Figure":
    if path is not None:
        check_figure_output(path)
    with styled():
        figure = draw()
        if path is not None:
            save_figure(figure, path)
    return figure
