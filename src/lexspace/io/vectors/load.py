"""Reading vectors from a file of any format, or from another library's object."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any, TypeAlias, TypeGuard, get_args

import numpy as np

from lexspace.core.provenance import Provenance, ReadReport, Source
from lexspace.core.vectors import Vectors
from lexspace.io import input as files
from lexspace.io.output import PathName
from lexspace.io.vectors import interop
from lexspace.io.vectors.binary import read_binary
from lexspace.io.vectors.collect import Block, Collector, Contents, Reading, UnicodeErrors
from lexspace.io.vectors.detect import HEAD_BYTES, Format, detect_format, looks_like_vectors
from lexspace.io.vectors.fasttext import read_fasttext
from lexspace.io.vectors.native import read_native
from lexspace.io.vectors.text import read_text
from lexspace.runtime.arrays import Floats
from lexspace.runtime.errors import InputError, check_choice
from lexspace.runtime.progress import note
from lexspace.runtime.threads import blocks

VectorSource: TypeAlias = Vectors | PathName | Any  # also gensim's KeyedVectors, or a data frame
VECTOR_ENDINGS = (".safetensors", ".vec", ".bin")
_ROWS_PER_BLOCK = 4096


def load_vectors(
    source: VectorSource,
    *,
    format: Format | None = None,
    limit: int | None = None,
    lang: str | None = None,
    encoding: str = "utf-8",
    unicode_errors: UnicodeErrors = "strict",
) -> Vectors:
    """Read a vector file, compressed or not; or convert a `KeyedVectors` or a data frame.

    The format is recognised from the content. `limit` keeps the first so many vectors. `lang`
    keeps the keys that start `/c/LANG/`, as Numberbatch's do, and strips that. `encoding` and
    `unicode_errors` are for the keys. Of a repeated key the first is kept; `.report` has counts.
    """
    reading = Reading(source if is_path(source) else None, limit, lang, encoding, unicode_errors)
    check_choice("format", format or "glove", get_args(Format))
    if isinstance(source, Vectors):
        return _select(source, reading)
    if not is_path(source):
        keys, matrix, kind = interop.keys_and_matrix(source)
        return _select(collect_arrays(keys, matrix, kind, kind), reading)
    format = format or detect_format(files.peek(source, HEAD_BYTES), source)
    plain_file = None if files.is_compressed(source) else files.locate(source)[0]
    if format == "safetensors":
        if plain_file is None:
            raise InputError("a safetensors file is mapped into memory: unpack it first", source)
        return _select(read_native(plain_file), reading)
    with files.open_input(source) as stream:
        contents = _open(stream, format, reading, plain_file)
        return _collect(contents, reading, format, Provenance((Source(Path(source).name),)))


def collect_arrays(keys: Sequence[str], matrix: Floats, format: str, name: str) -> Vectors:
    """Vectors from a matrix of any number type, checked as the rows of a file are."""
    return _collect(_in_memory(keys, matrix), Reading(None), format, Provenance((Source(name),)))


def holds_vectors(path: PathName) -> bool:
    """Whether `path` is a vector file and not a lexicon. A folder or a missing file is not."""
    try:
        head = files.peek(path, HEAD_BYTES)
    except InputError:
        return False
    return files.plain_name(path).endswith(VECTOR_ENDINGS) or looks_like_vectors(head, path)


def is_path(source: object) -> TypeGuard[PathName]:
    return isinstance(source, str | os.PathLike)


def _open(stream: IO[bytes], format: Format, reading: Reading, plain_file: Path | None) -> Contents:
    if format == "fasttext":
        return read_fasttext(stream, reading, plain_file)
    if format == "word2vec-binary":
        return read_binary(stream, reading)
    return read_text(stream, reading, has_header=format == "word2vec")


def _in_memory(keys: Sequence[str], matrix: Floats) -> Contents:
    parts = (
        Block(
            keys[rows], np.asarray(matrix[rows], np.float32), range(rows.start + 1, rows.stop + 1)
        )
        for rows in blocks(len(keys), _ROWS_PER_BLOCK)
    )
    return Contents(len(keys), matrix.shape[1], parts)


def _select(vectors: Vectors, reading: Reading) -> Vectors:
    """Apply `lang` and `limit` to vectors that are already loaded."""
    if reading.lang:
        contents = _in_memory(vectors.keys, vectors.matrix)
        return _collect(contents, reading, vectors.report.format, vectors.provenance)
    if reading.limit is None or reading.limit >= len(vectors):
        return vectors
    vocabulary = vectors.vocabulary.take(np.arange(reading.limit))
    report = ReadReport(vectors.report.format, reading.limit, partial=True)
    return Vectors(vocabulary, vectors.matrix[: reading.limit], vectors.provenance, report)


def _collect(contents: Contents, reading: Reading, format: str, provenance: Provenance) -> Vectors:
    rows = Collector(contents, reading)
    rows.collect()
    notes = []
    if repeats := rows.skipped["duplicate key"]:
        notes.append(f"Skipped {repeats:,} rows whose key came earlier; the first is kept.")
    if rows.keys[0].startswith("/c/") and not reading.lang:
        notes.append(f"Keys look like {rows.keys[0]}: --lang en selects one language's words.")
    for message in notes:
        note(f"{reading.path or format}: {message}")
    partial = len(rows.keys) == reading.limit or reading.unicode_errors != "strict"
    partial |= bool(reading.lang)
    report = ReadReport(format, len(rows.keys), dict(rows.skipped), tuple(notes), partial)
    return Vectors(rows.keys, rows.matrix, provenance, report)
