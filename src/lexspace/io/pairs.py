"""Word pairs with human ratings, from the catalog or from the user's own table."""

import difflib
import os
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexspace.core.sets import PairSet
from lexspace.io.catalog import Dataset, catalog
from lexspace.io.input import plain_name
from lexspace.io.options import PairReading
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError
from lexspace.runtime.paths import expand_home
from lexspace.runtime.progress import note

_TAGGED = re.compile(r"(.+)(?:-[nvjar]|[-_/|](?:NOUN|PROPN|VERB|ADJ|ADV|NN|VB|JJ|RB|[NVJAR]))")


def read_pairs(source: PathName, options: PairReading, rated: bool = True) -> PairSet:
    """Read a catalog set by name, or a table. Unless `rated`, the ratings are NaN."""
    if entry := catalog_set(source):
        if entry.kind != "pairs":
            raise InputError(f"{entry.name} holds {entry.kind}, not rated pairs")
        return _without_tags(_read_catalog(entry))
    return _without_tags(_read_table(source, options, rated))


def catalog_set(source: PathName) -> Dataset | None:
    """The catalog's set of this name, or None for a file. Anything else is refused."""
    names = [name for name, entry in catalog().items() if entry.kind != "lexicon"]
    if isinstance(source, str) and source in names:
        return catalog()[source]
    path = expand_home(source)
    if not isinstance(source, str) or os.path.lexists(path) or len(path.parts) > 1:
        return None
    close = difflib.get_close_matches(source.lower(), names, 1)
    hint = f"did you mean {close[0]}?" if close else f"the sets are {', '.join(names)}"
    raise InputError(f"there is no such file, and no set of that name; {hint}", source)


def set_name(path: PathName) -> str:
    """A file's name without its endings, such as `.tsv.gz`."""
    return Path(Path(path).name[: len(plain_name(path))]).stem


def _read_catalog(entry: Dataset) -> PairSet:
    # The checksum guarantees the layout, so the table reader and its slow import are not needed.
    fields = entry.fetch()[0].read_text("utf-8").split()
    return PairSet(entry.name, fields[0::3], fields[1::3], np.array(fields[2::3], np.float64))


def _read_table(path: PathName, options: PairReading, rated: bool) -> PairSet:
    import polars as pl

    from lexspace.io.pair_columns import (
        NO_RATING,
        chosen_columns,
        open_pairs,
        rating_column,
        word_columns,
    )

    columns, table = options["columns"], open_pairs(path, options)
    form = "WORD1,WORD2,RATING" if rated else "WORD1,WORD2"
    positions = chosen_columns(table, columns, form) if columns else word_columns(table, form)
    if rated and not columns:
        positions.append(rating_column(table, positions, form))
    rows = every = table.rows(dict(zip(("first", "second", "rating"), positions, strict=False)))

    skipped: Counter[str] = Counter()
    needs = {"two words": pl.col("first").is_not_null() & pl.col("second").is_not_null()}
    if rated:
        needs["a rating"] = ~pl.col("rating").str.to_uppercase().is_in(NO_RATING).fill_null(True)
    for need, present in needs.items():
        if len(lacking := rows.filter(~present)):
            skipped[f"without {need} (first at line {lacking['line'][0]})"] = len(lacking)
            rows = rows.filter(present)
    if rows.is_empty():
        problem = f"no row has {' and '.join(needs)}"
        if len(every):
            line, *cells = every.row(0)
            problem += f"; line {line}, the first, gives {[(cell or '')[:40] for cell in cells]}"
        raise InputError(f"{problem}; {table.describe()}", path)

    ratings = np.full(len(rows), np.nan)
    if rated:
        numbers = table.numbers(rows, "rating", "rating")
        if not (finite := numbers.is_finite()).all():
            raise table.error_at(rows, ~finite, "rating", "the rating {} is not a finite number")
        ratings = numbers.to_numpy()
    first, second, *rating = map(table.label, positions)
    note(
        f"{path}: {len(rows):,} pairs of {first} and {second}"
        + "".join(f", rated in {label}" for label in rating)
        + "".join(f"; skipped {count:,} {reason}" for reason, count in skipped.items())
        + "."
    )
    return PairSet(set_name(path), rows["first"].to_list(), rows["second"].to_list(), ratings)


def _without_tags(pairs: PairSet) -> PairSet:
    """Set part-of-speech tags aside, as in MEN's `sun-n`, if every word has one."""
    if not all(map(_TAGGED.fullmatch, [*pairs.first, *pairs.second])):
        return pairs
    first, second = ([_TAGGED.sub(r"\1", w) for w in side] for side in (pairs.first, pairs.second))
    return replace(pairs, first=first, second=second, tagged=pairs)
