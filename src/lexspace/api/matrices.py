"""`matrix`: the cosines of a word list, in memory or streamed to a file."""

from collections.abc import Iterable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import numpy as np

from lexspace.api.calls import public
from lexspace.api.options import MatrixOptions
from lexspace.api.sources import VectorSource, open_vectors, open_words
from lexspace.core.vectors import Vectors
from lexspace.io.input import output_ending
from lexspace.io.matrices import cosine_lines, header_line, write_npy
from lexspace.io.output import check_output, open_output
from lexspace.io.results import check_table_output, write_table
from lexspace.io.vectors.load import is_path
from lexspace.queries.lookup import Lookup, look_up, look_up_within
from lexspace.queries.matrix import Blocks, Cosines, Matrix
from lexspace.queries.options import WordList
from lexspace.queries.sets import BestMatches, SetSimilarities, best_columns
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OptionError, OutputError
from lexspace.runtime.messages import counted, option, some_of
from lexspace.runtime.progress import note

_DELIMITERS = {".csv": ",", ".tsv": "\t"}


@public
def matrix(
    vectors: VectorSource,
    words: WordList | None = None,
    output: PathName | None = None,
    **options: Unpack[MatrixOptions],
) -> Any:
    """Cosines of `words` against themselves, or `against` others; each a list or a file.

    With `sets` in place of `words`, it and `against` are named sets of terms, as dicts or tables,
    and the values are best-match averages. The result is a `Matrix`; or with `top`, a `Table` of
    each row's best columns.

    An unknown word keeps its row and column, of NaN. `output` is streamed, as `.csv`, `.tsv` or
    `.npy`; text has each word once, since R refuses repeated row names.

    >>> from lexspace import Vectors
    >>> matrix(Vectors(["car", "van"], [[1, 0], [0, 2]]), ["van", "bus", "car"]).values
    array([[ 1., nan,  0.],
           [nan, nan, nan],
           [ 0., nan,  1.]], dtype=float32)
    """
    if (words is None) == (options["sets"] is None):
        raise OptionError(f"give either {option('words')} or {option('sets')}")
    top, delimiter = options["top"], None
    if output is not None and top:
        check_table_output(output)
    elif output is not None:
        delimiter = _delimiter(output)
    if words is None:
        compared = _compare_sets(vectors, options)
    else:
        compared = _compare_words(vectors, words, options, once=bool(delimiter or top))
    if top:
        return _best_matches(compared, top, output)
    found, cosines, rows, columns, _ = compared
    shape = cosines.shape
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
    summary = _summary(found, f"{shape[0]:,} x {shape[1]:,} {_unit(compared)}", output)
    return Matrix(
        summary, found.unknown, found.matched, rows, columns, values, replaced=found.replaced
    )


class _Compared(NamedTuple):
    found: Lookup
    values: Blocks
    rows: list[str]
    columns: list[str]
    labels: Mapping[str, str]  # of the columns


def _compare_words(
    vectors: VectorSource, words: WordList, options: MatrixOptions, once: bool
) -> _Compared:
    rows = columns = _listed(words, options["encoding"], once)
    if options["against"] is not None:
        columns = _listed(options["against"], options["encoding"], once)
    found = _look_up(open_vectors(vectors, options, mmap=True), [*rows, *columns], options)
    return _Compared(found, Cosines(found, rows, columns), rows, columns, {})


def _compare_sets(vectors: VectorSource, options: MatrixOptions) -> _Compared:
    from lexspace.io.term_sets import read_term_sets

    loaded = open_vectors(vectors, options, mmap=True)
    ours = theirs = read_term_sets(options["sets"], options, loaded.vocabulary)
    if options["against"] is not None:
        theirs = read_term_sets(options["against"], options, loaded.vocabulary)
    rows, columns = list(ours.members.values()), list(theirs.members.values())
    found = _look_up(loaded, chain(*rows, *columns), options)
    for sets in (ours.members, theirs.members)[: 1 + (theirs is not ours)]:
        empty = [name for name, terms in sets.items() if all(t in found.unknown for t in terms)]
        if len(empty) == len(sets):
            terms = some_of(list(islice(chain(*sets.values()), 3)))
            raise InputError(f"no term of these sets has a vector: they begin {terms}")
        if empty:
            note(f"No term has a vector in {counted(len(empty), 'sets')}: {some_of(empty)}.")
    names = list(ours.members)
    others = names if theirs is ours else list(theirs.members)
    return _Compared(
        found, SetSimilarities(loaded, found, rows, columns), names, others, theirs.labels
    )


def _look_up(vectors: Vectors, words: Iterable[str], options: MatrixOptions) -> Lookup:
    how = options["match"], options["phrases"], options["unknown"] == "guess"
    if options["within"] is None:
        return look_up(vectors, words, *how)
    return look_up_within(vectors, words, options["within"], *how)


def _best_matches(compared: _Compared, k: int, output: PathName | None) -> BestMatches:
    found, values, rows, columns, labels = compared
    best = best_columns(values, k, has_self=rows is columns)
    table = [
        (rows[row], rank, columns[at], *[labels.get(columns[at], "")] * bool(labels), value)
        for row, rank, at, value in best
    ]
    is_words = isinstance(values, Cosines)
    names = ["word" if is_words else "set", "rank", "match", *["label"] * bool(labels), "score"]
    summary = _summary(found, f"the top {k:,} for {counted(len(rows), 'rows')}", output)
    notes = [summary[0].upper() + summary[1:]]
    notes += [f"Unknown: {some_of(list(found.unknown))}."] * bool(found.unknown)
    matches = BestMatches(names, table, notes=notes, unknown=found.unknown)
    if output is not None:
        write_table(matches, output)
    return matches


def _unit(compared: _Compared) -> str:
    return "cosines" if isinstance(compared.values, Cosines) else "best-match averages"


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


def _summary(found: Lookup, size: str, output: PathName | None) -> str:
    summary = f"{size}." if output is None else f"Wrote {size} to {output}."
    if found.unknown:
        summary += f" No values for {counted(len(found.unknown), 'unknown words')}."
    return summary + found.describe_matches()
