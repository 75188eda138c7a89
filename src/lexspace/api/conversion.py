"""`convert`: vectors in another format, or as a matrix in the user's own order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, Unpack

import numpy as np

from lexspace.api.calls import public
from lexspace.api.options import ConvertOptions
from lexspace.api.sources import VectorSource, open_vectors
from lexspace.core.provenance import Step
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Matching
from lexspace.io.guard import allow_replacing
from lexspace.io.input import output_ending
from lexspace.io.matrices import write_npy
from lexspace.io.output import check_output, check_outputs, open_output
from lexspace.io.vectors import keyless
from lexspace.io.vectors.keyless import is_npy
from lexspace.io.vectors.load import is_path
from lexspace.io.vectors.save import check_vectors_output, keeps_all, write_vectors
from lexspace.queries.lookup import Lookup, WordReport, look_up
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import counted, option, renaming_options
from lexspace.runtime.threads import blocks
from lexspace.text.folding import QueryMatch

_ROWS_PER_BLOCK = 4096


@dataclass(frozen=True, repr=False)
class ConvertReport(WordReport):
    """`respelled` has each key in which a blank was written as `_`, with that spelling."""

    respelled: Mapping[str, str]

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"respelled": self.respelled}


@public
def convert(
    vectors: VectorSource, output: PathName, **options: Unpack[ConvertOptions]
) -> ConvertReport:
    """Write vectors in the format that `output`'s ending names, and report any missing words.

    `words`, a list or a file, chooses the rows and their order. In an `.npy` matrix row i is
    then word i, and all zero if that word is missing. `keys` is the file of a bare matrix's
    keys, one a line: an `.npy`'s, or the metadata of a `.tsv` for TensorBoard's projector. It
    is read if `vectors` is such a matrix, and otherwise written.
    """
    words, keys, encoding = options["words"], options["keys"], options["words_encoding"]
    in_place = (
        vectors if is_path(vectors) and words is None and not (keys or is_npy(output)) else None
    )
    if in_place:
        allow_replacing(in_place, True)  # for now: only reading it can tell
    bare = vectors if is_npy(vectors) or (keys and keyless.is_bare_table(vectors)) else None
    _check_paths(bare is not None, output, words is not None, keys)
    with renaming_options({"encoding": "words_encoding"}):
        if isinstance(words, str | PathLike):
            words = keyless.numbered_words(words, encoding)
        if keys and is_path(bare):
            vectors, keys = keyless.read_with_keys(bare, keys, encoding), None
    loaded = open_vectors(vectors, options, mmap=True)
    if in_place:
        allow_replacing(in_place, keeps_all(loaded, output))
    if words is not None:
        return _write_chosen(loaded, list(map(str, words)), output, keys, options["match"])
    respelled = _write(loaded, output, keys)
    return ConvertReport(_wrote(len(loaded), loaded.dim, output), {}, {}, respelled)


def _check_paths(is_bare: bool, output: PathName, chosen: bool, keys: PathName | None) -> None:
    (check_output if is_npy(output) else check_vectors_output)(output)
    whole_matrix = is_npy(output) and not chosen
    if is_bare and (not keys or whole_matrix):
        raise OptionError(
            f"a bare matrix has no keys: name their file with {option('keys')}, "
            f"and give {option('words')} or an output of another format"
        )
    if whole_matrix and not keys:
        raise OptionError(
            f"an .npy matrix has no keys: give {option('words')} to choose its rows, "
            f"or {option('keys')} to write every vector and list the keys there"
        )
    if keys and not is_bare:
        if not whole_matrix and output_ending(output) != ".tsv":
            raise OptionError(
                f"{option('keys')} is only for a whole .npy matrix or TensorBoard's .tsv: "
                "leave it out"
            )
        check_outputs(output, keys)


def _write(vectors: Vectors, output: PathName, keys: PathName | None) -> dict[str, str]:
    if not keys:
        return write_vectors(vectors, output)
    keyless.write_with_keys(vectors, output, keys)
    return {}


def _write_chosen(
    vectors: Vectors, words: list[str], output: PathName, keys: PathName | None, match: QueryMatch
) -> ConvertReport:
    rule: Matching = "listed" if match == "lemma" else match
    found = look_up(vectors, words, rule)
    if len(found.unknown) == len(found.vectors):
        raise InputError(
            f"none of the words has a vector: they start {words[:3]}, and the keys start "
            f"{list(vectors.keys[:3])}; give one word or phrase a line"
        )
    if is_npy(output):
        count, fate, respelled = len(words), "a row of zeros", {}
        _write_in_order(found, words, output)
    else:
        rows = vectors.vocabulary.rows(words, rule).tolist()
        kept = np.array([row for row in dict.fromkeys(rows) if row != UNKNOWN], np.int64)
        count, fate = len(kept), "no row"
        history = vectors.provenance.then(Step("convert", {"words": count, "match": match}))
        chosen = Vectors(vectors.vocabulary.take(kept), vectors.matrix[kept], history)
        respelled = _write(chosen, output, keys)
    summary = _wrote(count, vectors.dim, output)
    if found.unknown:
        summary += f" {counted(len(found.unknown), 'missing words')} got {fate}."
    summary += found.describe_matches()
    return ConvertReport(summary, found.unknown, found.matched, respelled, replaced=found.replaced)


def _write_in_order(found: Lookup, words: Sequence[str], output: PathName) -> None:
    rows, matrix = found.rows(words), found.vectors.matrix
    with open_output(output) as stream:
        parts = (matrix[rows[part]] for part in blocks(len(rows), _ROWS_PER_BLOCK))
        write_npy(stream, (len(rows), matrix.shape[1]), parts)


def _wrote(count: int, dim: int, output: PathName) -> str:
    return f"Wrote {counted(count, 'vectors')} of {counted(dim, 'dimensions')} to {output}."
