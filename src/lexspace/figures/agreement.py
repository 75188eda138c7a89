"""Human rating against cosine, with the worst disagreements named."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from lexspace.core.sets import PairSet
from lexspace.evaluation.scores import Score
from lexspace.figures.canvas import Target, panel_grid, panels
from lexspace.figures.labels import name_points, shortened
from lexspace.figures.style import COLORS, caption, dots
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_AVOIDED = 3000
_MOST_VECTOR_DOTS = 10_000  # more are drawn as pixels, to keep a PDF or SVG small


def draw_agreement(scores: Sequence[Score], pairs: PairSet, worst: int, ax: Target) -> "Figure":
    """A panel for each score on `pairs`."""
    for score in scores:
        if not score.covered:
            raise InputError(f"{score.vectors} has no vectors for any pair of {pairs.name}")
    rows, columns = panel_grid(len(scores))
    with panels(ax, len(scores), (1 + 4.2 * columns, 4.2 * rows)) as (figure, grid):
        for axes in grid[1:] if ax is None else ():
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
