"""Retrofitting's options, and its presets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from lexspace.runtime.errors import check_at_least, check_choice

Preset = Literal["default", "paper"]
Weighting = Literal["tuned", "plain"]
Scale = Literal["keep", "unit"]

PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "paper": {
        "alpha": 1.0,
        "weighting": "plain",
        "words_only": True,
        "sweeps": 10,
        "scale": "unit",
    },
}


@dataclass(frozen=True)
class Options:
    """See `lexspace.retrofit`. The defaults were chosen on the development sets."""

    relations: Sequence[str] = ()
    alpha: float = 0.35
    weighting: Weighting = "tuned"
    words_only: bool = False
    repel: bool = False
    repel_weight: float = 10.0
    sweeps: int | None = None
    tolerance: float = 1e-3
    scale: Scale = "keep"

    def __post_init__(self) -> None:
        check_at_least("alpha", self.alpha, 0.001)
        check_at_least("repel_weight", self.repel_weight, 0.001)
        check_at_least("sweeps", self.sweeps, 1)
        check_at_least("tolerance", self.tolerance, 1e-6)
        check_choice("weighting", self.weighting, get_args(Weighting))
        check_choice("scale", self.scale, get_args(Scale))
