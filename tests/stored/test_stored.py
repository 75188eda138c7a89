"""Files that a release wrote open whole. Each folder here holds those of one format version."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

import lexspace

HERE = Path(__file__).parent
FILES = sorted(HERE.glob("*/*.safetensors"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
@pytest.mark.parametrize("resaved", [False, True])
def test_every_part_of_a_stored_file_is_read(path, resaved, tmp_path):
    tensors = load_file(path)
    matrix = tensors.pop("vectors")
    stored = {name: json.loads(tensor.tobytes()) for name, tensor in tensors.items()}
    vectors = lexspace.load_vectors(path)
    if resaved:
        vectors.save(tmp_path / "again.safetensors")
        vectors = lexspace.load_vectors(tmp_path / "again.safetensors")
    vocabulary = vectors.vocabulary
    read = {
        "keys": vectors.keys,
        "labels": list(vocabulary.labels.items()),
        "aliases": vocabulary.aliases,
        "retired": vocabulary.retired,
        "inflections": vocabulary.inflections,
        "provenance": vectors.provenance.to_dict(),
    }
    assert json.loads(json.dumps(read)) == stored
    assert np.array_equal(vectors.matrix, matrix)


def test_version_1_files_answer_queries():
    terms, words = (
        lexspace.load_vectors(HERE / "1" / f"{n}.safetensors") for n in ("ontology", "refined")
    )
    assert terms.neighbors(terms.vocabulary.labels[0], k=2).column("neighbor") in (
        ["X:1", "X:3"],
        ["X:3", "X:1"],
    )
    assert words.neighbors("took", k=3).rows == words.neighbors("take", k=3).rows
    steps = words.provenance.steps
    assert [step.operation for step in steps] == ["katz", "katz", "combine", "retrofit"]
    assert {step.version for step in steps} == {"0.1.0"}


def test_a_stored_checkpoint_resumes(tmp_path, caplog):
    checkpoint = shutil.copy(HERE / "1" / "sme.checkpoint", tmp_path)
    ring = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")]
    with caplog.at_level("INFO", "lexspace"):
        lexspace.embed(ring, method="sme", dim=2, epochs=2, checkpoint=checkpoint)
    assert "Resuming after epoch 2 of 2" in caplog.text


def test_a_stored_file_with_a_repeated_key_keeps_both_rows():
    vectors = lexspace.load_vectors(HERE / "1" / "repeated-key.safetensors")
    assert (vectors.keys, vectors["a"].tolist()) == (["a", "a", "b"], [1, 0])
