"""Solving retrofitting's system, by a fixed number of sweeps or to a tolerance."""

import numpy as np

from lexspace.arrays import Floats
from lexspace.linalg.lanes import LANES, new_panel
from lexspace.linalg.panels import map_panels, sweep
from lexspace.progress import note, track
from lexspace.refine.system import System

MOST_SWEEPS = 2000
_MOST_OVERSHOOT = 1.5


def solve(system: System, values: Floats, sweeps: int | None, tolerance: float) -> None:
    """Replace `values`, the originals with zeros for the unknown, by the solution.

    With `sweeps`, all words move at once that many times. Otherwise successive over-relaxation
    runs until a sweep moves no unit vector by more than about `tolerance`.
    """
    contraction = 1 - float(np.quantile(system.keep, 0.1))
    overshoot = min(2 / (1 + np.sqrt(1 - contraction**2)), _MOST_OVERSHOOT)
    allowed = tolerance**2 * min(LANES / values.shape[1], 1)  # a panel's share, squared
    unsettled = []

    def by_sweeps(originals: Floats) -> Floats:
        panel, buffers = originals, [new_panel(len(originals)) for _ in range(2)]
        for done in range(sweeps or 0):
            sweep(system.links, system.keep, originals, panel, buffers[done % 2])
            panel = buffers[done % 2]
        advance(1)
        return panel

    def to_tolerance(originals: Floats) -> Floats:
        panel = new_panel(len(originals))
        panel[:] = originals
        for _ in range(MOST_SWEEPS):
            if sweep(system.links, system.keep, originals, panel, panel, overshoot) <= allowed:
                break
        else:
            unsettled.append(True)
        advance(1)
        return panel

    with track("Retrofitting", -(-values.shape[1] // LANES)) as advance:
        map_panels(by_sweeps if sweeps else to_tolerance, values, values)
    if unsettled:
        note(f"Stopped after {MOST_SWEEPS:,} sweeps, short of the tolerance: raise --alpha.")
