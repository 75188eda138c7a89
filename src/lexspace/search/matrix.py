"""`matrix`: the cosine of every pair from one word list, or from two."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias, TypeVar

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Match
from lexspace.io.guard import one_run
from lexspace.io.input import ENCODING, plain_name, read_words
from lexspace.io.matrices import cosine_lines, header_line, write_npy
from lexspace.io.output import PathName, check_output, open_output
from lexspace.io.vectors import VectorSource, load_vectors
from lexspace.io.vectors.collect import require_room
from lexspace.linalg.rows import unit_rows
from lexspace.runtime.arrays import Floats
from lexspace.runtime.errors import InputError, OutputError
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import note, track
from lexspace.runtime.threads import blocks, limit_threads, map_threads
from lexspace.search.lookup import Lookup, Phrases, WordReport, check_lookup, look_up, positions

Words: TypeAlias = PathName | Iterable[str]
Part = TypeVar("Part")
_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_CELLS_PER_BLOCK = 500_000


@dataclass(frozen=True, repr=False)
class Matrix(WordReport):
    """`values[i, j]` is the cosine of `rows[i]` and `columns[j]`; None if it went to a file."""

    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats | None


@one_run()
def matrix(
    vectors: VectorSource,
    words: Words,
    output: PathName | None = None,
    *,
    against: Words | None = None,
    match: Match = "loose",
    phrases: Phrases = "whole",
    encoding: str = ENCODING,
    threads: int | None = None,
    load: Callable[[VectorSource], Vectors] = load_vectors,
) -> Matrix:
    """Cosines of `words` against themselves, or `against` others; each a list or a file.

    An unknown word keeps its row and column, of NaN. `output` is streamed, as `.csv`, `.tsv` or
    `.npy`; text has each word once, since R refuses repeated row names.

    >>> matrix(Vectors(["car", "van"], [[1, 0], [0, 2]]), ["van", "bus", "car"]).values
    array([[ 1., nan,  0.],
           [nan, nan, nan],
           [ 0., nan,  1.]], dtype=float32)
    """
    check_lookup(match, phrases)
    delimiter = None if output is None else _delimiter(output)
    rows = _listed(words, encoding, once=bool(delimiter))
    columns = rows if against is None else _listed(against, encoding, once=bool(delimiter))
    shape, values = (len(rows), len(columns)), None
    with limit_threads(threads):
        found = look_up(load(vectors), [*rows, *columns], match, phrases)
        cosines = _Cosines(found, rows, columns)
        if output is None:
            values = cosines.whole()
        elif delimiter:
            with open_output(output) as stream:
                stream.write(header_line(columns, delimiter))
                for text in cosines.each(lambda at, part: cosine_lines(rows[at], part, delimiter)):
                    stream.write(text)
        else:
            with open_output(output) as stream:
                write_npy(stream, shape, cosines.each(lambda at, part: part.astype(np.float32)))
    return Matrix(
        _summary(found, shape, output), found.unknown, found.matched, rows, columns, values
    )


class _Cosines:
    """Blocks of rows of the matrix. In float64, so that it is still symmetric once rounded."""

    def __init__(self, found: Lookup, rows: Sequence[str], columns: Sequence[str]) -> None:
        self._rows = self._directions(found, rows)
        self._columns = self._rows if columns is rows else self._directions(found, columns)

    def each(self, finish: Callable[[slice, Floats], Part]) -> Iterator[Part]:
        def compute(at: slice) -> Part:
            return finish(at, np.clip(self._rows[at] @ self._columns.T, -1, 1))

        tasks = blocks(len(self._rows), max(16, _CELLS_PER_BLOCK // len(self._columns)))
        with track("Cosines", len(tasks)) as advance:
            for part in map_threads(compute, tasks):
                yield part
                advance(1)

    def whole(self) -> Floats:
        shape = len(self._rows), len(self._columns)
        require_room(4 * shape[0] * shape[1], "This matrix", "give an output file to stream it to")
        values = np.empty(shape, np.float32)
        list(self.each(values.__setitem__))
        return values

    @staticmethod
    def _directions(found: Lookup, words: Sequence[str]) -> Floats:
        chosen = found.vectors.matrix[positions(found, words)].astype(np.float64)
        chosen[~chosen.any(axis=1)] = np.nan
        return np.asarray(unit_rows(chosen, out=chosen))


def _delimiter(output: PathName) -> str | None:
    """None stands for `.npy`."""
    name = Path(output).name
    ending = Path(name if name.lower().endswith((".zip", ".npy")) else plain_name(name)).suffix
    if ending not in _DELIMITERS and not name.lower().endswith(".npy"):
        raise OutputError(f"cannot tell which format to give {output}: use .csv, .tsv or .npy")
    check_output(output)
    return _DELIMITERS.get(ending)


def _listed(words: Words, encoding: str, once: bool) -> list[str]:
    is_file = isinstance(words, str | os.PathLike)
    listed = read_words(words, encoding) if isinstance(words, str | os.PathLike) else list(words)
    if not listed:
        raise InputError("give at least one word")
    distinct = list(dict.fromkeys(listed)) if once else listed
    if repeats := len(listed) - len(distinct):
        source = f"{words}: " if is_file else ""
        note(f"{source}left out {counted(repeats, 'repeated words')}, as R needs distinct names.")
    return distinct


def _summary(found: Lookup, shape: tuple[int, int], output: PathName | None) -> str:
    size = f"{shape[0]:,} x {shape[1]:,} cosines"
    summary = f"{size}." if output is None else f"Wrote {size} to {output}."
    if found.unknown:
        summary += f" No values for {counted(len(found.unknown), 'unknown words')}."
    return summary + found.describe_matches()
