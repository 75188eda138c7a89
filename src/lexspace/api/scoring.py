"""`score`: measures of the pairs, or of the lists of responses, in the user's own sheet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, Unpack

import numpy as np
import polars as pl

from lexspace.api.calls import public
from lexspace.api.measures import WHOLE_NUMBERS, PairMeasures, methods_note
from lexspace.api.options import ScoreOptions
from lexspace.api.sources import VectorSource, open_vectors
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.io.output import check_outputs, write_blocks
from lexspace.io.pair_columns import chosen_columns, open_pairs, word_columns
from lexspace.io.responses import read_responses
from lexspace.io.results import check_table_output, write_table
from lexspace.io.sheets.extend import check_sheet_output, write_with_columns
from lexspace.io.tables import Sheet
from lexspace.linalg.rows import unit_rows
from lexspace.queries.lookup import Lookup, WordReport, look_up
from lexspace.queries.measures import ListMeasures, list_measures
from lexspace.queries.senses import senses_within
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import counted, numbered, option
from lexspace.runtime.paths import expand_home
from lexspace.runtime.progress import note

_SIDES = ("first", "second")
_DECIMALS = 6


@dataclass(frozen=True, repr=False)
class ScoreReport(WordReport):
    """`scored` of the sheet's `rows` of data, or of its lists, got a value in the first of the
    `added` columns. `note` is a paragraph for a methods section.
    """

    rows: int
    scored: int
    added: Sequence[str]
    note: str = ""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            n: getattr(self, n) for n in ("rows", "scored", "added", "note")
        }


@public
def score(
    vectors: VectorSource, table: PathName, output: PathName, **options: Unpack[ScoreOptions]
) -> ScoreReport:
    """Copy a CSV, TSV or Excel `table` to `output`, with `measures` of two `columns` added.

    A row with an unknown word gets an empty cell. If any word of a column matched a key spelled
    otherwise, a further column gives that key. An unlisted phrase or sentence is encoded, and
    marked there. For words in memory, see `Vectors.similarities`.

    With `by`, the table holds lists of responses, and `output` gets a row for each list: its mean
    distance, DAT score, consecutive similarity and switches. docs/sheets.md has the definitions.
    """
    if not options["name"].strip() or options["name"] in WHOLE_NUMBERS or not options["measures"]:
        raise OptionError("the new column needs a name of its own, and a measure")
    if options["note"] is not None:
        check_outputs(options["note"])
        if expand_home(options["note"]).resolve() == expand_home(output).resolve():
            raise OptionError(f"{option('note')} needs a file of its own")
    report = (_score_lists if options["by"] else _score_pairs)(vectors, table, output, options)
    if options["note"] is not None:
        write_blocks(options["note"], [f"{report.note}\n".encode(errors="replace")])
    return report


def _score_lists(
    vectors: VectorSource, table: PathName, output: PathName, options: ScoreOptions
) -> ScoreReport:
    for name in ("norms", "lexicon", "within", "decimal", "measures"):
        if options.get(name) not in (None, ("cosine",)):
            raise OptionError(
                f"{option(name)} is for pairs, and {option('by')} for lists: give one"
            )
    check_table_output(output)
    headings, lists = read_responses(table, options["by"] or (), options)
    loaded, guess = open_vectors(vectors, options, mmap=True), options["unknown"] == "guess"
    found = look_up(loaded, chain(*lists.values()), options["match"], options["phrases"], guess)
    units, numbers = unit_rows(found.vectors.matrix), found.identities()
    rows = []
    for key, words in lists.items():
        known = np.array([numbers[word] for word in words if word in numbers], np.int64)
        rows.append((*key, len(words), len(known), *list_measures(units[known], known)))
    added = ["responses", "known", *ListMeasures._fields]
    write_table(Table(numbered([*headings, *added]), rows), output)
    given, used, distances = list(zip(*rows, strict=True))[len(headings) :][:3]
    scored, total = sum(each is not None for each in distances), counted(sum(given), "responses")
    coverage = f"Of {total} in {counted(len(rows), 'lists')}, {sum(used):,} had a vector."
    return ScoreReport(
        f"{coverage} Wrote {output}.{found.describe_matches()}",
        found.unknown,
        found.matched,
        len(rows),
        scored,
        added,
        methods_note(loaded, options, ["lists"], {}, coverage),
        replaced=found.replaced,
    )


def _score_pairs(
    vectors: VectorSource, table: PathName, output: PathName, options: ScoreOptions
) -> ScoreReport:
    columns = options["columns"]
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
    measures = PairMeasures(loaded, options)
    if options["within"] is not None:
        if measures.norms:
            raise OptionError(f"norms have no senses: score them without {option('within')}")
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
    pairs, sides = rows.fill_null(UNKNOWN).to_numpy().T, list(map(layout.label, chosen))
    values = [
        pl.Series(name, each, nan_to_null=True).round(_DECIMALS)
        for name, each in measures.columns(found, pairs, sides)
    ]
    values = [each.cast(pl.Int64) if each.name in WHOLE_NUMBERS else each for each in values]
    added = _renamed([*values, *_matched_keys(layout, chosen, words, found)], layout.header or ())
    write_with_columns(layout, records, added, output, options["decimal"])
    total, scored = int(is_data.sum()), values[0].count()
    summary = (
        f"Scored {scored:,} of {counted(total, 'rows')} on "
        f"{' and '.join(map(layout.label, chosen))}, and wrote {output} "
        f"with {', '.join(added.columns)} added."
    )
    if found.unknown:
        summary += f" No score for {counted(len(found.unknown), 'unknown words')}."
    summary += found.describe_matches()
    counts = ", ".join(f"{each.name} for {each.count():,}" for each in added[:, : len(values)])
    coverage = f"Of {counted(total, 'pairs')}, values were available as follows: {counts}."
    lexicons = {"Association strengths": measures.norms, "Paths": measures.lexicon}
    text = methods_note(loaded, options, options["measures"], lexicons, coverage)
    return ScoreReport(
        summary,
        found.unknown,
        found.matched,
        total,
        scored,
        added.columns,
        text,
        replaced=found.replaced,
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
