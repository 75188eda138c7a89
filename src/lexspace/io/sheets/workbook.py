"""Writing a table as an Excel workbook: the user's own with cells added, or a new one."""

import posixpath
import re
import shutil
import zipfile
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any
from xml.etree import ElementTree

import polars as pl

from lexspace.io.input import damage_error, locate
from lexspace.io.output import atomic_path
from lexspace.io.sheets.worksheet import Value, Worksheet, cell_text
from lexspace.io.tables import Sheet
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OutputError

MAX_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.(\d{1,20}))?", re.ASCII)
_NAMES_ITEMS = re.compile(r"(?i)item|trial|version|section|code|(?<![a-z])(?:id|no|nr)\b")


def sheet_member(table: Sheet) -> str:
    """The name, in the workbook's zip, of the table's worksheet."""
    try:
        with zipfile.ZipFile(locate(table.path)[0]) as archive:
            book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
            links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    except (zipfile.BadZipFile, KeyError, ElementTree.ParseError) as error:
        problem = "only an .xlsx workbook can be added to: save it as that, or write .csv"
        raise InputError(problem, table.path) from error
    sheet = next(
        each for each in book.findall(".//{*}sheet") if each.get("name") == table.worksheet
    )
    link = next(value for name, value in sheet.items() if name.endswith("}id"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def write_extended(
    table: Sheet, records: pl.DataFrame, added: pl.DataFrame, output: PathName
) -> None:
    """Copy every part of the workbook, and add the cells to one worksheet."""
    is_data, member = records["role"] == "data", sheet_member(table)
    values: dict[int, Any] = dict(
        zip(records["line"].filter(is_data), added.filter(is_data).iter_rows(), strict=True)
    )
    header = table.first_line if table.header else 0
    values[header] = added.columns
    with (
        atomic_path(output) as partial,
        zipfile.ZipFile(locate(table.path)[0]) as source,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        try:
            for name in dict.fromkeys(source.namelist()):
                if name == member:
                    sheet = Worksheet(source.read(name))
                    copy.writestr(name, sheet.extended(table.width, values, header))
                else:
                    with source.open(name) as part, copy.open(name, "w") as written:
                        shutil.copyfileobj(part, written)
        except zipfile.BadZipFile as error:
            raise damage_error(table.path, error) from error


def write_new(
    rows: Iterable[list[str]], roles: pl.Series, added: pl.DataFrame, table: Sheet, output: PathName
) -> None:
    """A text table as a workbook. Text stays text; columns of numbers become numbers."""
    rows = list(rows)
    data = [cells for cells, role in zip(rows, roles, strict=True) if role == "data"]
    numeric = {table.index_column}
    numeric.update(at for at in table.number_columns if not _holds_codes(table, at, data))

    def typed(value: Value) -> Value | Decimal:
        number = isinstance(value, str) and _exact_number(value, table.decimal_comma)
        return Decimal(number[0]) if number else value

    def row(cells: list[str], role: str, new: Sequence[Value]) -> Sequence[Value | Decimal]:
        if role not in ("data", "header"):
            return cells
        values = [*cells, *[None] * table.width][: table.width]
        if role == "header":
            return [*values, *added.columns]
        return [*(typed(v) if at in numeric else v for at, v in enumerate(values)), *new]

    write_rows(list(map(row, rows, roles, added.iter_rows(), strict=True)), output)


def write_rows(rows: Sequence[Sequence[Value | Decimal]], output: PathName) -> None:
    """A new workbook. Text stays text, and a Decimal shows all its digits."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(rows) > MAX_ROWS:
        raise OutputError(f"a worksheet holds at most {MAX_ROWS:,} rows: write .csv")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")

    def cell(value: Value | Decimal) -> Any:
        if isinstance(value, Decimal):
            decimals = f"{value:f}".partition(".")[2]
            written = WriteOnlyCell(sheet, float(value) if decimals else int(value))
            if decimals.endswith("0"):  # 2.50 must not show as 2.5
                written.number_format = "0." + "0" * len(decimals)
            return written
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        if len(stored := cell_text(value)) > MAX_CELL_CHARACTERS:
            raise OutputError(f"a cell holds at most {MAX_CELL_CHARACTERS:,} letters: write .csv")
        written = WriteOnlyCell(sheet, stored)
        written.data_type = "s"  # or "=A1" would be a formula, and "#N/A" an error
        return written

    with atomic_path(output) as partial:
        for row in rows:
            sheet.append(list(map(cell, row)))
        book.save(partial)


def _holds_codes(table: Sheet, position: int, rows: Sequence[list[str]]) -> bool:
    """Whether a column's numbers are names, as items 1.1 and 1.10 are."""
    cells = {row[position] for row in rows if position < len(row)}
    found = [_exact_number(cell, table.decimal_comma) for cell in cells]
    written = {number[0] for number in found if number}
    if len(set(map(float, written))) < len(written):
        return True
    has_last_zero = any(re.search(r"\.\d+0$", number) for number in written)
    return has_last_zero and bool(_NAMES_ITEMS.search(table.label(position)))


def _exact_number(text: str, decimal_comma: bool) -> re.Match[str] | None:
    """A number that a workbook would keep; so not `007`, nor a 20-digit ID."""
    plain = text.strip().replace(",", ".") if decimal_comma else text.strip()
    return _PLAIN_NUMBER.fullmatch(plain)
