"""The vector formats. A new one is a module with its functions, and a line here."""

from typing import NamedTuple


class VectorFileFormat(NamedTuple):
    """Functions are named `module:function`, in this package, and imported on use.

    `recognise(head)` tells the format from a file's first bytes; formats are tried in order.
    `read(stream, reading)` gives `Contents`, or finished Vectors. `write(vectors, stream)` serves
    outputs with one of the `endings`. A `plain` file holds keys and vectors and nothing else,
    and may be compressed. In a `spaceless` one a blank ends a key.
    """

    recognise: str
    read: str
    write: str = ""
    endings: tuple[str, ...] = ()
    plain: bool = True
    spaceless: bool = False


VECTOR_FORMATS = {
    "safetensors": VectorFileFormat(
        "native:is_native", "native:read_native", "native:write_native", (".safetensors",), False
    ),
    "fasttext": VectorFileFormat("fasttext:is_fasttext", "fasttext:read_fasttext", plain=False),
    "parquet": VectorFileFormat(
        "parquet:is_parquet", "parquet:read_parquet", "parquet:write_parquet", (".parquet",), False
    ),
    "word2vec-binary": VectorFileFormat(
        "binary:is_binary", "binary:read_binary", "binary:write_binary", (".bin",), spaceless=True
    ),
    "word2vec": VectorFileFormat(
        "header:has_header",
        "text:read_text",
        "text_writer:write_text",
        (".vec", ".txt"),
        spaceless=True,
    ),
    "tsv": VectorFileFormat("layout:is_tsv", "table:read_table", "table:write_tsv", (".tsv",)),
    "csv": VectorFileFormat("layout:is_table", "table:read_table", "table:write_csv", (".csv",)),
    "glove": VectorFileFormat("", "text:read_glove"),
}
