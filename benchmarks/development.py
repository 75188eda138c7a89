"""The development suite, on which Katz's defaults are chosen.

python -m benchmarks.development ONTOLOGY [--seed N] [--sizes N ...] [--options JSON]. Develop with
the Sequence Ontology and seed 0; report with another ontology, another seed and other sizes.
"""

import argparse
import json
from collections.abc import Callable, Iterator

import networkx
import numpy as np
from sklearn.metrics import roc_auc_score

import lexspace
from benchmarks.inputs import FAMILY_SIZE, GROUP_SIZE, planted_lexicon, planted_recovery
from lexspace.evaluation.links import rank_by_cosine
from lexspace.evaluation.split import split_links
from lexspace.linalg.topk import top_k

Embed = Callable[..., lexspace.Vectors]
Scores = Iterator[tuple[str, float]]


def grouped_links(degrees: np.ndarray, seed: int) -> list[tuple[str, str]]:
    """Each node draws its number of links, and 80% of them stay in its group."""
    rng, heads = np.random.default_rng(seed), np.repeat(np.arange(len(degrees)), degrees)
    inside = heads // GROUP_SIZE * GROUP_SIZE + rng.integers(GROUP_SIZE, size=len(heads))
    anywhere = rng.integers(len(degrees), size=len(heads))
    tails = np.where(rng.random(len(heads)) < 0.8, inside, anywhere)
    return [(f"w{head}", f"w{tail}") for head, tail in zip(heads, tails, strict=True)]


def planted_groups(embed: Embed, size: int, seed: int) -> Scores:
    caves = networkx.relaxed_caveman_graph(size // GROUP_SIZE, GROUP_SIZE, 0.5, seed)
    graphs = {
        "even density": grouped_links(np.full(size, 6), seed),
        "sparse half": grouped_links(np.repeat([4, 12], size // 2), seed),
        "rewired cliques": [(f"w{head}", f"w{tail}") for head, tail in caves.edges][::5],
        "hubs and leaves": planted_lexicon(size, int(8.5 * size), seed),
    }
    for name, graph in graphs.items():
        vectors = embed(graph)
        below = size // 2 if name == "sparse half" else None
        yield f"{name}, {size:,} nodes", planted_recovery(vectors.keys, vectors.matrix, below)
    yield f"its families, {size:,} nodes, AUC x 100", family_separation(vectors)


def family_separation(vectors: lexspace.Vectors) -> float:
    """How well cosines tell a family's other groups from the rest: the price of tight groups."""
    rows = np.random.default_rng(0).choice(len(vectors), 1000, replace=False)
    groups = np.array([int(vectors.keys[row][1:]) for row in rows]) // GROUP_SIZE
    apart, families = groups[:, None] != groups, groups // FAMILY_SIZE
    cosines = vectors.matrix[rows] @ vectors.matrix[rows].T
    return 100 * roc_auc_score((families[:, None] == families)[apart], cosines[apart])


def ontology(embed: Embed, path: str, seed: int) -> Scores:
    lexicon = lexspace.load_lexicon(path)
    matrix = embed(lexicon).matrix
    nearest = top_k(matrix, matrix, 1, exclude=np.arange(len(matrix))[:, None])
    yield "terms with a twin above 0.99, %", 100 * float(np.mean(nearest.cosines > 0.99))
    split = split_links(lexicon, 0.1, ["is_a"], seed)
    for title, glosses in [("with", True), ("without", False)]:
        ranks = rank_by_cosine(split, embed(split.rest, glosses=glosses))
        yield f"held-out is_a {title} glosses, MRR x 100", 100 * float(np.mean(1 / ranks))


def word_pairs(embed: Embed) -> Scores:
    for names in (["wordnet"], ["usf"], ["eat"], ["wordnet", "usf", "eat"]):
        result = lexspace.evaluate(embed(*names), lexspace.development_sets())
        yield f"{' '.join(names)}, development pairs", result.mean()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.development", description=__doc__)
    parser.add_argument("ontology")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sizes", type=int, nargs="*", default=[20_000, 100_000])
    parser.add_argument("--options", type=json.loads, default={}, help="keywords of embed")
    parser.add_argument("--no-pairs", action="store_true", help="leave out the word pairs")
    arguments = parser.parse_args()

    def embed(*lexicons: object, **options: object) -> lexspace.Vectors:
        return lexspace.embed(*lexicons, **arguments.options, **options)

    parts = [ontology(embed, arguments.ontology, arguments.seed)]
    parts += [planted_groups(embed, size, arguments.seed) for size in arguments.sizes]
    for scores in parts if arguments.no_pairs else [*parts, word_pairs(embed)]:
        for name, score in scores:
            print(f"{score:6.1f}  {name}", flush=True)


if __name__ == "__main__":
    main()
