"""Search: from a description to a word, and from a mention to a term."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lexspace.core.table import Table
from lexspace.core.usage import relative_frequencies
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.topk import NO_ROW, Nearest, top_k
from lexspace.queries.encoder import encoder_of
from lexspace.queries.hierarchy import Hierarchy
from lexspace.queries.texts import own_definitions
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.messages import some_of
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, run_threads
from lexspace.text.folding import IDENTIFIER
from lexspace.text.tokens import NEXT_TEXT, tokenize

# Chosen on the development sets of Webster's definitions and of GSC+, and on hidden synonyms.
SPELLING = 0.3
OWN_WEIGHT = 0.3  # of a key's own vector, added to each text that describes it
RARITY_COST = 0.01  # off the score, for each factor of e that a word is rarer than COMMON
COMMON = 2e-5
# A best score below this is reported as nothing near: for a word, and for a term. About 2% of
# the development sets' texts fall below.
NEAR = (0.5, 0.7)
_POOL = 3  # texts fetched for each key that is wanted
_LEAST_POOL = 48  # so that the first answers do not depend on k
_BEST_INEXACT = 0.999
_ROWS_PER_BATCH, _ROWS_PER_TASK = 20_000, 512

_indexes: WeakKeyDictionary[Vectors, "Index"] = WeakKeyDictionary()


@dataclass(frozen=True, repr=False)
class Matches(Table):
    """A table of `text`, `rank`, `key`, `label` and `score`.

    `unanswered` lists the texts with nothing to go on, which have no row. `distant` lists those
    whose best match is poor.
    """

    unanswered: Sequence[str] = ()
    distant: Sequence[str] = ()


def index_of(vectors: Vectors) -> "Index":
    if vectors not in _indexes:
        with track("Indexing"):
            _indexes[vectors] = Index(vectors)
    return _indexes[vectors]


def search_texts(
    vectors: Vectors, texts: Sequence[str], k: int, among: Ints | None, notes: Sequence[str] = ()
) -> Matches:
    distinct = {text: at for at, text in enumerate(dict.fromkeys(texts))}
    rows, scores = (each.tolist() for each in index_of(vectors).search(list(distinct), k, among))
    keys, labels = vectors.keys, vectors.vocabulary.labels
    found = [
        (text, rank, keys[row], labels.get(row, ""), score)
        for text in texts
        for rank, (row, score) in enumerate(
            zip(rows[distinct[text]], scores[distinct[text]], strict=True), 1
        )
        if row != NO_ROW
    ]
    unanswered = [text for text, at in distinct.items() if rows[at][0] == NO_ROW]
    near = NEAR[bool(encoder_of(vectors).term_names.texts)]
    distant = [text for text, at in distinct.items() if scores[at][0] < near]
    notes = list(notes)
    notes += [f"Nothing is near {some_of(unanswered)}: no word is known."] * bool(unanswered)
    notes += [f"Nothing is near {some_of(distant)}: every score is under {near}."] * bool(distant)
    columns = ["text", "rank", "key", "label", "score"]
    return Matches(columns, found, notes=notes, unanswered=unanswered, distant=distant)


class _Shelf(NamedTuple):
    """Vectors to search, the key that each stands for, and which of them count."""

    matrix: Floats
    rows: Ints
    among: Ints | None = None


class Index:
    """A vector for each name, definition and sense of each key. A key scores as its best one.

    A key that has none of those is searched by its own vector.
    """

    def __init__(self, vectors: Vectors) -> None:
        self._encoder = encoder = encoder_of(vectors)
        vocabulary, matrix = vectors.vocabulary, vectors.matrix
        texts = encoder.term_names + own_definitions(vocabulary)
        owners = sense_rows = np.empty(0, np.int64)
        if vocabulary.entries and not encoder.term_names.texts:
            senses = np.argsort(vocabulary.entries.owners, kind="stable")
            senses = senses[encoder.sense_rows[0][senses] != UNKNOWN]
            owners, sense_rows = vocabulary.entries.owners[senses], encoder.sense_rows[0][senses]
        rows = np.append(texts.rows, sense_rows)
        stacked = np.empty((len(rows), vectors.dim), np.float32)

        def put(start: int, described: Floats, sources: Ints) -> None:
            def fill(part: slice) -> None:
                places = slice(start + part.start, start + part.stop)
                own = OWN_WEIGHT * unit_rows(matrix[rows[places]])
                unit_rows(own + described[sources[part]], stacked[places])

            run_threads(fill, blocks(len(sources), _ROWS_PER_TASK))

        for part in blocks(len(texts.rows), _ROWS_PER_BATCH):
            described = encoder.summer.sums(texts.texts[part], SPELLING)
            put(part.start, described, np.arange(len(described)))
        for part in blocks(len(owners), _ROWS_PER_BATCH):
            entries, sources = np.unique(owners[part], return_inverse=True)
            put(len(texts.rows) + part.start, encoder.sense_vectors(entries, SPELLING), sources)
        every, is_bare = np.arange(len(matrix)), np.bincount(rows, minlength=len(matrix)) == 0
        self._shelves = [_Shelf(stacked, rows), _Shelf(matrix, every, np.flatnonzero(is_bare))]
        self._is_term = np.bincount(encoder.term_names.rows, minlength=len(matrix)) > 0
        self._hierarchy = Hierarchy(vocabulary, self._is_term) if self._is_term.any() else None
        self._costs = np.zeros(len(matrix), np.float32)
        if vocabulary.usage is not None and vocabulary.usage.any():
            frequencies = relative_frequencies(vocabulary.usage, len(matrix))
            self._costs += (
                RARITY_COST * np.log(np.maximum(COMMON / frequencies, 1)) * ~self._is_term
            )

    def search(
        self, texts: Sequence[str], k: int, among: Ints | None = None, broaden: bool = True
    ) -> Nearest:
        """The best `k` keys for each text. One that the text names comes first, and scores 1.

        A word of the text is not the word that the text describes, so it is no answer. With
        `broaden`, an ontology's broader terms are favoured.
        """
        vocabulary, size = self._encoder.vocabulary, len(self._costs)
        is_allowed = np.full(size, among is None)
        is_allowed[slice(0) if among is None else among] = True
        named = vocabulary.each([text.strip() for text in texts], "lemma")
        queries, trust = self._queries(texts, named)
        exact = np.array(
            [at * size + row for at, rows in enumerate(named) for row in rows], np.int64
        )
        exact = exact[is_allowed[exact % size]]
        passed_over = np.append(exact, self._own_words(texts))

        k = min(k, int(is_allowed.sum()))
        best = Nearest(np.full((len(texts), k), NO_ROW), np.full((len(texts), k), np.nan))
        waiting, pool = np.arange(len(texts)), max(_POOL * k, _LEAST_POOL)
        while len(waiting):
            rows, scores, has_more = self._pooled(queries[waiting], pool, is_allowed)
            codes = waiting[:, None] * size + rows
            kept = (rows != NO_ROW) & ~np.isin(codes, passed_over)
            order = np.argsort(-scores[kept], kind="stable")
            codes, firsts = np.unique(codes[kept][order], return_index=True)
            scores = scores[kept][order[firsts]] - self._costs[codes % size]
            if broaden and self._hierarchy:
                scores = self._hierarchy.adjusted(codes, scores)
            scores = np.minimum(scores, _BEST_INEXACT) * trust[codes // size]
            _place(np.append(exact, codes), np.append(np.ones(len(exact)), scores), size, best)
            waiting, pool = waiting[has_more & (best.rows[waiting, -1] == NO_ROW)], 4 * pool
            exact = exact[np.isin(exact // size, waiting)]
        return best

    def _queries(
        self, texts: Sequence[str], named: Sequence[Sequence[int]]
    ) -> tuple[Floats, Floats]:
        """Each text's vector, and a factor for its scores that falls as its words are unknown."""
        encoder = self._encoder
        queries, trust = encoder.summer.sums(texts, SPELLING), encoder.summer.coverage(texts)
        for at, (text, rows) in enumerate(zip(texts, named, strict=True)):
            is_id = bool(IDENTIFIER.match(text.strip())) or "://" in text
            if rows and (is_id or not trust[at]):
                queries[at], trust[at] = encoder.matrix[rows[0]], 1
            elif is_id:
                queries[at] = 0
        if senses := encoder.sense_entries(texts):
            queries[list(senses)] = encoder.sense_vectors(np.array(list(senses.values())))
            trust[list(senses)] = 1
        return queries, np.sqrt(trust)

    def _pooled(self, queries: Floats, pool: int, is_allowed: Ints) -> tuple[Ints, Floats, Ints]:
        """The rows and cosines of the `pool` best from each shelf, and whether more remain."""
        rows, cosines, has_more = [], [], np.zeros(len(queries), bool)
        for matrix, owners, among in self._shelves:
            if not is_allowed.all():
                among = np.arange(len(owners)) if among is None else among
                among = among[is_allowed[owners[among]]]
            if size := len(owners if among is None else among):
                found = top_k(matrix, queries, pool, among=among)
                rows.append(np.where(found.rows == NO_ROW, NO_ROW, owners[found.rows]))
                cosines.append(found.cosines)
                has_more |= (found.rows[:, -1] != NO_ROW) & (size > pool)
        return np.hstack(rows), np.hstack(cosines), has_more

    def _own_words(self, texts: Sequence[str]) -> Ints:
        """Text * keys + row, for each word of each text."""
        if self._is_term.all():
            return np.empty(0, np.int64)
        vocabulary, size = self._encoder.vocabulary, len(self._costs)

        @cache
        def rows_of(token: str) -> list[int]:
            lemmas = [
                lemma for lemma, parts in vocabulary.forms.lemmas(token).items() if parts != "a"
            ]
            rows = vocabulary.rows([token, *lemmas]).tolist()
            return [row for row in rows if row != UNKNOWN and not self._is_term[row]]

        codes, start = [], 0
        for token in tokenize(texts):
            start += size * (token == NEXT_TEXT)
            codes += [start + row for row in rows_of(token)]
        return np.array(codes, np.int64)


def _place(codes: Ints, scores: Floats, size: int, best: Nearest) -> None:
    """Put each text's best rows into `best`. A code is text * size + row."""
    order = np.lexsort((codes, -scores, codes // size))
    texts, rows = np.divmod(codes[order], size)
    ranks = np.arange(len(order)) - np.searchsorted(texts, texts)
    kept = ranks < best.rows.shape[1]
    best.rows[texts[kept], ranks[kept]] = rows[kept]
    best.cosines[texts[kept], ranks[kept]] = scores[order[kept]]
