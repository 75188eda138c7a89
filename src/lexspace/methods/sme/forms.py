"""The score of a triple, left(head, relation) . right(tail, relation), and its gradients.

Both losses compare candidates for one end while the other end stays. The score is then
query . candidate plus a constant, so each form turns an end into a query, and candidates are
never projected. Arrays of length 2 hold the head's side, then the tail's; `[::-1]` is the other.
"""

from typing import Protocol

import numpy as np

from lexspace.methods.sme.rows import add_rows
from lexspace.runtime.arrays import DeviceArray
from lexspace.runtime.device import module_of

Arrays = dict[str, DeviceArray]
Shapes = dict[str, tuple[int, ...]]
Partials = tuple[DeviceArray, DeviceArray]

_MOST_SLICES = 32


class Form(Protocol):
    """One batch's view of the layers. `ends` is 2 x triples x dim."""

    def __init__(self, layers: Arrays) -> None: ...

    @staticmethod
    def shapes(relations: int, dim: int) -> Shapes: ...

    def queries(self, ends: DeviceArray, relations: DeviceArray) -> DeviceArray: ...

    def backward(
        self, ends: DeviceArray, relations: DeviceArray, to_queries: DeviceArray
    ) -> tuple[DeviceArray, Partials]:
        """The gradient of the ends, and sums for the layers that add up over parts of a batch."""

    def layer_gradients(self, partials: Partials) -> Arrays: ...


class Linear:
    """side(e, r) = e W + r V + b, so the query is e (W W'ᵀ) + (r V + b) W'ᵀ: one product."""

    def __init__(self, layers: Arrays) -> None:
        self._layers, weights = layers, layers["weights"]
        self._other = weights[::-1].copy()
        back = _flipped(self._other).copy()
        self._shifts = layers["relations"] @ layers["relation_weights"] + layers["biases"]
        self._joint, self._offsets = weights @ back, self._shifts @ back

    @staticmethod
    def shapes(relations: int, dim: int) -> Shapes:
        return {
            "relations": (relations, dim),
            "weights": (2, dim, dim),
            "relation_weights": (2, dim, dim),
            "biases": (2, 1, dim),
        }

    def queries(self, ends: DeviceArray, relations: DeviceArray) -> DeviceArray:
        queries = ends @ self._joint
        queries += self._offsets.take(relations, axis=1)
        return queries

    def backward(
        self, ends: DeviceArray, relations: DeviceArray, to_queries: DeviceArray
    ) -> tuple[DeviceArray, Partials]:
        to_offsets = module_of(ends).zeros_like(self._offsets)
        for side in (0, 1):
            add_rows(to_offsets[side], relations, to_queries[side])
        return to_queries @ self._joint[::-1], (_flipped(ends) @ to_queries, to_offsets)

    def layer_gradients(self, partials: Partials) -> Arrays:
        (to_joint, to_offsets), layers = partials, self._layers
        to_shifts = to_offsets @ self._other
        to_weights = (to_joint + _flipped(to_joint[::-1])) @ self._other
        to_weights += _flipped(to_offsets[::-1]) @ self._shifts[::-1]
        to_relations = to_shifts @ _flipped(layers["relation_weights"])
        return {
            "relations": to_relations[0] + to_relations[1],
            "weights": to_weights,
            "relation_weights": layers["relations"].T @ to_shifts,
            "biases": to_shifts.sum(axis=1, keepdims=True),
        }


class Bilinear:
    """side(e, r) = e W(r) + b, where W(r) is the sum of a tensor's slices, weighted by r.

    As many slices as relations already let every relation have any matrix.
    """

    def __init__(self, layers: Arrays) -> None:
        self._layers, (_, slices, dim, _) = layers, layers["weights"].shape
        self._flat = layers["weights"].reshape(2, slices, -1)
        self._matrices = (layers["relations"] @ self._flat).reshape(2, -1, dim, dim)

    @staticmethod
    def shapes(relations: int, dim: int) -> Shapes:
        slices = min(relations, _MOST_SLICES)
        return {
            "relations": (relations, slices),
            "weights": (2, slices, dim, dim),
            "biases": (2, 1, dim),
        }

    def queries(self, ends: DeviceArray, relations: DeviceArray) -> DeviceArray:
        queries = module_of(ends).empty_like(ends)
        for relation, chosen in _groups(relations):
            own = self._matrices[:, relation]
            queries[:, chosen] = (ends[:, chosen] @ own + self._layers["biases"]) @ _flipped(
                own[::-1]
            )
        return queries

    def backward(
        self, ends: DeviceArray, relations: DeviceArray, to_queries: DeviceArray
    ) -> tuple[DeviceArray, Partials]:
        xp, biases = module_of(ends), self._layers["biases"]
        to_ends = xp.empty_like(ends)
        to_matrices, to_biases = xp.zeros_like(self._matrices), xp.zeros_like(biases)
        for relation, chosen in _groups(relations):
            own, some, to_some = self._matrices[:, relation], ends[:, chosen], to_queries[:, chosen]
            to_sides = to_some @ own[::-1]
            to_ends[:, chosen] = to_sides @ _flipped(own)
            to_other = _flipped(to_some) @ (some @ own + biases)
            to_matrices[:, relation] = _flipped(some) @ to_sides + to_other[::-1]
            to_biases += to_sides.sum(axis=1, keepdims=True)
        return to_ends, (to_matrices, to_biases)

    def layer_gradients(self, partials: Partials) -> Arrays:
        (to_matrices, to_biases), layers = partials, self._layers
        to_flat = to_matrices.reshape(2, len(layers["relations"]), -1)
        return {
            "relations": (to_flat @ _flipped(self._flat)).sum(axis=0),
            "weights": (layers["relations"].T @ to_flat).reshape(layers["weights"].shape),
            "biases": to_biases,
        }


FORMS: dict[str, type[Form]] = {"linear": Linear, "bilinear": Bilinear}


def random_layers(shapes: Shapes, random: np.random.Generator) -> Arrays:
    """Bordes's start: Glorot's uniform weights, and no bias."""
    layers = {
        name: random.uniform(-1, 1, shape) * np.sqrt(6 / sum(shape[-2:]))
        for name, shape in shapes.items()
    }
    layers["relations"] /= np.linalg.norm(layers["relations"], axis=1, keepdims=True)
    layers["biases"][:] = 0
    return {name: layer.astype(np.float32) for name, layer in layers.items()}


def identity_layers(shapes: Shapes, random: np.random.Generator) -> Arrays:
    """A start from which every relation scores head . tail, so neighbours become alike."""
    layers = {name: 0.01 * layer for name, layer in random_layers(shapes, random).items()}
    weights = layers["weights"]
    if weights.ndim == 4:
        layers["relations"][:, 0], weights = 1, weights[:, 0]
    weights[:] = np.eye(weights.shape[-1])
    return layers


def _flipped(matrices: DeviceArray) -> DeviceArray:
    return matrices.swapaxes(-1, -2)


def _groups(relations: DeviceArray) -> list[tuple[int, DeviceArray]]:
    xp = module_of(relations)
    return [(each, xp.flatnonzero(relations == each)) for each in xp.unique(relations).tolist()]
