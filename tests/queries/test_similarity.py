import numpy as np
import pytest
from scipy.spatial.distance import cosine

from lexspace import InputError, UnknownWordError, Vectors

VECTORS = Vectors(["car", "ice cream", "nothing"], [[1, 0], [3, 4], [0, 0]])


def test_similarity_matches_loosely_unless_told_not_to():
    assert VECTORS.similarity("Car", "ice_cream") == 0.6
    with pytest.raises(UnknownWordError, match="did you mean 'car'"):
        VECTORS.similarity("Car", "ice cream", match="exact")


def test_a_zero_vector_has_no_similarity():
    with pytest.raises(UnknownWordError, match="all-zero"):
        VECTORS.similarity("car", "nothing")
    found = VECTORS.similarities(["car"] * 3, ["nothing", "zebra", "car"])
    assert found == pytest.approx([np.nan, np.nan, 1], nan_ok=True)


def test_similarities_of_rows_across_blocks():
    random = np.random.default_rng(0)
    vectors = Vectors(list(map(str, range(50))), random.standard_normal((50, 9)))
    first, second = random.integers(-1, 50, (2, 40_000))
    found = vectors.similarities(first, second)
    assert np.array_equal(np.isnan(found), (first < 0) | (second < 0))
    for at in np.flatnonzero(~np.isnan(found))[::400]:
        expected = 1 - cosine(vectors.matrix[first[at]], vectors.matrix[second[at]])
        assert found[at] == pytest.approx(expected, abs=1e-6)


def test_sides_must_be_lists_of_one_length():
    assert VECTORS.similarities([], []).tolist() == []
    with pytest.raises(InputError, match="2 words with 1"):
        VECTORS.similarities(["car", "car"], ["car"])
    with pytest.raises(InputError, match="list of words"):
        VECTORS.similarities("car", "van")
