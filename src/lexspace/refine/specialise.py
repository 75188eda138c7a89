"""Specialising vectors for similarity: opposites move apart, and synonyms together."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.provenance import Step
from lexspace.core.relations import Kind
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.dense import inner, leading_eigenpairs, times
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.scaling import scale_rows
from lexspace.refine.forms import inflected_forms, move_forms
from lexspace.runtime.arrays import Floats, Ints, Sparse
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option
from lexspace.runtime.threads import blocks, single_threaded_blas


class Strengths(NamedTuple):
    contrast: float  # the power of the ratio of antonyms' variance to synonyms', on each axis
    whitening: float  # the power of synonyms' variance that each axis is divided by
    repulsion: float  # of the mean of a word's antonyms
    attraction: float  # of the mean of its synonyms


# Chosen on the development sets: `both` on their mean, and `similarity` on SimVerb.
AIMS = {"both": Strengths(0.12, 0, 0.15, 0.2), "similarity": Strengths(0.27, 0.15, 0.35, 0.5)}
INDIRECT = 0.5  # the weight of an antonym of a synonym
_MOST_PAIRS = 50_000


def check_antonyms(lexicon: Lexicon, aim: str) -> None:
    if not len(lexicon.edges_of(Kind.ANTONYM)):
        raise OptionError(
            f"{option('aim', aim)} needs antonyms, and {lexicon.name} has none: "
            "add a wordnet, or a lexicon such as ppdb-antonyms"
        )


def specialise(vectors: Vectors, lexicon: Lexicon, aim: str) -> Vectors:
    """A linear map stretches the axes on which antonyms differ more than synonyms do. It reaches
    every word. Each listed word then moves away from its antonyms, and towards its synonyms.
    """
    strengths = AIMS[aim]
    rows = vectors.vocabulary.rows(lexicon.vocabulary.keys, "exact")
    rows[(vectors.lengths[rows] == 0) | ~lexicon.is_word] = UNKNOWN
    synonyms, antonyms = _links(lexicon, rows, len(vectors))
    stretch = _stretch(vectors.matrix, synonyms, antonyms, strengths)
    before = times(vectors.matrix, stretch)
    unit_rows(before, out=before)
    pulls = strengths.attraction * _means(synonyms) - strengths.repulsion * _means(antonyms)
    matrix, moved = before.copy(), np.flatnonzero(np.diff(pulls.indptr))
    for part in blocks(len(moved), 8192):
        matrix[moved[part]] = unit_rows(before[moved[part]] + pulls[moved[part]] @ before)
    vocabulary = vectors.vocabulary
    move_forms(inflected_forms(vocabulary, before, moved, vocabulary), before, matrix)
    step = Step("specialise", {"aim": aim}, {"moved": len(moved)})
    return Vectors(vocabulary.mapped(stretch), matrix, vectors.provenance.then(step))


def _links(lexicon: Lexicon, rows: Ints, size: int) -> tuple[Sparse, Sparse]:
    """The symmetric weights of synonyms and of antonyms, among the vectors' rows.

    Through a concept, a link counts by the root of each word's share of uses in that sense.
    """
    nodes, known = len(rows), np.flatnonzero(rows != UNKNOWN)
    words = csr_array((np.ones(len(known), np.float32), (rows[known], known)), (size, nodes))
    senses = words @ lexicon.edges_of(Kind.SENSE).to_matrix(nodes)
    senses = scale_rows(senses, 1 / np.maximum(senses.sum(axis=1), 1)).sqrt()
    opposed = lexicon.edges_of(Kind.ANTONYM)
    via = np.full((0, 2), -1) if opposed.via is None else opposed.via[opposed.via[:, 0] >= 0]
    concepts = Edges.joined([opposed, Edges.of(via[:, 0], via[:, 1], 0)]).adjacency(nodes)
    antonyms = words @ opposed.adjacency(nodes) @ words.T
    antonyms += INDIRECT * senses @ concepts @ senses.T
    synonyms = senses @ senses.T + words @ lexicon.edges_of(Kind.SYNONYM).adjacency(nodes) @ words.T
    synonyms -= synonyms.multiply(antonyms.astype(bool))
    for links in (synonyms, antonyms):
        links.data[links.indices == np.repeat(np.arange(size), np.diff(links.indptr))] = 0
        links.eliminate_zeros()
    return synonyms, antonyms


def _means(links: Sparse) -> Sparse:
    """Rows that sum to 1, or to less where the links are weak."""
    return scale_rows(links, 1 / np.maximum(links.sum(axis=1), 1))


def _stretch(matrix: Floats, synonyms: Sparse, antonyms: Sparse, strengths: Strengths) -> Floats:
    """S^-whitening (S^-1/2 A S^-1/2)^contrast, for the scatters of synonyms and antonyms."""
    alike = _scatter(matrix, synonyms, np.eye(matrix.shape[1]))
    opposite = _scatter(matrix, antonyms, alike)
    with single_threaded_blas():
        root = _power(alike, -0.5)
        contrast = _power(root @ opposite @ root, strengths.contrast)
        return _power(alike, -strengths.whitening) @ contrast


def _scatter(matrix: Floats, links: Sparse, prior: Floats) -> Floats:
    """The covariance of the pairs' differences, with a mean variance of 1.

    It is shrunk towards `prior`, which counts as one pair for each dimension.
    """
    pairs, every = links.tocoo(), slice(None, None, 1 + links.nnz // _MOST_PAIRS)
    differences = unit_rows(matrix[pairs.row[every]]) - unit_rows(matrix[pairs.col[every]])
    weights = pairs.data[every, None].astype(np.float32)
    scatter, count, dim = inner(differences * weights, differences), weights.sum() / 2, len(prior)
    scatter *= dim / max(np.trace(scatter), 1e-30)
    return np.asarray((count * scatter + dim * prior) / (count + dim))


def _power(symmetric: Floats, power: float) -> Floats:
    values, axes = leading_eigenpairs(symmetric, len(symmetric))
    return np.asarray(axes * values**power @ axes.T)
