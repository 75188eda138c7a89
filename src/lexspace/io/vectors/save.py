"""Writing vectors in the format that a path's ending names."""

from collections.abc import Callable
from pathlib import Path
from typing import IO

from lexspace.core.vectors import Vectors
from lexspace.io.output import PathName, check_output, open_output
from lexspace.io.vectors.binary import write_binary
from lexspace.io.vectors.native import write_native
from lexspace.io.vectors.text_writer import write_text
from lexspace.runtime.errors import OutputError

Writer = Callable[[Vectors, IO[bytes]], None]
_PLAIN = ("word2vec", "word2vec-binary", "glove")
_WORD2VEC: dict[str, Writer] = {".bin": write_binary, ".vec": write_text, ".txt": write_text}
_WRITERS = {".safetensors": write_native} | {
    ending + compression: writer
    for ending, writer in _WORD2VEC.items()
    for compression in ("", ".gz", ".bz2", ".xz")
}
_FORMATS_KEPT: dict[Writer, tuple[str, ...]] = {
    write_native: ("safetensors", *_PLAIN),
    write_binary: _PLAIN,
    write_text: _PLAIN,
}


def check_vectors_output(path: PathName) -> None:
    """Fail now, not after long work, if vectors cannot be written to `path`."""
    _writer(path)
    check_output(path)


def save_vectors(vectors: Vectors, path: PathName) -> None:
    """Write vectors, whole or not at all, without a second copy of the matrix.

    `.safetensors` is our format, and keeps any key, labels, aliases and provenance. `.bin` is
    word2vec binary, and `.vec` and `.txt` word2vec text; each may add `.gz`, `.bz2` or `.xz`.
    """
    write = _writer(path)
    if not vectors.matrix.size:
        raise OutputError(f"there are no vectors to write to {path}")
    with open_output(path) as stream:
        write(vectors, stream)


def keeps_all(vectors: Vectors, path: PathName) -> bool:
    """Whether writing `vectors` to `path` keeps all that the file they were read from holds."""
    report, written = vectors.report, _FORMATS_KEPT[_writer(path)]
    return report.format in written and not report.skipped and not report.partial


def _writer(path: PathName) -> Writer:
    name = Path(path)
    for ending, writer in _WRITERS.items():
        # The compressor is chosen by a lower-case ending only.
        if name.name.lower().endswith(ending) and (ending.count(".") == 1 or name.suffix.islower()):
            return writer
    raise OutputError(
        f"cannot tell which format to give {path}: end its name in .safetensors (ours), "
        ".bin (word2vec binary), or .vec or .txt (word2vec text); the last three may add .gz"
    )
