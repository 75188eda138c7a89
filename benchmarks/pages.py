"""Writing a measured table into its place in the docs."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int) -> str:
    rule = ["---"] * text_columns + ["--:"] * (len(header) - text_columns)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, rule, *rows])


def write_table(page: str, name: str, table: str) -> None:
    """Replace what stands between `<!-- name -->` and `<!-- end -->`."""
    path = DOCS / page
    pattern = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    text, found = pattern.subn(lambda m: f"{m[1]}{table}\n{m[2]}", path.read_text("utf-8"))
    if not found:
        raise ValueError(f"{path} has no place for the table {name}")
    path.write_text(text, "utf-8")


def read_table(page: str, name: str) -> list[list[str]]:
    """The cells of the rows that `write_table` wrote, below the header."""
    text = (DOCS / page).read_text("utf-8").partition(f"<!-- {name} -->\n")[2]
    lines = text.partition("<!-- end -->")[0].splitlines()[2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
