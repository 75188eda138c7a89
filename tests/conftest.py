import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import lexspace
from lexspace.cli import app

settings.register_profile("quick", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("quick")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and os.environ.get("LEXSPACE_SLOW_TESTS") != "1":
        pytest.skip("runs on full-size data: set LEXSPACE_SLOW_TESTS=1")


@pytest.fixture(scope="session")
def catalog_folder():
    """The download cache, when it already holds the catalog's files."""
    folder = Path(os.environ.get("LEXSPACE_DATA", ""))
    if not (folder / "EATnew.zip").exists():
        pytest.skip("needs the catalog's files in the folder that LEXSPACE_DATA names")
    return folder.resolve()


@pytest.fixture(scope="session")
def samples(catalog_folder):
    """Other people's files in the formats that we read."""
    folder = catalog_folder.parent / "samples"
    if not folder.is_dir():
        pytest.skip("needs a folder of sample files beside LEXSPACE_DATA")
    return folder


@pytest.fixture(scope="session")
def wordnet():
    return lexspace.load_lexicon("wordnet")


@pytest.fixture
def cli():
    """Run the command line in this process; a traceback fails the test."""

    def run(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return run
