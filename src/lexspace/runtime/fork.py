"""Public calls in a forked worker, such as those of `multiprocessing`'s start method `fork`.

Polars starts its threads on first use and cannot start them again, so in a child forked after
that, its queries wait forever. There, a call of ours that reaches one is stopped and run again in
a fresh interpreter. Calls that need no polars, such as queries on loaded vectors, run in place.
"""

import os
import sys
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any, cast

from lexspace.runtime.errors import ResourceError

_POLARS_THREADS = ("polars-0", "async-executor", "tokio")
_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"
_REMEDY = 'start the workers with multiprocessing.get_context("spawn")'

_started_at_fork = _polars_lost = False
_calls: list[object] = []  # in progress, on any thread of a child that has lost polars


class _NeedsPolars(BaseException):
    """Not an `Exception`, which a reader might take for a fault in its file."""


def fork_safe[**Parameters, Result](
    function: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    """Let a module-level function use polars in a forked child."""

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Result:
        if not _polars_lost:
            return function(*arguments, **keywords)
        _calls.append(call)
        try:
            return function(*arguments, **keywords)
        except _NeedsPolars:
            return cast(Result, _run_afresh(partial(call, *arguments, **keywords)))
        finally:
            _calls.pop()

    return call


def _run_afresh(job: "partial[Any]") -> Any:
    """Not through `multiprocessing`, which lets no worker of a `Pool` have children."""
    import pickle
    import subprocess

    try:
        if any(hasattr(each, "__next__") for each in (*job.args, *job.keywords.values())):
            raise TypeError("an iterator cannot be read twice")
        command = [sys.executable, "-c", _SERVE, *sys.path]
        done = subprocess.run(command, input=pickle.dumps(job), stdout=subprocess.PIPE, check=True)
    except (TypeError, AttributeError, pickle.PicklingError, subprocess.SubprocessError) as error:
        raise ResourceError(f"this call cannot use polars after a fork: {_REMEDY}") from error
    result, failure = pickle.loads(done.stdout)
    if failure:
        raise failure from None
    return result


def _serve() -> None:
    import pickle

    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    job = pickle.load(sys.stdin.buffer)
    try:
        pickle.dump((job(), None), pipe)
    except Exception as error:
        pickle.dump((None, error), pipe)
    pipe.flush()


def _before_fork() -> None:
    global _started_at_fork
    _started_at_fork = "polars" in sys.modules
    if _started_at_fork and sys.platform == "linux":  # elsewhere, take an import for a start
        try:
            names = [file.read_text() for file in Path("/proc/self/task").glob("*/comm")]
        except OSError:  # a thread ended meanwhile
            return
        _started_at_fork = any(name.startswith(_POLARS_THREADS) for name in names)


def _in_child() -> None:
    global _polars_lost
    if _polars_lost or not _started_at_fork:
        return
    # Reading, writing, and eager and lazy queries all pass through this one method.
    _polars_lost, frame = True, sys.modules["polars._plr"].PyLazyFrame
    collect = frame.collect

    def collect_unless_ours(*arguments: Any, **keywords: Any) -> Any:
        if _calls:
            raise _NeedsPolars
        return collect(*arguments, **keywords)

    frame.collect = collect_unless_ours


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_in_child)
