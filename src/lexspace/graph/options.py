"""The options that shape the graph, whichever method then walks it."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from lexspace.core.options import PresetOption

Weighting = Literal["tuned", "plain", "pmi"]


class LinkOptions(TypedDict, total=False):
    """The part that retrofitting shares."""

    relations: Annotated[
        Sequence[str],
        PresetOption(
            (),
            "Names or kinds, as `inspect` lists them: synonym,broader, or all, or -topic to leave "
            "one out.",
            default_text="all but antonyms and the like",
        ),
    ]
    words_only: Annotated[
        bool,
        PresetOption(
            False, "Join words directly, with no concepts in between.", opposite="with_concepts"
        ),
    ]


class GraphOptions(LinkOptions, total=False):
    glosses: Annotated[
        bool, PresetOption(True, "Link each concept to the words of its definition and names.")
    ]
    max_words: Annotated[
        int | None, PresetOption(None, "Keep this many words: the best-connected.", at_least=2)
    ]
    weighting: Annotated[
        Weighting, PresetOption("tuned", "By kind of relation, as read, or by PPMI.")
    ]
    responses: Annotated[
        Literal["R1", "R2", "R3", "all"],
        PresetOption("all", "Which responses of association norms to use."),
    ]
    cues_only: Annotated[
        bool,
        PresetOption(
            False, "Keep the largest set of cues that all reach each other.", opposite="all_words"
        ),
    ]
