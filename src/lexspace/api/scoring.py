"""`score`: a column of cosines added to the user's own sheet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Unpack

import polars as pl

from lexspace.api.calls import public
from lexspace.api.options import ScoreOptions
from lexspace.api.sources import VectorSource, open_vectors
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.io.pair_columns import chosen_columns, open_pairs, word_columns
from lexspace.io.sheets.extend import check_sheet_output, write_with_columns
from lexspace.io.tables import Sheet
from lexspace.queries.lookup import Lookup, WordReport, look_up
from lexspace.queries.senses import senses_within
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import counted, option
from lexspace.runtime.progress import note

_SIDES = ("first", "second")
_DECIMALS = 6


@dataclass(frozen=True, repr=False)
class ScoreReport(WordReport):
    """`scored` of the sheet's `rows` of data got a value. `added` names the new columns."""

    rows: int
    scored: int
    added: Sequence[str]

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"rows": self.rows, "scored": self.scored, "added": self.added}


@public
def score(
    vectors: VectorSource, table: PathName, output: PathName, **options: Unpack[ScoreOptions]
) -> ScoreReport:
    """Copy a CSV, TSV or Excel `table` to `output`, with the cosine of two `columns` added.

    A row with an unknown word gets an empty cell. If any word of a column matched a key spelled
    otherwise, a further column gives that key. An unlisted phrase or sentence is encoded, and
    marked there. For words in memory, see `Vectors.similarities`.
    """
    name, columns = options["name"], options["columns"]
    if not name.strip():
        raise OptionError("the new column needs a name")
    layout = open_pairs(table, options)
    check_sheet_output(layout, output)
    chosen = chosen_columns(layout, columns, "A,B") if columns else word_columns(layout, "A,B")
    contexts = _context_columns(layout, options["within"])
    records = pl.concat(layout.records(dict(zip(_SIDES, chosen, strict=True)) | contexts))
    is_data = records["role"] == "data"
    if not is_data.any():
        raise InputError("it has a header and no rows", table)
    _note_doubts(layout, records, options["header"])
    words = records.select(pl.when(is_data).then(pl.col(_SIDES)))
    loaded = open_vectors(vectors, options, mmap=True)
    if options["within"] is not None:
        texts = records.select(*contexts or [pl.repeat(options["within"], 2 * len(records))])
        words = _as_senses(loaded, words, texts)

    distinct = pl.concat(words.get_columns()).drop_nulls().unique(maintain_order=True)
    found = look_up(
        loaded,
        distinct.to_list(),
        options["match"],
        options["phrases"],
        options["unknown"] == "guess",
    )
    rows = words.select(pl.all().cast(pl.Enum(distinct)).to_physical().cast(pl.Int64))
    cosines = found.vectors.similarities(*(side.to_numpy() for side in rows.fill_null(UNKNOWN)))

    values = pl.Series(name, cosines, nan_to_null=True).round(_DECIMALS)
    added = _renamed([values, *_matched_keys(layout, chosen, words, found)], layout.header or ())
    write_with_columns(layout, records, added, output, options["decimal"])
    total, scored = int(is_data.sum()), values.count()
    summary = (
        f"Scored {scored:,} of {counted(total, 'rows')} on "
        f"{' and '.join(map(layout.label, chosen))}, and wrote {output} "
        f"with {', '.join(added.columns)} added."
    )
    if found.unknown:
        summary += f" No score for {counted(len(found.unknown), 'unknown words')}."
    summary += found.describe_matches()
    return ScoreReport(
        summary, found.unknown, found.matched, total, scored, added.columns, replaced=found.replaced
    )


def _context_columns(layout: Sheet, within: str | None) -> dict[str, int]:
    """The columns that `within` names for the two words; none if it is a sentence."""
    if within is None:
        return {}
    names = [within] if layout.named(within) else [name.strip() for name in within.split(",")]
    if " " in within.strip() and not all(layout.named(n) or n.isdecimal() for n in names):
        return {}
    if len(names) > 2:
        raise OptionError(f"{option('within')} takes one column or two, not {len(names)}")
    return {"first text": layout.column(names[0]), "second text": layout.column(names[-1])}


def _as_senses(vectors: Vectors, words: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """The words, each replaced by the name of its sense. `texts` has one for each, by column."""
    cells, contexts = (pl.concat(frame.get_columns()).fill_null("") for frame in (words, texts))
    names = pl.Series(senses_within(vectors, cells.to_list(), contexts.to_list())).replace("", None)
    return pl.DataFrame(
        {side: names.slice(n * len(words), len(words)) for n, side in enumerate(_SIDES)}
    )


def _note_doubts(layout: Sheet, records: pl.DataFrame, header: bool | None) -> None:
    if header is None and layout.header is None:
        note(
            f"{layout.path}: the first row is scored too; "
            f"if it is a header, add {option('header', True)}."
        )
    comments = records.filter(pl.col("role") == "remark", pl.col("line") > layout.first_line)
    if len(comments):
        note(
            f"{layout.path}: copied {counted(len(comments), 'comments')} unscored, "
            f"the first at line {comments['line'][0]}."
        )


def _matched_keys(
    layout: Sheet, chosen: Sequence[int], words: pl.DataFrame, found: Lookup
) -> list[pl.Series]:
    """For each side that needs one, a column of the keys that stood for its words."""
    if not found.matched:
        return []
    columns = (
        side.replace_strict(dict(found.matched), default=None, return_dtype=pl.String).alias(
            f"{layout.label(position)}_matched"
        )
        for side, position in zip(words, chosen, strict=True)
    )
    return [column for column in columns if column.count()]


def _renamed(columns: Sequence[pl.Series], headings: Collection[str]) -> pl.DataFrame:
    """The columns, under names that the sheet lacks: `similarity_2` beside its `similarity`."""
    taken, renamed = {heading.lower() for heading in headings}, []
    for column in columns:
        names = (column.name if n == 1 else f"{column.name}_{n}" for n in count(1))
        free = next(name for name in names if name.lower() not in taken)
        taken.add(free.lower())
        renamed.append(column.alias(free))
    return pl.DataFrame(renamed)
