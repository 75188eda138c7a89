"""Pajek networks, the form in which the Edinburgh Associative Thesaurus is published."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.relations import UNSTATED
from lexspace.io.input import text_blocks
from lexspace.io.lexicons.bulk import fields_of, keep, with_weights
from lexspace.io.lexicons.names import named_relation
from lexspace.io.lexicons.norms import response
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.tables import Sheet
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import InputError

_SECTION = re.compile(r"^[ \t]*\*(\w+)(.*)\n", re.MULTILINE)
_VERTEX = r'^\s*(?<number>\d+)(?:\s+(?:"(?<quoted>[^"]*)"|(?<bare>\S+)))?'
_LINK = r"^\s*(?<head>\d+)\s+(?<tail>\d+)(?:\s+(?<weight>[-+.\d]\S*|(?i:nan|inf)\b))?(?:\s|$)"


def read_pajek(path: Path, options: ReadOptions) -> Lexicon:
    """Read `*Vertices`, `*Arcs` and `*Edges`. A vertex without a line is named by its number.

    EAT's arcs are first responses, with counts.
    """
    builder, sheet = LexiconBuilder("pajek", options["language"]), Sheet(path, 0)
    vertices, links, is_eat, count = [], [], False, 0
    for section, heading, rows in _sections(path, options["encoding"]):
        if section == "network":
            is_eat = is_eat or bool(re.match(r"\s*EAT(?![A-Z]{3})", heading))
        elif section == "vertices":
            count = int(found[0]) if (found := re.search(r"\d{1,12}", heading)) else 0
            vertices.append(fields_of(path, rows, _VERTEX, 'a vertex, such as 1 "word"'))
        elif section in ("arcs", "edges"):
            rows = fields_of(path, rows, _LINK, "two vertex numbers and an optional weight")
            links.append((section, heading, rows.with_columns(pl.col("weight").fill_null("1"))))
        elif len(rows):
            problem = f"we read *Vertices, *Arcs and *Edges, not *{section}: export it with those"
            raise InputError(problem if section else "this is not Pajek", path, rows["line"][0])
    if not vertices:
        raise InputError("it lists no *Vertices", path)
    builder.language = "en" if is_eat else options["language"]
    listed = pl.concat(vertices)
    if len(listed) < count:
        ends = [rows[end] for *_, rows in links for end in ("head", "tail")]
        used = pl.concat([listed["number"], *ends]).unique().cast(pl.Int64, strict=False)
        unlisted = used.filter(used.is_between(1, count)).sort().cast(pl.String)
        listed = pl.concat([listed, unlisted.to_frame()], how="diagonal")
    numbers, nodes = _add_vertices(builder, listed, is_eat)
    for section, heading, rows in links:
        linked = {end: _nodes(sheet, rows, end, numbers, nodes) for end in ("head", "tail")}
        rows = with_weights(sheet, rows.with_columns(**linked), builder.skipped)
        rows = keep(rows, pl.min_horizontal("head", "tail") >= 0, builder.skipped, "empty label")
        one_way = section == "arcs" if options["directed"] is None else options["directed"]
        stated = re.search(r'"(.+)"', heading)
        name = stated[1] if stated else options["pairs_are"] or UNSTATED.name
        relation = response("R1") if is_eat else named_relation(name, one_way, as_given=True)
        heads, tails, weights = (rows[key].to_numpy() for key in ("head", "tail", "weight"))
        builder.link_many(Edges.of(heads, tails, builder.relation_id(relation), weights))
    return builder.build(repeats="sum")


def _sections(path: Path, encoding: str) -> Iterator[tuple[str, str, pl.DataFrame]]:
    """Runs of lines, without comments, each with its section's name and heading."""
    section = heading = ""
    for line, block in text_blocks(path, encoding):
        parts = _SECTION.split(block)
        for at in range(0, len(parts), 3):
            if at:
                section, heading, line = parts[at - 2].lower(), parts[at - 1], line + 1
            rows = pl.DataFrame({"text": parts[at].split("\n")}).with_row_index("line", line)
            yield section, heading, rows.filter(pl.col("text").str.contains(r"^\s*[^%\s]"))
            line += len(rows) - 1


def _add_vertices(
    builder: LexiconBuilder, rows: pl.DataFrame, lower: bool
) -> tuple[pl.Series, Ints]:
    """The vertices' numbers and their nodes; -1 for an empty label."""
    rows = rows.unique("number", keep="first", maintain_order=True)
    written = rows.select(pl.coalesce("quoted", "bare", "number")).to_series()
    labels = [html.unescape(label).strip() for label in written]
    if lower:
        labels = [label.lower() for label in labels]
    nodes = np.full(len(labels), -1, np.int32)
    nodes[[bool(label) for label in labels]] = builder.words(filter(None, labels))
    return rows["number"], nodes


def _nodes(
    sheet: Sheet, rows: pl.DataFrame, end: str, numbers: pl.Series, nodes: Ints
) -> pl.Series:
    found = rows[end].replace_strict(numbers, pl.Series(nodes), default=None)
    if found.has_nulls():
        raise sheet.error_at(rows, found.is_null(), end, "vertex {} is not among the *Vertices")
    return found


def is_pajek(sample: Sample) -> bool:
    return sample.shows(r"^[ \t]*\*(?i:vertices)[ \t]+\d")
