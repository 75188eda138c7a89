"""Vector files: one reader and writer a format, behind `load_vectors` and `save_vectors`."""

from lexspace.io.vectors.load import VectorSource, holds_vectors, load_vectors, source_name
from lexspace.io.vectors.save import check_vectors_output, save_vectors

__all__ = [
    "VectorSource",
    "check_vectors_output",
    "holds_vectors",
    "load_vectors",
    "save_vectors",
    "source_name",
]
