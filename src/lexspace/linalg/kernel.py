"""How every hot loop is compiled. Importing this imports numba, so queries must not."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import numba
from numba.core.caching import FunctionCache


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that a full disk or an unreadable entry only costs a compilation."""

    def load_overload(self, *arguments: Any) -> Any:
        with suppress(OSError):
            return super().load_overload(*arguments)

    def save_overload(self, *arguments: Any) -> None:
        with suppress(OSError):
            super().save_overload(*arguments)


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first use, cache on disk if possible, and release the GIL for `map_threads`."""
    compiled = numba.njit(nogil=True, fastmath=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # numba found no folder that it can write
        compiled._cache = _OptionalCache(function)
    return cast(Function, compiled)
