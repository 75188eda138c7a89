"""Association norms in tables: Small World of Words, USF and LWOW. Weights are counts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import Kind, Relation
from lexspace.io.lexicons.bulk import EdgeColumns, keep, with_both_ends, with_weights
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.options import ENCODING
from lexspace.io.tables import Sheet, open_table
from lexspace.runtime.errors import InputError


class _Edition(NamedTuple):
    heading: str  # of the responses, with {} for the position
    language: str = ""
    missing: tuple[str, ...] = ()


# Corrected responses come first, since the German file also has the raw ones.
_EDITIONS = (
    _Edition("response_corrected_{}", "de"),
    _Edition("R{}"),
    _Edition("asso{}", "nl", ("x",)),
    _Edition("response{}"),
)
_NO_RESPONSE = {
    "No more responses": "en",
    "Unknown word": "en",
    "No más respuestas": "es",
    "No conozco la palabra": "es",
    "#Missing": "zh",
    "#Unknown": "zh",
    "<noMoreReplies>": "sl",
    "<unknownWord>": "sl",
}
_RELEASES = {"EN": "en", "RP": "es", "ES": "es", "ZH": "zh", "NL": "nl", "DE": "de", "SL": "sl"}
_COUNTS = {"R123": "R123", "R1": "R1", "R2": "R2", "R3": "R3", "count": "R1", "frequency": "R1"}
HEADINGS = ("cue", "response", "#P", *(edition.heading.format(1) for edition in _EDITIONS))


def response(name: str) -> Relation:
    return Relation(name, Kind.ASSOCIATION, one_way=True)


def format_of(sheet: Sheet) -> str | None:
    """`swow` or `usf`, if the table has their headings."""
    if not sheet.named("cue"):
        return None
    if sheet.named("target") and "#P" in (sheet.header or ()):
        return "usf"
    counted = sheet.named("response") and (sheet.named(*_COUNTS) or not sheet.named("weight"))
    return "swow" if _edition(sheet) or (counted and not _only_strengths(sheet)) else None


def read_swow(path: Path, options: ReadOptions) -> Lexicon:
    """Read trials (a cue and its responses) or strengths (a cue, a response and a count)."""
    sheet = _open(path, options, options["encoding"])
    if format_of(sheet) != "swow":
        raise InputError(
            "SWOW needs the columns cue and R1, or cue, response and R123; " + sheet.describe(),
            path,
        )
    builder, edges = LexiconBuilder("swow"), EdgeColumns()
    if sheet.named("response") and sheet.named(*_COUNTS):
        if sheet.dialect and sheet.dialect.delimiter == "\t" and not _quotes_heading(sheet):
            sheet = _open(path, options, options["encoding"], quoting=False)
        language = _read_strengths(sheet, builder, edges)
    else:
        language = _read_trials(sheet, builder, edges)
    release = re.search(r"SWOW[-_]?([A-Z]{2})(?![A-Z])", path.name.upper())
    builder.language = options["language"] or _RELEASES.get(release[1] if release else "", language)
    edges.move_to(builder, response)
    return builder.build(repeats="sum")


def read_usf(paths: Sequence[Path], options: ReadOptions) -> Lexicon:
    """Read the pages of the USF norms' appendix A, or a table with their headings."""
    builder, edges = LexiconBuilder("usf", "en"), EdgeColumns()
    sizes: dict[str, float] = {}
    for path in paths:
        # Only columns that we do not need hold anything but ASCII.
        encoding = "latin-1" if options["encoding"] == ENCODING else options["encoding"]
        sheet = _open(path, options, encoding)
        wanted = {"head": "cue", "tail": "target", "weight": "#P"}
        wanted |= {"size": "#G"} if "#G" in (sheet.header or ()) else {}
        rows = sheet.rows({key: sheet.column(name) for key, name in wanted.items()})
        rows = rows.filter(~pl.col("head").str.contains("^<.*>$").fill_null(False))
        rows = with_weights(sheet, with_both_ends(rows, builder.skipped), builder.skipped)
        heads, tails = (rows[end].str.to_lowercase() for end in ("head", "tail"))
        edges.add(heads, tails, "R1", rows["weight"])
        if "size" in rows:
            asked = rows.select(heads, pl.col("size").cast(pl.Float64, strict=False))
            sizes |= asked.drop_nulls().unique("head", maintain_order=True).iter_rows()
    edges.move_to(builder, response)
    return replace(builder.build(repeats="sum"), group_sizes=sizes)


def read_lwow(paths: Sequence[Path]) -> Lexicon:
    """The mean of undirected graphs, one a model; an edge that a model lacks counts as zero."""
    builder, edges = LexiconBuilder("lwow", "en"), EdgeColumns()
    for path in paths:
        sheet = open_table(path)
        rows = sheet.rows({"head": 0, "tail": 1, "weight": 2}, builder.skipped)
        rows = with_weights(sheet, with_both_ends(rows, builder.skipped), builder.skipped)
        heads, tails = rows.select(
            head=pl.min_horizontal("head", "tail"), tail=pl.max_horizontal("head", "tail")
        )
        edges.add(heads, tails, "R123", rows["weight"] / len(paths))
    edges.move_to(builder, lambda name: Relation(name, Kind.ASSOCIATION))
    return builder.build(repeats="sum")


def _open(path: Path, options: ReadOptions, encoding: str, quoting: bool = True) -> Sheet:
    return open_table(
        path, {"encoding": encoding, "sheet": options["sheet"]}, names=HEADINGS, quoting=quoting
    )


def _edition(sheet: Sheet) -> _Edition | None:
    return next((each for each in _EDITIONS if sheet.named(each.heading.format(1))), None)


def _only_strengths(sheet: Sheet) -> bool:
    return bool(sheet.named("strength", "FSG")) and not sheet.named(*_COUNTS)


def _quotes_heading(sheet: Sheet) -> bool:
    """Whether a program that quotes has saved the file since its release."""
    return '"' in next(sheet.records({"first": 0})).filter(role="header")["text"][0]


def _quotes_everything(sheet: Sheet) -> bool:
    """Whether even numbers are quoted, so that the quotes round NA no longer make it a word."""
    if not sheet.dialect or not sheet.number_columns:
        return False
    rows = next(sheet.records({"first": 0})).filter(role="data")["text"]
    return rows.str.contains(r'^(?:"[^"]*"[,;\t]?)+$').all()


def _read_strengths(sheet: Sheet, builder: LexiconBuilder, edges: EdgeColumns) -> str:
    counts = next(name for name in _COUNTS if sheet.named(name))
    wanted = {"head": "cue", "tail": "response", "weight": counts}
    columns = {key: sheet.column(name) for key, name in wanted.items()}
    for rows in sheet.batches(columns, builder.skipped):
        rows = with_both_ends(rows, builder.skipped)
        rows = keep(rows, ~pl.col("tail").is_in([*_NO_RESPONSE]), builder.skipped, "no response")
        rows = with_weights(sheet, rows, builder.skipped)
        edges.add(rows["head"], rows["tail"], _COUNTS[counts], rows["weight"])
    builder.notes.append(f"counts from the column {sheet.label(columns['weight'])}")
    return ""


def _read_trials(sheet: Sheet, builder: LexiconBuilder, edges: EdgeColumns) -> str:
    """Add an edge for each response; returns the language, where the file gives it away."""
    edition = _edition(sheet) or _Edition("response")
    headings = {edition.heading.format(place): f"R{place}" for place in (3, 2, 1)}
    columns = {key: sheet.column(name) for name, key in headings.items() if sheet.named(name)}
    positions = sorted(columns)
    markers = {marker.lower(): language for marker, language in _NO_RESPONSE.items()}
    missing = {*markers, *_NO_RESPONSE, *edition.missing}
    if _quotes_everything(sheet):
        missing.add("NA")
    language = edition.language
    for trials in sheet.batches(columns | {"cue": sheet.column("cue")}, builder.skipped, "NA"):
        rows = trials.unpivot(positions, index=["line", "cue"]).sort("line", maintain_order=True)
        rows = keep(rows, pl.col("cue").is_not_null(), builder.skipped, "no cue")
        if not language and len(found := rows.filter(pl.col("value").is_in([*_NO_RESPONSE]))):
            language = _NO_RESPONSE[found["value"][0]]
        rows = keep(rows, ~pl.col("value").is_in(missing), builder.skipped, "no response")
        edges.add(rows["cue"], rows["value"], rows["variable"])
    used = ", ".join(sheet.label(columns[position]) for position in positions)
    builder.notes.append(f"each response counts as a row; they come from {used}")
    return language


def is_usf(sample: Sample) -> bool:
    return sample.shows(r"^CUE, ?TARGET, ?NORMED") or _table_format(sample) == "usf"


def is_swow(sample: Sample) -> bool:
    return _table_format(sample) == "swow"


def _table_format(sample: Sample) -> str | None:
    may_have_cues = sample.shows(r"(?i)\bcue\b") or not sample.text
    sheet = sample.table(*HEADINGS) if may_have_cues and not sample.options["columns"] else None
    return format_of(sheet) if sheet else None
