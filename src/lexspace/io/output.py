"""Output that is written whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexspace.io.guard import record_output
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OutputError
from lexspace.runtime.paths import expand_home

unfinished: set[Path] = set()  # for a forced exit to remove
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


def check_output(path: PathName) -> Path:
    """Fail now, not after long work, if `path` cannot be written or is an input of the run."""
    target = Path(os.path.realpath(expand_home(path)))
    try:
        target.stat()
    except FileNotFoundError, NotADirectoryError:
        pass
    except OSError as error:  # the name is too long, or a folder may not be entered
        raise OutputError(f"cannot write {path}: {error.strerror}; choose another name") from error
    if target.is_dir():
        raise OutputError(f"{path} is a folder: give a file name")
    if target.exists() and not target.is_file():
        raise OutputError(f"{path} is not a regular file: give a file name")
    if not target.parent.is_dir():
        raise OutputError(f"cannot write {path}: the folder {Path(path).parent} does not exist")
    if not os.access(target.parent, os.W_OK) or (
        target.exists() and not os.access(target, os.W_OK)
    ):
        raise OutputError(f"cannot write {path}: it is read-only; choose another place")
    record_output(target, str(path))
    return target


def check_outputs(*paths: PathName | None) -> None:
    """`check_output` for each path that is given. No two may be the same file."""
    targets = set()
    for path in filter(None, paths):
        if (target := check_output(path)) in targets:
            raise OutputError(f"{path} is named for two outputs: give each its own file")
        targets.add(target)


@contextmanager
def atomic_path(path: PathName) -> Iterator[Path]:
    """Yield a hidden sibling with the same ending, and move it to `path` on success."""
    target = check_output(path)
    # A name may have 255 bytes, or 143 on eCryptfs, and a letter takes up to four.
    partial = target.with_name(f".partial-{os.urandom(4).hex()}-{target.name[-30:]}")
    unfinished.add(partial)
    try:
        partial.touch(exist_ok=False)
        # Some writers replace the file with a private one, so the mode is set afterwards.
        mode = (target if target.exists() else partial).stat().st_mode
        partial.chmod(0o600)
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.chmod(mode)
        partial.replace(target)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        partial.unlink(missing_ok=True)
        unfinished.discard(partial)


@contextmanager
def open_output(path: PathName) -> Iterator[IO[bytes]]:
    """An atomic binary stream, compressed if the name ends in `.gz`, `.zst` or the like."""
    with atomic_path(path) as partial:
        if Path(path).suffix.lower() in COMPRESSED:
            from xopen import xopen

            stream = xopen(partial, "wb", threads=0, format=Path(path).suffix[1:].lower())
        else:
            stream = partial.open("wb")
        with stream:
            yield stream


def write_blocks(path: PathName, blocks: Iterable[bytes]) -> None:
    with open_output(path) as stream:
        stream.writelines(blocks)
