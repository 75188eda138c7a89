"""word2vec binary: a `count dim` line, then for each row its key, a space and float32 values."""

from collections.abc import Iterator
from typing import IO

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lexspace.io.vectors.collect import MAX_KEY_BYTES, BadRecord, Block, Contents, Reading
from lexspace.io.vectors.header import require_header
from lexspace.io.vectors.writing import row_blocks, word2vec_keys
from lexspace.vectors import Vectors

_CHUNK_BYTES = 1 << 20


def read_binary(stream: IO[bytes], reading: Reading) -> Contents:
    count, dim = require_header(stream.readline(100), reading)
    return Contents(count, dim, _blocks(stream, dim))


def write_binary(vectors: Vectors, stream: IO[bytes]) -> None:
    keys = word2vec_keys(vectors)
    stream.write(f"{len(vectors)} {vectors.dim}\n".encode())
    for rows in row_blocks(vectors):
        # Viewed as one opaque item each, the rows become bytes in a single call.
        values = vectors.matrix[rows].astype("<f4", copy=False).view(f"V{4 * vectors.dim}")
        parts = [b"\n"] * (3 * len(values))
        parts[0::3] = [f"{key} ".encode() for key in keys[rows]]
        parts[1::3] = values.ravel().tolist()
        stream.write(b"".join(parts))


def _blocks(stream: IO[bytes], dim: int) -> Iterator[Block]:
    size, row, rest = 4 * dim, 1, b""
    while chunk := stream.read(max(_CHUNK_BYTES, size)):
        buffer = rest + chunk
        keys, starts, position = [], [], 0
        last_start = len(buffer) - size
        while 0 < (start := buffer.find(b" ", position) + 1) <= last_start:
            keys.append(buffer[position : start - 1].lstrip(b"\n"))
            starts.append(start)
            position = start + size
        if keys:
            records = sliding_window_view(np.frombuffer(buffer, np.uint8), size)[starts]
            yield Block(keys, records.view("<f4"), range(row, row + len(keys)))
        row, rest = row + len(keys), buffer[position:]
        if len(rest) > size + MAX_KEY_BYTES:
            raise BadRecord(f"no key ends within {MAX_KEY_BYTES:,} bytes; the file is damaged", row)
    if rest.strip():
        raise BadRecord("the file ends inside this row; it is cut, so fetch it again", row)
