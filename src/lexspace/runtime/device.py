"""The processor that array code runs on: NumPy on `cpu`, CuPy on `cuda`."""

from types import ModuleType

import numpy as np

from lexspace.runtime.aliases import Device
from lexspace.runtime.arrays import DeviceArray, Floats
from lexspace.runtime.errors import ResourceError
from lexspace.runtime.imports import import_extra
from lexspace.runtime.messages import option


def array_module(device: Device) -> ModuleType:
    """NumPy or CuPy, after checking that the device can be used."""
    if device == "cpu":
        return np
    cupy = import_extra("cupy", "cuda")
    if not cupy.cuda.is_available():
        raise ResourceError(f"no CUDA device was found: leave out {option('device', 'cuda')}")
    return cupy


def module_of(array: DeviceArray) -> ModuleType:
    return np if isinstance(array, np.ndarray) else import_extra("cupy", "cuda")


def to_host(array: DeviceArray) -> Floats:
    return array if isinstance(array, np.ndarray) else np.asarray(array.get())
