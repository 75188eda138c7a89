"""Many Katz rows at once: the same block functions on threads or on a cluster."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lexspace.linalg.transpose import transposed_stack
from lexspace.methods.katz.rows import Affinities
from lexspace.runtime.arrays import Floats, Ints, Sparse
from lexspace.runtime.cluster import map_tasks
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, single_threaded_blas


def sparse_columns(affinities: Affinities, seeds: Ints, scheduler: str | None) -> Sparse:
    """The rows of `seeds`, transposed."""
    parts = _map_blocks(Affinities.sparse_rows, affinities, affinities, seeds, scheduler)
    return transposed_stack([rows for _, rows in parts])


def projected_rows(
    affinities: Affinities, seeds: Ints, axes: Floats | None, scheduler: str | None
) -> Floats:
    """Exact rows times `axes`, or as they are without."""
    width = len(affinities.scales) if axes is None else axes.shape[1]
    out = np.empty((len(seeds), width), np.float32)
    for place, rows in _map_blocks(_project, (affinities, axes), affinities, seeds, scheduler):
        out[place] = rows
    return out


def _project(shared: tuple[Affinities, Floats | None], seeds: Ints) -> Floats:
    affinities, axes = shared
    rows = affinities.dense_rows(seeds)
    with single_threaded_blas():
        return rows if axes is None else rows @ axes


def _map_blocks[Block](
    function: Callable[[Any, Ints], Block],
    shared: Any,
    affinities: Affinities,
    seeds: Ints,
    scheduler: str | None,
) -> Iterator[tuple[slice, Block]]:
    places = blocks(len(seeds), affinities.block_size)
    tasks = [seeds[place] for place in places]
    results = map_tasks(function, tasks, scheduler=scheduler, shared=shared)
    with track("Katz rows", len(seeds)) as advance:
        for place, result in zip(places, results, strict=True):
            yield place, result
            advance(place.stop - place.start)
