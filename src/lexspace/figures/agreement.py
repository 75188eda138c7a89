"""Human rating against cosine, with the worst disagreements named."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from lexspace.api.evaluation import evaluate
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Match
from lexspace.evaluation.scores import Score
from lexspace.figures.labels import name_points, shortened
from lexspace.figures.output import check_figure_output, drawing, panel_grid
from lexspace.figures.style import COLORS, caption, dots
from lexspace.io.guard import one_run
from lexspace.io.output import PathName
from lexspace.io.pairs import PairSet, load_pairs
from lexspace.io.vectors import VectorSource, load_vectors
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError, OptionError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_NAMED = 100
_MOST_AVOIDED = 3000
_MOST_VECTOR_DOTS = 10_000  # more are drawn as pixels, to keep a PDF or SVG small


@one_run()
def plot_agreement(
    vectors: VectorSource | Sequence[VectorSource],
    path: PathName,
    *,
    on: PairSet | PathName = "simlex999",
    worst: int = 10,
    match: Match = "loose",
    load: Callable[[VectorSource], Vectors] = load_vectors,
) -> "Figure":
    """Draw each pair's human rating against its cosine, in a panel for each set of vectors.

    `vectors` is one set, a list or a dict by name. The `worst` pairs, whose ranks by rating and
    by cosine differ most, are named: half of them from each side.
    """
    check_figure_output(path)
    if not 0 <= worst <= MAX_NAMED:
        raise OptionError(f"worst must be from 0 to {MAX_NAMED}, not {worst}")
    pairs = load_pairs(on)
    scores = evaluate(vectors, pairs, match=match, load=load).scores
    for score in scores:
        if not score.covered:
            raise InputError(f"{score.vectors} has no vectors for any pair of {pairs.name}")
    rows, columns = panel_grid(len(scores))
    with drawing(path, 1 + 4.2 * columns, 4.2 * rows) as figure:
        grid = [figure.add_subplot(rows, columns, n + 1) for n in range(len(scores))]
        for axes in grid[1:]:
            axes.sharey(grid[0])
        drawn = [_draw(axes, s, pairs, worst) for axes, s in zip(grid, scores, strict=True)]
        for axes, (points, named) in zip(grid, drawn, strict=True):
            names = [f"{pairs.first[at]} \N{EN DASH} {pairs.second[at]}" for at in named]
            others = points[~np.isnan(points[:, 1])]
            others = others[:: 1 + len(others) // _MOST_AVOIDED]
            name_points(axes, points[named], names, avoid=others, always_join=True)
    return figure


def _draw(axes: "Axes", score: Score, pairs: PairSet, worst: int) -> tuple[Floats, Ints]:
    """Draw one panel. Returns every pair's point, and which pairs to name."""
    points = np.column_stack([pairs.ratings, np.asarray(score.cosines)])
    named = _worst(points, worst)
    many = len(points) > _MOST_VECTOR_DOTS
    opacity = float(np.clip(12 / math.sqrt(score.covered), 0.05, 0.75))
    dots(axes, points, 9, COLORS[0], alpha=opacity, rasterized=many)
    dots(axes, points[named], 14, COLORS[1], zorder=4)
    axes.set(xlabel=f"Human rating in {shortened(pairs.name)}", ylabel="Cosine")
    axes.margins(0.07, 0.1)
    counted = f"{score.covered:,} of {score.total:,} pairs"
    spearman = "" if math.isnan(score.score) else f"Spearman {score.score / 100:.3f}, "
    caption(axes, shortened(score.vectors), spearman + counted)
    return points, named


def _worst(points: Floats, count: int) -> Ints:
    """The pairs that the cosine most overrates, then those that it most underrates."""
    from scipy.stats import rankdata

    known = np.flatnonzero(~np.isnan(points[:, 1]))
    gaps = rankdata(points[known, 1]) - rankdata(points[known, 0])
    order = np.argsort(-gaps, kind="stable")
    over, under = order[: (count + 1) // 2], order[::-1][: count // 2]
    return known.take(np.concatenate([over[gaps[over] > 0], under[gaps[under] < 0]]))
