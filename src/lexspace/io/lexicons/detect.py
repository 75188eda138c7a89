"""Recognising a lexicon's format. A file that no reader knows is refused."""

from pathlib import Path

import polars as pl

from lexspace.io.input import locate, text_blocks
from lexspace.io.lexicons import unknown
from lexspace.io.lexicons.formats import LEXICON_FORMATS
from lexspace.io.lexicons.headings import HEADINGS
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.wordnet import holds_wordnet
from lexspace.io.tables.delimited import SAMPLE_BYTES
from lexspace.io.tables.workbook import is_workbook
from lexspace.io.vectors.load import holds_vectors
from lexspace.runtime.errors import InputError
from lexspace.runtime.imports import resolve
from lexspace.runtime.messages import option


def detect_format(path: Path, options: ReadOptions) -> str:
    file, member = locate(path)
    if file.is_dir() or (member is None and holds_wordnet(file)):
        return "wordnet"
    if not is_workbook(path) and holds_vectors(path) and not options["columns"]:
        raise InputError(
            f"this holds vectors, not a lexicon; if not, give {option('format')}", path
        )
    sample = Sample(path, options)
    looks_like = "" if options["columns"] else unknown.ruled_out(sample)
    for name, format in LEXICON_FORMATS.items():
        if not looks_like and format.recognise and resolve(format.recognise, __package__)(sample):
            return name
    if not sample.text.strip():
        raise InputError("it is empty", path)
    if not looks_like and not sample.root:
        next(text_blocks(path, options["encoding"], SAMPLE_BYTES), None)  # refuses other encodings
    raise InputError(
        "this is not a format that we know. "
        f"It looks like {looks_like or unknown.describe(sample)}. "
        f"If it is a lexicon, name its format, as in {option('format', 'edges')} or neighbors",
        path,
    )


def first_row(path: Path, options: ReadOptions) -> tuple[int | None, str]:
    """The line of the first row below any title and header, and the row in quotes."""
    try:
        sheet = Sample(path, options).table(*HEADINGS)
        rows = next(sheet.records({"first": 0})).filter(role="data") if sheet else pl.DataFrame()
    except InputError:
        return None, ""
    if not sheet or rows.is_empty():
        return None, ""
    text = rows["text"][0] if sheet.dialect else ", ".join(sheet.sample[0] if sheet.sample else ())
    return rows["line"][0], repr(text[:80])
