"""NetworkX's text files: edge lists with attributes, and both kinds of adjacency list."""

import re
from pathlib import Path

import polars as pl

from lexspace.core.lexicon import Lexicon
from lexspace.io.lexicons.bulk import fields_of, line_blocks
from lexspace.io.lexicons.networks import check_attributes, read_rows
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample

_DATA = r"\{(?:'.*)?\}"
_WITH_DATA = re.compile(rf"[^{{}}=:]*?[^\s{{}}=:]([ \t,;|]){_DATA}\s*$")
_STAMP = r"\A#.*\n# GMT .*\n#"
# A Python literal, without the quotes of a string or the type of a NumPy number.
_VALUE = r"""(?:np\.\w+\()?(?:'(?<single>[^']*)'|"(?<double>[^"]*)"|(?<bare>[^,)}]*))"""


def read_networkx(path: Path, options: ReadOptions) -> Lexicon:
    """None of these files says whether its graph is directed."""
    lines = pl.concat(line_blocks(path, options["encoding"]))
    lines = lines.remove(pl.col("text").str.starts_with("#") & ~_has_data(lines))
    text, has_data = lines["text"].str.strip_chars(), _has_data(lines)
    lines = lines.with_columns(text)
    if not has_data.any():
        return _read_adjacency(path, options, lines)
    found = re.search(rf"(.){_DATA}$", text.filter(has_data)[0])
    mark = f"\\x{ord(found[1]):02x}" if found else " "
    node, gap, data = f"[^{mark}]+", f"{mark} *", f"(?<data>{_DATA})"
    hint = "; if names hold spaces, write the file with another delimiter"
    if has_data[0]:
        pattern = f"^(?<source>{node}){gap}(?<target>{node}){gap}{data}$"
        rows = fields_of(path, lines, pattern, "two nodes and {attributes}" + hint)
    else:  # a line with a node and its degree, then a line for each neighbour
        heads = fields_of(
            path, lines.remove(has_data), rf"^(?<source>.+){gap}\d+$", "a node and its degree"
        )
        pattern = f"^(?<target>.+?){gap}{data}$"
        rows = fields_of(path, lines.filter(has_data), pattern, "a node and {attributes}")
        rows = rows.join_asof(heads, on="line")
    attributes = _attributes(rows["data"], path)
    return read_rows("networkx", path, options, rows.drop("data").with_columns(**attributes))


def is_networkx(sample: Sample) -> bool:
    if sample.shows(_STAMP) or sample.name.endswith(".adjlist"):
        return True
    lines = sample.lines[:100]
    return bool(lines) and all(_WITH_DATA.match(line.replace(":", "")) for line in lines)


def _has_data(lines: pl.DataFrame) -> pl.Series:
    return lines["text"].str.contains(rf"{_DATA}\s*$")


def _read_adjacency(path: Path, options: ReadOptions, lines: pl.DataFrame) -> Lexicon:
    """Each line is a node and its neighbours."""
    text = lines["text"]
    marks = (
        mark
        for mark in "\t,;"
        if 2 * text.str.contains(mark).sum() >= text.str.contains(" ").sum() + 1
    )
    nodes = text.str.extract_all(f"[^{next(marks, ' ')}]+")
    rows = lines.select("line", source=nodes.list.first(), target=nodes.list.slice(1))
    words = rows["source"].str.strip_chars().drop_nulls().to_list()
    return read_rows("networkx", path, options, rows.explode("target").drop_nulls(), words)


def _attributes(data: pl.Series, path: Path) -> dict[str, pl.Series]:
    """A column for each key of the dicts."""
    keys = data.str.extract_all(r"(?:^\{|, )'\w+': ").explode().drop_nulls()
    names = keys.unique(maintain_order=True).str.extract(r"(\w+)").unique(maintain_order=True)
    check_attributes(len(names), path)
    columns = {}
    for name in names.filter(~names.is_in(["source", "target", "line"])):
        found = data.str.extract_groups(f"[{{ ]'{name}': {_VALUE}").struct.unnest()
        columns[name] = found.select(pl.coalesce(pl.all()).replace("None", None)).to_series()
    return columns
