"""The options and presets of SME."""

from typing import Annotated, Literal

from lexspace.core.options import PresetOption
from lexspace.methods.options import PAPER_NORMS, PAPER_WORDNET, PresetTable, Training


class SmeOptions(Training, total=False):
    form: Annotated[
        Literal["linear", "bilinear"], PresetOption("linear", "How a relation acts on a vector.")
    ]
    loss: Annotated[Literal["softmax", "margin"], PresetOption("softmax", "margin is the paper's.")]
    batches: Annotated[
        int | None,
        PresetOption(
            None, "Batches an epoch.", at_least=1, default_text="about 4,096 triples each"
        ),
    ]
    validation: Annotated[
        float,
        PresetOption(
            0.0, "The share of triples held out to choose the best epoch.", at_least=0, at_most=0.5
        ),
    ]
    check_every: Annotated[int, PresetOption(1, "Epochs between validations.", at_least=1)]
    two_hop: Annotated[
        float,
        PresetOption(
            0.8,
            "The share of triples that join two edges.",
            at_least=0,
            at_most=1,
            default_text="0.8; 0.3 for norms",
        ),
    ]


_BORDES = {
    "form": "linear", "loss": "margin", "negatives": 1, "optimizer": "sgd", "two_hop": 0.0,
    "epochs": 500, "batches": 200, "validation": 0.05,
}  # fmt: skip
_WORD_GRAPH = {**PAPER_WORDNET, "words_only": True, "relations": ("all",)}
SME_PRESETS: PresetTable = {
    ("default", True): {"two_hop": 0.3, "rate": 1.0},
    ("paper", False): {**_WORD_GRAPH, **_BORDES, "rate": 0.01, "check_every": 10},
    ("paper", True): {**PAPER_NORMS, **_BORDES, "rate": 0.001, "check_every": 5},
}
