"""What the writers share: checked blocks of rows, and keys as word2vec files can hold them."""

import re
from collections.abc import Iterator

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.runtime.errors import OutputError
from lexspace.runtime.progress import note, track
from lexspace.runtime.threads import blocks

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


def word2vec_keys(vectors: Vectors) -> list[str]:
    """The keys with `_` for each blank, since a blank ends a key in these formats."""
    keys = list(vectors.keys)
    joined = "".join(keys)
    remedy = "write .safetensors, which holds any key"
    if "" in keys:
        raise OutputError(f"word2vec files cannot hold an empty key: {remedy}")
    try:
        joined.encode()
    except UnicodeEncodeError as error:
        raise OutputError(f"a key holds {joined[error.start]!r}, not UTF-8: {remedy}") from error
    if any(blank in joined for blank in " \t\n\r\v\f"):
        keys = [
            key.replace(" ", "_") if key.isprintable() else _BLANK.sub("_", key) for key in keys
        ]
    if len(set(keys)) < len(keys):
        first: dict[str, str] = {}
        for key, written in zip(vectors.keys, keys, strict=True):
            if written in first:
                raise OutputError(
                    f"the keys {first[written]!r} and {key!r} would both be written as "
                    f"{written!r}: {remedy}"
                )
            first[written] = key
    if vectors.vocabulary.labels or vectors.vocabulary.aliases:
        note("word2vec files hold keys only; .safetensors also keeps labels and aliases.")
    return keys
