"""Truncated PCA of a sparse matrix, without making it dense or centring it in memory."""

from dataclasses import dataclass

import numpy as np

from lexspace.linalg.dense import inner, leading_eigenpairs, times
from lexspace.linalg.panels import PANEL_WIDTH, gram_product, product
from lexspace.runtime.arrays import Floats, Sparse
from lexspace.runtime.progress import track
from lexspace.runtime.threads import single_threaded_blas

_LEAST_OVERSAMPLING = 16
_NEGLIGIBLE = 1e-6  # of the largest eigenvalue: float32 rounding


@dataclass(frozen=True)
class Components:
    """With C the centred matrix: `scores` = C @ axes, and `axes` = C.T @ `mixtures`."""

    columns: Sparse
    scores: Floats
    mixtures: Floats

    def axes(self) -> Floats:
        """The principal axes, (columns x dim): large, so made only on request."""
        return product(self.columns, self.mixtures)


def sparse_pca(
    columns: Sparse,
    dim: int,
    *,
    centring: Floats,
    passes: int,
    seed: int,
    centring_share: float = 1.0,
) -> Components:
    """Leading principal components of the rows of M, given `columns` = M.T in CSR form.

    C = (I - s u u.T) M, where s is `centring_share` and u is `centring` at unit length: all ones
    subtracts the mean row. Subspace iteration on C C.T makes `passes` products with it,
    then a Nystrom step reads off the components. Rows beyond the matrix's rank get zero columns.
    """
    size, length = columns.shape[1], np.sqrt(np.square(centring).sum())
    direction = np.asarray(centring / (length or 1), np.float32)[:, None]

    def centred(dense: Floats) -> Floats:
        return dense - direction * (centring_share * inner(direction, dense)).astype(np.float32)

    width = -(-(dim + _LEAST_OVERSAMPLING) // PANEL_WIDTH) * PANEL_WIDTH
    if size <= 2 * width:  # the whole space is cheaper than iterating, and exact
        image, passes = np.eye(size, dtype=np.float32), 1
    else:
        image = np.random.default_rng(seed).standard_normal((size, width), np.float32)
    with track("Principal components", passes) as advance:
        for done in range(passes):
            basis = _orthonormal(image) if done else image
            image = centred(gram_product(columns, centred(basis)))
            advance(1)

    whitener = _inverse_root(inner(basis, image))
    factor = times(image, whitener)  # C C.T is close to factor @ factor.T
    variances, rotation = leading_eigenpairs(inner(factor, factor), dim)
    scores = times(factor, rotation)
    signs = np.where((scores * np.abs(scores)).sum(axis=0) < 0, -1, 1).astype(np.float32)
    signs *= variances > _NEGLIGIBLE * variances[0]
    with single_threaded_blas():
        mixtures = times(centred(basis), whitener @ (rotation * signs))
    padding = (0, 0), (0, dim - scores.shape[1])
    return Components(columns, np.pad(scores * signs, padding), np.pad(mixtures, padding))


def _orthonormal(tall: Floats) -> Floats:
    # Two passes, since the Gram matrix squares the condition number.
    for floor in (_NEGLIGIBLE, 0):
        gram = inner(tall, tall)
        gram += floor * gram.trace() * np.eye(len(gram))
        tall = times(tall, _inverse_root(gram))
    return tall


def _inverse_root(gram: Floats) -> Floats:
    """W with W.T @ gram @ W = I, but for zero columns in place of the null space."""
    values, vectors = leading_eigenpairs(gram, len(gram))
    return vectors / np.sqrt(np.where(values > _NEGLIGIBLE * values[0], values, np.inf))
