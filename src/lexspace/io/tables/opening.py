"""Opening a table: a file of either kind, or a data frame."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import polars as pl

from lexspace.core.options import fill
from lexspace.io.options import TableReading
from lexspace.io.tables import delimited, layout
from lexspace.io.tables.sheet import Column, Sheet
from lexspace.io.tables.workbook import is_workbook, read_worksheet
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError

_SAMPLE_ROWS = 300


def open_table(
    path: PathName,
    options: TableReading | None = None,
    *,
    names: Collection[Column] = (),
    delimiter: str | None = None,
    quoting: bool = True,
) -> Sheet:
    """Find the layout of a CSV, TSV, space-separated or Excel table from its first rows.

    A row is the header if it has the usual headings, or those in `names`, or words above
    numbers; the option `header` overrides that.
    """
    options = fill(TableReading, options)
    return with_layout(bare_table(path, options, delimiter, quoting), names, options["header"])


def bare_table(
    path: PathName, options: TableReading, delimiter: str | None = None, quoting: bool = True
) -> Sheet:
    """The table's cells, before a header is looked for."""
    if is_workbook(path):
        worksheet, grid = read_worksheet(path, options["sheet"])
        return Sheet(Path(path), grid.width, worksheet=worksheet, grid=grid)
    dialect, width = delimited.sniff(path, options["encoding"], delimiter, quoting)
    return Sheet(Path(path), width, dialect)


def with_layout(table: Sheet, names: Collection[Column], header: bool | None) -> Sheet:
    top = next(table.cell_blocks(range(table.width), size=delimited.SAMPLE_BYTES), None)
    if top is None or top["is_empty"].all():
        raise InputError("it is empty", table.path)
    headings = [name for name in names if isinstance(name, str) and not name.isdecimal()]
    return _laid_out(table, top.head(_SAMPLE_ROWS), headings, header)


def frame_table(frame: pl.DataFrame, name: str, header: bool = True) -> Sheet:
    """A data frame as a table that messages call `name`. Its lines are its rows, from 1."""
    if frame.is_empty():
        raise InputError("there are no rows", name)
    try:
        grid = frame.select(pl.nth(at).cast(pl.String).alias(str(at)) for at in range(frame.width))
    except pl.exceptions.PolarsError as error:
        raise InputError("each cell must be one word or number", name) from error
    sample = grid.head(_SAMPLE_ROWS).select(pl.all().str.strip_chars().fill_null("")).rows()
    headings = tuple(frame.columns) if header else None
    return Sheet(Path(name), grid.width, header=headings, first_line=0, sample=sample, grid=grid)


def _laid_out(table: Sheet, top: pl.DataFrame, names: list[str], header: bool | None) -> Sheet:
    columns = pl.concat(top.select(map(str, range(table.width))).get_columns())
    cells = table.values(columns).fill_null("").to_list()
    comments = top["is_comment"]
    if table.dialect:
        comments |= top["text"].str.contains(f"^{delimited.TOP_COMMENT}").cum_min()
    blank = ("",) * table.width
    rows = [blank if each else tuple(cells[at :: len(top)]) for at, each in enumerate(comments)]
    start, has_header = layout.find_start(rows, names, header)
    body = [row for row in rows[start + has_header :] if any(row)]
    headed, width = rows[start] if has_header else None, table.width
    if table.dialect:
        counts = delimited.count_cells(top["clean"], table.dialect).to_list()
        usual = Counter(counts[at] for at in range(start, len(rows)) if any(rows[at]))
        width = max(usual, key=usual.__getitem__, default=counts[start])
        # Among spaces, a first row with a cell more holds a phrase, and is refused as others are.
        if headed or table.dialect.delimiter != " ":
            width = max(width, counts[start])
        if headed and width > counts[start]:
            if headed[0].startswith("#"):
                headed, start = None, start + 1
            elif all(row[0].isdecimal() for row in body):
                headed = ("", *headed)  # R's write.table gives its row names no heading
            else:
                width = counts[start]
    return replace(
        table,
        width=width,
        header=headed and headed[:width],
        first_line=top["line"][start],
        sample=[row[:width] for row in body],
    )
