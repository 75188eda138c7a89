"""How much SME trains, where the options leave it open."""

import math
from typing import NamedTuple

from lexspace.methods.sme.options import SmeOptions

_RATES = {"adagrad": 1.5, "sgd": 0.01}
_NEGATIVES = {"softmax": 127, "margin": 1}
_TRIPLES_PER_NODE = 30
_SMALL_GRAPH = (150, 4_000_000)  # more triples a node, up to so many in all
_LEAST_BATCHES = 200  # in the whole run
_BATCH = 4096


class Schedule(NamedTuple):
    epochs: int
    batches: int
    batch_size: int
    negatives: int
    rate: float

    @classmethod
    def of(cls, options: SmeOptions, nodes: int, triples: int) -> "Schedule":
        """An epoch draws about as many triples as there are."""
        negatives = options["negatives"] or _NEGATIVES[options["loss"]]
        group = negatives + 1 if options["loss"] == "softmax" else 1
        batches = min(options["batches"] or math.ceil(triples / min(_BATCH, nodes)), triples)
        batch_size = group * math.ceil(triples / batches / group)
        draws = max(_TRIPLES_PER_NODE * nodes, min(_SMALL_GRAPH[0] * nodes, _SMALL_GRAPH[1]))
        epochs = options["epochs"] or max(
            round(draws / triples), math.ceil(_LEAST_BATCHES / batches)
        )
        rate = options["rate"] or _RATES[options["optimizer"]]
        return cls(epochs, batches, batch_size, negatives, rate)
