"""The vectors that a search looks through: one for each name, definition and sense of a key."""

import numpy as np

from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.linalg.segments import spans
from lexspace.linalg.topk import NO_ROW, top_k
from lexspace.queries.encoder import Encoder
from lexspace.queries.texts import definitions
from lexspace.runtime.arrays import Bools, Floats, Ints
from lexspace.runtime.threads import blocks, run_threads

# Chosen on the development sets of Webster's definitions and of GSC+, and on hidden synonyms.
SPELLING = 0.3
OWN_SHARE = 0.2  # of a score, for the key's own vector; the rest is for its best text


class Index:
    """Texts are in groups: a term's names and definition, or a synset with its words.

    A search finds the nearest groups by their mean, and then scores their members one by one.
    """

    def __init__(self, encoder: Encoder) -> None:
        vocabulary, self._matrix = encoder.vocabulary, encoder.matrix
        if vocabulary.entries and not encoder.term_names.texts:
            self._of_senses(encoder, vocabulary.entries.owners)
        else:
            self._of_terms(encoder)
        self._counts = np.bincount(self._groups, minlength=len(self._means))
        self._starts = np.cumsum(self._counts) - self._counts
        self._lengths = row_lengths(self._means)
        self._is_bare = np.bincount(self._rows, minlength=len(self._matrix)) == 0

    def _of_senses(self, encoder: Encoder, owners: Ints) -> None:
        own = encoder.entry_rows
        entries = np.append(owners, np.arange(len(own)))
        rows = np.append(encoder.name_rows, own)
        order = np.argsort(entries, kind="stable")
        order = order[rows[order] != UNKNOWN]
        used, self._groups = np.unique(entries[order], return_inverse=True)
        self._rows, self._texts = rows[order], self._groups
        self._means = self._vectors = encoder.sense_vectors(used, SPELLING, examples=False)

    def _of_terms(self, encoder: Encoder) -> None:
        texts = encoder.term_names + definitions(encoder.vocabulary)
        self._vectors = encoder.summer.sums(texts.texts, SPELLING)
        self._texts = np.argsort(texts.rows, kind="stable")
        self._rows = texts.rows[self._texts]
        terms, firsts, self._groups, counts = np.unique(self._rows, True, True, True)
        self._means = np.zeros((len(terms), self._matrix.shape[1]), np.float32)
        for place in range(counts.max(initial=0)):
            having = np.flatnonzero(counts > place)
            self._means[having] += self._vectors[self._texts[firsts[having] + place]]
        self._means = (1 - OWN_SHARE) * unit_rows(self._means) + OWN_SHARE * unit_rows(
            self._matrix[terms]
        )

    def candidates(
        self, queries: Floats, pool: int, is_allowed: Bools
    ) -> tuple[Ints, Ints, Floats, Bools]:
        """The query, row and score of each member of each query's `pool` nearest groups.

        A key with no text is a group of its own. The last array says which queries have more.
        """
        among = None if is_allowed.all() else np.unique(self._groups[is_allowed[self._rows]])
        groups = top_k(self._means, queries, pool, among=among, lengths=self._lengths).rows
        askers, chosen = np.nonzero(groups != NO_ROW)[0], groups[groups != NO_ROW]
        of_group, members = spans(self._starts[chosen], self._counts[chosen])
        kept = is_allowed[self._rows[members]]
        askers, members = askers[of_group[kept]], members[kept]
        rows, scores = self._rows[members], np.empty(len(members), np.float32)
        bounds = np.searchsorted(askers, np.arange(len(queries) + 1)).tolist()

        def score(part: slice) -> None:
            for at in range(part.start, part.stop):
                own = slice(bounds[at], bounds[at + 1])
                texts, keys = self._vectors[self._texts[members[own]]], self._matrix[rows[own]]
                direct = np.vecdot(keys, queries[at]) / (row_lengths(keys) + 1e-30)
                scores[own] = (1 - OWN_SHARE) * np.vecdot(texts, queries[at]) + OWN_SHARE * direct

        run_threads(score, blocks(len(queries), 4096))
        bare = top_k(self._matrix, queries, pool, among=np.flatnonzero(self._is_bare & is_allowed))
        is_found = bare.rows != NO_ROW
        has_more = ((groups != NO_ROW).sum(axis=1) == pool) | (is_found.sum(axis=1) == pool)
        return (
            np.append(askers, np.nonzero(is_found)[0]),
            np.append(rows, bare.rows[is_found]),
            np.append(scores, bare.cosines[is_found]),
            has_more,
        )
