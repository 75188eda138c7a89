"""The nearest keys to words, to vectors, or to a sum of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.topk import NO_ROW, Nearest, top_k
from lexspace.queries.lookup import (
    ENCODED,
    GUESSED,
    describe_replacements,
    explain_match,
    look_up,
    replacements,
)
from lexspace.queries.options import Searching
from lexspace.queries.readable import readable_nearest
from lexspace.runtime.aliases import PathName
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import (
    InputError,
    OptionError,
    UnknownWordError,
)
from lexspace.runtime.messages import option, some_of
from lexspace.runtime.progress import without_notes
from lexspace.text.folding import LANGUAGE_PREFIX, QueryMatch

_EXPLAINED = 3  # up to this many unknown words, each gets its suggestions
_LISTED = 10


@dataclass(frozen=True, repr=False)
class Neighbors(Table):
    """A table of neighbours, nearest first. `unknown` lists the words that have no vector.

    `matched` gives the key that was used for each word that is not itself a key, or `(guessed)`.
    `replaced` repeats those that are obsolete IDs.
    """

    words: Sequence[str] = ()  # those that were answered
    unknown: Sequence[str] = ()
    to_lang: str | None = None
    replaced: Mapping[str, str] = field(default_factory=dict)
    matched: Mapping[str, str] = field(default_factory=dict)

    def to_dicts(self) -> list[dict[str, Any]]:
        """One dict a row. If its query held an obsolete ID, it also has `replaced`; and if its
        query's vector was guessed, `guessed`.
        """
        rows = super().to_dicts()
        for row in rows if self.matched else ():
            if self.matched.get(row.get("word", self.words[0])) in (ENCODED, GUESSED):
                row["guessed"] = True
        for row in rows if self.replaced else ():
            ids = [row["word"]] if len(self.words) > 1 else self.replaced
            if used := {each: self.replaced[each] for each in ids if each in self.replaced}:
                row["replaced"] = used
        return rows

    def save_solr(self, path: PathName) -> None:
        """Write a Solr synonym file for review. It has labels, not IDs or language prefixes."""
        from lexspace.api.queries import save_solr

        save_solr(self, path)

    def by_word(self) -> dict[str, list[tuple[str, float]]]:
        """Each word's neighbours and cosines, by label or without a language prefix."""

        def plain(key: str) -> str:
            prefix = LANGUAGE_PREFIX.match(key) if self.to_lang else None
            return key[prefix.end() :] if prefix else key

        near: dict[str, list[tuple[str, float]]] = {}
        for row in self.to_dicts():
            name = row.get("label") or plain(row["neighbor"])
            near.setdefault(plain(row.get("word", self.words[0])), []).append((name, row["cosine"]))
        return near


class Queries(NamedTuple):
    """What to search for: a row of `targets` for each of `names`, and the rows to pass over."""

    names: Sequence[str]
    targets: Floats
    exclude: Ints | None = None
    unknown: Sequence[str] = ()
    notes: Sequence[str] = ()
    word_rows: Mapping[str, int] = {}  # of the words that the targets were made from
    matched: Mapping[str, str] | None = None  # set where each query is one word


def word_queries(vectors: Vectors, words: Sequence[str], match: QueryMatch, guess: bool) -> Queries:
    if not words:
        raise InputError("there are no words to look up: give at least one")
    with without_notes():
        found = look_up(vectors, words, match, guess=guess)
    known = [word for word in words if word not in found.unknown]
    rows = vectors.vocabulary.rows(known, match)
    listed = {word: row for word, row in zip(known, rows.tolist(), strict=True) if row != UNKNOWN}
    loose = [word for word in listed if word in found.matched]
    notes = list(filter(None, (explain_match(vectors.vocabulary, w, listed[w]) for w in loose)))
    if len(notes) > _LISTED:
        notes = [f"Showing another form of {len(notes):,} words. {notes[0]}"]
    if guessed := [word for word in known if found.matched.get(word) in (ENCODED, GUESSED)]:
        notes.append(f"Guessed, since they are not in the vocabulary: {some_of(guessed)}.")
    notes += _explain_unknown(vectors, list(found.unknown), match, bool(known))
    targets = found.vectors.matrix[found.rows(known)]
    return Queries(known, targets, rows[:, None], list(found.unknown), notes, listed, found.matched)


def vector_queries(vectors: Vectors, values: ArrayLike) -> Queries:
    """One vector, or a row each. They are named by their position, from 0."""
    targets = np.atleast_2d(np.asarray(values, np.float32))
    if targets.shape[1:] != (vectors.dim,) or not len(targets):
        raise InputError(
            f"give vectors of {vectors.dim:,} dimensions, not the shape {np.shape(values)}"
        )
    if not np.isfinite(targets).all():
        raise InputError("a query vector holds nan or inf")
    return Queries(list(map(str, range(len(targets)))), targets)


def sum_query(
    vectors: Vectors,
    positive: Iterable[str | ArrayLike],
    negative: Iterable[str | ArrayLike],
    match: QueryMatch,
) -> Queries:
    """The sum of the positive terms less the negative ones, each a word or a vector.

    As in gensim, words are scaled to length 1 and are never answers, and vectors count as given.
    """
    target, rows, name = np.zeros((1, vectors.dim), np.float32), dict[str, int](), ""
    notes: list[str | None] = []
    for sign, terms in ((1, positive), (-1, negative)):
        for term in terms:
            if isinstance(term, str):
                rows[term] = vectors.row(term, match)
                notes.append(explain_match(vectors.vocabulary, term, rows[term]))
                target += sign * unit_rows(vectors.matrix[[rows[term]]])
            else:
                target += sign * vector_queries(vectors, term).targets.sum(axis=0)
            name += f" {'+' if sign > 0 else '-'} {term if isinstance(term, str) else 'a vector'}"
    exclude = np.array([list(rows.values())], np.int64)
    names = [name.removeprefix(" + ").strip()]
    return Queries(names, target, exclude, (), list(filter(None, notes)), rows)


def find_neighbors(
    vectors: Vectors,
    queries: Queries,
    k: int,
    among: Sequence[str] | None,
    options: Searching,
    *,
    named: bool,
) -> Neighbors:
    """The `k` nearest keys to each query. With `named`, a first column gives the query's name."""
    notes, names, to_lang = list(queries.notes), queries.names, options["to_lang"]
    if replaced := replacements(vectors.vocabulary, queries.word_rows):
        notes.append(describe_replacements(replaced))
    candidates, device = (
        candidate_rows(vectors, among, to_lang, options["match"], notes),
        options["device"],
    )
    if options["all"] or among is not None or queries.matched is None:
        nearest = top_k(
            vectors.matrix,
            queries.targets,
            k,
            among=candidates,
            exclude=queries.exclude,
            lengths=vectors.lengths,
            device=device,
        )
    else:
        own = np.array([queries.word_rows.get(name, UNKNOWN) for name in names])
        nearest = readable_nearest(vectors, queries.targets, own, k, candidates, device)
    if options["threshold"] is not None:
        nearest.rows[nearest.cosines < options["threshold"]] = NO_ROW
    if lonely := [names[query] for query in np.flatnonzero(nearest.rows[:, 0] == NO_ROW).tolist()]:
        notes.append(f"No neighbour qualifies for {some_of(lonely)}.")
    table = _tabulate(vectors, nearest, names if named else None)
    return Neighbors(
        *table,
        notes=notes,
        words=names,
        unknown=queries.unknown,
        to_lang=to_lang,
        replaced=replaced,
        matched=queries.matched or {},
    )


def _explain_unknown(
    vectors: Vectors, unknown: Sequence[str], match: QueryMatch, has_others: bool
) -> list[str]:
    """Notes on the words with no vector; or an error, if no other word has one."""
    if len(unknown) > _EXPLAINED and has_others:
        return [f"No vector for {len(unknown):,} of the words: {some_of(unknown)}."]
    if len(unknown) > 1 and not has_others:
        raise UnknownWordError(f"none of the words has a vector: {some_of(unknown)}", unknown[0])
    notes = []
    for word in unknown:
        try:
            vectors.row(word, match)
        except UnknownWordError as error:
            if not has_others and " " in word and not error.suggestions:
                hint = f"for a description use `search`, or {option('unknown', 'guess')}"
                raise UnknownWordError(f"{error}; {hint}", word) from None
            if not has_others:
                raise
            notes.append(str(error))
    return notes


def candidate_rows(
    vectors: Vectors,
    words: Sequence[str] | None,
    language: str | None,
    match: QueryMatch,
    notes: list[str],
) -> Ints | None:
    """The rows to search, in order; None for all."""
    rows = None if language is None else _rows_of_language(vectors.keys, language)
    if words is None:
        return rows
    # Where a name has several entries, as `casa` has in Spanish and Portuguese, all take part.
    matches = vectors.vocabulary.each(words, "listed" if match == "lemma" else match)
    listed = np.unique(np.array([row for each in matches for row in each], np.int64))
    rows = listed if rows is None else np.intersect1d(rows, listed)
    if not len(rows):
        raise InputError(
            f"none of the words to search among has a vector: they begin {some_of(words[:5])}, "
            f"and the keys {some_of(vectors.keys[:5])}"
        )
    if missing := [word for word, each in zip(words, matches, strict=True) if not each]:
        notes.append(f"Not searched, since they have no vector: {some_of(missing)}.")
    return rows


def _rows_of_language(keys: Sequence[str], language: str) -> Ints:
    prefixes = (f"{language}:", f"/c/{language}/")
    if rows := [row for row, key in enumerate(keys) if key.startswith(prefixes)]:
        return np.array(rows)
    present = sorted({m[1] or m[2] for key in keys if (m := LANGUAGE_PREFIX.match(key))})
    remedy = f"choose from {some_of(present)}" if present else "these vectors have one language"
    raise OptionError(f"no key begins with {prefixes[0]!r}: {remedy}")


def _tabulate(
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
