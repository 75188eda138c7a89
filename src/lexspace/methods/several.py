"""Which of several lexicons are merged into one graph before embedding."""

from collections.abc import Sequence
from typing import Literal, get_args

from lexspace.errors import check_choice
from lexspace.lexicon import Lexicon, merge_lexicons

Join = Literal["combine", "merge"]


def group_lexicons(lexicons: Sequence[Lexicon], join: Join | None) -> list[Lexicon]:
    """The graphs to embed; their vectors are then combined."""
    check_choice("join", join or "merge", get_args(Join))
    if join == "combine":
        return list(lexicons)
    return [merge_lexicons(lexicons)]
