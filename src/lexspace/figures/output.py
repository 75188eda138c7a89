"""A styled figure that is saved whole or not at all, without pyplot."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexspace.figures.style import FALLBACK_FONTS, SETTINGS
from lexspace.io.output import PathName, atomic_path, check_output
from lexspace.runtime.errors import OutputError, import_extra
from lexspace.runtime.progress import note

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Without dates, the same figure gives the same bytes.
_METADATA: dict[str, dict[str, Any]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


def check_figure_output(path: PathName) -> str:
    """The format that `path` asks for. Fails now, not after long work, if it cannot be drawn."""
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in _METADATA:
        raise OutputError(f"cannot draw {path}: end its name in .png, .svg or .pdf")
    check_output(path)
    import_extra("matplotlib", "plot")
    return format


@contextmanager
def drawing(path: PathName, width: float, height: float) -> Iterator["Figure"]:
    """Yield an empty figure of the given size in inches, and save it to `path` afterwards."""
    format = check_figure_output(path)
    from matplotlib import font_manager, rc_context
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    installed = set(font_manager.get_font_names())
    fonts = ["sans-serif", *(font for font in FALLBACK_FONTS if font in installed)]
    with rc_context(SETTINGS | {"font.family": fonts}), _missing_glyphs_noted():
        figure = Figure((width, height), layout="constrained")
        FigureCanvasAgg(figure)
        yield figure
        with atomic_path(path) as partial:
            figure.savefig(partial, format=format, metadata=_METADATA[format])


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
