"""The look that every figure shares."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from lexspace.runtime.arrays import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK = "#1f2430"
MUTED = "#667085"
FAINT = "#e4e7ec"
# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
# Eight markers against seven colours: series stay distinct in grey print, and beyond seven.
MARKERS = ("o", "s", "D", "^", "v", "P", "X", "*")
LABEL_SIZE = 8

SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,  # a `$` in a word is a dollar sign
    "text.usetex": False,
    "text.color": INK,
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titlepad": 8,
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "legend.frameon": False,
    "legend.handletextpad": 0.3,
    "figure.dpi": 200,
    "savefig.dpi": "figure",
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "svg.fonttype": "none",  # words stay text that can be searched and edited
    "svg.hashsalt": "lexspace",
}

# Used where installed, for the scripts that matplotlib's own font lacks.
FALLBACK_FONTS = (
    "Noto Sans",
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
    "Arial Unicode MS",
    "Microsoft YaHei",
    "Nirmala UI",
)


def series(number: int) -> tuple[str, str]:
    """The colour and marker of a figure's n-th series."""
    return COLORS[number % len(COLORS)], MARKERS[number % len(MARKERS)]


def dots(axes: "Axes", points: Floats, area: float, color: str, **style: Any) -> None:
    """Markers without outlines at (n x 2) points."""
    axes.scatter(points[:, 0], points[:, 1], area, color, linewidths=0, **style)


def caption(axes: "Axes", title: str, detail: str) -> None:
    """A panel's title, with a quieter line beneath it."""
    axes.set_title(title, pad=19)
    place: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points"}
    axes.annotate(detail, (0, 1), (0, 6), color=MUTED, size=LABEL_SIZE + 0.5, **place)


def legend(
    axes: "Axes", marks: Sequence[Any], names: Iterable[str], side: str, columns: int, outside: bool
) -> None:
    """A legend `outside` the panels, on the `upper` or `lower` side; or else within the axes."""
    owner: Any = axes.figure if outside else axes
    owner.legend(marks, names, loc=f"outside {side} center" if outside else "best", ncols=columns)
