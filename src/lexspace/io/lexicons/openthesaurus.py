"""OpenThesaurus text: a set of synonyms a line, split by semicolons."""

import re
from pathlib import Path

import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.io.lexicons.bulk import keep, line_blocks
from lexspace.io.lexicons.names import known_kind
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.synonym_sets import NOTE, build_sets, parse_terms

_TERM = r"(?:\([^()]{0,200}\)|[^;])+"  # a note may hold a semicolon
_COMMENT = r'^\s*"?#(?:[^;]|$)'  # `#;hash` is a set
_WORDS = re.compile(r"(?=.*[^\W\d])[^=(){}<>\[\]|\t,:_*$%@\\]{1,60}")


def read_openthesaurus(path: Path, options: ReadOptions) -> Lexicon:
    builder, text = LexiconBuilder("openthesaurus", options["language"]), pl.col("text")
    rows = pl.concat(line_blocks(path, options["encoding"])).filter(text.str.contains(r"[^;\s]"))
    rows = keep(rows, ~text.str.contains(_COMMENT), builder.skipped, "comment")
    terms = rows.with_columns(text.str.extract_all(_TERM)).explode("text")
    unquoted = text.str.extract(r'^\s*"((?:[^"]|"")*)"\s*$').str.replace_all('""', '"')
    parsed = parse_terms(terms.select(pl.coalesce(unquoted, text)).to_series())
    return build_sets(builder, terms.select("line").hstack(parsed), len(rows))


def is_openthesaurus(sample: Sample) -> bool:
    """Lines of words between semicolons: so named, or else too uneven to be a table."""
    lines = [line.rstrip("; ") for line in sample.lines[:500] if line.strip("; ")]
    sets = [line for line in lines if ";" in line]
    if sample.options["columns"] or sample.options["header"] or len(sets) <= 0.7 * len(lines):
        return False
    rows = [[cell.strip(' "') for cell in re.sub(NOTE, "", line).split(";")] for line in sets]
    if sum(all(map(_WORDS.fullmatch, row)) for row in rows) < 0.8 * len(rows):
        return False
    if "openthesaurus" in sample.name or sample.shows(r"(?i)^#.*openthesaurus"):
        return True
    widths = set(map(len, rows))
    if len(widths) < 2 or (max(widths) < 4 and not any(re.search(NOTE, line) for line in sets)):
        return False
    # In a table, some column names relations, or holds a few values again and again.
    for column in ([row[at] for row in rows if len(row) > at] for at in range(min(max(widths), 4))):
        relations = sum(known_kind(cell) is not None for cell in column)
        if 2 * relations > len(column) or 2 * len(set(column)) <= len(column):
            return False
    table = sample.table()
    return table is None or table.header is None
