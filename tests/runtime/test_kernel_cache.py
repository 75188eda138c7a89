import os

import pytest

MODULE = "from lexspace.linalg.kernel import kernel\n@kernel\ndef twice(x):\n    return 2 * x\n"
CALL = "from mine import twice; print(twice(21), len(twice.stats.cache_hits))"


@pytest.fixture(autouse=True)
def module(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MODULE)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)


def test_a_second_run_loads_the_kernel(python):
    assert [python(CALL).stdout.split() for _ in range(2)] == [[b"42", b"0"], [b"42", b"1"]]


def test_a_kernel_runs_where_no_folder_can_be_written(python, tmp_path):
    (blocked := tmp_path / "__pycache__").touch()  # a file stops root too
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(blocked))
    assert python(CALL, env=os.environ | places).stdout.split() == [b"42", b"0"]


def test_a_kernel_runs_on_a_full_disk(python):
    full = "import resource as r, sys; sys.dont_write_bytecode = True\n"
    full += "r.setrlimit(r.RLIMIT_FSIZE, (100, 100))\n"
    assert python(full + CALL).stdout.split() == [b"42", b"0"]
