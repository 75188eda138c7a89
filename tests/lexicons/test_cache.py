import numpy as np
import pytest

from lexspace.io.lexicons import cache, wordnet


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "lexspace"


@pytest.fixture(scope="module")
def parsed():
    return wordnet.read_wordnet(wordnet.WORDNET_ZIP)


def test_the_stored_wordnet_is_the_parsed_one(folder, parsed):
    cache.cached_wordnet(lambda: parsed)
    stored = cache.cached_wordnet(lambda: pytest.fail("read again"))
    np.testing.assert_equal(vars(stored.edges), vars(parsed.edges))
    for name in parsed.__dataclass_fields__.keys() - {"edges"}:
        assert np.all(getattr(stored, name) == getattr(parsed, name)), name


def test_a_cut_or_stale_file_is_replaced(folder, parsed, monkeypatch):
    cache.cached_wordnet(lambda: parsed)
    [file] = folder.iterdir()
    file.write_bytes(file.read_bytes()[:5000])
    assert cache.cached_wordnet(lambda: parsed) is parsed
    assert cache.cached_wordnet(lambda: parsed) is not parsed
    monkeypatch.setattr(cache, "_PACKAGE", folder.parent)
    (folder.parent / "core").mkdir()
    (folder.parent / "core" / "newer.py").touch()
    assert cache.cached_wordnet(lambda: parsed) is parsed


def test_a_folder_that_cannot_be_written_is_no_error(folder, parsed):
    folder.touch()
    assert cache.cached_wordnet(lambda: parsed) is parsed
