"""The manual's examples run, its links lead somewhere, and the docstrings' examples hold."""

import doctest
import importlib
import pkgutil
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest

import lexspace

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"(<!-- not run[^\n]*\n)?```(sh|python)\n(.*?)```", re.DOTALL)
MODULES = [
    module.name
    for module in pkgutil.walk_packages(lexspace.__path__, "lexspace.")
    if not module.name.endswith(("__main__", ".cuda"))
]


@pytest.fixture(scope="module")
def examples(tmp_path_factory, catalog_folder, wordnet):
    """The example files, WordNet's vectors, and a noisy part of those to stand in for text."""
    folder = shutil.copytree(ROOT / "docs" / "examples", tmp_path_factory.mktemp("docs") / "files")
    vectors = lexspace.embed(wordnet)
    vectors.save(folder / "wordnet.safetensors")
    noise = np.random.default_rng(0).normal(0, 0.03, (5000, vectors.dim))
    lexspace.Vectors(vectors.keys[:5000], vectors.matrix[:5000] + noise).save(folder / "text.vec")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_of_a_page_run(page, examples, catalog_folder, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSPACE_DATA", str(catalog_folder))
    monkeypatch.chdir(shutil.copytree(examples, tmp_path / "files"))
    names = {}
    for skipped, language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python" and not skipped:
            exec(compile(code, page.name, "exec"), names)
        elif not skipped:
            for line in re.findall(r"^lexspace (.*)", code.replace("\\\n", " "), re.MULTILINE):
                result = cli(*shlex.split(line.partition(" > ")[0], comments=True))
                assert result.exit_code == 0, f"{line}\n{result.output}"
    shutil.rmtree(tmp_path / "files", ignore_errors=True)


@pytest.mark.slow
def test_the_readme_shows_real_output(examples, cli, monkeypatch):
    """The words must agree. The figures depend a little on the CPU."""
    monkeypatch.chdir(examples)
    readme = (ROOT / "README.md").read_text("utf-8")
    shown = re.findall(r"^\$ lexspace (.*)\n((?:[^`\n].*\n)+)", readme, re.MULTILINE)
    assert len(shown) == 3
    figure = re.compile(r"0\.\d{3}")
    for command, expected in shown:
        printed = cli(*shlex.split(command)).stdout
        assert figure.sub("", printed).split() == figure.sub("", expected).split()
        ours, theirs = (list(map(float, figure.findall(each))) for each in (printed, expected))
        assert ours == pytest.approx(theirs, abs=0.05)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_reference_lists_every_public_name():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert [name for name in lexspace.__all__ if not re.search(rf"`{name}\b", reference)] == []


def test_docstring_examples():
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(result.attempted for result in results) > 20
    assert sum(result.failed for result in results) == 0
