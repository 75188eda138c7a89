"""Evaluation without human ratings, by how well hidden links are recovered."""

import operator
import time
from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array

from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.evaluation.split import Split
from lexspace.graph.glosses import with_gloss_links
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.scaling import unit_sparse_rows, with_values
from lexspace.methods.contract import Run
from lexspace.methods.recipe import make_recipe
from lexspace.methods.run import embed_lexicon
from lexspace.runtime.arrays import Floats, Ints, Sparse
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import without_notes
from lexspace.runtime.threads import blocks
from lexspace.text.folding import SENSE_NAME, fold
from lexspace.text.grams import gram_hashes

_SCORES_AT_ONCE = 20_000_000
_SHARPNESS = 4  # the power of a name's cosine that its node weighs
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
    baselines = {
        "name TF-IDF": rank_by_name,
        "Adamic-Adar": rank_by_adamic_adar,
        "degree": rank_by_degree,
    }
    for name, rank in baselines.items():
        rows.append((f"{name} baseline", "no", *_summary(rank(split)), None))
    error = "mrr_error is its 95% half-width"
    if len(split.heads) < _LEAST_FOR_ERROR:
        error = f"under {_LEAST_FOR_ERROR} links are too few to estimate its error"
    title = f"Recovery of {counted(len(split.heads), 'links')} held out of {lexicon.name}"
    if split.hides_leaves:
        title = f"Placing {counted(len(split.heads), 'hidden terms')} in the tree of {lexicon.name}"
    return Table(
        ["method", "glosses", "mrr", "mrr_error", "top_1", "top_10", "seconds"],
        rows,
        formats={"top_1": ".1%", "top_10": ".1%", "seconds": ".1f"},
        title=title,
        notes=[f"mrr is the mean reciprocal rank (1 is perfect); {error}."],
    )


def rank_by_cosine(split: Split, vectors: Vectors) -> Floats:
    """The rank of each held-out tail, from 1. Tied nodes share the mean of their ranks.

    A head that is left with no vector gets the mean of the nodes that are named like it.
    """
    rows = vectors.vocabulary.rows(split.rest.vocabulary.keys, "exact")
    units = vectors.matrix[rows]
    units[rows == UNKNOWN] = 0
    unit_rows(units, out=units)
    if len(lost := split.heads[rows[split.heads] == UNKNOWN]):
        names = _name_vectors(split)
        units[lost] = unit_rows((names[lost] @ names.T).power(_SHARPNESS) @ units)
    return _ranks(split, lambda heads: units[heads] @ units.T)


def rank_by_name(split: Split) -> Floats:
    names = _name_vectors(split)
    return _ranks(split, _products(names, names))


def _name_vectors(split: Split) -> Sparse:
    """Unit rows: the TF-IDF of the names' character 3- and 4-grams."""
    names = [fold(_name(split.rest, node)) for node in range(len(split.rest.names))]
    is_rival = np.isin(split.rest.node_types, split.rest.node_types[[*split.heads, *split.tails]])
    owners, hashes = gram_hashes(
        list(map(operator.mul, names, is_rival.tolist(), strict=True)), (3, 4)
    )
    grams = np.unique(hashes, return_inverse=True)[1]
    shape = len(names), grams.max(initial=0) + 1
    counts = csr_array((np.ones(len(grams), np.float32), (owners, grams)), shape)
    rarity = 1 + np.log((1 + is_rival.sum()) / (1 + np.bincount(counts.indices)))
    counts.data *= rarity[counts.indices]
    return unit_sparse_rows(counts)


def rank_by_adamic_adar(split: Split) -> Floats:
    """By the sum of 1 / log(degree) over the common neighbours."""
    links = split.rest.attracting_edges.adjacency(len(split.rest.names)).astype(np.float32)
    weights = 1 / np.log(np.maximum(np.diff(links.indptr), 2))
    return _ranks(split, _products(links, with_values(links, weights[links.indices])))


def _products(left: Sparse, right: Sparse) -> Callable[[Ints], Floats]:
    columns = right.T.tocsr()
    return lambda heads: (left[heads] @ columns).toarray()


def _name(lexicon: Lexicon, node: int) -> str:
    """A synset goes by the word in its label, as `dog` is in `dog.n.01`."""
    name = lexicon.labels.get(node) or lexicon.names[node]
    return named[1] if (named := SENSE_NAME.fullmatch(name)) else name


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
