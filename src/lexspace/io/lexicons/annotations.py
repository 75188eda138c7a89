"""Annotation tables, which give items such as diseases or genes the terms of an ontology."""

import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import ANNOTATION, Kind, Relation
from lexspace.core.vocabulary import Alias, Rank
from lexspace.io.input import text_blocks
from lexspace.io.lexicons.bulk import EdgeColumns, keep, with_both_ends
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.term_tables import tidy
from lexspace.io.lexicons.terms import NOT
from lexspace.io.tables import Sheet, open_table
from lexspace.io.tables.layout import simplify
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option

_NEGATED = Relation(NOT + ANNOTATION.name, Kind.DISTINCT)
_TERM_HEADINGS = tuple(
    ontology + ending
    for ontology in ("hpo", "hp", "go", "mp", "term", "ontology", "phenotype", "annotation")
    for ending in ("id", "termid", "term", "accession", "")
)
_ITEMS = "database|disease|gene|protein|patient|sample|subject|item"
_HEADINGS = (*_TERM_HEADINGS, *(item + end for item in _ITEMS.split("|") for end in ("", "id")))
_DENIALS = ("qualifier", "negation", "negated", "not", "excluded", "frequency")
# HP:0040285 is the frequency `Excluded`.
_DENIED = r"(?i)(?:^|\|)not\b|^(?:excluded|HP:0040285|0+/\d+$|0+(?:[.,]0+)? ?%?$)"
_TERM = r"[A-Za-z]+[:_]\w*\d"
_GAF = r"\A\s*!\s*gaf-version|^(?:[^\t\n]*\t){4}GO:\d{7}\t(?:[^\t\n]*\t){3}[PFC]\t"
_GAF_FIELDS = {"database": 0, "head": 1, "label": 2, "qualifier": 3, "tail": 4, "evidence": 6}


def read_annotations(path: Path, options: ReadOptions) -> Lexicon:
    """Items and terms are both concepts, so that the terms join those of their ontology."""
    builder, edges, names = LexiconBuilder("annotations"), EdgeColumns(), []
    read = _gaf_rows if _is_gaf(Sample(path, options)) else _table_rows
    for rows in read(path, options, builder):
        rows = with_both_ends(rows, builder.skipped)
        relation = pl.when("denied").then(pl.lit(_NEGATED.name)).otherwise(pl.lit(ANNOTATION.name))
        edges.add(rows["head"], rows["tail"], rows.select(relation).to_series())
        if "label" in rows:
            names += rows.select("head", "label").drop_nulls().unique(maintain_order=True).rows()
    relations = {each.name: each for each in (ANNOTATION, _NEGATED)}
    edges.move_to(builder, relations.__getitem__, builder.concepts(edges.names))
    for item, text in dict.fromkeys(names):
        name = tidy(text)
        if builder.labels.setdefault(node := builder.concept(item), name) != name:
            builder.aliases.append(Alias(name, node, Rank.EXACT_SYNONYM))
    return builder.build(default_nodes="concepts")


def _table_rows(
    path: Path, options: ReadOptions, builder: LexiconBuilder
) -> Iterator[pl.DataFrame]:
    sheet = open_table(path, options, names=options["columns"] or _HEADINGS)
    chosen = map(sheet.column, options["columns"] or ())
    roles = dict(zip(("head", "tail", "label"), chosen, strict=False)) or _roles(sheet)
    if "tail" not in roles:
        raise InputError(
            f"it is unclear which column holds the terms' IDs; {sheet.describe()}. "
            f"Choose with {option('columns', 'ITEM,TERM[,LABEL]')}",
            path,
        )
    builder.notes.append(f"{sheet.label(roles['head'])} has {sheet.label(roles['tail'])}")
    denials = {simplify(sheet.label(at)): at for at in sheet.named(*_DENIALS)}
    tests = [
        pl.col(name).str.contains(
            _DENIED if name in ("qualifier", "frequency") else "(?i)^(?:not|true|yes|y|x|1)$"
        )
        for name in denials
    ]
    for rows in sheet.batches(roles | denials, builder.skipped):
        yield rows.with_columns(denied=pl.any_horizontal(False, *tests).fill_null(False))


def _roles(sheet: Sheet) -> dict[str, int]:
    """The term's column is known by its heading and its IDs. The item's is the likeliest other."""
    for at in sheet.named(*_TERM_HEADINGS):
        cells = [row[at] for row in sheet.sample if row[at]]
        if cells and all(re.fullmatch(_TERM, cell) for cell in cells):
            own = re.sub("(?:term)?(?:id|accession)?$", "", simplify(sheet.label(at))) or "term"
            others = {c: simplify(sheet.label(c)) for c in range(sheet.width)}
            items = [c for c in sheet.content_columns if not others[c].startswith(own)]
            items = [c for c in items if others[c] not in _DENIALS]
            names = [c for c in items if others[c].endswith(("name", "symbol", "label"))]
            if not items or others[items[0]] in ("name", "label", "definition", "parentid"):
                break  # the table describes the terms themselves
            ids = [c for c in items if re.search(f"(?:{_ITEMS})id$", others[c])]
            head = [*ids, *(c for c in items if re.match(_ITEMS, others[c])), *items][0]
            label = {"label": names[0]} if names and names[0] != head else {}
            return {"head": head, "tail": at, **label}
    return {}


def _gaf_rows(path: Path, options: ReadOptions, builder: LexiconBuilder) -> Iterator[pl.DataFrame]:
    text = pl.col("text")
    fields = text.str.split_exact("\t", max(_GAF_FIELDS.values())).struct
    for first, block in text_blocks(path, options["encoding"]):
        rows = pl.DataFrame({"text": block.split("\n")}).with_row_index("line", first)
        rows = rows.filter(text.str.contains(r'^\s*"?[^!\s"]'))
        rows = rows.select("line", **{name: fields[at] for name, at in _GAF_FIELDS.items()})
        if len(bad := rows.filter(pl.col("evidence").is_null() | (pl.col("head") == ""))):
            problem = "a GAF row has 15 or 17 fields, split by tabs: is the file cut?"
            raise InputError(problem, path, bad["line"][0])
        rows = keep(rows, pl.col("evidence") != "ND", builder.skipped, "no data (ND)")
        head, database = pl.col("head"), pl.col("database") + ":"
        yield rows.with_columns(
            pl.col("tail", "label").replace("", None),
            head=pl.when(head.str.starts_with(database)).then(head).otherwise(database + head),
            denied=pl.col("qualifier").str.contains(_DENIED),
        )


def _is_gaf(sample: Sample) -> bool:
    return sample.shows(r"\A(?:\s|!.*)*+[\w.-]+\t") and sample.shows(_GAF)


def is_annotations(sample: Sample) -> bool:
    if sample.options["columns"]:
        return False
    sheet = sample.table(*_HEADINGS) if not sample.text or sample.shows(_TERM) else None
    return _is_gaf(sample) or bool(
        sheet and not sheet.named("parentid", "parent") and _roles(sheet)
    )
