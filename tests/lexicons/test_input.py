import bz2
import gzip
import lzma
import os
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexspace import InputError, OptionError
from lexspace.io import input as files

TEXT = "café\nice cream\n".encode()


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_compression_is_recognised_whatever_the_name(write, pack):
    assert files.read_words(write(pack(TEXT), "words.gz.txt")) == ["café", "ice cream"]


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_a_cut_archive_is_refused(write, pack):
    with pytest.raises(InputError, match="cut or damaged"):
        files.read_words(write(pack(TEXT * 100)[:-12]))


def test_a_zip_of_one_file_ignores_what_macos_adds(tmp_path):
    path = zipped(tmp_path / "a.zip", {"d/words.txt": TEXT, "__MACOSX/d/._words.txt": b"\0"})
    assert files.read_words(path) == ["café", "ice cream"]


def test_a_zip_of_several_files_asks_which(tmp_path):
    path = zipped(tmp_path / "a.zip", {"one.txt": b"one", "two.txt": b"two"})
    with pytest.raises(InputError, match=r"a\.zip/one\.txt.*one\.txt, two\.txt"):
        files.read_words(path)
    assert files.read_words(path / "two.txt") == ["two"]


def test_expansion_is_limited(write, monkeypatch):
    monkeypatch.setattr(files, "_EXPANSION_ALLOWANCE", 0)
    with pytest.raises(InputError, match="200 times"):
        files.read_words(write(gzip.compress(b"a\n" * 500_000)))


def test_line_length_is_limited(write, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_CHARACTERS", 100)
    with pytest.raises(InputError, match=r"line 2: .*limit"):
        list(files.text_blocks(write("short\n" + "x" * 1000), size=16))


@given(
    st.lists(st.text("aé語 \x85\u2028", min_size=1), min_size=1),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.integers(1, 9),
)
def test_blocks_hold_whole_numbered_lines(tmp_path_factory, lines, end, size):
    path = tmp_path_factory.getbasetemp() / "lines.txt"
    path.write_bytes(end.join(lines).encode("utf-8-sig"))
    blocks = files.text_blocks(path, size=size)
    found = [each for first, text in blocks for each in enumerate(text[:-1].split("\n"), first)]
    assert found == list(enumerate(lines, 1))


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1)])
def test_another_encoding_must_be_named(write, encoding, line):
    path = write("tea\ncafé\n", encoding=encoding)
    with pytest.raises(InputError, match=f"line {line}: .*encoding="):
        files.read_words(path)
    assert files.read_words(path, encoding) == ["tea", "café"]


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused(write, encoding):
    with pytest.raises(OptionError, match="no encoding"):
        files.read_words(write("tea"), encoding)


def test_word_lists_keep_odd_words(write):
    path = write('# my words\n\n nan \nC#\n#1\n5"\n"a, b"\nnan\n')
    assert files.read_words(path) == ["nan", "C#", "#1", '5"', "a, b", "nan"]


def test_what_is_no_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, message in [("absent", "no such file"), (".", "a folder"), ("pipe", "a pipe")]:
        with pytest.raises(InputError, match=message):
            files.read_words(tmp_path / name)
