"""Threads: one limit for every library underneath, and one way to spread blocks of work.

Kernels release the GIL and take one block each, so results do not depend on the number of
threads, and the main thread stays free to draw progress and to answer Ctrl-C.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

from lexspace.runtime.blas import limit_blas, thread_pools

_limit: ContextVar[int | None] = ContextVar("lexspace_threads", default=None)
_abandoned: ContextVar[Event | None] = ContextVar("lexspace_abandoned", default=None)


def thread_count() -> int:
    """The threads that may be used now: the innermost limit, or every available core."""
    return _limit.get() or os.process_cpu_count() or 1


@contextmanager
def limit_threads(threads: int | None) -> Iterator[None]:
    """Hold our pools, BLAS and OpenMP to `threads` within the block. None changes nothing."""
    if threads is None:
        yield
        return
    token = _limit.set(threads)
    try:
        with limit_blas(threads):
            yield
    finally:
        _limit.reset(token)


@contextmanager
def single_threaded_blas() -> Iterator[None]:
    """Keep BLAS on the calling thread, and leave our own pools their threads."""
    if _abandoned.get():  # in a worker, which holds this limit already
        yield
        return
    with limit_blas(1):
        yield


def blocks(total: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` that cover `range(total)`."""
    return [slice(start, min(start + size, total)) for start in range(0, total, size)]


def map_threads[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """Yield `function(item)` in order, computed a few items ahead on single-threaded workers.

    Ctrl-C waits for the calls in flight: keep each under a second, or call `check_cancelled`.
    """
    workers = thread_count()
    if workers == 1 or (isinstance(items, list) and len(items) < 2):
        yield from map(function, items)
        return
    pending: deque[Future[Result]] = deque()
    abandoned = Event()

    def start_worker() -> None:
        _limit.set(1)
        _abandoned.set(abandoned)

    def work(item: Item) -> Result:
        # Held by each call, and not by this generator, which its caller may never finish.
        with limit_blas(1, blas):
            return function(item)

    blas, pool = thread_pools(), ThreadPoolExecutor(workers, initializer=start_worker)
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)


def check_cancelled() -> None:
    """In a worker of `map_threads`, stop if its result is no longer wanted."""
    if (abandoned := _abandoned.get()) and abandoned.is_set():
        raise CancelledError


def run_threads[Item](function: Callable[[Item], object], items: Iterable[Item]) -> None:
    """`map_threads` for functions that work in place."""
    deque(map_threads(function, items), maxlen=0)


@contextmanager
def in_background[Item](
    function: Callable[[Item], object], items: Iterable[Item]
) -> Iterator[None]:
    """Call `function` on each item, on one further thread while the block runs, if there is one.

    For work that releases the GIL, beside a block that holds it.
    """
    if thread_count() == 1:
        yield
        run_threads(function, items)
        return
    pool = ThreadPoolExecutor(1)
    try:
        calls = [pool.submit(function, item) for item in items]
        yield
        for call in calls:
            call.result()
    finally:
        pool.shutdown(cancel_futures=True)
