"""The `count dim` line that starts a word2vec file."""

import codecs
import re

from lexspace.io.vectors.collect import MAX_DIM, Reading
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option

# Not after a tab: that is the heading of a data frame with two columns.
_HEADER = re.compile(rb" *(\d{1,18})[ \t]+(\d{1,18})\s*")


def parse_header(line: bytes) -> tuple[int, int] | None:
    found = _HEADER.fullmatch(line)
    return (int(found[1]), int(found[2])) if found else None


def require_header(line: bytes, reading: Reading) -> tuple[int, int]:
    header = parse_header(line)
    if header is None:
        problem = f"a word2vec file starts with its count and dimensions; check {option('format')}"
        raise InputError(problem, reading.path, 1)
    check_dim(header[1], reading)
    return header


def check_dim(dim: int, reading: Reading) -> None:
    if not 1 <= dim <= MAX_DIM:
        problem = f"vectors must have from 1 to {MAX_DIM:,} dimensions, not {dim:,}"
        raise InputError(problem, reading.path, 1)


def split_header(head: bytes) -> tuple[tuple[int, int] | None, bytes]:
    text = head.removeprefix(codecs.BOM_UTF8).lstrip(b"\r\n")
    top, _, body = text.partition(b"\n")
    header = parse_header(top)
    return header, body if header else text


def has_header(head: bytes) -> bool:
    return split_header(head)[0] is not None
