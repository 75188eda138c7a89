"""Mapping the terms of one ontology to another's, by name, definition and neighbourhood."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Rank, Vocabulary
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.linalg.segments import ranks_within
from lexspace.linalg.topk import NO_ROW
from lexspace.queries.encoder import Encoder, encoder_of
from lexspace.queries.search import searcher_of
from lexspace.queries.texts import RowTexts, definitions, parent_rows, term_names
from lexspace.runtime.arrays import Bools, Floats, Ints, Sparse
from lexspace.runtime.threads import blocks
from lexspace.text.folding import closed_up

# Chosen on a copy of an ontology that was renamed with its own hidden synonyms.
CANDIDATES = 20  # for each name
SPELLING = 0.2
DEFINITION_WEIGHT = 0.5  # in a profile, beside the mean of the names
PROFILE_SHARE, CONTEXT_SHARE = 0.3, 0.25  # of a score; the rest is the best pair of names
COMPETITION = 1.0  # of the lead that another term has for the same target
# Confidences are a softmax over a term's candidates and one of this score, which stands for none.
NO_MATCH, TEMPERATURE = 0.7, 0.03


class Candidates(NamedTuple):
    """Pairs of rows, by source and then best first."""

    sources: Ints
    targets: Ints
    confidences: Floats
    share_a_name: Bools


def map_terms(source: Vocabulary, target: Vectors, k: int) -> Candidates:
    """The `k` best targets for each term. All texts are encoded with the target's word vectors.

    A term's profile is its names and definition, and its context its parents' and children's.
    """
    names, encoder = term_names(source), encoder_of(target)
    terms = np.unique(encoder.term_names.rows)
    defined = definitions(source)
    texts = names + defined
    found = searcher_of(target).search(texts.texts, max(k, CANDIDATES), terms, broaden=False)
    asker, place = np.nonzero(found.rows != NO_ROW)
    codes = texts.rows[asker] * len(target) + found.rows[asker, place]
    scores = found.cosines[asker, place]
    codes, pair = np.unique(codes, return_inverse=True)
    best_text = np.zeros(len(codes))
    np.maximum.at(best_text, pair, scores)
    sources, targets = np.divmod(codes, len(target))

    ours = _profiles(names, defined, len(source), encoder)
    theirs = _profiles(encoder.term_names, definitions(target.vocabulary), len(target), encoder)
    contexts = _contexts(source, ours), _contexts(target.vocabulary, theirs)
    scores = (1 - PROFILE_SHARE - CONTEXT_SHARE) * best_text
    scores += PROFILE_SHARE * _cosines(ours, theirs, sources, targets)
    has_context = row_lengths(contexts[0])[sources] * row_lengths(contexts[1])[targets] > 0
    scores += CONTEXT_SHARE * np.where(
        has_context, _cosines(*contexts, sources, targets), best_text
    )
    scores = np.where(best_text == 1, (1 + scores) / 2, scores)  # one name halves the doubt

    leading = np.zeros(len(target))
    np.maximum.at(leading, targets, scores)
    scores -= COMPETITION * (leading[targets] - scores)
    odds = np.exp((scores - NO_MATCH) / TEMPERATURE)
    confidences = odds / (1 + np.bincount(sources, odds)[sources])
    order = np.lexsort((-scores, sources))
    order = order[ranks_within(sources[order]) < k]
    sources, targets = sources[order], targets[order]
    exact = _exact_names(source), _exact_names(target.vocabulary)
    pairs = zip(sources.tolist(), targets.tolist(), strict=True)
    shared = np.array([not exact[0][s].isdisjoint(exact[1][t]) for s, t in pairs], bool)
    return Candidates(sources, targets, confidences[order], shared)


def _profiles(names: RowTexts, defined: RowTexts, size: int, encoder: Encoder) -> Floats:
    def summed(texts: RowTexts) -> Floats:
        owners = _links(texts.rows, np.arange(len(texts.rows)), size, len(texts.rows))
        return np.asarray(unit_rows(owners @ encoder.summer.sums(texts.texts, SPELLING)))

    return np.asarray(unit_rows(summed(names) + DEFINITION_WEIGHT * summed(defined)))


def _contexts(vocabulary: Vocabulary, profiles: Floats) -> Floats:
    children, parents = parent_rows(vocabulary).T
    upward = _links(children, parents, len(profiles), len(profiles))
    return np.asarray(unit_rows(unit_rows(upward @ profiles) + unit_rows(upward.T @ profiles)))


def _links(rows: Ints, columns: Ints, height: int, width: int) -> Sparse:
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), (height, width))


def _cosines(ours: Floats, theirs: Floats, sources: Ints, targets: Ints) -> Floats:
    cosines = np.empty(len(sources))
    for part in blocks(len(sources), 4096):
        cosines[part] = np.einsum("ij,ij->i", ours[sources[part]], theirs[targets[part]])
    return cosines


def _exact_names(vocabulary: Vocabulary) -> list[set[str]]:
    names = [set[str]() for _ in vocabulary.keys]
    for text, row, rank in vocabulary.names:
        if rank in (Rank.NAME, Rank.EXACT_SYNONYM):
            names[row].add(closed_up(text))
    return names
