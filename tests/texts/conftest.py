import numpy as np
import pytest

import lexspace

TERMS = {
    1: ("Abnormality", None, None, []),
    2: ("Abnormal kidney", 1, "Any anomaly of the kidney.", ["Renal anomaly"]),
    3: ("Renal cyst", 2, "A fluid filled sac in the kidney.", ["Kidney cyst"]),
    4: ("Small kidney", 2, "Underdevelopment of the kidney.", ["Renal hypoplasia"]),
    5: ("Abnormal liver", 1, "Any anomaly of the liver.", ["Hepatic anomaly"]),
    6: ("Hepatic cyst", 5, "A fluid filled sac in the liver.", []),
    7: ("Small liver", 5, "Underdevelopment of the liver.", []),
    8: ("Abnormal eye", 1, "Any anomaly of the eye.", ["Ocular anomaly"]),
    9: ("Cataract", 8, "Clouding of the lens.", ["Lens opacity"]),
    10: ("Small eye", 8, "Underdevelopment of the globe.", ["Ocular hypoplasia"]),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def obo(tmp_path_factory):
    lines = ["format-version: 1.2"]
    for number, (name, parent, definition, synonyms) in TERMS.items():
        lines += ["", "[Term]", f"id: T:{number}", f"name: {name}"]
        lines += [f'def: "{definition}" []', f"is_a: T:{parent}"] if parent else []
        lines += [f'synonym: "{text}" EXACT []' for text in synonyms]
    path = tmp_path_factory.mktemp("terms") / "terms.obo"
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.fixture(scope="session")
def terms(obo):
    return lexspace.embed(obo)


@pytest.fixture(scope="session")
def english(wordnet):
    """All of WordNet's words and entries, with vectors that are quick to make."""
    return lexspace.embed(wordnet, dim=64, polish=0, anchors=3000)


@pytest.fixture(scope="session")
def plain():
    """Random vectors, as from another tool: no counts, no entries."""
    keys = "the dog cat run red car tree tall friendly house garden ice_cream".split()  # noqa: SIM905
    return lexspace.Vectors(keys, np.random.default_rng(0).normal(size=(len(keys), 60)))
