"""The names and definitions that belong to the rows of a vocabulary."""

from typing import NamedTuple

import numpy as np

from lexspace.core.vocabulary import UNKNOWN, Rank, Vocabulary
from lexspace.runtime.arrays import Ints
from lexspace.text.folding import IDENTIFIER, SENSE_NAME


class RowTexts(NamedTuple):
    """`texts[i]` describes `rows[i]`."""

    texts: list[str]
    rows: Ints

    @classmethod
    def of(cls, pairs: list[tuple[str, int]]) -> "RowTexts":
        pairs = list(dict.fromkeys(pairs))
        return cls([text for text, _ in pairs], np.array([row for _, row in pairs], np.int64))

    def __add__(self, other: "RowTexts") -> "RowTexts":  # type: ignore[override]
        return RowTexts(self.texts + other.texts, np.concatenate([self.rows, other.rows]))


def term_names(vocabulary: Vocabulary) -> RowTexts:
    """The labels and synonyms of an ontology's terms. `dog.n.01` and IDs are no names.

    Where a wordnet's vectors are of concepts alone, those are its terms, and its words their names.
    """
    labels, entries = vocabulary.labels, vocabulary.entries
    terms = {row: label for row, label in labels.items() if not SENSE_NAME.fullmatch(label)}
    pairs = [(label, row) for row, label in terms.items()]
    if terms:
        aliases = (
            each for each in vocabulary.aliases if each.row in terms and each.rank != Rank.ID
        )
        pairs += [(text, row) for text, row, _ in aliases if not IDENTIFIER.match(text)]
    if entries and (vocabulary.usage is None or not vocabulary.usage.any()):
        rows = entry_rows(vocabulary)[entries.owners].tolist()
        named = zip(entries.names, rows, strict=True)
        pairs += [(name, row) for name, row in named if row != UNKNOWN and row not in terms]
    return RowTexts.of(pairs)


def own_definitions(vocabulary: Vocabulary) -> RowTexts:
    """The definitions of the entries that have a row of their own."""
    if not vocabulary.entries:
        return RowTexts.of([])
    pairs = zip(vocabulary.entries.definitions, entry_rows(vocabulary).tolist(), strict=True)
    return RowTexts.of([(text, row) for text, row in pairs if text and row != UNKNOWN])


def entry_rows(vocabulary: Vocabulary) -> Ints:
    return vocabulary.rows(vocabulary.entries.ids if vocabulary.entries else (), "exact")


def parent_rows(vocabulary: Vocabulary) -> Ints:
    """(links x 2): the row of a term, and of a broader one."""
    if not vocabulary.entries:
        return np.empty((0, 2), np.int64)
    pairs = entry_rows(vocabulary)[vocabulary.entries.parents]
    return np.asarray(pairs[(pairs != UNKNOWN).all(axis=1)])
