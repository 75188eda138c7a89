import pytest

from lexspace import Vectors


@pytest.fixture
def vectors(tmp_path, monkeypatch):
    """Also saved as v.safetensors, in the folder that the test then runs in."""
    monkeypatch.chdir(tmp_path)
    rows = {
        "cat": [1, 0],
        "dog": [3, 4],
        "ice cream": [0, 2],
        "NA": [-4, 3],
        "=sum(a1)": [4, 3],
        "zero": [0, 0],
    }
    made = Vectors(list(rows), list(rows.values()))
    made.save("v.safetensors")
    return made
