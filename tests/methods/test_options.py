"""Options and files that meet each other in `embed`, `edges` and `hold_out`."""

import hashlib
import json
import logging
from pathlib import Path

import known_graphs
import pytest
from click.testing import CliRunner

import lexspace
from lexspace.cli import app
from lexspace.runtime.errors import InputError, OptionError, OutputError

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
OLD, NEW = EXAMPLES / "instruments-1.obo", EXAMPLES / "instruments-2.obo"
SWOW = EXAMPLES / "swow-layout.csv"
RING = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")]
OWN = "café,tea\ntea,milk\nmilk,café\nmilk,cow\n".encode("cp1252")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.INFO, "lexspace")
    Path("own.txt").write_bytes(OWN)


def run(line):
    name, *arguments = line.split()
    return CliRunner().invoke(app.commands[name], arguments, catch_exceptions=False).stdout


@pytest.mark.parametrize(
    "line",
    [
        "embed own.txt --method walk --corpus o.txt -o o.txt",
        "edges own.txt -o e.xlsx",
        "edges own.txt -o e.csv.gz",
    ],
)
def test_a_harmful_output_is_refused(line):
    with pytest.raises(OutputError):
        run(line)
    assert [path.read_bytes() for path in Path().iterdir()] == [OWN]


def test_the_encoding_reaches_side_files(caplog):
    Path("drop.txt").write_bytes("café\n".encode("cp1252"))
    Path("forms.csv").write_bytes("form,lemma\ncafés,tea\n".encode("cp1252"))
    run("embed own.txt --encoding cp1252 --exclude drop.txt -o o.vec")
    assert "Left out 1 word dropped by --exclude" in caplog.text
    Path("t.vec").write_text("3 2\ntea 1 0\nmilk 0 1\ncafés 1 0\n", encoding="utf-8")
    run("retrofit t.vec own.txt --relation related --encoding cp1252 --forms forms.csv -o u.vec")
    assert lexspace.load_vectors("u.vec")["cafés"][1] > 0


@pytest.mark.parametrize("others", ["", f"{SWOW} --join combine"])
def test_left_out_words_are_said_and_never_stored(others, caplog):
    Path("links.csv").write_text("source,target\ntea,b\nb,c\nc,tea\nc,secret\nsecret,lonely\n")
    Path("drop.txt").write_text("secret\n#N/A\n")
    printed = run(f"embed links.csv {others} --exclude drop.txt --json -o o.safetensors")
    assert "no edge: 'secret', 'lonely'." in caplog.text
    assert json.loads(printed)["left_out"][:2] == ["secret", "lonely"]
    assert b"secret" not in Path("o.safetensors").read_bytes()
    stored = lexspace.load_vectors("o.safetensors").provenance.steps[0].findings["excluded"]
    assert stored == {"words": 1, "sha256": hashlib.sha256(b"secret").hexdigest()}


def test_an_option_applies_to_the_graphs_that_have_it():
    word = lexspace.load_lexicon(SWOW).words[0]
    own = [(word, "x", "is_a"), ("x", "y", "is_a"), ("y", "z", "part_of")]
    vectors = lexspace.embed(own, SWOW, join="combine", responses="R1", relations="is_a")
    first, second = (step.options for step in vectors.provenance.steps[:2])
    assert (first["relations"], first["responses"]) == (["is_a"], "all")
    assert (second["relations"], second["responses"]) == ([], "R1")


def test_gloss_links_can_be_removed_as_a_relation():
    assert lexspace.edges(OLD, relations=["-gloss"]).equals(lexspace.edges(OLD, glosses=False))


def test_a_grown_lexicon_takes_the_old_dimension():
    old = lexspace.embed(RING)
    assert lexspace.embed([*RING, ("d", "e")], align_to=old).matrix.shape == (5, 4)


def test_another_optimizer_drops_the_presets_rate():
    def rate(optimizer):
        vectors = lexspace.embed(known_graphs.norms(), method="walk", optimizer=optimizer)
        return vectors.provenance.steps[0].options["rate"]

    assert (rate("adagrad"), rate("sgd")) == (1.2, 0.025)


@pytest.mark.parametrize(
    ("lexicons", "options", "message"),
    [
        ([RING], {"dim": 2.0}, "dim must be a whole number"),
        ([RING], {"dim": None}, "dim must be a whole number"),
        ([RING], {"seed": None}, "seed must be a whole number"),
        ([RING, RING], {"join": "combine", "dim": "full"}, "dim='full'"),
        ([RING, SWOW], {"join": "combine"}, "swow-layout.* shares no word"),
        ([RING, SWOW], {"join": "combine", "relations": "is_a"}, "no relation 'is_a'"),
        ([NEW], {"nodes": "concepts", "preset": "paper"}, "words_only=True"),
        ([SWOW], {"relations": "R1", "responses": "R2"}, "relations= leaves out R2"),
        ([[("a", "b", 3e38), ("a", "c", 3e38)]], {}, "up to 1e30"),
    ],
)
def test_a_mistake_is_named(lexicons, options, message):
    with pytest.raises((OptionError, InputError), match=message):
        lexspace.embed(*lexicons, **options)


def test_too_few_links_to_hold_out():
    table = lexspace.hold_out(RING, methods=["katz"])
    assert [row["mrr_error"] for row in table.to_dicts()] == [None] * 4
    assert "too few" in table.notes[0]
    with pytest.raises(InputError, match="no link that can be held out"):
        lexspace.hold_out(lexspace.load_lexicon(RING, relation="antonym"))
