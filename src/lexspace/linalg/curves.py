"""Settings that change smoothly with the size of the input."""

from collections.abc import Mapping
from typing import Any

import numpy as np


def interpolate(points: Mapping[Any, float], x: Any) -> float:
    """The value at `x` on straight lines between the points, and level beyond the ends.

    >>> interpolate({0: 0, 10: 1}, 2), interpolate({0: 0, 10: 1}, 50)
    (0.2, 1.0)
    """
    return float(np.interp(x, list(points), list(points.values())))
