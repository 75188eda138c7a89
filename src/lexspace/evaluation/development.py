"""The sets to report on, and the separate sets to choose options on."""

from dataclasses import replace

import numpy as np

from lexspace.io.pairs import PairSet, load_pairs
from lexspace.text.folding import fold

TEST_SETS = ("simlex999", "ws353-sim", "rg65", "ws353-rel", "men", "mturk771")
DEVELOPMENT_SOURCES = ("simverb3500", "rw", "mturk287", "men-dev")


def development_sets() -> list[PairSet]:
    """SimVerb-3500, RW, MTurk-287 and `men-dev`, less the pairs of the other five test sets.

    A pair is dropped in either order and any case. MEN is not among the five, since two thirds
    of it is `men-dev`. Each set's name is its catalog name after `dev:`.
    """
    reserved = {
        pair for name in TEST_SETS if name != "men" for pair in _unordered(load_pairs(name))
    }
    return [
        replace(pairs, name=f"dev:{pairs.name}").where(
            np.array([pair not in reserved for pair in _unordered(pairs)])
        )
        for pairs in map(load_pairs, DEVELOPMENT_SOURCES)
    ]


def _unordered(pairs: PairSet) -> list[frozenset[str]]:
    return [frozenset(map(fold, pair)) for pair in zip(pairs.first, pairs.second, strict=True)]
