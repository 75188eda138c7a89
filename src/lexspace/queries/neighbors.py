"""The nearest keys to words, to vectors, or to a sum of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.topk import NO_ROW, Nearest, top_k
from lexspace.queries.lookup import (
    ENCODED,
    GUESSED,
    describe_replacements,
    replacements,
)
from lexspace.queries.options import Searching
from lexspace.queries.readable import readable_nearest
from lexspace.queries.targets import Queries
from lexspace.runtime.aliases import PathName
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import (
    InputError,
    OptionError,
)
from lexspace.runtime.messages import some_of
from lexspace.text.folding import LANGUAGE_PREFIX, QueryMatch, split_language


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
        """Write these neighbours as a Solr file to review. `solr=` writes true synonyms."""
        from lexspace.api.queries import save_solr

        save_solr(self, path)

    def by_word(self) -> dict[str, list[tuple[str, float]]]:
        """Each word's neighbours and cosines, by label or without a language prefix."""

        near: dict[str, list[tuple[str, float]]] = {}
        for row in self.to_dicts():
            name = row.get("label") or split_language(row["neighbor"])[1]
            word = split_language(row.get("word", self.words[0]))[1]
            near.setdefault(word, []).append((name, row["cosine"]))
        return near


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
    candidates = candidate_rows(vectors, among, to_lang, options["match"], notes)
    device = options["device"]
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
    if lonely := [
        names[query].replace("\n", " as ")
        for query in np.flatnonzero(nearest.rows[:, 0] == NO_ROW).tolist()
    ]:
        notes.append(f"No neighbour qualifies for {some_of(lonely)}.")
    headings = {"word": names} if named else {}
    if queries.senses:
        words, senses, definitions = zip(*queries.senses.values(), strict=True)
        headings = dict.fromkeys(headings, words) | {"sense": senses, "definition": definitions}
        names = list(dict.fromkeys(words))
    table = _tabulate(vectors, nearest, headings)
    return Neighbors(
        *table,
        notes=notes,
        words=names,
        unknown=queries.unknown,
        to_lang=to_lang,
        replaced=replaced,
        matched=queries.matched or {},
    )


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
    vectors: Vectors, nearest: Nearest, headings: Mapping[str, Sequence[str]]
) -> tuple[list[str], list[tuple[str | float, ...]]]:
    """Columns and rows for a search's result. `headings` has the first columns, by query."""
    queries, places = np.nonzero(nearest.rows != NO_ROW)
    rows, labels = nearest.rows[queries, places].tolist(), vectors.vocabulary.labels
    columns = {name: [each[at] for at in queries.tolist()] for name, each in headings.items()}
    columns["neighbor"] = [vectors.keys[row] for row in rows]
    if not labels.keys().isdisjoint(rows):
        columns["label"] = [labels.get(row, "") for row in rows]
    cosines = nearest.cosines[queries, places].tolist()
    return [*columns, "cosine"], list(zip(*columns.values(), cosines, strict=True))
