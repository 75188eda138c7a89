"""`retrofit`, `combine` and `align`: vectors in, and better vectors out."""

from typing import Unpack

from lexspace.api.calls import public
from lexspace.api.options import CombineOptions, RetrofitOptions
from lexspace.api.sources import (
    LexiconSources,
    VectorSets,
    VectorSource,
    open_lexicons,
    open_vectors,
)
from lexspace.core.vectors import Vectors
from lexspace.io.vectors.names import named_sources
from lexspace.refine.align import align_vectors
from lexspace.refine.combine import combine_vectors
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import numbered, option


@public
def retrofit(
    vectors: VectorSource, *lexicons: LexiconSources, **options: Unpack[RetrofitOptions]
) -> Vectors:
    """Minimise sum_i a_i |q_i - original_i|^2 + sum_edges b_ij |q_i - q_j|^2 over the vectors q.

    Every input key comes out, in order. By default a word outside the lexicons keeps its exact
    vector, and the others their length. a_i is `alpha` times the word's summed b_ij. An option
    left at None takes the preset's value; `paper` is the ten sweeps of Faruqui et al. 2015.
    `forms` may also be pairs, a mapping or a data frame.

    >>> vectors = Vectors(["car", "auto", "tree"], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    >>> fitted = retrofit(vectors, [("car", "auto")], relation="synonym", preset="paper")
    >>> fitted["car"].astype(float).round(2).tolist()
    [0.67, 0.33, 0.0]
    """
    from lexspace.refine.retrofit import retrofit_vectors  # imports numba, as `combine` need not

    if "repel_weight" in options and not options["repel"]:
        raise OptionError(f"{option('repel_weight')} does nothing without {option('repel', True)}")
    parts, forms = open_lexicons(lexicons, options), None
    if options["forms"] is not None:
        from lexspace.io.forms import read_forms

        forms = read_forms(options["forms"], options["encoding"])
    return retrofit_vectors(open_vectors(vectors, options, mmap=True), parts, options, forms)


@public
def combine(*vectors: VectorSets, **options: Unpack[CombineOptions]) -> Vectors:
    """Put each word's unit vectors side by side, and reduce them to `dim` dimensions.

    Where a source lacks a word, its part is predicted from the sources that have it, by linear
    maps fitted on the words they share. The first source's keys come first, in order. `weights`
    says how much each source counts in a cosine; by default equally, but one that is itself a
    combination counts as the spaces in it.

    >>> text = Vectors(["cat", "dog", "bus"], [[1, 0], [0.9, 0.1], [0, 1]])
    >>> graph = Vectors(["cat", "bus", "tram"], [[0, 1], [1, 0], [0.9, 0.1]])
    >>> both = combine(text, graph)
    >>> both.similarity("tram", "bus") > 0.9 > both.similarity("tram", "dog")
    True
    """
    named = named_sources(vectors[0] if len(vectors) == 1 else vectors)
    if len(named) < 2:
        raise OptionError("give at least two sets of vectors to combine")
    if (weights := options["weights"]) is not None and len(weights) != len(named):
        raise OptionError(
            f"{option('weights')} needs {len(named)} positive numbers, not {len(weights)}"
        )
    names = numbered([_name(name, source) for name, source in named.items()])
    loaded = (open_vectors(source, options, mmap=True) for source in named.values())
    return combine_vectors(dict(zip(names, loaded, strict=True)), options)


def align(vectors: VectorSource, old: VectorSource) -> Vectors:
    """Rotate `vectors` so that the keys they share with `old` land nearest their old places.

    No cosine within `vectors` changes, and the result has `old`'s dimensions. The last step of
    its provenance lists the keys `added` and `removed`, and in `most_moved` those that moved by
    more than a new seed would move them, each with the cosine to its old place.

    >>> old = Vectors(["a", "b"], [[1, 0], [0, 1]])
    >>> aligned = align(Vectors(["a", "b", "c"], [[0, 1], [-1, 0], [-1, 1]]), old)
    >>> aligned["c"].round().tolist(), aligned.provenance.steps[-1].findings["added"]
    ([1.0, 1.0], ['c'])
    """
    return align_vectors(open_vectors(vectors, {}, mmap=True), open_vectors(old, {}, mmap=True))


def _name(name: str, source: object) -> str:
    """Vectors that come from no file go by what they were made from."""
    credited = source.provenance.sources if isinstance(source, Vectors) else ()
    return " + ".join(each.name for each in credited) or name
