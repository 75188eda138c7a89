"""The rule that no run overwrites its own input.

Every reader reports the files that it opens, and every writer its output. Files are compared by
device and inode, so another spelling, a symbolic link or a hard link is the same file.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OutputError
from lexspace.runtime.paths import expand_home

_FileId = tuple[int, int]


class _Files:
    def __init__(self) -> None:
        self.inputs: set[_FileId] = set()
        self.outputs: dict[_FileId, str] = {}  # with the user's name for each
        self.replaceable: set[_FileId] = set()

    def check(self) -> None:
        for file in self.inputs & self.outputs.keys() - self.replaceable:
            raise OutputError(
                f"writing {self.outputs[file]} would destroy an input: choose another name"
            )


_run: ContextVar[_Files | None] = ContextVar("lexspace_files", default=None)


@contextmanager
def one_run() -> Iterator[None]:
    """Hold one command or Python call to the rule. An inner run is part of the outer one."""
    token = _run.set(_run.get() or _Files())
    try:
        yield
    finally:
        _run.reset(token)


def record_input(file: Path) -> None:
    if files := _run.get():
        files.inputs |= _identity(file)
        files.check()


def record_output(file: Path, name: str) -> None:
    if files := _run.get():
        files.outputs |= dict.fromkeys(_identity(file), name)
        files.check()


def allow_replacing(file: PathName, holds_all: bool) -> None:
    """Say whether the run's result holds all that this input does, and so may replace it."""
    if files := _run.get():
        update = files.replaceable.update if holds_all else files.replaceable.difference_update
        update(_identity(file))


def _identity(file: PathName) -> set[_FileId]:
    """Empty if the file is not there yet, or is a member of a zip."""
    with suppress(OSError):
        status = expand_home(file).stat()
        return {(status.st_dev, status.st_ino)}
    return set()
