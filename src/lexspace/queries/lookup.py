"""The vectors of a user's own words, and a report of those that matched loosely or not at all."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from lexspace.core.entries import NO_ENTRY
from lexspace.core.table import Table, Tabular
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Matching, Vocabulary
from lexspace.queries.encoder import encoder_of
from lexspace.queries.senses import senses_within
from lexspace.runtime.arrays import Ints
from lexspace.runtime.messages import counted, option, some_of
from lexspace.runtime.progress import note
from lexspace.text.folding import IDENTIFIER, is_sense_name

_BETWEEN_PARTS = re.compile(r"[\s_-]+")
_PHRASE = re.compile(r"\S\s+\S|[^\W\d_][_-][^\W\d_]")
_SHOWN = 3
ENCODED, GUESSED = "(encoded)", "(guessed)"


@dataclass(frozen=True, repr=False)
class Lookup:
    """`vectors` has a row for each distinct word, in order; a row of zeros if it is unknown.

    `unknown` gives the reason for each of those. `matched` gives the key used, for each word
    that is not itself a key, or else ENCODED or GUESSED. `replaced` repeats the obsolete IDs.
    """

    vectors: Vectors
    unknown: Mapping[str, str]
    matched: Mapping[str, str]
    replaced: Mapping[str, str]

    def rows(self, words: Sequence[str]) -> Ints:
        """The row of each word in `vectors`."""
        return self.vectors.vocabulary.rows(words, "exact")

    def identities(self) -> dict[str, int]:
        """The row of each known word. Words with one key, such as `dog` and `Dogs`, share it."""
        first, keys = dict[str, int](), self.matched
        return {
            word: first.setdefault(word.lower() if key in (ENCODED, GUESSED) else key, at)
            for at, word in enumerate(self.vectors.keys)
            if word not in self.unknown and (key := keys.get(word, word))
        }

    def describe_matches(self) -> str:
        """Sentences to follow a summary, if any word was not itself a key."""
        marked = {
            mark: [word for word, key in self.matched.items() if key == mark]
            for mark in (ENCODED, GUESSED)
        }
        skipped = {*self.replaced, *marked[ENCODED], *marked[GUESSED]}
        others = {
            word: key for word, key in self.matched.items() if word not in skipped and word != key
        }
        text = f" Used {_examples(others)}." if others else ""
        if marked[ENCODED]:
            text += f" Encoded {counted(len(marked[ENCODED]), 'phrases')} word by word."
        if marked[GUESSED]:
            text += f" Guessed {some_of(marked[GUESSED])} from the spelling."
        return text


@dataclass(frozen=True, repr=False)
class WordReport(Tabular):
    """What was done, the unknown words with the reason, and the keys that stood for others.

    `replaced` is the part of `matched` where an obsolete ID was followed to its replacement.
    """

    summary: str
    unknown: Mapping[str, str]
    matched: Mapping[str, str]
    replaced: Mapping[str, str] = field(default_factory=dict, kw_only=True)

    def table(self) -> Table:
        return Table(["unknown word", "reason"], list(self.unknown.items()))

    def to_dicts(self) -> list[dict[str, Any]]:
        return self.table().to_dicts()

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("summary", "unknown", "matched", "replaced")}

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.table()}" if self.unknown else self.summary

    def _repr_html_(self) -> str:
        table = self.table()
        return Table(table.columns, table.rows, title=self.summary)._repr_html_()


def look_up(
    vectors: Vectors,
    words: Iterable[str],
    match: Matching,
    phrases: str = "whole",
    guess: bool = False,
) -> Lookup:
    """An unlisted phrase is encoded, or with `mean` gets the mean of its known parts' vectors.
    With `guess`, any other unlisted text is encoded too.

    >>> found = look_up(Vectors(["Ice", "tea"], [[2, 0], [0, 2]]), ["ice tea"], "loose", "mean")
    >>> found.vectors.matrix.tolist(), found.matched
    ([[1.0, 1.0]], {'ice tea': 'Ice + tea'})
    """
    distinct, keys = list(dict.fromkeys(words)), vectors.keys
    rows = vectors.vocabulary.rows(distinct, match)
    matrix = vectors.matrix[rows]
    matrix[rows == UNKNOWN] = 0
    used = zip(distinct, rows.tolist(), strict=True)
    matched = {word: keys[row] for word, row in used if row != UNKNOWN and keys[row] != word}
    unknown, texts = {}, {}
    for at in np.flatnonzero(~matrix.any(axis=1)).tolist():
        word = distinct[at]
        matched.pop(word, None)
        if reason := _special_reason(vectors, word, match) or vectors.vocabulary.why_retired(word):
            unknown[word] = reason
        elif phrases == "mean" and (parts := _known_parts(vectors, word, match)):
            matrix[at] = vectors.matrix[parts].mean(axis=0)
            matched[word] = " + ".join(keys[row] for row in parts)
        else:
            unknown[word] = "not in the vocabulary"
            if mark := _mark(vectors, word, phrases == "encode" and match != "exact", guess):
                texts[at] = mark
    if texts:
        matrix[list(texts)] = encoder_of(vectors).encode([distinct[at] for at in texts])
        for at in filter(lambda at: matrix[at].any(), texts):
            matched[distinct[at]] = texts[at]
            del unknown[distinct[at]]
    pairs = zip(distinct, rows.tolist(), strict=True)
    loose = {word: row for word, row in pairs if word in matched and row != UNKNOWN}
    if replaced := replacements(vectors.vocabulary, loose):
        note(describe_replacements(replaced))
    return Lookup(Vectors(Vocabulary(distinct), matrix), unknown, matched, replaced)


def look_up_within(
    vectors: Vectors, words: Iterable[str], text: str, match: Matching, phrases: str, guess: bool
) -> Lookup:
    """As `look_up`, but a word that is in `text` has the vector of its sense there."""
    distinct = list(dict.fromkeys(words))
    names = senses_within(vectors, distinct, [text] * len(distinct))
    found = look_up(vectors, names, match, phrases, guess)
    pairs = list(zip(distinct, names, strict=True))
    return Lookup(
        Vectors(Vocabulary(distinct), found.vectors.matrix[found.rows(names)]),
        {word: found.unknown[name] for word, name in pairs if name in found.unknown},
        {word: found.matched[name] for word, name in pairs if name in found.matched},
        found.replaced,
    )


def explain_match(vocabulary: Vocabulary, word: str, row: int, remedy: bool = True) -> str | None:
    """A sentence for the user, where `word` found `row` by more than its case."""
    listed, key = vocabulary.candidates(word), vocabulary.keys[row]
    if not listed:
        return f"{word!r} is not in the vocabulary; showing {key!r}."
    if row in listed:
        return None
    other = f" With {option('match', 'loose')} it is the word of that spelling." * remedy
    return f"{word!r} is most often a form of {key!r}; showing that.{other}"


def _mark(vectors: Vectors, text: str, phrases: bool, guess: bool) -> str | None:
    """How an unlisted text is to be marked once it is encoded; None if it must not be."""
    entries = vectors.vocabulary.entries
    if is_sense_name(text):
        entry = entries.find_sense(text) if entries else NO_ENTRY
        return None if not entries or entry == NO_ENTRY else entries.labels[entry] or text
    if IDENTIFIER.match(text):
        return None
    if _PHRASE.search(text) and (phrases or guess):
        return ENCODED
    return GUESSED if guess else None


def replacements(vocabulary: Vocabulary, rows: Mapping[str, int]) -> dict[str, str]:
    """Of words and the rows that they found, the obsolete IDs, each with the key in its place."""
    return {w: vocabulary.keys[row] for w, row in rows.items() if vocabulary.replaces(row, w)}


def describe_replacements(replaced: Mapping[str, str]) -> str:
    return f"Replaced {counted(len(replaced), 'obsolete IDs')}: used {_examples(replaced)}."


def _examples(keys: Mapping[str, str]) -> str:
    shown = [f"{key!r} for {word!r}" for word, key in islice(keys.items(), _SHOWN)]
    more = len(keys) - len(shown)
    return ", ".join(shown) + (f" and {more:,} more like that" if more else "")


def _special_reason(vectors: Vectors, word: str, match: Matching) -> str | None:
    rows = vectors.vocabulary.candidates(word, match)
    if len(rows) > 1:
        verb = (
            "is obsolete, and leads to" if vectors.vocabulary.replaces(rows[0], word) else "names"
        )
        return f"{verb} {len(rows)} entries: " + ", ".join(vectors.keys[row] for row in rows)
    return "its vector is all zero" if rows else None


def _known_parts(vectors: Vectors, phrase: str, match: Matching) -> list[int]:
    parts = [part for part in _BETWEEN_PARTS.split(phrase) if part]
    rows = vectors.vocabulary.rows(parts, match).tolist() if len(parts) > 1 else []
    return [row for row in rows if row != UNKNOWN and vectors.matrix[row].any()]
