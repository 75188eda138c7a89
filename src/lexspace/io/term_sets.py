"""Named sets of terms, such as patients or diseases with their phenotypes."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from lexspace.core.options import fill
from lexspace.core.relations import ANNOTATION
from lexspace.core.vocabulary import Vocabulary
from lexspace.io.groups import check_group_names
from lexspace.io.lexicons.annotations import is_annotations
from lexspace.io.lexicons.load import load_lexicons
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.options import TableReading
from lexspace.io.tables import Sheet
from lexspace.io.tables.layout import simplify
from lexspace.io.texts import open_text_table
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import note, without_notes
from lexspace.text.folding import IDENTIFIER, normal_form

_TERM_HEADINGS = tuple(
    stem + ending
    for stem in ("term", "word", "phenotype", "hpo", "hpo id", "hpo term", "term id", "member")
    for ending in ("", "s")
)
_NAME_HEADINGS = tuple(
    stem + ending
    for stem in ("", "set", "group", "item", "patient", "participant", "disease", "gene")
    for ending in ("", "id", "name")
)
_NUMBERED = re.compile(r"(.*?)[\W_]*\d+")


class TermSets(NamedTuple):
    members: dict[str, list[str]]
    labels: Mapping[str, str]


def read_term_sets(source: Any, options: TableReading, vocabulary: Vocabulary) -> TermSets:
    """From a mapping, an annotation table, or a table of a name and its terms.

    The `vocabulary` says whether a cell with a comma is one term or several.
    """
    if isinstance(source, Mapping):
        sets = {
            str(name): _split(terms, vocabulary)
            if isinstance(terms, str)
            else list(map(str, terms))
            for name, terms in source.items()
        }
        found = TermSets(sets, {})
    elif not isinstance(source, str | PathLike):
        raise InputError("give the sets as a file, or as a dict of names and their terms")
    elif is_annotations(Sample(Path(source), fill(ReadOptions, options))):
        found = _annotated(source, options)
    else:
        found = _tabulated(source, options, vocabulary)
    if not any(found.members.values()):
        raise InputError("there is no set with a term: give a name and a term in each row")
    return found


def _annotated(path: PathName, options: TableReading) -> TermSets:
    """A term that the table denies is left out."""
    with without_notes():
        lexicon = load_lexicons([path], {**fill(TableReading, options), "format": "annotations"})[0]
    names, edges, sets = lexicon.names, lexicon.edges, dict[str, list[str]]()
    is_stated = lexicon.edges_where(ANNOTATION.__eq__)
    for item, term, stated in zip(
        edges.heads.tolist(), edges.tails.tolist(), is_stated, strict=True
    ):
        sets.setdefault(names[item], []).extend([names[term]] * int(stated))
    check_group_names(sets, path)
    denied = f"; left out {counted(int((~is_stated).sum()), 'denied terms')}" * (
        not is_stated.all()
    )
    note(f"{path}: {counted(len(sets), 'sets')}; {lexicon.report.notes[0]}{denied}.")
    return TermSets(sets, {names[node]: label for node, label in lexicon.labels.items()})


def _tabulated(path: PathName, options: TableReading, vocabulary: Vocabulary) -> TermSets:
    table, sets = open_text_table(path, options, _TERM_HEADINGS), dict[str, list[str]]()
    top = () if table.header or options["header"] is False else (*table.sample, ())[0]
    if any(simplify(cell).rstrip("0123456789") in map(simplify, _TERM_HEADINGS) for cell in top):
        table = open_text_table(path, {**options, "header": True}, ())
    name, terms = _columns(table)
    for line, key, *cells in table.rows({str(at): at for at in (name, *terms)}).iter_rows():
        if key is None and any(cells):
            raise InputError("this row's terms have no name before them: fill it in", path, line)
        if key is not None:
            members = sets.setdefault(normal_form(key), [])
            members += [term for cell in filter(None, cells) for term in _split(cell, vocabulary)]
    check_group_names(sets, path)
    listed = ", ".join(map(table.label, terms[:3])) + ", ..." * (len(terms) > 3)
    note(f"{path}: {counted(len(sets), 'sets')}; {table.label(name)} has {listed}.")
    return TermSets(sets, {})


def _columns(table: Sheet) -> tuple[int, list[int]]:
    """Terms are in the one column headed so, in numbered columns, or after the first."""
    columns = [at for at in range(table.width) if any(row[at] for row in table.sample)]
    stems = {at: _NUMBERED.fullmatch(table.label(at)) for at in columns[1:]}
    numbered = [at for at, stem in stems.items() if stem]
    terms = table.named(*_TERM_HEADINGS) or (numbered if len(columns) > 2 else columns[1:])
    others = [at for at in columns if at not in terms]
    others = [at for at in others if at != table.index_column] or others
    others = [at for at in table.named(*_NAME_HEADINGS) if at in others] or others
    if not terms or len(others) != 1:
        raise InputError(
            f"cannot tell which column names the sets, and which holds their terms; "
            f"{table.describe()}. Keep two columns: a name and a term",
            table.path,
        )
    return others[0], terms


def _split(cell: str, vocabulary: Vocabulary) -> list[str]:
    """A cell may list several terms, or several IDs between spaces."""
    for mark in (r"[;|\n]", ",", r"\s"):
        if len(parts := re.split(mark, cell)) > 1 and not vocabulary.candidates(cell, "listed"):
            parts = list(filter(None, map(str.strip, parts)))
            if mark != r"\s" or all(map(IDENTIFIER.match, parts)):
                return [term for part in parts for term in _split(part, vocabulary)]
    return [cell]
