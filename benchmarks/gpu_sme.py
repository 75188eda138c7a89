"""An epoch of SME's paper preset on a GPU, beside plain PyTorch: python -m benchmarks.gpu_sme"""

import time
from collections.abc import Callable

import numpy as np
import torch

from benchmarks import plain_sme
from lexspace.graph.build import build_graph
from lexspace.io.lexicons.wordnet import read_bundled_wordnet
from lexspace.methods.contract import Run
from lexspace.methods.recipe import make_recipe

EPOCHS = 10


def seconds_an_epoch(train: Callable[[int], object]) -> float:
    """A long run less a short one, so that neither compiling nor setting up is counted."""
    times = []
    for epochs in (1, 1, 1 + EPOCHS):
        started = time.perf_counter()
        train(epochs)
        times.append(time.perf_counter() - started)
    return (times[2] - times[1]) / EPOCHS


def main() -> None:
    wordnet = read_bundled_wordnet()
    recipe = make_recipe(wordnet, "sme", "paper", {"validation": 0.0})
    graph = build_graph(wordnet, recipe.graph)
    nodes = graph.ranked("words")

    def train(epochs: int, device: str = "cuda") -> np.ndarray:
        options = {**recipe.options, "epochs": epochs}
        return recipe.method.embed_nodes(graph, nodes, options, Run(device=device)).matrix

    ours = seconds_an_epoch(train)
    plain = seconds_an_epoch(lambda epochs: plain_sme.train(graph, epochs, "cuda"))
    print(f"{torch.cuda.get_device_name()}, {len(graph.arcs):,} triples")
    print(f"an epoch: ours {ours:.3f} s, plain PyTorch {plain:.3f} s, ratio {plain / ours:.1f}")
    cosines = np.vecdot(train(1), train(1, "cpu"))
    print(
        f"GPU with CPU after an epoch: mean cosine {cosines.mean():.6f}, least {cosines.min():.6f}"
    )


if __name__ == "__main__":
    main()
