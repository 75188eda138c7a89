"""What a lexicon says about pairs of words: their association strength and their distance."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import Kind
from lexspace.core.vocabulary import UNKNOWN
from lexspace.runtime.arrays import Bools, Floats, Ints, Sparse
from lexspace.runtime.errors import InputError
from lexspace.runtime.threads import blocks, run_threads

_PAIRS_PER_TASK = 64


def association_strengths(norms: Lexicon, cues: Ints, responses: Ints) -> Floats:
    """The share of each cue's responses that are that word: NaN if the first node is no cue.

    The total is the number of people asked, where the norms state it. Weights that are shares
    already stay as they are.
    """
    edges = norms.edges[norms.edges_where(lambda r: r.kind is Kind.ASSOCIATION and r.one_way)]
    if not len(edges):
        raise InputError(f"{norms.name} has no cues with responses: give norms such as usf or eat")
    counts = edges.to_matrix(len(norms.names))
    totals = counts.sum(axis=1).astype(np.float64)
    if edges.weights.max() <= 1 and edges.weights.min() < 1:
        totals[totals > 0] = 1
    totals[norms.vocabulary.rows(norms.group_sizes, "exact")] = list(norms.group_sizes.values())
    totals[totals == 0] = np.nan
    found = np.where(responses == UNKNOWN, 0, counts[cues, responses] if len(cues) else 0)
    return np.where(cues == UNKNOWN, np.nan, found / totals[cues])


def path_lengths(lexicon: Lexicon, first: Ints, second: Ints) -> Floats:
    """The fewest links between the nodes, in either direction; NaN if there is no path.

    A word stands for itself and all its concepts, so synonyms are at 0. Between those, a path
    follows the attracting relations, and never passes from one sense of a word to another.
    """
    size = len(lexicon.names)
    edges = lexicon.edges[
        lexicon.edges_where(lambda r: r.kind.attracts and r.kind is not Kind.SENSE)
    ]
    steps, itself = edges.adjacency(size), eye_array(size, dtype=bool, format="csr")
    ends = itself + lexicon.edges_of(Kind.SENSE).to_matrix(size, weighted=False)
    labels = edges.components(size)
    reach = ends @ csr_array((np.ones(size, bool), (np.arange(size), labels)))
    known = np.flatnonzero((first != UNKNOWN) & (second != UNKNOWN))
    known = known[_overlap(reach[first[known]], reach[second[known]])]
    lengths = np.full(len(first), np.nan)

    def search(part: slice) -> None:
        """Breadth first from both ends. A step can only lead back to the last two levels."""
        pairs, length = known[part], 0
        levels = [ends[first[pairs]], ends[second[pairs]]]
        earlier = [csr_array(each.shape, dtype=bool) for each in levels]
        while True:
            has_met = _overlap(*levels)
            lengths[pairs[has_met]] = length
            if not len(pairs := pairs[~has_met]):
                return
            levels, earlier = ([each[~has_met] for each in both] for both in (levels, earlier))
            side, length = int(levels[1].nnz < levels[0].nnz), length + 1
            onward = (levels[side] @ steps) > (levels[side] + earlier[side])
            earlier[side], levels[side] = levels[side], onward

    run_threads(search, blocks(len(known), _PAIRS_PER_TASK))
    return lengths


def _overlap(first: Sparse, second: Sparse) -> Bools:
    return np.asarray(np.diff(first.multiply(second).indptr) > 0)
