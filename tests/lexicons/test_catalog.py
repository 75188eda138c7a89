import hashlib
import json
import os
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from lexspace import ResourceError, datasets
from lexspace.core.provenance import Source
from lexspace.io.catalog import Dataset, Download, catalog

CONTENT = b"car automobile\n"


@pytest.fixture
def server(tmp_path, monkeypatch):
    served = tmp_path / "served"
    served.mkdir()
    (served / "good.txt").write_bytes(CONTENT)
    (served / "changed.txt").write_bytes(b"something else")
    monkeypatch.setenv("LEXSPACE_DATA", str(tmp_path / "new" / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            server.requests.append(self.path)

    server = HTTPServer(("127.0.0.1", 0), partial(Handler, directory=served))
    server.requests, server.cache = [], tmp_path / "new" / "cache"
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()


def entry(server, name):
    url = f"http://127.0.0.1:{server.server_port}/{name}"
    download = Download("pairs.txt", url, hashlib.sha256(CONTENT).hexdigest())
    return Dataset(Source("example"), "lexicon", "", (download,))


def test_a_file_is_downloaded_once(server):
    for _ in range(2):
        assert [path.read_bytes() for path in entry(server, "good.txt").fetch()] == [CONTENT]
    assert server.requests == ["/good.txt"]


@pytest.mark.parametrize(
    ("name", "message"), [("changed.txt", "checksum"), ("absent.txt", "downloading it failed")]
)
def test_a_bad_download_leaves_nothing(server, name, message):
    with pytest.raises(ResourceError, match=message):
        entry(server, name).fetch()
    assert not list(server.cache.iterdir())


@pytest.mark.parametrize(("umask", "mode"), [(0o022, 0o644), (0o007, 0o660)])
def test_a_download_follows_the_umask(server, umask, mode):
    previous = os.umask(umask)
    try:
        [path] = entry(server, "good.txt").fetch()
    finally:
        os.umask(previous)
    assert path.stat().st_mode & 0o777 == mode


def test_a_damaged_copy_is_replaced(server):
    [path] = entry(server, "good.txt").fetch()
    path.write_bytes(CONTENT[:5])
    assert entry(server, "good.txt").fetch()[0].read_bytes() == CONTENT


def test_a_read_only_cache_serves_what_it_holds(server, monkeypatch):
    [path] = entry(server, "good.txt").fetch()
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root may write anywhere
    assert entry(server, "good.txt").fetch() == [path]
    path.unlink()
    with pytest.raises(ResourceError, match="set LEXSPACE_DATA"):
        entry(server, "good.txt").fetch()
    assert server.requests == ["/good.txt"]


def test_every_entry_has_credit_terms_and_a_status(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSPACE_DATA", str(tmp_path))
    (tmp_path / "EATnew.zip").touch()
    rows = {row["name"]: row for row in datasets().to_dicts()}
    assert all(all(row.values()) for row in rows.values())
    statuses = [rows[name]["status"] for name in ("wordnet", "eat", "usf")]
    assert statuses == ["bundled", "cached", "to download"]
    assert len(catalog()["usf"].downloads) == 8


def test_the_command_shows_credit_and_terms(cli):
    assert "Bruni, Tran & Baroni 2014" in cli("datasets").stdout
    rows = json.loads(cli("datasets", "--json").stdout)
    assert next(row["terms"] for row in rows if row["name"] == "lwow") == "CC BY 4.0"
    assert "non-commercial" in next(row["terms"] for row in rows if row["name"] == "eat")


def test_the_checksums_match_the_files(catalog_folder):
    downloads = [download for entry in catalog().values() for download in entry.downloads]
    for file, _, checksum in downloads:
        assert hashlib.sha256((catalog_folder / file).read_bytes()).hexdigest() == checksum
