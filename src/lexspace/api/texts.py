"""`encode` and `search`."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Unpack

import numpy as np

from lexspace.api.calls import public
from lexspace.api.options import EncodeOptions, SearchOptions
from lexspace.api.sources import VectorSource, open_vectors, open_words
from lexspace.io.matrices import write_npy
from lexspace.io.output import check_output, open_output
from lexspace.io.results import check_table_output, write_table
from lexspace.io.texts import read_texts
from lexspace.queries.encoder import as_texts, encode_texts
from lexspace.queries.neighbors import candidate_rows
from lexspace.queries.options import Count
from lexspace.queries.search import Matches, search_texts
from lexspace.runtime.aliases import PathName
from lexspace.runtime.arrays import Floats
from lexspace.runtime.errors import InputError, OptionError, OutputError
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import counted, option
from lexspace.runtime.progress import note

type Texts = str | Iterable[str] | PathLike[str]


@public
def encode(
    vectors: VectorSource,
    texts: Texts,
    output: PathName | None = None,
    **options: Unpack[EncodeOptions],
) -> Floats:
    """A float32 unit row for each text, or zeros where there is nothing to go on.

    `texts` is one text, several, or the `Path` of a file with one a line or of a sheet. With
    `output` the matrix is also written there, as `.npy`.

    >>> from lexspace import Vectors
    >>> encode(Vectors(["red", "car"], [[2, 0], [0, 2]]), ["the cars", "?"]).round().tolist()
    [[0.0, 1.0], [0.0, 0.0]]
    """
    if output is not None:
        if Path(output).suffix.lower() != ".npy":
            raise OutputError(f"cannot tell which format to give {output}: use .npy")
        check_output(output)
    listed, loaded = open_texts(texts, options), open_vectors(vectors, options, mmap=True)
    require_memory(4 * len(listed) * loaded.dim, "Encoding", "give fewer texts at a time")
    encoded = encode_texts(loaded, listed)
    if output is not None:
        with open_output(output) as stream:
            write_npy(stream, (len(listed), loaded.dim), [encoded])
    return np.asarray(encoded[0]) if isinstance(texts, str) else encoded


@public
def search(
    vectors: VectorSource,
    texts: Texts,
    k: Count = 10,
    output: PathName | None = None,
    **options: Unpack[SearchOptions],
) -> Matches:
    """The `k` keys that each text describes or mentions: a table of text, rank, key, label, score.

    `texts` is as for `encode`. A key that the text names comes first, with the score 1. With
    `output` the table is also written there, as `.csv`, `.tsv` or `.xlsx`.

    >>> from lexspace import Vectors
    >>> vectors = Vectors(["young", "dog", "puppy", "car"], [[1, 0], [0, 1], [1, 1], [-1, 0]])
    >>> search(vectors, "a young dog", k=1).column("key")
    ['puppy']
    """
    if output is not None:
        check_table_output(output)
    listed, loaded = open_texts(texts, options), open_vectors(vectors, options, mmap=True)
    if not listed:
        raise InputError("there is nothing to search for: give at least one text")
    notes: list[str] = []
    words = None if options["among"] is None else open_words(options["among"], options["encoding"])
    found = search_texts(
        loaded, listed, k, candidate_rows(loaded, words, None, "lemma", notes), notes
    )
    if output is not None:
        write_table(found, output)
        note(
            f"Wrote {counted(len(found), 'rows')} for {counted(len(listed), 'texts')} to {output}."
        )
    return found


def open_texts(texts: Texts, options: EncodeOptions) -> list[str]:
    if isinstance(texts, PathLike):
        return read_texts(texts, options["column"], options)
    if options["column"] is not None:
        raise OptionError(f"{option('column')} is for a file of texts: in Python, give its Path")
    return [texts] if isinstance(texts, str) else as_texts(texts)
