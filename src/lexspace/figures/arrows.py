"""Word pairs as arrows, to show whether a relation is one direction in the space."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.figures.canvas import Target, panel_grid, panels
from lexspace.figures.labels import name_points, shortened
from lexspace.figures.style import COLORS, MUTED, caption, dots
from lexspace.linalg.rows import unit_rows
from lexspace.queries.layout import principal_plane
from lexspace.runtime.arrays import Floats
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import some_of
from lexspace.runtime.progress import note
from lexspace.text.folding import QueryMatch

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_PAIRS = 100


def draw_arrows(
    sets: Iterable[tuple[str, Vectors]],
    pairs: Iterable[Sequence[str]],
    match: QueryMatch,
    ax: Target,
) -> "Figure":
    """A panel for each named set of vectors."""
    words = _word_pairs(pairs)
    spaces = {name: _unit_pairs(vectors, words, match) for name, vectors in sets}
    known = np.all([np.any(space, axis=2) for space in spaces.values()], axis=(0, 2))
    left_out = some_of([" ".join(words[at]) for at in np.flatnonzero(~known)])
    if known.sum() < 2:
        lacking = f": there are none for {left_out}" if left_out else ""
        raise InputError(f"arrows need at least two pairs with vectors in every set{lacking}")
    if left_out:
        note(f"Left out, since they have no vector: {left_out}.")
    names = [word for at in np.flatnonzero(known) for word in words[at]]
    planes = [principal_plane(s[known].reshape(len(names), -1)) for s in spaces.values()]
    planes = [_turned(plane, planes[0]) for plane in planes]

    rows, columns = panel_grid(len(spaces))
    side = max(3.8, 0.8 * len(names) ** 0.5)
    with panels(ax, len(spaces), (side * columns + 0.4, side * rows)) as (figure, grid):
        for axes, (name, space), plane in zip(grid, spaces.items(), planes, strict=True):
            _draw(axes, plane)
            parallel = _parallelism(space[known])
            caption(axes, shortened(name), f"Mean cosine between arrows: {parallel:.2f}")
        for axes, plane in zip(grid, planes, strict=True):
            shafts = np.linspace(plane[0::2], plane[1::2], 40).reshape(-1, 2)
            name_points(axes, plane, names, colors=COLORS[:2] * (len(names) // 2), avoid=shafts)
    return figure


def _word_pairs(pairs: Iterable[Sequence[str]]) -> list[Sequence[str]]:
    given = list(pairs)
    if any(isinstance(pair, str) or len(pair) != 2 for pair in given):
        raise InputError("each pair must be two words, as in [('slow', 'slowly'), ...]")
    words: list[Sequence[str]] = list(dict.fromkeys(map(tuple, given)))
    if len(words) > MAX_PAIRS:
        raise OptionError(f"a figure can name {MAX_PAIRS} pairs, not {len(words):,}: choose fewer")
    return words


def _unit_pairs(vectors: Vectors, words: Sequence[Sequence[str]], match: QueryMatch) -> Floats:
    """(pairs x 2 x dim), with zeros for an unknown word."""
    rows = vectors.vocabulary.rows((word for pair in words for word in pair), match)
    units = unit_rows(vectors.matrix[rows]) * (rows != UNKNOWN)[:, None]
    return np.asarray(units).reshape(len(words), 2, vectors.dim)


def _parallelism(pairs: Floats) -> float:
    offsets = unit_rows(pairs[:, 1] - pairs[:, 0])
    return float((offsets @ offsets.T)[np.triu_indices(len(pairs), 1)].mean())


def _turned(plane: Floats, reference: Floats) -> Floats:
    """The rotation or reflection of `plane` that lies closest to `reference`."""
    left, _, right = np.linalg.svd(plane.T @ reference)
    return np.asarray(plane @ left @ right)


def _draw(axes: "Axes", plane: Floats) -> None:
    arrow = {"arrowstyle": "-|>", "color": MUTED, "lw": 0.8, "mutation_scale": 8}
    for start, end in zip(plane[0::2].tolist(), plane[1::2].tolist(), strict=True):
        axes.annotate("", end, start, arrowprops=arrow | {"shrinkA": 2.5, "shrinkB": 2.5})
    dots(axes, plane[0::2], 16, COLORS[0], zorder=4)
    dots(axes, plane[1::2], 14, COLORS[1], zorder=4, marker="s")
    axes.set(xticks=[], yticks=[], aspect="equal", adjustable="datalim")
    axes.spines[:].set(visible=True, color=MUTED, alpha=0.4)
    axes.margins(0.14, 0.1)
