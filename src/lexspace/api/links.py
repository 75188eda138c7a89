"""`hold_out`: evaluation on a lexicon's own links."""

from typing import Unpack

from lexspace.api.calls import public
from lexspace.api.options import HoldOutOptions
from lexspace.api.sources import LexiconSources, open_lexicons
from lexspace.core.merge import merge_lexicons
from lexspace.core.table import Table
from lexspace.evaluation.links import compare_methods
from lexspace.evaluation.split import split_links
from lexspace.methods.contract import Run


@public
def hold_out(*lexicons: LexiconSources, **options: Unpack[HoldOutOptions]) -> Table:
    """Hide a share of the links, embed the rest, and rank each hidden tail by cosine to its head.

    A tail competes with all nodes of its type, except the head and the head's other links. The
    table gives the mean reciprocal rank, and how often the tail came first or in the top ten,
    beside three baselines: the TF-IDF of the names, Adamic-Adar, and degree. In a tree, leaves are
    hidden and placed by their text. `relations` chooses the links to hide. Glosses often name the
    answer, so by default each method runs with and without them.
    """
    lexicon = merge_lexicons(open_lexicons(lexicons, options))
    split = split_links(lexicon, options["share"], options["relations"], options["seed"])
    run = Run(options["dim"], options["seed"])
    return compare_methods(split, options["methods"], options["glosses"], run)
