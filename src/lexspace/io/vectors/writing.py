"""What the writers share: checked blocks of rows, and keys as text files can hold them."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.runtime.errors import OutputError
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks

ANY_KEY = "write .safetensors, which holds any key"
_BLOCK_BYTES = 4 << 20
_BLANK = re.compile(r"[ \t\n\r\v\f]")


def row_blocks(vectors: Vectors) -> Iterator[slice]:
    """Slices that cover the rows, with a progress bar. A value that is not finite is refused."""
    with track("Writing", len(vectors)) as advance:
        for rows in blocks(len(vectors), max(1, _BLOCK_BYTES // (4 * vectors.dim))):
            finite = np.isfinite(vectors.matrix[rows])
            if not finite.all():
                key = vectors.keys[rows.start + int(finite.all(axis=1).argmin())]
                raise OutputError(f"the vector of {key!r} holds nan or inf: correct or drop it")
            yield rows
            advance(rows.stop - rows.start)


def check_keys(keys: Sequence[str], forbidden: str = "") -> None:
    """Refuse a key that is empty, is not UTF-8 or holds one of the `forbidden` characters."""
    joined = "".join(keys)
    if "" in keys:
        raise OutputError(f"this format cannot hold an empty key: {ANY_KEY}")
    try:
        joined.encode()
    except UnicodeEncodeError as error:
        raise OutputError(f"a key holds {joined[error.start]!r}, not UTF-8: {ANY_KEY}") from error
    for character in filter(joined.__contains__, forbidden):
        key = next(key for key in keys if character in key)
        raise OutputError(f"this format cannot hold the key {key[:60]!r}: {ANY_KEY}")


def respelled_keys(keys: Sequence[str]) -> dict[str, str]:
    """Each key that holds a blank, with `_` in its place. No two keys may become the same."""
    check_keys(keys)
    joined = "".join(keys)
    if not any(blank in joined for blank in " \t\n\r\v\f"):
        return {}
    first: dict[str, str] = {}
    for key in keys:
        written = key.replace(" ", "_") if key.isprintable() else _BLANK.sub("_", key)
        if first.setdefault(written, key) != key:
            raise OutputError(
                f"the keys {first[written]!r} and {key!r} would both be written as "
                f"{written!r}: {ANY_KEY}"
            )
    return {key: written for written, key in first.items() if key != written}
