"""Threads: one limit for every library underneath, and one way to spread blocks of work.

Kernels release the GIL and take one block each, so results do not depend on the number of
threads, and the main thread stays free to draw progress and to answer Ctrl-C.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from lexspace.errors import check_at_least

Item = TypeVar("Item")
Result = TypeVar("Result")

_limit: ContextVar[int | None] = ContextVar("lexspace_threads", default=None)


def thread_count() -> int:
    """The threads that may be used now: the innermost limit, or every available core."""
    if limit := _limit.get():
        return limit
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def limit_threads(threads: int | None) -> Iterator[None]:
    """Hold our pools, BLAS and OpenMP to `threads` within the block. None changes nothing."""
    if threads is None:
        yield
        return
    check_at_least("threads", threads, 1)
    import scipy.linalg  # noqa: F401  (SciPy's own BLAS must be loaded to be limited)
    from threadpoolctl import threadpool_limits

    token = _limit.set(threads)
    try:
        with threadpool_limits(threads):
            yield
    finally:
        _limit.reset(token)


def blocks(total: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` that cover `range(total)`."""
    return [slice(start, min(start + size, total)) for start in range(0, total, size)]


def map_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Yield `function(item)` in order, computed a few items ahead on single-threaded workers.

    Keep each call under a second: Ctrl-C waits for those in flight.
    """
    workers = thread_count()
    if workers == 1 or (isinstance(items, list) and len(items) < 2):
        yield from map(function, items)
        return
    from threadpoolctl import threadpool_limits

    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(workers, initializer=_limit.set, initargs=(1,))
    with threadpool_limits(1):
        try:
            for item in items:
                pending.append(pool.submit(function, item))
                if len(pending) > 2 * workers:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


def run_threads(function: Callable[[Item], object], items: Iterable[Item]) -> None:
    """`map_threads` for functions that work in place."""
    deque(map_threads(function, items), maxlen=0)
