"""The options, and the parts of presets, that several methods share."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypedDict

from lexspace.core.options import PresetOption

# A method's presets: (preset, whether the lexicon is association norms) -> values of options.
PresetTable = Mapping[tuple[str, bool], Mapping[str, Any]]

PAPER_WORDNET = {"glosses": False, "max_words": 60_000, "weighting": "plain"}
PAPER_NORMS = {"glosses": False, "cues_only": True, "weighting": "plain"}


class PathDecay(TypedDict, total=False):
    decay: Annotated[
        float,
        PresetOption(
            0.85,
            "What each further step of a path counts for.",
            at_least=0,
            at_most=0.99,
            default_text="0.85; Katz on norms 0.7",
        ),
    ]


class Training(TypedDict, total=False):
    epochs: Annotated[
        int | None,
        PresetOption(
            None,
            "Passes over the walks or the triples.",
            at_least=1,
            at_most=10**6,
            default_text="walk 1; sme by size",
        ),
    ]
    rate: Annotated[
        float | None,
        PresetOption(
            None,
            "The learning rate.",
            at_least=1e-9,
            at_most=100,
            default_text="walk 0.8, sme 1.5; for norms 1.2 and 1; with sgd 0.025 and 0.01",
        ),
    ]
    negatives: Annotated[
        int | None,
        PresetOption(
            None,
            "Negative examples for each true one.",
            at_least=1,
            at_most=4095,
            default_text="walk 3, or 5 for norms; sme 127, or 1 with margin",
        ),
    ]
    optimizer: Annotated[Literal["adagrad", "sgd"], PresetOption("adagrad", "sgd is the paper's.")]
