"""Holding links out of a lexicon, together with every edge that repeats them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexspace.core.lexicon import Edges, Lexicon, Node
from lexspace.core.relations import Kind
from lexspace.graph.select import choose_relations
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option

MOST_HELD_OUT = 5000
_HIERARCHY = (Kind.BROADER, Kind.NARROWER, Kind.PART, Kind.WHOLE)


@dataclass(frozen=True)
class Split:
    """The lexicon without the links `heads` -> `tails`. Its nodes are numbered as before."""

    rest: Lexicon
    heads: Ints
    tails: Ints
    hides_leaves: bool = False  # the heads have no other link, and are placed by their text


def split_links(lexicon: Lexicon, share: float, relations: Sequence[str], seed: int) -> Split:
    """Remove that share of the chosen relations' links, up to MOST_HELD_OUT, at random.

    A link goes with every other edge between its two ends, in either direction and of any
    relation, and with the links between their senses. Both ends keep another link. In a tree no
    link has a second path to be recovered from, so there the links of leaves are removed.
    """
    chosen, edges = choose_relations(lexicon, relations), lexicon.edges
    codes = _pair_codes(edges)
    is_link = lexicon.edges_where(lambda r: r.kind.attracts and r.kind is not Kind.SENSE)
    wanted = is_link & lexicon.edges_where(chosen.__contains__)
    # Where words have few links but their senses, as in a borrowed wordnet, hold out senses.
    is_own_sense = lexicon.edges_where(lambda r: r.kind is Kind.SENSE)
    is_own_sense &= lexicon.node_types[edges.heads] == Node.WORD
    borrowed = (lexicon.node_types == Node.BRIDGE).any() or not is_link.any()
    if "sense" in relations or (borrowed and not relations):
        wanted, is_link = is_own_sense, lexicon.edges_where(lambda r: r.kind.attracts)
    wanted &= (codes >> 32 != codes & 0xFFFFFFFF) & (lexicon.node_types[edges.heads] != Node.BRIDGE)
    if edges.via is not None:  # a link between two senses has no one pair of ends to rank
        wanted &= edges.via[:, 0] < 0
    if not wanted.any():
        raise InputError(
            f"{lexicon.name} has no link that can be held out: it takes an attracting relation "
            f"between two words or two concepts; see `lexspace inspect`, and {option('relations')}"
        )

    pairs = np.unique(codes[is_link & (edges.heads != edges.tails)])
    ends = np.concatenate([pairs >> 32, pairs & 0xFFFFFFFF])
    degrees = np.bincount(ends, minlength=len(lexicon.names))
    is_tree = _is_forest(pairs, len(lexicon.names)) and bool(lexicon.edges_of(*_HIERARCHY))
    if is_tree:  # as leaf and parent, whichever way the file states it
        turned = (degrees[edges.tails] == 1) & is_link
        heads, tails = np.where(turned, [edges.tails, edges.heads], [edges.heads, edges.tails])
        edges, wanted = replace(edges, heads=heads, tails=tails), wanted & (degrees[heads] == 1)
    generator = np.random.default_rng(seed)
    shuffled = generator.permutation(np.flatnonzero(wanted))
    candidates = generator.permutation(shuffled[np.unique(codes[shuffled], return_index=True)[1]])
    quota, held = min(max(1, round(share * len(candidates))), MOST_HELD_OUT), []
    for edge in candidates[is_tree | (degrees[edges.heads] > 1)[candidates]]:
        head, tail = edges.heads[edge], edges.tails[edge]
        if (is_tree or degrees[head] > 1) and degrees[tail] > 1:
            degrees[[head, tail]] -= 1
            held.append(edge)
            if len(held) == quota:
                break
    if not held:
        raise InputError(f"{lexicon.name} has no link to spare: each is the only one of some word")
    rest = replace(lexicon, edges=lexicon.edges[~np.isin(codes, codes[held])])
    return Split(rest, edges.heads[held], edges.tails[held], is_tree)


def _is_forest(pairs: Ints, size: int) -> bool:
    components = Edges.of(pairs >> 32, pairs & 0xFFFFFFFF, 0).components(size)
    return len(pairs) == size - 1 - int(components.max())


def _pair_codes(edges: Edges) -> Ints:
    """One number for each unordered pair of ends; for a link between senses, of their concepts."""
    heads, tails = edges.heads, edges.tails
    if edges.via is not None:
        heads, tails = np.where(edges.via.T >= 0, edges.via.T, [heads, tails])
    low, high = np.minimum(heads, tails), np.maximum(heads, tails)
    return np.asarray(low.astype(np.int64) << 32 | high)
