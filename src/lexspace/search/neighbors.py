"""The nearest words to one word or to many."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TypeAlias

import numpy as np

from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Match
from lexspace.io.input import read_words
from lexspace.io.output import PathName
from lexspace.io.solr import write_synonyms
from lexspace.io.vectors import VectorSource, load_vectors
from lexspace.linalg.topk import NO_ROW, Nearest, top_k
from lexspace.runtime.arrays import Ints
from lexspace.runtime.device import Device
from lexspace.runtime.errors import (
    InputError,
    OptionError,
    UnknownWordError,
    check_at_least,
    check_choice,
)
from lexspace.runtime.messages import some_of
from lexspace.runtime.threads import limit_threads
from lexspace.search.lemmas import find_with_lemma

WordList: TypeAlias = Iterable[str] | PathName

_EXPLAINED = 3  # up to this many unknown words, each gets its suggestions
_LISTED = 10
_LANGUAGE_PREFIX = re.compile(r"/c/([a-z-]+)/|([a-z]{2,3}(?:-\w+)?):")


@dataclass(frozen=True, repr=False)
class Neighbors(Table):
    """A table of neighbours, nearest first. `unknown` lists the words that have no vector."""

    words: Sequence[str] = ()  # those that were answered
    unknown: Sequence[str] = ()
    to_lang: str | None = None

    def save_solr(self, path: PathName) -> None:
        """Write a Solr synonym file for review. It has labels, not IDs or language prefixes."""

        def plain(key: str) -> str:
            prefix = _LANGUAGE_PREFIX.match(key) if self.to_lang else None
            return key[prefix.end() :] if prefix else key

        near: dict[str, list[tuple[str, float]]] = {}
        for row in self.to_dicts():
            name = row.get("label") or plain(row["neighbor"])
            near.setdefault(plain(row.get("word", self.words[0])), []).append((name, row["cosine"]))
        write_synonyms(near, path)


def neighbors(
    vectors: VectorSource,
    words: str | WordList,
    k: int = 10,
    *,
    among: WordList | None = None,
    threshold: float | None = None,
    to_lang: str | None = None,
    match: Match = "loose",
    device: Device = "cpu",
    threads: int | None = None,
) -> Neighbors:
    """The `k` keys with the highest cosine to each word. The search is exact.

    `words` is one word, several, or the `Path` of a word list. One word gives the columns
    `neighbor` and `cosine`; several add `word` in front, and unknown ones are noted and skipped.
    Vectors with labels add `label`. An English inflected form falls back to its lemma.

    `among` (words, or the path of a word list) and `to_lang` narrow the candidates before the
    top k are taken. `threshold` then drops cosines below it.

    >>> vectors = Vectors(["car", "truck", "tree"], [[1, 0], [4, 3], [0, 1]])
    >>> neighbors(vectors, "cars", k=1)
    neighbor  cosine
    truck      0.800
    'cars' is not in the vocabulary; showing 'car'.
    """
    check_at_least("k", k, 1)
    check_choice("match", match, ("loose", "exact"))
    if threshold is not None and not -1 <= threshold <= 1:
        raise OptionError(f"threshold is a cosine, from -1 to 1, not {threshold}")
    asked = [words] if isinstance(words, str) else word_list(words)
    vectors, notes = load_vectors(vectors), list[str]()
    rows, unknown = _query_rows(vectors, asked, match, notes)
    candidates = _candidates(vectors, among, to_lang, match, notes)
    queries = np.array(list(rows.values()))
    with limit_threads(threads):
        nearest = top_k(
            vectors.matrix,
            vectors.matrix[queries],
            k,
            among=candidates,
            exclude=queries[:, None],
            lengths=vectors.lengths,
            device=device,
        )
    if threshold is not None:
        nearest.rows[nearest.cosines < threshold] = NO_ROW
    answered = list(rows)
    if lonely := [answered[query] for query in np.flatnonzero(nearest.rows[:, 0] == NO_ROW)]:
        notes.append(f"No neighbour qualifies for {some_of(lonely)}.")
    table = tabulate(vectors, nearest, None if isinstance(words, str) else answered)
    return Neighbors(*table, notes=notes, words=answered, unknown=unknown, to_lang=to_lang)


def word_list(words: WordList) -> list[str]:
    """Distinct words, in order, from a collection or from a file with one on each line."""
    if isinstance(words, str | PathLike):
        words = read_words(words)
    return list(dict.fromkeys(map(str, words)))


def _query_rows(
    vectors: Vectors, words: Sequence[str], match: Match, notes: list[str]
) -> tuple[dict[str, int], list[str]]:
    """The row of each word that has a vector, and the other words."""
    if not words:
        raise InputError("there are no words to look up: give at least one")
    rows, lemmas = {}, {}
    for word in words:
        row, lemma_note = find_with_lemma(vectors.vocabulary, word, match)
        if row != UNKNOWN and vectors.lengths[row] > 0:
            rows[word] = row
            if lemma_note:
                lemmas[word] = lemma_note
    if len(lemmas) > _LISTED:
        notes.append(f"Showing the lemma for {some_of(list(lemmas))}.")
    else:
        notes += lemmas.values()

    unknown = [word for word in words if word not in rows]
    if len(unknown) > _EXPLAINED and rows:
        notes.append(f"No vector for {len(unknown):,} of the words: {some_of(unknown)}.")
    elif len(unknown) > 1 and not rows:
        raise UnknownWordError(f"none of the words has a vector: {some_of(unknown)}", unknown[0])
    else:
        for word in unknown:
            try:
                vectors.row(word, match)
            except UnknownWordError as error:
                if not rows:
                    raise
                notes.append(str(error))
    return rows, unknown


def _candidates(
    vectors: Vectors, among: WordList | None, language: str | None, match: Match, notes: list[str]
) -> Ints | None:
    """The rows to search, in order; None for all."""
    rows = None if language is None else _rows_of_language(vectors.keys, language)
    if among is None:
        return rows
    words = word_list(among)
    # Where a name has several entries, as `casa` has in Spanish and Portuguese, all take part.
    matches = [vectors.vocabulary.candidates(word, match) for word in words]
    listed = np.unique(np.array([row for each in matches for row in each], np.int64))
    rows = listed if rows is None else np.intersect1d(rows, listed)
    if not len(rows):
        raise InputError(
            f"none of the words to search among has a vector: they begin {some_of(words[:5])}, "
            f"and the keys {some_of(vectors.keys[:5])}"
        )
    if missing := [word for word, each in zip(words, matches, strict=True) if not each]:
        notes.append(f"Not searched, for want of a vector: {some_of(missing)}.")
    return rows


def _rows_of_language(keys: Sequence[str], language: str) -> Ints:
    prefixes = (f"{language}:", f"/c/{language}/")
    if rows := [row for row, key in enumerate(keys) if key.startswith(prefixes)]:
        return np.array(rows)
    present = sorted({m[1] or m[2] for key in keys if (m := _LANGUAGE_PREFIX.match(key))})
    remedy = f"choose from {some_of(present)}" if present else "these vectors have one language"
    raise OptionError(f"no key begins with {prefixes[0]!r}: {remedy}")


def tabulate(
    vectors: Vectors, nearest: Nearest, words: Sequence[str] | None = None
) -> tuple[list[str], list[tuple[str | float, ...]]]:
    """Columns and rows for a search's result. `words` names each query in a first column."""
    queries, places = np.nonzero(nearest.rows != NO_ROW)
    rows, labels = nearest.rows[queries, places].tolist(), vectors.vocabulary.labels
    columns = {"word": [words[query] for query in queries.tolist()]} if words else {}
    columns["neighbor"] = [vectors.keys[row] for row in rows]
    if not labels.keys().isdisjoint(rows):
        columns["label"] = [labels.get(row, "") for row in rows]
    cosines = nearest.cosines[queries, places].tolist()
    return [*columns, "cosine"], list(zip(*columns.values(), cosines, strict=True))
