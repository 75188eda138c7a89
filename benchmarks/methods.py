"""Walks beside gensim's skip-gram, and an SME epoch beside plain PyTorch."""

from functools import partial
from pathlib import Path

from benchmarks.harness import Call, Job

# Both sides start from the graph. Ours also makes the walks while it trains; gensim reads them.
_GRAPH = """
import os, numpy as np, lexspace
from lexspace.graph.build import build_graph
from lexspace.methods.contract import Run
from lexspace.methods.recipe import make_recipe
wordnet = lexspace.load_lexicon("wordnet")
recipe = make_recipe(wordnet, {method!r}, "paper", {options!r})
graph = build_graph(wordnet, recipe.graph)
nodes = graph.ranked("words")
keys = graph.lexicon.vocabulary.take(nodes)
"""
_OURS = "matrix = recipe.method.embed_nodes(graph, nodes, recipe.options, Run()).matrix"
_OUR_SCORE = "lexspace.evaluate(lexspace.Vectors(keys, matrix)).mean()"


def _write_walks(walks: int) -> None:
    import lexspace

    if not (path := Path(f"walks-{walks}.txt")).exists():
        lexspace.embed(
            "wordnet", method="walk", preset="paper", walks=walks, corpus=path, epochs=1, dim=1
        )


def _skipgram(walks: int, epochs: int, rate: float) -> Job:
    options = {"walks": walks, "epochs": epochs, "rate": rate}
    gensim = f"""
        model = Word2Vec(
            corpus_file="walks-{walks}.txt", vector_size=300, sg=1, min_count=1,
            epochs={epochs}, alpha={rate}, workers=len(os.sched_getaffinity(0)),
        )
    """
    return Job(
        f"skip-gram, {epochs} epoch{'s' * (epochs > 1)}",
        f"{walks:,} walks over 60,000 words",
        "gensim",
        Call(
            gensim,
            "import os, lexspace; from gensim.models import Word2Vec",
            "lexspace.evaluate(lexspace.Vectors(model.wv.index_to_key, model.wv.vectors)).mean()",
        ),
        Call(_OURS, _GRAPH.format(method="walk", options=options), _OUR_SCORE),
        prepare=partial(_write_walks, walks),
    )


def _sme_epoch() -> Job:
    setup = _GRAPH.format(method="sme", options={"epochs": 1, "validation": 0.0})
    return Job(
        "SME, one epoch of the paper preset",
        "WordNet's 60,000 words",
        "plain PyTorch",
        Call("plain_sme.train(graph, epochs=1)", setup + "from benchmarks import plain_sme"),
        Call(_OURS, setup),
    )


JOBS = [_skipgram(1_000_000, 1, 0.05), _skipgram(500_000, 5, 0.025), _sme_epoch()]
