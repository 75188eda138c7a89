"""The options of a search for neighbours."""

from collections.abc import Iterable
from typing import Annotated, TypedDict

from lexspace.core.options import Hardware, Matching, Option
from lexspace.runtime.aliases import PathName

WordList = Iterable[str] | PathName
Count = Annotated[int, Option(10, "How many to list.", at_least=1)]


class Listing(TypedDict, total=False):
    """For the commands. The functions also take `k` by position, so it is in their signatures."""

    k: Count


class Searching(Matching, Hardware, total=False):
    threshold: Annotated[
        float | None,
        Option(None, "Leave out lower cosines.", at_least=-1, at_most=1, metavar="COSINE"),
    ]
    to_lang: Annotated[
        str | None, Option(None, "Search one language of a multilingual space.", metavar="CODE")
    ]
