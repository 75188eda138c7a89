"""The options and presets of Katz."""

from typing import Annotated, Literal

from lexspace.core.options import PresetOption
from lexspace.methods.options import PAPER_NORMS, PAPER_WORDNET, PathDecay, PresetTable


class KatzOptions(PathDecay, total=False):
    pmi: Annotated[
        Literal["smoothed", "plain"], PresetOption("smoothed", "plain is the paper's PPMI.")
    ]
    anchors: Annotated[
        int | Literal["all"] | None,
        PresetOption(
            None,
            "How many landmarks: the nodes that PCA is fitted on.",
            at_least=2,
            default_text="grows with the graph",
        ),
    ]
    exact: Annotated[
        bool,
        PresetOption(
            False,
            "Sum the series for every word, or use local push and landmarks.",
            opposite="approximate",
        ),
    ]
    blend: Annotated[
        float,
        PresetOption(
            0.6,
            "The share of a landmark's vector that comes from its neighbours.",
            at_least=0,
            below=1,
        ),
    ]
    polish: Annotated[
        int,
        PresetOption(
            16,
            "Random walks a node for the contrastive polish; 0 gives Katz's vectors alone.",
            at_least=0,
            at_most=1000,
        ),
    ]


_PAPER = {"polish": 0, "decay": 0.75, "pmi": "plain", "anchors": "all", "blend": 0.0}
KATZ_PRESETS: PresetTable = {
    ("default", True): {"decay": 0.7},  # norms are dense, so shorter paths are enough
    ("paper", False): {**PAPER_WORDNET, **_PAPER, "words_only": True, "relations": ("all",)},
    ("paper", True): {**PAPER_NORMS, **_PAPER, "weighting": "pmi", "exact": True},
}
