"""Reading text vectors (word2vec, fastText `.vec`, GloVe): a key and its values on each line.

`_parse_line` is the rule. Polars applies it to the regular lines of a large file, many times
faster, and leaves each line that it cannot read to that function.
"""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import IO

import numpy as np

from lexspace.io.vectors.collect import BadRecord, Block, Contents, Reading
from lexspace.io.vectors.ending import with_checked_end
from lexspace.io.vectors.header import check_dim, parse_header
from lexspace.io.vectors.streaming import map_bounded
from lexspace.runtime.arrays import Bools, Floats
from lexspace.runtime.errors import InputError

MAX_LINE_BYTES = 32 << 20
_CHUNK_BYTES = 6 << 20
_FIRST_CHUNK_BYTES = 4 << 20
_LEAST_FOR_POLARS = 3 << 20  # bytes; a smaller file is read before it could be imported
_WIDEST_FOR_POLARS = 10_000
_LINES_TO_JUDGE = 50
# Ends a key only if its line has too many values: unlike `web 2.0`, or `route 66`.
_ENDS_IN_VALUE = re.compile(rb"\s(-\d+\.\d+|0\.\d+|\d+\.\d{3,}|-?[\d.]+e[-+]\d+)$")
_NUMBERS_IN_KEY = re.compile(rb"(?:\s++-?\d[\d.e+-]*+)++")


def read_text(stream: IO[bytes], reading: Reading, *, has_header: bool = True) -> Contents:
    """`has_header=False` reads a first line of two integers as a vector, not as `count dim`."""
    chunks = line_chunks(stream, reading)
    first = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    body = first.lstrip(b"\r\n")
    line = 1 + first.count(b"\n", 0, len(first) - len(body))
    top, _, rest = body.partition(b"\n")
    if b"\r" in top.rstrip():
        raise InputError("lines end in a bare carriage return; save with LF or CRLF", reading.path)
    header = parse_header(top) if has_header else None
    if header:
        body, line = rest, line + 1
    declared, dim = header or (None, _usual_dim(body, reading))
    check_dim(dim, reading)
    if header and (counts := _count_numbers(body)) and min(counts) > dim:
        problem = f"the lines have more than the {dim} values that the header declares"
        raise InputError(problem, reading.path, line)
    return Contents(declared, dim, _blocks(body, chunks, dim, line, reading), "line")


def read_glove(stream: IO[bytes], reading: Reading) -> Contents:
    return read_text(stream, reading, has_header=False)


def line_chunks(stream: IO[bytes], reading: Reading) -> Iterator[bytes]:
    """Whole lines, a few megabytes at a time."""
    size = _FIRST_CHUNK_BYTES
    while chunk := stream.read(size):
        rest = b"" if chunk.endswith(b"\n") else stream.readline(MAX_LINE_BYTES)
        if len(rest) == MAX_LINE_BYTES:
            problem = f"a line is longer than {MAX_LINE_BYTES >> 20} MB, so these are not vectors"
            raise InputError(problem, reading.path)
        yield chunk + rest
        size = _CHUNK_BYTES


def _count_numbers(body: bytes) -> list[int]:
    """How many numbers end each of the first lines."""
    lines = map(bytes.split, body.split(b"\n", _LINES_TO_JUDGE)[:_LINES_TO_JUDGE])
    return [len(list(takewhile(is_number, reversed(fields[1:])))) for fields in lines if fields]


def _usual_dim(body: bytes, reading: Reading) -> int:
    """The commonest count, since a key may itself end in a number."""
    counts = Counter(_count_numbers(body))
    if not counts:
        raise InputError("there are no vectors in it", reading.path)
    dim = max(counts, key=lambda count: (counts[count], count))
    if dim < 2:  # one number after words is a rated pair or a word count
        raise InputError(
            "this is not a vector file: each line should hold a key, then two or more "
            "numbers, separated by spaces, tabs, commas or semicolons",
            reading.path,
        )
    return dim


def is_number(field: bytes | str) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _blocks(
    first: bytes, others: Iterator[bytes], dim: int, line: int, reading: Reading
) -> Iterator[Block]:
    separator = "\t" if first.partition(b"\n")[0].count(b"\t") >= dim else " "

    def parse(chunk: bytes) -> _Lines:
        lines = _Lines(chunk, dim)
        if len(first) >= _LEAST_FOR_POLARS and dim <= _WIDEST_FOR_POLARS:
            lines.parse_regular(separator)
        return lines

    for lines in map_bounded(parse, chain([first], others)):
        block, bad = lines.finish(line)
        yield from with_checked_end(block, bad, lines.chunk, b" ", reading)
        line += lines.count


class _Lines:
    """One chunk's lines, as they are parsed."""

    def __init__(self, chunk: bytes, dim: int) -> None:
        self.chunk, self._dim = chunk, dim
        self._starts = [0]
        while self._starts[-1] < len(chunk):
            self._starts.append(chunk.find(b"\n", self._starts[-1]) + 1 or len(chunk))
        self.count = len(self._starts) - 1
        self._parsed: Bools = np.zeros(self.count, bool)
        self._keys = [b""] * self.count
        self._values: Floats | None = None

    def parse_regular(self, separator: str) -> None:
        """Take the lines that are a key and `dim` numbers, with single separators."""
        import polars as pl

        numbers, spare = [f"v{i}" for i in range(self._dim)], ["spare1", "spare2"]
        names = ["key", *numbers, *spare]
        frame = pl.read_csv(
            # The header fixes the width, and keeps a first key from passing for a zlib stream.
            separator.join(names).encode() + b"\n" + self.chunk,
            separator=separator,
            quote_char=None,
            schema={n: pl.Float32 if n[0] == "v" else pl.String for n in names},
            encoding="utf8-lossy",
            ignore_errors=True,
            truncate_ragged_lines=True,
        )
        if frame.height != self.count:
            return
        self._values = frame.select(numbers).to_numpy(order="c", writable=True)
        nothing_more = frame.select(pl.all_horizontal(pl.col(spare).is_null())).to_series()
        self._parsed = nothing_more.to_numpy() & ~np.isnan(self._values).any(axis=1)
        chunk, mark = self.chunk, separator.encode()
        self._keys = [
            chunk[start : chunk.find(mark, start)] if parsed else b""
            for start, parsed in zip(self._starts, self._parsed.tolist(), strict=False)
        ]

    def finish(self, first_line: int) -> tuple[Block, BadRecord | None]:
        """Parse the other lines one by one, up to the first bad one."""
        others: dict[int, list[float]] = {}
        bad = None
        for row in np.flatnonzero(~self._parsed).tolist():
            line = self.chunk[self._starts[row] : self._starts[row + 1]]
            if line.isspace():
                continue
            try:
                self._keys[row], others[row] = _parse_line(line, self._dim)
            except ValueError as error:
                bad = BadRecord(str(error), first_line + row)
                self._parsed[row:] = False
                break
            self._parsed[row] = True
        return self._block(others, first_line), bad

    def _block(self, others: dict[int, list[float]], first_line: int) -> Block:
        with np.errstate(over="ignore"):  # the collector refuses the inf
            values = np.array(list(others.values()), np.float32).reshape(-1, self._dim)
        rows = np.flatnonzero(self._parsed)
        if self._values is not None:
            self._values[list(others)] = values
            values = self._values if len(rows) == self.count else self._values[rows]
        keys = [self._keys[row] for row in rows.tolist()]
        return Block(keys, values, (rows + first_line).tolist())


def _parse_line(line: bytes, dim: int) -> tuple[bytes, list[float]]:
    """The last `dim` fields are the vector, and the rest is the key. Only ASCII blanks split."""
    key, *fields = line.rsplit(None, dim)
    if len(fields) == dim - 1 and line.startswith(b"  ") and is_number(key):
        key, fields = b" ", [key, *fields]  # character vectors have one for the space
    if len(fields) < dim:
        cause = "" if line.endswith(b"\n") else "; the file is cut, so fetch it again"
        raise ValueError(f"{_shown(key)} has {len(fields)} values where {dim} are expected{cause}")
    if _holds_row(key, dim):
        raise ValueError(f"the row of {_shown(key.split()[0])} runs into the next: split the line")
    if _ENDS_IN_VALUE.search(key[-100:]):
        raise ValueError(f"{_shown(key.split()[0])} has more than the {dim} values expected")
    try:
        return key, list(map(float, fields))
    except ValueError:
        wrong = next(field for field in fields if not is_number(field))
        raise ValueError(
            f"{_shown(wrong)} is not a number; a line must end in {dim} numbers"
        ) from None


def _holds_row(key: bytes, dim: int) -> bool:
    """Whether a key holds a run of numbers: a whole vector, or the start of one."""
    for run in _NUMBERS_IN_KEY.finditer(key):
        numbers = run[0].split()
        if len(numbers) >= max(dim, 2) or any(_ENDS_IN_VALUE.match(b" " + n) for n in numbers[:-1]):
            return True
    return False


def _shown(field: bytes) -> str:
    return repr(field[:40].decode(errors="replace"))
