"""The sets to report on, and the separate sets to choose options on."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from lexspace.core.sets import PairSet
from lexspace.text.folding import fold

TEST_SETS = ("simlex999", "ws353-sim", "rg65", "ws353-rel", "men", "mturk771")
DEVELOPMENT_SOURCES = ("simverb3500", "rw", "mturk287", "men-dev")


def without_test_pairs(sets: Iterable[PairSet], tests: Iterable[PairSet]) -> list[PairSet]:
    """The sets less any pair of the tests, in either order and any case, named `dev:NAME`."""
    reserved = {pair for pairs in tests for pair in _unordered(pairs)}
    return [
        replace(pairs, name=f"dev:{pairs.name}").where(
            np.array([pair not in reserved for pair in _unordered(pairs)])
        )
        for pairs in sets
    ]


def _unordered(pairs: PairSet) -> list[frozenset[str]]:
    return [frozenset(map(fold, pair)) for pair in zip(pairs.first, pairs.second, strict=True)]
