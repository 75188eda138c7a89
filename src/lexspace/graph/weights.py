"""What each kind of edge weighs, in each direction."""

from dataclasses import replace

import numpy as np

from lexspace.graph.options import Weighting
from lexspace.graph.select import reverse_is_listed
from lexspace.lexicon import Edges, Kind, Lexicon


def weigh(lexicon: Lexicon, weighting: Weighting) -> Edges:
    """Directed, weighted arcs for the lexicon's edges."""
    edges = replace(lexicon.edges, via=None)
    two_way = lexicon.edges_where(lambda r: not r.one_way)
    if weighting == "tuned":
        rooted = lexicon.edges_where(
            lambda r: r.kind in (Kind.SENSE, Kind.ASSOCIATION) and not r.as_given
        )
        edges = replace(edges, weights=np.where(rooted, np.sqrt(edges.weights), edges.weights))
        two_way |= rooted
    back = edges[two_way & ~reverse_is_listed(edges)]
    return Edges.joined([edges, replace(back, heads=back.tails, tails=back.heads)])
