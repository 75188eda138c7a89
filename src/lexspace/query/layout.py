"""Vectors as points on a plane, for the figures and the explorer."""

import numpy as np

from lexspace.arrays import Floats
from lexspace.linalg.rows import unit_rows

_STEPS = 150
_CONTRAST = 1.5  # in many dimensions all distances are alike; a power draws groups apart
_NEAREST = 0.06  # equal vectors are kept this far apart, so that each can be seen


def principal_plane(matrix: Floats) -> Floats:
    """Each row's coordinates on the first two principal components: (n x dim) to (n x 2)."""
    left, sizes, _ = np.linalg.svd(matrix - matrix.mean(axis=0), full_matrices=False)
    points = np.zeros((len(matrix), 2))
    points[:, : len(sizes[:2])] = left[:, :2] * sizes[:2]
    # A component's sign is arbitrary; fixing it makes every machine draw the same picture.
    return np.asarray(points * np.where(points[0] > 0, -1, 1))


def distance_map(matrix: Floats) -> Floats:
    """Points (n x 2) whose distances d rise with 1 - cosine, the short ones most truly.

    Minimises the sum of (|p_i - p_j| - d_ij)^2 / d_ij^2 by stress majorisation, from the
    principal plane. That plane alone piles up words which differ along a third axis.

    >>> points = distance_map(np.array([[1.0, 0], [1, 1], [0, 1]]))
    >>> bool(np.linalg.norm(points[0] - points[1]) < np.linalg.norm(points[0] - points[2]))
    True
    """
    units = unit_rows(matrix.astype(np.float64))
    wanted = _NEAREST + np.maximum(1 - units @ units.T, 0) ** _CONTRAST
    weights = wanted**-2
    np.fill_diagonal(weights, 0)
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True, rtol=1e-10)
    points = principal_plane(units) @ [1, 1j]
    points += 1e-3 * np.exp(1j * np.arange(len(points)))  # separates equal vectors
    for _ in range(_STEPS):
        pulls = weights * wanted / np.maximum(np.abs(points[:, None] - points), 1e-12)
        points = solver @ (pulls.sum(axis=1) * points - pulls @ points)
    return principal_plane(np.column_stack([points.real, points.imag]))
