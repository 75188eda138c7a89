"""What reaches the standard streams, and streams that cannot take it."""

import io
import json
import os
import signal
import sys
from pathlib import Path

import pytest

import lexspace
from lexspace import Table, Tree
from lexspace.runtime.progress import note, track

WORDS = ["می\u200cخواهم", "ශ්\u200dරී", "New\xa0York", "Łódź"]
CONTROLS = ["\x1b[2J", "\x9b2J", "\x7f", "\r", "\u202e"]


@pytest.fixture
def vectors(tmp_path):
    keys = ["café", *WORDS, *(f"a{code}b" for code in CONTROLS)]
    lexspace.Vectors(keys, [[1, n] for n in range(len(keys))]).save(tmp_path / "v.safetensors")
    return tmp_path / "v.safetensors"


def messages(text, capsys):
    with lexspace.show_progress():
        note(f"{text} and {text!r}")
    return [
        capsys.readouterr().err,
        str(lexspace.InputError(f"{text} and {text!r}", text)),
        str(lexspace.UnknownWordError(f"{text} and {text!r}")),
        str(Table([text], [[text]], title=text, notes=[f"{text!r}"])),
        str(Tree("word", text, gloss=text)),
    ]


@pytest.mark.parametrize("word", WORDS)
def test_letters_and_joiners_are_printed_as_they_are(word, capsys):
    for message in messages(word, capsys):
        assert word in message and "\\" not in message


@pytest.mark.parametrize("code", CONTROLS)
def test_control_codes_are_spelled_out(code, capsys):
    for message in messages(f"a{code}b", capsys):
        assert code not in message and repr(code)[1:-1] in message


def test_a_progress_label_is_escaped(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal)
    with lexspace.show_progress(), track("Reading a\x1b]0;b", 1):
        pass
    assert r"Reading a\x1b]0;b" in terminal.getvalue()


def test_a_heading_or_a_file_name_in_an_error_is_escaped(cli, tmp_path):
    (table := tmp_path / "links.csv").write_text("from,to\x1b]0;x,weight\na,b,1\nb,c,2\n")
    for arguments in ([table, "--columns", "from,absent"], [table, "to\x1b]0;x"]):
        assert r"to\x1b]0;x" in cli("inspect", *arguments).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
def test_json_is_exact_and_has_no_control_codes_in_any_encoding(command, vectors, encoding):
    settings = os.environ | {"PYTHONIOENCODING": encoding}
    text = command("neighbors", vectors, "café", "--json", env=settings).stdout.decode()
    assert [row["neighbor"] for row in json.loads(text)] == [*lexspace.load_vectors(vectors)][1:]
    assert not any(code in text for code in CONTROLS)
    assert ("Łódź" in text) == (encoding == "utf-8")


def test_a_tree_prints_in_cp1252(command, tmp_path):
    (tmp_path / "links.csv").write_text("from,to\ncafé,Łodz\ncafé,tea\n", "utf-8")
    done = command(
        "relations", "links.csv", "café", env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    text = done.stdout.decode("cp1252")
    assert done.returncode == 0 and "café" in text and r"|- \u0141odz" in text


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["--help"], ["datasets"], ["datasets", "--json"]])
@pytest.mark.parametrize("closed", [False, True])
def test_a_full_or_closed_standard_output_gives_one_message(command, arguments, closed):
    with Path("/dev/full").open("w") as full:
        done = command(*arguments, stdout=full, preexec_fn=lambda: closed and os.close(1))
    [message] = done.stderr.decode().splitlines()
    assert done.returncode == 1 and message.startswith("Error: ")


def test_a_reader_that_has_left_is_no_error_to_report(command):
    reader, writer = os.pipe()
    os.close(reader)
    assert command("datasets", stdout=writer).stderr == b""
    os.close(writer)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("closed", [False, True])
def test_a_full_or_closed_standard_error_loses_no_work(command, tmp_path, closed):
    (tmp_path / "links.csv").write_text("from,to\na,b\n")
    with Path("/dev/full").open("w") as full:
        close = {"stderr": full, "preexec_fn": lambda: closed and os.close(2)}
        done = command("edges", "links.csv", "-o", "out.tsv", **close)
    assert (done.returncode, done.stdout, (tmp_path / "out.tsv").exists()) == (0, b"", True)


# One signal comes when the output is written but not in place, and one while it is removed.
_HUNG_UP = """
import os, pathlib, signal
hang_up, unlink = lambda *_: signal.raise_signal(signal.SIGHUP), pathlib.Path.unlink
os.fsync = hang_up
pathlib.Path.unlink = lambda *given, **named: (hang_up(), unlink(*given, **named))
import lexspace.__main__
"""


@pytest.mark.parametrize(
    ("inherited", "status", "written"), [(signal.SIG_DFL, 129, []), (signal.SIG_IGN, 0, ["o.bin"])]
)
def test_a_hangup_leaves_nothing_and_nohup_goes_on(python, vectors, inherited, status, written):
    arguments = _HUNG_UP, "convert", vectors, "o.bin", "--limit", 1
    done = python(*arguments, preexec_fn=lambda: signal.signal(signal.SIGHUP, inherited))
    left = [file.name for file in vectors.parent.iterdir() if file != vectors]
    assert (done.returncode, left) == (status, written)
