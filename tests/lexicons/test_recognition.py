"""A file is read only when a reader knows it."""

import argparse
import contextlib
import json
import sysconfig
from pathlib import Path

import numpy as np
import pytest

import lexspace
from lexspace import InputError, LexspaceError

LETTER = """Dear colleagues, the spring meeting has moved to the small hall.
Please bring your slides on a stick, since the network is down.
Lunch will be served at noon in the garden.
"""
OTHERS = [
    (LETTER, "prose"),
    (LETTER.lower().replace(",", "").replace(".", ""), "prose"),
    ("Der Hund schläft unter dem Tisch\nund die Katze ist nicht zu Hause\n", "prose"),
    ("Kokous alkaa huomenna aamulla.\nTuokaa omat kahvit mukaan, kiitos.\n", "prose"),
    ("Roses are red,\nviolets are blue,\nsugar is sweet,\nand so are you.\n", "prose"),
    ("Hello there, friend.\nSee you soon, Ann.\n", "prose"),
    ("model:\n  name: tiny\n  layers: 4\n", "configuration"),
    ("name: tiny\nlayers: 4\nrate: 0.1\n", "configuration"),
    ("[tool]\nname = tiny\nlayers = 4\n", "configuration"),
    ("name = tiny\nkind = small\nmode = fast\n", "configuration"),
    ("NAME=tiny\nPATH=a,b\nMODE=fast\n", "configuration"),
    ("numpy >= 2.0\nscipy >= 1.14\nrich >= 13\n", "configuration"),
    ("from os import path\n", "source code"),
    ("int a;\nint b;\nlong c;\n", "source code"),
    ("$map = [\n  'a' => 'b',\n  'c' => 'd',\n];\n", "not a format"),
    ("#!/bin/sh\nmake all\nmake test\n", "source code"),
    ("<SYNSET><ID>1</ID></SYNSET>\n<SYNSET><ID>2</ID></SYNSET>\n", "root element <SYNSET>"),
    ('<?xml version="1.0"?>\n<!-- a b -->\n<gexf xmlns="x"/>\n', "root element <gexf>"),
    ("digraph trees {\n  oak -> elm\n}\n", "Graphviz"),
    ('["oak", "elm",\n "ash", "yew"]\n', "JSON"),
    ("- oak elm\n- ash yew\n- fir pine\n", "not a format"),
    ("oak: " + ", ".join("bcdfghjklmnpq") + "\n", "configuration"),
    ("oak -> " + " ".join("bcdfghjklmnpq") + "\n", "not a format"),
    ("dog\nice cream\ntea\n", "a list of words"),
    ("Ann Lee\nBo van Dijk\nCy Young\nDi Marco\n", "not a format"),
    ("oak elm 0.9 ash 0.5\nelm oak 0.9\nash oak 0.5 yew 0.1 fir 0.2\n", "neither a table"),
    ("2027-01-04 05:00:01 INFO started\n2027-01-04 05:00:02 WARN disk nearly full\n", "not a f"),
    ("Id,Label\n0,oak\n1,elm\n", "a table of nodes"),
    ("3\noak\t0\nelm\t1\nash\t2\n", "names and their numbers"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0", "binary data"),
]
KNOWN = [
    ("oak elm\nelm ash\n", "edges"),
    ("oak\telm", "edges"),
    ("1 2\n2 3\n3 1\n", "edges"),
    ("HP:01 HP:02\nHP:02 HP:03\n", "edges"),
    ("http://x.org/a\thttp://x.org/b\nhttp://x.org/b\thttp://x.org/c\n", "edges"),
    ("C# F#\nC++ C\n.NET C#\n#1 first\n", "edges"),
    ("bank (river)\tshore\nSt. Louis\tcity\nrock 'n' roll\tmusic\n", "edges"),
    ("the a\nof from\nin at\nhe she\n", "edges"),
    ("oak is_a tree\nelm is_a tree\nbark part_of tree\n", "edges"),
    ("oak\tis a\ttree\nelm\tis a\ttree\n", "edges"),
    ("oak,is a,tree\nelm,is a,tree\nash,is a,tree\n", "edges"),
    ("कुत्ता जानवर\n狗 动物\n", "edges"),
    ("% made by hand, twice\n% 2 3 3\n1 2 5\n2 3 1\n", "edges"),
    ("car auto automobile\nsofa couch divan\n", "neighbors"),
    ("car auto\ncar van truck\n", "neighbors"),
    ("Auto Wagen Fahrzeug\nHaus Gebäude Heim Bau\nWald Forst\n", "neighbors"),
    ("fawn crawl\n360.00 360\n1,800 1800 1.8 1-800\nre-booting restart reboot\n", "neighbors"),
    ("in at on to\nat in on to\non in at to\nto in at on\n", "neighbors"),
    ("arm head tail leg paw\nleg head tail arm paw\npaw head tail arm leg\n", "neighbors"),
    ("0 1 2 3\n1 2\n2 3\n3\n", "neighbors"),
    ("sofa => sofa|1.0, couch|0.9\nlamp, light|0.8\n", "solr"),
    ("USA, United States of America, the States\nTV, television\n", "solr"),
]


@pytest.mark.parametrize(("text", "looks_like"), OTHERS)
def test_what_is_no_lexicon_is_described(read, text, looks_like):
    with pytest.raises(InputError, match=f"{looks_like}.*format="):
        read(text)


@pytest.mark.parametrize(("text", "format"), KNOWN)
def test_plain_lexicons_need_no_option(read, text, format):
    assert read(text).report.format == format


def test_an_ending_of_code_rules_a_file_out_unless_the_format_is_given(read):
    with pytest.raises(InputError, match="source code"):
        read("import os\nimport re\n", "a.py")
    assert read("import os\nimport re\n", "a.py", format="edges").words == ["import", "os", "re"]


def test_a_wrong_encoding_is_named(read):
    for encoding in ("utf-16", "cp1252"):
        with pytest.raises(InputError, match="encoding="):
            read("chêne forêt\nété hiver\n".encode(encoding))


@pytest.mark.slow
def test_installed_code_and_prose_are_refused_whatever_their_names(write):
    numpy = Path(np.__file__).parent
    files = [
        *sorted(Path(argparse.__file__).parent.glob("[a-c]*.py")),
        *Path(json.__file__).parent.glob("*.py"),
        *sorted(numpy.glob("_core/include/numpy/*.h")),
        *sorted(numpy.glob("*/__init__.pyi")),
    ]
    for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE*"):
        files += sorted(Path(sysconfig.get_path("purelib")).glob(f"*.dist-info/{name}"))[:10]
    assert len(files) > 50
    accepted = []
    for file in files:
        with contextlib.suppress(LexspaceError):
            lexspace.inspect(write(file.read_bytes()))
            accepted.append(file)
    assert accepted == []


@pytest.mark.parametrize("size", [10, 100, None])
@pytest.mark.parametrize("file", ["ppdb-xl.txt", "framenet.txt"])
def test_retrofitting_lexicons_and_their_excerpts(catalog_folder, read, file, size):
    lines = (catalog_folder / file).read_text("utf-8").splitlines(keepends=True)
    for start in range(0, 10_000, 1_000) if size else [0]:
        assert read("".join(lines[start:][:size])).report.format == "neighbors"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("source,target,weight\n\noak,elm,0\nelm,ash,0\n", {}, "line 3: .*is 'oak,elm,0'"),
        ("source,target\noak,#REF!\n", {}, "line 2: .*is 'oak,#REF!'"),
        ("# words\noak\nelm\n", {"format": "neighbors"}, "line 2: .*is 'oak'"),
    ],
)
def test_a_file_with_no_usable_row_shows_its_first(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)
