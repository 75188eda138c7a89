"""The sketch: a random projection of each node's Katz row, which keeps what PCA leaves out."""

from typing import NamedTuple

import numpy as np

from lexspace.linalg.curves import interpolate
from lexspace.linalg.panels import PANEL_WIDTH, gauss_seidel, multiply, new_panel
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.methods.keys import Keys, derive
from lexspace.runtime.arrays import Bools, Floats, Sparse

# All chosen on the development suite. A length is relative to a landmark's vector, of length 1.
# The landmarks' share of all nodes -> length. Large graphs have more groups than PCA has axes.
LENGTHS = {0.0: 1.0, 0.03: 0.6, 0.06: 0.12, 0.08: 0.05, 1.0: 0.005}
# Pairs for (a word, a concept). Concepts with like links are still distinct; words may be synonyms.
RARE_LENGTHS = (0.25, 0.5)
LAST_SIGNS = (0.03, 0.1)
# The root of the chance that two walks from a node meet: from free to fully confined.
CONFINEMENT = (0.04, 0.2)
CONFINED_SIGNS = 0.1  # added in each sweep, or a small component's sketches would all agree
_FAINT_SIGNS = 0.002  # the middle sweeps mostly average over neighbours
_WALK_SWEEPS = 10
_FULL_DIM = 300  # with fewer dimensions a sketch is noisier, and so is made shorter


class Sketch(NamedTuple):
    """For each node: its random key, its sketch's length, and its signs' amplitude in the middle
    sweeps and the last.
    """

    keys: Keys
    lengths: Floats
    middle: Floats
    last: Floats

    @classmethod
    def of(cls, keys: Keys, is_concept: Bools, landmark_share: float) -> "Sketch":
        lengths = np.full(len(keys), interpolate(LENGTHS, landmark_share))
        return cls(keys, lengths, np.full(len(keys), _FAINT_SIGNS), np.take(LAST_SIGNS, is_concept))

    def lengthened(self, steps: Sparse, is_concept: Bools, rarity: Floats, dim: int) -> "Sketch":
        """Longer where PCA tells nodes apart least: rare nodes, and those of a small corner."""
        confined = np.interp(meeting_chances(steps, self.keys) ** 0.5, CONFINEMENT, (0, 1))
        added = np.take(RARE_LENGTHS, is_concept) * rarity + confined
        lengths = self.lengths + added * min(dim / _FULL_DIM, 1) ** 0.5
        signs = CONFINED_SIGNS * confined
        return Sketch(self.keys, lengths, self.middle + signs, self.last + signs)

    def panel(self, steps: Sparse, first_column: int, dim: int) -> Floats:
        """A panel of columns: random signs at every node, diffused a few steps."""
        panel, signs = new_panel(len(self.keys)), derive(self.keys, first_column).astype(np.uint32)
        for level in (1, self.middle, self.middle, self.last):
            gauss_seidel(steps, panel, np.full(len(panel), level, np.float32), signs)
            unit_rows(panel, out=panel)
        panel *= (self.lengths * np.sqrt(PANEL_WIDTH / dim)).astype(np.float32)[:, None]
        return panel


def meeting_chances(steps: Sparse, keys: Keys) -> Floats:
    """Each row's squared length in the matrix of some Gauss-Seidel sweeps, from random signs.

    It is near 0 where walks escape, and about 1 / n in a component of n nodes.
    """
    bits = np.unpackbits(derive(keys, -3).astype(np.uint32).view(np.uint8))
    panel = new_panel(len(keys))
    panel[:] = 2 * bits.view(np.int8).reshape(panel.shape) - 1
    for _ in range(_WALK_SWEEPS):
        multiply(steps, panel, panel)
    return np.asarray(row_lengths(panel) ** 2 / PANEL_WIDTH)
