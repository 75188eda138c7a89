"""Small lexicons whose right answer is known: each name begins with the letter of its group."""

import itertools

import numpy as np

from lexspace.core.builder import LexiconBuilder
from lexspace.core.relations import SENSE, SYNONYM, Kind, Relation

BROADER = Relation("hypernym", Kind.BROADER)
ONE_WAY = Relation("leads to", Kind.RELATED, one_way=True, as_given=True)
RESPONSES = [Relation(name, Kind.ASSOCIATION, one_way=True) for name in ("R1", "R2", "R3")]


def word_graph(links, relation=SYNONYM):
    builder = LexiconBuilder("test")
    for head, tail, *weight in links:
        builder.link(builder.word(head), builder.word(tail), relation, *weight)
    return builder.build()


def planted_links(groups="abcd", size=15, inside=0.5, across=0.01):
    random = np.random.default_rng(0)
    words = [f"{group}{number}" for group in groups for number in range(size)]
    pairs = itertools.combinations(words, 2)
    return [(a, b) for a, b in pairs if random.random() < (inside if a[0] == b[0] else across)]


def planted():
    return word_graph(planted_links())


def components():
    """One larger component, a star, a chain, and many lone pairs."""
    star = [("s0", f"s{number}") for number in range(1, 12)]
    chain = [(f"c{number}", f"c{number + 1}") for number in range(6)]
    pairs = [(f"{group}0", f"{group}1") for group in "ABCDEFGHIJKLMNOP"]
    return word_graph([*planted_links("a", 40, 0.3), *star, *chain, *pairs])


def dead_ends():
    """Arcs that run one way, from roots that nothing reaches to leaves that reach nothing."""
    links = [(f"{g}{n // 3}", f"{g}{n + 1}", 1.0 + n) for g in "abc" for n in range(9)]
    return word_graph(links, ONE_WAY)


def uneven_weights():
    """A component whose links weigh a millionth of the others'."""
    links = planted_links("abc", 8, 0.7, 0)
    relation = Relation("near", Kind.RELATED, as_given=True)
    return word_graph([(a, b, 1e-3 if a[0] == "c" else 1e3) for a, b in links], relation)


def wordnet_like():
    """Trees of concepts with two words each, and a concept with no relation at all."""
    builder = LexiconBuilder("test")
    for group, size in [("a", 5), ("b", 5), ("c", 5), ("d", 1)]:
        for number in range(size):
            concept = builder.concept(f"{group}-{number}")
            builder.link(builder.word(f"{group}{number}x"), concept, SENSE, 50.0)
            builder.link(builder.word(f"{group}{number}y"), concept, SENSE, 1.0)
            if number:
                builder.link(concept, builder.concept(f"{group}-{number // 3}"), BROADER)
    return builder.build()


def norms():
    builder = LexiconBuilder("test")
    for number, (a, b) in enumerate(planted_links(across=0.02)):
        count = 9.0 if a[0] == b[0] else 1.0
        builder.link(builder.word(a), builder.word(b), RESPONSES[number % 3], count)
        builder.link(builder.word(b), builder.word(a), RESPONSES[0], count)
    return builder.build()
