"""The words of running text that a lexicon lists, and the senses that each may have."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexspace.core.entries import EXAMPLES_MARK
from lexspace.core.usage import PARTS, part_of_speech
from lexspace.core.vocabulary import UNKNOWN
from lexspace.queries.encoder import Encoder
from lexspace.text import english
from lexspace.text.folding import UNSPACED, fold
from lexspace.text.sentences import Token
from lexspace.text.tokens import NEXT_TEXT, tokenize

LONGEST_PHRASE = 4
_REMEMBERED = 200_000  # forms


class Reading(NamedTuple):
    """A word in one part of speech, which a token may stand for."""

    row: int
    part: str
    senses: tuple[int, ...]
    uses: float


class Word(NamedTuple):
    """One token, or several that make a phrase. `start` counts the tokens of its document."""

    text: str
    start: int
    readings: Sequence[Reading]
    before: str  # the folded tokens on either side, or nothing
    after: str
    is_capitalised: bool | None  # None where the case says nothing, as at a sentence's start
    is_content: bool
    is_asked: bool
    id: str


class Reader:
    def __init__(self, encoder: Encoder) -> None:
        self._vocabulary = encoder.vocabulary
        assert self._vocabulary.entries is not None
        self._entries, rows = self._vocabulary.entries, encoder.name_rows
        self._order = np.argsort(rows, kind="stable")
        self._starts = np.searchsorted(rows[self._order], np.arange(len(self._vocabulary) + 1))
        self.is_english = self._vocabulary.forms.is_english
        self.readings = lru_cache(_REMEMBERED)(self._readings)
        self.collocates = lru_cache(_REMEMBERED)(self._collocates)
        self._lemmas = lru_cache(_REMEMBERED)(self._vocabulary.forms.lemmas)

    def words(self, tokens: Sequence[Token], start: int, asked: set[int] | None) -> Iterator[Word]:
        """Untagged tokens join into the longest listed phrase, unless it hides a row of `asked`."""
        folded, at = [fold(token.text) for token in tokens], 0
        is_content = list(map(self._is_content, folded))
        while at < len(tokens):
            token, size = tokens[at], 1
            if token.lemma:
                readings = self.readings(token.lemma, token.part) if token.part else ()
            else:
                readings = self.readings(token.text if token.text.isupper() else folded[at])
                for length in range(min(LONGEST_PHRASE, len(tokens) - at) * is_content[at], 1, -1):
                    span = folded[at : at + length]
                    found = is_content[at + length - 1] and self._phrase_readings(span)
                    if found and not (asked and self._hides(span, found, asked)):
                        readings, size = found, length
                        break
            if readings:
                counts = is_content[at] or (len(token.text) > 1 and token.text.isupper())
                is_asked = bool(token.id) if token.lemma else counts
                if asked is not None:
                    is_asked = not asked.isdisjoint(each.row for each in readings)
                yield Word(
                    " ".join(each.text for each in tokens[at : at + size]),
                    start + at,
                    readings,
                    folded[at - 1] if at else "",
                    "".join(folded[at + size : at + size + 1]),
                    None if token.text[:1].isupper() and not at else token.text[:1].isupper(),
                    counts,
                    is_asked,
                    token.id,
                )
            at += size

    def segmented(self, sentence: Sequence[Token]) -> list[Token]:
        return [piece for token in sentence for piece in self._pieces(token)]

    def _is_content(self, word: str) -> bool:
        """Without a list of function words, those of one or two letters are taken for them."""
        if self.is_english:
            return word not in english.FUNCTION_WORDS
        return len(word) > 2 or word == word.upper()

    def _collocates(self, sense: int) -> tuple[Collection[str], Collection[str]]:
        """The tokens just before and just after the word, in the examples of one of its senses."""
        entries = self._entries
        if not (examples := entries.examples[entries.owners[sense]]):
            return (), ()
        name = tokenize([entries.names[sense]])
        tokens = [NEXT_TEXT, *tokenize(examples.split(EXAMPLES_MARK)), *[NEXT_TEXT] * len(name)]
        places = [
            at
            for at, token in enumerate(tokens)
            if name and token[0] == name[0][0] and name[0] in (token, *self._lemmas(token))
        ]
        return {tokens[at - 1] for at in places}, {tokens[at + len(name)] for at in places}

    def _pieces(self, token: Token) -> list[Token]:
        """A run in a script without spaces is split into listed words."""
        if token.lemma or token.text.isascii() or not UNSPACED.search(token.text):
            return [token]
        keys = self._vocabulary.keys
        return [Token(keys[row]) for row in self._vocabulary.forms.segments(token.text)] or [token]

    def _hides(self, span: list[str], found: Sequence[Reading], asked: set[int]) -> bool:
        within = (each.row for word in span for each in self.readings(word))
        return asked.isdisjoint(each.row for each in found) and not asked.isdisjoint(within)

    def _readings(self, text: str, part: str = "") -> list[Reading]:
        """Of a form as it stands in a text, or of a lemma in a given part of speech."""
        vocabulary = self._vocabulary
        lemmas = {} if part else self._lemmas(text)
        found = [
            reading
            for lemma, parts in lemmas.items()
            if lemma != fold(text)
            for row in vocabulary.candidates(lemma)
            for reading in self.of_row(row, parts)
        ]
        own = vocabulary.candidates(text) or (
            () if found else vocabulary.candidates(text, "listed")
        )
        return [each for row in own for each in self.of_row(row, part or PARTS)] + found

    def _phrase_readings(self, span: list[str]) -> list[Reading]:
        """As in `ice creams`, `gave up` or `well known`: one end may be inflected."""
        lemmas, listed = self._lemmas, self._vocabulary.exact_rows
        variants = [(span, PARTS)]
        variants += [([w, *span[1:]], p) for w, p in lemmas(span[0]).items()]
        variants += [([*span[:-1], w], p) for w, p in lemmas(span[-1]).items()]
        return [
            reading
            for words, parts in variants
            for mark in " -"
            if (row := listed.get(mark.join(words), UNKNOWN)) != UNKNOWN
            for reading in self.of_row(row, parts)
        ]

    def of_row(self, row: int, parts: str = PARTS) -> list[Reading]:
        """A word's readings in those parts of speech, with senses in the lexicon's order."""
        entries, by_part = self._entries, dict[str, list[int]]()
        for sense in self._order[self._starts[row] : self._starts[row + 1]].tolist():
            part = part_of_speech(entries.labels[entries.owners[sense]])
            by_part.setdefault(part, []).append(sense)
        return [
            Reading(row, part, tuple(senses), float(self._entries.counts[senses].sum()))
            for part, senses in by_part.items()
            if part in parts or part == "x"
        ]
