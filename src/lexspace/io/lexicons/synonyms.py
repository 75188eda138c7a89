"""Synonym files, a rule a line: `word neighbour ...` lexicons, PPDB, and Solr's."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.relations import SYNONYM, UNSTATED
from lexspace.io.input import peek, text_blocks, text_lines
from lexspace.io.lexicons.bulk import EdgeColumns, keep
from lexspace.io.lexicons.names import named_relation
from lexspace.io.lexicons.numbering import Numbering
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.runtime.errors import InputError

MAX_SOLR_TERMS = 1_000
MAX_SOLR_PAIRS = 50_000_000
_SOLR_TERM = re.compile(r"(?:\\.|[^,\\])+")
_SOLR_ARROW = re.compile(r"(?<!\\)=>")


def read_neighbors(path: Path, options: ReadOptions) -> Lexicon:
    """Link the first word of each line to the others. With tabs, a word may be a phrase."""
    builder, numbering = LexiconBuilder("neighbors", options["language"]), Numbering()
    start = peek(path)
    between = "\t" if 2 * start.count(b"\t") > start.count(b"\n") else " \t"
    rows = pl.concat(_lines(path, options["encoding"]))
    # `# no. number` is a comment, unless other lines show that `#` is a word here.
    is_word = rows["text"].str.contains(r"^[^#].*[ \t]#(?:[ \t]|$)").any()
    if not is_word:
        rows = keep(rows, ~pl.col("text").str.contains("^#+(?: |$)"), builder.skipped, "comment")
    lists = rows["text"].str.extract_all(f"[^{between}]*[^ \t][^{between}]*")
    tokens = lists.explode().drop_nulls().str.strip_chars(" ")
    phrases = tokens.str.replace_all(r"([^_])_([^_])", "$1 $2").str.replace_all(r"(\w)_\b", "$1 ")
    numbers = numbering.number(phrases)
    nodes, sizes = (
        builder.words(numbering.texts.to_list())[numbers],
        lists.list.len().to_numpy().astype(int),
    )
    firsts = np.cumsum(sizes) - sizes
    # A file of almost nothing but pairs could as well be one of antonyms.
    default = UNSTATED.name if 10 * np.sum(sizes > 2) < np.sum(sizes > 1) else "neighbor"
    relation = named_relation(options["pairs_are"] or default, bool(options["directed"]))
    heads, tails = np.repeat(nodes[firsts], sizes - 1), np.delete(nodes, firsts)
    builder.link_many(Edges.of(heads, tails, builder.relation_id(relation)))
    builder.skipped["no neighbour"] = int(np.sum(sizes == 1))
    return builder.build(kept=int(np.sum(sizes > 1)))


def read_ppdb(path: Path, options: ReadOptions) -> Lexicon:
    """Read `label ||| phrase ||| paraphrase ||| features ||| alignment [||| entailment]`."""
    builder, edges = LexiconBuilder("ppdb", options["language"]), EdgeColumns()
    fields = pl.col("text").str.split(" ||| ")
    places = {"head": 1, "tail": 2, "relation": 5}
    cells = {k: fields.list.get(at, null_on_oob=True).str.strip_chars() for k, at in places.items()}
    for block in _lines(path, options["encoding"]):
        rows = block.select("line", **cells)
        if len(bad := rows.filter((pl.col("tail").fill_null("") == "") | (pl.col("head") == ""))):
            problem = "a rule needs two phrases, in fields split by |||: is the file cut?"
            raise InputError(problem, path, bad["line"][0])
        slot = pl.any_horizontal(pl.col("head", "tail").str.contains(r"\[[^\s\]]+,\d+\]"))
        rows = keep(rows, ~slot, builder.skipped, "rule with a slot")
        edges.add(rows["head"], rows["tail"], rows["relation"].fill_null("paraphrase"))
    edges.move_to(builder, named_relation)
    return builder.build()


def read_solr(path: Path, options: ReadOptions) -> Lexicon:
    """`a, b, c` makes each a synonym of the others; `a, b => c` links a and b to c."""
    builder, rules, pairs = LexiconBuilder("solr", options["language"]), 0, 0
    for number, line in text_lines(path, options["encoding"]):
        if not line.strip() or line.lstrip().startswith("#"):
            builder.skipped["comment"] += bool(line.strip())
            continue
        sides = [list(dict.fromkeys(_terms(side))) for side in _SOLR_ARROW.split(line)]
        if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
            raise InputError("a rule has one =>, with terms on each side", path, number)
        pairs += len(sides[0]) * len(sides[-1])
        if max(map(len, sides)) > MAX_SOLR_TERMS or pairs > MAX_SOLR_PAIRS:
            limits = f"{MAX_SOLR_TERMS:,} terms a rule and {MAX_SOLR_PAIRS:,} pairs a file"
            raise InputError(f"this is past the limits of {limits}: split it", path, number)
        nodes = [[builder.word(term) for term in side] for side in sides]
        for place, head in enumerate(nodes[0]):
            for tail in nodes[1] if len(nodes) == 2 else nodes[0][place + 1 :]:
                builder.link(head, tail, SYNONYM)
        linked = sum(map(len, sides)) > 1
        rules += linked
        builder.skipped["no synonym"] += not linked
    return builder.build(kept=rules)


def _terms(side: str) -> Iterator[str]:
    terms = (re.sub(r"\\(.)", r"\1", term).strip() for term in _SOLR_TERM.findall(side))
    return filter(None, terms)


def _lines(path: Path, encoding: str) -> Iterator[pl.DataFrame]:
    """Blocks of the lines that are not empty, as `line` and `text`."""
    for first, block in text_blocks(path, encoding):
        rows = pl.DataFrame({"text": block.split("\n")}).with_row_index("line", first)
        yield rows.filter(pl.col("text").str.contains(r"\S"))


def is_ppdb(sample: Sample) -> bool:
    return sample.shows(r"^\[\S+\] \|\|\| ")
