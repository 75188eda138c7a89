"""Held-out `is_a` links of an ontology: our methods beside pycleora and gensim, on one graph."""

from pathlib import Path

import numpy as np

import lexspace
from benchmarks.pages import markdown
from benchmarks.rivals import cleora
from lexspace.evaluation.links import rank_by_cosine, rank_by_degree
from lexspace.evaluation.split import split_links
from lexspace.graph.build import Graph, build_graph
from lexspace.graph.options import GraphOptions

SEEDS = 3


def with_cleora(graph: Graph) -> lexspace.Vectors:
    pairs = {tuple(sorted(ends)) for ends in zip(graph.arcs.heads, graph.arcs.tails, strict=True)}
    cleora_graph, embed = cleora((str(head), str(tail)) for head, tail in sorted(pairs))
    return _keyed(graph, cleora_graph.entity_ids, embed())


def with_gensim(graph: Graph, walks: int = 10, length: int = 40) -> lexspace.Vectors:
    """DeepWalk: uniform walks from every node, and gensim's skip-gram at its defaults."""
    from gensim.models import Word2Vec

    rng, matrix = np.random.default_rng(0), graph.matrix
    degrees = np.diff(matrix.indptr)
    steps = [rng.permutation(np.repeat(np.flatnonzero(degrees), walks))]
    for _ in range(length - 1):
        steps.append(matrix.indices[matrix.indptr[steps[-1]] + rng.integers(degrees[steps[-1]])])
    corpus = np.array(steps).T.astype(str).tolist()
    model = Word2Vec(corpus, vector_size=300, sg=1, min_count=1, epochs=1, workers=2).wv
    return _keyed(graph, model.index_to_key, model.vectors)


def _keyed(graph: Graph, nodes: list[str], matrix: np.ndarray) -> lexspace.Vectors:
    return lexspace.Vectors([graph.lexicon.vocabulary.keys[int(node)] for node in nodes], matrix)


def ontology_table(path: Path) -> str:
    lexicon, scores = lexspace.load_lexicon(path), {}
    for seed in range(SEEDS):
        split = split_links(lexicon, 0.1, ["is_a"], seed)
        for glosses in (True, False):
            graph = build_graph(split.rest, GraphOptions(glosses=glosses))
            ranks = {
                f"`--method {method}`": lexspace.embed(split.rest, method=method, glosses=glosses)
                for method in ("katz", "walk", "sme")
            }
            ranks |= {"pycleora": with_cleora(graph), "gensim on uniform walks": with_gensim(graph)}
            ranks = {name: rank_by_cosine(split, vectors) for name, vectors in ranks.items()}
            for name, found in (ranks | {"degree alone": rank_by_degree(split)}).items():
                scores.setdefault(name, {}).setdefault(glosses, []).append(np.mean(1 / found))
    rows = (
        [
            name,
            *(f"{np.mean(each):.3f} ± {np.std(each, ddof=1):.3f}" for each in by_glosses.values()),
        ]
        for name, by_glosses in scores.items()
    )
    return markdown(["Method", "With glosses", "Without"], rows, text_columns=1)
