"""The options of `--method sme`."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from lexspace.io.output import PathName, check_output
from lexspace.methods.checks import check_between, check_count
from lexspace.runtime.errors import check_choice

FormName = Literal["linear", "bilinear"]
LossName = Literal["softmax", "margin"]
OptimizerName = Literal["adagrad", "sgd"]

_RATES = {"adagrad": 1.5, "sgd": 0.01}
_NEGATIVES = {"softmax": 127, "margin": 1}
_TRIPLES_PER_NODE = 30
_SMALL_GRAPH = (150, 4_000_000)  # more triples a node, up to so many in all
_LEAST_BATCHES = 200  # in the whole run
_BATCH = 4096


class Schedule(NamedTuple):
    """The amounts of work, with the options that were left open filled in."""

    epochs: int
    batches: int
    batch_size: int
    negatives: int
    rate: float


@dataclass(frozen=True)
class Options:
    """See docs/sme.md. None picks a value to suit the graph, the loss or the optimizer."""

    form: FormName = "linear"
    loss: LossName = "softmax"
    optimizer: OptimizerName = "adagrad"
    epochs: int | None = None
    rate: float | None = None
    negatives: int | None = None
    batches: int | None = None
    validation: float = 0.0
    check_every: int = 1
    two_hop: float = 0.8
    checkpoint: PathName | None = None

    def __post_init__(self) -> None:
        check_choice("form", self.form, get_args(FormName))
        check_choice("loss", self.loss, get_args(LossName))
        check_choice("optimizer", self.optimizer, get_args(OptimizerName))
        check_count("epochs", self.epochs, 10**6)
        check_between("rate", self.rate, 1e-9, 100)
        check_count("negatives", self.negatives, 4095)
        check_count("batches", self.batches)
        check_between("validation", self.validation, 0, 0.5)
        check_count("check_every", self.check_every)
        check_between("two_hop", self.two_hop, 0, 1)
        if self.checkpoint is not None:
            check_output(self.checkpoint)

    def schedule(self, nodes: int, triples: int) -> Schedule:
        """An epoch draws about as many triples as there are."""
        negatives = self.negatives or _NEGATIVES[self.loss]
        group = negatives + 1 if self.loss == "softmax" else 1
        batches = min(self.batches or math.ceil(triples / min(_BATCH, nodes)), triples)
        batch_size = group * math.ceil(triples / batches / group)
        draws = max(_TRIPLES_PER_NODE * nodes, min(_SMALL_GRAPH[0] * nodes, _SMALL_GRAPH[1]))
        epochs = self.epochs or max(round(draws / triples), math.ceil(_LEAST_BATCHES / batches))
        return Schedule(epochs, batches, batch_size, negatives, self.rate or _RATES[self.optimizer])
