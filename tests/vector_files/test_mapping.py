import gc
from pathlib import Path

import numpy as np
import pytest

import lexspace
from lexspace import ResourceError, Vectors, load_vectors
from lexspace.runtime import memory

MAPS = Path("/proc/self/maps")
MATRIX = np.random.default_rng(0).standard_normal((4, 3), np.float32)
PAIRS = lexspace.PairSet("mine", list("abc"), list("bcd"), np.array([1, 2, 3]))


@pytest.fixture
def path(tmp_path):
    Vectors(list("abcd"), MATRIX).save(tmp_path / "v.safetensors")
    return tmp_path / "v.safetensors"


@pytest.mark.parametrize("limit", [None, 2])
def test_loaded_vectors_do_not_follow_the_file(path, limit):
    loaded = load_vectors(path, limit=limit)
    path.write_bytes(bytes(path.stat().st_size))
    assert loaded.matrix.tolist() == MATRIX[:limit].tolist()


def test_only_a_copy_needs_memory(path, monkeypatch):
    monkeypatch.setattr(memory, "_ALWAYS_FITS", 0)
    monkeypatch.setattr(memory, "available_bytes", lambda: 10)
    with pytest.raises(ResourceError, match="mmap=True"):
        load_vectors(path)
    assert load_vectors(path, mmap=True).matrix.tolist() == MATRIX.tolist()


@pytest.mark.skipif(not MAPS.exists(), reason="needs Linux's list of mappings")
@pytest.mark.parametrize(
    ("call", "stays_mapped"),
    [
        (lambda path: load_vectors(path, mmap=True), True),
        (load_vectors, False),
        (lambda path: lexspace.retrofit(path, [("a", "b")], relation="synonym"), False),
        (lambda path: lexspace.combine(path, path), False),
        (lambda path: lexspace.align(path, path), False),
        (lambda path: lexspace.neighbors(path, ["a", "b"]), False),
        (lambda path: lexspace.analogy(path, "a", "b", "c"), False),
        (lambda path: lexspace.matrix(path, ["a", "b"]), False),
        (lambda path: lexspace.evaluate(path, PAIRS), False),
        (lambda path: lexspace.plot_map(path, list("abc")), False),
        (lexspace.inspect, False),
    ],
)
def test_no_result_holds_on_to_the_file(path, call, stays_mapped):
    result = call(path)
    gc.collect()
    assert (str(path) in MAPS.read_text()) == stays_mapped
    del result
