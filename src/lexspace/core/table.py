"""A table of results that prints in a terminal, shows in a notebook and converts to data."""

import html
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from lexspace.runtime.imports import import_extra
from lexspace.runtime.messages import printable, readable

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

_SHOWN_IN_NOTEBOOK = 200
_DEFAULT_FORMATS = {int: ",", float: ".3f"}


class Tabular(ABC):
    """A result that converts to a data frame."""

    @abstractmethod
    def to_dicts(self) -> list[dict[str, Any]]:
        """One dict a row."""

    def to_pandas(self) -> "pd.DataFrame":
        return import_extra("pandas").DataFrame(self._by_column())

    def to_polars(self) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame(self._by_column(), strict=False)

    def _by_column(self) -> Mapping[str, Sequence[Any]]:
        rows = self.to_dicts()
        names = dict.fromkeys(name for row in rows for name in row)
        return {name: [row.get(name) for row in rows] for name in names}


class Report(Tabular):
    """A result that prints as several tables, in a terminal or a notebook."""

    @abstractmethod
    def tables(self) -> list["Table"]: ...

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.tables()))

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self.tables())


@dataclass(frozen=True, repr=False)
class Table(Tabular):
    """Rows under named columns. `formats` holds a format spec for display, by column.

    >>> print(Table(["word", "score"], [("car", 0.912)], formats={"score": ".2f"}))
    word  score
    car    0.91
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    formats: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    notes: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Sequence[Any]]:
        return iter(self.rows)

    def __getitem__(self, position: int) -> Sequence[Any]:
        return self.rows[position]

    def column(self, name: str) -> list[Any]:
        position = self.columns.index(name)
        return [row[position] for row in self.rows]

    def to_dicts(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def _by_column(self) -> Mapping[str, Sequence[Any]]:
        return {name: self.column(name) for name in self.columns}  # also when there are no rows

    def __repr__(self) -> str:
        columns = [
            _aligned([name, *self._texts(at)], self._is_numeric(at))
            for at, name in enumerate(self.columns)
        ]
        body = map(str.rstrip, map("  ".join, zip(*columns, strict=True)))
        return "\n".join(filter(None, [printable(self.title), *body, *map(readable, self.notes)]))

    def _repr_html_(self) -> str:
        positions = range(len(self.columns))
        sides = ["right" if self._is_numeric(at) else "left" for at in positions]

        def line(tag: str, cells: Sequence[str]) -> str:
            parts = (
                f'<{tag} style="text-align:{side}">{html.escape(cell)}</{tag}>'
                for cell, side in zip(cells, sides, strict=True)
            )
            return f"<tr>{''.join(parts)}</tr>"

        columns = [self._texts(at, _SHOWN_IN_NOTEBOOK) for at in positions]
        body = "".join(line("td", cells) for cells in zip(*columns, strict=True))
        hidden = len(self) - _SHOWN_IN_NOTEBOOK
        notes = [f"{hidden:,} more rows"] * (hidden > 0) + list(self.notes)
        return (
            f"<table><caption>{html.escape(self.title)}</caption>"
            f"<thead>{line('th', self.columns)}</thead><tbody>{body}</tbody></table>"
            + "".join(f"<p>{html.escape(note)}</p>" for note in notes)
        )

    def _texts(self, position: int, limit: int | None = None) -> list[str]:
        spec = self.formats.get(self.columns[position], "")
        values = map(itemgetter(position), self.rows[:limit])
        return [value if isinstance(value, str) else _cell(value, spec) for value in values]

    def _is_numeric(self, position: int) -> bool:
        types = set(map(type, map(itemgetter(position), self.rows)))
        return any(issubclass(each, int | float) for each in types)


def _aligned(cells: list[str], right: bool) -> list[str]:
    """A column's cells, padded to one width on a terminal, where a letter may take two places."""
    from rich.cells import cell_len

    cells = list(map(printable, cells))
    lengths = [len(cell) if cell.isascii() else cell_len(cell) for cell in cells]
    width, pad = max(lengths), str.rjust if right else str.ljust
    return [pad(cell, width + len(cell) - used) for cell, used in zip(cells, lengths, strict=True)]


def _cell(value: Any, spec: str) -> str:
    if value is None or value != value:
        return "-"
    if isinstance(value, bool):
        return str(value)
    return format(value, spec or _DEFAULT_FORMATS.get(type(value), ""))
