"""Unit-length PPMI rows of the Katz matrix, for any block of nodes. Blocks are independent."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lexspace.linalg.curves import interpolate
from lexspace.linalg.panels import PANEL_WIDTH
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.scaling import scale_rows, with_values
from lexspace.methods.katz.options import KatzOptions
from lexspace.methods.katz.push import push_rows
from lexspace.methods.katz.series import (
    column_sums,
    plain_series,
    series_rows,
    shortest_series,
    terms_bound,
)
from lexspace.runtime.arrays import Bools, Floats, Ints, Sparse

PUSH_TOLERANCE = 2e-5  # residual an arc
_SPARSE_DEGREE = 10  # beyond it the tolerance grows, since one push then reaches so many
SERIES_TOLERANCE = 1e-2  # of a row's sum, for rows that PCA then reduces
FULL_TOLERANCE = 1e-7  # the same, for rows that are the result

# Smoothed PPMI, chosen on the development sets.
RESOLUTION = 60_000  # stands in for n, so that a row's length stops growing with the graph
CONTEXT_SMOOTHING = 0.6
PPMI_POWERS = {0.0: 1.0, 0.3: 0.5}  # by the share of nodes that are concepts; linear in between
CONTEXT_WEIGHT = 0.2
CONCEPT_WEIGHT = 3.0  # a concept is a context with one meaning; a word has many


@dataclass(frozen=True, eq=False)
class Affinities:
    """PPMI[i, j] = max(0, log2(scales[j] G[i, j])) ** power * weights[j], G = (I - steps)^-1."""

    steps: Sparse  # transposed if there are `terms`, since the series multiplies by that
    scales: Floats
    power: float
    weights: Floats
    terms: Floats | None  # the series' coefficients; None for local push

    @classmethod
    def of(cls, steps: Sparse, is_concept: Bools, options: KatzOptions, full: bool) -> "Affinities":
        size, decay = steps.shape[0], options["decay"]
        precise = steps.astype(np.float64) if full else steps
        sums = column_sums(precise, decay, FULL_TOLERANCE if full else SERIES_TOLERANCE)
        if options["pmi"] == "plain":
            scales, power, weights = size / sums, 1.0, np.ones(size)
        else:
            smoothed = sums**CONTEXT_SMOOTHING
            scales = min(size, RESOLUTION) * smoothed.sum() / sums.sum() / smoothed
            power = interpolate(PPMI_POWERS, is_concept.mean())
            weights = sums**CONTEXT_WEIGHT * np.where(is_concept, CONCEPT_WEIGHT, 1)
        terms = None
        if full:
            steps, terms = steps.T.tocsr(), plain_series(decay, terms_bound(decay, FULL_TOLERANCE))
        elif options["exact"]:
            steps = steps.T.tocsr()
            terms = shortest_series(steps, decay, SERIES_TOLERANCE)
        return cls(steps, scales.astype(np.float32), power, weights.astype(np.float32), terms)

    @property
    def block_size(self) -> int:
        """How many rows to ask for at once."""
        return 512 if self.terms is None else PANEL_WIDTH

    def sparse_rows(self, seeds: Ints) -> Sparse:
        if self.terms is None:
            density = max(1, self.steps.nnz / len(self.scales) / _SPARSE_DEGREE)
            ratios = push_rows(self.steps, seeds, self.scales, PUSH_TOLERANCE * density)
        else:
            block = self._ratios(seeds).T
            rows, columns = np.nonzero(block > 1)
            starts = np.searchsorted(rows, np.arange(len(seeds) + 1)).astype(np.int32)
            ratios = csr_array(
                (block[rows, columns], columns.astype(np.int32), starts), block.shape
            )
        values = self._ppmi(ratios.data, self.weights[ratios.indices])
        squares = with_values(ratios, values**2).sum(axis=1)
        return scale_rows(with_values(ratios, values), np.where(squares > 0, squares, 1) ** -0.5)

    def dense_rows(self, seeds: Ints) -> Floats:
        """The same rows, whole. Needs the series."""
        ratios = self._ratios(seeds)
        rows = self._ppmi(np.maximum(ratios, 1, out=ratios), self.weights[:, None]).T
        unit_rows(rows, out=rows)
        return rows

    def _ratios(self, seeds: Ints) -> Floats:
        assert self.terms is not None
        block = series_rows(self.steps, seeds, self.terms)
        block *= self.scales[:, None]
        return block

    def _ppmi(self, ratios: Floats, weights: Floats) -> Floats:
        np.log2(ratios, out=ratios)
        ratios **= self.power
        ratios *= weights
        return ratios
