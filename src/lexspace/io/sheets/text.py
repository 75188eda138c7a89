"""Adding cells to the end of a text table's lines, which are otherwise copied as written."""

import codecs

import polars as pl

from lexspace.io.formulas import as_cell
from lexspace.io.output import open_output
from lexspace.io.tables import Dialect
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OutputError

_ROWS_PER_BLOCK = 200_000


def write_extended(
    records: pl.DataFrame,
    added: pl.DataFrame,
    dialect: Dialect,
    decimal_comma: bool,
    output: PathName,
) -> None:
    mark, role = dialect.delimiter, pl.col("role")
    empty = '""' if mark == " " else ""  # a run of spaces is one delimiter
    extended = (role == "data") | (role == "header")
    width = records.filter(extended)["cells"].max()
    padding = {n: (mark + empty) * n for n in (width - records["cells"].unique()).clip(0)}
    cells = [_cell(column, dialect, decimal_comma).fill_null(empty) for column in added]
    ending = (
        pl.when(role == "header")
        .then(pl.lit(dialect.join(list(map(as_cell, added.columns)))))
        .otherwise(pl.concat_str(map(pl.lit, cells), separator=mark))
    )
    padded = (width - pl.col("cells")).clip(0).replace_strict(padding, return_dtype=pl.String)
    line = pl.when(extended).then(pl.concat_str("text", padded, pl.lit(mark), ending))
    lines = records.select(line.otherwise("text") + dialect.line_end)

    encoder = codecs.getincrementalencoder("utf-8-sig" if dialect.bom else dialect.encoding)()
    with open_output(output) as stream:
        for block in lines.iter_slices(_ROWS_PER_BLOCK):
            try:
                stream.write(encoder.encode(block.to_series().str.join("").item()))
            except UnicodeEncodeError as error:
                raise OutputError(
                    f"{dialect.encoding} cannot hold the {error.object[error.start]!r} of a "
                    "matched key: save the sheet as UTF-8, or write .xlsx"
                ) from error


def _cell(column: pl.Series, dialect: Dialect, decimal_comma: bool) -> pl.Series:
    if column.dtype == pl.String:
        written = {key: dialect.join([as_cell(key)]) for key in column.drop_nulls().unique()}
        return column.replace(written)
    numbers = column.cast(pl.String)
    if decimal_comma:
        numbers = numbers.str.replace(".", ",", literal=True)
    return '"' + numbers + '"' if decimal_comma and dialect.delimiter == "," else numbers
