"""The options of `explore`."""

from typing import TYPE_CHECKING, Annotated, Optional

from lexspace.core.options import Option
from lexspace.io.options import VectorsAndLexicon

if TYPE_CHECKING:
    from lexspace.api.sources import LexiconSources


class ExploreOptions(VectorsAndLexicon, total=False):
    lexicon: Annotated[
        Optional["LexiconSources"],
        Option(
            None,
            "Show its senses and paths.",
            metavar="LEXICON",
            default_text="the vectors' own, if it is a wordnet of the catalog",
        ),
    ]
    port: Annotated[int, Option(8460, "0 takes any free one.", at_least=0, at_most=65535)]
    browser: Annotated[bool, Option(True, "Whether to open the page.")]
