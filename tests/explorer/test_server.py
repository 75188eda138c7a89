import os
import re
import signal
import socket
import subprocess
import sys
import webbrowser
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import httpx
import psutil
import pytest

from lexspace import Vectors, explore
from lexspace.core.vocabulary import Alias, Vocabulary
from lexspace.explorer import server
from lexspace.explorer.answers import Explorer
from lexspace.explorer.completion import Completer


@pytest.fixture(scope="module")
def client(address):
    with httpx.Client(base_url=address, trust_env=False) as client:
        yield client


def test_neighbours_mark_what_differs_and_list_a_word_once(client):
    graph, text = client.get("api/neighbors?word=dog&k=2").json()["sets"]
    assert [(n["key"], n["only"]) for n in graph["neighbors"]] == [
        ("wolf", False),
        ("canine", True),
    ]
    assert [(n["key"], n["only"]) for n in text["neighbors"]] == [("leash", True), ("Wolf", False)]
    assert text["neighbors"][1]["cosine"] == pytest.approx(0.5)
    assert {each["key"]: each["owner"] for each in graph["map"]} == {
        "dog": None,
        "wolf": None,
        "canine": 0,
    }


def test_a_word_that_some_or_no_sets_know(client):
    graph, text = client.get("api/neighbors?word=doors").json()["sets"]
    assert (graph["key"], text["problem"]) == ("door", "'doors' is not in these vectors")
    assert client.get("api/neighbors?word=wofl").json()["suggestions"] == ["wolf"]
    assert "is not in" in client.get("api/senses?word=leash").json()["problem"]


def test_paths_come_with_each_sets_cosine(client):
    answer = client.get("api/paths?word=dogs&other=wolf&glosses=no").json()
    assert answer["cosines"] == pytest.approx([0.9848, 0.5], abs=1e-4)
    steps = answer["tree"]["children"][0]["children"]
    assert [step["key"] for step in steps] == ["#dog", "#canine", "#wolf", "wolf"]


def test_ties_zero_vectors_and_no_lexicon():
    aliases = [Alias("ARE", 0), Alias("ARE", 1)]
    vocabulary = Vocabulary(["SO:1", "SO:2", "SO:3"], {0: "exon", 1: "intron"}, aliases)
    explorer = Explorer({"so": Vectors(vocabulary, [[1, 0], [1, 1], [0, 0]])})
    assert explorer.neighbors("ARE", 5)["sets"][0]["choices"] == ("SO:1", "SO:2")
    assert [n["name"] for n in explorer.neighbors("exon", 5)["sets"][0]["neighbors"]] == ["intron"]
    assert explorer.neighbors("SO:3", 5)["sets"][0]["neighbors"] == []
    assert explorer.paths("exon", "SO:3", True) == {"cosines": [None]}
    assert explorer.completer.complete("in") == ["intron"]


def test_completion_puts_the_exact_word_first_then_the_commonest():
    completer = Completer([["cart", "carpet", "ice cream", "car", "cão"]])
    assert completer.complete("car", 2) == ["car", "cart"]
    assert completer.complete("Ice_c") == ["ice cream"]
    assert completer.complete("ca\u0303") == ["cão"]
    assert completer.complete("x") == []


@pytest.mark.parametrize("path", ["", "api/about", "main.js"])
def test_only_its_own_host_is_answered(client, path):
    assert client.get(path, headers={"Host": "localhost:1"}).status_code == 200
    assert client.get(path, headers={"Host": "other.example"}).status_code == 400
    headers = client.get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "access-control-allow-origin" not in headers


@pytest.mark.parametrize("path", ["", "api/about", "api/neighbors?word=dog", "main.js"])
def test_nothing_is_answered_without_this_runs_token(client, address, explorer, path):
    root, token, _ = address.rsplit("/", 2)
    assert "set-cookie" not in client.get(path).headers
    with server.serving(explorer) as other_run:
        wrong = ["", f"{token[:-1]}/", f"{token}0/", "é/", f"{other_run.split('/')[-2]}/"]
    for start in wrong:
        response = client.get(f"{root}/{start}{path}")
        assert response.status_code == 403 and token not in response.text


def test_the_browser_is_given_a_private_file_and_no_token(monkeypatch, capsys):
    opened, seen = Event(), {}

    def browser(page):
        file = Path(page.removeprefix("file://"))
        seen.update(page=page, file=file, text=file.read_text(), mode=file.parent.stat().st_mode)
        opened.set()

    def interrupt(seconds):
        opened.wait(20)
        raise KeyboardInterrupt

    monkeypatch.setattr(webbrowser, "open", browser)
    monkeypatch.setattr(server, "time", SimpleNamespace(sleep=interrupt))
    explore(Vectors(["dog"], [[1, 0]]), port=0)
    token = re.search("token-(\\w+)", capsys.readouterr().out)[1]
    assert token in seen["text"] and token not in seen["page"]
    assert seen["mode"] & 0o077 == 0 and not seen["file"].exists()


@pytest.mark.parametrize("path", ["app.py", "%2e%2e/app.py", "static/main.js", "api/nothing"])
def test_it_serves_nothing_but_its_own_data(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("query", ["word=dog&k=0", "word=dog&k=101", "k=x", "word=" + "a" * 1001])
def test_requests_past_the_limits_are_refused(client, query):
    response = client.get(f"api/neighbors?{query}")
    assert response.status_code == 400
    assert re.search("whole number|limit", response.json()["problem"])


def test_a_busy_port_is_reported_before_loading(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("explore", "missing.vec", "--port", taken.getsockname()[1])
    assert result.exit_code == 1
    assert "choose another with --port" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_the_command_listens_on_loopback_and_stops_on_ctrl_c(tmp_path):
    (tmp_path / "tiny.vec").write_text("dog 1 0\nwolf 1 1\n")
    # A test runner in the background would pass on its ignoring of Ctrl-C.
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from lexspace.cli import main; main()"
    )
    arguments = ["explore", tmp_path / "tiny.vec", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, *arguments], **pipes) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())[0]
            about = httpx.get(f"{address}api/about", trust_env=False).json()
            sockets = psutil.Process(process.pid).net_connections()
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=20)[1]
        finally:
            process.kill()
    assert about["sets"] == [{"name": "tiny", "size": 2, "dim": 2}]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    assert (process.returncode, errors) == (0, "")
