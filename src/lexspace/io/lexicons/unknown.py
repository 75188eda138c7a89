"""Saying what a file looks like, when it is no lexicon that we read."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from lexspace.io.lexicons.sample import Sample
from lexspace.text.english import FUNCTION_WORDS

_ENDINGS = {
    "source code": "py pyi pyx pxd c h cc cpp hpp cu cuh f f90 js ts java go rs rb php pl r m sh "
    "bat ps1 sql cmake css",
    "configuration": "yaml yml toml ini cfg conf properties mplstyle pth",
    "a document": "md rst tex",
}
# Control codes, unless the file starts with the byte-order mark of UTF-16.
_BINARY = re.compile(r"(?!\ufffd{2}[^\0]{0,99}\0).{0,999}?(?:\0[\1-\10]|[\1-\10]\0)", re.DOTALL)
_SIGNATURES = {
    r"\A\s*(?i:<!doctype html|<html)": "a web page: download the raw file",
    r"\A#!/|^#(?:include [<\"]|ifndef \w+$|pragma once)|^from [\w.]+ c?import ": "source code",
    r'(?i)\A"?id"?[,;\t]"?(?:label|name)"?(?:[,;\t](?!.*(?:source|from|head|word|onym)).*)?$': (
        "a table of nodes: give the table of edges"
    ),
    r"^@(?i:attribute)\s": "an ARFF data set: export an edge list",
    r"\Aversion https://git-lfs": "a Git LFS pointer: run git lfs pull",
    r'\A\s*(?:\{\s*["}]|\[\s*(?:[\[{]|"[^"]*"\s*,\s*"))': "JSON: export an edge list, or pass "
    "its pairs from Python",
    r"\A  1 This software and database": "one file of a WordNet database: give its folder",
    r"\A\s*(?:strict )?(?:di)?graph\b[^\n{]*\s*\{": "a Graphviz file: convert it with gv2gml",
    r"\A\d+\n\S+\s0\n\S+\s1\n\S+\s2$": "a list of names and their numbers: give the edges",
    r"\A: \S+\n": "analogy questions, which are for evaluating",
}
# What a quarter of the lines show.
_LINES = {
    "source code": r"^\s*(?:import|from|def|class|return|include|using|function|if|for) .*[^.]$"
    r"|[;{}]\s*$|\w\(.*\)",
    "configuration": r"^\s*(?:\[.+\]\s*$|(?:- )?[\w.-]+\s*(?:[=<>]|:(?:\s|$)))",
}
_FULL_STOP = re.compile(r"[^\W\d]{3}[.!?](?: |$)|[\u3002\uff01\uff1f]")
_OTHER_FUNCTION_WORDS = """
    der die das und ist nicht ein eine zu den mit von auf im le la les de des du et est une que
    qui dans pour pas el los las y en un una por con del il di che non per o os não um uma do da
    het een van dat niet och att är på się nie w и в не на что
    """
_FUNCTION_WORDS = {*FUNCTION_WORDS, *_OTHER_FUNCTION_WORDS.split()} - {*"aestgwoyi", "van", "one"}


def ruled_out(sample: Sample) -> str:
    """What the file is, if its bytes or its ending show that no reader need try it; else ""."""
    if _BINARY.match(sample.text):
        return "binary data"
    is_konect = sample.name.startswith("out.")
    ending = "" if is_konect else PurePath(sample.name).suffix[1:]
    return next((what for what, endings in _ENDINGS.items() if ending in endings.split()), "")


def by_signature(sample: Sample) -> str:
    """What the file is, if it has the signature of something that we do not read; else ""."""
    xml = f"XML that we do not read, with the root element <{sample.root}>: export an edge list"
    found = (what for sign, what in _SIGNATURES.items() if sample.shows(sign))
    return next(found, xml if sample.root else "")


def describe(sample: Sample) -> str:
    """What a file that no reader knows looks like, and perhaps what to do."""
    if found := by_signature(sample):
        return found
    lines = sample.lines[:500]
    if not lines:
        return "nothing but comments"
    for what, sign in _LINES.items():
        if 4 * sum(bool(re.search(sign, line[:300])) for line in lines) > len(lines):
            return what
    if reads_as_prose(lines):
        return "prose"
    if 2 * sum(len(line.split()) == 1 for line in lines) > len(lines):
        return "a list of words, with no links"
    return "neither a table of words nor lists of them"


def end_sentences(lines: Sequence[str]) -> bool:
    """Whether more lines have a full stop than abbreviations would explain."""
    return 3 * sum(bool(_FULL_STOP.search(line)) for line in lines) > len(lines) + 1


def reads_as_prose(lines: Sequence[str]) -> bool:
    """Whether lines have the marks of sentences: function words, repeats, capitals, full stops."""
    rows = [words for line in lines if len(words := line.split()) > 1]
    words = [word.lower().strip(".,") for row in rows for word in row]
    if sum(word in _FUNCTION_WORDS for word in words) > 0.15 * len(words) + 1:
        return True
    repeats = sum(len(set(row[1:])) < len(row) - 1 for row in rows if len(row) > 4)
    capitals = sum(row[0].istitle() and "".join(row[1:]).islower() for row in rows if len(row) > 2)
    return end_sentences(lines) or 5 * repeats > len(rows) + 4 or 2 * capitals > len(rows) + 1
