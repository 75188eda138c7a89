"""Writing a graph as an edge list."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexspace.io.formulas import NEEDS_APOSTROPHE
from lexspace.io.output import COMPRESSED, check_output, open_output
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OutputError
from lexspace.runtime.threads import blocks

if TYPE_CHECKING:
    import polars as pl

_ENDINGS = (".tsv", ".tab", ".txt", ".edges", "")
_ROWS_PER_BLOCK = 500_000


def check_edges_output(output: PathName) -> None:
    check_output(output)
    name = Path(Path(output).name.lower())
    if (name.with_suffix("") if name.suffix in COMPRESSED else name).suffix not in _ENDINGS:
        raise OutputError(
            f"{output} would hold tab-separated text: end its name in .tsv or .tsv.gz"
        )


def write_edges(frame: "pl.DataFrame", output: PathName, has_one_way: bool) -> None:
    """A column `direction` is added where nothing else shows that rows hold one way."""
    import polars as pl

    from lexspace.io.lexicons.edge_list import lists_each_direction

    if has_one_way and not lists_each_direction(frame["relation"].unique().to_list()):
        frame = frame.with_columns(direction=pl.lit("directed"))
    as_text = pl.col(pl.String).str.replace(NEEDS_APOSTROPHE, "'$1")
    with open_output(output) as stream:
        for rows in blocks(len(frame), _ROWS_PER_BLOCK):
            cells = frame[rows].with_columns(as_text)
            stream.write(cells.write_csv(separator="\t", include_header=rows.start == 0).encode())
