"""Recognising a vector format from a file's first bytes, whatever the file is called."""

import codecs

from lexspace.io.vectors.formats import VECTOR_FORMATS
from lexspace.io.vectors.header import split_header
from lexspace.io.vectors.layout import HEAD_BYTES, find_layout
from lexspace.io.vectors.parquet import holds_parquet_vectors
from lexspace.io.vectors.text import is_number
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError
from lexspace.runtime.imports import resolve
from lexspace.runtime.messages import option

_OTHER_FILES = {
    b"\x93NUMPY": "a NumPy array has no keys; `convert` adds them from the file that {keys} names",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "this is UTF-16 text; save it as UTF-8",
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): (
        "this is a pickle, such as gensim's own format, and loading one can run code; open it in "
        "gensim and call save_word2vec_format, or pass its KeyedVectors to lexspace.load_vectors"
    ),
    b"version https://git-lfs": "this is a Git LFS pointer, not the file; run git lfs pull",
}


def detect_format(head: bytes, path: PathName) -> str:
    for name, format in VECTOR_FORMATS.items():
        if format.recognise and resolve(format.recognise, __package__)(head):
            return name
    for marks, problem in _OTHER_FILES.items():
        if head.startswith(marks):  # type: ignore[arg-type]
            raise InputError(problem.format(keys=option("keys")), path)
    return "glove"


def looks_like_vectors(head: bytes, path: PathName) -> bool:
    """Stricter than `detect_format`: a numeric edge list or a word count is not vectors."""
    try:
        format = detect_format(head, path)
    except InputError:
        return False
    if format == "parquet":
        return holds_parquet_vectors(path)
    if format in ("csv", "tsv"):
        return bool((layout := find_layout(head)) and layout.is_certain)
    if format not in ("word2vec", "glove"):
        return True
    header, body = split_header(head)
    rows = [fields for line in body.split(b"\n", 20)[:20] if (fields := line.split())]
    if len(head) == HEAD_BYTES and rows and body.count(b"\n") < 20:
        rows[-1].pop()  # it may be half a number
    numeric = [row for row in rows if len(row) > 2 and all(map(is_number, row[-2:]))]
    fractional = any(b"." in row[1] and is_number(row[1]) for row in numeric)
    fits_header = header is not None and any(len(row) == header[1] + 1 for row in numeric)
    return 2 * len(numeric) > len(rows) and (fractional or fits_header)
