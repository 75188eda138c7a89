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

    A glossary's words are terms too, and so are a wordnet's concepts where no word has a vector.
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
        own, rows = entry_rows(vocabulary).tolist(), _sense_rows(vocabulary).tolist()
        named = [*zip(entries.names, rows, strict=True)]
        named += [(id, row) for id, row in zip(entries.ids, own, strict=True) if row not in labels]
        pairs += [(name, row) for name, row in named if row != UNKNOWN and row not in terms]
    return RowTexts.of(pairs)


def definitions(vocabulary: Vocabulary) -> RowTexts:
    """Each entry's definition, for its own row or else for those of its names."""
    if not (entries := vocabulary.entries):
        return RowTexts.of([])
    numbers = [*range(len(entries.ids)), *entries.owners.tolist()]
    rows = np.append(entry_rows(vocabulary), _sense_rows(vocabulary)).tolist()
    pairs = zip(map(entries.definitions.__getitem__, numbers), rows, strict=True)
    return RowTexts.of([(text, row) for text, row in pairs if text and row != UNKNOWN])


def _sense_rows(vocabulary: Vocabulary) -> Ints:
    """For each sense, the row of its entry; or where that has none, of its name."""
    assert vocabulary.entries is not None
    rows, names = entry_rows(vocabulary)[vocabulary.entries.owners], vocabulary.entries.names
    lacking = np.flatnonzero(rows == UNKNOWN)
    rows[lacking] = vocabulary.rows([names[at] for at in lacking.tolist()], "exact")
    return rows


def entry_rows(vocabulary: Vocabulary) -> Ints:
    return vocabulary.rows(vocabulary.entries.ids if vocabulary.entries else (), "exact")


def parent_rows(vocabulary: Vocabulary) -> Ints:
    """(links x 2): the row of a term, and of a broader one."""
    if not vocabulary.entries:
        return np.empty((0, 2), np.int64)
    pairs = entry_rows(vocabulary)[vocabulary.entries.parents]
    return np.asarray(pairs[(pairs != UNKNOWN).all(axis=1)])
