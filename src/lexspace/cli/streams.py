"""Standard streams that are closed, full, or in an encoding that lacks some letters."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lexspace.runtime.messages import printable

_DRAWING = str.maketrans({"│": "|", "├": "|", "└": "`", "─": "-", "→": "->", "…": "..."})


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    """Draw a tree's lines in ASCII, and escape any other character that the encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(_DRAWING)
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Within the block any text can be printed, and a failed write exits with a message."""
    # Python sets a closed stream to None. A write to this stand-in fails, as it should.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    codecs.register_error("lexspace", _in_ascii)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="lexspace")
    try:
        yield
    except OSError as error:  # from printing help, say; commands report their own files
        sys.exit(printable(f"Error: {error}"))
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # Python would try again on exit, and print the exception
                with suppress(OSError):
                    stream.close()
