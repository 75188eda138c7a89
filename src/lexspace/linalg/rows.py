"""Row lengths of dense matrices, on either device."""

from lexspace.runtime.arrays import DeviceArray
from lexspace.runtime.device import module_of


def row_lengths(matrix: DeviceArray) -> DeviceArray:
    """Euclidean lengths, without a temporary of the matrix's size on the CPU."""
    xp = module_of(matrix)
    return xp.sqrt(xp.einsum("ij,ij->i", matrix, matrix))


def unit_rows(matrix: DeviceArray, out: DeviceArray | None = None) -> DeviceArray:
    """Rows scaled to length 1. Zero rows stay zero. Pass `out=matrix` to work in place."""
    xp = module_of(matrix)
    lengths = row_lengths(matrix)
    return xp.divide(matrix, xp.where(lengths > 0, lengths, 1)[:, None], out=out)
