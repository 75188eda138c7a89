"""The default weights, against the formulas in docs/embedding.md."""

from collections import Counter

import numpy as np
import pytest

import lexspace
from lexspace.core.builder import LexiconBuilder
from lexspace.core.relations import GLOSS, SENSE, Kind, Relation
from lexspace.graph.glosses import with_gloss_links


def test_arcs_are_weighted_by_kind_and_direction_and_damped_at_hubs():
    builder = LexiconBuilder("test")
    oak, tree = builder.word("oak"), builder.word("tree")
    first, second = builder.concept("c1"), builder.concept("c2")
    builder.link(oak, first, SENSE, 8)
    builder.link(first, second, Relation("hypernym", Kind.BROADER))
    builder.link(first, tree, GLOSS, 2)
    builder.link(second, tree, GLOSS, 3)
    undamped = {
        ("oak", "c1"): 1.4 * 8**0.6,
        ("c1", "oak"): 8**0.6,
        ("c1", "c2"): 1,
        ("c2", "c1"): 1.4,
        ("c1", "tree"): 0.6 * 2,
        ("c2", "tree"): 0.6 * 3,
        ("tree", "c1"): 0.3 * 2 / 5**0.4,
        ("tree", "c2"): 0.3 * 3 / 5**0.4,
    }
    reaching = Counter()
    for (_, tail), weight in undamped.items():
        reaching[tail] += weight
    found = {(head, tail): w for head, _, tail, w in lexspace.edges(builder.build()).rows()}
    assert found == pytest.approx(
        {arc: w / reaching[arc[1]] ** 0.25 for arc, w in undamped.items()}
    )


def test_a_word_of_a_gloss_weighs_its_inverse_document_frequency():
    builder = LexiconBuilder("test", "en")
    for number, text in enumerate(["red tree", "tall tree", "old tree"]):
        builder.define(builder.concept(f"c{number}"), text)
    builder.words(["red", "tree"])
    linked = with_gloss_links(builder.build())
    links = linked.edges[linked.edges.heads == 0]
    found = {linked.names[tail]: w for tail, w in zip(links.tails, links.weights, strict=True)}
    assert found == pytest.approx(
        {"red": np.log(4) / np.log(100), "tree": np.log(4 / 3) / np.log(100)}
    )
