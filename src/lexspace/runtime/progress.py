"""Notes and progress bars. The library is silent outside `show_progress()`."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from lexspace.runtime.messages import printable, readable

_log = logging.getLogger("lexspace")
_drawing_bars = False


def note(message: str) -> None:
    """Tell the user something worth knowing, at level INFO of the `lexspace` logger."""
    _log.info(readable(message))


@contextmanager
def without_notes() -> Iterator[None]:
    """Keep the notes of inner steps from the user, who asked for something else."""
    level = _log.level
    _log.setLevel(logging.WARNING)
    try:
        yield
    finally:
        _log.setLevel(level)


class _NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time: a live bar replaces sys.stderr to keep notes above itself.
        with suppress(OSError):  # a full log is no reason to lose the work
            print(record.getMessage(), file=sys.stderr, flush=True)


@contextmanager
def show_progress() -> Iterator[None]:
    """Print notes to standard error within the block, and progress bars if it is a terminal."""
    global _drawing_bars
    handler, level, was_drawing = _NoteHandler(), _log.level, _drawing_bars
    _log.addHandler(handler)
    _log.setLevel(logging.INFO)
    _drawing_bars = sys.stderr.isatty()
    try:
        yield
    finally:
        _drawing_bars = was_drawing
        _log.setLevel(level)
        _log.removeHandler(handler)


@contextmanager
def track(label: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Show a bar for one stage; yields the function that advances it. Inner stages show none."""
    global _drawing_bars
    if not _drawing_bars:
        yield lambda amount: None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    _drawing_bars = False
    try:
        with bar:
            task = bar.add_task(printable(label), total=total)
            yield lambda amount: bar.advance(task, amount)
    finally:
        _drawing_bars = True
