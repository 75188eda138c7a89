"""`edges`: the weighted graph that `embed` would use, for other tools to take."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lexspace.core.lexicon import Node
from lexspace.core.merge import merge_lexicons
from lexspace.core.relations import Kind, Relation
from lexspace.graph.build import Graph, build_graph
from lexspace.graph.options import Responses, Weighting
from lexspace.io.guard import one_run
from lexspace.io.lexicons import LexiconSource, load_lexicons
from lexspace.io.output import COMPRESSED, PathName, check_output, open_output
from lexspace.methods.recipe import MethodName, Preset, make_recipe
from lexspace.runtime.errors import OutputError
from lexspace.runtime.progress import note
from lexspace.runtime.threads import blocks

if TYPE_CHECKING:
    import polars as pl

_ENDINGS = (".tsv", ".tab", ".txt", ".edges", "")
_SYMMETRIC = {Kind.SYNONYM, Kind.SIMILAR, Kind.DERIVATION, Kind.RELATED}


@one_run()
def edges(
    *lexicons: LexiconSource,
    output: PathName | None = None,
    method: MethodName = "katz",
    preset: Preset = "default",
    relations: Sequence[str] | None = None,
    glosses: bool | None = None,
    max_words: int | None = None,
    words_only: bool | None = None,
    weighting: Weighting | None = None,
    responses: Responses | None = None,
    cues_only: bool | None = None,
    exclude: Sequence[str] | PathName | None = None,
) -> "pl.DataFrame":
    """A polars frame of `head, relation, tail, weight`, one row for each direction of an edge.

    With `output` it is also written there, tab-separated. The options are those of `embed`.

    >>> edges([("cat", "dog", 2.0)]).rows()
    [('cat', 'link', 'dog', 2.0), ('dog', 'link', 'cat', 2.0)]
    """
    given = dict(locals())
    for name in ("lexicons", "output", "method", "preset"):
        del given[name]
    if output is not None:
        check_edges_output(output)
    lexicon = merge_lexicons(load_lexicons(lexicons))
    graph = build_graph(lexicon, make_recipe(lexicon, method, preset, given).graph)
    frame = _as_frame(graph)
    if output is not None:
        with open_output(output) as stream:
            for rows in blocks(len(frame), 500_000):
                text = frame[rows].write_csv(separator="\t", include_header=rows.start == 0)
                stream.write(text.encode())
        _note_direction(graph, frame)
    return frame


def check_edges_output(output: PathName) -> None:
    check_output(output)
    name = Path(Path(output).name.lower())
    if (name.with_suffix("") if name.suffix in COMPRESSED else name).suffix not in _ENDINGS:
        raise OutputError(
            f"{output} would hold tab-separated text: end its name in .tsv or .tsv.gz"
        )


def _note_direction(graph: Graph, frame: "pl.DataFrame") -> None:
    from lexspace.io.lexicons.edge_list import lists_each_direction

    has_one_way = graph.lexicon.edges_where(lambda relation: relation.one_way).any()
    if has_one_way and not lists_each_direction(frame["relation"].unique().to_list()):
        note("Some links hold one way only: read the file back with --directed.")


def _as_frame(graph: Graph) -> "pl.DataFrame":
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
