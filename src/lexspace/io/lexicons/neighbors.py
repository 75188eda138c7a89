"""Retrofitting lexicons: `word neighbour neighbour ...`, a word a line."""

from pathlib import Path

import numpy as np
import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.relations import UNSTATED
from lexspace.io.formulas import ERROR_VALUES
from lexspace.io.input import peek
from lexspace.io.lexicons.bulk import keep, line_blocks
from lexspace.io.lexicons.headings import are_headings
from lexspace.io.lexicons.names import known_kind, named_relation
from lexspace.io.lexicons.numbering import Numbering
from lexspace.io.lexicons.options import ReadOptions


def separators(start: str) -> str:
    """What stands between the words of a file that starts so. With tabs, a word may be a phrase."""
    return "\t" if 2 * start.count("\t") > start.count("\n") else " \t"


def read_neighbors(path: Path, options: ReadOptions) -> Lexicon:
    """Link the first word of each line to the others."""
    builder, numbering = LexiconBuilder("neighbors", options["language"]), Numbering()
    lists = _lists(path, options["encoding"], builder)
    heading = _heading(lists, options["header"])
    if heading:
        lists = lists[1:]
        builder.skipped["header"] = 1
    tokens = lists.explode().drop_nulls()
    phrases = tokens.str.replace_all(r"([^_])_([^_])", "$1 $2").str.replace_all(r"(\w)_\b", "$1 ")
    numbers = numbering.number(phrases)
    nodes = builder.words(numbering.texts.to_list())[numbers]
    sizes = lists.list.len().to_numpy().astype(int)
    firsts = np.cumsum(sizes) - sizes
    # A file of almost nothing but pairs could as well be one of antonyms.
    default = UNSTATED.name if 10 * np.sum(sizes > 2) < np.sum(sizes > 1) else "neighbor"
    name = options["pairs_are"] or (heading if known_kind(heading) else default)
    relation = named_relation(name, bool(options["directed"]))
    heads, tails = np.repeat(nodes[firsts], sizes - 1), np.delete(nodes, firsts)
    builder.link_many(Edges.of(heads, tails, builder.relation_id(relation)))
    builder.skipped["no neighbour"] = int(np.sum(sizes == 1))
    return builder.build(kept=int(np.sum(sizes > 1)))


def _lists(path: Path, encoding: str, builder: LexiconBuilder) -> pl.Series:
    """The words of each line that is no comment."""
    between = separators(peek(path).decode("latin-1"))
    rows = pl.concat(line_blocks(path, encoding))
    # `# no. number` is a comment, unless other lines show that `#` is a word here.
    if not rows["text"].str.contains(r"^[^#].*[ \t]#(?:[ \t]|$)").any():
        rows = keep(rows, ~pl.col("text").str.contains("^#+(?: |$)"), builder.skipped, "comment")
    word = f"[^ \t](?:[^{between}]*[^ \t])?"
    rows = rows.with_columns(words=pl.col("text").str.extract_all(word))
    if rows["text"].str.contains_any(ERROR_VALUES).any():
        has_head = ~pl.col("words").list.first().is_in(ERROR_VALUES)
        rows = keep(rows, has_head, builder.skipped, "a word is missing")
        return rows["words"].list.filter(~pl.element().is_in(ERROR_VALUES))
    return rows["words"]


def _heading(lists: pl.Series, header: bool | None) -> str:
    """The heading of the neighbours, if the first line holds headings."""
    first = lists[0].to_list() if len(lists) else [""]
    if header is None:
        header = are_headings(first) and first[-1].lower() != first[0].lower() + "s"
    return str(first[-1]) if header else ""
