"""Rotating a new release's vectors onto the last one's."""

from collections.abc import Sequence

import numpy as np

from lexspace.core.provenance import Step
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.dense import inner, times
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.topk import pair_cosines
from lexspace.refine.moves import find_moves
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option
from lexspace.runtime.progress import note
from lexspace.runtime.threads import blocks, single_threaded_blas

_FITTED_KEYS = 50_000
_RECORDED, _SHOWN = 10_000, 5


def align_vectors(new: Vectors, old: Vectors) -> Vectors:
    """See `lexspace.align`. The fit is orthogonal Procrustes, reweighted to resist outliers."""
    if new.dim > old.dim:
        raise InputError(
            f"the new vectors have {new.dim} dimensions and the old {old.dim}: "
            f"embed with {option('dim', old.dim)}"
        )
    # Not by alias: a term that was replaced is another term, in another place.
    before = old.vocabulary.rows(new.keys, "cased")
    for row in np.flatnonzero(before != UNKNOWN).tolist() if old.vocabulary.labels else ():
        before[row] = before[row] if old.keys[before[row]] == new.keys[row] else UNKNOWN
    common = np.flatnonzero(before != UNKNOWN)
    # A zero vector has no direction, so it takes no part in the fit or in the report.
    shared = common[(new.lengths[common] > 0) & (old.lengths[before[common]] > 0)]
    if not len(shared):
        raise InputError(
            f"the old vectors share no key with the new, zero vectors apart. "
            f"They have {list(old.keys[:4])}; the new have {list(new.keys[:4])}"
        )
    fitted = shared[:_FITTED_KEYS]
    source, target = unit_rows(new.matrix[fitted]), unit_rows(old.matrix[before[fitted]])
    weights = np.ones((len(fitted), 1), np.float32)
    with single_threaded_blas():
        for _ in range(3):  # keys that really moved get less weight each time
            left, _, right = np.linalg.svd(inner(source * weights, target), full_matrices=False)
            rotation = left @ right
            misses = 1 - pair_cosines(times(source, rotation), target)
            weights[:, 0] = 1 / (1 + misses / max(np.median(misses), 1e-4))
    matrix = times(new.matrix, rotation)

    parts = (shared[part] for part in blocks(len(shared), 8192))
    cosines = np.concatenate([pair_cosines(matrix[p], old.matrix[before[p]]) for p in parts])
    moves = find_moves(new.matrix, old.matrix, shared, before[shared])
    added = np.flatnonzero(before == UNKNOWN)
    removed = np.setdiff1d(np.arange(len(old)), before[common])
    median = round(float(np.median(cosines)), 4)
    note(f"Aligned on {len(shared):,} shared keys; median cosine to the old vectors {median:.3f}.")
    _list("Added", [new.vocabulary.display(row) for row in added[:_SHOWN]], len(added))
    _list("Removed", [old.vocabulary.display(row) for row in removed[:_SHOWN]], len(removed))
    names = [[new.vocabulary.display(row) for row in shared[at[:_SHOWN]]] for at in moves[:2]]
    moved = [
        f"{name} {'towards' if change > 0 else 'away from'} {other}"
        for name, other, change in zip(*names, moves.changes, strict=False)
    ]
    _list("Moved, by more than a new seed would move them,", moved, len(moves.keys))
    findings = {
        "shared": len(shared),
        "median_cosine": median,
        "added_count": len(added),
        "removed_count": len(removed),
        "moved_count": len(moves.keys),
        "added": [new.keys[row] for row in added[:_RECORDED]],
        "removed": [old.keys[row] for row in removed[:_RECORDED]],
        "most_moved": {
            new.keys[shared[i]]: round(float(cosines[i]), 4) for i in moves.keys[:_RECORDED]
        },
    }
    return Vectors(
        new.vocabulary.mapped(rotation), matrix, new.provenance.then(Step("align", {}, findings))
    )


def _list(what: str, first: Sequence[str], count: int) -> None:
    listed = f": {', '.join(first)}{', ...' if count > len(first) else '.'}" if count else "."
    note(f"{what} {count:,}{listed}")
