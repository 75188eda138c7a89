"""Vectors as points on a plane, for the figures and the explorer."""

import numpy as np

from lexspace.linalg.rows import unit_rows
from lexspace.runtime.arrays import Floats

_STEPS = 150
_SETTLED = 2e-3  # about a pixel
_NEAREST = 0.12  # equal vectors are kept this far apart, so that each can be seen


def principal_plane(matrix: Floats) -> Floats:
    """Each row's coordinates on the first two principal components: (n x dim) to (n x 2)."""
    left, sizes, _ = np.linalg.svd(matrix - matrix.mean(axis=0), full_matrices=False)
    points = np.zeros((len(matrix), 2))
    points[:, : len(sizes[:2])] = left[:, :2] * sizes[:2]
    # A component's sign is arbitrary; fixing it makes every machine draw the same picture.
    return np.asarray(points * np.where(points[0] > 0, -1, 1))


def distance_map(matrix: Floats, by_rank: float = 0.4) -> Floats:
    """Points (n x 2) that lie closer the higher their cosine is.

    The distance d wanted for a pair mixes its rank among the pairs with the square of its place
    in their range. A higher share `by_rank` opens up tight clusters. Stress majorisation then
    minimises the sum of (|p_i - p_j| - d_ij)^2 / d_ij^2, which favours the short distances.

    >>> points = distance_map(np.array([[1.0, 0], [1, 1], [0, 1]]))
    >>> bool(np.linalg.norm(points[0] - points[1]) < np.linalg.norm(points[0] - points[2]))
    True
    """
    units = unit_rows(matrix.astype(np.float64))
    remoteness = -(units @ units.T).round(6)
    pairs = np.sort(remoteness, axis=None)
    scaled = (remoteness - pairs[0]) / max(pairs[-1] - pairs[0], 1e-6)
    ranks = np.searchsorted(pairs, remoteness) / len(pairs)
    wanted = _NEAREST + by_rank * ranks + (1 - by_rank) * scaled**2
    weights = wanted**-2
    np.fill_diagonal(weights, 0)
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True, rtol=1e-10)
    points = principal_plane(units) @ [1, 1j]
    points += 1e-3 * np.exp(1j * np.arange(len(points)))  # separates equal vectors
    for _ in range(_STEPS):
        pulls = weights * wanted / np.maximum(np.abs(points[:, None] - points), 1e-12)
        before, points = points, solver @ (pulls.sum(axis=1) * points - pulls @ points)
        if np.abs(points - before).max() < _SETTLED:
            break
    return principal_plane(np.column_stack([points.real, points.imag]))
