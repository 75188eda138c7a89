"""The arithmetic of `combine`: fill in missing parts, put all side by side, and reduce.

Every step is linear in the parts that a word has. So all words known to the same sources share
one matrix, and the wide vectors are never built.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.curves import interpolate
from lexspace.linalg.dense import inner, leading_eigenpairs
from lexspace.linalg.rows import unit_rows
from lexspace.runtime.arrays import Bools, Floats, Ints
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, map_threads, single_threaded_blas

FITTED_WORDS = 10_000
RIDGE = 0.1
# Axes are scaled by variance ** -WHITENING, since a direction that all sources share counts twice.
WHITENING = 0.09
ROTATION_SHARE = 0.3  # of the Procrustes rotation added to each ridge map, which loses detail
# Words -> how far centring and whitening are applied. Few words give no reliable statistics.
RELIABILITY = {100: 0.0, 1000: 1.0}
_BLOCK_ROWS = 2048

_Maps = dict[tuple[int, int], Floats]


@dataclass(frozen=True)
class _Part:
    """One source's share of the side-by-side vector."""

    matrix: Floats
    rows: Ints  # for each key of the union, or UNKNOWN
    mean: Floats

    @classmethod
    def of(cls, matrix: Floats, rows: Ints, commonest: Ints) -> "_Part":
        ranked = rows[commonest]
        sample = unit_rows(matrix[ranked[ranked != UNKNOWN][:FITTED_WORDS]])
        return cls(matrix, rows, sample.mean(axis=0) * interpolate(RELIABILITY, len(sample)))

    @property
    def dim(self) -> int:
        return int(self.matrix.shape[1])

    def at(self, keys: Ints) -> Floats:
        block = self.matrix[self.rows[keys]]
        unit_rows(block, out=block)
        block -= self.mean
        return np.asarray(unit_rows(block, out=block))


def fuse(matrices: Sequence[Floats], rows: Ints, weights: Floats, dim: int) -> Floats:
    """A unit vector for each column of `rows` (sources x keys), or zeros if no source has it."""
    knows = rows != UNKNOWN
    earliest = np.where(knows, rows, np.iinfo(rows.dtype).max).min(axis=0)
    commonest = np.lexsort((earliest, -knows.sum(axis=0)))
    parts = [_Part.of(m, found, commonest) for m, found in zip(matrices, rows, strict=True)]
    groups = _groups(knows)
    is_fitted = np.zeros(len(commonest), bool)
    is_fitted[commonest[:FITTED_WORDS]] = True

    def side_by_side(present: tuple[int, ...], keys: Ints) -> Floats:
        return np.hstack([parts[source].at(keys) for source in present])

    with single_threaded_blas():
        maps = _maps(parts, knows, commonest)
        fills = {present: _fill(present, parts, maps, weights) for present in groups}
        moments = np.zeros((sum(part.dim for part in parts),) * 2)
        for present, keys in groups.items():
            if len(block := side_by_side(present, keys[is_fitted[keys]])):
                moments += (
                    fills[present].T @ inner(block, block).astype(np.float32) @ fills[present]
                )
        variances, axes = leading_eigenpairs(moments, dim)
        if dim < len(moments):
            power = WHITENING * interpolate(RELIABILITY, len(commonest))
            axes = axes * np.maximum(variances / variances[0], 1e-6) ** -power
        axes = (axes * np.where((axes**3).sum(axis=0) < 0, -1, 1)).astype(np.float32)
        projections = {present: fill @ axes for present, fill in fills.items()}
        out = np.zeros((len(commonest), dim), np.float32)

        def project(task: tuple[tuple[int, ...], Ints]) -> int:
            present, keys = task
            block = side_by_side(present, keys) @ projections[present]
            out[keys] = unit_rows(block, out=block)
            return len(keys)

        tasks = [(p, keys[b]) for p, keys in groups.items() for b in blocks(len(keys), _BLOCK_ROWS)]
        with track("Combining", len(out)) as advance:
            for done in map_threads(project, tasks):
                advance(done)
    return out


def _groups(knows: Bools) -> dict[tuple[int, ...], Ints]:
    """The keys, grouped by the sources that know them."""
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
