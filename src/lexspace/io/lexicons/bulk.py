"""Edges by the million: names become numbers in polars, a block at a time."""

from collections import Counter
from collections.abc import Callable

import numpy as np
import polars as pl

from lexspace.arrays import Ints
from lexspace.errors import InputError
from lexspace.io.tables import Sheet
from lexspace.lexicon import Edges, LexiconBuilder, Relation
from lexspace.lexicon.builder import MAX_RELATIONS

_FLOAT32 = np.finfo(np.float32)


class Numbering:
    """Numbers texts from 0, in the order of their first appearance."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        # Polars keeps a set of categories only while some series uses it.
        self._anchor = pl.Series(dtype=pl.Categorical(pl.Categories.random()))
        self._numbers = np.empty(0, np.int32)  # by category

    def number(self, *columns: pl.Series) -> Ints:
        """The numbers of the columns' cells, (rows x columns), counted row by row."""
        frame = pl.DataFrame({str(at): column for at, column in enumerate(columns)})
        codes = frame.select(pl.all().cast(self._anchor.dtype).to_physical()).to_numpy(order="c")
        if (missing := int(codes.max(initial=0)) + 1 - len(self._numbers)) > 0:
            self._numbers = np.concatenate([self._numbers, np.full(missing, -1, np.int32)])
        flat = codes.ravel()
        unseen = np.flatnonzero(self._numbers[flat] < 0)
        first = unseen[pl.Series(flat[unseen]).is_first_distinct().to_numpy()]
        self._numbers[flat[first]] = np.arange(len(first)) + len(self.texts)
        row, column = np.divmod(first, len(columns))
        self.texts += pl.concat(columns).gather(column * len(frame) + row).to_list()
        return self._numbers[codes]


class EdgeColumns:
    """Collects blocks of edges whose ends and relations are still names."""

    def __init__(self) -> None:
        self._ends, self._relations = Numbering(), Numbering()
        self._blocks: list[Edges] = []

    @property
    def names(self) -> list[str]:
        return self._ends.texts

    @property
    def relation_names(self) -> list[str]:
        return self._relations.texts

    def add(
        self,
        heads: pl.Series,
        tails: pl.Series,
        relations: pl.Series | str,
        weights: pl.Series | None = None,
    ) -> None:
        if not len(heads):
            return
        ends = self._ends.number(heads, tails)
        named = pl.Series([relations]) if isinstance(relations, str) else relations
        numbers = self._relations.number(named)[:, 0]
        if len(self.relation_names) > MAX_RELATIONS:
            raise InputError(
                f"there are more than {MAX_RELATIONS:,} different relations: "
                "say which column is which, as in --columns HEAD,TAIL,RELATION"
            )
        strengths = 1.0 if weights is None else weights.to_numpy()
        self._blocks.append(Edges.of(ends[:, 0], ends[:, 1], numbers, strengths))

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
        problem = "the weight is missing: fill it in, or choose the other --columns"
        raise sheet.error_at(rows, weights.is_null(), "weight", problem)
    if (bad := ~weights.is_between(0, float(_FLOAT32.max))).any():
        problem = "the weight {} must be finite and not negative: correct or remove the row"
        raise sheet.error_at(rows, bad, "weight", problem)
    positive = pl.col("weight") >= float(_FLOAT32.smallest_subnormal)
    return keep(rows.with_columns(weight=weights), positive, skipped, "zero weight")
