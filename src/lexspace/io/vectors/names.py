"""What to call each of several sets of vectors, in a table or a figure."""

from collections.abc import Mapping
from pathlib import Path

from lexspace.io.input import locate, plain_name
from lexspace.io.vectors.formats import VECTOR_FORMATS
from lexspace.io.vectors.load import is_path
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import numbered


def source_name(source: object, otherwise: str = "vectors") -> str:
    """A file's name without its endings.

    >>> source_name("data/glove.6B.300d.txt.gz")
    'glove.6B.300d'
    """
    if not is_path(source):
        return otherwise
    endings = [ending for format in VECTOR_FORMATS.values() for ending in format.endings]
    name = Path(Path(source).name[: len(plain_name(source))])
    return name.stem if name.suffix.lower() in endings else name.name


def named_sources(vectors: object) -> dict[str, object]:
    """One source, a list or a dict, by distinct names: short ones, or paths where those clash."""
    if isinstance(vectors, Mapping):
        names, sources = list(map(str, vectors)), list(vectors.values())
    else:
        sources = list(vectors) if isinstance(vectors, list | tuple) else [vectors]
        names = [source_name(source) for source in sources]
        names = [
            str(source) if names.count(name) > 1 and is_path(source) else name
            for name, source in zip(names, sources, strict=True)
        ]
    if not sources:
        raise OptionError("give at least one set of vectors")
    for path in filter(is_path, sources):
        locate(path)  # a missing last file should not wait for the others to be read
    return dict(zip(numbered(names), sources, strict=True))
