"""Choosing how a table is written back, from what it is and what the output is called."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import polars as pl

from lexspace.io.guard import allow_replacing
from lexspace.io.input import output_ending, plain_name
from lexspace.io.output import check_output
from lexspace.io.sheets import text, workbook
from lexspace.io.tables import Dialect, Sheet
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OutputError
from lexspace.runtime.messages import option
from lexspace.runtime.progress import note

_WORKBOOKS = (".xlsx", ".xlsm")
_UNWRITABLE = (".xls", ".xlsb", ".ods", ".numbers", ".npy", ".json", ".parquet")
_ARCHIVES = (".zip", ".tar", ".tgz", ".tbz2", ".txz")
_POINT_NUMBER = re.compile(r"[-+]?\d*\.\d+")


def check_sheet_output(table: Sheet, output: PathName) -> None:
    """Fail now if `table` cannot be written to `output` with nothing lost."""
    ending, source = Path(output).suffix.lower(), table.path.suffix.lower()
    is_packed_workbook = output_ending(output) in _WORKBOOKS and ending not in _WORKBOOKS
    if is_packed_workbook or output_ending(output) in (*_UNWRITABLE, *_ARCHIVES):
        raise OutputError(f"cannot write a sheet as {ending}: use .csv, .tsv or .xlsx")
    if ending in _WORKBOOKS:
        if table.worksheet is not None:
            workbook.sheet_member(table)
        # Excel refuses a workbook whose ending disagrees with whether it may hold macros.
        needed = ".xlsm" if table.worksheet is not None and source == ".xlsm" else ".xlsx"
        if ending != needed:
            raise OutputError(f"{table.path} must be written as {needed}, not as {ending}")
    allow_replacing(table.path, (table.worksheet is not None) == (ending in _WORKBOOKS))
    check_output(output)


def write_with_columns(
    table: Sheet,
    records: pl.DataFrame,
    added: pl.DataFrame,
    output: PathName,
    decimal: str | None = None,
) -> None:
    """Write `table` with `added` to its right.

    `records` are all of `table.records()`, and `added` has a row for each, of floats or text.
    """
    if output_ending(output) in _WORKBOOKS:
        if table.worksheet is None:
            workbook.write_new(_cells(table, records), records["role"], added, table, output)
        else:
            workbook.write_extended(table, records, added, output)
        return
    dialect = _dialect(table, output)
    if dialect != table.dialect:
        rows = list(_cells(table, records))
        joined = pl.Series(list(map(dialect.join, rows)), dtype=pl.String)
        records = records.with_columns(text=joined, cells=pl.Series(list(map(len, rows))))
    elif _header_lacks_corner(table, records):
        records = records.with_columns(pl.col("cells") + (pl.col("role") == "header"))
    if decimal is None and _uses_decimal_comma(table, dialect):
        decimal = "comma"
        note(
            f"Writing decimal commas, as in the sheet; {option('decimal', 'point')} overrides that."
        )
    text.write_extended(records, added, dialect, decimal == "comma", output)


def _dialect(table: Sheet, output: PathName) -> Dialect:
    """The table's own, unless the output's ending asks for another."""
    ending = output_ending(output)
    if table.dialect is None:
        return Dialect("," if ending == ".csv" else "\t")
    if ending != Path(plain_name(table.path)).suffix:
        if ending in (".tsv", ".tab"):
            return replace(table.dialect, delimiter="\t")
        if ending == ".csv" and table.dialect.delimiter != ";":
            return replace(table.dialect, delimiter=",")
    return table.dialect


def _cells(table: Sheet, records: pl.DataFrame) -> Iterator[list[str]]:
    """Every row's cells, untrimmed."""
    if table.grid is not None:
        yield from map(list, table.grid.fill_null("").iter_rows())
    elif table.dialect:
        corner = _header_lacks_corner(table, records)
        for written, role in records.select("text", "role").iter_rows():
            cells, _ = table.dialect.split(written + "\n")
            yield ["", *cells] if corner and role == "header" else cells


def _header_lacks_corner(table: Sheet, records: pl.DataFrame) -> bool:
    """R's write.table gives the column of row names no heading, not even an empty one."""
    counts = records.filter(pl.col("role") == "header")["cells"].to_list()
    return counts == [table.width - 1]


def _uses_decimal_comma(table: Sheet, dialect: Dialect) -> bool:
    """Spreadsheets write semicolons where the comma is taken, so those are a sign too."""
    has_points = any(_POINT_NUMBER.fullmatch(cell) for row in table.sample for cell in row)
    return table.decimal_comma or (dialect.delimiter == ";" and not has_points)
