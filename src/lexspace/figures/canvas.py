"""Our style, and the axes to draw on: the caller's own, or those of a new figure."""

import importlib
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from lexspace.figures.style import FALLBACK_FONTS, SETTINGS
from lexspace.runtime.errors import OptionError
from lexspace.runtime.imports import import_extra
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import note

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

type Target = Axes | Iterable[Axes] | None  # the caller's own axes, one for each panel


@contextmanager
def styled() -> Iterator[None]:
    """Apply our style to what is drawn and saved within the block."""
    matplotlib = import_extra("matplotlib", "plot")
    installed = set(importlib.import_module("matplotlib.font_manager").get_font_names())
    fonts = ["sans-serif", *(font for font in FALLBACK_FONTS if font in installed)]
    with matplotlib.rc_context(SETTINGS | {"font.family": fonts}), _missing_glyphs_noted():
        yield


def new_figure(width: float, height: float) -> "Figure":
    """An empty figure of that size in inches, made without pyplot."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure((width, height), layout="constrained")
    FigureCanvasAgg(figure)
    return figure


@contextmanager
def panels(
    ax: Target, count: int, size: tuple[float, float], heights: Sequence[float] | None = None
) -> Iterator[tuple["Figure", list["Axes"]]]:
    """A figure and `count` axes: the caller's, or new ones in a grid, or stacked by `heights`."""
    if ax is None:
        figure, (rows, columns) = new_figure(*size), (count, 1) if heights else panel_grid(count)
        cells = figure.add_gridspec(rows, columns, height_ratios=heights)
        yield figure, [figure.add_subplot(cells[number]) for number in range(count)]
        return
    grid = np.ravel(np.array(ax, object)).tolist()
    if len(grid) != count:
        raise OptionError(
            f"this figure has {counted(count, 'panels')}, so ax needs as many axes, not {len(grid)}"
        )
    figure = grid[0].get_figure(root=True)
    engine = figure.get_layout_engine()  # placing labels turns it off
    yield figure, grid
    figure.set_layout_engine(engine)


@contextmanager
def _missing_glyphs_noted() -> Iterator[None]:
    """One note in place of matplotlib's warning for each letter."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph")
        yield
    others = [each for each in caught if not str(each.message).startswith("Glyph")]
    if len(others) < len(caught):
        note(
            "No installed font has some of these letters: install the Noto fonts, "
            "or write .svg, which leaves fonts to the viewer."
        )
    for each in others:
        warnings.warn(each.message, stacklevel=1)


def panel_grid(panels: int) -> tuple[int, int]:
    """Rows and columns for so many panels, at most three abreast."""
    rows = -(-panels // 3)
    return rows, -(-panels // rows)
