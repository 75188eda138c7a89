"""Reading vectors from a file of any format, or from another library's object."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, TypeGuard

import numpy as np

from lexspace.core.entries import Entries
from lexspace.core.provenance import Provenance, ReadReport, Source
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Vocabulary
from lexspace.io import input as files
from lexspace.io.options import VectorReading
from lexspace.io.vectors import interop
from lexspace.io.vectors.collect import Block, Collector, Contents, Reading
from lexspace.io.vectors.detect import detect_format, looks_like_vectors
from lexspace.io.vectors.formats import VECTOR_FORMATS
from lexspace.io.vectors.layout import HEAD_BYTES
from lexspace.runtime.aliases import PathName
from lexspace.runtime.arrays import Floats
from lexspace.runtime.errors import InputError
from lexspace.runtime.imports import resolve
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import option
from lexspace.runtime.progress import note
from lexspace.runtime.threads import blocks

VECTOR_ENDINGS = (".safetensors", ".vec", ".bin")
_ROWS_PER_BLOCK = 4096


def read_vectors(
    source: object, options: VectorReading, mmap: bool = False, keys: Sequence[str] | None = None
) -> Vectors:
    """See `lexspace.load_vectors`. `keys` are for a table that has none."""
    reading = Reading(source if is_path(source) else None, options, keys)
    files.text_decoder(options["encoding"])
    if isinstance(source, Vectors):
        return _select(source, reading)
    if not is_path(source):
        names, matrix, kind = interop.keys_and_matrix(source)
        return _select(collect_arrays(names, matrix, kind, kind), reading)
    format = options["format"] or detect_format(files.peek(source, HEAD_BYTES), source)
    with files.open_input(source) as stream:
        contents = resolve(VECTOR_FORMATS[format].read, __package__)(stream, reading)
        if isinstance(contents, Vectors):
            chosen = _select(contents, reading)
            return chosen if mmap else _unmapped(chosen, stream, source)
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
    limit = reading.options["limit"]
    if reading.options["lang"]:
        contents = _in_memory(vectors.keys, vectors.matrix)
        return _collect(contents, reading, vectors.report.format, vectors.provenance)
    if limit is None or limit >= len(vectors):
        return vectors
    vocabulary = vectors.vocabulary.take(np.arange(limit))
    report = ReadReport(vectors.report.format, limit, partial=True)
    return Vectors(vocabulary, vectors.matrix[:limit], vectors.provenance, report)


def _unmapped(vectors: Vectors, stream: IO[bytes], path: PathName) -> Vectors:
    """The first rows of a mapped matrix, read from its file's `stream`.

    Copying the mapping would be slower, and would hold the pages of both.
    """
    mapping: Any = vectors.matrix
    while mapping is not None and not isinstance(mapping, np.memmap):
        mapping = getattr(mapping, "base", None)
    if mapping is None:
        return vectors
    remedy = f"{option('limit')} reads only the first vectors, and load_vectors can map the file"
    require_memory(vectors.matrix.nbytes, f"Reading {path}", f"{remedy} with mmap=True")
    stream.seek(mapping.offset)
    values = np.fromfile(stream, mapping.dtype, vectors.matrix.size)
    if values.size < vectors.matrix.size:
        raise InputError("the file changed while it was read: try again", path)
    matrix = values.reshape(vectors.matrix.shape)
    usage, entries = vectors.vocabulary.usage, vectors.vocabulary.entries
    vocabulary = replace(
        vectors.vocabulary,
        usage=None if usage is None else usage.copy(),
        entries=entries and Entries({name: a.copy() for name, a in entries.arrays.items()}),
    )
    return Vectors(vocabulary, matrix, vectors.provenance, vectors.report)


def _collect(contents: Contents, reading: Reading, format: str, provenance: Provenance) -> Vectors:
    rows, options = Collector(contents, reading), reading.options
    rows.collect()
    notes = list(reading.notes)
    if repeats := rows.skipped["duplicate key"]:
        notes.append(f"Skipped {repeats:,} rows whose key came earlier; the first is kept.")
    if rows.keys[0].startswith("/c/") and not options["lang"]:
        notes.append(
            f"Keys look like {rows.keys[0]}: {option('lang', 'en')} selects one language's words."
        )
    for message in notes:
        note(f"{reading.path or format}: {message}")
    partial = len(rows.keys) == options["limit"] or options["unicode_errors"] != "strict"
    partial |= bool(options["lang"] or reading.notes)
    report = ReadReport(format, len(rows.keys), dict(rows.skipped), tuple(notes), partial)
    return Vectors(Vocabulary(rows.keys), rows.matrix, provenance, report)
