"""Names of files that are long, or that start with a tilde."""

from pathlib import Path

import numpy as np
import pytest

import lexspace
from lexspace.io.catalog import cache_folder
from lexspace.io.checkpoints import CheckpointFile

VECTORS = lexspace.Vectors(["a", "b"], [[1, 0], [1, 1]])


@pytest.mark.parametrize("name", ["語" * 80 + ".safetensors", "𐐷" * 62 + ".vec.gz"])
def test_a_name_of_nearly_255_bytes_is_written(tmp_path, name):
    VECTORS.save(tmp_path / name)
    assert lexspace.load_vectors(tmp_path / name).keys == VECTORS.keys


def test_a_name_past_the_limit_is_refused(tmp_path):
    with pytest.raises(lexspace.OutputError, match="choose another name"):
        VECTORS.save(tmp_path / ("long" * 70 + ".bin"))


def test_a_tilde_that_names_no_user_is_a_letter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXSPACE_DATA", "~draft.data")
    assert cache_folder() == Path("~draft.data")
    CheckpointFile("~draft.safetensors").save("run", {"a": np.ones(2)}, always=True)
    assert (tmp_path / "~draft.safetensors").exists()


def test_an_input_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("~draft.csv").write_text("word1,word2,score\na,b,1\nb,c,2\n")
    assert len(lexspace.load_lexicon("~draft.csv").words) == 3
    assert len(lexspace.load_pairs("~draft.csv")) == 2
