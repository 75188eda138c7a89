import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from peers import gensim

from lexspace import InputError, OptionError, Vectors, convert, load_vectors

VECTORS = Vectors(["the", "ice cream", "nan", "Sweden"], [[1, 0], [2, 1], [3, 5], [4, -1]])


def assert_same(vectors):
    assert (vectors.keys, vectors.matrix.tolist()) == (VECTORS.keys, VECTORS.matrix.tolist())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    VECTORS.save("v.safetensors")


def test_to_and_from_gensim():
    gensim()
    keyed = VECTORS.to_gensim()
    assert keyed.similarity("the", "nan") == pytest.approx(3 / 34**0.5)
    assert_same(load_vectors(keyed))
    keyed.add_vectors(["new"], np.ones((1, 2), np.float32))
    keyed.save_word2vec_format("theirs.txt")
    assert load_vectors("theirs.txt").keys == [*VECTORS.keys, "new"]


def test_to_and_from_frames():
    assert VECTORS.to_pandas().loc["nan"].tolist() == [3, 5]
    for frame in (
        VECTORS.to_pandas(),
        VECTORS.to_pandas().reset_index(),
        VECTORS.to_frame("polars"),
    ):
        assert_same(load_vectors(frame))
    assert load_vectors({"a": [1, 2], 7: [3, 4]}, limit=5).keys == ["a", "7"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (np.eye(2), r"Vectors\(keys, matrix\)"),
        (pd.DataFrame(np.eye(2)), "needs its keys"),
        (pd.DataFrame(np.eye(2), ["a", np.nan]), "keep_default_na"),
        (pl.DataFrame({"key": ["a"], "pos": ["noun"]}), "rows of numbers"),
        (pl.DataFrame({"key": ["a", "b"], "x": [1.0, None]}), "row 2.*'b' holds nan"),
        ({"a": [1], "b": [1, 2]}, "all as long"),
    ],
)
def test_objects_that_are_not_vectors(source, message):
    with pytest.raises(InputError, match=message):
        load_vectors(source)


def test_the_command_converts_the_first_rows(cli):
    result = cli("convert", "v.safetensors", "v.bin.gz", "--limit", 2)
    assert "Wrote 2 vectors of 2 dimensions" in result.stderr
    keyed = gensim().KeyedVectors.load_word2vec_format("v.bin.gz", binary=True)
    assert keyed.index_to_key == ["the", "ice_cream"]


def test_each_line_of_the_word_list_is_a_row(cli, tmp_path):
    (tmp_path / "words.txt").write_text("<pad>\nsweden\n\n# 1\nice_cream\nsweden\n\n")
    result = cli("convert", "v.safetensors", "layer.npy", "--words", "words.txt", "--json")
    layer = np.load("layer.npy")
    assert layer.dtype == np.float32
    assert layer.tolist() == [[0, 0], [4, -1], [0, 0], [0, 0], [2, 1], [4, -1]]
    report = json.loads(result.stdout)
    assert list(report["unknown"]) == ["<pad>", "", "# 1"]
    assert report["matched"] == {"sweden": "Sweden", "ice_cream": "ice cream"}


def test_words_choose_the_rows_of_a_vector_file():
    report = convert(VECTORS, "few.vec", words=["sweden", "x", "the", "The"])
    assert (load_vectors("few.vec").keys, list(report.unknown)) == (["Sweden", "the"], ["x"])


def test_to_and_from_numpy():
    convert("v.safetensors", "v.npy", keys="keys.txt")
    convert("v.npy", "back.safetensors", keys="keys.txt")
    assert_same(load_vectors("back.safetensors"))
    np.save("short.npy", np.ones((3, 2)))
    with pytest.raises(InputError, match=r"4 keys.*\(3, 2\)"):
        convert("short.npy", "back.bin", keys="keys.txt")


def test_mistakes_leave_no_output(tmp_path):
    with pytest.raises(OptionError, match="give words="):
        convert(VECTORS, "out.npy")
    with pytest.raises(InputError, match="none of the words"):
        convert(VECTORS, "out.npy", words=["the 1200", "of 900"])
    assert not (tmp_path / "out.npy").exists()


def test_the_output_is_checked_before_the_input_is_read(cli):
    result = cli("convert", "missing.bin", "nowhere/out.bin")
    assert result.exit_code == 1
    assert "nowhere does not exist" in result.stderr
