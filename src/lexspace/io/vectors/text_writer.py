"""Writing word2vec text, with the fewest digits that give each float32 back exactly."""

import io
from typing import IO

from lexspace.core.vectors import Vectors
from lexspace.io.vectors.streaming import map_bounded
from lexspace.io.vectors.writing import row_blocks, word2vec_keys


def write_text(vectors: Vectors, stream: IO[bytes]) -> None:
    import polars as pl

    keys = word2vec_keys(vectors)

    def lines(rows: slice) -> memoryview:
        frame = pl.from_numpy(vectors.matrix[rows], orient="row")
        frame.insert_column(0, pl.Series("key", keys[rows], pl.String))
        text = io.BytesIO()
        frame.write_csv(text, separator=" ", include_header=False, quote_style="never")
        return text.getbuffer()

    stream.write(f"{len(vectors)} {vectors.dim}\n".encode())
    for text in map_bounded(lines, row_blocks(vectors)):
        stream.write(text)
