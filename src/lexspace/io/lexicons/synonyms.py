"""Synonym files, a rule a line: PPDB's and Solr's."""

import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import SYNONYM
from lexspace.io.input import text_lines
from lexspace.io.lexicons.bulk import EdgeColumns, keep, line_blocks
from lexspace.io.lexicons.names import named_relation
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.runtime.errors import InputError

MAX_SOLR_TERMS = 1_000
MAX_SOLR_PAIRS = 50_000_000
_SOLR_TERM = re.compile(r"(?:\\.|[^,\\])+")
_SOLR_ARROW = re.compile(r"(?<!\\)=>")
_SOLR_BOOST = re.compile(r"(?<=[^\\])\|\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[fF]?\s*$")
_MAX_BOOST = 1e9


def read_ppdb(path: Path, options: ReadOptions) -> Lexicon:
    """Read `label ||| phrase ||| paraphrase ||| features ||| alignment [||| entailment]`."""
    builder, edges = LexiconBuilder("ppdb", options["language"]), EdgeColumns()
    fields = pl.col("text").str.split(" ||| ")
    places = {"head": 1, "tail": 2, "relation": 5}
    cells = {k: fields.list.get(at, null_on_oob=True).str.strip_chars() for k, at in places.items()}
    for block in line_blocks(path, options["encoding"]):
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
    """`a, b, c` makes each a synonym of the others; `a, b => c` links a and b to c.

    A link weighs the product of its terms' boosts, which are written as in `couch|0.9`.
    """
    builder, rules, pairs = LexiconBuilder("solr", options["language"]), 0, 0
    for number, line in text_lines(path, options["encoding"]):
        if not line.strip() or line.lstrip().startswith("#"):
            builder.skipped["comment"] += bool(line.strip())
            continue
        sides = [dict(_terms(side)) for side in _SOLR_ARROW.split(line)]
        if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
            raise InputError("a rule has one =>, with terms on each side", path, number)
        pairs += len(sides[0]) * len(sides[-1])
        if max(map(len, sides)) > MAX_SOLR_TERMS or pairs > MAX_SOLR_PAIRS:
            limits = f"{MAX_SOLR_TERMS:,} terms a rule and {MAX_SOLR_PAIRS:,} pairs a file"
            raise InputError(f"this is past the limits of {limits}: split it", path, number)
        if not all(0 <= boost <= _MAX_BOOST for side in sides for boost in side.values()):
            raise InputError(
                f"a boost must be from 0 to {_MAX_BOOST:,.0f}: correct it", path, number
            )
        nodes = [[(builder.word(term), boost) for term, boost in side.items()] for side in sides]
        for place, (head, first) in enumerate(nodes[0]):
            for tail, second in nodes[1] if len(nodes) == 2 else nodes[0][place + 1 :]:
                if first and second:
                    builder.link(head, tail, SYNONYM, first * second)
                else:
                    builder.skipped["zero weight"] += 1
        linked = sum(map(len, sides)) > 1
        rules += linked
        builder.skipped["no synonym"] += not linked
    return builder.build(kept=rules)


def _terms(side: str) -> Iterator[tuple[str, float]]:
    """Each term with its boost."""
    for text in _SOLR_TERM.findall(side):
        boost = _SOLR_BOOST.search(text)
        if term := re.sub(r"\\(.)", r"\1", text[: boost.start()] if boost else text).strip():
            yield term, float(boost[1]) if boost else 1.0


def is_ppdb(sample: Sample) -> bool:
    return sample.shows(r"^\[\S+\] \|\|\| ")
