"""Exact Katz on all of WordNet, and batch neighbours, on a GPU: python -m benchmarks.gpu_katz"""

import time

import cupy
import numpy as np

import lexspace
from lexspace.core.options import fill
from lexspace.graph.build import build_graph
from lexspace.graph.options import GraphOptions
from lexspace.linalg.topk import top_k
from lexspace.methods.contract import Run
from lexspace.methods.katz.method import embed_nodes
from lexspace.methods.katz.options import KatzOptions


def timed(label, function):
    """The second of two runs: the first compiles."""
    for _ in range(2):
        started = time.perf_counter()
        result = function()
    print(f"{label}: {time.perf_counter() - started:.2f} s")
    return result


def main() -> None:
    print(cupy.cuda.runtime.getDeviceProperties(0)["name"].decode())
    wordnet = lexspace.load_lexicon("wordnet")
    graph = timed("building the graph, on the CPU", lambda: build_graph(wordnet, GraphOptions()))
    words = graph.ranked("words")
    matrix = timed(
        f"exact Katz, {len(words):,} rows",
        lambda: embed_nodes(graph, words, fill(KatzOptions), Run(device="cuda")).matrix,
    )
    vectors = lexspace.Vectors(graph.lexicon.vocabulary.take(words), matrix)
    print(f"mean of the six sets: {lexspace.evaluate(vectors).mean():.1f}")
    on_gpu, on_cpu = (
        timed(
            f"10 neighbours of 10,000 words, {d}",
            lambda d=d: top_k(matrix, matrix[:10_000], 10, device=d),
        )
        for d in ("cuda", "cpu")
    )
    print(
        f"largest difference in their cosines: {np.abs(on_gpu.cosines - on_cpu.cosines).max():.1e}"
    )


if __name__ == "__main__":
    main()
