"""What embedding a lexicon will cost, before it is tried."""

from lexspace.core.lexicon import Lexicon
from lexspace.core.table import Table
from lexspace.graph.build import build_graph
from lexspace.methods.contract import Run
from lexspace.methods.recipe import make_recipe
from lexspace.methods.registry import METHODS
from lexspace.runtime.memory import available_bytes, format_bytes


def estimate_costs(lexicon: Lexicon, dim: int = 300) -> Table:
    """For each method at its defaults: vectors, file size, peak memory and rough core-seconds."""
    rows, graphs = [], {}
    for name in METHODS:
        recipe = make_recipe(lexicon, name, "default", {})
        if (shape := tuple(recipe.graph.values())) not in graphs:
            graphs[shape] = build_graph(lexicon, recipe.graph)
        graph = graphs[shape]
        nodes = graph.ranked(lexicon.default_nodes)
        run = Run(max(1, min(dim, len(nodes))))
        memory = recipe.method.memory_needed(graph, nodes, recipe.options, run)
        for_nodes, for_arcs = recipe.method.CORE_SECONDS
        seconds = (for_nodes * graph.size + for_arcs * len(graph.arcs)) / 1e6 * run.dim / 300
        sizes = format_bytes(4 * len(nodes) * run.dim), format_bytes(memory)
        rows.append((name, len(nodes), run.dim, *sizes, 2 + int(float(f"{seconds:.1g}"))))
    return Table(
        ["method", "vectors", "dim", "file", "memory", "core seconds"],
        rows,
        title="What an embedding will cost",
        notes=[f"Times are rough. {format_bytes(available_bytes())} of memory is free."],
    )
