"""`inspect`: what a lexicon or a vector file holds."""

from functools import partial
from typing import Unpack

from lexspace.api.calls import public
from lexspace.api.options import InspectOptions
from lexspace.api.sources import LexiconSources, VectorSource, open_lexicons, open_vectors
from lexspace.browse.inspection import Inspection, describe_lexicon, describe_vectors
from lexspace.core.merge import merge_lexicons
from lexspace.core.vectors import Vectors
from lexspace.io.catalog import catalog
from lexspace.io.vectors.formats import VECTOR_FORMATS
from lexspace.io.vectors.load import holds_vectors, is_path
from lexspace.io.vectors.names import source_name


@public
def inspect(source: LexiconSources | VectorSource, **options: Unpack[InspectOptions]) -> Inspection:
    """Describe a lexicon or vectors, given as `load_lexicon` or `load_vectors` take them.

    >>> inspect([("car", "automobile"), ("sofa", "couch")]).facts["components"]
    2
    """
    if _is_vectors(source, options):
        lang = ",".join(options["lang"] or ()) or None
        vectors = open_vectors(source, {**options, "lang": lang}, mmap=True)
        return describe_vectors(vectors, source_name(source))
    from lexspace.methods.cost import estimate_costs

    lexicon = merge_lexicons(open_lexicons([source], options))
    return describe_lexicon(lexicon, partial(estimate_costs, lexicon, options["dim"]))


def _is_vectors(source: object, options: InspectOptions) -> bool:
    if not is_path(source):
        return isinstance(source, Vectors) or hasattr(source, "index_to_key")
    if options["format"] or options["columns"]:
        return options["format"] in VECTOR_FORMATS
    return source not in catalog() and holds_vectors(source)
