from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import cosine_similarity

from lexspace import OutputError, Vectors, matrix
from lexspace.io.matrices import cosine_lines


def test_csv_has_quoted_names_once_and_empty_cells_for_unknown_words(cli, vectors):
    Path("words.txt").write_text('Dog\nNA\n\n5", or so\nDog\nzero\n')
    result = cli("matrix", "v.safetensors", "--words", "words.txt", "-o", "m.csv")
    assert Path("m.csv").read_text().splitlines() == [
        '"","Dog","NA","5"", or so","zero"',
        '"Dog",1.000000,0.000000,,',
        '"NA",0.000000,1.000000,,',
        '"5"", or so",,,,',
        '"zero",,,,',
    ]
    assert '5", or so' in result.stdout
    assert "1 repeated word" in result.stderr
    assert "'dog' for 'Dog'" in result.stderr


def test_npy_has_a_row_for_every_word_against_another_list(vectors):
    matrix(vectors, ["cat", "emu", "cat"], "m.npy", against=["dog", "NA"])
    expected = np.float32([[0.6, -0.8], [np.nan, np.nan], [0.6, -0.8]])
    np.testing.assert_array_equal(np.load("m.npy"), expected, strict=True)


def test_many_blocks_equal_scikit_learn_in_every_form(vectors):
    values = np.random.default_rng(0).standard_normal((900, 20))
    words = [f"w{n}" for n in range(900)]
    many, expected = Vectors(words, values), cosine_similarity(values)
    matrix(many, words, "m.npy")
    matrix(many, words, "m.tsv.gz")
    frame = pd.read_csv("m.tsv.gz", sep="\t", index_col=0)
    assert frame.index.tolist() == frame.columns.tolist() == words
    for found in (matrix(many, words).values, np.load("m.npy"), frame.to_numpy()):
        np.testing.assert_allclose(found, expected, atol=1e-6)
        assert np.array_equal(found, found.T)
        assert (found.diagonal() == 1).all()


@given(st.lists(st.floats(-1, 1), min_size=1))
def test_the_digit_tables_round_to_six_decimals(cosines):
    cells = cosine_lines(["a"], np.array([cosines]), ",").split(b",")[1:]
    assert list(map(float, cells)) == pytest.approx(cosines, abs=5.01e-7)


@pytest.mark.parametrize("output", ["m.xlsx", "m.csv.zip", "m.npy.gz", "nowhere/m.csv"])
def test_the_output_is_checked_first(vectors, output):
    with pytest.raises(OutputError):
        matrix("missing.bin", ["cat"], output)
