import gzip
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from peers import gensim, gensim_file

from lexspace import InputError, load_vectors
from lexspace.io.vectors.fasttext import Subwords, subword_rows


@pytest.fixture
def model():
    return Path(gensim_file("crime-and-punishment.bin"))


def plain_buckets(word, subwords):
    marked = f"<{word}>"
    for size in range(subwords.shortest, subwords.longest + 1):
        for start in range(len(marked) - size + 1):
            if size > 1 or 0 < start < len(marked) - 1:
                value = 2166136261
                for byte in marked[start : start + size].encode():
                    value = (value ^ (byte - 256 if byte > 127 else byte)) * 16777619 % 2**32
                yield value % subwords.buckets


@given(st.lists(st.text(max_size=8), min_size=1, max_size=5), st.integers(1, 4), st.integers(0, 6))
def test_subwords_follow_the_plain_statement(words, shortest, longest):
    subwords = Subwords(2_000_000, shortest, longest)
    owners, buckets = subword_rows([word.encode() for word in words], subwords)
    for at, word in enumerate(words):
        assert sorted(buckets[owners == at]) == sorted(plain_buckets(word, subwords))


@pytest.mark.parametrize(
    "name",
    [
        "lee_fasttext.bin",
        "lee_fasttext_new.bin",
        "crime-and-punishment.bin",
        "non_ascii_fasttext.bin",
    ],
)
def test_word_vectors_equal_gensims(name):
    ours, theirs = (
        load_vectors(gensim_file(name)),
        gensim("models.fasttext").load_facebook_vectors(gensim_file(name)),
    )
    assert ours.keys == theirs.index_to_key
    words = np.array(ours.keys) != "</s>"  # gensim gives it subwords, and fastText does not
    np.testing.assert_allclose(ours.matrix[words], theirs.vectors[words], atol=1e-6)


@pytest.mark.parametrize("name", ["crime-and-punishment", "pang_lee_polarity_fasttext"])
def test_word_vectors_equal_those_that_fasttext_wrote(name):
    model, written = (
        load_vectors(gensim_file(name + e), encoding="latin-1") for e in (".bin", ".vec")
    )
    assert model.keys == written.keys
    np.testing.assert_allclose(model.matrix, written.matrix, rtol=1e-4, atol=1e-6)


def test_compressed_and_limited(tmp_path, model):
    (tmp_path / "model.gz").write_bytes(gzip.compress(model.read_bytes()))
    first = load_vectors(tmp_path / "model.gz", limit=7)
    assert np.array_equal(first.matrix, load_vectors(model).matrix[:7])


@pytest.mark.parametrize("size", [30, 500, 9000])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_cut_model_is_refused(tmp_path, model, size, pack):
    (tmp_path / "model.bin").write_bytes(pack(model.read_bytes()[:size]))
    with pytest.raises(InputError, match="cut or damaged"):
        load_vectors(tmp_path / "model.bin")
