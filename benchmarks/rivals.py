"""What one would write without lexspace, from the published descriptions."""

import csv
from types import SimpleNamespace

import numpy as np


def cleora(pairs, dim=300):
    """pycleora at its defaults on (head, tail) pairs; returns keys and vectors."""
    import pycleora

    lines = (f"{head.replace(' ', '_')} {tail.replace(' ', '_')}" for head, tail in pairs)
    graph = pycleora.SparseMatrix.from_iterator(lines, "complex::reflexive::word")
    # Its wheel for Python 3.14 crashes on keyword arguments, so the same calls go without them.
    positional = SimpleNamespace(
        initialize_deterministically=graph.initialize_deterministically,
        left_markov_propagate=lambda matrix, num_workers: graph.left_markov_propagate(matrix),
    )
    return graph, lambda: pycleora.embed(positional, dim)


def read_pairs(path):
    """Each linked pair of what `lexspace edges` wrote, once."""
    with open(path, encoding="utf-8", newline="") as file:  # noqa: PTH123
        rows = csv.DictReader(file, delimiter="\t")
        return sorted({tuple(sorted((row["head"], row["tail"]))) for row in rows})


def dense_katz(counts, decay=0.75, dim=300):
    """De Deyne's recipe on a dense matrix of counts between cues, then scikit-learn's PCA."""
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import normalize

    def positive_pmi(matrix):
        return np.log2(np.maximum(len(matrix) * matrix / np.maximum(matrix.sum(axis=0), 1e-30), 1))

    steps = normalize(positive_pmi(normalize(counts, "l1")), "l1")
    paths = np.linalg.inv(np.eye(len(steps)) - decay * steps)
    return PCA(dim, random_state=0).fit_transform(normalize(positive_pmi(paths)))


def retrofit_loop(vectors, neighbours, sweeps=10):
    """Faruqui et al.'s update, a word at a time, on dicts of unit vectors and of neighbours."""
    fitted = {word: vector.copy() for word, vector in vectors.items()}
    for _ in range(sweeps):
        for word in neighbours.keys() & fitted.keys():
            if known := [other for other in neighbours[word] if other in fitted]:
                total = len(known) * vectors[word]
                for other in known:
                    total += fitted[other]
                fitted[word] = total / (2 * len(known))
    return fitted


def side_by_side(sets, dim=300):
    """Unit vectors of gensim's KeyedVectors, zeros where one lacks the word, reduced by SVD."""
    from sklearn.decomposition import TruncatedSVD

    keys = list(dict.fromkeys(key for each in sets for key in each.index_to_key))
    place = {key: row for row, key in enumerate(keys)}
    wide = np.zeros((len(keys), sum(each.vector_size for each in sets)), np.float32)
    start = 0
    for each in sets:
        rows = [place[key] for key in each.index_to_key]
        wide[rows, start : start + each.vector_size] = each.get_normed_vectors()
        start += each.vector_size
    return keys, TruncatedSVD(dim, random_state=0).fit(wide[:10_000]).transform(wide)
