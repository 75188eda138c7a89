"""Running independent tasks on this machine's threads, or on a Dask cluster."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from lexspace.runtime.errors import ResourceError
from lexspace.runtime.imports import import_extra
from lexspace.runtime.threads import map_threads

Result = TypeVar("Result")
CONNECT_SECONDS = 10
_WAIT_FOR_WORKER_SECONDS = 60


def map_tasks(
    function: Callable[..., Result],
    items: Iterable[Any],
    *,
    scheduler: str | None,
    shared: Any = None,
) -> Iterator[Result]:
    """Yield `function(item)`, or `function(shared, item)`, in order.

    `shared` travels to each worker once. The scheduler keeps a copy, so the tasks of a worker
    that dies are run again elsewhere.
    """
    if scheduler is None:
        yield from map_threads(function if shared is None else partial(function, shared), items)
        return
    with _connect(scheduler) as client, warnings.catch_warnings():
        # Dask advises scatter() for large inputs, but scattered data dies with its workers.
        warnings.filterwarnings("ignore", "Sending large graph")
        leading = [] if shared is None else [client.submit(_Sealed(shared).open, pure=False)]
        pending = deque(client.submit(function, *leading, item, pure=False) for item in items)
        while pending:
            yield pending.popleft().result()


class _Sealed:
    """Hides a value from Dask, which would search it for tasks and rebuild it."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def open(self) -> Any:
        return self.value


def _connect(scheduler: str) -> Any:
    distributed = import_extra("distributed", "cluster")
    try:
        client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ResourceError(
            f"no Dask scheduler answers at {scheduler}: start one with `dask scheduler`, "
            "and give the address that it prints"
        ) from error
    try:
        client.wait_for_workers(1, timeout=_WAIT_FOR_WORKER_SECONDS)
    except TimeoutError as error:
        client.close()
        raise ResourceError(
            f"the scheduler has no worker: start one with `dask worker {scheduler}`"
        ) from error
    return client
