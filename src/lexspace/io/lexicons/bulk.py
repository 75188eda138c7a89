"""Edges by the million: names become numbers in polars, a block at a time."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from lexspace.core.builder import MAX_RELATIONS, LexiconBuilder
from lexspace.core.lexicon import Edges
from lexspace.core.relations import Relation
from lexspace.io.input import text_blocks
from lexspace.io.lexicons.numbering import Numbering
from lexspace.io.tables import Sheet
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option

_HEAVIEST = 1e30  # so that sums of weights still fit float32
_FLOAT32 = np.finfo(np.float32)


class EdgeColumns:
    """Collects blocks of edges whose ends and relations are still names."""

    def __init__(self) -> None:
        self._ends, self._relations = Numbering(), Numbering()
        self._blocks: list[Edges] = []

    @cached_property
    def names(self) -> list[str]:
        """The ends' names, once every block has been added. Spellings that look the same, by
        Unicode normal form or a no-break space, all become the first of them."""
        names = self._ends.texts
        if names.str.contains(r"[^\x00-\x7f]").any():
            names = names.str.replace_all("\u00a0", " ", literal=True)
            name = pl.col(names.name)
            names = (
                names.to_frame().select(name.first().over(name.str.normalize("NFC"))).to_series()
            )
        return names.to_list()

    @property
    def relation_names(self) -> list[str]:
        return self._relations.texts.to_list()

    def add(
        self,
        heads: pl.Series,
        tails: pl.Series,
        relations: pl.Series | str,
        weights: pl.Series | None = None,
    ) -> None:
        if not len(heads):
            return
        row_by_row = np.arange(2 * len(heads)).reshape(2, -1).T.ravel()
        ends = self._ends.number(pl.concat([heads, tails], rechunk=True)[row_by_row])
        named = pl.Series([relations]) if isinstance(relations, str) else relations
        numbers = self._relations.number(named)
        if len(self._relations.texts) > MAX_RELATIONS:
            raise InputError(
                f"there are more than {MAX_RELATIONS:,} different relations: "
                f"say which column is which, as in {option('columns', 'HEAD,TAIL,RELATION')}"
            )
        strengths = 1.0 if weights is None else weights.to_numpy()
        self._blocks.append(Edges.of(ends[0::2], ends[1::2], numbers, strengths))

    def edges(self) -> Edges:
        """Everything added. Ends index `names`, and relations `relation_names`."""
        self._blocks = [Edges.joined(self._blocks)]
        return self._blocks[0]

    def move_to(
        self,
        builder: LexiconBuilder,
        relation_of: Callable[[str], Relation],
        nodes: Ints | None = None,
    ) -> None:
        """Hand the edges over. `nodes` gives each name's node; by default, they are words."""
        edges = self.edges()
        nodes = builder.words(self.names) if nodes is None else nodes
        known = [builder.relation_id(relation_of(name)) for name in self.relation_names]
        relations = np.array(known, np.uint16)[edges.relations]
        builder.link_many(Edges(nodes[edges.heads], nodes[edges.tails], relations, edges.weights))
        self._blocks = []


def keep(rows: pl.DataFrame, wanted: pl.Expr, skipped: Counter[str], reason: str) -> pl.DataFrame:
    """The wanted rows; the others are counted under `reason`."""
    kept = rows.filter(wanted)
    skipped[reason] += len(rows) - len(kept)
    return kept


def with_both_ends(rows: pl.DataFrame, skipped: Counter[str]) -> pl.DataFrame:
    whole = pl.col("head").is_not_null() & pl.col("tail").is_not_null()
    return keep(rows, whole, skipped, "a word is missing")


def with_weights(sheet: Sheet, rows: pl.DataFrame, skipped: Counter[str]) -> pl.DataFrame:
    """Turn `weight` into positive numbers. Zeros are skipped, and anything else refused."""
    weights = sheet.numbers(rows, "weight", "weight")
    if weights.has_nulls():
        problem = f"the weight is missing: fill it in, or choose others with {option('columns')}"
        raise sheet.error_at(rows, weights.is_null(), "weight", problem)
    if (bad := ~weights.is_between(0, _HEAVIEST)).any():
        problem = (
            "the weight {} must be finite and not negative, up to 1e30: correct or remove the row"
        )
        raise sheet.error_at(rows, bad, "weight", problem)
    positive = pl.col("weight") >= float(_FLOAT32.smallest_subnormal)
    return keep(rows.with_columns(weight=weights), positive, skipped, "zero weight")


def line_blocks(path: Path, encoding: str) -> Iterator[pl.DataFrame]:
    """Blocks of the lines that are not empty, as `line` and `text`; one block at least."""
    yield pl.DataFrame(schema={"line": pl.get_index_type(), "text": pl.String})
    for first, block in text_blocks(path, encoding):
        rows = pl.DataFrame({"text": block.split("\n")}).with_row_index("line", first)
        yield rows.filter(pl.col("text").str.contains(r"\S"))


def fields_of(path: Path, rows: pl.DataFrame, pattern: str, expected: str) -> pl.DataFrame:
    """The named groups of `pattern` in each `text`, and `line`. The first group must match."""
    fields = rows["text"].str.extract_groups(pattern).struct.unnest()
    if (bad := fields.to_series().is_null()).any():
        problem = f"{{}} should be {expected}: correct the line, or see if the file is cut"
        raise Sheet(path, 0).error_at(rows, bad, "text", problem)
    return fields.with_columns(rows["line"])
