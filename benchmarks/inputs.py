"""Inputs that several benchmarks share, made once in the working folder."""

import os
from pathlib import Path

import numpy as np

import lexspace
from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.provenance import Source
from lexspace.core.relations import Kind, Relation

WORDNET_WORDS, WORDNET_EDGES = 147_306, 1_250_000  # edges drawn; about a million are distinct
GROUP_SIZE = 50  # words
FAMILY_SIZE = 20  # groups
# Formats load on first use, and the Python column leaves imports out.
FORMATS = "from lexspace.io.vectors import binary, fasttext, native, table, text_writer"


def wordnet_vectors() -> str:
    path = Path("wordnet.safetensors")
    if not path.exists():
        lexspace.embed("wordnet").save(path)
    return str(path)


def text_vectors() -> Path:
    """spaCy's en_core_web_lg 3.8 vectors as word2vec binary, named by LEXSPACE_TEXT_VECTORS."""
    path = Path(os.environ.get("LEXSPACE_TEXT_VECTORS", ""))
    if not path.is_file():
        raise FileNotFoundError("set LEXSPACE_TEXT_VECTORS to a word2vec file of text vectors")
    return path


def planted_lexicon(words: int, edges: int, seed: int = 0) -> Lexicon:
    """A graph shaped like a lexicon, in which word `w{i}` belongs to group i // GROUP_SIZE.

    Degrees follow a power law, so there are hubs and leaves. Of the edges, 45% stay in their
    group, 25% in its family of 20 groups, and 30% go anywhere. One group in 50 is cut off as a
    component of its own. Node numbers are shuffled, so that no method gains by memory order.
    """
    rng = np.random.default_rng(seed)
    words -= words % GROUP_SIZE
    cumulative = np.concatenate([[0], np.cumsum(np.minimum(rng.pareto(1.3, words) + 0.1, 3000))])

    def draw(low: np.ndarray, high: np.ndarray) -> np.ndarray:
        targets = cumulative[low] + rng.random(len(low)) * (cumulative[high] - cumulative[low])
        order, found = np.argsort(targets), np.empty(len(low), np.int32)
        found[order] = np.searchsorted(cumulative, targets[order], "right") - 1
        return np.clip(found, low, high - 1)

    extra = edges - words
    busy = draw(np.zeros(extra // 2, int), np.full(extra // 2, words))
    heads = np.concatenate([np.arange(words), busy, rng.integers(words, size=extra - extra // 2)])
    spans = rng.choice(
        [GROUP_SIZE, FAMILY_SIZE * GROUP_SIZE, words], len(heads), p=[0.45, 0.25, 0.3]
    )
    is_island = np.arange(words) // GROUP_SIZE % 50 == 0
    spans[:words], spans[is_island[heads]] = GROUP_SIZE, GROUP_SIZE
    low = heads // spans * spans
    tails = draw(low, np.minimum(low + spans, words))
    tails = np.where(heads == tails, heads ^ 1, tails)
    kept = ~is_island[tails] | (spans == GROUP_SIZE)

    builder, order = LexiconBuilder("planted"), rng.permutation(words)
    builder.words(f"w{word}" for word in order.tolist())
    nodes, relation = np.argsort(order), builder.relation_id(Relation("related", Kind.RELATED))
    builder.link_many(Edges.of(nodes[heads[kept]], nodes[tails[kept]], relation))
    return builder.build([Source("planted")])


def planted_recovery(keys: list[str], matrix: np.ndarray, below: int | None = None) -> float:
    """The share, x 100, of a word's ten nearest neighbours that are in its planted group.

    It is the mean over 1,000 words, or over as many of those whose number is `below` a limit.
    """
    from lexspace.linalg.topk import top_k

    groups = np.array([int(key[1:]) for key in keys]) // GROUP_SIZE
    asked = np.flatnonzero(groups * GROUP_SIZE < (below or np.inf))
    rows = np.random.default_rng(0).choice(asked, 1000, replace=False)
    nearest = top_k(matrix, matrix[rows], 10, exclude=rows[:, None]).rows
    return 100 * float((groups[nearest] == groups[rows, None]).mean())
