"""What taxonomies and glossaries share when kept as tables: headings, and a term a row."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lexspace.core.builder import LexiconBuilder
from lexspace.core.relations import SENSE
from lexspace.core.vocabulary import Rank
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.terms import Term, synonym
from lexspace.io.tables import Sheet, open_table
from lexspace.io.tables.layout import simplify
from lexspace.text.folding import normal_form

Roles = dict[str, int]  # the position of each column that is read
Row = dict[str, Any]  # `line`, and a text or None for each role

_OWNERS = ("", "category", "term", "concept", "node", "class", "topic", "taxon")
_HEADINGS = {  # by role, the likeliest first
    "id": [owner + each for each in ("id", "uniqueid", "code", "key", "uri") for owner in _OWNERS],
    "name": [
        *(owner + each for each in ("name", "label", "title") for owner in _OWNERS),
        *("preflabel", "preferredlabel", "preferredterm", *_OWNERS[1:], "word", "headword"),
        *("entry", "lemma", "phrase", "keyword", "begriff", "terme", "término", "termo"),
    ],
    "parent": [
        above + owner + each
        for each in ("id", "ids", "code", "key", "uri", "", "s", "name")
        for above in ("parent", "broader")
        for owner in _OWNERS
    ],
    "definition": [
        *("definition", "definitions", "def", "meaning", "gloss", "explanation", "description"),
        *("définition", "definición", "definição", "definizione", "bedeutung", "erklärung"),
    ],
    "synonyms": ["synonyms", "synonym", "aliases", "altlabels", "altlabel"],
}
LEVELS = re.compile(
    r"(?:category|cat|taxonomy)?(?:level|lvl|l|tier|category|cat|rank|ebene|niveau|nivel)\d\d?"
    r"(?:name|category)?|(?:main|top|(?:sub)*)(?:category|topic|group|class|family|order)"
    r"|domain|kingdom|phylum|genus|species|department|segment|section|division"
)
_EXPECTED = [
    *(name for names in _HEADINGS.values() for name in names),
    *(f"{level}{n}" for level in ("level", "l", "lvl", "tier", "category", "cat") for n in "012"),
    *("subcategory", "subtopic", "kingdom", "phylum", "order", "family", "genus", "species"),
    *("path", "fullpath", "categorypath", "breadcrumb", "department", "group", "subgroup"),
]


def is_heading(text: str) -> bool:
    return simplify(text) in _EXPECTED


def open_terms(path: Path, options: ReadOptions) -> Sheet:
    return open_table(path, options, names=options["columns"] or _EXPECTED)


def sampled_terms(sample: Sample) -> Sheet | None:
    """The table, unless it is split by spaces or the user chose an edge list's columns."""
    sheet = None if sample.options["columns"] else sample.table(*_EXPECTED)
    is_spaced = sheet and sheet.dialect and sheet.dialect.delimiter == " "
    return sheet if sheet and sheet.sample and not is_spaced else None


def headed_roles(sheet: Sheet) -> Roles:
    found = {
        role: next(filter(None, map(sheet.named, names)), None) if sheet.named(*names) else None
        for role, names in _HEADINGS.items()
    }
    return {role: columns[0] for role, columns in found.items() if columns}


def rows_of(sheet: Sheet, roles: Mapping[str, int], builder: LexiconBuilder) -> Iterator[Row]:
    """The rows. The builder gets a note of which columns are read."""
    used = ", ".join(f"{role} = {sheet.label(at)}" for role, at in roles.items())
    others = [sheet.label(at) for at in sheet.content_columns if at not in roles.values()]
    builder.notes.append(used + (f"; not read: {', '.join(others[:10])}" if others else ""))
    for rows in sheet.batches(roles, builder.skipped):
        yield from rows.iter_rows(named=True)


def tidy(name: str | None) -> str:
    """A name with plain, single spaces, in normal form; "" for a rule or fence such as `---`."""
    return normal_form(" ".join(name.split())) if name and name.strip("-=`~ ") else ""


def named_term(name: str, language: str) -> Term:
    return Term([(name, Rank.NAME, language, SENSE.name)] if name else [])


def describe(term: Term, row: Row, language: str) -> None:
    """Give a term the definition and synonyms of its row."""
    if definition := row.get("definition"):
        term.definitions.setdefault(language, " ".join(definition.split()))
    if listed := row.get("synonyms"):
        texts = re.split(r"[|;\n]" if re.search(r"[|;\n]", listed) else ",", listed)
        term.names += [synonym(text.strip(), "exact", language) for text in texts if text.strip()]
