"""ConceptNet's assertions, streamed."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.io.lexicons.bulk import EdgeColumns, keep, with_weights
from lexspace.io.lexicons.names import named_relation
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.tables import open_table
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option
from lexspace.text.languages import short_code

_COLUMNS = {"relation": 1, "head": 2, "tail": 3, "details": 4}


def read_conceptnet(path: Path, options: ReadOptions) -> Lexicon:
    """Link words whatever their sense: `/c/en/ice_cream/n` is the English word `ice cream`."""
    builder, edges = LexiconBuilder("conceptnet"), EdgeColumns()
    sheet = open_table(path, options | {"header": False}, delimiter="\t", quoting=False)
    if sheet.width != 5:
        raise InputError("an assertion has five fields, split by tabs", path, sheet.first_line)
    ends, met = pl.col("head", "tail"), set()
    for rows in sheet.batches(_COLUMNS, builder.skipped):
        if (cut := ~rows["details"].str.ends_with("}").fill_null(False)).any():
            raise sheet.error_at(rows, cut, "head", "the assertion is not whole: is the file cut?")
        are_terms = pl.all_horizontal(ends.str.contains("^/c/[^/]+/[^/]"))
        rows = keep(rows, are_terms, builder.skipped, "link to an address")
        if options["languages"]:
            codes = ends.str.extract("^/c/([^/]+)")
            met |= set(rows.select(codes).unpivot()["value"].unique())
            wanted = [code for code in met if short_code(code) in options["languages"]]
            rows = keep(
                rows, pl.all_horizontal(codes.is_in(wanted)), builder.skipped, "another language"
            )
        weight = pl.col("details").str.extract(r'[{ ,]"weight": ?([^,} ]+)').fill_null("1")
        rows = rows.with_columns(ends.str.extract("^/c/([^/]+/[^/]+)"), weight=weight)
        rows = with_weights(sheet, rows, builder.skipped)
        relations = rows["relation"].str.strip_prefix("/r/")
        edges.add(rows["head"], rows["tail"], relations, rows["weight"])
    if met and not edges.names:
        raise InputError(
            f"no assertion has both ends in {', '.join(options['languages'])}; "
            f"{option('lang')} may choose from {', '.join(sorted(met))}",
            path,
        )
    by_language: dict[str, dict[int, str]] = defaultdict(dict)
    for at, term in enumerate(edges.names):
        language, _, word = term.partition("/")
        by_language[language][at] = word.replace("_", " ")
    nodes = np.empty(len(edges.names), np.int32)
    for language, words in by_language.items():
        nodes[list(words)] = builder.words(words.values(), short_code(language))
    edges.move_to(builder, named_relation, nodes)
    return builder.build()


def is_conceptnet(sample: Sample) -> bool:
    return sample.shows(r"^/a/\[/r/")
