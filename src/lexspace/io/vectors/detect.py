"""Recognising a vector format from a file's first bytes, whatever the file is called."""

import codecs
import re
from typing import Literal

from lexspace.io.output import PathName
from lexspace.io.vectors.fasttext import is_fasttext
from lexspace.io.vectors.header import parse_header
from lexspace.io.vectors.text import is_number
from lexspace.runtime.errors import InputError

Format = Literal["safetensors", "word2vec", "word2vec-binary", "glove", "fasttext"]
HEAD_BYTES = 1 << 16
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_OTHER_FILES = {
    b"\x93NUMPY": "a NumPy array has no keys; add them with lexspace convert --keys FILE",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "this is UTF-16 text; save it as UTF-8",
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): (
        "this is a pickle, such as gensim's own format, and loading one can run code; open it in "
        "gensim and call save_word2vec_format, or pass its KeyedVectors to lexspace.load_vectors"
    ),
    b"version https://git-lfs": "this is a Git LFS pointer, not the file; run git lfs pull",
}


def detect_format(head: bytes, path: PathName) -> Format:
    if head[4:9] == b"\0\0\0\0{":
        return "safetensors"
    if is_fasttext(head):
        return "fasttext"
    for marks, problem in _OTHER_FILES.items():
        if head.startswith(marks):  # type: ignore[arg-type]
            raise InputError(problem, path)
    header, body = _split_header(head)
    if header is None:
        return "glove"
    return "word2vec" if _is_text(body, header[1]) else "word2vec-binary"


def looks_like_vectors(head: bytes, path: PathName) -> bool:
    """Stricter than `detect_format`: a numeric edge list or a word count is not vectors."""
    try:
        if detect_format(head, path) not in ("word2vec", "glove"):
            return True
    except InputError:
        return False
    header, body = _split_header(head)
    rows = [fields for line in body.split(b"\n", 20)[:20] if (fields := line.split())]
    if len(head) == HEAD_BYTES and rows:
        rows[-1].pop()  # it may be half a number
    numeric = [row for row in rows if len(row) > 2 and all(map(is_number, row[-2:]))]
    fractional = any(b"." in row[1] and is_number(row[1]) for row in numeric)
    fits_header = header is not None and any(len(row) == header[1] + 1 for row in numeric)
    return 2 * len(numeric) > len(rows) and (fractional or fits_header)


def _split_header(head: bytes) -> tuple[tuple[int, int] | None, bytes]:
    text = head.removeprefix(codecs.BOM_UTF8).lstrip(b"\r\n")
    top, _, body = text.partition(b"\n")
    header = parse_header(top)
    return header, body if header else text


def _is_text(body: bytes, dim: int) -> bool:
    values = body.lstrip(b"\r\n").partition(b"\n")[0].split()[1:]
    if len(values) >= dim >= 3 and all(map(is_number, values[-3:])):
        return True
    if _CONTROL.search(body[:4096]):
        return False
    return not values or is_number(values[-1]) or b"".join(values).isascii()
