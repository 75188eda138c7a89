"""Evaluation without human ratings, by how well hidden links are recovered."""

import time
from collections.abc import Callable, Sequence

import numpy as np

from lexspace.core.lexicon import Edges
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.evaluation.split import Split
from lexspace.graph.glosses import with_gloss_links
from lexspace.linalg.rows import unit_rows
from lexspace.methods.contract import Run
from lexspace.methods.recipe import make_recipe
from lexspace.methods.run import embed_lexicon
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import without_notes
from lexspace.runtime.threads import blocks

_SCORES_AT_ONCE = 20_000_000
_LEAST_FOR_ERROR = 20  # links


def compare_methods(split: Split, methods: Sequence[str], glosses: bool | None, run: Run) -> Table:
    """See `lexspace.hold_out`."""
    lexicon = split.rest
    has_glosses = len(with_gloss_links(lexicon).edges) > len(lexicon.edges)
    conditions = (
        [True, False] if glosses is None and has_glosses else [bool(glosses and has_glosses)]
    )
    rows: list[tuple[object, ...]] = []
    with without_notes():
        for method in methods:
            for condition in conditions:
                started = time.perf_counter()
                recipe = make_recipe(lexicon, method, "default", {"glosses": condition})
                vectors = embed_lexicon(lexicon, recipe, "all", run)
                seconds = time.perf_counter() - started
                summary = _summary(rank_by_cosine(split, vectors))
                rows.append((method, "yes" if condition else "no", *summary, seconds))
        rows.append(("degree baseline", "no", *_summary(rank_by_degree(split)), None))
    error = "mrr_error is its 95% half-width"
    if len(split.heads) < _LEAST_FOR_ERROR:
        error = f"under {_LEAST_FOR_ERROR} links are too few to estimate its error"
    return Table(
        ["method", "glosses", "mrr", "mrr_error", "top_1", "top_10", "seconds"],
        rows,
        formats={"top_1": ".1%", "top_10": ".1%", "seconds": ".1f"},
        title=f"Recovery of {counted(len(split.heads), 'links')} held out of {lexicon.name}",
        notes=[f"mrr is the mean reciprocal rank (1 is perfect); {error}."],
    )


def rank_by_cosine(split: Split, vectors: Vectors) -> Floats:
    """The rank of each held-out tail, from 1. Tied nodes share the mean of their ranks."""
    rows = vectors.vocabulary.rows(split.rest.vocabulary.keys, "exact")
    units = vectors.matrix[rows]
    units[rows == UNKNOWN] = 0
    unit_rows(units, out=units)
    return _ranks(split, lambda heads: units[heads] @ units.T)


def rank_by_degree(split: Split) -> Floats:
    degrees = np.diff(split.rest.edges.adjacency(len(split.rest.names)).indptr).astype(np.float32)
    return _ranks(split, lambda heads: np.tile(degrees, (len(heads), 1)))


def _ranks(split: Split, scores_from: Callable[[Ints], Floats]) -> Floats:
    lexicon = split.rest
    links = Edges.joined([lexicon.attracting_edges, Edges.of(split.heads, split.tails, 0)])
    known = links.adjacency(len(lexicon.names))
    is_linked, ranks = np.diff(known.indptr) > 0, []
    for part in blocks(len(split.heads), max(1, _SCORES_AT_ONCE // len(lexicon.names))):
        heads, tails = split.heads[part], split.tails[part]
        scores, queries = scores_from(heads), np.arange(len(heads))
        true = scores[queries, tails, None]
        rivals = is_linked & (lexicon.node_types == lexicon.node_types[tails, None])
        rivals[known[heads].nonzero()] = rivals[queries, heads] = False
        above, level = (
            np.count_nonzero(rivals & c, axis=1) for c in (scores > true, scores == true)
        )
        ranks.append(1 + above + level / 2)
    return np.concatenate(ranks)


def _summary(ranks: Floats) -> tuple[float | None, ...]:
    error = float(1.96 * np.std(1 / ranks) / np.sqrt(len(ranks)))
    mrr, top_1, top_10 = (float(np.mean(each)) for each in (1 / ranks, ranks <= 1, ranks <= 10))
    return mrr, error if len(ranks) >= _LEAST_FOR_ERROR else None, top_1, top_10
