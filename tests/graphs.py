"""Tiny lexicons with known answers, and plain statements of the maths that tests compare with."""

import itertools

import numpy as np

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges
from lexspace.core.relations import ANTONYM, SENSE, Kind, Relation

RELATED = Relation("related", Kind.RELATED)
HYPERNYM = Relation("hypernym", Kind.BROADER)


def lexicon_of(pairs, relation=RELATED):
    builder = LexiconBuilder("test")
    for head, tail, *weight in pairs:
        builder.link(builder.word(head), builder.word(tail), relation, *weight)
    return builder.build()


def random_pairs(size, degree, seed=0, groups=1, prefix="w"):
    """A connected graph in which most edges join words of the same group (number mod groups)."""
    rng = np.random.default_rng(seed)
    heads = np.repeat(np.arange(size), degree)
    tails = rng.integers(size, size=len(heads))
    near = rng.random(len(heads)) < 0.85
    tails = np.where(near, (tails // groups * groups + heads % groups) % size, tails)
    ring = [(i, (i + 1) % size) for i in range(size)]
    pairs = {(min(a, b), max(a, b)) for a, b in [*zip(heads, tails, strict=True), *ring] if a != b}
    return [(f"{prefix}{a}", f"{prefix}{b}") for a, b in sorted(pairs)]


def norms_of(counts):
    """Association norms from a dense matrix of counts; word i is `w{i}`."""
    builder = LexiconBuilder("test")
    builder.words(f"w{i}" for i in range(len(counts)))
    relation = builder.relation_id(Relation("R1", Kind.ASSOCIATION, one_way=True))
    builder.link_many(Edges.of(*np.nonzero(counts), relation, counts[np.nonzero(counts)]))
    return builder.build()


def tiny_wordnet(ambiguous=False):
    builder = LexiconBuilder("test", "en")
    synsets = {
        "vehicle": (["vehicle"], "a machine that carries people"),
        "car": (["car", "auto"], 'a motor vehicle with wheels; "she washed the cars"'),
        "truck": (["truck", "lorry"], "a large motor vehicle with wheels"),
        "motor-vehicle": (["motor vehicle"], "a vehicle with an engine"),
        "wheel": (["wheel"], "a round frame"),
        "hot": (["hot"], "of high temperature"),
        "cold": (["cold", "chilly"], "of low temperature"),
        "sweden": (["sweden", "sverige"], "a kingdom"),
        "who": (["who", "health agency"], "an agency"),
    }
    if ambiguous:
        synsets["aloof"] = (["chilly", "aloof"], "not warm in manner")
    for name, (words, gloss) in synsets.items():
        concept = builder.concept(f"{name}-n")
        builder.define(concept, gloss)
        for word in words:
            builder.link(builder.word(word), concept, SENSE, 4 if word == "car" else 1)
    for narrow, broad in [("car", "motor-vehicle"), ("truck", "motor-vehicle")]:
        builder.link(builder.concept(f"{narrow}-n"), builder.concept(f"{broad}-n"), HYPERNYM)
    builder.link(builder.concept("motor-vehicle-n"), builder.concept("vehicle-n"), HYPERNYM)
    ends = [builder.word("hot")], [builder.word("cold")]
    via = np.array([[builder.concept("hot-n"), builder.concept("cold-n")]])
    builder.link_many(Edges.of(*ends, builder.relation_id(ANTONYM), via=via))
    for word, concept, spelling in [("sweden", "sweden-n", "Sweden"), ("who", "who-n", "WHO")]:
        builder.spellings[builder.word(word), builder.concept(concept)] = (spelling,)
    return builder.build()


def clique(names):
    return list(itertools.combinations(names, 2))


def unit(matrix):
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-30)


def cosines(matrix):
    return unit(matrix.astype(float)) @ unit(matrix.astype(float)).T


def stochastic(matrix):
    return matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1e-300)


def katz(adjacency, decay):
    return np.linalg.inv(np.eye(len(adjacency)) - decay * stochastic(adjacency))


def positive_pmi(matrix):
    return np.log2(np.maximum(len(matrix) * matrix / matrix.sum(axis=0), 1))
