"""`align`: rotate a new release's vectors onto the last one's."""

from collections.abc import Sequence

import numpy as np

from lexspace.core.provenance import Step
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.io.vectors import VectorSource, load_vectors
from lexspace.linalg.dense import inner, times
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.topk import pair_cosines
from lexspace.runtime.errors import InputError
from lexspace.runtime.progress import note
from lexspace.runtime.threads import blocks, single_threaded_blas

_FITTED_KEYS = 50_000
_MOST_MOVED, _RECORDED, _SHOWN = 20, 10_000, 5


def align(vectors: VectorSource, old: VectorSource) -> Vectors:
    """Rotate `vectors` so that the keys they share with `old` land nearest their old places.

    No cosine within `vectors` changes, and the result has `old`'s dimensions. The last step of
    its provenance lists the keys `added`, `removed` and `most_moved`.

    >>> old = Vectors(["a", "b"], [[1, 0], [0, 1]])
    >>> aligned = align(Vectors(["a", "b", "c"], [[0, 1], [-1, 0], [-1, 1]]), old)
    >>> aligned["c"].round().tolist(), aligned.provenance.steps[-1].findings["added"]
    ([1.0, 1.0], ['c'])
    """
    new, old = load_vectors(vectors), load_vectors(old)
    if new.dim > old.dim:
        raise InputError(
            f"the new vectors have {new.dim} dimensions and the old {old.dim}: "
            f"embed with --dim {old.dim}"
        )
    # Not by alias: a term that was replaced is another term, in another place.
    before = old.vocabulary.rows(new.keys, "cased")
    for row in np.flatnonzero(before != UNKNOWN).tolist() if old.vocabulary.labels else ():
        before[row] = before[row] if old.keys[before[row]] == new.keys[row] else UNKNOWN
    shared = np.flatnonzero(before != UNKNOWN)
    if not len(shared):
        raise InputError(
            f"the old vectors share no key with the new. They have {list(old.keys[:4])}; "
            f"the new have {list(new.keys[:4])}"
        )
    fitted = shared[:_FITTED_KEYS]
    source, target = unit_rows(new.matrix[fitted]), unit_rows(old.matrix[before[fitted]])
    trust = np.ones((len(fitted), 1), np.float32)
    with single_threaded_blas():
        for _ in range(3):  # terms that really moved should not turn the rest
            left, _, right = np.linalg.svd(inner(source * trust, target), full_matrices=False)
            rotation = left @ right
            misses = 1 - pair_cosines(times(source, rotation), target)
            trust[:, 0] = 1 / (1 + misses / max(np.median(misses), 1e-4))
    matrix = times(new.matrix, rotation)

    parts = (shared[part] for part in blocks(len(shared), 8192))
    cosines = np.concatenate([pair_cosines(matrix[p], old.matrix[before[p]]) for p in parts])
    worst = np.argsort(cosines, kind="stable")[:_MOST_MOVED]
    added = np.flatnonzero(before == UNKNOWN)
    removed = np.setdiff1d(np.arange(len(old)), before[shared])
    median = round(float(np.nanmedian(cosines)), 4)
    note(f"Aligned on {len(shared):,} shared keys; median cosine to the old vectors {median:.3f}.")
    _list("Added", [new.vocabulary.display(row) for row in added[:_SHOWN]], len(added))
    _list("Removed", [old.vocabulary.display(row) for row in removed[:_SHOWN]], len(removed))
    moved = (f"{new.vocabulary.display(shared[i])} {cosines[i]:.2f}" for i in worst[:_SHOWN])
    note(f"Most moved, with the cosine to their old place: {', '.join(moved)}.")
    findings = {
        "shared": len(shared),
        "median_cosine": median,
        "added_count": len(added),
        "removed_count": len(removed),
        "added": [new.keys[row] for row in added[:_RECORDED]],
        "removed": [old.keys[row] for row in removed[:_RECORDED]],
        "most_moved": {new.keys[shared[i]]: round(float(cosines[i]), 4) for i in worst},
    }
    return Vectors(new.vocabulary, matrix, new.provenance.then(Step("align", {}, findings)))


def _list(what: str, first: Sequence[str], count: int) -> None:
    listed = f": {', '.join(first)}{', ...' if count > len(first) else '.'}" if count else "."
    note(f"{what} {count:,}{listed}")
