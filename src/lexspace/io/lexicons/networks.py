"""What the readers of graph files share: nodes and edges with attributes become an edge list."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import polars as pl

from lexspace.core.lexicon import Lexicon
from lexspace.io.lexicons.edge_list import read_sheet
from lexspace.io.lexicons.headings import WEIGHT
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.tables import frame_table
from lexspace.runtime.errors import InputError

Attributes = dict[str, str]

MAX_ATTRIBUTES = 200
_NAMES = ("label", "name", "word", "lemma")


def read_network(
    format: str,
    path: Path,
    options: ReadOptions,
    nodes: Mapping[str, Attributes],
    edges: Sequence[Attributes],
) -> Lexicon:
    """`nodes` are by ID. An edge has `source` and `target`, which are IDs, and `directed`."""
    keys = dict.fromkeys(["source", "target", *(key for edge in edges for key in edge)])
    check_attributes(len(keys), path)
    columns = {key: pl.Series([edge.get(key) for edge in edges], dtype=pl.String) for key in keys}
    names, note = _names(nodes)
    for end in ("source", "target"):
        named = columns[end].replace_strict(names, default=None, return_dtype=pl.String)
        if named.has_nulls():
            at = named.is_null().arg_true()[0]
            node = columns[end][at] or ""
            problem = f"the {end} {node!r} of edge {at + 1:,} is not among the nodes"
            raise InputError(f"{problem}: add the node, or remove the edge", path)
        columns[end] = named
    lexicon = read_rows(format, path, options, pl.DataFrame(columns), list(names.values()))
    return with_note(lexicon, note)


def read_rows(
    format: str,
    path: Path,
    options: ReadOptions,
    rows: pl.DataFrame,
    words: list[str] | None = None,
) -> Lexicon:
    """Read `source`, `target` and other attributes; `line`, if it holds numbers, places errors.

    An edge without a weight weighs 1.
    """
    if rows.is_empty():
        raise InputError(f"read as {format}, it holds no edges", path)
    lines = rows["line"] if rows.schema.get("line", pl.String).is_integer() else None
    rows = rows if lines is None else rows.drop("line")
    rows = rows.select(each for each in rows if each.count())
    rows = rows.with_columns(each.fill_null("1") for each in rows if _is_weight(each))
    with _placing(path, lines):
        return read_sheet(frame_table(rows, str(path)), options, words, format)


def check_attributes(count: int, path: Path) -> None:
    if count > MAX_ATTRIBUTES:
        problem = f"its edges have more than the limit of {MAX_ATTRIBUTES} different attributes"
        raise InputError(f"{problem}: export it with fewer", path)


def with_note(lexicon: Lexicon, note: str) -> Lexicon:
    return replace(lexicon, report=replace(lexicon.report, notes=(*lexicon.report.notes, note)))


def _is_weight(column: pl.Series) -> bool:
    return column.name.lower() in WEIGHT and column.dtype == pl.String


def _names(nodes: Mapping[str, Attributes]) -> tuple[dict[str, str], str]:
    """Each node's word, and a note on where it is from. A label that many share is a class."""
    for key in _NAMES:
        labels = {node: label for node, has in nodes.items() if (label := has.get(key, "").strip())}
        distinct = len(set(labels.values()))
        if 2 * len(labels) >= len(nodes) and 2 * distinct > len(labels):
            shared = f", and {len(labels) - distinct:,} merged with one of the same {key}"
            note = f"nodes are named by their {key}{shared * (distinct < len(labels))}"
            return {node: labels.get(node, node) for node in nodes}, note
    return {node: node.strip() for node in nodes}, "nodes are named by their ID"


@contextmanager
def _placing(path: Path, lines: pl.Series | None) -> Iterator[None]:
    """Turn a row's number in an error into its line, or else into the edge's number."""
    try:
        yield
    except InputError as error:
        if error.line is None:
            raise
        if lines is None:
            raise InputError(f"in edge {error.line:,}, {error.problem}", path) from error
        raise InputError(error.problem, path, lines[error.line - 1]) from error
