"""Unit-length PPMI rows of the Katz matrix, for any block of nodes. Blocks are independent."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from lexspace.linalg.rows import unit_rows
from lexspace.linalg.scaling import scale_rows, with_values
from lexspace.linalg.sparse import panel_width, to_device
from lexspace.methods.katz.options import KatzOptions
from lexspace.methods.katz.push import push_rows
from lexspace.methods.katz.series import (
    column_sums,
    plain_series,
    series_rows,
    shortest_series,
    terms_bound,
)
from lexspace.runtime.aliases import Device
from lexspace.runtime.arrays import Bools, DeviceArray, Floats, Ints, Sparse
from lexspace.runtime.device import array_module, module_of, to_host

PUSH_TOLERANCE = 2e-5  # mass an arc
_SPARSE_DEGREE = 10  # beyond it the tolerance grows, since one push then reaches so many
SERIES_TOLERANCE = 1e-2  # of a row's sum, for rows that PCA then reduces
FULL_TOLERANCE = 1e-7  # the same, for rows that are the result

# Smoothed PPMI, chosen on the development sets.
RESOLUTION = 60_000  # stands in for n, so that a row's length stops growing with the graph
CONTEXT_SMOOTHING = 0.6
PMI_POWER = 0.5  # where there are concepts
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
    device: Device

    @classmethod
    def of(
        cls,
        steps: Sparse,
        is_concept: Bools,
        options: KatzOptions,
        exact: bool,
        full: bool,
        device: Device,
    ) -> "Affinities":
        size, decay = steps.shape[0], options["decay"]
        precise = steps.astype(np.float64) if full else steps
        sums = column_sums(precise, decay, FULL_TOLERANCE if full else SERIES_TOLERANCE)
        if options["pmi"] == "plain":
            scales, power, weights = size / sums, 1.0, np.ones(size)
        else:
            smoothed = sums**CONTEXT_SMOOTHING
            scales = min(size, RESOLUTION) * smoothed.sum() / sums.sum() / smoothed
            power = PMI_POWER if is_concept.any() else 1.0
            weights = sums**CONTEXT_WEIGHT * np.where(is_concept, CONCEPT_WEIGHT, 1)
        terms = None
        backward = steps.T.tocsr() if exact or full else None
        if full:
            terms = plain_series(decay, terms_bound(decay, FULL_TOLERANCE))
        elif exact:
            terms = shortest_series(to_device(backward, device), decay, SERIES_TOLERANCE, device)
        steps = steps if backward is None else backward
        return cls(
            steps, scales.astype(np.float32), power, weights.astype(np.float32), terms, device
        )

    @property
    def block_size(self) -> int:
        """How many rows to ask for at once."""
        return 512 if self.terms is None else panel_width(len(self.scales), self.device)

    def sparse_rows(self, seeds: Ints) -> Sparse:
        if self.terms is None:
            density = max(1, self.steps.nnz / len(self.scales) / _SPARSE_DEGREE)
            ratios = push_rows(self.steps, seeds, self.scales, PUSH_TOLERANCE * density)
        else:
            block = self._ratios(seeds).T
            rows, columns = module_of(block).nonzero(block > 1)
            starts = module_of(block).searchsorted(rows, module_of(block).arange(len(seeds) + 1))
            places = (to_host(part).astype(np.int32) for part in (columns, starts))
            ratios = csr_array((to_host(block[rows, columns]), *places), shape=block.shape)
        values = self._pmi(ratios.data, self.weights[ratios.indices])
        squares = with_values(ratios, values**2).sum(axis=1)
        return scale_rows(with_values(ratios, values), np.where(squares > 0, squares, 1) ** -0.5)

    def dense_rows(self, seeds: Ints) -> DeviceArray:
        """The same rows, whole and on the device. Needs the series."""
        ratios = self._ratios(seeds)
        xp = module_of(ratios)
        rows = self._pmi(xp.maximum(ratios, 1, out=ratios), self._on_device[2]).T
        return unit_rows(rows, out=rows)

    def _ratios(self, seeds: Ints) -> DeviceArray:
        assert self.terms is not None
        backward, scales, _ = self._on_device
        block = series_rows(backward, seeds, self.terms, self.device)
        block *= scales
        return block

    def _pmi(self, ratios: DeviceArray, weights: DeviceArray) -> DeviceArray:
        values = module_of(ratios).log2(ratios, out=ratios)
        values **= self.power
        values *= weights
        return values

    @cached_property
    def _on_device(self) -> tuple[Sparse, DeviceArray, DeviceArray]:
        xp = array_module(self.device)
        backward = to_device(self.steps, self.device)
        return backward, xp.asarray(self.scales)[:, None], xp.asarray(self.weights)[:, None]
