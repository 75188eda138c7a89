"""Senses for users: the table of `senses`, and the sense that a word has within a text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexspace.core.entries import Entries
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.queries.disambiguation import Tagged, tagger_of
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import InputError, UnknownWordError
from lexspace.runtime.messages import counted, some_of
from lexspace.runtime.progress import note, track
from lexspace.text.folding import fold, is_sense_name
from lexspace.text.sentences import Document, split_sentences

COLUMNS = ["text", "position", "word", "rank", "sense", "id", "confidence", "definition"]
_SHOWN_SYNONYMS = 6


@dataclass(frozen=True, repr=False)
class Senses(Table):
    """A row for each sense of each word. `position` counts the text's words from 1, and a word's
    confidences over all its senses sum to 1. `unanswered` lists the texts that have no row.
    """

    unanswered: Sequence[str] = ()


class Describer:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries

    def definition(self, entry: int) -> str:
        """Where none is in the words' own language, the synonyms come first."""
        entries = self._entries
        if entries.definitions[entry]:
            return entries.definitions[entry]
        order, starts = self._senses_by_entry
        senses = order[starts[entry] : starts[entry + 1]][:_SHOWN_SYNONYMS].tolist()
        names = ", ".join({fold(entries.names[at]): entries.names[at] for at in senses}.values())
        return ": ".join(filter(None, [names, entries.foreign_definitions[entry]]))

    @cached_property
    def _senses_by_entry(self) -> tuple[Ints, Ints]:
        owners = self._entries.owners
        order = np.argsort(owners, kind="stable")
        return order, np.searchsorted(owners[order], np.arange(len(self._entries.ids) + 1))


def tag_texts(vectors: Vectors, texts: Sequence[str], word: str | None, k: int | None) -> Senses:
    """The senses of `word`, or else of every content word."""
    distinct = list(dict.fromkeys(texts))
    rows = _rows_of(vectors, word) if word is not None else set()
    if word is not None and not rows:
        vectors.row(word)
        raise UnknownWordError(f"the lexicon gives {word!r} no senses", word)
    wanted = [rows] * len(distinct) if rows else None
    by_text: dict[str, list[Tagged]] = {text: [] for text in distinct}
    with track("Tagging", len(distinct)) as advance:
        done = 0
        for each in tagger_of(vectors).tag(_documents(vectors, distinct), wanted):
            by_text[distinct[each.document]].append(each)
            if each.document > done:
                advance(each.document - done)
                done = each.document
    unanswered = [text for text, found in by_text.items() if not found]
    lacking = "no listed content word" if word is None else f"no form of {word!r}"
    if len(unanswered) == len(distinct) and word is not None:
        raise InputError(f"there is {lacking} in {some_of(unanswered)}")
    notes = [f"There is {lacking} in {counted(len(unanswered), 'texts')}: {some_of(unanswered)}."]
    pairs = ((text, each) for text in texts for each in by_text[text])
    table = tabulate(vectors, pairs, k or (None if rows else 1))
    return Senses(COLUMNS, table, notes=notes * bool(unanswered), unanswered=unanswered)


def tag_instances(vectors: Vectors, documents: Sequence[Document]) -> list[Tagged]:
    """The tokens of a tagged corpus that have an ID, and a listed lemma."""
    return list(tagger_of(vectors).tag(documents))


def answer_keys(entries: Entries, senses: Sequence[int]) -> list[str]:
    """The sense key of each sense; or in a lexicon that has none, its concept's ID."""
    keys = entries.keys_by_sense()
    pairs = ((fold(entries.names[at]), entries.ids[entries.owners[at]]) for at in senses)
    return [keys.get(pair, pair[1].replace(" ", "_")) for pair in pairs]


def tabulate(
    vectors: Vectors, tagged: Iterable[tuple[str, Tagged]], k: int | None
) -> list[tuple[object, ...]]:
    entries = tagger_of(vectors).entries
    describer, known = Describer(entries), dict[int, tuple[str, str, str]]()
    rows: list[tuple[object, ...]] = []
    for text, (_, word, senses, probabilities) in tagged:
        for rank, (sense, probability) in enumerate(
            zip(senses[:k], probabilities, strict=False), 1
        ):
            if sense not in known:
                entry = int(entries.owners[sense])
                known[sense] = (
                    entries.name_of(sense),
                    entries.ids[entry],
                    describer.definition(entry),
                )
            name, id, definition = known[sense]
            rows.append((text, word.start + 1, word.text, rank, name, id, probability, definition))
    return rows


def senses_within(vectors: Vectors, words: Sequence[str], texts: Sequence[str]) -> list[str]:
    """For each word, the name of its likeliest sense in its text; or the word, if it is not there.

    The first occurrence counts. It is an error if no word is in its text.
    """
    entries, names = tagger_of(vectors).entries, list(words)
    rows = {word: _rows_of(vectors, word) for word in dict.fromkeys(words)}
    distinct = {text: at for at, text in enumerate(dict.fromkeys(texts))}
    apart: list[set[int]] = [set() for _ in distinct]
    for word, text in zip(words, texts, strict=True):
        apart[distinct[text]] |= rows[word]
    found: list[list[Tagged]] = [[] for _ in distinct]
    for each in tagger_of(vectors).tag(_documents(vectors, distinct), apart):
        found[each.document].append(each)
    for at, (word, text) in enumerate(zip(words, texts, strict=True)):
        senses = (sense for each in found[distinct[text]] for sense in each.senses)
        own = (sense for sense in senses if tagger_of(vectors).name_rows[sense] in rows[word])
        if (sense := next(own, None)) is not None:
            names[at] = entries.name_of(sense)
    absent = [word for word, name in zip(words, names, strict=True) if word == name]
    if len(absent) == len(words):
        raise InputError(f"{some_of(texts[:1])} has no listed form of {some_of(absent)}")
    if absent := [word for word in dict.fromkeys(absent) if word and not is_sense_name(word)]:
        note(f"No sense was chosen, for want of a listed form in the text: {some_of(absent)}.")
    return names


def senses_of(vectors: Vectors, row: int) -> dict[str, str]:
    """The name and the definition of each sense of a word, the commonest part of speech first."""
    tagger = tagger_of(vectors)
    entries, describer = tagger.entries, Describer(tagger.entries)
    readings = tagger.reader.of_row(row)
    senses = [sense for each in sorted(readings, key=lambda r: -r.uses) for sense in each.senses]
    return {entries.name_of(s): describer.definition(int(entries.owners[s])) for s in senses}


def definition_of(vectors: Vectors, name: str) -> str:
    entries = tagger_of(vectors).entries
    return Describer(entries).definition(entries.find_sense(name))


def _rows_of(vectors: Vectors, word: str) -> set[int]:
    return {each.row for each in tagger_of(vectors).reader.readings(word.strip())}


def _documents(vectors: Vectors, texts: Iterable[str]) -> list[Document]:
    return [split_sentences(text, vectors.vocabulary.forms.is_english) for text in texts]
