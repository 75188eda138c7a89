"""Giving every node a vector, from the landmarks around it and from its own neighbourhood."""

import numpy as np

from lexspace.linalg.panels import PANEL_WIDTH, gauss_seidel, multiply, new_panel
from lexspace.linalg.rows import unit_rows
from lexspace.runtime.arrays import Floats, Ints, Sparse
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, check_cancelled, map_threads, run_threads

SWEEPS = 5
# The amplitude of the random signs in each sweep. Later sweeps mostly average over neighbours.
SKETCH_SOURCES = (1.0, 0.02, 0.02)
# A sketch with a high weight gets more sweeps, and its rows are scaled to length 1 after each.
SMOOTHING_SWEEPS, _SMOOTHING_SOURCE, _LEAST_SMOOTHED_WEIGHT = 3, 0.002, 0.1
# The landmarks' share of all nodes -> the sketch's length beside a landmark's 1.
SKETCH_WEIGHTS = {0.0: 1.0, 0.03: 0.6, 0.06: 0.12, 0.08: 0.05, 1.0: 0.005}
_FREE = 1e-12  # an amplitude above zero lets a row change, and this one adds nothing to it
_BLOCK_ROWS = 8192


def spread(
    steps: Sparse, landmarks: Ints, known: Floats, wanted: Ints, blend: float, seed: int
) -> Floats:
    """Unit vectors for `wanted`: the sum of a harmonic interpolation and a random sketch.

    The interpolation solves x = steps @ x with x[landmarks] = `known`; each landmark then takes the
    share `blend` from its neighbours. `steps` has rows that sum to 1.

    The sketch is a random projection of the node's Katz row: random signs at every node,
    diffused a few steps. It tells rare words apart, and is all that a component
    without landmarks has. It counts for more in large graphs, which have more groups of words than
    PCA has dimensions.
    """
    size, dim = steps.shape[0], known.shape[1]
    is_free = np.full(size, _FREE, np.float32)
    is_free[landmarks] = 0
    weight = np.interp(len(landmarks) / size, list(SKETCH_WEIGHTS), list(SKETCH_WEIGHTS.values()))
    is_smoothed = weight >= _LEAST_SMOOTHED_WEIGHT
    levels = (1.0, *[_SMOOTHING_SOURCE] * SMOOTHING_SWEEPS) if is_smoothed else SKETCH_SOURCES
    sources = [np.full(size, level, np.float32) for level in levels]
    from_landmarks = steps[landmarks]
    out = np.empty((len(wanted), dim), np.float32)

    def fill(columns: slice) -> None:
        width, smooth, sketch = columns.stop - columns.start, new_panel(size), new_panel(size)
        signs = np.random.default_rng([seed, columns.start]).integers(2**32, None, size, np.uint32)
        smooth[landmarks, :width] = known[:, columns]
        for _ in range(SWEEPS if 0 < len(landmarks) < size else 0):
            gauss_seidel(steps, smooth, is_free, signs)
        around = multiply(from_landmarks, smooth, new_panel(len(landmarks)))
        smooth[landmarks] = (1 - blend) * smooth[landmarks] + blend * around
        for amplitudes in sources:
            gauss_seidel(steps, sketch, amplitudes, signs)
            if is_smoothed:
                unit_rows(sketch, out=sketch)
        for rows in blocks(len(wanted), _BLOCK_ROWS):
            check_cancelled()
            block = unit_rows(sketch.take(wanted[rows], axis=0))
            block *= np.float32(weight * np.sqrt(PANEL_WIDTH / dim))
            block += smooth.take(wanted[rows], axis=0)
            out[rows, columns] = block[:, :width]

    with track("Spreading to every word", -(-dim // PANEL_WIDTH)) as advance:
        for _ in map_threads(fill, blocks(dim, PANEL_WIDTH)):
            advance(1)
    run_threads(lambda rows: unit_rows(out[rows], out[rows]), blocks(len(out), _BLOCK_ROWS))
    return out
