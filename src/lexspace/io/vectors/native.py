"""Our own format: a safetensors file, specified in docs/vector-files.md."""

import json
import struct
from pathlib import Path
from typing import IO, Any

import numpy as np
from safetensors import SafetensorError, safe_open

from lexspace.core.provenance import Provenance, ReadReport
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Alias, Vocabulary
from lexspace.io.vectors.collect import Reading
from lexspace.io.vectors.writing import row_blocks
from lexspace.runtime.errors import InputError

FORMAT = "lexspace"
VERSION = 1
_HEADER_SIZE = struct.Struct("<Q")
_MATRIX_ALIGNMENT = 64
_PARTS = ("keys", "labels", "aliases", "retired", "inflections", "provenance")  # in every file


def is_native(head: bytes) -> bool:
    return head[4:9] == b"\0\0\0\0{"


def read_native(stream: IO[bytes], reading: Reading) -> Vectors:
    """Read the vocabulary and map the matrix: its pages are read when they are used."""
    if (path := reading.plain_file) is None:
        raise InputError("a safetensors file is mapped into memory: unpack it first", reading.path)
    try:
        with safe_open(path, framework="numpy") as file:
            _check_version(file.metadata() or {}, path)
            names = [*_PARTS, *{"languages"}.intersection(file.keys())]
            parts = {name: json.loads(file.get_tensor(name).tobytes()) for name in names}
        vocabulary, matrix = _vocabulary(parts), _map_matrix(path)
        provenance = Provenance.from_dict(parts["provenance"])
        if len(matrix) != len(vocabulary):
            raise ValueError(f"{len(vocabulary):,} keys for {len(matrix):,} rows")
    except InputError:
        raise
    except (SafetensorError, ValueError, LookupError, TypeError, RecursionError) as error:
        problem = f"the file is cut or damaged ({error}); copy or make it again"
        raise InputError(problem, path) from error
    return Vectors(vocabulary, matrix, provenance, ReadReport("safetensors", len(matrix)))


def _frame(vectors: Vectors) -> tuple[bytes, bytes]:
    """The bytes that go before and after the matrix's own."""
    parts = {name: _json_bytes(value) for name, value in _parts(vectors).items()}
    end = vectors.matrix.nbytes
    header: dict[str, Any] = {
        "__metadata__": {"format": FORMAT, "version": str(VERSION)},
        "vectors": {"dtype": "F32", "shape": vectors.matrix.shape, "data_offsets": [0, end]},
    }
    for name, part in parts.items():
        header[name] = {"dtype": "U8", "shape": [len(part)], "data_offsets": [end, end + len(part)]}
        end += len(part)
    text = _json_bytes(header)
    text += b" " * (-(_HEADER_SIZE.size + len(text)) % _MATRIX_ALIGNMENT)
    return _HEADER_SIZE.pack(len(text)) + text, b"".join(parts.values())


def write_native(vectors: Vectors, stream: IO[bytes]) -> None:
    # The library's writer is one call that neither shows progress nor answers Ctrl-C.
    before, after = _frame(vectors)
    stream.write(before)
    for rows in row_blocks(vectors):
        stream.write(vectors.matrix[rows].astype("<f4", copy=False).data)
    stream.write(after)


def _check_version(metadata: dict[str, str], path: Path) -> None:
    if metadata.get("format") != FORMAT:
        raise InputError(
            "this safetensors file was not written by lexspace, so its rows have no keys; "
            "in Python, lexspace.Vectors(keys, matrix) joins a word list to a matrix",
            path,
        )
    if int(metadata["version"]) > VERSION:
        raise InputError(
            f"the file has format version {metadata['version']} and this lexspace reads up to "
            f"version {VERSION}: upgrade lexspace",
            path,
        )


def _parts(vectors: Vectors) -> dict[str, Any]:
    vocabulary = vectors.vocabulary
    return {
        "keys": list(vocabulary.keys),
        "labels": [[row, label] for row, label in vocabulary.labels.items()],
        "aliases": list(vocabulary.aliases),
        "retired": dict(vocabulary.retired),
        "inflections": dict(vocabulary.inflections),
        "provenance": vectors.provenance.to_dict(),
        **({"languages": vocabulary.languages} if vocabulary.languages else {}),
    }


def _vocabulary(parts: dict[str, Any]) -> Vocabulary:
    keys, labels = parts["keys"], dict(parts["labels"])
    aliases = list(map(Alias._make, parts["aliases"]))
    if not isinstance(keys, list) or set(map(type, keys)) - {str}:
        raise ValueError("a key is not text")
    rows = [*labels, *(alias.row for alias in aliases)]
    if rows and not 0 <= min(rows) <= max(rows) < len(keys):
        raise ValueError("a label or alias names a row that is not there")
    vocabulary = Vocabulary(
        keys, labels, aliases, dict(parts["retired"]), dict(parts["inflections"])
    )
    return vocabulary.in_languages(parts.get("languages", ()))


def _map_matrix(path: Path) -> np.ndarray[Any, Any]:
    # The library has validated the header, but would copy the tensor.
    with path.open("rb") as stream:
        (size,) = _HEADER_SIZE.unpack(stream.read(_HEADER_SIZE.size))
        entry = json.loads(stream.read(size))["vectors"]
    if entry["dtype"] != "F32" or len(entry["shape"]) != 2:
        raise ValueError("its vectors are not a float32 matrix")
    offset = _HEADER_SIZE.size + size + entry["data_offsets"][0]
    # Copy-on-write: a caller may change rows in memory, and never changes the file.
    return np.memmap(path, "<f4", "c", offset, tuple(entry["shape"]))


def _json_bytes(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_plain)
    return text.encode("utf-8", "backslashreplace")  # a lone surrogate becomes its JSON escape


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)
