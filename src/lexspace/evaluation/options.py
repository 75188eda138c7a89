"""The options of evaluation."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from lexspace.core.options import Option, Seed
from lexspace.text.folding import QueryMatch


class Strictness(TypedDict, total=False):
    match: Annotated[
        QueryMatch,
        Option(
            "loose",
            "loose also tries Unicode normal form, space for underscore, then case. lemma is the "
            "queries' lookup, with which scores are not comparable with published ones.",
        ),
    ]


class Scoring(Strictness, total=False):
    unknown: Annotated[
        Literal["skip", "zero", "guess"],
        Option(
            "skip", "Skip a pair with an unknown word, give it the cosine 0, or guess the word."
        ),
    ]
    restrict_vocab: Annotated[
        int | None, Option(300_000, "Analogies use only the first so many keys.", at_least=1)
    ]


class Splitting(TypedDict, total=False):
    share: Annotated[float, Option(0.1, "The share of links to hide.", above=0, below=1)]
    relations: Annotated[
        Sequence[str],
        Option(
            (),
            "The relations whose links are hidden, such as is_a.",
            default_text="all that attract",
        ),
    ]
    seed: Seed
