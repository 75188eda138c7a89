"""Saving a figure, whole or not at all."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexspace.io.output import atomic_path, check_output
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OutputError
from lexspace.runtime.imports import import_extra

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


def save_figure(figure: "Figure", path: PathName) -> None:
    format = check_figure_output(path)
    with atomic_path(path) as partial:
        figure.savefig(partial, format=format, metadata=_METADATA[format])
