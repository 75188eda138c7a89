"""Giving every node a vector, from the landmarks around it and from its own neighbourhood."""

import numpy as np

from lexspace.linalg.panels import PANEL_WIDTH, gauss_seidel, multiply, new_panel
from lexspace.linalg.rows import unit_rows
from lexspace.methods.katz.sketch import Sketch
from lexspace.runtime.arrays import Floats, Ints, Sparse
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, check_cancelled, map_threads, run_threads

SWEEPS = 5
_FREE = 1e-12  # an amplitude above zero lets a row change, and this one adds nothing to it
_BLOCK_ROWS = 8192


def spread(
    steps: Sparse,
    landmarks: Ints,
    known: Floats,
    blend: float,
    sketch: Sketch,
    wanted: Ints,
    out: Floats,
) -> None:
    """Fill `out` with unit vectors for `wanted`: a harmonic interpolation plus a random sketch.

    The interpolation solves x = steps @ x with x[landmarks] = `known`; each landmark then takes
    the share `blend` from its neighbours. `steps` has rows that sum to 1.
    """
    size, dim = steps.shape[0], known.shape[1]
    is_free = np.full(size, _FREE, np.float32)
    is_free[landmarks] = 0
    no_signs = np.zeros(size, np.uint32)
    from_landmarks = steps[landmarks]

    def write(columns: slice) -> None:
        width, smooth = columns.stop - columns.start, new_panel(size)
        smooth[landmarks, :width] = known[:, columns]
        for _ in range(SWEEPS if 0 < len(landmarks) < size else 0):
            gauss_seidel(steps, smooth, is_free, no_signs)
        around = multiply(from_landmarks, smooth, new_panel(len(landmarks)))
        smooth[landmarks] = (1 - blend) * smooth[landmarks] + blend * around
        smooth += sketch.panel(steps, columns.start, dim)
        for rows in blocks(len(wanted), _BLOCK_ROWS):
            check_cancelled()
            out[rows, columns] = smooth.take(wanted[rows], axis=0)[:, :width]

    with track("Spreading to every word", -(-dim // PANEL_WIDTH)) as advance:
        for _ in map_threads(write, blocks(dim, PANEL_WIDTH)):
            advance(1)
    normalise(out)


def normalise(matrix: Floats) -> None:
    run_threads(
        lambda rows: unit_rows(matrix[rows], matrix[rows]), blocks(len(matrix), _BLOCK_ROWS)
    )
