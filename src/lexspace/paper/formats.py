"""The report as Markdown, CSV, LaTeX and a figure. The names of users' vectors stay text."""

import csv
import io
import re
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from lexspace.core.table import Table
from lexspace.io.formulas import as_cell
from lexspace.io.output import atomic_path, check_output
from lexspace.paper.figure import draw
from lexspace.paper.report import Record, Reproduction
from lexspace.runtime.messages import printable
from lexspace.runtime.progress import note

_FIGURES = ("figure.png", "figure.pdf")
_LATEX = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "±": r"$\pm$"}
)


def as_markdown(reproduction: Reproduction) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(_markdown, cells))} |"

    def section(table: Table) -> str:
        rule = "|---" * len(table.columns) + "|"
        body = "\n".join([line(table.columns), rule, *map(line, table.rows)])
        return "\n\n".join([f"## {table.title}", body, *map(_markdown, table.notes)])

    heading = "# Graph and text embeddings, beside Salawa et al. 2019"
    return "\n\n".join([heading, *reproduction.notes, *map(section, reproduction.tables())]) + "\n"


def as_latex(reproduction: Reproduction) -> str:
    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(_latex, cells)) + r" \\"

    def environment(table: Table) -> str:
        caption = " ".join(
            [table.title.partition(". ")[2] + ".", *table.notes, *reproduction.notes]
        )
        *sets, mean = table.rows
        lines = [
            r"\begin{table*}",
            r"\centering\small",
            rf"\begin{{tabular}}{{{'l' * len(table.columns)}}}",
            *(r"\toprule", line(table.columns), r"\midrule", *map(line, sets)),
            *(r"\midrule", line(mean), r"\bottomrule"),
            r"\end{tabular}",
            rf"\caption{{{_latex(caption)}}}",
            r"\end{table*}",
        ]
        return "\n".join(lines)

    return (
        "\n\n".join([r"% \usepackage{booktabs}", *map(environment, reproduction.tables())]) + "\n"
    )


def as_csv(reproduction: Reproduction) -> str:
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow([*Record._fields, "schedule"])
    for record in reproduction.records():
        writer.writerow([*map(_field, record), "full" if reproduction.full else "short"])
    return stream.getvalue()


_TEXTS = {"tables.md": as_markdown, "tables.csv": as_csv, "tables.tex": as_latex}


def check_report(folder: Path) -> None:
    for name in (*_TEXTS, *_FIGURES):
        check_output(folder / name)
    if find_spec("matplotlib") is None:
        note("There will be no figure: install the 'plot' extra, and run this again to add it.")


def write_report(reproduction: Reproduction, folder: Path) -> None:
    for name, render in _TEXTS.items():
        with atomic_path(folder / name) as partial:
            partial.write_text(render(reproduction), "utf-8")
    figures = _FIGURES if find_spec("matplotlib") else ()
    for name in figures:
        draw(reproduction, folder / name)
    note(f"Wrote {', '.join([*_TEXTS, *figures])} to {folder}.")


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", printable(text))


def _latex(text: str) -> str:
    return printable(text).translate(_LATEX).replace("--", "-{}-")


def _field(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4) if value == value else None
    return as_cell(value) if isinstance(value, str) else value
