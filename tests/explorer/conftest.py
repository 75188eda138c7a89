import numpy as np
import pytest

from lexspace import Vectors
from lexspace.core.builder import LexiconBuilder
from lexspace.core.relations import SENSE, Kind, Relation
from lexspace.explorer.answers import Explorer
from lexspace.explorer.server import serving

MARKUP = ["<script>alert(1)</script>", '"><img src=x onerror=alert(1)>', "a&b=c#d +%"]


def on_a_circle(degrees):
    angles = np.radians(list(degrees.values()))
    return Vectors(list(degrees), np.column_stack([np.cos(angles), np.sin(angles)]))


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def explorer():
    builder = LexiconBuilder("test", "en")
    for word in ["dog", "wolf", "canine", "animal", *MARKUP]:
        builder.link(builder.word(word), builder.concept(f"#{word}"), SENSE)
        builder.define(builder.concept(f"#{word}"), f"the meaning of {word}")
    parents = {"dog": "canine", "wolf": "canine", "canine": "animal", MARKUP[0]: MARKUP[1]}
    for child, parent in parents.items():
        concepts = builder.concept(f"#{child}"), builder.concept(f"#{parent}")
        builder.link(*concepts, Relation("hypernym", Kind.BROADER))
    graph = {"dog": 0, "wolf": 10, "canine": 25, "door": 90} | dict.fromkeys(MARKUP, 170)
    text = {"DOG": 0, "dog": 0, "leash": 15, "Wolf": 60, "WOLF": 61}
    sets = {"graph": on_a_circle(graph), "<i>text</i>": on_a_circle(text)}
    return Explorer(sets, builder.build())


@pytest.fixture(scope="session")
def address(explorer):
    with serving(explorer) as address:
        yield address
