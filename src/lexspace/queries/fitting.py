"""Vectors for the words of an ontology's names, whose own vectors are of whole terms.

They solve a ridge regression: the weighted sum of a text's words should be its term's vector. A
word's vector is its own part plus one for each of its character n-grams, so that rare words
learn from words that are spelled like them.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, hstack

from lexspace.core.vocabulary import Vocabulary
from lexspace.linalg.panels import map_panels, multiply, multiply_gram, new_panel, product
from lexspace.linalg.rows import row_lengths, unit_rows
from lexspace.linalg.scaling import unit_sparse_rows
from lexspace.queries.texts import RowTexts
from lexspace.queries.tokens import TokenVectors
from lexspace.runtime.arrays import Floats, Sparse
from lexspace.runtime.progress import track
from lexspace.text.english import FUNCTION_WORDS, possible_lemmas
from lexspace.text.grams import gram_hashes
from lexspace.text.tokens import NEXT_TEXT, Numbering, tokenize

# Chosen on GSC+'s development set, and on hidden synonyms.
RIDGE, STEPS = 0.5, 6
DEFINITION_WEIGHT = 0.5
GRAMS, GRAM_WEIGHT = (3, 4), 1.5
_TELLING = {"no", "not", "i", "a", "e", "g", "s", "t"}  # as in `vitamin A` and `type I`


def fit_tokens(
    vocabulary: Vocabulary, matrix: Floats, names: RowTexts, definitions: RowTexts
) -> TokenVectors:
    texts, is_english = names + definitions, vocabulary.forms.is_english
    numbering = Numbering({NEXT_TEXT: 0})
    stream = numbering.of(tokenize(texts.texts))
    words, ignored = list(numbering), FUNCTION_WORDS - _TELLING if is_english else ()
    lemmas = np.array([_singular(w, numbering) if is_english else n for w, n in numbering.items()])
    is_used = np.array([word not in ignored and word != NEXT_TEXT for word in words])
    owners, columns = np.cumsum(stream == 0)[is_used[stream]], lemmas[stream[is_used[stream]]]
    counts = csr_array(
        (np.ones(len(owners), bool), (owners, columns)), (len(texts.rows), len(words))
    )

    rarity = _rarity(counts)
    emphasis = np.where(np.arange(len(texts.rows)) < len(names.rows), 1, DEFINITION_WEIGHT)
    design = _single(diags_array(emphasis) @ unit_sparse_rows(counts @ diags_array(rarity**0.5)))
    rows = csr_array(
        (emphasis, (np.arange(len(emphasis)), texts.rows)), (len(emphasis), len(matrix))
    )
    with track("Learning the words of the terms"):
        targets = product(_single(design.T @ rows), unit_rows(matrix))
        vectors = _ridge(design, _features(words, counts), targets)[lemmas]
    weights = row_lengths(vectors) * rarity[lemmas] ** 0.5
    kept = np.flatnonzero(is_used & (weights > 0))
    if not len(kept):
        return TokenVectors(vocabulary, matrix)
    weights = weights[kept] / np.median(weights[kept])
    listed = Vocabulary([words[at] for at in kept.tolist()], languages=vocabulary.languages)
    return TokenVectors(listed, vectors[kept], weights)


def _singular(word: str, seen: dict[str, int]) -> int:
    lemmas = possible_lemmas(word, {}) if word.endswith("s") and len(word) > 3 else ()
    return next((seen[lemma] for lemma in lemmas if lemma in seen), seen[word])


def _features(words: list[str], counts: Sparse) -> Sparse:
    """(words x features): each word itself, then its n-grams by their rarity among the texts."""
    owners, hashes = gram_hashes(words, GRAMS)
    grams = np.unique(hashes, return_inverse=True)[1]
    holds = csr_array((np.ones(len(owners), np.float32), (owners, grams)))
    uses = holds.T @ counts.sum(axis=0)
    rarity = 1 + np.log((counts.shape[0] + 1) / (np.minimum(uses, counts.shape[0]) + 1))
    return _single(
        hstack([eye_array(len(words)), GRAM_WEIGHT * unit_sparse_rows(holds @ diags_array(rarity))])
    )


def _ridge(design: Sparse, features: Sparse, targets: Floats) -> Floats:
    """F @ W, where (F.T X.T X F + RIDGE) W = F.T @ targets, for X `design` and F `features`."""
    backward = _single(features.T)
    diagonal = (backward.power(2) @ design.power(2).sum(axis=0) + RIDGE).astype(np.float32)

    def forward(panel: Floats) -> Floats:
        return multiply(features, panel, new_panel(features.shape[0]))

    def back(panel: Floats) -> Floats:
        return multiply(backward, panel, new_panel(features.shape[1]))

    def normal(panel: Floats) -> Floats:
        return back(multiply_gram(design, forward(panel))) + np.float32(RIDGE) * panel

    def solve(panel: Floats) -> Floats:
        return forward(conjugate_gradients(normal, back(panel), diagonal, STEPS))

    return map_panels(solve, targets, np.empty_like(targets))


def conjugate_gradients(
    apply: Callable[[Floats], Floats], right: Floats, diagonal: Floats, steps: int
) -> Floats:
    """So many steps towards apply(x) = right, with Jacobi's preconditioner."""
    solution, residual = np.zeros_like(right), right.copy()
    direction = scaled = residual / diagonal[:, None]
    size = _dot(residual, scaled)
    for _ in range(steps):
        image = apply(direction)
        step = size / (_dot(direction, image) + np.float32(1e-30))
        solution += step * direction
        residual -= step * image
        scaled = residual / diagonal[:, None]
        size, before = _dot(residual, scaled), size
        direction = scaled + size / (before + np.float32(1e-30)) * direction
    return solution


def _dot(first: Floats, second: Floats) -> np.float32:
    return np.float32(np.einsum("ij,ij->", first, second))


def _rarity(counts: Sparse) -> Floats:
    return np.asarray(np.log((counts.shape[0] + 2) / (counts.sum(axis=0) + 1)))


def _single(matrix: Sparse) -> Sparse:
    """In the one form that the kernels are compiled for."""
    matrix = csr_array(matrix, dtype=np.float32)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix
