"""The options of retrofitting and combining. Defaults were chosen on the development sets."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from lexspace.core.options import Dim, Matching, Option, PresetOption, Presets
from lexspace.graph.options import LinkOptions

_INFLECTIONS = "Whether an inflected form moves with its lemma."
REPELLING = {"alpha": 0.35}  # the defaults that `repel` changes


class Retrofitting(LinkOptions, Matching, Presets, total=False):
    repel: Annotated[bool, Option(False, "Push antonyms apart.")]
    add_missing: Annotated[
        bool, Option(False, "Append vectors for the lexicons' words that have none.")
    ]
    alpha: Annotated[
        float,
        PresetOption(
            1.0,
            "The weight of a word's original vector, beside all its links.",
            at_least=0.001,
            default_text="1, or 0.35 with repel",
        ),
    ]
    inflections: Annotated[bool, PresetOption(True, _INFLECTIONS)]
    repel_weight: Annotated[
        float, PresetOption(10.0, "An antonym's weight beside a synonym's.", at_least=0.001)
    ]
    weighting: Annotated[
        Literal["tuned", "plain"], PresetOption("tuned", "Weigh links by kind, or all alike.")
    ]
    tolerance: Annotated[
        float, PresetOption(0.001, "Stop when a sweep moves no vector further.", at_least=1e-6)
    ]
    sweeps: Annotated[
        int | None, PresetOption(None, "Stop after this many sweeps instead.", at_least=1)
    ]
    scale: Annotated[
        Literal["keep", "unit"],
        PresetOption("keep", "Keep each vector's length, or scale the input to length 1."),
    ]


_FARUQUI = {
    "alpha": 1.0,
    "inflections": False,
    "weighting": "plain",
    "words_only": True,
    "sweeps": 10,
    "scale": "unit",
}
RETROFIT_PRESETS: Mapping[str, Mapping[str, Any]] = {"default": {}, "paper": _FARUQUI}


class Combining(Matching, total=False):
    dim: Dim
    inflections: Annotated[bool, Option(True, _INFLECTIONS)]
    weights: Annotated[
        Sequence[float] | None,
        Option(
            None,
            "How much each set counts in a cosine.",
            above=0,
            metavar="W,W,...",
            default_text="equally; a combined set as its parts",
        ),
    ]
