"""Writing vectors in the format that a path's ending names."""

from pathlib import Path

from lexspace.core.vectors import Vectors
from lexspace.io.output import check_output, open_output
from lexspace.io.vectors.formats import VECTOR_FORMATS, VectorFileFormat
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OutputError
from lexspace.runtime.imports import resolve

_COMPRESSIONS = (".gz", ".bz2", ".xz")


def check_vectors_output(path: PathName) -> None:
    """Fail now, not after long work, if vectors cannot be written to `path`."""
    _format_for(path)
    check_output(path)


def write_vectors(vectors: Vectors, path: PathName) -> None:
    """Write vectors, whole or not at all, without a second copy of the matrix.

    `.safetensors` is our format, and keeps any key, labels, aliases and provenance. `.bin` is
    word2vec binary, and `.vec` and `.txt` word2vec text; each may add `.gz`, `.bz2` or `.xz`.
    """
    write = resolve(_format_for(path).write, __package__)
    if not vectors.matrix.size:
        raise OutputError(f"there are no vectors to write to {path}")
    with open_output(path) as stream:
        write(vectors, stream)


def keeps_all(vectors: Vectors, path: PathName) -> bool:
    """Whether writing `vectors` to `path` keeps all that the file they were read from holds."""
    report, written = vectors.report, _format_for(path)
    read = VECTOR_FORMATS.get(report.format)
    return (
        bool(read and (read.plain or read is written)) and not report.skipped and not report.partial
    )


def _format_for(path: PathName) -> VectorFileFormat:
    name = Path(path)
    is_packed = name.suffix in _COMPRESSIONS  # the compressor goes by a lower-case ending only
    plain = (name.stem if is_packed else name.name).lower()
    for format in VECTOR_FORMATS.values():
        if plain.endswith(format.endings) and (format.plain or not is_packed):
            return format
    raise OutputError(
        f"cannot tell which format to give {path}: end its name in .safetensors (ours), "
        ".bin (word2vec binary), or .vec or .txt (word2vec text); the last three may add .gz"
    )
