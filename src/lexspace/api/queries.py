"""`neighbors` and `analogy`."""

from dataclasses import replace
from numbers import Real
from os import PathLike
from typing import Any, Unpack

from numpy.typing import ArrayLike

from lexspace.api.calls import public
from lexspace.api.options import AnalogyOptions, NeighborOptions
from lexspace.api.sources import VectorSource, open_vectors, open_words
from lexspace.api.synonyms import check_solr_options, write_solr
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.io.output import check_outputs
from lexspace.io.solr import write_synonyms
from lexspace.queries.neighbors import Neighbors, find_neighbors
from lexspace.queries.options import Count, WordList
from lexspace.queries.targets import (
    Queries,
    queries_by_sense,
    queries_within,
    sum_query,
    vector_queries,
    word_queries,
)
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option

type Query = str | WordList | ArrayLike


@public
def neighbors(
    vectors: VectorSource,
    words: Query | None = None,
    k: Count = 10,
    **options: Unpack[NeighborOptions],
) -> Neighbors:
    """The `k` keys with the highest cosine to each query.

    A word's list leaves out its own variants, and obscure words unless it is rare itself. With
    `all` or `among`, and for vectors and sums, no key is left out.

    `words` is one word, several, the `Path` of a word list, a vector, or a matrix with a vector
    in each row. One query gives the columns `neighbor` and `cosine`; several add `word` in front,
    and unknown ones are noted and skipped. Vectors with labels add `label`. An inflected form
    finds its lemma. In place of `words`, `positive` and `negative` make one query from the sum of
    their words or vectors, as in gensim's `most_similar`.

    A word may be a sense, such as `bank.n.02`, or have the sense that it has `within` a sentence.
    `by_sense` gives a list for each sense, and adds the columns `sense` and `definition`.

    `among` and `to_lang` narrow the candidates before the top k are taken. `threshold` then drops
    cosines below it. `solr` writes the words' true synonyms to a file, and returns them; only
    with `widen` are the neighbours written too.

    >>> from lexspace import Vectors
    >>> vectors = Vectors(["car", "truck", "tree"], [[1, 0], [4, 3], [0, 1]])
    >>> neighbors(vectors, "cars", k=1)
    neighbor  cosine
    truck      0.800
    'cars' is not in the vocabulary; showing 'car'.
    """
    options["positive"], options["negative"] = map(
        _terms, (options["positive"], options["negative"])
    )
    solr, is_sum = options["solr"], bool(options["positive"] or options["negative"])
    check_outputs(solr)
    if (words is None) != is_sum:
        raise OptionError(f"give either words, or {option('positive')} and {option('negative')}")
    among = None if options["among"] is None else _distinct(options["among"], options["encoding"])
    if isinstance(words, PathLike):
        words = _distinct(words, options["encoding"])
    is_one, asked = is_sum or isinstance(words, str) or _is_vector(words), _terms(words)
    typed = _distinct([each for each in asked if isinstance(each, str)], "")
    check_solr_options(typed, options)
    loaded, found = open_vectors(vectors, options, mmap=True), None
    if solr is None or options["widen"]:
        queries = _queries(loaded, None if is_sum else asked, options)
        found = find_neighbors(loaded, queries, k, among, options, named=not is_one)
        if solr is None:
            return found
    return write_solr(solr, loaded, typed, k, among, found, options)


def _queries(vectors: Vectors, asked: list[Any] | None, options: NeighborOptions) -> Queries:
    """From words or vectors; or without either, from the options `positive` and `negative`."""
    within, by_sense, match = options["within"], options["by_sense"], options["match"]
    are_words = [isinstance(each, str) for each in asked or ()]
    if within is not None or by_sense:
        if (within is not None and by_sense) or not are_words or not all(are_words):
            raise OptionError(
                f"give words, with one of {option('within')} and {option('by_sense', True)}"
            )
    elif asked is None:
        return sum_query(vectors, options["positive"], options["negative"], match)
    elif asked and not any(are_words):
        return vector_queries(vectors, asked)
    words = _distinct(asked or (), "")
    if within is not None:
        return queries_within(vectors, words, within, match)
    if by_sense:
        return queries_by_sense(vectors, words, match)
    return word_queries(vectors, words, match, options["unknown"] == "guess")


@public
def analogy(
    vectors: VectorSource, a: str, b: str, c: str, k: Count = 10, **options: Unpack[AnalogyOptions]
) -> Table:
    """The `k` best answers to "a is to b as c is to what?", by cosine to b - a + c.

    The three are scaled to unit length first, and are never answers themselves.

    >>> from lexspace import Vectors
    >>> vectors = Vectors(["man", "woman", "king", "queen"], [[1, 0], [1, 1], [3, -1], [3, 2]])
    >>> analogy(vectors, "man", "woman", "king")
    answer  cosine
    queen    0.999
    """
    found = neighbors(
        vectors=open_vectors(vectors, options, mmap=True),
        k=k,
        positive=[b, c],
        negative=[a],
        match=options["match"],
    )
    return replace(found, columns=["answer", *found.columns[1:]])


def save_solr(found: Neighbors, path: PathName) -> None:
    write_synonyms(found.by_word(), path)


def _is_vector(value: Any) -> bool:
    return hasattr(value, "__len__") and len(value) > 0 and isinstance(next(iter(value)), Real)


def _terms(value: Any) -> list[Any]:
    """A list of words and vectors, from one or from several."""
    if isinstance(value, str) or _is_vector(value):
        return [value]
    return [] if value is None else list(value)


def _distinct(words: WordList, encoding: str) -> list[str]:
    return list(dict.fromkeys(open_words(words, encoding)))
