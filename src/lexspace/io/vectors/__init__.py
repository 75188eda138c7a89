"""Vector files: one reader and writer a format, behind `load_vectors` and `save_vectors`."""

from lexspace.io.vectors.load import VectorSource, holds_vectors, load_vectors
from lexspace.io.vectors.names import named_sources, source_name
from lexspace.io.vectors.save import check_vectors_output, save_vectors

__all__ = [
    "VectorSource",
    "check_vectors_output",
    "holds_vectors",
    "load_vectors",
    "named_sources",
    "save_vectors",
    "source_name",
]
