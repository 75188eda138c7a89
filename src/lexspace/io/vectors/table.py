"""Vectors as CSV or TSV: a row for each key, and a column for each dimension.

`_parse_line` is the rule. Polars applies it to each chunk whose lines are all regular.
"""

import codecs
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import IO

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.io.formulas import as_cell, from_cell
from lexspace.io.vectors.collect import BadRecord, Block, Contents, Reading
from lexspace.io.vectors.columns import KEY_NAMES
from lexspace.io.vectors.ending import with_checked_end
from lexspace.io.vectors.layout import HEAD_BYTES, MAX_COLUMNS, Layout, find_layout, split_line
from lexspace.io.vectors.streaming import map_bounded
from lexspace.io.vectors.text import is_number, line_chunks
from lexspace.io.vectors.text_writer import write_lines
from lexspace.io.vectors.writing import check_keys
from lexspace.runtime.errors import InputError, OutputError
from lexspace.runtime.messages import counted, option

_SWAP_MARKS = str.maketrans(",.", ".,")


def read_table(stream: IO[bytes], reading: Reading) -> Contents:
    chunks = line_chunks(stream, reading)
    first = next(chunks, b"")
    if (layout := find_layout(first[:HEAD_BYTES])) is None:
        problem = "this is not a table of vectors: each row needs a key and two or more numbers"
        raise InputError(problem, reading.path)
    if layout.columns.key is None and reading.keys is None:
        raise InputError(
            "its rows are numbers without keys, as in TensorBoard's tensors.tsv; `convert` adds "
            f"them from the file that {option('keys')} names. If the first number of a row is its "
            f"key, head that column `key`, or give {option('format', 'glove')}",
            reading.path,
        )
    reading.notes.extend(layout.columns.notes())
    first = first.removeprefix(codecs.BOM_UTF8)
    skipped = sum(map(len, first[:HEAD_BYTES].splitlines(keepends=True)[: layout.skip]))
    blocks = _blocks(chain([first[skipped:]], chunks), layout, reading)
    if reading.keys is not None:
        blocks = _with_keys(blocks, reading.keys, reading)
    return Contents(None, len(layout.columns.values), blocks, "line")


def write_table(vectors: Vectors, stream: IO[bytes], delimiter: str) -> None:
    if not 2 <= vectors.dim < MAX_COLUMNS:
        raise OutputError(f"a table holds 2 to {MAX_COLUMNS - 1:,} dimensions: write .safetensors")
    check_keys(vectors.keys, "\n\r")
    stream.write(f"{delimiter.join(['key', *map(str, range(vectors.dim))])}\n".encode())
    keys = list(map(as_cell, vectors.keys))
    write_lines(
        vectors, keys, stream, delimiter, "non_numeric" if delimiter == "," else "necessary"
    )


write_csv, write_tsv = partial(write_table, delimiter=","), partial(write_table, delimiter="\t")


def _blocks(chunks: Iterator[bytes], layout: Layout, reading: Reading) -> Iterator[Block]:
    line = layout.skip + 1
    for chunk, block in map_bounded(lambda each: (each, _parse_regular(each, layout)), chunks):
        bad = None
        if block is None:
            block, bad = _parse_lines(lines := chunk.splitlines(), layout, line)
            line += len(lines)
        else:
            block = block._replace(places=range(line, line + len(block.keys)))
            line += len(block.keys)
        yield from with_checked_end(block, bad, chunk, layout.delimiter.encode(), reading)


def _parse_regular(chunk: bytes, layout: Layout) -> Block | None:
    """None unless every line is a full row."""
    import polars as pl

    key, values = layout.columns.key, [str(at) for at in layout.columns.values]
    names = list(map(str, range(layout.width)))
    if not chunk.endswith(b"\n"):
        chunk += b"\n"  # Polars panics if the last byte opens a quote
    try:
        frame = pl.read_csv(
            # The header fixes the width, and keeps a first key from passing for a zlib stream.
            f"{layout.delimiter.join(names)}\n".encode() + chunk,
            separator=layout.delimiter,
            schema=dict.fromkeys(names, pl.String) | dict.fromkeys(values, pl.Float32),
            decimal_comma=layout.decimal_comma,
        )
    except pl.exceptions.PolarsError:
        return None
    keys = [""] * frame.height if key is None else frame[str(key)].to_list()
    matrix = frame[values].to_numpy(order="c")
    # NumPy counts several times faster than bytes.count.
    is_whole = frame.height == np.count_nonzero(np.frombuffer(chunk, np.uint8) == ord("\n"))
    if not is_whole or np.isnan(matrix).any() or (key is not None and not all(keys)):
        return None
    return Block(list(map(_key, keys)), matrix, ())


def _parse_lines(lines: list[bytes], layout: Layout, first: int) -> tuple[Block, BadRecord | None]:
    """The rows before the first bad line, and what is wrong with that."""
    keys, rows, places, bad = [], [], [], None
    for place, line in enumerate(lines, first):
        if cells := split_line(line.decode(errors="surrogateescape"), layout.delimiter):
            try:
                key, row = _parse_line(cells, layout)
            except ValueError as error:
                bad = BadRecord(str(error), place)
                break
            keys.append(key)
            rows.append(row)
            places.append(place)
    with np.errstate(over="ignore"):  # the collector refuses the inf
        values = np.array(rows, np.float32).reshape(-1, len(layout.columns.values))
    return Block(keys, values, places), bad


def _parse_line(cells: list[str], layout: Layout) -> tuple[bytes, list[float]]:
    at, columns = layout.columns.key, layout.columns.values
    if not max(*columns, at or 0) < len(cells) <= layout.width:
        remedy = "complete or delete it"
        if len(cells) > layout.width:
            remedy = f"put quotes round a key that holds {layout.delimiter!r}, or split the line"
        raise ValueError(
            f"the row of {cells[0][:40]!r} has {counted(len(cells), 'cells')} where "
            f"{layout.width} are expected; {remedy}"
        )
    if at is not None and not cells[at]:
        raise ValueError("the row has no key; pandas writes the words 'nan' and 'null' so")
    written = [cells[column] for column in columns]
    values = [cell.translate(_SWAP_MARKS) for cell in written] if layout.decimal_comma else written
    try:
        return _key("" if at is None else cells[at]), list(map(float, values))
    except ValueError:
        wrong = next(n for n, value in enumerate(values) if not is_number(value))
        raise ValueError(f"{written[wrong][:40]!r} is not a number like the others") from None


def _key(cell: str) -> bytes:
    """The bytes as in the file, for the collector to decode."""
    return (from_cell(cell) if cell[:1] == "'" else cell).encode(errors="surrogateescape")


def _with_keys(parsed: Iterator[Block], keys: Sequence[str], reading: Reading) -> Iterator[Block]:
    """Only the number of rows tells whether the first key is a heading."""
    blocks = list(parsed)
    rows = sum(len(block.keys) for block in blocks)
    start = int(len(keys) == rows + 1 and keys[0].lower().removesuffix("s") in KEY_NAMES)
    if len(keys) - start != rows:
        problem = f"it has {rows:,} rows for the {len(keys):,} keys that {option('keys')} gives"
        raise InputError(f"{problem}: give the file that was saved with it", reading.path)
    while blocks:
        block = blocks.pop(0)
        yield block._replace(keys=keys[start : start + len(block.keys)])
        start += len(block.keys)
