"""Loading, saving and describing lexicons and vectors."""

from collections.abc import Sequence
from typing import Unpack

from lexspace.api.calls import public
from lexspace.api.options import LoadOptions
from lexspace.api.sources import LexiconSources, VectorSource, open_lexicons, open_vectors
from lexspace.core.lexicon import Lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.io.options import LexiconReading
from lexspace.io.vectors.save import write_vectors
from lexspace.runtime.aliases import PathName
from lexspace.runtime.fork import fork_safe


@public
def load_vectors(source: VectorSource, **options: Unpack[LoadOptions]) -> Vectors:
    """Read a vector file, compressed or not; or convert a `KeyedVectors`, a data frame or a dict.

    The format is recognised from the content. Of a repeated key the first is kept; `.report` has
    the counts. Unless `mmap` is set, the result does not depend on the file afterwards.
    """
    return open_vectors(source, options, options["mmap"])


@public
def load_lexicon(
    source: LexiconSources, *, words: Sequence[str] | None = None, **options: Unpack[LexiconReading]
) -> Lexicon:
    """Read a lexicon, or merge a list of them. Its `report` tells what was kept and skipped.

    A source is a catalog name or a path; or tuples, a mapping from each word to its neighbours
    (or to their weights), a data frame, a NetworkX graph, or a SciPy matrix whose rows `words`
    names. Lists are undirected by default, and matrices directed.

    >>> lexicon = load_lexicon([("car", "automobile"), ("car", "truck")], relation="synonym")
    >>> lexicon.words, lexicon.relations[0].name
    (['car', 'automobile', 'truck'], 'synonym')
    """
    return merge_lexicons(open_lexicons([source], options, words))


@fork_safe
def save_vectors(vectors: Vectors, path: PathName) -> None:
    write_vectors(vectors, path)


def datasets(*, fetch: bool = False) -> Table:
    """The catalog, with each entry's credit and terms. `fetch` downloads whatever is missing.

    >>> datasets().column("name")[0]
    'wordnet'
    """
    from lexspace.io.catalog import list_datasets

    return list_datasets(fetch)
