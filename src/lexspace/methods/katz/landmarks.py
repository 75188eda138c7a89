"""Landmarks: the nodes whose rows PCA is fitted on."""

import numpy as np

from lexspace.methods.katz.options import KatzOptions
from lexspace.runtime.arrays import Bools, Floats, Ints

# Nodes -> landmarks, joined by straight lines. Poorly linked nodes only add noise to the fit.
_LANDMARK_CURVE = {
    0: 0,
    5_000: 5_000,
    25_000: 8_000,
    250_000: 22_000,
    600_000: 40_000,
    5_000_000: 100_000,
}
_CONCEPT_DISCOUNT = 0.1
_SMALL_COMPONENT_SHARE = 0.03
_MAIN_COMPONENT_SHARE = 0.9


def landmark_count(size: int, options: KatzOptions) -> int:
    if options["anchors"] is None:
        return round(float(np.interp(size, list(_LANDMARK_CURVE), list(_LANDMARK_CURVE.values()))))
    return size if options["anchors"] == "all" else min(size, options["anchors"])


def choose_landmarks(
    strengths: Floats, is_concept: Bools, components: Ints, count: int, dim: int
) -> Ints:
    """The best-connected nodes of the large components, words before concepts.

    A small component has no landmarks, and gets its vectors in `spread`. In PCA it would either
    take a dimension from the main graph, or get none and collapse to a point.
    """
    shares = np.bincount(components)[components] / len(components)
    eligible = np.flatnonzero((shares >= _SMALL_COMPONENT_SHARE) | (len(components) <= dim))
    priorities = strengths[eligible] * np.where(is_concept[eligible], _CONCEPT_DISCOUNT, 1)
    return np.sort(eligible[np.argsort(-priorities, kind="stable")[:count]])


def main_component(components: Ints, landmarks: Ints) -> Bools:
    """The nodes of the component that holds nearly all landmarks, if one does.

    Only these are centred: taking one mean from several components would make them alike.
    """
    counts = np.bincount(components[landmarks])
    is_main = counts.max() >= _MAIN_COMPONENT_SHARE * len(landmarks)
    return np.asarray((components == counts.argmax()) & is_main)
