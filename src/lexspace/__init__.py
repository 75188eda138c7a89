"""Word vectors from lexical graphs. Each name is imported on first use, to start fast."""

import importlib
from typing import Any

_HOMES = {
    "InputError": "errors",
    "LexspaceError": "errors",
    "OptionError": "errors",
    "OutputError": "errors",
    "ResourceError": "errors",
    "UnknownWordError": "errors",
    "Evaluation": "evaluation.result",
    "PairSet": "io.pairs",
    "development_sets": "evaluation.development",
    "load_pairs": "io.pairs",
    "Neighbors": "query.neighbors",
    "Tree": "query.tree",
    "Lexicon": "lexicon",
    "Table": "results",
    "Vectors": "vectors",
    "align": "refine.align",
    "combine": "refine.combine",
    "convert": "io.vectors.convert",
    "datasets": "io.catalog",
    "edges": "graph.export",
    "embed": "methods.embed",
    "evaluate": "evaluation.evaluate",
    "explore": "explorer.server",
    "hold_out": "evaluation.links",
    "inspect": "query.inspect",
    "load_lexicon": "io.lexicons",
    "load_vectors": "io.vectors",
    "matrix": "query.matrix",
    "neighbors": "query.neighbors",
    "analogy": "query.analogy",
    "plot_agreement": "figures.agreement",
    "plot_arrows": "figures.arrows",
    "plot_map": "figures.map",
    "plot_scores": "figures.scores",
    "relations": "query.relations",
    "reproduce": "evaluation.reproduce",
    "retrofit": "refine.retrofit",
    "score": "query.score",
    "show_progress": "progress",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lexspace' has no attribute {name!r}")
    return getattr(importlib.import_module(f"lexspace.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
