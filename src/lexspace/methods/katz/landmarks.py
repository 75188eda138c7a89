"""Landmarks: the nodes whose rows PCA is fitted on."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from lexspace.linalg.curves import interpolate
from lexspace.methods.katz.options import KatzOptions
from lexspace.methods.keys import Keys, uniform
from lexspace.runtime.arrays import Bools, Floats, Ints, Sparse

# Nodes -> landmarks. Poorly linked nodes only add noise to the fit.
_LANDMARKS = {
    0: 0,
    5_000: 5_000,
    25_000: 8_000,
    250_000: 22_000,
    600_000: 40_000,
    5_000_000: 100_000,
}
_CONCEPT_DISCOUNT = 0.1
_JITTER = 0.1  # breaks ties at random, so that landmarks do not gather at the start of the file
_SMALL_COMPONENT_SHARE = 0.03
_MAIN_COMPONENT_SHARE = 0.9


def landmark_count(size: int, options: KatzOptions) -> int:
    if options["anchors"] is None:
        return round(interpolate(_LANDMARKS, size))
    return size if options["anchors"] == "all" else min(size, options["anchors"])


def landmark_priorities(strengths: Floats, is_concept: Bools, keys: Keys) -> Floats:
    """High for well-connected nodes, and higher for words than for concepts."""
    jitter = 1 + _JITTER * uniform(keys)
    return np.asarray(strengths * np.where(is_concept, _CONCEPT_DISCOUNT, 1) * jitter)


def choose_landmarks(priorities: Floats, count: int) -> Ints:
    best = np.argsort(-priorities, kind="stable")[:count]
    return np.sort(best[priorities[best] > 0])


def large_components(matrix: Sparse, dim: int) -> tuple[Bools, Bools]:
    """For plain PCA: the nodes of the large components, and of one that holds nearly all of those.

    Unweighted PCA would collapse a small component to a point, so only large ones have landmarks.
    Only the main one is centred, since taking one mean from several would make them alike.
    """
    components = connected_components(matrix, connection="weak")[1]
    sizes = np.bincount(components)[components]
    is_large = (sizes >= _SMALL_COMPONENT_SHARE * len(sizes)) | (len(sizes) <= dim)
    return is_large, sizes >= _MAIN_COMPONENT_SHARE * is_large.sum()
