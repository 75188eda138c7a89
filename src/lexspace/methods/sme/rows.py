"""The few row operations that NumPy and CuPy lack in a fast form, each for both devices."""

from functools import cache
from typing import Any

import numpy as np

from lexspace.linalg.kernel import kernel
from lexspace.runtime.arrays import DeviceArray, Floats, Ints
from lexspace.runtime.device import array_module

_CELL = "table[(long long) row * width + i % width]"  # in CUDA, for element i of the values


def dots(a: DeviceArray, b: DeviceArray) -> DeviceArray:
    """Dot products along the last axis, broadcast over the others."""
    return np.vecdot(a, b) if isinstance(a, np.ndarray) else _cuda_dots()(a, b, axis=-1)


def add_rows(
    table: DeviceArray,
    rows: DeviceArray,
    values: DeviceArray,
    factor: float = 1.0,
    weights: DeviceArray | float = 1.0,
) -> None:
    """table[rows[i]] += factor * weights[i] * values[i], where repeated rows add up."""
    width = table.shape[-1]
    if isinstance(table, np.ndarray):
        scales = np.full(rows.shape, factor * weights, table.dtype)
        _add_rows(table, rows.ravel(), values.reshape(-1, width), scales.ravel())
    else:
        weights = weights if isinstance(weights, float) else weights[..., None]
        _cuda_add()(rows[..., None], values, factor, weights, width, table)


def restore_lengths(table: DeviceArray, rows: DeviceArray) -> None:
    """Scale the given rows back to length 1."""
    if isinstance(table, np.ndarray):
        _restore_lengths(table, rows.ravel())
    else:
        chosen = table.take(rows, axis=0)
        _cuda_restore()(
            rows[..., None], chosen, dots(chosen, chosen)[..., None], table.shape[1], table
        )


@kernel
def _add_rows(table: Floats, rows: Ints, values: Floats, scales: Floats) -> None:
    for n in range(len(rows)):
        row, scale = rows[n], scales[n]
        if scale != 0:
            for k in range(table.shape[1]):
                table[row, k] += scale * values[n, k]


@kernel
def _restore_lengths(table: Floats, rows: Ints) -> None:
    for row in rows:
        squares = np.float32(0)
        for k in range(table.shape[1]):
            squares += table[row, k] * table[row, k]
        scale = np.float32(1) / np.sqrt(squares)
        for k in range(table.shape[1]):
            table[row, k] *= scale


@cache
def _cuda_dots() -> Any:
    return array_module("cuda").ReductionKernel("T x, T y", "T z", "x * y", "a + b", "z = a", "0")


@cache
def _cuda_add() -> Any:
    return array_module("cuda").ElementwiseKernel(
        "I row, T value, T factor, T weight, int32 width",
        "raw T table",
        f"if (weight != 0) atomicAdd(&{_CELL}, factor * weight * value)",
    )


@cache
def _cuda_restore() -> Any:
    return array_module("cuda").ElementwiseKernel(
        "I row, T value, T squares, int32 width",
        "raw T table",
        f"{_CELL} = value * rsqrt(squares)",
    )
