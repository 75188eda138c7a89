"""Names for the array types that cross module boundaries."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Bools = NDArray[np.bool_]
type Sparse = Any  # a CSR array of SciPy or CuPy; neither ships annotations
type DeviceArray = Any  # a NumPy or CuPy array
