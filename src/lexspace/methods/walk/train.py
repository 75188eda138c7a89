"""Feeding blocks of walks to the skip-gram kernel, on threads that share the vectors."""

import itertools

import numpy as np

from lexspace.graph.build import Graph
from lexspace.linalg.simd import LANES, aligned_zeros
from lexspace.methods.contract import Embedding, Run
from lexspace.methods.sampling import Sampler
from lexspace.methods.walk.corpus import Corpus
from lexspace.methods.walk.options import WALK_PRESETS, WalkOptions
from lexspace.methods.walk.rules import ukb_rules
from lexspace.methods.walk.skipgram import count_tiles, train_walks
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option
from lexspace.runtime.progress import note, track
from lexspace.runtime.threads import blocks, map_threads

FEATURES = ("corpus",)
PRESETS = WALK_PRESETS
CORE_SECONDS = (250, 10)
_RATES = {"adagrad": 0.8, "sgd": 0.025}
_NEGATIVES = 3
_WALKS_PER_START = 15
_WALKS_PER_ARC = 2
_LEAST_WALKS = 10_000
_LAST_RATE = 0.004  # of the first, as in gensim
_FEW_TOKENS = 1000
_FIRST_SQUARES = 10
_ROWS_AT_ONCE = 8192  # Ctrl-C is heard only between calls


def memory_needed(graph: Graph, nodes: Ints, options: WalkOptions, run: Run) -> int:
    return 4 * (run.dim + LANES) * 3 * len(nodes) + 64 * len(graph.arcs)


def embed_nodes(graph: Graph, nodes: Ints, options: WalkOptions, run: Run) -> Embedding:
    rules = ukb_rules(graph, nodes)
    walks = options["walks"] or max(
        _WALKS_PER_START * len(rules.starts), _WALKS_PER_ARC * len(graph.arcs), _LEAST_WALKS
    )
    epochs, negatives = options["epochs"] or 1, options["negatives"] or _NEGATIVES
    rate = options["rate"] or _RATES[options["optimizer"]]
    corpus = Corpus(rules, walks, options["decay"], run.seed)
    note(f"Training on {corpus.walks:,} walks of about {corpus.counts.sum():,.0f} words in all.")
    if run.corpus:
        keys = graph.lexicon.vocabulary.keys
        run.corpus(corpus.as_text([keys[node] for node in rules.token_nodes.tolist()]))
    inputs, outputs = _train(corpus, options, run, epochs, negatives, rate)
    spans = blocks(len(inputs), _ROWS_AT_ONCE)
    if options["add_contexts"]:
        for span in spans:
            inputs[span] += outputs[span]
    del outputs
    vectors = np.empty((len(inputs), run.dim), np.float32)
    for span in spans:
        vectors[span] = inputs[span, : run.dim]
        if not np.isfinite(vectors[span]).all():
            raise OptionError(f"training diverged: give {option('rate')} below {rate}")
    return Embedding(
        vectors, {"walks": walks, "epochs": epochs, "negatives": negatives, "rate": rate}
    )


def _train(
    corpus: Corpus, options: WalkOptions, run: Run, epochs: int, negatives: int, first_rate: float
) -> tuple[Floats, Floats]:
    """The input and output vectors of every token."""
    size = len(corpus.counts)
    inputs, outputs = aligned_zeros(size, run.dim), aligned_zeros(size, run.dim)
    # Adagrad starts from larger values than word2vec, or its first and largest steps are wasted.
    spread = run.dim**-0.5 if options["optimizer"] == "adagrad" else 2 / run.dim
    spreads = np.where(np.arange(inputs.shape[1]) < run.dim, spread, 0).astype(np.float32)
    start = np.random.default_rng(run.seed)
    for span in blocks(size, _ROWS_AT_ONCE):
        inputs[span] = (start.random(inputs[span].shape, np.float32) - 0.5) * spreads
    squares = np.full(
        (size if options["optimizer"] == "adagrad" else 0, 2), _FIRST_SQUARES, np.float32
    )
    kept = keep_chances(corpus.counts, options["subsample"])
    noise = Sampler.of_one_row(corpus.counts**0.75)

    def learn(task: tuple[int, slice]) -> None:
        epoch, block = task
        random = np.random.default_rng([run.seed, block.start, 1 + epoch])
        walks = corpus.read(block)
        tokens, lengths = walks.keeping(random.random(len(walks.tokens)) < kept[walks.tokens])
        draws = np.zeros(count_tiles(lengths) * negatives, np.int32)
        noise_words = noise.draw(draws, random).reshape(-1, negatives)
        done = (epoch + block.start / corpus.walks) / epochs
        rate = first_rate * (1 - done * (1 - _LAST_RATE))
        train_walks(inputs, outputs, squares, tokens, lengths, noise_words, options["window"], rate)

    tasks = itertools.product(range(epochs), corpus.blocks)
    # Among few tokens, threads would only overwrite each other's steps.
    run_all = map if size < _FEW_TOKENS else map_threads
    with track("Walking", epochs * len(corpus.blocks)) as advance:
        for _ in run_all(learn, tasks):
            advance(1)
    return inputs, outputs


def keep_chances(counts: Floats, subsample: float) -> Floats:
    """word2vec's subsampling of frequent words; in a small graph, only of those above the mean."""
    if not subsample:
        return np.ones_like(counts)
    ratios = max(subsample * counts.sum(), counts.mean()) / counts
    return np.asarray(np.minimum(np.sqrt(ratios) + ratios, 1))
