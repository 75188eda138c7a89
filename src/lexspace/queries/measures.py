"""Measures for studies: a word's neighbourhood, and the spread and order of a list of responses."""

from typing import NamedTuple

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.topk import top_k
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, map_threads

DENSITY_NEIGHBORS = 10
DAT_WORDS = 7
_COSINES_PER_TASK = 8_000_000
_ROUNDING = 1e-6  # cosines that differ by less are tied


class ListMeasures(NamedTuple):
    """Each is None where the list is too short for it."""

    mean_distance: float | None
    dat: float | None
    consecutive_similarity: float | None
    switches: int | None


def densities(vectors: Vectors, targets: Floats, own: Ints) -> Floats:
    """The mean cosine of each target to its nearest keys, other than its `own` row."""
    near = top_k(
        vectors.matrix, targets, DENSITY_NEIGHBORS, exclude=own[:, None], lengths=vectors.lengths
    )
    counts = np.count_nonzero(~np.isnan(near.cosines), axis=1)
    return np.asarray(np.nansum(near.cosines, axis=1) / np.where(counts, counts, np.nan))


def neighbor_ranks(
    vectors: Vectors, targets: Floats, own: Ints, first: Ints, second: Ints
) -> Floats:
    """For pairs of targets: 1 + the keys, other than the first's own, that are nearer to the first
    than the second is. NaN where either has no vector, and 0 where they are one key.
    """
    units, ranks = unit_rows(targets), np.full(len(first), np.nan)
    has_vector = np.append(units.any(axis=1), False)
    pairs = np.flatnonzero(has_vector[first] & has_vector[second])
    pairs = pairs[np.argsort(first[pairs], kind="stable")]
    asked, starts = np.unique(first[pairs], return_index=True)
    groups = np.split(pairs, starts[1:])
    scales = 1 / np.where(vectors.lengths, vectors.lengths, np.nan)

    def rank(part: slice) -> None:
        block = units[asked[part]] @ vectors.matrix.T * scales
        for word, group, cosines in zip(asked[part].tolist(), groups[part], block, strict=True):
            cosines[own[word] : own[word] + 1] = np.nan
            floors = units[second[group]] @ units[word] + _ROUNDING
            above = np.sort(cosines[cosines > floors.min()])
            ranks[group] = 1 + len(above) - np.searchsorted(above, floors, "right")

    tasks = blocks(len(asked), 1 + _COSINES_PER_TASK // len(vectors))
    with track("Ranking", len(tasks)) as advance:
        for _ in map_threads(rank, tasks):
            advance(1)
    is_same = (first == second) | ((own[first] == own[second]) & (own[first] >= 0))
    return np.where(is_same, 0 * ranks, ranks)


def list_measures(units: Floats, identities: Ints) -> ListMeasures:
    """For the unit vectors of a list's known responses, in order. Repeats share an identity.

    A switch is a drop in similarity: in A B C D, B to C is below both A to B and C to D.

    >>> list_measures(np.array([[1.0, 0], [1, 0], [0, 1], [0, 1]]), np.array([0, 0, 1, 1]))
    ListMeasures(mean_distance=1.0, dat=None, consecutive_similarity=0.666667, switches=1)
    """
    distinct = units[np.sort(np.unique(identities, return_index=True)[1])].astype(np.float64)
    steps = np.vecdot(units[:-1], units[1:])
    drops = (steps[1:-1] < steps[:-2] - _ROUNDING) & (steps[1:-1] < steps[2:] - _ROUNDING)
    return ListMeasures(
        round(_mean_distance(distinct), 6) if len(distinct) > 1 else None,
        round(100 * _mean_distance(distinct[:DAT_WORDS]), 4)
        if len(distinct) >= DAT_WORDS
        else None,
        round(float(steps.mean()), 6) if len(steps) else None,
        int(drops.sum()) if len(steps) > 2 else None,
    )


def _mean_distance(units: Floats) -> float:
    """The mean of 1 - cosine over all pairs, from the length of the vectors' sum."""
    total, count = units.sum(axis=0), len(units)
    return float(1 - (total @ total - count) / (count * (count - 1)))
