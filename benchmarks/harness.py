"""Timing a job beside its rival, each in a fresh process."""

import json
import os
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Call:
    """Python source. `code` is timed after `setup`; `quality` is an expression for a score."""

    code: str
    setup: str = ""
    quality: str = "None"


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
    rival: Call
    ours: Call | None = None
    command: Sequence[str] = ()
    prepare: Callable[[], object] | None = None  # makes input files in the working folder


@dataclass(frozen=True)
class Timing:
    seconds: float
    process_seconds: float
    peak_bytes: int
    quality: float | None = None


_SCRIPT = """\
import json as _json, resource as _resource, time as _time
{setup}
_start = _time.time()
{code}
_end, _peak = _time.time(), _resource.getrusage(_resource.RUSAGE_SELF).ru_maxrss
print()
print(_json.dumps([_start, _end, _peak, {quality}], default=float))
"""


def time_call(call: Call) -> Timing:
    script = _SCRIPT.format(
        setup=textwrap.dedent(call.setup), code=textwrap.dedent(call.code), quality=call.quality
    )
    launched = time.time()
    output, _ = _run([sys.executable, "-c", script])
    start, end, peak, quality = json.loads(output.splitlines()[-1])
    return Timing(end - start, end - launched, peak * 1024, quality)


def time_command(arguments: Sequence[str]) -> Timing:
    launched = time.time()
    _, peak = _run([sys.executable, "-m", "lexspace", *arguments])
    seconds = time.time() - launched
    return Timing(seconds, seconds, peak)


def _run(command: list[str]) -> tuple[str, int]:
    """A process's output and its peak resident memory in bytes."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)}
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise RuntimeError(f"{command[1:]} failed:\n{errors.read()[-2000:]}")
        return output.read(), usage.ru_maxrss * 1024
