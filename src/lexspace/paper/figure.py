"""Our scores and the paper's, a panel for each table."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lexspace.figures.canvas import new_figure, styled
from lexspace.figures.style import FAINT, LABEL_SIZE, MUTED, series
from lexspace.io.figures import save_figure
from lexspace.paper.published import METHOD_TITLES
from lexspace.paper.report import ROW_TITLES, TITLES, Record, Reproduction
from lexspace.runtime.messages import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw(reproduction: Reproduction, path: Path) -> None:
    numbers: dict[str, int] = {method: number for number, method in enumerate(METHOD_TITLES)}
    panels = {
        graph: [
            (title, numbers[records[0].method], records)
            for title, records in reproduction.columns(graph).items()
        ]
        for graph in reproduction.graphs
    }
    texts = enumerate(reproduction.text_columns(), len(numbers))
    panels["text"] = [(printable(records[0].method), number, records) for number, records in texts]
    with styled():
        figure = new_figure(0.8 + 2.9 * len(panels), 4.9)
        grid = figure.subplots(1, len(panels), sharex=True, sharey=True)
        for axes, (graph, columns) in zip(grid, panels.items(), strict=True):
            _panel(axes, TITLES[graph], columns)
        grid[0].set_yticks(range(len(ROW_TITLES)), ROW_TITLES)
        grid[0].set_ylim(len(ROW_TITLES) - 0.5, -0.5)
        schedule = "the paper's schedule" if reproduction.full else "short schedule"
        figure.supxlabel(
            f"Spearman x 100. Filled: ours ({schedule}), with the deviation over seeds. "
            "Hollow: published; in table 2 always from SWOW.",
            color=MUTED,
            size=LABEL_SIZE + 1,
        )
        save_figure(figure, path)


def _panel(axes: "Axes", title: str, columns: list[tuple[str, int, list[Record]]]) -> None:
    rows, handles = np.arange(len(ROW_TITLES)), []
    for row in rows[::2]:
        axes.axhspan(row - 0.5, row + 0.5, color=FAINT, alpha=0.4, linewidth=0)
    for place, (_, number, records) in enumerate(columns):
        color, marker = series(number)
        heights = rows + 0.8 * ((place + 0.5) / len(columns) - 0.5)
        ours, spread, published = np.array(
            [(record.score, record.deviation, record.published) for record in records], float
        ).T
        axes.hlines(heights, ours, published, color, linewidth=0.6, alpha=0.4)
        axes.hlines(heights, ours - spread, ours + spread, color, linewidth=1.8)
        hollow = axes.plot(published, heights, marker, color=color, ms=4.5, mfc="white")
        filled = axes.plot(ours, heights, marker, color=color, ms=4.5)
        handles += filled if records[0].seeds else hollow
    axes.set_title(title, size=9)
    axes.grid(axis="x")
    axes.tick_params(axis="y", length=0)
    axes.legend(
        handles,
        [name for name, _, _ in columns],
        loc="upper center",
        bbox_to_anchor=(0.5, -0.06),
        ncols=3 if len(columns) < 4 else 2,
        columnspacing=0.6,
        fontsize=LABEL_SIZE,
    )
