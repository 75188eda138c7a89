"""The graph as a table, for other tools to take."""

from typing import TYPE_CHECKING

import numpy as np

from lexspace.core.lexicon import Node
from lexspace.core.relations import Kind, Relation
from lexspace.graph.build import Graph

if TYPE_CHECKING:
    import polars as pl

_SYMMETRIC = {Kind.SYNONYM, Kind.SIMILAR, Kind.DERIVATION, Kind.RELATED}


def graph_frame(graph: Graph) -> "pl.DataFrame":
    """`head, relation, tail, weight`, one row for each arc."""
    import polars as pl

    lexicon, arcs = graph.lexicon, graph.arcs
    names = ["sense" if r.kind is Kind.SENSE else r.name for r in lexicon.relations]
    names += [_reverse_name(r) for r in lexicon.relations]
    is_sense = np.array([r.kind is Kind.SENSE for r in lexicon.relations])[arcs.relations]
    from_concept = lexicon.node_types[arcs.heads] == Node.CONCEPT
    reverse = np.where(is_sense, from_concept, graph.is_reverse)
    keys = pl.Series(lexicon.vocabulary.keys, dtype=pl.String)
    return pl.DataFrame(
        {
            "head": keys.gather(arcs.heads),
            "relation": pl.Series(names).gather(arcs.relations + len(lexicon.relations) * reverse),
            "tail": keys.gather(arcs.tails),
            "weight": arcs.weights,
        }
    )


def _reverse_name(relation: Relation) -> str:
    if relation.kind is Kind.SENSE:
        return "sense_of"
    symmetric = relation.kind in _SYMMETRIC or not relation.kind.attracts
    return relation.name if symmetric else f"inverse_{relation.name}"
