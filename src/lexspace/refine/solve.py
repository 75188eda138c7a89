"""Solving retrofitting's system, by a fixed number of sweeps or to a tolerance."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import diags_array, eye_array, hstack

from lexspace.linalg.panels import PANEL_WIDTH, multiply, new_panel
from lexspace.linalg.rows import row_lengths
from lexspace.refine.system import System
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.messages import option
from lexspace.runtime.progress import note, track
from lexspace.runtime.threads import blocks, map_threads

MOST_SWEEPS = 2000
_MAX_RELAXATION = 1.5
_SWEEPS_PER_CHECK = 4
_ROWS_IN_CACHE = 4096


class Rows(NamedTuple):
    """Some rows of a matrix, one for each of some nodes of the system."""

    matrix: Floats
    rows: Ints
    nodes: Ints | slice


def solve(
    system: System, originals: Rows, outputs: Sequence[Rows], sweeps: int | None, tolerance: float
) -> None:
    """Write the solution to `outputs`, which may be the `originals`. Those are unit vectors.

    With `sweeps`, all words move at once that many times. Otherwise successive over-relaxation
    runs until a sweep moves no unit vector by more than about `tolerance`. Either way a sweep is
    one sparse product with a panel that holds the current vectors above the originals.
    """
    size, dim = len(system.nodes), originals.matrix.shape[1]
    links, keep = system.links, system.keep
    if not sweeps:
        # Young's optimal relaxation factor, from an estimate of the Jacobi spectral radius.
        contraction = 1 - float(np.quantile(keep, 0.1))
        omega = min(2 / (1 + (1 - contraction**2) ** 0.5), _MAX_RELAXATION)
        links, keep = omega * links + (1 - omega) * eye_array(size), omega * keep
    to_originals = diags_array(keep[: system.known], shape=(size, system.known), format="csr")
    update = hstack([links, to_originals], format="csr", dtype=np.float32)
    allowed = tolerance * min(PANEL_WIDTH / dim, 1) ** 0.5  # a panel's share
    scratch = threading.local()

    def solve_panel(columns: slice) -> bool:
        if not hasattr(scratch, "panels"):
            scratch.panels = [new_panel(size + system.known) for _ in range(2)]
        (panel, spare), width = scratch.panels, columns.stop - columns.start
        panel[system.known : size] = panel[:size, width:] = 0
        for part in blocks(system.known, _ROWS_IN_CACHE):
            panel[part, :width] = originals.matrix[originals.rows[part], columns]
        panel[size:] = spare[size:] = panel[: system.known]
        for _ in range(sweeps or 0):
            panel, spare = multiply(update, panel, spare), panel
        settled = bool(sweeps) or relax_until_settled(panel, spare[:size])
        for matrix, rows, nodes in outputs:
            matrix[rows, columns] = panel[nodes, :width]
        return settled

    def relax_until_settled(panel: Floats, before: Floats) -> bool:
        for _ in range(MOST_SWEEPS // _SWEEPS_PER_CHECK):
            for _ in range(_SWEEPS_PER_CHECK - 1):
                multiply(update, panel, panel)
            before[:] = panel[:size]
            before -= multiply(update, panel, panel)[:size]
            if row_lengths(before).max() <= allowed:
                return True
        return False

    all_settled = True
    with track("Retrofitting", -(-dim // PANEL_WIDTH)) as advance:
        for settled in map_threads(solve_panel, blocks(dim, PANEL_WIDTH)):
            all_settled &= settled
            advance(1)
    if not all_settled:
        note(f"Not converged after {MOST_SWEEPS:,} sweeps: raise {option('alpha')}.")
