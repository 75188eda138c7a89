"""Scores with their intervals, across vector sets."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexspace.evaluation.result import Evaluation
from lexspace.evaluation.scores import ALL_SECTIONS, MEAN, Score
from lexspace.figures.canvas import Target, panels
from lexspace.figures.labels import shortened
from lexspace.figures.style import FAINT, LABEL_SIZE, MUTED, legend, series
from lexspace.runtime.messages import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_INCHES_PER_LINE = 0.135
_LEGEND_LETTERS = 75  # that fit on one line


def draw_scores(evaluation: Evaluation, ax: Target) -> "Figure":
    """A panel for each measure."""
    names, measures = evaluation.names, dict[str, list[Score]]()
    for task, found in evaluation.by_task.items():
        for score in found:
            measures.setdefault(printable(task.measure(score)), []).append(score)
    lines = [len(scores) + len(scores) // len(names) for scores in measures.values()]
    per_line = max(1, _LEGEND_LETTERS // (max(len(shortened(name)) for name in names) + 6))
    height = _INCHES_PER_LINE * sum(lines) + 0.7 * len(measures) + 0.2 * -(-len(names) // per_line)

    with panels(ax, len(measures), (6.3, height + 0.1), lines) as (figure, grid):
        for axes, (measure, scores) in zip(grid, measures.items(), strict=True):
            _draw_panel(axes, scores, names)
            axes.set_xlabel(f"{measure}, with 95% interval")
        dots = [line for line in grid[0].lines if line.get_gid()][: len(names)]
        legend(grid[0], dots, map(shortened, names), "upper", per_line, ax is None)
    return figure


def _draw_panel(axes: "Axes", scores: Sequence[Score], names: Sequence[str]) -> None:
    """A band for each set or section, holding a line for each set of vectors."""
    bands = list(dict.fromkeys(score.section or score.set for score in scores))
    pitch = len(names) + 1
    for score in sorted(scores, key=lambda each: bands.index(each.section or each.set)):
        number = names.index(score.vectors)
        color, marker = series(number)
        y = bands.index(score.section or score.set) * pitch + number + 1
        axes.plot([score.low, score.high], [y, y], color=color, lw=1.2, solid_capstyle="butt")
        axes.plot(score.score, y, marker, color=color, ms=4.2, gid=f"score-{y}", clip_on=False)
        value = "-" if math.isnan(score.score) else f"{score.score:.1f}"
        percent = math.floor(round(100 * score.coverage, 6))  # so that 100% means every one
        _beside(axes, y, value, "<1%" if score.covered and not percent else f"{percent}%", color)
    _beside(axes, -0.5, "score", "coverage", MUTED)

    axes.set_yticks([(band + 0.5) * pitch for band in range(len(bands))], map(shortened, bands))
    for band in range(len(bands)):
        axes.axhline(band * pitch, color=FAINT, lw=0.6)
    if bands[-1] in (MEAN, ALL_SECTIONS):
        axes.axhspan((len(bands) - 1) * pitch, len(bands) * pitch, color=FAINT, alpha=0.45, lw=0)
        axes.get_yticklabels()[-1].set_fontweight("bold")
    axes.set_ylim(len(bands) * pitch, 0)
    axes.set_xlim(right=min(axes.get_xlim()[1], 100))
    axes.tick_params(axis="y", length=0, pad=6)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def _beside(axes: "Axes", y: float, score: str, coverage: str, color: str) -> None:
    """One line of the two columns of figures to the right of a panel."""
    for text, offset, ink in ((score, 32, color), (coverage, 80, MUTED)):
        axes.annotate(
            text,
            (1, y),
            (offset, 0),
            xycoords=("axes fraction", "data"),
            textcoords="offset points",
            ha="right",
            va="center_baseline",
            size=LABEL_SIZE,
            color=ink,
            annotation_clip=False,
        )
