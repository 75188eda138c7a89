"""Truncated PCA of a sparse matrix, without making it dense or centring it in memory."""

from dataclasses import dataclass

import numpy as np

from lexspace.linalg.dense import inner, leading_eigenpairs, times
from lexspace.linalg.panels import PANEL_WIDTH
from lexspace.linalg.sparse import gram_product, product, to_device
from lexspace.runtime.aliases import Device
from lexspace.runtime.arrays import DeviceArray, Floats, Sparse
from lexspace.runtime.device import array_module, module_of
from lexspace.runtime.progress import track
from lexspace.runtime.threads import single_threaded_blas

_LEAST_OVERSAMPLING = 16
_NEGLIGIBLE = 1e-6  # of the largest eigenvalue: float32 rounding


@dataclass(frozen=True)
class Components:
    """With C the centred matrix: `scores` = C @ axes, and `axes` = C.T @ `mixtures`."""

    columns: Sparse
    scores: DeviceArray
    mixtures: DeviceArray

    def axes(self) -> DeviceArray:
        """The principal axes, (columns x dim): large, so made only on request."""
        return product(self.columns, self.mixtures)


def sparse_pca(
    columns: Sparse,
    dim: int,
    *,
    centring: Floats,
    passes: int,
    seed: int,
    device: Device = "cpu",
) -> Components:
    """Leading principal components of the rows of M, given `columns` = M.T in CSR form.

    C = (I - u u.T) M, where u is `centring` at unit length: all ones subtracts the mean row, and
    all zeros nothing. Subspace iteration on C C.T makes `passes` products with it, then a
    Nystrom step reads off the components. Rows beyond the matrix's rank get zero columns.
    """
    xp, size = array_module(device), columns.shape[1]
    columns = to_device(columns, device)
    length = np.sqrt(np.square(centring).sum())
    direction = xp.asarray(centring / (length or 1), np.float32)[:, None]

    def centred(dense: DeviceArray) -> DeviceArray:
        dense -= direction * inner(direction, dense).astype(np.float32)
        return dense

    width = -(-(dim + _LEAST_OVERSAMPLING) // PANEL_WIDTH) * PANEL_WIDTH
    if size <= 2 * width:  # the whole space is cheaper than iterating, and exact
        image, passes = np.eye(size, dtype=np.float32), 1
    else:
        image = np.random.default_rng(seed).standard_normal((size, width), np.float32)
    image = xp.asarray(image)
    with track("Principal components", passes) as advance:
        for done in range(passes):
            basis = centred(_orthonormal(image) if done else image)
            image = centred(gram_product(columns, basis))
            advance(1)

    whitener = _inverse_root(inner(basis, image))
    factor = times(image, whitener)  # C C.T is close to factor @ factor.T
    variances, rotation = leading_eigenpairs(inner(factor, factor), dim)
    scores = times(factor, rotation)
    signs = xp.where((scores * xp.abs(scores)).sum(axis=0) < 0, -1, 1).astype(np.float32)
    signs *= variances > _NEGLIGIBLE * variances[0]
    with single_threaded_blas():
        mixtures = times(basis, whitener @ (rotation * signs))
    padding = (0, 0), (0, dim - scores.shape[1])
    return Components(columns, xp.pad(scores * signs, padding), xp.pad(mixtures, padding))


def _orthonormal(tall: DeviceArray) -> DeviceArray:
    # Two passes, since the Gram matrix squares the condition number.
    for floor in (_NEGLIGIBLE, 0):
        gram = inner(tall, tall)
        gram += floor * gram.trace() * module_of(gram).eye(len(gram))
        tall = times(tall, _inverse_root(gram))
    return tall


def _inverse_root(gram: DeviceArray) -> DeviceArray:
    """W with W.T @ gram @ W = I, but for zero columns in place of the null space."""
    xp = module_of(gram)
    values, vectors = leading_eigenpairs(gram, len(gram))
    return vectors / xp.sqrt(xp.where(values > _NEGLIGIBLE * values[0], values, xp.inf))
