"""Graphs whose nodes are numbers: Matrix Market, KONECT and OpenKE."""

import io
import re
from pathlib import Path

import polars as pl

from lexspace.core.lexicon import Lexicon
from lexspace.io.input import text_blocks
from lexspace.io.lexicons.bulk import fields_of, line_blocks
from lexspace.io.lexicons.networks import read_rows, with_note
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.tables import Sheet
from lexspace.runtime.errors import InputError

_BANNER = r"\A\s*%%?(?i:MatrixMarket)"
_KONECT = r"\A\s*% *(sym|asym|bip)\b"
_KONECT_ROW = r"^\s*(?<source>\d+)\s+(?<target>\d+)(?:\s+(?<weight>\S+)(?:\s+\S+)?)?\s*$"
_TRIPLE = r"^\s*(?<source>\d+)\s+(?<target>\d+)\s+(?<relation>\d+)\s*$"
_NAME = r"^(?<name>.*\S)\s+(?<number>\d+)\s*$"


def read_matrix_market(path: Path, options: ReadOptions) -> Lexicon:
    """Entry (i, j) is the weight from i to j. Unless the matrix is symmetric, it holds one way."""
    from scipy.io import mminfo, mmread
    from scipy.sparse import coo_array

    text = "".join(block for _, block in text_blocks(path, options["encoding"]))
    content = re.sub(_BANNER, "%%MatrixMarket", text[:99]).encode() + text[99:].encode()
    try:
        height, width, count, _, field, symmetry = mminfo(io.BytesIO(content))
        if height != width or field == "complex":
            problem = f"a graph's matrix is square and real, not {field} {height:,} x {width:,}"
            raise InputError(f"{problem}: export an edge list with names for rows and columns")
        if count > len(content):
            raise InputError(f"it declares {count:,} entries, and holds fewer: is it cut?")
        matrix = coo_array(mmread(io.BytesIO(content), spmatrix=False))
    except InputError as error:
        raise InputError(error.problem, path) from error
    except (ValueError, OverflowError) as error:
        raise InputError(f"it is not whole Matrix Market ({error}): is it cut?", path) from error
    rows = pl.DataFrame({"source": matrix.row + 1, "target": matrix.col + 1, "weight": matrix.data})
    if symmetry != "general":
        rows = rows.filter(pl.col("source") >= pl.col("target"))
    rows = rows.drop("weight") if field == "pattern" else rows
    return read_rows("mtx", path, options, rows.with_columns(directed=symmetry == "general"))


def read_konect(path: Path, options: ReadOptions) -> Lexicon:
    """Rows are two nodes, then perhaps a weight and a time. A bipartite graph's sides, which are
    each numbered from 1, become `left 1` and `right 1`."""
    lines = pl.concat(line_blocks(path, options["encoding"]))
    stated = re.match(_KONECT, lines["text"][0]) if len(lines) else None
    shape = stated[1] if stated else "sym"
    lines = lines.remove(pl.col("text").str.contains(r"^\s*%"))
    rows = fields_of(path, lines, _KONECT_ROW, "two node numbers, then perhaps a weight and a time")
    if shape == "bip":
        rows = rows.with_columns(source="left " + rows["source"], target="right " + rows["target"])
    return read_rows("konect", path, options, rows.with_columns(directed=shape == "asym"))


def read_openke(path: Path, options: ReadOptions) -> Lexicon:
    """Rows are a head, a tail and a relation. Names come from `entity2id.txt` and
    `relation2id.txt`, where those lie beside the file."""
    rows = _counted_rows(path, options, _TRIPLE, "the numbers of a head, a tail and a relation")
    notes = []
    for file, columns in (
        ("entity2id.txt", ["source", "target"]),
        ("relation2id.txt", ["relation"]),
    ):
        if not (listing := path.with_name(file)).is_file():
            notes.append(f"there is no {file} beside it to give names")
            continue
        names = _counted_rows(listing, options, _NAME, "a name and its number").unique("number")
        for column in columns:
            named = rows[column].replace_strict(names["number"], names["name"], default=None)
            if named.has_nulls():
                raise Sheet(path, 0).error_at(rows, named.is_null(), column, f"{file} lacks {{}}")
            rows = rows.with_columns(named)
        notes.append(f"names from {file}")
    return with_note(read_rows("openke", path, options, rows), "; ".join(notes))


def is_matrix_market(sample: Sample) -> bool:
    return sample.shows(_BANNER)


def is_konect(sample: Sample) -> bool:
    return sample.shows(_KONECT)


def is_openke(sample: Sample) -> bool:
    rows = [line.split() for line in sample.lines[:100]]
    is_counted = len(rows) > 1 and len(rows[0]) == 1
    is_named = bool(rows) and bool(
        re.fullmatch(r"(?:train|valid|test|triple)2id\.txt", sample.name)
    )
    if not (is_counted or is_named) or not all(cell.isdecimal() for row in rows for cell in row):
        return False
    return all(len(row) == 3 for row in rows[is_counted:])


def _counted_rows(path: Path, options: ReadOptions, pattern: str, expected: str) -> pl.DataFrame:
    """The rows below a first line that may count them."""
    lines = pl.concat(line_blocks(path, options["encoding"]))
    lines = lines.remove(pl.col("text").str.starts_with("# "))
    if len(lines) and re.fullmatch(r"\d{1,18}", count := lines["text"][0].strip()):
        lines = lines[1:]
        if len(lines) != int(count):
            problem = f"its first line counts {int(count):,} rows, but {len(lines):,} follow"
            raise InputError(f"{problem}: is it cut? If not, correct the count", path)
    return fields_of(path, lines, pattern, expected)
