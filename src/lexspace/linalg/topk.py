"""Cosines of pairs, and exact top-k cosine search, on either device.

The search meets the rows one tile at a time. A matrix product scores the tile, and only the few
scores that reach a query's k-th best so far are looked at again, so selection costs little
beside the product. Those few are recomputed pair by pair: a product's rounding depends on where
a row falls in its tile, and would otherwise decide the order of equal vectors.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from lexspace.linalg.rows import row_lengths
from lexspace.runtime.aliases import Device
from lexspace.runtime.arrays import DeviceArray, Floats, Ints
from lexspace.runtime.device import array_module, module_of, to_host
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, run_threads, thread_count

NO_ROW = -1


class _Shape(NamedTuple):
    """How work is cut: on the CPU to stay in cache, on a GPU to launch few kernels."""

    queries: int
    tile: int
    span: int  # rows that are gathered or uploaded at once
    pairs: int


_SHAPES = {"cpu": _Shape(1024, 2048, 32_768, 256), "cuda": _Shape(4096, 65_536, 262_144, 262_144)}
_FEW_QUERIES = 64  # up to here, scaling the scores is cheaper than scaling the rows
_ROUNDING = 2e-5  # above the float32 error of a cosine
_EMPTY = np.iinfo(np.int64).max


class Nearest(NamedTuple):
    """Both are (queries x k), best first. Where rows run out: NO_ROW and NaN."""

    rows: Ints
    cosines: Floats


def pair_cosines(first: DeviceArray, second: DeviceArray) -> DeviceArray:
    """a.b / (|a| |b|) for each row of two (n x dim) arrays; NaN where either is all zero.

    Equal rows give exactly 1.

    >>> pair_cosines(np.array([[3.0, 4], [0, 0]]), np.array([[1.0, 0], [1, 0]])).tolist()
    [0.6, nan]
    """
    xp = module_of(first)
    ab, aa, bb = (
        xp.einsum("ij,ij->i", a, b).astype(np.float64)
        for a, b in ((first, second), (first, first), (second, second))
    )
    scale = xp.sqrt(aa * bb)
    return xp.clip(ab / xp.where(scale > 0, scale, np.nan), -1, 1)


def top_k(
    matrix: Floats,
    queries: Floats,
    k: int,
    *,
    among: Ints | None = None,
    exclude: Ints | None = None,
    lengths: Floats | None = None,
    device: Device = "cpu",
) -> Nearest:
    """The `k` rows of `matrix` (n x dim) with the highest cosine to each query (q x dim).

    Ties go to the earlier row. An all-zero row is never found, and an all-zero query finds
    nothing. `among` lists the distinct rows to search, `exclude` (q x any) the rows that each
    query passes over, and `lengths` saves measuring the rows again. `k` is cut to the number of
    rows searched. The matrix is never copied whole, so it may be memory-mapped.

    >>> matrix = np.array([[1, 0], [0, 0], [3, 4], [6, 8]], np.float32)
    >>> top_k(matrix, matrix[[0]], 3, exclude=np.array([[0]])).rows.tolist()
    [[2, 3, -1]]
    """
    xp, shape = array_module(device), _SHAPES[device]
    total = len(matrix) if among is None else len(among)
    k = min(k, total)
    spare = 0 if exclude is None else exclude.shape[1]
    best = xp.full((len(queries), k + spare), _EMPTY)
    wanted = xp.asarray(queries, np.float32)
    turns = -(-len(queries) // shape.queries)
    if device == "cpu" and len(queries) > _FEW_QUERIES:
        turns += -turns % thread_count()
    groups = blocks(len(queries), -(-len(queries) // turns)) if turns and k else []

    with track("Searching", total) as advance:
        for part in blocks(total, shape.span) if groups else []:
            chosen = part if among is None else among[part]
            rows = xp.arange(part.start, part.stop) if among is None else xp.asarray(chosen)
            vectors = xp.asarray(matrix[chosen])
            sizes = row_lengths(vectors) if lengths is None else xp.asarray(lengths[chosen])
            scales = 1 / xp.where(sizes > 0, sizes, np.nan)
            units = vectors * scales[:, None] if len(queries) > _FEW_QUERIES else None
            search = partial(_search, _Span(rows, vectors, scales, units), wanted, best, shape)
            if device == "cpu":
                run_threads(search, groups)
            else:
                for group in groups:
                    search(group)
            advance(len(rows))
    return _finish(np.asarray(to_host(best)), k, exclude)


class _Span(NamedTuple):
    rows: DeviceArray
    vectors: DeviceArray
    scales: DeviceArray  # 1 / length. NaN for a zero row, whose scores then pass no threshold
    units: DeviceArray | None


def _search(
    span: _Span, queries: DeviceArray, best: DeviceArray, shape: _Shape, group: slice
) -> None:
    """Improve `best[group]`, the sorted codes of each query's best rows, from one span."""
    xp = module_of(best)
    queries, best = queries[group], best[group]
    sizes, k = row_lengths(queries), best.shape[1]
    units = queries / xp.where(sizes > 0, sizes, np.nan)[:, None]
    tile_size = shape.tile * max(1, shape.queries // 2 // len(queries))
    for tile in blocks(len(span.rows), tile_size):
        if span.units is None:
            scores = (span.vectors[tile] @ units.T).T * span.scales[tile]
        else:
            scores = units @ span.units[tile].T
        floors = xp.where(best[:, -1] == _EMPTY, -2, _decode(best[:, -1])[1])
        hits = scores >= (floors - _ROUNDING)[:, None]
        if xp.count_nonzero(hits) > 2 * best.size:
            hits = scores >= (xp.maximum(floors, _reached_by(scores, k)) - _ROUNDING)[:, None]
        owners, columns = xp.divmod(xp.flatnonzero(hits), hits.shape[1])
        if len(owners):
            columns += tile.start
            cosines = xp.concatenate(
                [
                    pair_cosines(queries[owners[some]], span.vectors[columns[some]])
                    for some in blocks(len(owners), shape.pairs)
                ]
            )
            _merge(best, owners, _encode(span.rows[columns], cosines))


def _reached_by(scores: DeviceArray, k: int) -> DeviceArray:
    """For each query, a score that k of its scores reach: the k-th best of some group maxima."""
    xp = module_of(scores)
    queries, width = scores.shape
    if width < k:
        return xp.full(queries, -2, np.float32)
    groups = min(width, max(256, 8 * k))
    folded = scores[:, : width - width % groups].reshape(queries, -1, groups)
    maxima = xp.fmax(folded, np.float32(-2)).max(axis=1)
    return xp.sort(maxima, axis=1)[:, -k]


def _merge(best: DeviceArray, owners: DeviceArray, codes: DeviceArray) -> None:
    """Keep each query's lowest codes. `owners` is sorted, and names the query of each code."""
    xp = module_of(best)
    places = xp.arange(len(owners)) - xp.searchsorted(owners, owners)
    entrants = xp.full((len(best), int(places.max()) + 1), _EMPTY)
    entrants[owners, places] = codes
    best[:] = xp.sort(xp.concatenate([best, entrants], axis=1), axis=1)[:, : best.shape[1]]


def _encode(rows: DeviceArray, cosines: DeviceArray) -> DeviceArray:
    """Integers that sort by falling cosine, then by row."""
    bits = (0 - cosines.astype(np.float32)).view(np.int32)
    return _in_float_order(bits).astype(np.int64) << 32 | rows


def _decode(codes: DeviceArray) -> tuple[DeviceArray, DeviceArray]:
    bits = _in_float_order((codes >> 32).astype(np.int32))
    return codes & 0xFFFFFFFF, 0 - bits.view(np.float32)


def _in_float_order(bits: DeviceArray) -> DeviceArray:
    """Negative floats sort backwards as integers; this flips them, and is its own inverse."""
    return bits ^ (bits >> 31 & 0x7FFFFFFF)


def _finish(codes: Ints, k: int, exclude: Ints | None) -> Nearest:
    if exclude is not None:
        unwanted = (_decode(codes)[0][:, :, None] == exclude[:, None, :]).any(axis=2)
        codes = np.sort(np.where(unwanted, _EMPTY, codes), axis=1)[:, :k]
    rows, cosines = _decode(codes)
    return Nearest(np.where(codes == _EMPTY, NO_ROW, rows), cosines)
