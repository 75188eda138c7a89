"""word2vec binary: a `count dim` line, then for each row its key, a space and float32 values."""

import re
from collections.abc import Iterator
from typing import IO

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lexspace.core.vectors import Vectors
from lexspace.io.vectors.collect import MAX_KEY_BYTES, BadRecord, Block, Contents, Reading
from lexspace.io.vectors.header import require_header, split_header
from lexspace.io.vectors.text import is_number
from lexspace.io.vectors.writing import row_blocks

_CHUNK_BYTES = 1 << 20
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def is_binary(head: bytes) -> bool:
    """Whether there is a header, and what follows it is not text."""
    header, body = split_header(head)
    line = body.lstrip(b"\r\n").partition(b"\n")[0]
    values = line.split()[1:]
    if not header or (len(values) >= header[1] >= 3 and all(map(is_number, values[-3:]))):
        return False
    if _CONTROL.search(body[:4096]):
        return True
    if not values or is_number(values[-1]):
        return False
    is_record = len(values) < header[1] and len(line.partition(b" ")[2]) == 4 * header[1]
    return is_record or not b"".join(values).isascii()


def read_binary(stream: IO[bytes], reading: Reading) -> Contents:
    count, dim = require_header(stream.readline(100), reading)
    return Contents(count, dim, _blocks(stream, dim))


def write_binary(vectors: Vectors, stream: IO[bytes]) -> None:
    stream.write(f"{len(vectors)} {vectors.dim}\n".encode())
    for rows in row_blocks(vectors):
        # Viewed as one opaque item each, the rows become bytes in a single call.
        values = vectors.matrix[rows].astype("<f4", copy=False).view(f"V{4 * vectors.dim}")
        parts = [b"\n"] * (3 * len(values))
        parts[0::3] = [f"{key} ".encode() for key in vectors.keys[rows]]
        parts[1::3] = values.ravel().tolist()
        stream.write(b"".join(parts))


def _blocks(stream: IO[bytes], dim: int) -> Iterator[Block]:
    size, row, rest = 4 * dim, 1, b""
    # The last choice takes an unfinished record whole, so no search starts again within it.
    record = re.compile(rb"([^ ]*+ ).{%d}|.+" % size, re.DOTALL)
    while chunk := stream.read(max(_CHUNK_BYTES, size)):
        rest += chunk
        if leads := list(filter(None, record.findall(rest))):
            ends = np.cumsum(np.fromiter(map(len, leads), np.int64) + size)
            values = sliding_window_view(np.frombuffer(rest, np.uint8), size)[ends - size]
            keys = [lead.lstrip(b"\n")[:-1] for lead in leads]
            yield Block(keys, values.view("<f4"), range(row, row + len(keys)))
            row, rest = row + len(keys), rest[ends[-1] :]
        if len(rest) > size + MAX_KEY_BYTES:
            raise BadRecord(f"no key ends within {MAX_KEY_BYTES:,} bytes; the file is damaged", row)
    if rest.strip():
        raise BadRecord("the file ends inside this row; it is cut, so fetch it again", row)
