"""Timing a job beside its rival, each in a fresh process. Linux only: memory is read in /proc."""

import json
import multiprocessing
import os
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

_REPEAT_UNDER_SECONDS, _REPEATS = 1.5, 2


@dataclass(frozen=True)
class Call:
    """Python source. `code` is timed after `setup`; `quality` is an expression for a score.

    A rival that is too slow for the whole input gets a share, and `scale` makes up for that.
    """

    code: str
    setup: str = ""
    quality: str = "None"
    scale: float = 1


@dataclass(frozen=True)
class Job:
    """One row of the table.

    `ours` is compared with the rival's `code`. `command` (the arguments of `lexspace`) is
    compared with the rival's whole process up to the end of `code`, so both must then start
    from the same files and leave the same result.
    """

    name: str
    size: str
    rival_name: str
    rival: Call | None
    ours: Call | None = None
    command: Sequence[str] = ()
    prepare: Callable[[], object] | None = None  # makes input files in the working folder


@dataclass(frozen=True)
class Timing:
    seconds: float
    process_seconds: float
    peak_bytes: int
    quality: float | None = None


# VmHWM, because ru_maxrss starts at the size of the parent process.
_SCRIPT = """\
import time as _time
{setup}
_start = _time.time()
{code}
_end = _time.time()
_peak = 1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
import json as _json
print()
print(_json.dumps([_start, _end, _peak, {quality}], default=float))
"""


def prepare(job: Job) -> None:
    """In a child, so that this process stays small and idle."""
    if job.prepare:
        child = multiprocessing.get_context("fork").Process(target=job.prepare)
        child.start()
        child.join()
        if child.exitcode:
            raise RuntimeError(f"the inputs of {job.name} could not be made")


def time_call(call: Call) -> Timing:
    """A process that is over in moments is run again, and the faster counts."""
    timings = [_time_once(call)]
    if timings[0].process_seconds < _REPEAT_UNDER_SECONDS:
        timings += [_time_once(call) for _ in range(_REPEATS - 1)]
    return min(timings, key=lambda timing: timing.seconds)


def time_command(arguments: Sequence[str]) -> Timing:
    code = f"""
        import sys
        sys.argv = ["lexspace", *{list(arguments)!r}]
        from lexspace.cli import main
        try:
            main()
        except SystemExit as exit:
            assert not exit.code
    """
    return time_call(Call(code))


def _time_once(call: Call) -> Timing:
    script = _SCRIPT.format(
        setup=textwrap.dedent(call.setup), code=textwrap.dedent(call.code), quality=call.quality
    )
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)}
    launched = time.time()
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, env=environment)
    if done.returncode:
        raise RuntimeError(f"this failed:\n{script}\n{done.stderr.decode()[-2000:]}")
    start, end, peak, quality = json.loads(done.stdout.splitlines()[-1])
    return Timing((end - start) * call.scale, end - launched, peak, quality)
