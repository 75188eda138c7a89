"""Our own format: a safetensors file, specified in docs/vector-files.md."""

import json
import struct
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from lexspace.core.entries import ARRAY_TYPES, OPTIONAL_ARRAYS, Arrays, Entries
from lexspace.core.provenance import Provenance, ReadReport
from lexspace.core.usage import COLUMNS
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Alias, Vocabulary
from lexspace.io.vectors.collect import Reading
from lexspace.io.vectors.writing import row_blocks
from lexspace.runtime.errors import InputError

FORMAT = "lexspace"
VERSION = 2
_HEADER_SIZE = struct.Struct("<Q")
_MATRIX_ALIGNMENT = 64
_PARTS = ("keys", "labels", "aliases", "retired", "inflections", "provenance")  # in every file
_TYPES = {"F32": "<f4", "I32": "<i4", "U8": "|u1", "I8": "|i1"}


def is_native(head: bytes) -> bool:
    return head[4:9] == b"\0\0\0\0{"


def read_native(stream: IO[bytes], reading: Reading) -> Vectors:
    """Read the vocabulary and map the arrays: their pages are read when they are used."""
    if (path := reading.plain_file) is None:
        raise InputError("a safetensors file is mapped into memory: unpack it first", reading.path)
    try:
        with safe_open(path, framework="numpy") as file:
            _check_version(file.metadata() or {}, path)
            names = [*_PARTS, *{"languages"}.intersection(file.keys())]
            parts = {name: json.loads(file.get_tensor(name).tobytes()) for name in names}
        arrays = _map_arrays(path)
        vocabulary, matrix = _vocabulary(parts, arrays), arrays["vectors"]
        if matrix.dtype != np.float32 or matrix.ndim != 2:
            raise ValueError("its vectors are not a float32 matrix")
        provenance = Provenance.from_dict(parts["provenance"])
        if len(matrix) != len(vocabulary):
            raise ValueError(f"{len(vocabulary):,} keys for {len(matrix):,} rows")
    except InputError:
        raise
    except (SafetensorError, ValueError, LookupError, TypeError, RecursionError) as error:
        problem = f"the file is cut or damaged ({error}); copy or make it again"
        raise InputError(problem, path) from error
    return Vectors(vocabulary, matrix, provenance, ReadReport("safetensors", len(matrix)))


def write_native(vectors: Vectors, stream: IO[bytes]) -> None:
    # The library's writer is one call that neither shows progress nor answers Ctrl-C.
    texts = {n: np.frombuffer(_json_bytes(v), np.uint8) for n, v in _parts(vectors).items()}
    # Wider types come first, so that each array is aligned.
    rest = sorted((texts | _arrays(vectors.vocabulary)).items(), key=lambda each: -each[1].itemsize)
    stream.write(_header({"vectors": vectors.matrix, **dict(rest)}))
    for rows in row_blocks(vectors):
        stream.write(vectors.matrix[rows].astype("<f4", copy=False).data)
    for _, array in rest:
        stream.write(array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes())


def _header(arrays: Arrays) -> bytes:
    """The version is the lowest that has all the arrays, for the sake of older releases."""
    version = VERSION if arrays.keys() & {"usage", "entries.ids"} else 1
    header: dict[str, Any] = {"__metadata__": {"format": FORMAT, "version": str(version)}}
    names, end = {code[1:]: name for name, code in _TYPES.items()}, 0
    for name, array in arrays.items():
        offsets, end = [end, end + array.nbytes], end + array.nbytes
        header[name] = {"dtype": names[array.dtype.str[1:]], "shape": array.shape}
        header[name]["data_offsets"] = offsets
    text = _json_bytes(header)
    text += b" " * (-(_HEADER_SIZE.size + len(text)) % _MATRIX_ALIGNMENT)
    return _HEADER_SIZE.pack(len(text)) + text


def _arrays(vocabulary: Vocabulary) -> dict[str, NDArray[Any]]:
    entries = vocabulary.entries.arrays if vocabulary.entries else {}
    usage = {} if vocabulary.usage is None else {"usage": vocabulary.usage}
    return usage | {f"entries.{name}": array for name, array in entries.items()}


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


def _vocabulary(parts: dict[str, Any], arrays: Arrays) -> Vocabulary:
    keys, labels = parts["keys"], dict(parts["labels"])
    aliases = list(map(Alias._make, parts["aliases"]))
    if not isinstance(keys, list) or set(map(type, keys)) - {str}:
        raise ValueError("a key is not text")
    rows = [*labels, *(alias.row for alias in aliases)]
    if rows and not 0 <= min(rows) <= max(rows) < len(keys):
        raise ValueError("a label or alias names a row that is not there")
    usage, entries = arrays.get("usage"), None
    if usage is not None and (usage.shape != (len(keys), len(COLUMNS)) or usage.dtype != "f4"):
        raise ValueError("its counts do not fit its keys")
    if "entries.ids" in arrays:
        arrays = {f"entries.{n}": np.empty(0, ARRAY_TYPES[n]) for n in OPTIONAL_ARRAYS} | {**arrays}
        columns = {name: arrays[f"entries.{name}"] for name in ARRAY_TYPES}
        if any(each.dtype != ARRAY_TYPES[n] or each.ndim != 1 for n, each in columns.items()):
            raise ValueError("its entries are of the wrong type")
        entries = Entries(columns)
    retired, inflections = dict(parts["retired"]), dict(parts["inflections"])
    languages = tuple(map(str, parts.get("languages", ())))
    return Vocabulary(keys, labels, aliases, retired, inflections, languages, usage, entries)


def _map_arrays(path: Path) -> Arrays:
    # The library has validated the header, but would copy the tensors.
    with path.open("rb") as stream:
        (size,) = _HEADER_SIZE.unpack(stream.read(_HEADER_SIZE.size))
        header = json.loads(stream.read(size))
    # Copy-on-write: a caller may change rows in memory, and never changes the file.
    start, arrays = _HEADER_SIZE.size + size, {}
    for name, entry in header.items():
        if name in ("vectors", "usage") or name.startswith("entries."):
            kind, shape = _TYPES.get(entry["dtype"]), tuple(entry["shape"])
            if kind is None:
                raise ValueError(f"its {name} are not a float32 matrix")
            offset = start + entry["data_offsets"][0]
            mapped = (
                np.memmap(path, kind, "c", offset, shape) if all(shape) else np.empty(shape, kind)
            )
            arrays[name] = mapped if name == "vectors" else np.asarray(mapped)
    return arrays


def _json_bytes(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_plain)
    return text.encode("utf-8", "backslashreplace")  # a lone surrogate becomes its JSON escape


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)
