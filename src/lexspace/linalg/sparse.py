"""Sparse-times-dense products on either device: the one place where CPU and GPU code differ."""

import numpy as np

from lexspace.linalg import panels
from lexspace.linalg.panels import PANEL_WIDTH, new_panel
from lexspace.runtime.aliases import Device
from lexspace.runtime.arrays import DeviceArray, Sparse
from lexspace.runtime.device import array_module

_GPU_PANEL_BYTES = 2**31 + 2**28  # wide, so that a hub's long row is hidden behind other work


def to_device(matrix: Sparse, device: Device) -> Sparse:
    if device == "cpu":
        return matrix
    array_module(device)
    from lexspace.linalg.cuda import CudaRows

    return CudaRows(matrix)


def product(matrix: Sparse, dense: DeviceArray) -> DeviceArray:
    """matrix @ dense, in float32."""
    if not isinstance(dense, np.ndarray):
        return matrix @ dense
    size = matrix.shape[0]
    out = np.empty((size, dense.shape[1]), np.float32)
    return panels.map_panels(
        lambda part: panels.multiply(matrix, part, new_panel(size)), dense, out
    )


def gram_product(matrix: Sparse, dense: DeviceArray) -> DeviceArray:
    """matrix.T @ (matrix @ dense), in float32."""
    if not isinstance(dense, np.ndarray):
        return matrix.transposed @ (matrix @ dense)
    out = np.empty_like(dense)
    return panels.map_panels(lambda part: panels.multiply_gram(matrix, part), dense, out)


def panel_width(rows: int, device: Device) -> int:
    """How many columns of `rows` values the device multiplies best at once."""
    return (
        PANEL_WIDTH if device == "cpu" else min(max(_GPU_PANEL_BYTES // rows // 512, 1), 16) * 128
    )


def zero_panel(rows: int, device: Device) -> DeviceArray:
    if device == "cpu":
        return new_panel(rows)
    return array_module(device).zeros((rows, panel_width(rows, device)), np.float32)


def multiply_panel(matrix: Sparse, panel: DeviceArray, out: DeviceArray) -> DeviceArray:
    """out = matrix @ panel, for panels from `zero_panel`."""
    if isinstance(panel, np.ndarray):
        return panels.multiply(matrix, panel, out)
    return matrix.multiply(panel, out)
