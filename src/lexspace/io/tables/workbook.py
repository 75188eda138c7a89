"""An Excel workbook's sheet as text cells."""

import io
import re
import zipfile
from collections.abc import Iterator

import polars as pl

from lexspace.io.input import (
    BLOCK_BYTES,
    damage_error,
    expansion_error,
    expansion_limit,
    locate,
    raw_start,
)
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option
from lexspace.runtime.progress import note

MAX_CELLS = 100_000_000
_SMALL_NUMBER = r"^-?0(?:\.0\d+)?$"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_workbook(path: PathName) -> bool:
    file, member = locate(path)
    if member or file.is_dir():
        return False
    start = raw_start(path)
    if not start.startswith(b"PK\3\4"):
        return start.startswith(_OLD_EXCEL)
    try:
        with zipfile.ZipFile(file) as archive:
            return any(name.startswith("xl/") for name in archive.namelist())
    except zipfile.BadZipFile as error:
        raise damage_error(path, error) from error


def read_worksheet(
    path: PathName, name: str | None, content: bytes = b""
) -> tuple[str, pl.DataFrame]:
    """A sheet's name and cells, from A1. By default, the first visible one with a table.

    `content` is read in place of the file.
    """
    import fastexcel

    file, _ = locate(path)
    try:
        _check_size(path)
        book = fastexcel.read_excel(content or file)
        if name is not None and name not in book.sheet_names:
            listed = ", ".join(book.sheet_names)
            raise InputError(f"it has no sheet {name!r}: choose from {listed}", path)
        for candidate in book.sheet_names if name is None else [name]:
            sheet = book.load_sheet(candidate, header_row=None, skip_rows=0, dtypes="string")
            if name is not None or (sheet.visible == "visible" and sheet.width > 1):
                break
        else:
            raise InputError("no sheet of it holds a table of two or more columns", path)
        cells = sheet.to_polars()
        if any(column.str.contains(_SMALL_NUMBER).any() for column in cells):
            exact = book.load_sheet(candidate, header_row=None, skip_rows=0, dtypes="float")
            cells = pl.DataFrame(list(map(_unrounded, cells, exact.to_polars(), strict=True)))
    except (fastexcel.FastExcelError, zipfile.BadZipFile) as error:
        if "cell error value" in str(error) and not content and zipfile.is_zipfile(file):
            return read_worksheet(path, name, _with_errors_as_text(file))
        raise damage_error(path, error) from error
    if name is None and len(book.sheet_names) > 1:
        note(f"Reading the sheet {candidate!r} of {path}; {option('sheet')} chooses another.")
    held = {info.absolute_index: info.name for info in sheet.selected_columns}
    columns = (
        (pl.col(held[at]) if at in held else pl.lit(None, pl.String)).alias(str(at))
        for at in range(max(held, default=0) + 1)
    )
    return candidate, cells.select(columns)


def _with_errors_as_text(file: PathName) -> bytes:
    """A copy of a workbook, for the reader refuses newer error values such as `#SPILL!`."""
    content = io.BytesIO()
    with zipfile.ZipFile(file) as archive, zipfile.ZipFile(content, "w") as copy:
        for member in archive.namelist():
            if member.endswith((".xml", ".rels")):
                copy.writestr(member, archive.read(member).replace(b' t="e"', b' t="str"'))
    return content.getvalue()


def _unrounded(texts: pl.Series, numbers: pl.Series) -> pl.Series:
    """The reader spells numbers to nine decimals, which turns a small weight into zero."""
    rounded = texts.str.contains(_SMALL_NUMBER) & (texts.cast(pl.Float64, strict=False) != numbers)
    return texts.zip_with(~rounded.fill_null(False), numbers.cast(pl.String))


def _check_size(path: PathName) -> None:
    """Refuse a zip bomb, and a stray far cell, for which the reader would fill a whole grid."""
    file, _ = locate(path)
    if not zipfile.is_zipfile(file):
        return
    with zipfile.ZipFile(file) as archive:
        if sum(info.file_size for info in archive.infolist()) > expansion_limit(file):
            raise expansion_error(path)
        for member in archive.namelist():
            if member.startswith("xl/worksheets/") and _span(archive, member) > MAX_CELLS:
                raise InputError(
                    f"a sheet spans more than {MAX_CELLS:,} cells, which is the limit: "
                    "delete the stray cells far from the table, or save it as CSV",
                    path,
                )


def _span(archive: zipfile.ZipFile, member: str) -> int:
    """The cells of the rectangle from A1 that holds every cell beyond column Z."""
    rows, letters = 0, b"Z"
    for block in _blocks(archive, member):
        wide = re.findall(rb' r="([A-Z]{2,3})\d', block)
        letters = max([letters, *set(wide)], key=lambda name: (len(name), name))
        last = re.match(rb' r="[A-Z]*(\d{1,12})', block[max(block.rfind(b' r="'), 0) :])
        rows = max(rows, int(last[1]) if last else 0)
    return rows * sum(26**place * (code - 64) for place, code in enumerate(letters[::-1]))


def _blocks(archive: zipfile.ZipFile, member: str) -> Iterator[bytes]:
    with archive.open(member) as stream:
        while block := stream.read(BLOCK_BYTES):
            yield block
