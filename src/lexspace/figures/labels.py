"""Names beside points, placed so that they cover neither each other nor the points."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from lexspace.figures.style import INK, LABEL_SIZE, MUTED
from lexspace.runtime.arrays import Floats
from lexspace.runtime.messages import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Annotation

_LONGEST = 40  # letters
_GAPS = (5, 11, 17, 24, 32, 42, 54)  # points from dot to name; past the first, a line joins them
_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 340, 200, 70, 110, 290, 250])
_LINE_SAMPLES = np.linspace(0.2, 1, 9)[:, None]
_DOT = 3  # points
_ROUNDS = 4


def shortened(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"


def name_points(
    axes: "Axes",
    points: Floats,
    names: Sequence[str],
    *,
    colors: Sequence[str] | None = None,
    bold: int = 0,
    avoid: Floats | None = None,
    always_join: bool = False,
) -> list["Annotation"]:
    """Name each of the (n x 2) points. `avoid` holds further points to keep clear if possible.

    The first `bold` names are bold. With `always_join`, every name has a line to its point.
    Call it last: it settles the figure's layout in order to measure.
    """
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    scale = 72 / figure.dpi
    labels = [
        axes.annotate(
            shortened(name),
            tuple(point),
            (0, 0),
            textcoords="offset points",
            ha="center",
            va="center",
            size=LABEL_SIZE,
            color=colors[number] if colors else INK,
            weight="bold" if number < bold else "normal",
            bbox={"facecolor": "white", "alpha": 0.7, "pad": 0, "lw": 0},
            zorder=3.5,
            in_layout=False,
        )
        for number, (point, name) in enumerate(zip(points, names, strict=True))
    ]
    if not labels:
        return labels
    halves = np.array([label.get_window_extent().size for label in labels]) * scale / 2
    anchors = axes.transData.transform(points) * scale
    others = np.empty((0, 2)) if avoid is None else axes.transData.transform(avoid) * scale
    frame = axes.bbox.get_points() * scale
    centres, ends = _arrange(anchors, halves + 1, others, frame, _GAPS[int(always_join) :])
    line = {"arrowstyle": "-", "color": MUTED, "lw": 0.5, "shrinkA": 0, "shrinkB": 2}
    for label, point, offset, reach in zip(
        labels, points, centres - anchors, ends - anchors, strict=True
    ):
        label.xyann = tuple(offset)
        if np.hypot(*reach) > _GAPS[0] + 1:
            axes.annotate(
                "", tuple(point), tuple(reach), textcoords="offset points", arrowprops=line
            )
    return labels


def _arrange(
    anchors: Floats, halves: Floats, others: Floats, frame: Floats, gaps: Sequence[int]
) -> tuple[Floats, Floats]:
    """Each label's centre, and where its line ends. In turn, each takes its cheapest place."""
    directions = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(gaps), 1))
    reaches = directions * np.repeat(gaps, len(_ANGLES))[:, None]
    sides = np.sign(directions.round(6)) * (np.abs(directions) > 0.5)
    preference = np.hypot(*reaches.T) / 2 + np.arange(len(reaches)) % len(_ANGLES) / 4
    centres, ends = np.full_like(anchors, -1e9), anchors.copy()
    apart = np.linalg.norm(anchors[:, None] - anchors, axis=2)
    for label in np.tile(np.argsort(-(apart < 30).sum(axis=1), kind="stable"), _ROUNDS):
        half, anchor = halves[label], anchors[label]
        near = (apart[label] < 2 * (gaps[-1] + half[0] + halves[:, 0])) & (
            np.arange(len(anchors)) != label
        )
        places = anchor + reaches + sides * half
        own_lines = (anchor + reaches[:, None] * _LINE_SAMPLES).reshape(-1, 2)
        lines = anchors[near, None] + (ends - anchors)[near, None] * _LINE_SAMPLES
        crossed = _overlaps(own_lines, 1, centres[near], halves[near])
        crossed += _overlaps(own_lines, 1, anchors[near], _DOT) / 2
        outside = np.maximum(frame[0] + half - places, 0) + np.maximum(places + half - frame[1], 0)
        costs = (
            preference
            + 50 * outside.sum(axis=1)
            + 5 * _overlaps(places, half, centres[near], halves[near])
            + 3 * _overlaps(places, half, anchors[near], _DOT)
            + 4 * _overlaps(places, half, lines.reshape(-1, 2), 1)
            + 4 * crossed.reshape(len(places), -1).sum(axis=1)
            + 0.25 * _overlaps(places, half, others, _DOT / 2)
        )
        centres[label], ends[label] = places[costs.argmin()], anchor + reaches[costs.argmin()]
    return centres, ends


def _overlaps(
    places: Floats, half: Floats | float, centres: Floats, halves: Floats | float
) -> Floats:
    """For a box at each place, the area that it shares with the other boxes."""
    shared = np.ones((len(places), len(centres)), np.float32)
    half, halves = np.broadcast_to(half, 2), np.broadcast_to(halves, centres.shape)
    for axis in (0, 1):
        reach = half[axis] + halves[:, axis] - np.abs(places[:, [axis]] - centres[:, axis])
        shared *= np.clip(reach, 0, 2 * np.minimum(half[axis], halves[:, axis]))
    return np.asarray(shared.sum(axis=1))
