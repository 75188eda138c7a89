"""A table of results that prints in a terminal, shows in a notebook and converts to data."""

import html
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

_SHOWN_IN_NOTEBOOK = 200


@dataclass(frozen=True, repr=False)
class Table:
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
        """One dict a row, as `pandas.DataFrame` and `polars.DataFrame` accept."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def __repr__(self) -> str:
        from rich.cells import cell_len

        lines = [[printable(cell) for cell in row] for row in [self.columns, *self._cells()]]
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
        numeric = self._numeric()

        def padded(cell: str, width: int, right: bool) -> str:
            padding = " " * (width - cell_len(cell))
            return padding + cell if right else cell + padding

        body = ["  ".join(map(padded, line, widths, numeric)).rstrip() for line in lines]
        return "\n".join(filter(None, [printable(self.title), *body, *map(printable, self.notes)]))

    def _repr_html_(self) -> str:
        sides = ["right" if numeric else "left" for numeric in self._numeric()]

        def line(tag: str, cells: Sequence[str]) -> str:
            parts = (
                f'<{tag} style="text-align:{side}">{html.escape(cell)}</{tag}>'
                for cell, side in zip(cells, sides, strict=True)
            )
            return f"<tr>{''.join(parts)}</tr>"

        body = "".join(line("td", cells) for cells in self._cells(_SHOWN_IN_NOTEBOOK))
        hidden = len(self) - _SHOWN_IN_NOTEBOOK
        notes = [f"{hidden:,} more rows"] * (hidden > 0) + list(self.notes)
        return (
            f"<table><caption>{html.escape(self.title)}</caption>"
            f"<thead>{line('th', self.columns)}</thead><tbody>{body}</tbody></table>"
            + "".join(f"<p>{html.escape(note)}</p>" for note in notes)
        )

    def _cells(self, limit: int | None = None) -> list[list[str]]:
        specs = [self.formats.get(column, "") for column in self.columns]
        return [list(map(_cell, row, specs)) for row in self.rows[:limit]]

    def _numeric(self) -> list[bool]:
        return [
            any(isinstance(row[position], int | float) for row in self.rows)
            for position in range(len(self.columns))
        ]


def _cell(value: Any, spec: str) -> str:
    if value is None or value != value:
        return "-"
    if isinstance(value, str | bool):
        return str(value)
    return format(value, spec or {int: ",", float: ".3f"}.get(type(value), ""))


def printable(text: str) -> str:
    """Text with control characters spelled out, so that a key cannot steer the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
