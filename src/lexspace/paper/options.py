"""The options of `reproduce`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Union

from lexspace.core.options import Hardware, Option
from lexspace.io.options import VectorReading
from lexspace.paper.published import METHOD_TITLES
from lexspace.runtime.aliases import PathName

if TYPE_CHECKING:
    from lexspace.api.sources import VectorSets
    from lexspace.core.lexicon import Lexicon


class ReproduceOptions(VectorReading, Hardware, total=False):
    swow: Annotated[
        Union["Lexicon", PathName, None],
        Option(
            None,
            "Your copy of Small World of Words, for table 2. Without it, USF and EAT stand in.",
            metavar="FILE",
        ),
    ]
    text: Annotated[
        "VectorSets", Option((), "Text vectors for table 3.", metavar="VECTORS", repeatable=True)
    ]
    full: Annotated[bool, Option(False, "The paper's schedule: hours, unless SME has a GPU.")]
    methods: Annotated[
        Sequence[str], Option(tuple(METHOD_TITLES), "The methods to run.", choices=METHOD_TITLES)
    ]
    seeds: Annotated[int, Option(3, "Runs of SME and of walks.", at_least=1)]
    wordnet: Annotated[
        Union["Lexicon", PathName], Option("wordnet", "The graph for table 1.", metavar="LEXICON")
    ]
    scheduler: Annotated[
        str | None, Option(None, "Run the cells on this Dask cluster.", metavar="ADDRESS")
    ]
