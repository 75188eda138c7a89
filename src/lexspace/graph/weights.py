"""What each kind of edge weighs, in each direction."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.relations import EXAMPLE, Kind, Relation
from lexspace.graph.glosses import NAME, PHRASE
from lexspace.graph.options import Weighting
from lexspace.graph.select import reverse_is_listed
from lexspace.runtime.arrays import Bools, Floats


@dataclass(frozen=True)
class ArcWeights:
    """An edge of weight w gives arcs of `forward` x w^power and `backward` x w^power.

    A node's backward arcs are then divided by their sum to the power `damping`, so that a word
    used in a thousand glosses still leads mostly to its own senses.
    """

    forward: float
    backward: float
    power: float = 1.0
    damping: float = 0.0


WeightTable = Mapping[Kind | Relation, ArcWeights]

# Chosen on the development sets.
WEIGHTS: WeightTable = {
    Kind.SENSE: ArcWeights(1.4, 1.0, power=0.6),
    Kind.BROADER: ArcWeights(1.0, 1.4),
    Kind.NARROWER: ArcWeights(1.4, 1.0),
    Kind.SIMILAR: ArcWeights(1.2, 1.2),
    Kind.DERIVATION: ArcWeights(0.7, 0.7),
    Kind.TOPIC: ArcWeights(0.8, 0.8),
    Kind.GLOSS: ArcWeights(0.6, 0.3, damping=0.4),
    EXAMPLE: ArcWeights(0.25, 0.3, damping=0.4),
    PHRASE: ArcWeights(0.35, 0.6, damping=0.4),  # higher values put `amazon ant` near the river
    NAME: ArcWeights(1.2, 0.9, damping=0.4),
    Kind.ASSOCIATION: ArcWeights(1.0, 1.0, power=0.5),
}
HUB_DAMPING = 0.25  # an arc is divided by this power of all the weight that reaches its tail
_EVEN = ArcWeights(1.0, 1.0)


def treatment(relation: Relation) -> str:
    """What the default recipe does with a relation, in words."""
    if not relation.kind.attracts:
        return "not walked; repels in retrofit" if relation.kind is Kind.ANTONYM else "not walked"
    if relation.as_given:
        return f"walked {'one way' if relation.one_way else 'both ways'}, weights as given"
    rule = _weights_of(relation, WEIGHTS)
    if relation.one_way and not _is_counted(relation):
        return f"walked one way, weight {rule.forward:g}"
    back = "" if rule.backward == rule.forward else f" ({rule.backward:g} back)"
    return f"walked both ways, weight {rule.forward:g}{back}"


def weigh(
    lexicon: Lexicon, weighting: Weighting, table: WeightTable = WEIGHTS
) -> tuple[Edges, Bools]:
    """Directed, weighted arcs, and which of them run against the edge that they come from."""
    tuned = weighting == "tuned"
    if tuned and lexicon.edges.via is not None:
        lexicon = replace(lexicon, edges=_with_concept_edges(lexicon.edges))
    edges = replace(lexicon.edges, via=None)
    # Associations are counted in each direction, so both are mirrored. Any other link that is
    # listed both ways already has its two arcs.
    always = lexicon.edges_where(lambda r: tuned and _is_counted(r) and r.one_way)
    unless_listed = lexicon.edges_where(lambda r: not r.one_way)
    stated = ~lexicon.edges_where(lambda r: r.kind is Kind.GLOSS and not r.as_given)
    if unless_listed.any():
        unless_listed[stated] &= ~reverse_is_listed(edges if stated.all() else edges[stated])
    back = edges[always | unless_listed]
    arcs = Edges.joined([edges, back.reversed()])
    is_reverse = np.arange(len(arcs)) >= len(edges)
    del edges, back

    weighed = replace(lexicon, edges=arcs)
    if tuned:
        weights = _tuned(weighed, is_reverse, table)
    else:
        weights = _plain(weighed) if weighting == "plain" else _ppmi(weighed)
    arcs = replace(arcs, weights=weights.astype(np.float32, copy=False))
    kept = arcs.weights > 0
    return (arcs, is_reverse) if kept.all() else (arcs[kept], is_reverse[kept])


def _weights_of(relation: Relation, table: WeightTable) -> ArcWeights:
    return _EVEN if relation.as_given else table.get(relation, table.get(relation.kind, _EVEN))


def _is_counted(relation: Relation) -> bool:
    return relation.kind is Kind.ASSOCIATION and not relation.as_given


def _with_concept_edges(edges: Edges) -> Edges:
    """A link between two senses also joins their concepts."""
    assert edges.via is not None
    lifted = edges[(edges.via[:, 0] >= 0) & (edges.via[:, 0] != edges.via[:, 1])]
    assert lifted.via is not None
    return Edges.joined([edges, replace(lifted, heads=lifted.via[:, 0], tails=lifted.via[:, 1])])


def _tuned(lexicon: Lexicon, is_reverse: Bools, table: WeightTable) -> Floats:
    arcs, ours = lexicon.edges, lexicon.edges_where(lambda relation: not relation.as_given)
    if not ours.any():
        return arcs.weights
    rules = [_weights_of(relation, table) for relation in lexicon.relations]

    def each(field: str) -> Floats:
        return np.array([getattr(rule, field) for rule in rules], np.float32)[arcs.relations]

    totals = arcs.weights.copy()
    if sum(map(_is_counted, lexicon.relations)) > 1:  # R1, R2 and R3 count as one pooled number
        counted = lexicon.edges_where(_is_counted)
        for chosen in (counted & is_reverse, counted & ~is_reverse):
            totals[chosen] = _pair_totals(arcs[chosen])
    weights = arcs.weights * totals ** (each("power") - 1)
    damped = is_reverse & (each("damping") > 0)
    sums = np.bincount(arcs.heads[damped], weights[damped])
    weights[damped] /= np.maximum(sums[arcs.heads[damped]], 1) ** each("damping")[damped]
    weights *= np.where(is_reverse, each("backward"), each("forward"))
    reaching = np.maximum(np.bincount(arcs.tails, weights), 1e-30) ** -HUB_DAMPING
    return np.where(ours, weights * reaching.astype(np.float32)[arcs.tails], weights)


def _plain(lexicon: Lexicon) -> Floats:
    """Weights as read, but two nodes are joined once, by however many relations."""
    weights = lexicon.edges.weights.copy()
    bare = lexicon.edges_where(lambda r: r.kind is not Kind.ASSOCIATION and not r.as_given)
    weights[bare] /= _pair_totals(replace(lexicon.edges, weights=np.ones_like(weights))[bare])
    return weights


def _ppmi(lexicon: Lexicon) -> Floats:
    """max(0, log2(n P[i, j] / c[j])), with P's rows scaled to 1 and c its column sums."""
    arcs = lexicon.edges
    totals = _pair_totals(arcs)
    sent = np.bincount(arcs.heads, arcs.weights)[arcs.heads]
    received = np.bincount(arcs.tails, arcs.weights / sent)[arcs.tails]
    size = len(np.union1d(arcs.heads, arcs.tails))
    return np.asarray(
        np.maximum(np.log2(size * totals / sent / received), 0) * arcs.weights / totals
    )


def _pair_totals(arcs: Edges) -> Floats:
    """For each arc, the weight of all arcs with its head and tail."""
    groups = np.unique(arcs.pair_codes(), return_inverse=True)[1]
    return np.asarray(np.bincount(groups, arcs.weights)[groups], np.float64)
