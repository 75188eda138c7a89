"""A vector for any text: a listed word, a sense, a phrase, a sentence or an unlisted word."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from lexspace.core.entries import NO_ENTRY
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.rows import unit_rows
from lexspace.queries.sums import Summer
from lexspace.queries.texts import RowTexts, definitions, entry_rows, term_names
from lexspace.queries.tokens import TokenVectors
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import note
from lexspace.runtime.threads import blocks, run_threads
from lexspace.text.folding import fold, is_sense_name

SPELLING = 1.3  # the weight of spelling beside meaning; chosen on STS-B's development set
_MOST_INFLECTED_WORDS = 3  # a longer name is found in any case, but not inflected
_LONG_NAME = re.compile(rf"\n((?:[^ \n]*+ ){{{_MOST_INFLECTED_WORDS}}}.*)")

_encoders: WeakKeyDictionary[Vectors, "Encoder"] = WeakKeyDictionary()


def encoder_of(vectors: Vectors) -> "Encoder":
    """The vectors' encoder, made once."""
    if (encoder := _encoders.get(vectors)) is None:
        encoder = _encoders[vectors] = Encoder(vectors)
    return encoder


def encode_texts(vectors: Vectors, texts: str | Iterable[object]) -> Floats:
    """See `Vectors.encode`."""
    encoded = encoder_of(vectors).encode([texts] if isinstance(texts, str) else as_texts(texts))
    if empty := len(encoded) - np.count_nonzero(np.vecdot(encoded, encoded)):
        note(f"Gave zeros to {counted(int(empty), 'texts')} with nothing to go on.")
    return encoded[0] if isinstance(texts, str) else encoded


def as_texts(values: Iterable[object]) -> list[str]:
    """Missing values, as data frames hold them, are empty texts."""
    if hasattr(values, "columns"):
        raise InputError("give one column of texts, not a whole data frame")
    missing = ("None", "nan", "<NA>")
    return [v if isinstance(v, str) else "" if str(v) in missing else str(v) for v in values]


class Encoder:
    """It holds no reference to the Vectors, so that both go when the user lets go of those."""

    def __init__(self, vectors: Vectors) -> None:
        self.vocabulary, self.matrix = vectors.vocabulary, vectors.matrix

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text, or zeros. A text that names a key or a sense has its vector."""
        short = [at for at, text in enumerate(texts) if self._may_be_name(text)]
        if not short:
            return self.summer.sums(texts, SPELLING)
        names = [texts[at] for at in short]
        found = zip(short, self.vocabulary.each(names, "lemma"), strict=True)
        rows = {at: each[0] for at, each in found if len(each) == 1}
        senses = {short[at]: entry for at, entry in self.sense_entries(names).items()}
        rest = ["" if at in rows or at in senses else text for at, text in enumerate(texts)]
        shape = len(texts), self.matrix.shape[1]
        out = self.summer.sums(rest, SPELLING) if any(rest) else np.zeros(shape, np.float32)
        if senses:
            chosen = np.array(list(senses.values()))
            out[list(senses)], own = self.sense_vectors(chosen), self.entry_rows[chosen].tolist()
            rows |= {at: row for at, row in zip(senses, own, strict=True) if row != UNKNOWN}
        out[list(rows)] = unit_rows(self.matrix[list(rows.values())])
        return out

    def sense_entries(self, texts: Sequence[str]) -> dict[int, int]:
        """By position, the entry of each text that names a sense."""
        entries = self.vocabulary.entries
        ends = (at for at, text in enumerate(texts) if text[-1:] in "0123456789:")
        named = [at for at in ends if is_sense_name(texts[at])] if entries else []
        found = {at: entries.find_sense(texts[at]) for at in named if entries}
        return {at: entry for at, entry in found.items() if entry != NO_ENTRY}

    def concept_vectors(self, chosen: Ints) -> Floats:
        """The unit vectors that the graph gave to entries, or zeros."""
        entries, own = self.vocabulary.entries, self.entry_rows[chosen]
        assert entries is not None
        out = np.zeros((len(chosen), self.matrix.shape[1]), np.float32)
        if entries.vectors.shape[1] == out.shape[1]:
            out[:] = entries.vectors[chosen]
        out[own != UNKNOWN] = self.matrix[own[own != UNKNOWN]]
        return np.asarray(unit_rows(out, out=out))

    def sense_vectors(self, chosen: Ints, spelling: float = 0, examples: bool = True) -> Floats:
        """The unit vectors of entries: their concept's, plus that of their gloss as a text."""
        entries = self.vocabulary.entries
        assert entries is not None
        columns = [entries.definitions, entries.examples] if examples else [entries.definitions]
        glosses = [" ".join([column[at] for column in columns]) for at in chosen.tolist()]
        out = self.summer.sums(glosses, spelling)

        def add(part: slice) -> None:
            unit_rows(out[part] + self.concept_vectors(chosen[part]), out[part])

        run_threads(add, blocks(len(chosen), 1024))
        return out

    @cached_property
    def name_rows(self) -> Ints:
        """For each sense, the row of its name as a word, or UNKNOWN. A term is no word."""
        entries = self.vocabulary.entries
        rows = self.vocabulary.rows(entries.names if entries else (), "loose")
        return np.where(np.isin(rows, list(self.vocabulary.labels)), UNKNOWN, rows)

    @cached_property
    def term_names(self) -> RowTexts:
        return term_names(self.vocabulary)

    @cached_property
    def summer(self) -> Summer:
        """Over the keys' own vectors; or where keys are terms, over vectors fitted to those."""
        vocabulary, names = self.vocabulary, self.term_names
        if not names.texts:
            return Summer(TokenVectors(vocabulary, self.matrix))
        from lexspace.queries.fitting import fit_tokens

        words = np.setdiff1d(np.arange(len(vocabulary)), [*names.rows, *vocabulary.labels])
        names += RowTexts([vocabulary.keys[row] for row in words.tolist()], words)
        return Summer(fit_tokens(vocabulary, self.matrix, names, definitions(vocabulary)))

    def _may_be_name(self, text: str) -> bool:
        return text.count(" ") < _MOST_INFLECTED_WORDS or text.lower() in self._long_names

    @cached_property
    def entry_rows(self) -> Ints:
        return entry_rows(self.vocabulary)

    @cached_property
    def _long_names(self) -> set[str]:
        names = [*self.vocabulary.keys, *(alias.text for alias in self.vocabulary.names)]
        return set(_LONG_NAME.findall(fold("\n".join(["", *names]))))
