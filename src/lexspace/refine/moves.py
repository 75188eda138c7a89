"""Which keys moved between two releases, by more than a new seed would move them.

A seed changes every cosine a little. A real change gives a key a much higher or lower cosine to
some other key. So each key is measured by its largest change of cosine, and compared with the rest.
"""

from typing import NamedTuple

import numpy as np

from lexspace.linalg.rows import unit_rows
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.threads import blocks, run_threads, single_threaded_blas

DEVIATIONS = 3.5  # robust standard deviations above the median that a move must reach
LEAST_CHANGE = 0.2
_MOST_PAIRS, _LEAST_OTHERS = 500_000_000, 2000  # a large set is compared with its first keys
_PAIRS_PER_TASK = 4_000_000


class Moves(NamedTuple):
    """Largest first: each moved key, the key that it neared or left, and their change of cosine."""

    keys: Ints
    others: Ints
    changes: Floats


def find_moves(new: Floats, old: Floats, new_rows: Ints, old_rows: Ints) -> Moves:
    """Among the keys with those rows, by position. The two spaces need no alignment."""
    size = len(new_rows)

    def side_by_side(part: slice, sign: int) -> Floats:
        return np.hstack([unit_rows(new[new_rows[part]]), sign * unit_rows(old[old_rows[part]])])

    references = side_by_side(slice(max(_MOST_PAIRS // size, _LEAST_OTHERS)), -1)
    others, changes = np.empty(size, np.int64), np.empty(size, np.float32)

    def measure(part: slice) -> None:
        block = side_by_side(part, 1) @ references.T
        others[part] = np.abs(block).argmax(axis=1)
        changes[part] = block[np.arange(len(block)), others[part]]

    with single_threaded_blas():
        run_threads(measure, blocks(size, 1 + _PAIRS_PER_TASK // len(references)))
    sizes = np.abs(changes)
    noise = np.median(sizes)
    noise += DEVIATIONS * 1.4826 * np.median(np.abs(sizes - noise))
    # When one key moves, its cosines to many change. Those others have not moved.
    is_own = sizes >= sizes[others] - 1e-5
    keys = np.flatnonzero(is_own & (sizes > max(noise, LEAST_CHANGE)))
    keys = keys[np.argsort(-sizes[keys], kind="stable")]
    return Moves(keys, others[keys], changes[keys])
