"""Rescaling the rows and columns of a CSR array, keeping its pattern and its types."""

import numpy as np
from scipy.sparse import csr_array

from lexspace.runtime.arrays import Floats, Sparse
from lexspace.runtime.threads import blocks, run_threads

_BLOCK_ENTRIES = 2**18


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def scale_rows(matrix: Sparse, factors: Floats) -> Sparse:
    values = np.repeat(factors.astype(matrix.dtype), np.diff(matrix.indptr))
    values *= matrix.data
    return with_values(matrix, values)


def scale_columns(matrix: Sparse, factors: Floats) -> None:
    """In place, for a matrix too large to copy."""

    def scale(entries: slice) -> None:
        matrix.data[entries] *= factors.take(matrix.indices[entries])

    run_threads(scale, blocks(matrix.nnz, _BLOCK_ENTRIES))


def rows_summing_to(matrix: Sparse, total: float) -> Sparse:
    """Each row scaled to that sum. Empty rows stay empty."""
    sums = matrix @ np.ones(matrix.shape[1])
    return scale_rows(matrix, total / np.where(sums > 0, sums, np.inf))


def unit_sparse_rows(matrix: Sparse) -> Sparse:
    """Each row scaled to length 1. Empty rows stay empty."""
    return scale_rows(matrix.tocsr(), 1 / np.sqrt(matrix.power(2).sum(axis=1) + 1e-20))
