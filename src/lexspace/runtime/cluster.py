"""Running independent tasks on this machine's threads, or on a Dask cluster."""

import logging
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from lexspace.runtime.errors import ResourceError
from lexspace.runtime.imports import import_extra
from lexspace.runtime.threads import map_threads

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
_POLL_SECONDS, _CLOSE_SECONDS = 0.5, 2


def map_tasks[Result](
    function: Callable[..., Result],
    items: Iterable[Any],
    *,
    scheduler: str | None,
    shared: Any = None,
) -> Iterator[Result]:
    """Yield `function(item)`, or `function(shared, item)`, in order.

    `shared` travels to each worker once. The scheduler keeps a copy, so the tasks of a worker
    that dies are run again elsewhere. It is an error if the scheduler is silent for
    `CONNECT_SECONDS`, or has no worker for `WORKER_SECONDS`.
    """
    if scheduler is None:
        yield from map_threads(function if shared is None else partial(function, shared), items)
        return
    with _connected(scheduler) as client, warnings.catch_warnings():
        # Dask advises scatter() for large inputs, but scattered data dies with its workers.
        warnings.filterwarnings("ignore", "Sending large graph")
        leading = [] if shared is None else [client.submit(_Sealed(shared).open, pure=False)]
        pending = deque(client.submit(function, *leading, item, pure=False) for item in items)
        while pending:
            yield client.sync(_watched_result, client, pending.popleft(), scheduler)


class _Sealed:
    """Hides a value from Dask, which would search it for tasks and rebuild it."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def open(self) -> Any:
        return self.value


async def _watched_result(client: Any, future: Any, scheduler: str) -> Any:
    """Wait on the client's event loop, and check the cluster: Dask alone would wait forever."""
    import asyncio

    from distributed import KilledWorker

    result, clock = asyncio.ensure_future(future), asyncio.get_running_loop().time
    deadline = clock() + WORKER_SECONDS
    try:
        while not (await asyncio.wait([result], timeout=_POLL_SECONDS))[0]:
            if await _has_workers(client, scheduler):
                deadline = clock() + WORKER_SECONDS
            elif clock() > deadline:
                raise ResourceError(
                    f"the scheduler has had no worker for {WORKER_SECONDS} s: start one with "
                    f"`dask worker {scheduler}`, and run this again"
                )
        if result.cancelled() or result.exception():
            await _has_workers(client, scheduler)  # a lost scheduler also cancels its tasks
        return result.result()
    except (KilledWorker, asyncio.CancelledError, CancelledError) as error:
        raise ResourceError(
            "the cluster dropped a task, after a restart or because its workers kept dying: see "
            "their logs, and check that each has the memory for the whole graph"
        ) from error
    finally:
        result.cancel()


async def _has_workers(client: Any, scheduler: str) -> bool:
    import asyncio

    with suppress(OSError):  # which includes a timeout
        if client.status == "running":
            return bool(await asyncio.wait_for(client.nthreads(), CONNECT_SECONDS))
    raise _lost(scheduler)


def _lost(scheduler: str) -> ResourceError:
    return ResourceError(
        f"the Dask scheduler at {scheduler} stopped answering: restart it, and run this again"
    )


@contextmanager
def _connected(scheduler: str) -> Iterator[Any]:
    distributed = import_extra("distributed", "cluster")
    try:
        client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ResourceError(
            f"no Dask scheduler answers at {scheduler}: start one with `dask scheduler`, "
            "and give the address that it prints"
        ) from error
    try:
        yield client
    except Exception as error:
        if client.status == "running" or isinstance(error, ResourceError):
            raise
        raise _lost(scheduler) from error  # while tasks were being submitted
    finally:
        # Closing ends Dask's attempt to reconnect, which it would log with a traceback.
        logger = logging.getLogger("distributed.client")
        logger.addFilter(silence := lambda record: False)
        with suppress(OSError):
            client.close(timeout=_CLOSE_SECONDS)
        logger.removeFilter(silence)
