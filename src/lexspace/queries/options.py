"""The options of a search for neighbours."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypedDict

from lexspace.core.options import Hardware, Lookups, Option
from lexspace.runtime.aliases import PathName

WordList = Iterable[str] | PathName
Count = Annotated[int, Option(10, "How many to list.", at_least=1)]


class Listing(TypedDict, total=False):
    """For the commands. The functions also take `k` by position, so it is in their signatures."""

    k: Count


class Guessing(Lookups, total=False):
    unknown: Annotated[
        Literal["skip", "guess"],
        Option("skip", "Skip an unlisted word, or guess its vector from its spelling."),
    ]


class InContext(TypedDict, total=False):
    within: Annotated[
        str | None, Option(None, "Take the sense that a word has in this sentence.", metavar="TEXT")
    ]


class Searching(Guessing, InContext, Hardware, total=False):
    by_sense: Annotated[bool, Option(False, "Give a list for each sense of the word.")]
    all: Annotated[
        bool, Option(False, "List every key: also obscure words, and the query's own variants.")
    ]
    threshold: Annotated[
        float | None,
        Option(None, "Leave out lower cosines.", at_least=-1, at_most=1, metavar="COSINE"),
    ]
    to_lang: Annotated[
        str | None, Option(None, "Search one language of a multilingual space.", metavar="CODE")
    ]


class Aligning(TypedDict, total=False):
    k: Annotated[int, Option(1, "How many candidates to give for each term.", at_least=1)]
    threshold: Annotated[
        float, Option(0.01, "Leave out mappings of lower confidence.", at_least=0, at_most=1)
    ]
