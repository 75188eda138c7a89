import json
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file

from lexspace import InputError, OutputError, Vectors, load_vectors
from lexspace.core.provenance import Provenance, Source, Step

VERSION_1 = Path(__file__).with_name("version-1.safetensors")


def test_a_stored_version_1_file_still_opens():
    vectors = load_vectors(VERSION_1)
    assert vectors.keys == ["T:1", "ice cream", "naïve\n"]
    assert vectors.matrix.tolist() == [[1, 0], [0.5, -2], [0, 0.25]]
    assert vectors.vocabulary.rows(["gene", "locus"]).tolist() == [0, 0]
    assert vectors.vocabulary.retired == {"T:0": "is obsolete"}
    assert vectors.vocabulary.inflections == {"ran": ["run"]}
    step = Step("katz", {"dim": 2}, {"words": 3})
    assert vectors.provenance == Provenance((Source("tiny", "us", "none"),), (step,))


def test_writing_it_again_gives_the_same_bytes(tmp_path):
    load_vectors(VERSION_1).save(tmp_path / "again.safetensors")
    assert (tmp_path / "again.safetensors").read_bytes() == VERSION_1.read_bytes()


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"])), min_size=1, unique=True))
def test_any_keys_come_back(tmp_path_factory, keys):
    path = tmp_path_factory.mktemp("keys") / "v.safetensors"
    Vectors([*keys, "\udc80"], np.ones((len(keys) + 1, 2))).save(path)
    assert load_vectors(path).keys == [*keys, "\udc80"]


def test_the_safetensors_library_reads_a_fortran_ordered_matrix_in_order(tmp_path):
    matrix = np.asfortranarray(np.arange(6.0).reshape(2, 3))
    Vectors(["a", "b"], matrix).save(tmp_path / "v.safetensors")
    tensors = load_file(tmp_path / "v.safetensors")
    assert tensors["vectors"].tolist() == matrix.tolist()
    assert json.loads(tensors["keys"].tobytes()) == ["a", "b"]


def test_neither_saving_nor_loading_copies_the_matrix(tmp_path):
    vectors = Vectors(list(map(str, range(1000))), np.ones((1000, 8000), np.float32))
    tracemalloc.start()
    vectors.save(tmp_path / "v.safetensors")
    loaded = load_vectors(tmp_path / "v.safetensors", mmap=True)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < vectors.matrix.nbytes / 4
    assert loaded.matrix.sum() == 8e6


def test_a_mapped_file_can_be_saved_over_itself(tmp_path):
    path = tmp_path / "v.safetensors"
    Vectors(["a", "b"], [[1], [2]]).save(path)
    first = load_vectors(path, limit=1, mmap=True)
    first.save(path)
    assert first.matrix.tolist() == load_vectors(path).matrix.tolist() == [[1]]


def test_loading_imports_nothing_heavy():
    script = (
        f"import sys, lexspace; lexspace.load_vectors({str(VERSION_1)!r});"
        "print(*{'polars', 'scipy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.replace(b'"version":"1"', b'"version":"3"'), "version 3.*upgrade"),
        (lambda data: data[:-3], "cut or damaged"),
        (lambda data: data[:20], "cut or damaged"),
        (lambda data: data.replace(b'"T:1",', b"      "), "2 keys for 3 rows"),
        (lambda data: data.replace(b'"T:1"', b"12345"), "not text"),
        (lambda data: data.replace(b'"locus",0', b'"locus",7'), "row that is not there"),
    ],
)
def test_a_newer_or_damaged_file_is_refused(tmp_path, change, message):
    path = tmp_path / "v.safetensors"
    path.write_bytes(change(VERSION_1.read_bytes()))
    with pytest.raises(InputError, match=message):
        load_vectors(path)


def test_model_weights_are_not_taken_for_vectors(tmp_path):
    save_file({"weight": np.ones((2, 2), np.float32)}, tmp_path / "model.safetensors")
    with pytest.raises(InputError, match="not written by lexspace"):
        load_vectors(tmp_path / "model.safetensors")


@pytest.mark.parametrize("name", ["v.safetensors", "v.bin", "v.vec.gz"])
def test_a_failed_save_leaves_the_old_file(tmp_path, name):
    (tmp_path / name).write_text("old")
    with pytest.raises(OutputError, match="'b' holds nan"):
        Vectors(["a", "b"], [[1], [np.nan]]).save(tmp_path / name)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]


@pytest.mark.parametrize("name", ["v.json", "v", "v.safetensors.gz", "v.bin.GZ"])
def test_an_unknown_ending_is_refused(tmp_path, name):
    with pytest.raises(OutputError, match=r"end its name in \.safetensors"):
        Vectors(["a"], [[1]]).save(tmp_path / name)
