"""Recognising a lexicon's format from its first lines, and where they are unclear, its name."""

import re
from collections import Counter
from pathlib import Path

from lexspace.io.input import locate, plain_name
from lexspace.io.lexicons import norms
from lexspace.io.lexicons.edge_list import open_edge_list
from lexspace.io.lexicons.formats import LEXICON_FORMATS
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.roles import by_content
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.wordnet import holds_wordnet
from lexspace.io.tables import Sheet
from lexspace.io.tables.workbook import is_workbook
from lexspace.io.vectors.load import holds_vectors
from lexspace.runtime.errors import InputError
from lexspace.runtime.imports import resolve
from lexspace.runtime.messages import option

_NOT_READ = {
    r"\A\s*(?i:<!doctype html|<html)(?![\s\S]*CUE, )": "a web page: download the raw file",
    r"\Aversion https://git-lfs": "a Git LFS pointer: run git lfs pull",
    r"\A\s*<\?xml": "XML, but neither WN-LMF nor RDF: export it as one of those",
    r'\A\s*(?:\{\s*"|\[\s*[\[{])': "JSON: export an edge list, or pass its pairs from Python",
    r"\A  1 This software and database": "one file of a WordNet database: give its folder",
}
_TABLE_ENDINGS = (".csv", ".tsv", ".tab")
_ROWS_ABOVE = 5


def detect_format(path: Path, options: ReadOptions) -> str:
    file, member = locate(path)
    if file.is_dir() or (member is None and holds_wordnet(file)):
        return "wordnet"
    if not is_workbook(path) and holds_vectors(path) and not options["columns"]:
        raise InputError(
            f"this holds vectors, not a lexicon; if not, give {option('format')}", path
        )
    sample = Sample(path, options)
    for name, format in LEXICON_FORMATS.items():
        if format.recognise and resolve(format.recognise, __package__)(sample):
            return name
    if is_workbook(path):
        return _table_format(path, options)
    start = sample.text
    for sign, problem in _NOT_READ.items():
        if re.search(sign, start):
            raise InputError(f"this is {problem}", path)
    name = plain_name(path)
    if options["columns"] or options["header"] or name.endswith(_TABLE_ENDINGS):
        return _table_format(path, options)
    lines = [line for line in start.split("\n")[:-1] or [start] if re.match(r"\s*[^#\s]", line)]
    if any(" => " in line for line in lines) or 2 * start.count("=>") > len(lines):
        return "solr"
    return _text_format(open_edge_list(path, options), lines, name)


def _table_format(path: Path, options: ReadOptions) -> str:
    return (
        "edges" if options["columns"] else norms.format_of(open_edge_list(path, options)) or "edges"
    )


def _text_format(sheet: Sheet, lines: list[str], name: str) -> str:
    """A table has a header, or rows of one length; else each line is a list of words."""
    assert sheet.dialect
    delimiter = sheet.dialect.delimiter
    commas = 2 * sum("," in line for line in lines) > len(lines)
    lists = "solr" if commas and delimiter != "\t" else "neighbors"
    lengths = [len(sheet.dialect.split(line + "\n")[0]) for line in lines] or [0]
    usual = Counter(reversed(lengths)).most_common(1)[0][0]
    ragged = any(length != usual for length in lengths[min(_ROWS_ABOVE, len(lengths) // 3) :])
    if sheet.header and (delimiter != " " or not ragged):
        return norms.format_of(sheet) or "edges"
    if lists == "solr" and (
        "synonym" in name or any("\\," in line or "=>" in line for line in lines)
    ):
        return lists
    if delimiter in ";|" or (sheet.number_columns and by_content(sheet) and usual > 2):
        return "edges"
    is_pairs = usual == 2 and not (ragged or max(lengths) > 2)
    return "edges" if is_pairs or (usual > 2 and not ragged and by_content(sheet)) else lists
