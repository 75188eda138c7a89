"""A map of chosen words."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.figures.canvas import Target, panels
from lexspace.figures.labels import name_points, shortened
from lexspace.figures.style import dots, legend, series
from lexspace.linalg.topk import NO_ROW
from lexspace.queries.layout import distance_map
from lexspace.queries.lookup import explain_match
from lexspace.queries.readable import readable_nearest
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import option, printable, some_of
from lexspace.runtime.progress import note
from lexspace.text.folding import QueryMatch

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_WORDS = 300


def draw_map(
    vectors: Vectors,
    groups: Mapping[str, Iterable[str]],
    neighbors: int,
    title: str,
    match: QueryMatch,
    ax: Target,
) -> "Figure":
    """Each group of words has its own colour, or with neighbours and one group, each word."""
    chosen = _chosen_rows(vectors, groups, match)
    if len(chosen) * (1 + neighbors) > MAX_WORDS:
        raise OptionError(
            f"a map can name {MAX_WORDS} words, not {len(chosen) * (1 + neighbors):,}: "
            "choose fewer words or neighbours"
        )
    if neighbors and len(groups) == 1:
        chosen = {row: number for number, row in enumerate(chosen)}
    shown = chosen | _nearby(vectors, chosen, neighbors)
    if len(shown) < 2:
        raise InputError(f"a map needs at least two words: give more, or add {option('neighbors')}")
    points = distance_map(vectors.matrix[list(shown)])
    numbers, is_chosen = np.array(list(shown.values())), np.arange(len(shown)) < len(chosen)

    width = float(np.clip(1.1 * len(shown) ** 0.5, 5, 16))
    shape = float(np.clip(np.ptp(points[:, 1]) / np.ptp(points[:, 0]), 0.45, 0.75))
    with panels(ax, 1, (width, width * shape + 0.4 * bool(title))) as (figure, [axes]):
        for number in np.unique(numbers).tolist():
            color, marker = series(number)
            own, added = (points[(numbers == number) & side] for side in (is_chosen, ~is_chosen))
            dots(axes, own, 34 if neighbors else 18, color, marker=marker)
            dots(axes, added, 14, color, marker=marker, alpha=0.7)
        axes.set(title=printable(title) or axes.get_title(), aspect="equal", adjustable="datalim")
        axes.margins(0.18, 0.06)
        axes.set_axis_off()
        if len(groups) > 1:
            titles = [shortened(list(groups)[number]) for number in np.unique(numbers)]
            legend(axes, axes.collections[-2 * len(titles) :: 2], titles, "lower", 4, ax is None)
        names = [vectors.vocabulary.labels.get(row, vectors.keys[row]) for row in shown]
        name_points(axes, points, names, bold=len(chosen) if neighbors else 0)
    return figure


def _chosen_rows(
    vectors: Vectors, groups: Mapping[str, Iterable[str]], match: QueryMatch
) -> dict[int, int]:
    """The number of each row's group."""
    rows: dict[int, int] = {}
    unknown, vocabulary = [], vectors.vocabulary
    for number, words in enumerate(map(list, groups.values())):
        for word, row in zip(words, vocabulary.rows(words, match).tolist(), strict=True):
            if row != UNKNOWN and vectors.matrix[row].any():
                rows.setdefault(row, number)
                if said := explain_match(vocabulary, word, row):
                    note(said)
            else:
                unknown.append(word)
    if not rows:
        raise InputError(f"none of the words has a vector: {some_of(unknown) or 'none was given'}")
    if unknown:
        note(f"Left out, since they have no vector: {some_of(unknown)}.")
    return rows


def _nearby(vectors: Vectors, chosen: Mapping[int, int], k: int) -> dict[int, int]:
    """The neighbours of the chosen rows, each in the group that it is nearest to."""
    rows = np.array(list(chosen))
    added: dict[int, int] = {}
    if k:
        near = readable_nearest(vectors, vectors.matrix[rows], rows, k + len(rows), None, "cpu")
        is_new = (near.rows != NO_ROW) & ~np.isin(near.rows, rows)
        owners, places = np.nonzero(is_new & (np.cumsum(is_new, axis=1) <= k))
        for at in np.argsort(-near.cosines[owners, places], kind="stable"):
            added.setdefault(int(near.rows[owners[at], places[at]]), chosen[int(rows[owners[at]])])
    return added
