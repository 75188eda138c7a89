"""A table's layout, and its rows on demand."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import polars as pl

from lexspace.io.formulas import ERROR_VALUES, HAS_APOSTROPHE
from lexspace.io.input import BLOCK_BYTES
from lexspace.io.tables import delimited, layout
from lexspace.io.tables.delimited import Dialect
from lexspace.runtime.errors import InputError

Column = str | int  # a heading, or a number from 1

_ROLES = pl.Enum(["remark", "header", "empty", "data"])
_COMMENT = r"^#(?: +\S|#)"
_DECIMAL_COMMA = r"^[-+]?\d*,\d+(?:[eE][-+]?\d+)?$"
_WHOLE = r"^[-+]?\d+$"
_LIKE_THOUSANDS = r"^[-+]?[1-9]\d{0,2},\d{3}$"
_LIKE_POINTED_THOUSANDS = _LIKE_THOUSANDS.replace("},", r"}\.")


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table whose layout is known. Columns are positions from 0; lines count from 1.

    A text file has a `dialect`; a workbook has a `worksheet`, and its lines and positions are
    the sheet's own rows and columns.
    """

    path: Path
    width: int
    dialect: Dialect | None = None
    worksheet: str | None = None
    header: tuple[str, ...] | None = None
    first_line: int = 1  # of the header if there is one, and else of the data
    sample: Sequence[Sequence[str]] = ()  # the first rows of data, trimmed
    comments_hold_cells: bool = True  # if not, `# a<tab>b` is a row of data
    grid: pl.DataFrame | None = field(default=None, repr=False)

    def column(self, wanted: Column) -> int:
        """The position of a column, given by heading or by number from 1."""
        text, header = str(wanted).strip(), self.header or ()
        numbered = text.isdecimal() and len(text) < 9 and 0 < int(text) <= self.width
        if numbered and (isinstance(wanted, int) or text not in header):
            return int(text) - 1
        found = [at for at, name in enumerate(header) if name == text] or self.named(text)
        if len(found) == 1:
            return found[0]
        problem = f"{len(found)} columns are called" if found else "there is no column"
        raise InputError(f"{problem} {text!r}; {self.describe()}", self.path)

    def named(self, *names: str) -> list[int]:
        """The columns with any of these headings, whatever their case and punctuation."""
        wanted = set(map(layout.simplify, names)) - {""}
        return [at for at, name in enumerate(self.header or ()) if layout.simplify(name) in wanted]

    def label(self, position: int) -> str:
        """A column as the user knows it: its heading, or else its number."""
        return (self.header and self.header[position]) or f"column {position + 1}"

    def describe(self) -> str:
        """The columns, for a message that asks the user to choose."""
        shown = self.header or (self.sample[0] if self.sample else ())
        listed = ", ".join(f"{at} {cell[:30]!r}" for at, cell in enumerate(shown[:20], 1))
        return f"its columns are {listed}" if self.header else f"its first row is {listed}"

    @property
    def is_file(self) -> bool:
        """Whether the table is a file, rather than a value from Python."""
        return self.dialect is not None or self.worksheet is not None

    @cached_property
    def index_column(self) -> int | None:
        """The first filled column, if it just numbers the rows, as pandas and R write it."""
        filled = [at for at in range(self.width) if any(row[at] for row in self.sample)]
        if len(filled) < 3:
            return None
        first = filled[0]
        if self.header and layout.simplify(self.header[first]) in ("", "unnamed0", "index"):
            return first
        numbered = layout.counts_rows([row[first] for row in self.sample])
        return first if numbered and not self._holds_numbers(filled[1]) else None

    @cached_property
    def content_columns(self) -> list[int]:
        """The columns that hold something, without an index."""
        filled = (at for at in range(self.width) if any(row[at] for row in self.sample))
        return [at for at in filled if at != self.index_column]

    @cached_property
    def number_columns(self) -> list[int]:
        return [at for at in self.content_columns if self._holds_numbers(at)]

    @cached_property
    def text_columns(self) -> list[int]:
        return [at for at in self.content_columns if not self._holds_numbers(at)]

    def rows(self, columns: Mapping[str, int], skipped: Counter[str] | None = None) -> pl.DataFrame:
        """All of `batches` as one frame."""
        return pl.concat(self.batches(columns, skipped))

    def batches(
        self,
        columns: Mapping[str, int],
        skipped: Counter[str] | None = None,
        bare_missing: str | None = None,
    ) -> Iterator[pl.DataFrame]:
        """The rows of data: `line`, and each chosen column under its key, trimmed; empty is null.

        Titles, comments and repeats of the header are counted in `skipped`. A cell that is
        `bare_missing` is empty, unless it is in quotes.
        """
        skipped = Counter() if skipped is None else skipped
        headings = {name: self.header[at] for name, at in columns.items()} if self.header else {}
        for block in self._blocks(list(columns.values()), bare_missing):
            if remarks := (block["role"] == "remark").sum():
                skipped["title or comment"] += int(remarks)
            is_data = block["role"] == "data"
            data = block if is_data.all() else block.filter(is_data)
            rows = data.select("line", **self._chosen(data, columns))
            if len(headings) > 1 and self.is_file and (repeats := len(rows.filter(**headings))):
                skipped["repeated header"] += repeats
                rows = rows.remove(**headings)
            yield rows

    def records(self, columns: Mapping[str, int]) -> Iterator[pl.DataFrame]:
        """Every row of the file, for writing it back: `line`, `role` and the chosen columns.

        `role` is `remark` (a title or comment), `header`, `empty` or `data`. A text file's rows
        also have `text`, as written but for the line end, and `cells`, how many they hold.
        """
        for block in self._blocks(list(columns.values())):
            written = []
            if self.dialect:
                count = delimited.count_cells(block["clean"], self.dialect) + block["extra"].abs()
                written = [block["text"], count.alias("cells")]
            yield block.select("line", "role", *written, **self._chosen(block, columns))

    def values(self, cells: pl.Series) -> pl.Series:
        """Cells as they are meant: trimmed, and null if empty.

        In a file, a spreadsheet's error value is null too, and a word loses the apostrophe that
        kept it from being a formula.
        """
        cells = cells.str.strip_chars().replace("", None)
        if self.is_file and any(cells.str.starts_with(s).any() for s in ("#", "'", "Err:")):
            cells = cells.replace(ERROR_VALUES, None).str.replace(HAS_APOSTROPHE, "$1")
        return cells

    def numbers(self, rows: pl.DataFrame, name: str, what: str = "value") -> pl.Series:
        """A column of `rows` as floats, with a decimal point or comma. Empty stays null."""
        cells = rows[name]
        values = cells.cast(pl.Float64, strict=False)
        if values.null_count() == cells.null_count():
            if self._may_have_thousands(cells):
                problem = "could have a decimal point or thousands: write it as 1.2 or as 1200"
                raise self.error_at(rows, _is_pointed(cells), name, f"the {what} {{}} {problem}")
            return values
        text = cells.str.replace("\u2212", "-", literal=True)
        commas = text.str.contains(_DECIMAL_COMMA)
        unclear = text.str.contains(_LIKE_THOUSANDS)
        if unclear.any() and not (commas & ~unclear).any() and not self.decimal_comma:
            problem = "could have a decimal comma or thousands: write it with a point, or neither"
            raise self.error_at(rows, unclear, name, f"the {what} {{}} {problem}")
        if commas.any() and (dotted := _is_pointed(text)).any():
            problem = "has a point among decimal commas: write it without thousands"
            raise self.error_at(rows, dotted, name, f"the {what} {{}} {problem}")
        values = text.zip_with(~commas, text.str.replace(",", ".")).cast(pl.Float64, strict=False)
        if (bad := values.is_null() & cells.is_not_null()).any():
            raise self.error_at(rows, bad, name, f"the {what} {{}} is not a number")
        return values

    @cached_property
    def decimal_comma(self) -> bool:
        """Whether the first rows hold a number that can only have a decimal comma."""
        cells = pl.Series(
            [row[at] for row in self.sample for at in self.number_columns], dtype=pl.String
        )
        return (cells.str.contains(_DECIMAL_COMMA) & ~cells.str.contains(_LIKE_THOUSANDS)).any()

    def error_at(self, rows: pl.DataFrame, bad: pl.Series, name: str, problem: str) -> InputError:
        """An error for the first bad row; `{}` in `problem` stands for its cell."""
        line, cell = rows.filter(bad).select("line", name).row(0)
        return InputError(problem.replace("{}", repr((cell or "")[:60])), self.path, line)

    def _chosen(self, block: pl.DataFrame, columns: Mapping[str, int]) -> dict[str, pl.Series]:
        return {name: self.values(block[str(at)]) for name, at in columns.items()}

    def _may_have_thousands(self, cells: pl.Series) -> bool:
        """Whether every point could mark thousands, among whole numbers or semicolons."""
        if not self.dialect or not cells.str.contains(".", literal=True).any():
            return False
        pointed, whole = _is_pointed(cells), cells.str.contains(_WHOLE)
        return (pointed | whole).all() and (whole.any() or self.dialect.delimiter == ";")

    def _holds_numbers(self, position: int) -> bool:
        return layout.mostly_numbers([row[position] for row in self.sample])

    def _blocks(self, wanted: list[int], bare_missing: str | None = None) -> Iterator[pl.DataFrame]:
        line = pl.col("line")
        role = (
            pl.when("is_empty")
            .then(pl.lit("empty", _ROLES))
            .when((line == self.first_line) & (self.header is not None))
            .then(pl.lit("header", _ROLES))
            .when((line < self.first_line) | pl.col("is_comment"))
            .then(pl.lit("remark", _ROLES))
            .otherwise(pl.lit("data", _ROLES))
        )
        for cells in self.cell_blocks(wanted, bare_missing):
            block = cells.with_columns(role=role)
            if self.dialect and (long := (block["extra"] > 0) & (block["role"] == "data")).any():
                problem = (
                    f"the row {{}} has more than the {self.width} cells of the others: "
                    f"put quotes round a cell that holds {self.dialect.delimiter!r}"
                )
                raise self.error_at(block, long, "text", problem)
            yield block

    def cell_blocks(
        self, wanted: Sequence[int], bare_missing: str | None = None, size: int = BLOCK_BYTES
    ) -> Iterator[pl.DataFrame]:
        """Blocks with `line`, `is_empty`, `is_comment`, and cells named by position."""
        if self.grid is not None:
            filled = pl.sum_horizontal(pl.all().str.contains(r"\S"))
            first = pl.col("0").fill_null("")
            comment = first.str.contains(_COMMENT) | (first.str.starts_with("#") & (filled == 1))
            block = self.grid.with_columns(
                is_empty=filled == 0, is_comment=comment & bool(self.worksheet)
            )
            if bare_missing:
                block = block.with_columns(pl.col(pl.String).replace(bare_missing, None))
            yield block.with_row_index("line", 1)
            return
        assert self.dialect
        mark, text = f"\\x{ord(self.dialect.delimiter):02x}", pl.col("text")
        pattern = f"^#[^{mark}]*[\\s{mark}]*$"
        if self.comments_hold_cells:
            pattern += f"|^#(?: +[^\\s{mark}]|#+ )"
        for block in delimited.record_blocks(
            self.path, self.dialect, self.width, size, bare_missing
        ):
            cells = delimited.split_cells(block["clean"], self.dialect, self.width, wanted)
            if bare_missing:
                cells = cells.select(pl.all().replace([bare_missing, f" {bare_missing}"], None))
            yield block.hstack(cells).with_columns(
                is_empty=text.str.contains(f'^(?:[\\s{mark}]|"")*$'),
                is_comment=text.str.contains(pattern),
            )


def _is_pointed(cells: pl.Series) -> pl.Series:
    return cells.str.contains(_LIKE_POINTED_THOUSANDS)
