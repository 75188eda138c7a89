"""`matrix`: the cosines of a word list, in memory or streamed to a file."""

from pathlib import Path
from typing import Unpack

import numpy as np

from lexspace.api.calls import public
from lexspace.api.options import MatrixOptions
from lexspace.api.sources import VectorSource, open_vectors, open_words
from lexspace.io.input import output_ending
from lexspace.io.matrices import cosine_lines, header_line, write_npy
from lexspace.io.output import check_output, open_output
from lexspace.io.vectors.load import is_path
from lexspace.queries.lookup import Lookup, look_up, look_up_within
from lexspace.queries.matrix import Cosines, Matrix
from lexspace.queries.options import WordList
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OutputError
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import note

_DELIMITERS = {".csv": ",", ".tsv": "\t"}


@public
def matrix(
    vectors: VectorSource,
    words: WordList,
    output: PathName | None = None,
    **options: Unpack[MatrixOptions],
) -> Matrix:
    """Cosines of `words` against themselves, or `against` others; each a list or a file.

    An unknown word keeps its row and column, of NaN. `output` is streamed, as `.csv`, `.tsv` or
    `.npy`; text has each word once, since R refuses repeated row names.

    >>> from lexspace import Vectors
    >>> matrix(Vectors(["car", "van"], [[1, 0], [0, 2]]), ["van", "bus", "car"]).values
    array([[ 1., nan,  0.],
           [nan, nan, nan],
           [ 0., nan,  1.]], dtype=float32)
    """
    delimiter = None if output is None else _delimiter(output)
    rows = columns = _listed(words, options["encoding"], once=bool(delimiter))
    if options["against"] is not None:
        columns = _listed(options["against"], options["encoding"], once=bool(delimiter))
    loaded = open_vectors(vectors, options, mmap=True)
    how = options["match"], options["phrases"], options["unknown"] == "guess"
    if options["within"] is None:
        found = look_up(loaded, [*rows, *columns], *how)
    else:
        found = look_up_within(loaded, [*rows, *columns], options["within"], *how)
    cosines, shape = Cosines(found, rows, columns), (len(rows), len(columns))
    values = cosines.whole() if output is None else None
    if output is not None:
        with open_output(output) as stream:
            if delimiter:
                stream.write(header_line(columns, delimiter))
                stream.writelines(
                    cosines.each(lambda at, part: cosine_lines(rows[at], part, delimiter))
                )
            else:
                write_npy(stream, shape, cosines.each(lambda at, part: part.astype(np.float32)))
    summary = _summary(found, shape, output)
    return Matrix(
        summary, found.unknown, found.matched, rows, columns, values, replaced=found.replaced
    )


def _delimiter(output: PathName) -> str | None:
    """None stands for `.npy`."""
    ending = output_ending(output)
    if ending not in _DELIMITERS and Path(output).suffix.lower() != ".npy":
        raise OutputError(f"cannot tell which format to give {output}: use .csv, .tsv or .npy")
    check_output(output)
    return _DELIMITERS.get(ending)


def _listed(words: WordList, encoding: str, once: bool) -> list[str]:
    listed = open_words(words, encoding)
    if not listed:
        raise InputError("give at least one word")
    distinct = list(dict.fromkeys(listed)) if once else listed
    if repeats := len(listed) - len(distinct):
        source = f"{words}: " if is_path(words) else ""
        note(f"{source}left out {counted(repeats, 'repeated words')}, as R needs distinct names.")
    return distinct


def _summary(found: Lookup, shape: tuple[int, int], output: PathName | None) -> str:
    size = f"{shape[0]:,} x {shape[1]:,} cosines"
    summary = f"{size}." if output is None else f"Wrote {size} to {output}."
    if found.unknown:
        summary += f" No values for {counted(len(found.unknown), 'unknown words')}."
    return summary + found.describe_matches()
