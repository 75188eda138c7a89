"""Search: from a description to a word, and from a mention to a term."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from lexspace.core.table import Table
from lexspace.core.usage import relative_frequencies
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.curves import interpolate
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.segments import ranks_within
from lexspace.linalg.topk import NO_ROW, Nearest
from lexspace.queries.encoder import Encoder, encoder_of
from lexspace.queries.hierarchy import Hierarchy
from lexspace.queries.index import SPELLING, Index
from lexspace.runtime.arrays import Bools, Floats, Ints
from lexspace.runtime.messages import some_of
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks
from lexspace.text.folding import IDENTIFIER
from lexspace.text.tokens import NEXT_TEXT, tokenize

# Chosen on the development set of Webster's definitions.
RARITY_COST = 0.01  # off the score, for each factor of e that a word is rarer than COMMON
COMMON = 2e-5
# A best score below this is reported as nothing near, as are about 2% of the development sets'
# texts. For terms it depends on their number, since among more of them some come near by chance.
NEAR_WORD, NEAR_TERM = 0.5, {10: 0.4, 1000: 0.55, 20_000: 0.68}
_POOL = 3  # groups fetched for each key that is wanted
_LEAST_POOL = 30  # so that the first answers do not depend on k
_TEXTS_PER_BATCH = 8192
_BEST_INEXACT = 0.999

_searchers: WeakKeyDictionary[Vectors, "Searcher"] = WeakKeyDictionary()


@dataclass(frozen=True, repr=False)
class Matches(Table):
    """A table of `text`, `rank`, `key`, `label` and `score`.

    `unanswered` lists the texts with nothing to go on, which have no row. `distant` lists those
    whose best match is poor.
    """

    unanswered: Sequence[str] = ()
    distant: Sequence[str] = ()


def searcher_of(vectors: Vectors) -> "Searcher":
    if vectors not in _searchers:
        with track("Indexing"):
            _searchers[vectors] = Searcher(encoder_of(vectors))
    return _searchers[vectors]


def search_texts(
    vectors: Vectors, texts: Sequence[str], k: int, among: Ints | None, notes: Sequence[str] = ()
) -> Matches:
    distinct = {text: at for at, text in enumerate(dict.fromkeys(texts))}
    rows, scores = (each.tolist() for each in searcher_of(vectors).search(list(distinct), k, among))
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
    has_terms = encoder_of(vectors).term_names.texts
    near = round(interpolate(NEAR_TERM, len(vectors)), 2) if has_terms else NEAR_WORD
    distant = [text for text, at in distinct.items() if scores[at][0] < near]
    notes = list(notes)
    notes += [f"Nothing is near {some_of(unanswered)}: no word is known."] * bool(unanswered)
    notes += [f"Nothing is near {some_of(distant)}: every score is under {near}."] * bool(distant)
    columns = ["text", "rank", "key", "label", "score"]
    return Matches(columns, found, notes=notes, unanswered=unanswered, distant=distant)


class Searcher:
    """Ranks the index's candidates, with the rules that a cosine does not know."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._index = encoder, Index(encoder)
        vocabulary, matrix = encoder.vocabulary, encoder.matrix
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
        is_allowed = np.full(len(self._costs), among is None)
        is_allowed[slice(0) if among is None else among] = True
        shape = len(texts), min(k, int(is_allowed.sum()))
        best = Nearest(np.full(shape, NO_ROW), np.full(shape, np.nan))
        with track("Searching", len(texts)) as advance:
            for part in blocks(len(texts), _TEXTS_PER_BATCH):
                out = Nearest(best.rows[part], best.cosines[part])
                self._fill(texts[part], is_allowed, broaden, out)
                advance(part.stop - part.start)
        return best

    def _fill(self, texts: Sequence[str], is_allowed: Bools, broaden: bool, best: Nearest) -> None:
        """A pair of a text and a row is held as one code: text * keys + row."""
        size = len(is_allowed)
        named = self._encoder.vocabulary.each([text.strip() for text in texts], "lemma")
        queries, trust = self._queries(texts, named)
        exact = np.array([n * size + row for n, rows in enumerate(named) for row in rows], np.int64)
        exact = exact[is_allowed[exact % size]]
        passed_over = np.append(exact, self._own_words(texts))
        waiting, pool = np.arange(len(texts)), max(_POOL * best.rows.shape[1], _LEAST_POOL)
        while len(waiting):
            askers, rows, scores, more = self._index.candidates(queries[waiting], pool, is_allowed)
            order = np.argsort(-scores, kind="stable")
            codes, firsts = np.unique((waiting[askers] * size + rows)[order], return_index=True)
            kept = ~np.isin(codes, passed_over)
            codes, scores = codes[kept], scores[order[firsts[kept]]]
            scores -= self._costs[codes % size]
            if broaden and self._hierarchy:
                scores = self._hierarchy.adjusted(codes, scores)
            scores = np.minimum(scores, _BEST_INEXACT) * trust[codes // size]
            _place(np.append(exact, codes), np.append(np.ones(len(exact)), scores), size, best)
            waiting, pool = waiting[more & (best.rows[waiting, -1] == NO_ROW)], 4 * pool
            exact = exact[np.isin(exact // size, waiting)]

    def _queries(
        self, texts: Sequence[str], named: Sequence[Sequence[int]]
    ) -> tuple[Floats, Floats]:
        """Each text's vector, and a factor for its scores that falls as its words are unknown."""
        encoder = self._encoder
        queries, trust = encoder.summer.sums(texts, SPELLING), encoder.summer.coverage(texts)
        for at, (text, rows) in enumerate(zip(texts, named, strict=True)):
            is_id = bool(IDENTIFIER.match(text.strip())) or (
                "://" in text and len(text.split()) == 1
            )
            if rows and (is_id or not queries[at].any()):
                queries[at], trust[at] = unit_rows(encoder.matrix[[rows[0]]])[0], 1
            elif is_id:
                queries[at] = 0
        if senses := encoder.sense_entries(texts):
            queries[list(senses)] = encoder.sense_vectors(np.array(list(senses.values())))
            trust[list(senses)] = 1
        return queries, np.sqrt(trust)

    def _own_words(self, texts: Sequence[str]) -> Ints:
        """A code for each word of each text."""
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
    """Put each text's best rows into `best`."""
    order = np.lexsort((codes, -scores, codes // size))
    texts, rows = np.divmod(codes[order], size)
    ranks = ranks_within(texts)
    kept = ranks < best.rows.shape[1]
    best.rows[texts[kept], ranks[kept]] = rows[kept]
    best.cosines[texts[kept], ranks[kept]] = scores[order[kept]]
