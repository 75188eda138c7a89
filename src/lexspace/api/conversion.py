"""`convert`: vectors in another format, or as a matrix in the user's own order."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeGuard

import numpy as np

from lexspace.core.provenance import Step
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Match
from lexspace.io.guard import allow_replacing, one_run
from lexspace.io.input import ENCODING, locate, text_lines
from lexspace.io.matrices import write_npy
from lexspace.io.output import PathName, check_output, check_outputs, open_output
from lexspace.io.vectors import VectorSource, check_vectors_output, load_vectors, save_vectors
from lexspace.io.vectors.load import collect_arrays, is_path
from lexspace.io.vectors.save import keeps_all
from lexspace.io.vectors.writing import row_blocks
from lexspace.runtime.errors import InputError, OptionError, OutputError
from lexspace.runtime.messages import counted
from lexspace.runtime.threads import blocks, limit_threads
from lexspace.search.lookup import Lookup, WordReport, check_lookup, look_up, positions

_ROWS_PER_BLOCK = 4096


@one_run()
def convert(
    vectors: VectorSource,
    output: PathName,
    *,
    words: PathName | Iterable[str] | None = None,
    keys: PathName | None = None,
    match: Match = "loose",
    words_encoding: str = ENCODING,
    threads: int | None = None,
    load: Callable[[VectorSource], Vectors] = load_vectors,
) -> WordReport:
    """Write vectors in the format that `output`'s ending names, and report any missing words.

    `words`, a list or a file, chooses the rows and their order. In an `.npy` matrix row i is
    then word i, and all zero if that word is missing. `keys` is the file of an `.npy` matrix's
    keys, one a line: it is read if `vectors` is such a matrix, and otherwise written.
    """
    check_lookup(match, "whole")
    in_place = vectors if is_path(vectors) and words is None and not _is_npy(output) else None
    if in_place:
        allow_replacing(in_place, True)
    _check_paths(vectors, output, words is not None, keys)
    wanted = _lines(words, words_encoding) if isinstance(words, str | PathLike) else words
    with limit_threads(threads):
        if keys and _is_npy(vectors):
            loaded = _read_npy(vectors, keys, words_encoding)
        else:
            loaded = load(vectors)
        if in_place:
            allow_replacing(in_place, keeps_all(loaded, output))
        if wanted is not None:
            return _write_chosen(loaded, list(map(str, wanted)), output, match)
        if keys and _is_npy(output):
            _write_npy_and_keys(loaded, output, keys)
        else:
            save_vectors(loaded, output)
    return WordReport(_wrote(len(loaded), loaded.dim, output), {}, {})


def _check_paths(
    source: VectorSource, output: PathName, chosen: bool, keys: PathName | None
) -> None:
    if _is_npy(output):
        check_output(output)
    else:
        check_vectors_output(output)
    if _is_npy(source):
        if not keys or (_is_npy(output) and not chosen):
            raise OptionError(
                "an .npy matrix has no keys: name their file with --keys, "
                "and give --words or an output of another format"
            )
    elif _is_npy(output) and not chosen:
        if not keys:
            raise OptionError(
                "an .npy matrix has no keys: give --words FILE to choose its rows, "
                "or --keys FILE to write every vector and list the keys there"
            )
        check_outputs(output, keys)
    elif keys:
        raise OptionError("--keys is for reading or writing a whole .npy matrix: leave it out")


def _write_chosen(vectors: Vectors, words: list[str], output: PathName, match: Match) -> WordReport:
    found = look_up(vectors, words, match, "whole")
    if len(found.unknown) == len(found.vectors):
        raise InputError(
            f"none of the words has a vector: they start {words[:3]}, and the keys start "
            f"{list(vectors.keys[:3])}; give one word or phrase a line"
        )
    if _is_npy(output):
        count, fate = len(words), "a row of zeros"
        _write_in_order(found, words, output)
    else:
        rows = vectors.vocabulary.rows(words, match).tolist()
        kept = np.array([row for row in dict.fromkeys(rows) if row != UNKNOWN])
        count, fate = len(kept), "no row"
        history = vectors.provenance.then(Step("convert", {"words": count, "match": match}))
        save_vectors(Vectors(vectors.vocabulary.take(kept), vectors.matrix[kept], history), output)
    summary = _wrote(count, vectors.dim, output)
    if found.unknown:
        summary += f" {counted(len(found.unknown), 'missing words')} got {fate}."
    return WordReport(summary + found.describe_matches(), found.unknown, found.matched)


def _write_in_order(found: Lookup, words: Sequence[str], output: PathName) -> None:
    rows, matrix = positions(found, words), found.vectors.matrix
    with open_output(output) as stream:
        parts = (matrix[rows[part]] for part in blocks(len(rows), _ROWS_PER_BLOCK))
        write_npy(stream, (len(rows), matrix.shape[1]), parts)


def _write_npy_and_keys(vectors: Vectors, output: PathName, keys: PathName) -> None:
    if bad := [key for key in vectors.keys if "\n" in key or "\r" in key]:
        raise OutputError(f"the key {bad[0]!r} cannot be one line of {keys}: write .safetensors")
    with open_output(keys) as listing, open_output(output) as stream:
        listing.write("".join(f"{key}\n" for key in vectors.keys).encode(errors="backslashreplace"))
        parts = (vectors.matrix[rows] for rows in row_blocks(vectors))
        write_npy(stream, (len(vectors), vectors.dim), parts)


def _read_npy(path: PathName, keys: PathName, encoding: str) -> Vectors:
    names = _lines(keys, encoding)
    try:
        matrix = np.lib.format.open_memmap(locate(path)[0], "r")
    except (ValueError, OSError) as error:
        raise InputError(f"cannot read it as a NumPy array of numbers: {error}", path) from error
    if matrix.ndim != 2 or len(matrix) != len(names) or matrix.dtype.kind not in "fiu":
        raise InputError(
            f"{keys} has {len(names):,} keys, which need as many rows of numbers; "
            f"this is {matrix.dtype} of shape {matrix.shape}",
            path,
        )
    return collect_arrays(names, matrix, "npy", Path(path).name)


def _lines(path: PathName, encoding: str) -> list[str]:
    """Every line up to the last word. None is dropped, since its number is its row."""
    try:
        lines = [line.strip(" \t") for _, line in text_lines(path, encoding)]
    except InputError as error:
        problem = error.problem.replace("--encoding", "--words-encoding")
        raise InputError(problem, error.path, error.line) from error
    while lines and not lines[-1]:
        lines.pop()
    if not lines:
        raise InputError("it holds no words: write one word or phrase a line", path)
    return lines


def _is_npy(path: object) -> TypeGuard[PathName]:
    return is_path(path) and Path(path).suffix.lower() == ".npy"


def _wrote(count: int, dim: int, output: PathName) -> str:
    return f"Wrote {counted(count, 'vectors')} of {counted(dim, 'dimensions')} to {output}."
