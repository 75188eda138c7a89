"""The parameters of SME, and one step of training on either device."""

from functools import partial, reduce
from operator import add
from typing import NamedTuple

import numpy as np

from lexspace.core.lexicon import Edges
from lexspace.linalg.rows import unit_rows
from lexspace.methods.sme.forms import FORMS, Arrays, Form, Partials, identity_layers, random_layers
from lexspace.methods.sme.losses import margin_gradients, softmax_gradients
from lexspace.methods.sme.options import SmeOptions
from lexspace.methods.sme.rows import add_rows, dots, restore_lengths
from lexspace.methods.sme.schedule import Schedule
from lexspace.methods.sme.triples import Batch
from lexspace.runtime.arrays import DeviceArray
from lexspace.runtime.device import module_of
from lexspace.runtime.threads import blocks, map_threads

_PART = 512  # triples that one CPU thread takes at a time, to stay in its cache
_ROWS_AT_ONCE = 8192
_FIRST_LENGTH = 0.05
_LAYER_RATE = 0.01  # of the vectors' rate
_LEAST_DIVISOR = 250  # under sgd, 1 / batch size is too high a rate for the layers in small batches
_FIRST_SQUARES = 30  # Adagrad's initial accumulator; it shortens the first, noisy steps


class RowGradient(NamedTuple):
    """Row rows[i] of the vectors has the gradient sign * weights[i] * values[i]; repeats add up."""

    rows: DeviceArray
    values: DeviceArray
    sign: float = 1.0
    weights: DeviceArray | float = 1.0  # each 0 or 1


class Model:
    """`state` holds everything that training changes."""

    def __init__(self, state: Arrays, options: SmeOptions, schedule: Schedule) -> None:
        self.state, self.options, self.schedule = state, options, schedule
        self.vectors = state["vectors"]
        self.layers = {name: state[name] for name in FORMS[options["form"]].shapes(1, 1)}

    def gradients(self, batch: Batch) -> tuple[list[RowGradient], Arrays]:
        form, size = FORMS[self.options["form"]](self.layers), len(batch.relations)
        group = self.schedule.negatives + 1 if self.options["loss"] == "softmax" else 1
        # Bilinear's sums are too large to make for each part.
        in_parts = module_of(self.vectors) is np and self.options["form"] == "linear"
        spans = blocks(size, max(_PART // group, 1) * group if in_parts else size)
        parts = [batch.part(span) for span in spans]
        rows, partials = zip(*map_threads(partial(self._part_gradients, form), parts), strict=True)
        first, second = (reduce(add, each) for each in zip(*partials, strict=True))
        return [each for part in rows for each in part], form.layer_gradients((first, second))

    def _part_gradients(self, form: Form, batch: Batch) -> tuple[list[RowGradient], Partials]:
        vectors, true_rows = self.vectors.take(batch.nodes, axis=0), batch.nodes[0]
        ends = vectors[0]
        queries = form.queries(ends, batch.relations)
        if self.options["loss"] == "softmax":
            group = self.schedule.negatives + 1
            to_queries, to_answers = softmax_gradients(queries, ends[::-1], group)
            to_ends, partials = form.backward(ends, batch.relations, to_queries)
            to_ends += to_answers[::-1]
            return [RowGradient(true_rows, to_ends)], partials
        to_queries, violated = margin_gradients(queries, ends[::-1], vectors[1:])
        to_ends, partials = form.backward(ends, batch.relations, to_queries)
        gradients = [RowGradient(true_rows, to_ends)]
        for n in range(len(violated)):
            gradients.append(RowGradient(batch.nodes[1 + n], queries, 1.0, violated[n]))
            gradients.append(RowGradient(true_rows[::-1], queries, -1.0, violated[n]))
        return gradients, partials

    def step(self, batch: Batch, done: float) -> None:
        """Learn from one batch, when a share `done` of the run has passed."""
        row_gradients, layer_gradients = self.gradients(batch)
        if self.options["optimizer"] == "sgd":
            self._sgd(row_gradients, layer_gradients)
        else:
            self._adagrad(row_gradients, layer_gradients, 1 - done)
        if self.options["loss"] == "margin":  # longer vectors would meet any margin
            restore_lengths(self.vectors, batch.nodes)

    def _sgd(self, row_gradients: list[RowGradient], layer_gradients: Arrays) -> None:
        rate = float(self.schedule.rate)
        for rows, values, sign, weights in row_gradients:
            add_rows(self.vectors, rows, values, -rate * sign, weights)
        for name, gradient in layer_gradients.items():
            gradient *= (
                rate if name == "relations" else 1 / max(self.schedule.batch_size, _LEAST_DIVISOR)
            )
            self.layers[name] -= gradient

    def _adagrad(
        self, row_gradients: list[RowGradient], layer_gradients: Arrays, left: float
    ) -> None:
        """One sum of squares for each vector and each layer, under a rate that falls to zero."""
        squares = self.state["vectors.squares"]
        for rows, values, _, weights in row_gradients:
            add_rows(squares, rows, dots(values, values)[..., None], 1.0, weights)
        rate = float(self.schedule.rate * left)
        for rows, values, sign, weights in row_gradients:
            add_rows(self.vectors, rows, values, -rate * sign, weights / squares[rows, 0] ** 0.5)
        for name, gradient in layer_gradients.items():
            squares = self.state[f"{name}.squares"]
            squares += (gradient * gradient).sum()
            gradient *= _LAYER_RATE * rate / squares**0.5
            self.layers[name] -= gradient

    def mean_rank(self, triples: Edges) -> float:
        """The true end's place among all nodes, averaged over both ends. 1 is best."""
        xp = module_of(self.vectors)
        ends = self.vectors[xp.asarray(np.stack([triples.heads, triples.tails]))]
        relations = xp.asarray(triples.relations.astype(np.int32))
        queries = FORMS[self.options["form"]](self.layers).queries(ends, relations)
        true = dots(queries, ends[::-1]).reshape(-1, 1)
        true += 1e-5 * abs(true)  # so that rounding does not rank an end behind itself
        queries = queries.reshape(len(true), -1)
        spans = blocks(len(self.vectors), _ROWS_AT_ONCE)
        ahead = sum(int(xp.count_nonzero(queries @ self.vectors[s].T > true)) for s in spans)
        return 1 + ahead / len(true)


def first_state(nodes: int, relations: int, dim: int, options: SmeOptions, seed: int) -> Arrays:
    """Bordes's random start for his margin loss; identity layers and short vectors for softmax."""
    random = np.random.default_rng(seed)
    vectors = np.empty((nodes, dim), np.float32)
    for span in blocks(nodes, _ROWS_AT_ONCE):  # Ctrl-C is heard only between calls
        unit_rows(random.random(vectors[span].shape, np.float32) - 0.5, out=vectors[span])
    shapes = FORMS[options["form"]].shapes(relations, dim)
    if options["loss"] == "margin":
        layers = random_layers(shapes, random)
    else:
        layers = identity_layers(shapes, random)
        vectors *= _FIRST_LENGTH
    state = {"vectors": vectors, **layers}
    if options["optimizer"] == "adagrad":
        state["vectors.squares"] = np.full((nodes, 1), _FIRST_SQUARES, np.float32)
        state |= {f"{name}.squares": np.full(1, _FIRST_SQUARES, np.float32) for name in layers}
    return state
