"""Glossaries: a term and its definition in each row. Only the definitions link the terms."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.io.input import text_lines
from lexspace.io.lexicons import term_tables
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.term_tables import Roles, Row
from lexspace.io.lexicons.terms import Term, build_ontology
from lexspace.io.tables import Sheet
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option
from lexspace.text.english import FUNCTION_WORDS

_ENTRY = re.compile(r'([^\t,;|"]+?)(?::| [-\u2013\u2014=]) +(\S.*)')
_TERM = re.compile(r"[^\W_][\w.'\u2019/&+()-]*(?: \S+){0,5}")
_OF_EDGE_LISTS = ("relation", "rel", "predicate", "target", "tail", "object", "response", "weight")


def read_glossary(path: Path, options: ReadOptions) -> Lexicon:
    """Each row is a concept, and so a sense of its term. The terms get the vectors."""
    builder, terms = LexiconBuilder("glossary", options["language"]), dict[str, Term]()
    senses: Counter[str] = Counter()
    for row in _rows(path, options, builder):
        if not (name := term_tables.tidy(row["name"])):
            builder.skipped["no term"] += 1
            continue
        senses[name] += 1
        key = row.get("id") or f"{name}.{senses[name]}"
        if key in terms:
            problem = f"the ID {key!r} is used twice: give each row its own"
            raise InputError(problem, path, row["line"])
        terms[key] = term_tables.named_term(name, builder.language)
        term_tables.describe(terms[key], row, builder.language)
    return replace(build_ontology(builder, terms), default_nodes="words")


def _rows(path: Path, options: ReadOptions, builder: LexiconBuilder) -> Iterator[Row]:
    lines = Sample(path, options).lines
    if options["format"] and 2 * sum(bool(_ENTRY.match(line)) for line in lines) > len(lines):
        for number, line in text_lines(path, options["encoding"]):
            if entry := _ENTRY.match(line.strip()):
                yield {"line": number, "name": entry[1], "definition": entry[2]}
            elif line.strip() and not line.startswith("#"):
                raise InputError(
                    "write each entry on one line, as `term: definition`", path, number
                )
        return
    sheet = term_tables.open_terms(path, options)
    chosen = [sheet.column(each) for each in options["columns"] or ()]
    roles = (not chosen and _headed(sheet)) or {}
    if not roles and len(chosen := chosen or sheet.content_columns) == 2:
        roles = {"name": chosen[0], "definition": chosen[1]}
        # One word above sentences is a heading.
        is_headed = " " not in sheet.sample[0][chosen[1]].rstrip(".") and _defines(sheet)
        if is_headed and not sheet.header and options["header"] is None:
            sheet = term_tables.open_terms(path, options | {"header": True})
    if not roles:
        raise InputError(
            f"it is unclear which columns to read; {sheet.describe()}. "
            f"Choose with {option('columns', 'TERM,DEFINITION')}",
            path,
        )
    yield from term_tables.rows_of(sheet, roles, builder)


def _headed(sheet: Sheet) -> Roles:
    roles = term_tables.headed_roles(sheet)
    roles.pop("parent", None)
    return roles if {"name", "definition"} <= roles.keys() else {}


def _defines(sheet: Sheet) -> bool:
    """Whether the table has two columns: short names, and sentences."""
    if len(sheet.content_columns) != 2 or len(sheet.text_columns) != 2:
        return False
    first, second = sheet.text_columns
    entries = sum(bool(_TERM.fullmatch(r[first])) and _is_sentence(r[second]) for r in sheet.sample)
    return entries >= max(2, 0.6 * len(sheet.sample))


def _is_sentence(text: str) -> bool:
    words = text.lower().split()
    is_english = not FUNCTION_WORDS.isdisjoint(words)
    return len(words) > 3 and (text.endswith(".") or is_english) and "=" not in text


def is_glossary(sample: Sample) -> bool:
    sheet = term_tables.sampled_terms(sample)
    if sheet is None or sheet.named(*_OF_EDGE_LISTS):
        return False
    # A comma or semicolon in a text file may be punctuation.
    is_table = not sheet.dialect or sheet.dialect.delimiter == "\t" or sample.name.endswith(".csv")
    is_near_top = sheet.first_line < 10
    return (bool(_headed(sheet)) and (is_table or is_near_top)) or (is_table and _defines(sheet))
