"""Writing vectors in the format that a path's ending names."""

from itertools import islice
from pathlib import Path

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Vocabulary
from lexspace.io.output import COMPRESSED, check_output, open_output
from lexspace.io.vectors.formats import VECTOR_FORMATS, VectorFileFormat
from lexspace.io.vectors.writing import respelled_keys
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OutputError
from lexspace.runtime.imports import resolve
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import note


def check_vectors_output(path: PathName) -> None:
    """Fail now, not after long work, if vectors cannot be written to `path`."""
    _format_for(path)
    check_output(path)


def write_vectors(vectors: Vectors, path: PathName) -> dict[str, str]:
    """Write vectors, whole or not at all, without a second copy of the matrix.

    Returns the keys that the format cannot hold as they are, each with the spelling written.
    """
    format, vocabulary = _format_for(path), vectors.vocabulary
    if not vectors.matrix.size:
        raise OutputError(f"there are no vectors to write to {path}")
    respelled = respelled_keys(vectors.keys) if format.spaceless else {}
    if respelled:
        vectors = Vectors(Vocabulary([respelled.get(key, key) for key in vectors]), vectors.matrix)
    with open_output(path) as stream:
        resolve(format.write, __package__)(vectors, stream)
    if respelled:
        shown = ", ".join(f"{new!r} for {old!r}" for old, new in islice(respelled.items(), 3))
        note(
            f"{path}: a space is written as _ in {counted(len(respelled), 'keys')}, as in {shown}."
        )
    if (vocabulary.labels or vocabulary.aliases) and format is not VECTOR_FORMATS["safetensors"]:
        note(f"{path} holds keys only; .safetensors also keeps labels and aliases.")
    return respelled


def keeps_all(vectors: Vectors, path: PathName) -> bool:
    """Whether writing `vectors` to `path` keeps all that the file they were read from holds."""
    report, written = vectors.report, _format_for(path)
    read = VECTOR_FORMATS.get(report.format)
    return (
        bool(read and (read.plain or read is written)) and not report.skipped and not report.partial
    )


def _format_for(path: PathName) -> VectorFileFormat:
    name = Path(path)
    is_packed = name.suffix in COMPRESSED
    plain = (name.stem if is_packed else name.name).lower()
    for format in VECTOR_FORMATS.values():
        if plain.endswith(format.endings) and (format.plain or not is_packed):
            return format
    raise OutputError(
        f"cannot tell which format to give {path}: end its name in .safetensors (ours), "
        ".parquet, .bin (word2vec binary), .vec or .txt (word2vec text), .csv or .tsv; "
        "all but the first two may add .gz or .zst"
    )
