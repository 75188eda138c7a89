"""The options and presets of random walks."""

from typing import Annotated

from lexspace.core.options import PresetOption
from lexspace.methods.options import PAPER_NORMS, PAPER_WORDNET, PathDecay, PresetTable, Training


class WalkOptions(PathDecay, Training, total=False):
    walks: Annotated[
        int | None,
        PresetOption(
            None, "How many walks.", at_least=1, at_most=10**10, default_text="grows with the graph"
        ),
    ]
    window: Annotated[
        int,
        PresetOption(
            10, "Skip-gram's window.", at_least=1, at_most=100, default_text="10; 2 for norms"
        ),
    ]
    subsample: Annotated[
        float,
        PresetOption(
            0.001, "Skip-gram's threshold for subsampling common words.", at_least=0, at_most=1
        ),
    ]
    add_contexts: Annotated[
        bool, PresetOption(True, "Add each word's context vector to its word vector.")
    ]


_GENSIM = {"window": 5, "negatives": 5, "epochs": 5, "rate": 0.025, "subsample": 0.001}
_UKB = {"decay": 0.85, "optimizer": "sgd", "add_contexts": False, **_GENSIM}
WALK_PRESETS: PresetTable = {
    ("default", True): {"window": 2, "negatives": 5, "rate": 1.2},
    # Pertainyms are of the kind "derivation"; antonyms are left out unless asked for.
    ("paper", False): {**PAPER_WORDNET, **_UKB, "relations": ("-derivation",)},
    ("paper", True): {**PAPER_NORMS, **_UKB},
}
