"""Writing vectors as text, with the fewest digits that give each float32 back exactly."""

import io
from collections.abc import Sequence
from typing import IO, Literal

from lexspace.core.vectors import Vectors
from lexspace.io.vectors.streaming import map_bounded
from lexspace.io.vectors.writing import row_blocks


def write_text(vectors: Vectors, stream: IO[bytes]) -> None:
    stream.write(f"{len(vectors)} {vectors.dim}\n".encode())
    write_lines(vectors, vectors.keys, stream, " ")


def write_lines(
    vectors: Vectors,
    keys: Sequence[str] | None,
    stream: IO[bytes],
    separator: str,
    quoting: Literal["never", "necessary", "non_numeric"] = "never",
) -> None:
    """A line for each vector: its cell of `keys`, if there are any, and its values."""
    import polars as pl

    def lines(rows: slice) -> memoryview:
        frame = pl.from_numpy(vectors.matrix[rows], orient="row")
        if keys:
            frame.insert_column(0, pl.Series("key", keys[rows], pl.String))
        text = io.BytesIO()
        frame.write_csv(text, separator=separator, include_header=False, quote_style=quoting)
        return text.getbuffer()

    for text in map_bounded(lines, row_blocks(vectors)):
        stream.write(text)
