"""Transposing a sparse matrix that comes in blocks of rows, on threads and without joining them."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, get_index_dtype

from lexspace.linalg.kernel import kernel
from lexspace.runtime.arrays import Floats, Ints, Sparse
from lexspace.runtime.threads import blocks, check_cancelled, run_threads, thread_count


def transposed_stack(parts: Sequence[Sparse]) -> Sparse:
    """vstack(parts).T in CSR form, with sorted indices."""
    width, entries = parts[0].shape[1], sum(part.nnz for part in parts)
    firsts = np.cumsum([0, *(part.shape[0] for part in parts)]).tolist()
    shares = blocks(len(parts), -(-len(parts) // thread_count()))
    index_type = get_index_dtype(maxval=entries)
    places = np.zeros((len(shares) + 1, width), index_type)  # where each share writes each column

    def count(share: int) -> None:
        for part in parts[shares[share]]:
            _count(part.indices, places[share + 1])

    def write(share: int) -> None:
        for part, first in zip(parts[shares[share]], firsts[shares[share]], strict=True):
            check_cancelled()
            _scatter(part.indptr, part.indices, part.data, first, places[share], rows, values)

    run_threads(count, range(len(shares)))
    np.cumsum(places, axis=0, out=places)
    starts = np.append(0, np.cumsum(places[-1])).astype(index_type)
    places += starts[:-1]
    rows, values = np.empty(entries, index_type), np.empty(entries, parts[0].dtype)
    run_threads(write, range(len(shares)))
    return csr_array((values, rows, starts), shape=(width, firsts[-1]))


@kernel
def _count(columns: Ints, counts: Ints) -> None:
    for column in columns:
        counts[column] += 1


@kernel
def _scatter(
    starts: Ints, columns: Ints, values: Floats, first: int, places: Ints, rows: Ints, out: Floats
) -> None:
    for row in range(len(starts) - 1):
        for entry in range(starts[row], starts[row + 1]):
            place = places[columns[entry]]
            places[columns[entry]] = place + 1
            rows[place], out[place] = first + row, values[entry]
