import numpy as np
import pytest

import lexspace
from lexspace.io.lexicons.names import named_relation

TEXT = lexspace.Vectors(["wet", "damp", "dry"], np.eye(3, dtype=np.float32))


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("broader", "narrower_than child_of has_parent subclass_of superclass MannerOf"),
        ("narrower", "broader_than isBroaderThan parent_of superclass_of inverse_is_a has_child"),
        ("whole", "part_of meronym_of is_part_of"),
        ("part", "has_part hasParts holonym_of"),
        ("related", "manner_of in_manner UsedFor OtherRelated same_frame inverse_agent"),
        ("distinct", "Independent lacks_part never_in_taxon isNotA has_no_part disjointWith"),
    ],
)
def test_names_that_we_know(kind, names):
    found = {name: named_relation(name) for name in names.split()}
    assert {name: r.kind for name, r in found.items() if r.kind != kind or r.guessed} == {}


def test_what_looks_like_an_opposite_or_metadata_does_not_attract():
    names = ["contrasts_with", "contradicts", "dc:creator", "hasDbXref", "notation", "contracts"]
    assert [name for name in names if named_relation(name).kind.attracts] == names[-2:]


def test_every_relation_of_wn_lmf_is_known():
    constants = pytest.importorskip("wn.constants")
    names = constants.SYNSET_RELATIONS | constants.SENSE_RELATIONS
    assert [name for name in names if named_relation(name).guessed] == []


@pytest.mark.parametrize("name", ["contrast", "gegenwort"])
def test_retrofit_asks_and_both_answers_work(tmp_path, name):
    path = tmp_path / "links.tsv"
    path.write_text(f"head\trelation\ttail\nwet\tsynonym\tdamp\nwet\t{name}\tdry\n")
    with pytest.raises(lexspace.InputError, match=f"'-{name}'.*'synonym,{name}'"):
        lexspace.retrofit(TEXT, path)
    for answer, attracts in [(f"-{name}", False), ("synonym", False), (f"synonym,{name}", True)]:
        fitted = lexspace.retrofit(TEXT, path, relations=answer)
        assert (fitted.similarity("wet", "dry") > 0.01) == attracts


def test_an_ontology_is_not_asked_about(tmp_path):
    path = tmp_path / "x.obo"
    path.write_text(
        "[Term]\nid: X:1\nname: wet\n[Term]\nid: X:2\nname: damp\nrelationship: r X:1\n"
    )
    assert lexspace.retrofit(TEXT, path).similarity("wet", "damp") > 0.01
