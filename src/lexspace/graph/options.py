"""The choices that shape the graph, whichever method then walks it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from lexspace.runtime.errors import check_at_least, check_choice

Weighting = Literal["tuned", "plain", "pmi"]
Responses = Literal["all", "R1", "R2", "R3"]


@dataclass(frozen=True)
class GraphOptions:
    """See `lexspace.embed` for what each option means."""

    relations: Sequence[str] = ()
    glosses: bool = True
    words_only: bool = False
    max_words: int | None = None
    weighting: Weighting = "tuned"
    responses: Responses = "all"
    cues_only: bool = False
    exclude: Sequence[str] = ()

    def __post_init__(self) -> None:
        check_at_least("max_words", self.max_words, 2)
        check_choice("weighting", self.weighting, get_args(Weighting))
        check_choice("responses", self.responses, get_args(Responses))
