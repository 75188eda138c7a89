"""What embedding a lexicon will cost, before it is tried."""

from typing import get_args

from lexspace.core.lexicon import Lexicon
from lexspace.core.table import Table
from lexspace.graph.build import build_graph
from lexspace.methods.contract import Run
from lexspace.methods.recipe import MethodName, make_recipe
from lexspace.runtime.memory import available_bytes, format_bytes

# Seconds of one core for each million nodes and each million arcs, at 300 dimensions: a rough
# fit to runs on WordNet, and for Katz on larger graphs too.
_CORE_SECONDS = {"katz": (30, 4), "walk": (250, 10), "sme": (700, 10)}


def estimate_costs(lexicon: Lexicon, dim: int = 300) -> Table:
    """For each method at its defaults: vectors, file size, peak memory and rough core-seconds."""
    rows, graphs = [], {}
    for name in get_args(MethodName):
        recipe = make_recipe(lexicon, name, "default", {})
        if recipe.graph not in graphs:
            graphs[recipe.graph] = build_graph(lexicon, recipe.graph)
        graph = graphs[recipe.graph]
        nodes = graph.ranked(lexicon.default_nodes)
        run = Run(max(1, min(dim, len(nodes))))
        memory = recipe.method.memory_needed(graph, nodes, recipe.options, run)
        for_nodes, for_arcs = _CORE_SECONDS[name]
        seconds = (for_nodes * graph.size + for_arcs * len(graph.arcs)) / 1e6 * run.dim / 300
        sizes = format_bytes(4 * len(nodes) * run.dim), format_bytes(memory)
        rows.append((name, len(nodes), run.dim, *sizes, 2 + int(float(f"{seconds:.1g}"))))
    return Table(
        ["method", "vectors", "dim", "file", "memory", "core seconds"],
        rows,
        title="What an embedding will cost",
        notes=[f"Times are rough. {format_bytes(available_bytes())} of memory is free."],
    )
