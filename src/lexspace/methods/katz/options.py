"""The choices within the Katz method."""

from dataclasses import dataclass
from typing import Literal, get_args

from lexspace.runtime.errors import OptionError, check_at_least, check_choice

Pmi = Literal["smoothed", "plain"]


@dataclass(frozen=True)
class Options:
    """See `lexspace.embed` for what each option means."""

    decay: float = 0.85
    pmi: Pmi = "smoothed"
    anchors: int | Literal["all"] | None = None
    exact: bool = False
    blend: float = 0.6

    def __post_init__(self) -> None:
        if not 0 < self.decay <= 0.99:
            raise OptionError(f"decay must be above 0 and at most 0.99, not {self.decay}")
        if not 0 <= self.blend < 1:
            raise OptionError(f"blend must be at least 0 and below 1, not {self.blend}")
        check_choice("pmi", self.pmi, get_args(Pmi))
        if isinstance(self.anchors, str):
            check_choice("anchors, if not a number,", self.anchors, ["all"])
        else:
            check_at_least("anchors", self.anchors, 2)
