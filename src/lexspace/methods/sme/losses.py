"""Gradients of the two losses, summed over a batch. Arrays are 2 x triples x dim."""

from lexspace.methods.sme.rows import dots
from lexspace.runtime.arrays import DeviceArray
from lexspace.runtime.device import module_of

MARGIN = 1.0


def margin_gradients(
    queries: DeviceArray, answers: DeviceArray, corrupt: DeviceArray
) -> tuple[DeviceArray, DeviceArray]:
    """For max(0, 1 - query . answer + query . corrupt), with `negatives` sets of corrupt ends.

    Returns the gradient of the queries, and 1 where the margin is violated: there the gradient
    of the corrupt end is the query, and the answer's is its opposite. Overwrites `corrupt`.
    """
    corrupt -= answers
    violated = (dots(corrupt, queries) > -MARGIN).astype(queries.dtype)
    corrupt *= violated[..., None]
    return corrupt[0] if len(corrupt) == 1 else corrupt.sum(axis=0), violated


def softmax_gradients(
    queries: DeviceArray, answers: DeviceArray, group: int
) -> tuple[DeviceArray, DeviceArray]:
    """For -log softmax(query . answers) over each run of `group` triples.

    A triple's negatives are the other answers of its group, so they cost no further rows.
    Returns the gradients of the queries and of the answers.
    """
    xp, shape = module_of(queries), queries.shape
    queries, answers = (each.reshape(2, -1, group, shape[-1]) for each in (queries, answers))
    chances = queries @ answers.swapaxes(-1, -2)
    chances -= chances.max(axis=-1, keepdims=True)
    xp.exp(chances, out=chances)
    chances /= chances.sum(axis=-1, keepdims=True)
    chances.reshape(-1, group * group)[:, :: group + 1] -= 1
    return (chances @ answers).reshape(shape), (chances.swapaxes(-1, -2) @ queries).reshape(shape)
