"""Writing a table of results as CSV, TSV or an Excel workbook. Text stays text."""

import csv
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexspace.core.table import Table
from lexspace.io.formulas import as_cell
from lexspace.io.input import output_ending
from lexspace.io.output import check_output, write_blocks
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OutputError
from lexspace.runtime.threads import blocks

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_DECIMALS = 6


def check_table_output(path: PathName) -> None:
    if output_ending(path) not in _DELIMITERS and not _is_workbook(path):
        raise OutputError(f"cannot tell which format to give {path}: use .csv, .tsv or .xlsx")
    check_output(path)


def write_table(table: Table, path: PathName) -> None:
    if _is_workbook(path):
        from lexspace.io.sheets.workbook import write_rows

        write_rows([table.columns, *table.rows], path)
    else:
        write_blocks(path, table_lines(table, _DELIMITERS[output_ending(path)]))


def table_lines(table: Table, delimiter: str) -> Iterator[bytes]:
    rows: list[Sequence[object]] = [table.columns, *table.rows]
    for part in blocks(len(rows), 10_000):
        text = io.StringIO()
        cells = (map(_cell, row) for row in rows[part])
        csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(cells)
        yield text.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    if isinstance(value, str):
        return as_cell(value).replace("\r", "\n")  # the csv module would not quote a bare one
    return round(value, _DECIMALS) if isinstance(value, float) else value


def _is_workbook(path: PathName) -> bool:
    return Path(path).suffix.lower() == ".xlsx"
