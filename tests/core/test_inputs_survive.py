"""No command or Python call overwrites its own input, unless the result holds all of it."""

import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

import lexspace

FILES = {
    "v.vec": "3 2\ncar 1 0\nvan 0.9 0.1\nsun 0 1\n",
    "w.vec": "3 2\ncar 0 1\nvan 0.1 0.9\nsun 1 0\n",
    "twice.vec": "3 2\ncar 1 0\ncar 0.9 0.1\nsun 0 1\n",
    "words.txt": "car\nvan\nsun\n",
    "words.csv": "car\nvan\n",
    "pairs.csv": "word1,word2,rating\ncar,van,9\ncar,sun,1\nvan,sun,2\n",
    "links.txt": "car,van\nvan,sun\nsun,car\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    np.save("m.npy", np.eye(3))
    Path("soft.csv").symlink_to("v.vec")
    Path("soft.png").symlink_to("pairs.csv")
    Path("hard.txt").hardlink_to("words.txt")
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.write("v.vec")
        archive.write("w.vec")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "score v.vec pairs.csv -o v.vec",
        "score v.vec pairs.csv -o soft.csv",
        "matrix v.vec --words words.csv -o words.csv",
        "matrix v.vec --words words.txt --against words.csv -o ./words.csv",
        "matrix v.vec --words words.txt -o soft.csv",
        "neighbors v.vec car --solr v.vec",
        "neighbors v.vec --words words.txt --solr hard.txt",
        "neighbors v.vec car --among words.txt --solr words.txt",
        "neighbors all.zip/v.vec car --solr all.zip",
        "convert v.vec words.txt --words words.txt",
        "convert v.vec v.vec --words words.csv",
        "convert m.npy words.txt --keys words.txt",
        "convert v.vec out.npy --keys v.vec",
        "convert v.vec v.vec --limit 2",
        "convert v.vec v.vec --unicode-errors ignore",
        "convert twice.vec twice.vec",
        "combine v.vec w.vec -o w.vec",
        "retrofit v.vec links.txt --relation related -o v.vec",
        "retrofit v.vec links.txt --relation related -o links.txt",
        "embed links.txt -o ./links.txt",
        "embed links.txt --align-to v.vec -o v.vec",
        "embed links.txt --exclude words.txt -o hard.txt",
        "embed links.txt --method walk --corpus links.txt -o o.txt",
        "embed links.txt --method sme --checkpoint links.txt -o o.txt",
        "edges links.txt -o links.txt",
        "evaluate v.vec --on pairs.csv --plot soft.png",
        "plot arrows v.vec --pairs pairs.csv -o soft.png",
    ],
)
def test_a_command_refuses_to_overwrite_its_input(cli, line):
    before = contents()
    result = cli(*line.split())
    assert result.exit_code == 1 and "would destroy an input" in result.stderr
    assert contents() == before


@pytest.mark.parametrize(
    "call",
    [
        lambda: lexspace.score("v.vec", "pairs.csv", "soft.csv"),
        lambda: lexspace.matrix("v.vec", "words.csv", Path("words.csv").absolute()),
        lambda: lexspace.convert("v.vec", "hard.txt", words="words.txt"),
        lambda: lexspace.edges("links.txt", output="links.txt"),
        lambda: lexspace.embed("links.txt", method="walk", corpus="links.txt"),
        lambda: lexspace.plot_agreement("v.vec", "soft.png", on="pairs.csv"),
    ],
)
def test_a_python_call_refuses_too(call):
    before = contents()
    with pytest.raises(lexspace.OutputError, match="would destroy an input"):
        call()
    assert contents() == before


def test_a_result_that_holds_its_input_may_replace_it(cli):
    assert cli("score", "v.vec", "pairs.csv", "-o", "pairs.csv").exit_code == 0
    assert Path("pairs.csv").read_text().startswith("word1,word2,rating,similarity\ncar,van,9,")
    assert cli("convert", "v.vec", "v.vec").exit_code == 0
    assert lexspace.load_vectors("v.vec").keys == ["car", "van", "sun"]


def test_a_richer_file_is_not_replaced_under_a_misleading_name(cli):
    lexspace.score("v.vec", "pairs.csv", "book.xlsx")
    Path("book.csv").symlink_to("book.xlsx")
    lexspace.convert("v.vec", "ours.safetensors")
    shutil.copy("ours.safetensors", "ours.bin")
    before = contents()
    assert cli("score", "v.vec", "book.xlsx", "-o", "book.csv").exit_code == 1
    assert cli("convert", "ours.bin", "ours.bin").exit_code == 1
    assert contents() == before


def test_one_call_does_not_protect_the_inputs_of_another():
    lexspace.matrix("v.vec", "words.csv", "out.csv")
    lexspace.matrix("v.vec", ["car"], "words.csv")
    assert Path("words.csv").read_text().startswith('"","car"')
