"""The data that vectors are evaluated on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from lexspace.core.table import Tabular
from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.runtime.arrays import Bools, Floats
from lexspace.text.folding import QueryMatch
from lexspace.text.sentences import Document


@dataclass(frozen=True, eq=False, repr=False)
class PairSet(Tabular):
    """Pair `i` is `first[i]` and `second[i]`, rated `ratings[i]`.

    If the source tags each word with its part of speech, as in `sun-n`, `tagged` has those pairs.

    >>> PairSet("mine", ["car", "sun"], ["truck", "moon"], np.array([8.1, 4.5]))
    <PairSet mine: 2 pairs>
    """

    name: str
    first: Sequence[str]
    second: Sequence[str]
    ratings: Floats
    tagged: "PairSet | None" = None

    def __len__(self) -> int:
        return len(self.first)

    def __repr__(self) -> str:
        return f"<PairSet {self.name}: {len(self):,} pairs>"

    def to_dicts(self) -> list[dict[str, Any]]:
        rows = zip(self.first, self.second, np.asarray(self.ratings).tolist(), strict=True)
        return [{"first": a, "second": b, "rating": rating} for a, b, rating in rows]

    def where(self, keep: Bools) -> "PairSet":
        first, second = list(compress(self.first, keep)), list(compress(self.second, keep))
        tagged = None if self.tagged is None else self.tagged.where(keep)
        return PairSet(self.name, first, second, np.asarray(self.ratings)[keep], tagged)

    def spelled_for(self, vocabulary: Vocabulary, match: QueryMatch) -> "PairSet":
        """The pairs with each tag that the keys have, unless only a few keys look tagged."""
        if self.tagged is None:
            return self
        plain, tagged = ([*pairs.first, *pairs.second] for pairs in (self, self.tagged))
        found = vocabulary.rows(tagged, match) != UNKNOWN
        if 2 * found.sum() < (vocabulary.rows(plain, match) != UNKNOWN).sum():
            return self
        words = [
            both[1] if known else both[0] for *both, known in zip(plain, tagged, found, strict=True)
        ]
        return PairSet(self.name, words[: len(self)], words[len(self) :], self.ratings)


@dataclass(frozen=True, repr=False)
class AnalogySet:
    """Questions (a, b, c, d) by section: a is to b as c is to d."""

    name: str
    sections: Mapping[str, Sequence[Sequence[str]]]

    def __repr__(self) -> str:
        return f"<AnalogySet {self.name}: {sum(map(len, self.sections.values())):,} questions>"


@dataclass(frozen=True, eq=False, repr=False)
class SentenceSet:
    """Rated pairs of sentences."""

    name: str
    first: Sequence[str]
    second: Sequence[str]
    ratings: Floats


@dataclass(frozen=True, eq=False, repr=False)
class LabelSet:
    """Texts with a class each. Without `is_test`, they are scored by cross-validation."""

    name: str
    texts: Sequence[str]
    labels: Sequence[str]
    is_test: Bools | None = None


@dataclass(frozen=True, eq=False, repr=False)
class SearchSet:
    """Texts, each with the keys that are right for it. `among` lists the keys to search."""

    name: str
    answers: Mapping[str, Sequence[str]]
    among: Sequence[str] | None = None


@dataclass(frozen=True, eq=False, repr=False)
class SenseSet:
    """A tagged corpus. `answers` has the right sense keys, or IDs, for each instance's ID."""

    name: str
    documents: Sequence[Document]
    answers: Mapping[str, Sequence[str]]
