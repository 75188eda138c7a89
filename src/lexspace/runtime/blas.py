"""The thread counts of BLAS and OpenMP.

The OpenBLAS in NumPy's wheels has one count for the whole process. Calls that overlap on several
threads share it: the lowest limit in force applies, and the last call to leave restores it.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from threading import RLock
from typing import Any, NamedTuple

_lock = RLock()  # reentrant, since a collected generator may leave a limit at any point
_limits: dict[object, int] = {}
_originals: dict[str, tuple[Any, int]] = {}  # a library's controller and count, by its file


class Pools(NamedTuple):
    shared: list[Any]  # the libraries with one count for the process
    per_thread: Any  # a controller of the others, or None


def thread_pools() -> Pools:
    return _search(len(sys.modules))


@lru_cache(maxsize=1)
def _search(modules_loaded: int) -> Pools:
    """The search is slow, so it is repeated only after an import."""
    import numpy  # noqa: F401  (its BLAS must be loaded to be found)
    from threadpoolctl import ThreadpoolController

    found = ThreadpoolController()
    own = [each.filepath for each in found.lib_controllers if _counts_per_thread(each)]
    shared = [each for each in found.lib_controllers if each.filepath not in own]
    return Pools(shared, found.select(filepath=own) if own else None)


def _counts_per_thread(library: Any) -> bool:
    if library.internal_api == "openblas":
        return bool(library.threading_layer == "openmp")
    return library.internal_api in ("openmp", "mkl")


@contextmanager
def limit_blas(threads: int, pools: Pools | None = None) -> Iterator[None]:
    """Hold BLAS and OpenMP to `threads` within the block."""
    (shared, per_thread), holder = pools or thread_pools(), object()
    try:
        with _lock:
            _limits[holder] = threads
            for library in shared:
                _originals.setdefault(library.filepath, (library, library.num_threads))
            _apply()
        with per_thread.limit(limits=threads) if per_thread else nullcontext():
            yield
    finally:
        with _lock:
            _limits.pop(holder, None)
            _apply()


def _apply() -> None:
    for library, original in list(_originals.values()):
        if library.num_threads != (wanted := min(_limits.values(), default=original)):
            # threadpoolctl ignores every thread but the first to set OpenBLAS, until cleared.
            clear = getattr(library, "clear_controlling_thread", lambda force: None)
            clear(force=True)
            library.set_num_threads(wanted)
            clear(force=True)
    if not _limits:
        _originals.clear()


def _drop_limits() -> None:
    """A forked child has none of the threads that would lift them."""
    _limits.clear()
    _apply()
    _lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_drop_limits
    )
