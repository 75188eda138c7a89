"""What travels with the vectors: counts, names, definitions and the hierarchy."""

from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

import lexspace
from lexspace import InputError
from lexspace.core.entries import Entries


def described(vectors):
    entries = vectors.vocabulary.entries
    senses = {
        (name, entries.ids[at]) for name, at in zip(entries.names, entries.owners, strict=True)
    }
    parents = {(entries.ids[a], entries.ids[b]) for a, b in entries.parents}
    return dict(zip(entries.ids, entries.definitions, strict=True)), senses, parents


def test_they_survive_saving_and_refining(terms, obo):
    terms.save("v.safetensors")
    loaded = lexspace.load_vectors("v.safetensors")
    Path("v.safetensors").write_bytes(b"")
    made = (
        lexspace.retrofit(loaded, obo),
        lexspace.combine(loaded, terms),
        lexspace.align(loaded, terms),
    )
    definitions, senses, parents = described(terms)
    assert definitions["T:9"] == "Clouding of the lens." and ("T:9", "T:8") in parents
    assert ("Lens opacity", "T:9") in senses
    for vectors in (loaded, *made):
        assert described(vectors) == described(terms)
        assert lexspace.search(vectors, "clouded lenses", 1).column("key") == ["T:9"]


def test_a_part_of_the_keys_takes_only_its_own(english):
    lexspace.convert(english, "few.safetensors", words=["puppy", "acrophobia"])
    few = lexspace.load_vectors("few.safetensors")
    assert sorted(few.vocabulary.entries.labels) == ["acrophobia.n.01", "puppy.n.01", "puppy.n.02"]
    assert few.vocabulary.entries.sense_keys.count(b"\n") == 3
    assert (few.vocabulary.usage[0] == english.vocabulary.usage[english.row("puppy")]).all()


def test_joining_renumbers_the_later_entries(terms):
    entries = terms.vocabulary.entries
    halves = [entries.among(keys) for keys in (["T:2", "T:3"], ["T:3", "T:8", "T:9"])]
    joined = Entries.joined(halves)
    assert joined.ids == ["T:2", "T:3", "T:8", "T:9"] and joined.parents.tolist() == [
        [1, 0],
        [3, 2],
    ]
    assert joined.owners[joined.names.index("Lens opacity")] == 3


def test_an_excluded_word_is_in_no_stored_text(obo):
    lexspace.embed(obo, exclude=["globe", "fluid filled"]).save("v.safetensors")
    stored = Path("v.safetensors").read_bytes()
    assert b"globe" not in stored and b"fluid" not in stored and b"Clouding" in stored


def test_a_one_shot_query_decodes_no_entry(english):
    english.take(np.arange(3000)).save("v.safetensors")
    vectors = lexspace.load_vectors("v.safetensors", mmap=True)
    vectors.neighbors("dogs"), vectors.encode("a red dog")
    assert "ids" not in vars(vectors.vocabulary.entries)


@pytest.mark.parametrize("name", ["entries.owners", "entries.parents", "entries.definitions"])
def test_damaged_entries_are_refused(terms, name):
    terms.save("v.safetensors")
    arrays = load_file("v.safetensors")
    save_file(
        arrays | {name: arrays[name] + 99}, "v.safetensors", {"format": "lexspace", "version": "2"}
    )
    with pytest.raises(InputError, match="damaged"):
        lexspace.search("v.safetensors", "small sac")
