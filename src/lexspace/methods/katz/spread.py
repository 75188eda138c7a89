"""Giving every other node a vector from the anchors around it."""

import numpy as np

from lexspace.arrays import Floats, Ints, Sparse
from lexspace.linalg.lanes import LANES, new_panel
from lexspace.linalg.panels import multiply, relax
from lexspace.linalg.rows import unit_rows
from lexspace.parallel import blocks, map_threads, run_threads
from lexspace.progress import track

SWEEPS = 6
OWN_SIGNAL = 0.04  # beside an anchor's length of 1


def spread(
    steps: Sparse, anchors: Ints, known: Floats, wanted: Ints, blend: float, seed: int
) -> Floats:
    """Unit vectors for `wanted`, from x = steps @ x + noise with x[anchors] = `known`.

    The noise is a faint random vector for each node. Near anchors it only tells twins apart. Far
    from them, or in a component with none, x is a random projection of the node's own Katz row,
    so neighbours are still near and strangers still far. Last, each anchor takes the share
    `blend` of its vector from its neighbours.
    """
    size, dim = steps.shape[0], known.shape[1]
    amplitudes = np.full(size, OWN_SIGNAL / np.sqrt(dim), np.float32)
    amplitudes[anchors] = 0
    from_anchors = steps[anchors]
    out = np.empty((len(wanted), dim), np.float32)

    def fill(columns: slice) -> None:
        width, panel = columns.stop - columns.start, new_panel(size)
        panel[anchors, :width] = known[:, columns]
        signs = np.random.default_rng([seed, columns.start]).integers(2**32, None, size, np.uint32)
        for _ in range(SWEEPS):
            relax(steps, panel, amplitudes, signs)
        around = multiply(from_anchors, panel, new_panel(len(anchors)))
        panel[anchors] = (1 - blend) * panel[anchors] + blend * around
        for rows in blocks(len(wanted), 8192):
            out[rows, columns] = panel.take(wanted[rows], axis=0)[:, :width]

    with track("Spreading to every word", -(-dim // LANES)) as advance:
        for _ in map_threads(fill, blocks(dim, LANES)):
            advance(1)
    run_threads(lambda rows: unit_rows(out[rows], out[rows]), blocks(len(out), 8192))
    return out
