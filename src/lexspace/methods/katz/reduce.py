"""From PMI+ rows to `dim` principal components."""

import numpy as np

from lexspace.arrays import Bools, Floats, Ints
from lexspace.linalg.device import array_module, to_host
from lexspace.linalg.pca import sparse_pca
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.linalg.scaling import scale_rows
from lexspace.methods.contract import Run
from lexspace.methods.katz.blocks import projected_rows, sparse_rows
from lexspace.methods.katz.options import Options
from lexspace.methods.katz.rows import Affinities

_PASSES = {"smoothed": 3, "plain": 6}  # the paper's PCA must converge; ours gains nothing by it
_UNCAPTURED = 0.01  # of a row's length: what is left is rounding, so the row is spread to instead


def reduce_rows(
    affinities: Affinities, anchors: Ints, others: Ints, centred: Bools, options: Options, run: Run
) -> tuple[Ints, Floats]:
    """Unit principal components for the anchors, and for `others` on the anchors' axes."""
    rows = sparse_rows(affinities, anchors, run.scheduler)
    total = centred[anchors].astype(np.float32) @ rows
    # A row's bulk is its summed cosine with all rows. Dividing by its root keeps a crowded
    # region, such as WordNet's plant genera, from taking most of the dimensions.
    balanced = options.pmi == "smoothed"
    bulk = np.maximum(rows @ rows.sum(axis=0), 1) if balanced else np.ones(len(anchors), np.float32)
    if balanced and len(anchors) <= run.dim:  # nothing is compressed, so keep the true cosines
        centred = np.zeros_like(centred)
    rows = scale_rows(rows, bulk**-0.5)
    rows = rows.T.tocsr()
    components = sparse_pca(
        rows,
        run.dim,
        centring=centred[anchors] * np.sqrt(bulk),
        passes=_PASSES[options.pmi],
        seed=run.seed,
        device=run.device,
    )
    vectors = to_host(components.scores) * np.sqrt(bulk)[:, None]
    others = np.setdiff1d(others, anchors)
    if len(others):
        xp = array_module(run.device)
        axes = xp.column_stack([components.axes(), xp.asarray(total)])
        projected = projected_rows(affinities, others, axes, run.scheduler)
        mean = to_host(xp.asarray(total) @ axes[:, :-1]) / max(bulk @ centred[anchors], 1)
        shares = centred[others] * (projected[:, -1] if balanced else 1)
        vectors = np.vstack([vectors, projected[:, :-1] - np.outer(shares, mean)], dtype=np.float32)
        anchors = np.concatenate([anchors, others])
    captured = row_lengths(vectors) > _UNCAPTURED
    return anchors[captured], unit_rows(vectors[captured])
