"""What the public functions accept as input, and how they open it."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Protocol, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from lexspace.core.lexicon import Lexicon
from lexspace.core.options import declarations, fill
from lexspace.core.vectors import Vectors
from lexspace.io.catalog import names_of
from lexspace.io.input import read_words
from lexspace.io.options import VectorReading
from lexspace.io.vectors.load import read_vectors
from lexspace.queries.options import WordList
from lexspace.runtime.aliases import PathName
from lexspace.runtime.messages import renaming_options


class Frame(Protocol):
    """A pandas or Polars data frame."""

    @property
    def columns(self) -> Iterable[object]: ...


class KeyedVectorsLike(Protocol):
    """gensim's `KeyedVectors`."""

    @property
    def index_to_key(self) -> Sequence[object]: ...


class GraphLike(Protocol):
    """A NetworkX graph."""

    def is_directed(self) -> bool: ...


class SparseMatrix(Protocol):
    """A SciPy sparse matrix."""

    def tocoo(self) -> object: ...


type VectorSource = Vectors | PathName | KeyedVectorsLike | Frame | Mapping[str, ArrayLike]
type VectorSets = VectorSource | Sequence[VectorSource] | Mapping[str, VectorSource]
type LexiconSource = (
    Lexicon
    | PathName
    | Frame
    | GraphLike
    | SparseMatrix
    | Iterable[Sequence[object]]
    | Mapping[str, object]
)
type LexiconSources = LexiconSource | Sequence[LexiconSource]
type FormSource = PathName | Frame | Iterable[tuple[str, str]] | Mapping[str, str]


def open_vectors(source: object, options: Mapping[str, Any], mmap: bool = False) -> Vectors:
    """Read vectors under a function's options, some of which may start with `vectors_`.

    `mmap` is for a call that keeps no view of the matrix once it returns.
    """
    names = {n: f"vectors_{n}" for n in declarations(VectorReading) if f"vectors_{n}" in options}
    values = {**options, **{name: options[own] for name, own in names.items()}}
    with renaming_options(names):
        return read_vectors(source, fill(VectorReading, values), mmap)


def open_lexicons(
    sources: Sequence[object], options: Mapping[str, Any], words: Sequence[str] | None = None
) -> list[Lexicon]:
    """Read the sources. A list stands for the lexicons in it, unless it holds rows of edges."""
    from lexspace.io.lexicons.load import load_lexicons

    spread = [part for each in sources for part in (each if _lists_lexicons(each) else [each])]
    return load_lexicons(spread, options, words)


def own_lexicon(vectors: Vectors) -> list[str]:
    """The catalog's wordnets that the vectors' words come from. Borrowed English is none."""
    names = [each.name for each in vectors.provenance.sources]
    languages = vectors.vocabulary.languages
    others = [name for name in names if name.startswith("omw-") and name in names_of("lexicon")]
    has_english = "en" in languages or not (languages or others)
    return ["wordnet"] * ("wordnet" in names and has_english) + others


def open_words(words: WordList, encoding: str) -> list[str]:
    """The words of a collection, or of a file with one a line."""
    return (
        read_words(words, encoding) if isinstance(words, str | PathLike) else list(map(str, words))
    )


def _lists_lexicons(source: object) -> TypeGuard[Sequence[object]]:
    if not isinstance(source, list | tuple) or not source:
        return False
    return not any(map(_is_edge, source))


def _is_edge(item: object) -> bool:
    """A row of cells, where a lexicon given as a list has rows."""
    rows = (list, tuple, np.ndarray)
    return isinstance(item, rows) and not (len(item) and isinstance(item[0], rows))
