"""The arithmetic of `combine`: fill in missing parts, put all side by side, and reduce.

Up to the last centring, every step is linear in the parts that a word has. So all words known to
the same sources share one matrix, and the wide vectors are never built.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.curves import interpolate
from lexspace.linalg.dense import inner, leading_eigenpairs
from lexspace.linalg.rows import unit_rows
from lexspace.runtime.arrays import Bools, Floats, Ints
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, map_threads, single_threaded_blas

FITTED_WORDS = 20_000
RIDGE = 0.1
# Axes are scaled by variance ** -WHITENING, since a direction that all sources share counts twice.
WHITENING = 0.09
# Of the mean result, to remove. Parts are centred on common words, so rare ones share a direction.
CENTRING = 0.5
ROTATION_SHARE = 0.3  # of the Procrustes rotation added to each ridge map, which loses detail
# Words -> how far centring and whitening are applied. Few words give no reliable statistics.
RELIABILITY = {100: 0.0, 1000: 1.0}
_BLOCK_ROWS, _CENTRED_WORDS = 2048, 10_000

Matrix = Floats | NDArray[np.int8]
_Maps = dict[tuple[int, int], Floats]


@dataclass(frozen=True)
class _Part:
    """One source's share of the side-by-side vector."""

    matrix: Matrix
    rows: Ints  # for each key of the union, or UNKNOWN
    mean: Floats

    @classmethod
    def of(cls, matrix: Floats, rows: Ints, commonest: Ints) -> "_Part":
        ranked = rows[commonest]
        sample = unit_rows(matrix[ranked[ranked != UNKNOWN][:FITTED_WORDS]])
        return cls(matrix, rows, sample.mean(axis=0) * interpolate(RELIABILITY, len(sample)))

    @property
    def dim(self) -> int:
        return len(self.mean)

    def at(self, keys: Ints) -> Floats:
        block = self.matrix[self.rows[keys]].astype(np.float32, copy=False)
        unit_rows(block, out=block)
        block -= self.mean
        return np.asarray(unit_rows(block, out=block))


class Fusion:
    """The map from the sources' spaces into one. It is fitted on `rows` (sources x keys)."""

    def __init__(self, matrices: Sequence[Floats], rows: Ints, weights: Floats, dim: int) -> None:
        knows = rows != UNKNOWN
        earliest = np.where(knows, rows, np.iinfo(rows.dtype).max).min(axis=0)
        commonest = np.lexsort((earliest, -knows.sum(axis=0)))
        parts = [_Part.of(m, found, commonest) for m, found in zip(matrices, rows, strict=True)]
        self._parts, self._weights, fitted = parts, weights, commonest[:FITTED_WORDS]
        with single_threaded_blas():
            self._maps = _maps(parts, knows, commonest)
            moments = np.zeros((sum(part.dim for part in parts),) * 2)
            for present, keys in _groups(knows[:, fitted]).items():
                block = _side_by_side(parts, present, fitted[keys])
                fill = _fill(present, parts, self._maps, weights)
                moments += fill.T @ inner(block, block).astype(np.float32) @ fill
        variances, axes = leading_eigenpairs(moments, dim)
        if dim < len(moments):
            power = WHITENING * interpolate(RELIABILITY, len(commonest))
            axes = axes * np.maximum(variances / variances[0], 1e-6) ** -power
        self._axes = (axes * np.where((axes**3).sum(axis=0) < 0, -1, 1)).astype(np.float32)
        self._projections: dict[tuple[int, ...], Floats] = {}
        self._centre = np.zeros(self._axes.shape[1], np.float32)
        sample = self.apply(rows[:, :: 1 + len(commonest) // _CENTRED_WORDS])
        self._centre += CENTRING * interpolate(RELIABILITY, len(commonest)) * sample.mean(axis=0)

    def apply(self, rows: Ints, matrices: Sequence[Matrix] | None = None) -> Floats:
        """A unit vector for each column of `rows`, or zeros if no source has it.

        The rows are of the fitted matrices, or of other `matrices` in the same spaces.
        """
        sources = zip(self._parts, matrices or [p.matrix for p in self._parts], rows, strict=True)
        parts = [_Part(matrix, found, part.mean) for part, matrix, found in sources]
        groups = _groups(rows != UNKNOWN)
        out = np.zeros((rows.shape[1], self._axes.shape[1]), np.float32)

        def project(task: tuple[tuple[int, ...], Ints]) -> int:
            present, keys = task
            block = _side_by_side(parts, present, keys) @ self._projections[present]
            unit_rows(block, out=block)
            block -= self._centre
            out[keys] = unit_rows(block, out=block)
            return len(keys)

        tasks = [(p, keys[b]) for p, keys in groups.items() for b in blocks(len(keys), _BLOCK_ROWS)]
        with single_threaded_blas(), track("Combining", len(out)) as advance:
            for new in groups.keys() - self._projections.keys():
                self._projections[new] = _fill(new, parts, self._maps, self._weights) @ self._axes
            for done in map_threads(project, tasks):
                advance(done)
        return out


def _side_by_side(parts: Sequence[_Part], present: tuple[int, ...], keys: Ints) -> Floats:
    return np.hstack([parts[source].at(keys) for source in present])


def _groups(knows: Bools) -> dict[tuple[int, ...], Ints]:
    """The keys, grouped by the sources that know them."""
    if not knows.shape[1]:
        return {}
    order = np.lexsort(knows)
    cuts = np.flatnonzero(np.diff(knows[:, order]).any(axis=0)) + 1
    groups = {tuple(np.flatnonzero(knows[:, k[0]]).tolist()): k for k in np.split(order, cuts)}
    return {present: keys for present, keys in groups.items() if present}


def _maps(parts: Sequence[_Part], knows: Bools, commonest: Ints) -> _Maps:
    """For each ordered pair of sources, the map that predicts the second from the first."""
    maps: _Maps = {}
    for one, other in combinations(range(len(parts)), 2):
        shared = commonest[(knows[one] & knows[other])[commonest]][:FITTED_WORDS]
        if len(shared):
            first, second = parts[one].at(shared), parts[other].at(shared)
            cross = inner(first, second)
            left, values, right = np.linalg.svd(cross, full_matrices=False)
            rotation = ROTATION_SHARE * (left * (values > 1e-5 * values[0])) @ right
            maps[one, other] = _ridge(first, cross) + rotation
            maps[other, one] = _ridge(second, cross.T) + rotation.T
    return maps


def _ridge(inputs: Floats, cross: Floats) -> Floats:
    gram = inner(inputs, inputs)
    return np.linalg.solve(gram + RIDGE * len(inputs) / len(gram) * np.eye(len(gram)), cross)


def _fill(present: tuple[int, ...], parts: Sequence[_Part], maps: _Maps, weights: Floats) -> Floats:
    """The matrix that takes the parts that a word has to all parts, weighted."""

    def piece(source: int, target: int) -> Floats:
        if target in present or (source, target) not in maps:
            return np.eye(parts[source].dim, parts[target].dim) * (source == target)
        return maps[source, target] / sum((each, target) in maps for each in present)

    scales = np.sqrt(weights / weights.sum())
    pieces = [[piece(s, t) * scale for t, scale in enumerate(scales)] for s in present]
    return np.block(pieces).astype(np.float32)
