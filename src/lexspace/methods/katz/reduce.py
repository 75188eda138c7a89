"""From PPMI rows to `dim` principal components."""

import numpy as np

from lexspace.linalg.curves import interpolate
from lexspace.linalg.pca import sparse_pca
from lexspace.linalg.scaling import scale_columns
from lexspace.methods.contract import Run
from lexspace.methods.katz.blocks import projected_rows, sparse_columns
from lexspace.methods.katz.options import KatzOptions
from lexspace.methods.katz.rows import Affinities
from lexspace.runtime.arrays import Bools, Floats, Ints

PASSES = {"smoothed": 3, "plain": 6}  # subspace iterations; only the paper's PCA gains by more
REGULARISATION = 0.1  # of the mean density, added to each: small components then take no axis
# Landmarks a dimension -> the share of the mean that is removed. With few, the cosines stay true.
CENTRING = {1: 0.0, 3: 1.0}


def reduce_rows(
    affinities: Affinities,
    landmarks: Ints,
    others: Ints,
    centred: Bools,
    options: KatzOptions,
    run: Run,
) -> tuple[Ints, Floats]:
    """The landmarks and `others`, with their rows' coordinates on the landmarks' principal axes.

    With smoothed PPMI the fit is weighted. A row counts for less the higher its density, which is
    its summed cosine with all rows. A dense region, such as WordNet's plant genera, would
    otherwise take most of the dimensions. A row loses the mean in proportion to its density, so
    that rows which share nothing with the rest do not become alike.
    """
    columns = sparse_columns(affinities, landmarks, run.scheduler)
    density, share = np.ones(len(landmarks), np.float32), 1.0
    factors, counted = density, centred[landmarks].astype(np.float32)
    total = columns @ counted
    if is_weighted := options["pmi"] == "smoothed":
        density, share = total @ columns, interpolate(CENTRING, len(landmarks) / run.dim)
        factors = (density + REGULARISATION * density.mean() + 1e-9) ** -0.5
    centring = counted * density * factors
    scale_columns(columns, factors)
    components = sparse_pca(
        columns,
        run.dim,
        centring=centring,
        centring_share=share,
        passes=PASSES[options["pmi"]],
        seed=run.seed,
    )
    vectors = components.scores / factors[:, None]
    if not len(others := np.setdiff1d(others, landmarks)):
        return landmarks, vectors
    axes = np.column_stack([components.axes(), total])  # the last gives the density
    projected = projected_rows(affinities, others, axes, run.scheduler)
    mean = (columns @ centring) @ axes[:, :-1] * share / max(float(centring @ centring), 1e-9)
    densities = centred[others] * (projected[:, -1] if is_weighted else np.float32(1))
    vectors = np.vstack([vectors, projected[:, :-1] - np.outer(densities, mean)], dtype=np.float32)
    return np.concatenate([landmarks, others]), vectors
