"""`embed`: lexicons in, vectors out, by any method."""

import importlib
from dataclasses import fields
from typing import Any

from lexspace.graph.build import build_graph
from lexspace.graph.options import GraphOptions
from lexspace.io.lexicons import load_lexicon
from lexspace.lexicon import Kind, merge_lexicons
from lexspace.methods.contract import Run
from lexspace.methods.presets import preset_options
from lexspace.parallel import limit_threads
from lexspace.provenance import Provenance, Step
from lexspace.vectors import Vectors


def embed(
    *lexicons: Any,
    method: str = "katz",
    preset: str = "default",
    dim: int = 300,
    nodes: Any = None,
    seed: int = 0,
    threads: int | None = None,
    device: Any = "cpu",
    **given: Any,
) -> Vectors:
    lexicon = merge_lexicons([load_lexicon(each) for each in lexicons])
    module = importlib.import_module(f"lexspace.methods.{method}")
    is_norms = all(r.kind is Kind.ASSOCIATION for r in lexicon.relations)
    values = preset_options(preset, method, is_norms) | given
    shape = {f.name: values.pop(f.name) for f in fields(GraphOptions) if f.name in values}
    with limit_threads(threads):
        graph = build_graph(lexicon, GraphOptions(**shape))
        chosen = graph.ranked(nodes or lexicon.default_nodes)
        run = Run(min(dim, len(chosen)), seed, device)
        matrix = module.embed_nodes(graph, chosen, module.Options(**values), run)
    provenance = Provenance(lexicon.sources, (Step(method),))
    return Vectors(graph.lexicon.vocabulary.take(chosen), matrix, provenance)
