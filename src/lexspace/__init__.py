"""Word vectors from lexical graphs. Each name is imported on first use, to start fast."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexspace.errors import InputError as InputError
    from lexspace.errors import LexspaceError as LexspaceError
    from lexspace.errors import OptionError as OptionError
    from lexspace.errors import OutputError as OutputError
    from lexspace.errors import ResourceError as ResourceError
    from lexspace.errors import UnknownWordError as UnknownWordError
    from lexspace.evaluation.development import development_sets as development_sets
    from lexspace.evaluation.evaluate import evaluate as evaluate
    from lexspace.evaluation.links import hold_out as hold_out
    from lexspace.evaluation.reproduce import reproduce as reproduce
    from lexspace.evaluation.result import Evaluation as Evaluation
    from lexspace.explorer.server import explore as explore
    from lexspace.figures.agreement import plot_agreement as plot_agreement
    from lexspace.figures.arrows import plot_arrows as plot_arrows
    from lexspace.figures.map import plot_map as plot_map
    from lexspace.figures.scores import plot_scores as plot_scores
    from lexspace.graph.export import edges as edges
    from lexspace.io.catalog import datasets as datasets
    from lexspace.io.lexicons import load_lexicon as load_lexicon
    from lexspace.io.pairs import PairSet as PairSet
    from lexspace.io.pairs import load_pairs as load_pairs
    from lexspace.io.vectors import load_vectors as load_vectors
    from lexspace.io.vectors.convert import convert as convert
    from lexspace.lexicon import Lexicon as Lexicon
    from lexspace.methods.embed import embed as embed
    from lexspace.progress import show_progress as show_progress
    from lexspace.query.analogy import analogy as analogy
    from lexspace.query.inspect import inspect as inspect
    from lexspace.query.matrix import matrix as matrix
    from lexspace.query.neighbors import Neighbors as Neighbors
    from lexspace.query.neighbors import neighbors as neighbors
    from lexspace.query.relations import relations as relations
    from lexspace.query.score import score as score
    from lexspace.query.tree import Tree as Tree
    from lexspace.refine.align import align as align
    from lexspace.refine.combine import combine as combine
    from lexspace.refine.retrofit import retrofit as retrofit
    from lexspace.results import Table as Table
    from lexspace.vectors import Vectors as Vectors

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
