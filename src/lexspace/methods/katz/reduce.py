"""From PPMI rows to `dim` principal components."""

import numpy as np

from lexspace.linalg.pca import sparse_pca
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.linalg.scaling import scale_rows
from lexspace.methods.contract import Run
from lexspace.methods.katz.blocks import projected_rows, sparse_rows
from lexspace.methods.katz.options import KatzOptions
from lexspace.methods.katz.rows import Affinities
from lexspace.runtime.arrays import Bools, Floats, Ints
from lexspace.runtime.device import array_module, to_host

PASSES = {"smoothed": 3, "plain": 6}  # subspace iterations; only the paper's PCA gains by more
_UNCAPTURED = 0.01  # of a row's length: a row with less than this is interpolated instead


def reduce_rows(
    affinities: Affinities,
    landmarks: Ints,
    others: Ints,
    centred: Bools,
    options: KatzOptions,
    run: Run,
) -> tuple[Ints, Floats]:
    """Unit principal components for the landmarks, and for `others` on the landmarks' axes.

    With smoothed PMI the fit is weighted. A row counts for less the higher its density, which is
    its summed cosine with all rows. A dense region, such as WordNet's plant genera, would
    otherwise take most of the dimensions.
    """
    rows = sparse_rows(affinities, landmarks, run.scheduler)
    density = np.ones(len(landmarks), np.float32)
    is_weighted = options["pmi"] == "smoothed" and len(landmarks) > run.dim
    if is_weighted:
        density = np.maximum(rows @ (np.ones_like(density) @ rows), 1)
    elif options["pmi"] == "smoothed":  # nothing is compressed, so keep the true cosines
        centred = np.zeros_like(centred)
    factors, counted = density**-0.5, centred[landmarks].astype(np.float32)
    total = counted @ rows
    rows = scale_rows(rows, factors)
    rows = rows.T.tocsr()
    components = sparse_pca(
        rows,
        run.dim,
        centring=counted / factors,
        passes=PASSES[options["pmi"]],
        seed=run.seed,
        device=run.device,
    )
    vectors = to_host(components.scores) / factors[:, None]
    if len(others := np.setdiff1d(others, landmarks)):
        xp = array_module(run.device)
        axes = xp.column_stack([components.axes(), xp.asarray(total)])  # the last gives the density
        projected = projected_rows(affinities, others, axes, run.scheduler)
        mean = to_host(xp.asarray(total) @ axes[:, :-1]) / max(float(density @ counted), 1e-9)
        shares = centred[others] * (projected[:, -1] if is_weighted else np.float32(1))
        vectors = np.vstack([vectors, projected[:, :-1] - np.outer(shares, mean)], dtype=np.float32)
        landmarks = np.concatenate([landmarks, others])
    captured = row_lengths(vectors) > _UNCAPTURED
    return landmarks[captured], unit_rows(vectors[captured])
