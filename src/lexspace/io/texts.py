"""Reading texts: one a line, or a column of a sheet."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lexspace.io.input import plain_name, text_lines
from lexspace.io.options import TableReading
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import counted, option
from lexspace.runtime.progress import note

if TYPE_CHECKING:
    from lexspace.io.tables import Sheet

TEXT_HEADINGS = (
    "text", "texts", "sentence", "sentences", "description", "definition", "mention", "mentions",
    "query", "phrase", "question", "review", "document",
)  # fmt: skip
_SHEET_ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")


def read_texts(path: PathName, column: str | int | None, options: TableReading) -> list[str]:
    """An empty line or cell is an empty text, so that results line up with the file."""
    if column is None and not plain_name(path).endswith(_SHEET_ENDINGS):
        texts = [line.strip() for _, line in text_lines(path, options["encoding"])]
        while texts and not texts[-1]:
            texts.pop()
        if len(texts) > 1 and all("\t" in text for text in texts[:100] if text):
            raise InputError(f"its lines have tabs, as a table's do: give {option('column')}", path)
    else:
        table = open_text_table(path, options, TEXT_HEADINGS if column is None else [column])
        position = _text_column(table) if column is None else table.column(column)
        texts = _cells(table, position)
        doubt = f" If its first row is a header, add {option('header', True)}."
        doubt *= table.header is None and options["header"] is None
        note(f"{path}: {counted(len(texts), 'texts')} in {table.label(position)}.{doubt}")
    if not any(texts):
        raise InputError("it holds no text: write one a line, or in a column of a sheet", path)
    return texts


def open_text_table(
    path: PathName, options: TableReading, names: "tuple[str, ...] | list[str | int]"
) -> "Sheet":
    """As `open_table`, for cells that hold sentences: a space never separates those."""
    from lexspace.io.tables import open_table
    from lexspace.io.tables.layout import simplify

    is_tabbed, delimiter = Path(plain_name(path)).suffix in (".tsv", ".tab"), None
    table = open_table(path, options, names=names)
    if table.dialect and (table.dialect.delimiter == " " or (is_tabbed and _is_ragged(table))):
        delimiter = _mark(path, options, is_tabbed)
        table = open_table(path, options, names=names, delimiter=delimiter)
    top = () if table.header or options["header"] is False else (*table.sample, ())[0]
    if not {simplify(cell) for cell in top}.isdisjoint(TEXT_HEADINGS):
        table = open_table(path, {**options, "header": True}, delimiter=delimiter)
    return replace(table, comments_hold_cells=False)  # a text may start with `#`


def _cells(table: "Sheet", position: int) -> list[str]:
    for block in table.records({}) if table.width == 1 else ():
        remarks = block.filter(role="remark")["line"]
        if len(remarks := remarks.filter(remarks > table.first_line)):
            problem = "is this a text or a comment? Put quotes round a text that starts with #"
            raise InputError(problem, table.path, remarks[0])
    return table.rows({"text": position})["text"].fill_null("").to_list()


def _is_ragged(table: "Sheet") -> bool:
    return any(not row[-1] for row in table.sample) or table.width == 1


def _mark(path: PathName, options: TableReading, is_tabbed: bool) -> str:
    """The separator that the first line has; a tab if none, so that commas stay in the text."""
    first = next((line for _, line in text_lines(path, options["encoding"]) if line.strip()), "")
    return "\t" if is_tabbed else next((mark for mark in "\t;," if mark in first), "\t")


def _text_column(table: "Sheet") -> int:
    found = table.named(*TEXT_HEADINGS) or table.text_columns
    if len(found) != 1:
        raise InputError(
            f"cannot tell which column holds the texts; {table.describe()}. "
            f"Name it, by heading or number, with {option('column')}",
            table.path,
        )
    return found[0]
