"""What holds for every command: the same options as in Python, a fast start, and safe output."""

import os
import re
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import lexspace

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def python(code, *arguments, **settings):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **settings)


def test_type_checkers_see_every_public_name():
    source = Path(lexspace.__file__).with_suffix(".pyi").read_text("utf-8")
    assert sorted(re.findall(r"(\w+) as \1\b", source)) == lexspace.__all__


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy"}),
        (["embed", "--help"], {"numpy"}),
        (["neighbors", EXAMPLES / "portuguese-text.vec", "café"], {"numba", "scipy"}),
    ],
)
def test_a_quick_command_imports_nothing_slow(arguments, unwanted):
    code = "import sys, lexspace.cli as c; c.app(standalone_mode=False); print(*sys.modules)"
    imported = set(python(code, *arguments).stdout.split())
    assert "click" in imported and not unwanted & imported


# Stops the process when the output is written but not yet in place.
_INTERRUPTED = """
import os, sys, time
number = int(sys.argv.pop(1))
os.fsync = lambda file: (os.kill(os.getpid(), number), time.sleep(5))
from lexspace.cli import main
main()
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_command_leaves_the_old_output(tmp_path, number):
    (output := tmp_path / "out.bin").write_text("old")
    done = python(_INTERRUPTED, number.value, "convert", EXAMPLES / "portuguese-text.vec", output)
    assert done.returncode != 0 and "Traceback" not in done.stderr
    assert output.read_text() == "old"
    assert number == signal.SIGKILL or os.listdir(tmp_path) == ["out.bin"]  # noqa: PTH208


_TEXT, _LINKS = EXAMPLES / "portuguese-text.vec", EXAMPLES / "links.csv"


@pytest.mark.parametrize(
    "arguments",
    [
        ["convert", _TEXT, "out.safetensors"],
        ["convert", _TEXT, "out.vec.gz"],
        ["combine", _TEXT, _TEXT, "-o", "out.bin"],
        ["edges", _LINKS, "-o", "out.tsv"],
    ],
    ids=lambda arguments: arguments[-1],
)
def test_a_full_disk_leaves_the_old_output(tmp_path, arguments):
    def allow_only_tiny_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (output := tmp_path / arguments[-1]).write_text("old")
    code = "import sys; sys.dont_write_bytecode = True; import lexspace.__main__"
    done = python(code, *arguments, cwd=tmp_path, preexec_fn=allow_only_tiny_files)
    assert "cannot write" in done.stderr and "Traceback" not in done.stderr
    assert (output.read_text(), list(tmp_path.iterdir())) == ("old", [output])


def test_ctrl_c_is_answered_while_the_main_thread_cannot(tmp_path):
    code = """
import os, signal, time
from lexspace.cli.signals import stop_on_signals
from lexspace.io.output import atomic_path
stop_on_signals()
signal.signal(signal.SIGINT, lambda *_: None)  # as deaf as in one long call
with atomic_path("out.bin"):
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(60)
"""
    assert python(code, cwd=tmp_path).returncode == 130
    assert list(tmp_path.iterdir()) == []


def test_a_bad_output_path_is_refused_before_any_reading(cli, tmp_path):
    result = cli("embed", "no-such-lexicon", "-o", tmp_path / "missing" / "out.bin")
    assert result.exit_code == 1 and "does not exist" in result.stderr


def test_threads_limit_the_libraries_underneath():
    from threadpoolctl import threadpool_info

    from lexspace.runtime.threads import limit_threads, thread_count

    with limit_threads(1):
        assert {thread_count(), *(pool["num_threads"] for pool in threadpool_info())} == {1}
