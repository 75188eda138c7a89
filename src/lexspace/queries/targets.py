"""What a search for neighbours starts from: words, senses, vectors, or a sum of them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.rows import unit_rows
from lexspace.queries.encoder import encoder_of
from lexspace.queries.lookup import (
    ENCODED,
    GUESSED,
    explain_match,
    look_up,
)
from lexspace.queries.senses import definition_of, senses_of, senses_within
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import (
    InputError,
    UnknownWordError,
)
from lexspace.runtime.messages import option, some_of
from lexspace.runtime.progress import without_notes
from lexspace.text.folding import QueryMatch, is_sense_name

_EXPLAINED = 3  # up to this many unknown words, each gets its suggestions
_LISTED = 10


class Queries(NamedTuple):
    """What to search for: a row of `targets` for each of `names`, and the rows to pass over."""

    names: Sequence[str]
    targets: Floats
    exclude: Ints | None = None
    unknown: Sequence[str] = ()
    notes: Sequence[str] = ()
    word_rows: Mapping[str, int] = {}  # of the words that the targets were made from
    matched: Mapping[str, str] | None = None  # set where each query is one word
    senses: Mapping[str, tuple[str, str, str]] = {}  # by name: the word, sense and definition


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
    for name in filter(is_sense_name, known):  # `bank` is no neighbour of `bank.n.02`
        lemma = name.strip().partition("%")[0] if "%" in name else name.strip().rsplit(".", 2)[0]
        if name not in listed and (row := vectors.vocabulary.find(lemma)) != UNKNOWN:
            listed[name] = row
    return Queries(known, targets, rows[:, None], list(found.unknown), notes, listed, found.matched)


def queries_within(vectors: Vectors, words: Sequence[str], text: str, match: QueryMatch) -> Queries:
    """The sense that each word has in the text."""
    names = dict(zip(words, senses_within(vectors, words, [text] * len(words)), strict=True))
    chosen = {word: name for word, name in names.items() if word != name}
    queries = word_queries(vectors, list(dict.fromkeys(names.values())), match, False)
    rows = {name: vectors.vocabulary.find(word, match) for word, name in chosen.items()}
    notes = [f"{w!r} is {n} here: {definition_of(vectors, n)}." for w, n in chosen.items()]
    return queries._replace(
        notes=[*notes[:_LISTED], *queries.notes],
        word_rows={**queries.word_rows, **{n: row for n, row in rows.items() if row != UNKNOWN}},
    )


def queries_by_sense(vectors: Vectors, words: Sequence[str], match: QueryMatch) -> Queries:
    """Each sense of each word. Two words may share a sense, so a query's name has both."""
    plain = word_queries(vectors, words, match, False)
    senses = {
        f"{word}\n{name}": (word, name, definition)
        for word, row in plain.word_rows.items()
        for name, definition in senses_of(vectors, row).items()
    }
    if lacking := sorted(set(plain.names).difference(word for word, _, _ in senses.values())):
        if not senses:
            raise UnknownWordError(f"the lexicon gives {some_of(lacking)} no senses", lacking[0])
        plain = plain._replace(notes=[*plain.notes, f"No senses for {some_of(lacking)}."])
    return plain._replace(
        names=list(senses),
        targets=encoder_of(vectors).encode([name for _, name, _ in senses.values()]),
        exclude=np.array([[plain.word_rows[word]] for word, _, _ in senses.values()]),
        word_rows={query: plain.word_rows[word] for query, (word, _, _) in senses.items()},
        senses=senses,
    )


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
