"""Word pairs as arrows, to show whether a relation is one direction in the space."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Match
from lexspace.figures.labels import name_points, shortened
from lexspace.figures.output import check_figure_output, drawing, panel_grid
from lexspace.figures.style import COLORS, MUTED, caption, dots
from lexspace.io.guard import one_run
from lexspace.io.output import PathName
from lexspace.io.pairs import PairSet, load_pairs
from lexspace.io.vectors import VectorSource, load_vectors, named_sources
from lexspace.linalg.rows import unit_rows
from lexspace.runtime.arrays import Floats
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import some_of
from lexspace.runtime.progress import note
from lexspace.search.layout import principal_plane

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_PAIRS = 100


@one_run()
def plot_arrows(
    vectors: VectorSource | Sequence[VectorSource],
    pairs: Iterable[Sequence[str]] | PairSet | PathName,
    path: PathName,
    *,
    match: Match = "loose",
    load: Callable[[VectorSource], Vectors] = load_vectors,
) -> "Figure":
    """Draw an arrow from the first word of each pair to the second, in each set of vectors.

    `vectors` is one set, a list or a dict by name, such as before and after retrofitting. Only
    the pairs that every set knows are drawn. Each panel is the principal plane of its own unit
    vectors, turned to resemble the first. A plane can mislead, so each also states the mean
    cosine between its arrows in the full space: 1 if all are parallel.
    """
    check_figure_output(path)
    words = _word_pairs(pairs)
    spaces = {n: _unit_pairs(load(s), words, match) for n, s in named_sources(vectors).items()}
    known = np.all([np.any(space, axis=2) for space in spaces.values()], axis=(0, 2))
    left_out = some_of([" ".join(words[at]) for at in np.flatnonzero(~known)])
    if known.sum() < 2:
        lacking = f": there are none for {left_out}" if left_out else ""
        raise InputError(f"arrows need at least two pairs with vectors in every set{lacking}")
    if left_out:
        note(f"Left out, for want of a vector: {left_out}.")
    names = [word for at in np.flatnonzero(known) for word in words[at]]
    planes = [principal_plane(s[known].reshape(len(names), -1)) for s in spaces.values()]
    planes = [_turned(plane, planes[0]) for plane in planes]

    rows, columns = panel_grid(len(spaces))
    side = max(3.8, 0.8 * len(names) ** 0.5)
    with drawing(path, side * columns + 0.4, side * rows) as figure:
        grid = [figure.add_subplot(rows, columns, n + 1) for n in range(len(spaces))]
        for axes, (name, space), plane in zip(grid, spaces.items(), planes, strict=True):
            _draw(axes, plane)
            parallel = _parallelism(space[known])
            caption(axes, shortened(name), f"Mean cosine between arrows: {parallel:.2f}")
        for axes, plane in zip(grid, planes, strict=True):
            shafts = np.linspace(plane[0::2], plane[1::2], 40).reshape(-1, 2)
            name_points(axes, plane, names, colors=COLORS[:2] * (len(names) // 2), avoid=shafts)
    return figure


def _word_pairs(pairs: Iterable[Sequence[str]] | PairSet | PathName) -> list[Sequence[str]]:
    if isinstance(pairs, str | PathLike | PairSet):
        read = load_pairs(pairs, rated=False)
        pairs = zip(read.first, read.second, strict=True)
    given = list(pairs)
    if any(isinstance(pair, str) or len(pair) != 2 for pair in given):
        raise InputError("each pair must be two words, as in [('slow', 'slowly'), ...]")
    words: list[Sequence[str]] = list(dict.fromkeys(map(tuple, given)))
    if len(words) > MAX_PAIRS:
        raise OptionError(f"a figure can name {MAX_PAIRS} pairs, not {len(words):,}: choose fewer")
    return words


def _unit_pairs(vectors: Vectors, words: Sequence[Sequence[str]], match: Match) -> Floats:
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
