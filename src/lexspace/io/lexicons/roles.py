"""Which column of an edge list is the head, the tail, the relation and the weight."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from lexspace.io.lexicons.headings import (
    ENDS,
    HEADINGS,
    RELATION,
    WEIGHT,
    WORD,
    Measure,
    measure_of,
)
from lexspace.io.lexicons.names import INVERSE, known_kind
from lexspace.io.tables import Column, Sheet
from lexspace.io.tables.layout import counts_rows
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import option

_DIRECTIONS = {"directed", "undirected", "mutual"}
_TIME = re.compile(r"(?:1[89]|20)\d\d(?:[01]\d[0-3]\d)?|(?:[89]|1\d)\d{8}(?:\d{3}|\.\d+)?")
_ROWS_OF_AN_ID = 8


def choose_roles(sheet: Sheet, columns: Sequence[Column] | None) -> dict[str, int]:
    """Positions by role: the user's choice, or else by the headings, or else by the cells."""
    roles = _as_chosen(sheet, columns) if columns else _by_heading(sheet) or by_content(sheet)
    if roles is not None:
        if "weight" in roles and not columns:
            _check_weight(sheet, roles)
        directions = [at for at in _directions(sheet) if at not in roles.values()]
        return roles | {"direction": directions[0]} if directions else roles
    if len(sheet.content_columns) < 2:
        raise InputError(
            "an edge list needs rows of two or more columns, split by tabs, commas, semicolons "
            f"or spaces; {option('format')} names another kind of file",
            sheet.path,
        )
    raise InputError(
        f"it is unclear which columns to read; {sheet.describe()}. Choose with "
        f"{option('columns', 'HEAD,TAIL[,RELATION][,WEIGHT]')}, or name another format, "
        f"as in {option('format', 'neighbors')} or solr",
        sheet.path,
    )


def by_content(sheet: Sheet) -> dict[str, int] | None:
    """Two columns of names, with perhaps one of relations and one of numbers."""
    left, roles = [at for at in sheet.content_columns if at not in _directions(sheet)], {}
    left = left[:2] + [at for at in left[2:] if _measure(sheet, at) is not Measure.LABEL]
    numbers = [at for at in left if at in sheet.number_columns]
    if len(left) > 2 and numbers and (len(numbers) == 1 or left == numbers[:3]):
        if _measure(sheet, numbers[-1]) is not Measure.LABEL:
            roles["weight"] = numbers[-1]
        left.remove(numbers[-1])
    if (
        len(left) == 3
        and not _relatives(sheet)
        and (relation := _relation_column(sheet, left)) is not None
    ):
        roles["relation"] = relation
        left.remove(relation)
    return {"head": left[0], "tail": left[1], **roles} if len(left) == 2 else None


def heading_relation(sheet: Sheet, roles: dict[str, int]) -> str:
    """What the pairs are, under a heading such as `antonym`; else ""."""
    head, tail = sheet.label(roles["head"]), sheet.label(roles["tail"])
    if known_kind(tail):
        return tail
    if not (kind := known_kind(head)):
        return ""
    return head if known_kind(INVERSE + head) is kind else INVERSE + head


def _check_weight(sheet: Sheet, roles: dict[str, int]) -> None:
    """Ask about numbers that may fall as a link grows stronger."""
    measure = _measure(sheet, roles["weight"])
    if measure in (Measure.DISTANCE, Measure.UNKNOWN):
        chosen = [str(roles[role] + 1) for role in ("head", "tail", "relation") if role in roles]
        without = ",".join(chosen)
        raise InputError(
            f"a weight is larger for closer words, and the column {sheet.label(roles['weight'])!r} "
            f"{'is not' if measure is Measure.DISTANCE else 'may not be'}: "
            f"give {option('columns', without)} to leave it out, "
            f"or {option('columns', without + ',' + str(roles['weight'] + 1))} if it is a weight",
            sheet.path,
        )


def _measure(sheet: Sheet, column: int) -> Measure | None:
    """What a column of numbers is, by its heading, or else by its cells. None for other columns."""
    if column not in sheet.number_columns:
        return None
    if measure := measure_of(sheet.header[column] if sheet.header else ""):
        return measure
    cells = [row[column] for row in sheet.sample]
    is_label = all(map(_TIME.fullmatch, cells)) or (
        len(cells) >= _ROWS_OF_AN_ID and counts_rows(cells)
    )
    return Measure.LABEL if is_label and sheet.is_file else Measure.WEIGHT


def _directions(sheet: Sheet) -> list[int]:
    """The column that says whether a row is directed, as Gephi's `Type` does."""
    worded = [
        at
        for at in sheet.named("type", "direction")
        if _mostly(sheet, at, lambda cell: cell.lower() in _DIRECTIONS)
    ]
    return (sheet.named("directed") + worded)[:1]


def _as_chosen(sheet: Sheet, columns: Sequence[Column]) -> dict[str, int]:
    if not 2 <= len(columns) <= 4 or "" in columns[:2]:
        raise OptionError(
            f"{option('columns')} takes two to four names or numbers: HEAD,TAIL,RELATION,WEIGHT"
        )
    names = ["head", "tail", "relation", "weight"]
    roles = {k: sheet.column(c) for k, c in zip(names, columns, strict=False) if c != ""}
    if len(set(roles.values())) < len(roles):
        raise OptionError(f"{option('columns')} names the same column twice")
    if len(columns) == 3 and roles.get("relation") in sheet.number_columns:
        roles["weight"] = roles.pop("relation")
    return roles


def _by_heading(sheet: Sheet) -> dict[str, int] | None:
    pair = next((pair for pair in ENDS if all(map(sheet.named, pair))), None)
    relatives = _relatives(sheet)
    words = [at for at in sheet.named(*WORD) + sheet.text_columns if at not in relatives]
    if pair:
        roles = {"head": sheet.column(pair[0]), "tail": sheet.column(pair[1])}
    elif len(relatives) == 1 and (len(words) == 1 or sheet.named(*WORD)):
        roles = {"head": words[0], "tail": relatives[0]}
    else:
        return None
    taken = [*roles.values(), *_directions(sheet)]
    rest = [at for at in sheet.content_columns if at not in taken]
    texts = [at for at in rest if at in sheet.text_columns and _names_relations(sheet, at)]
    labels = [
        at for at in _first_named(sheet, ["label", "kind"], taken) if at in sheet.text_columns
    ]
    relations = (_first_named(sheet, RELATION, taken) or texts or labels) if pair else texts
    measures = {at: _measure(sheet, at) for at in rest if at not in relations}
    weights = (
        _first_named(sheet, WEIGHT, taken)
        or [at for at, measure in measures.items() if measure is Measure.WEIGHT]
        or [at for at, measure in measures.items() if measure not in (None, Measure.LABEL)]
    )
    for role, found in (("relation", relations), ("weight", weights)):
        if len(found) > 1:
            return None
        if found:
            roles[role] = found[0]
    return roles


def _relatives(sheet: Sheet) -> list[int]:
    """The columns of words whose heading says what they are to another, as `antonym` does."""
    headed = (at for at in sheet.named(*HEADINGS) if known_kind(sheet.label(at)))
    return [at for at in headed if at in sheet.text_columns]


def _first_named(sheet: Sheet, names: Sequence[str], taken: list[int]) -> list[int]:
    found = ([at for at in sheet.named(name) if at not in taken] for name in names)
    return next(filter(None, found), [])


def _relation_column(sheet: Sheet, columns: list[int]) -> int | None:
    for found in (sheet.named(*RELATION), [c for c in columns if _names_relations(sheet, c)]):
        if len(found) == 1 and found[0] in columns:
            return found[0]
    distinct = {at: len({row[at] for row in sheet.sample}) for at in columns}
    fewest, second, _ = sorted(columns, key=distinct.__getitem__)
    return fewest if 2 * distinct[fewest] <= distinct[second] else None


def _names_relations(sheet: Sheet, column: int) -> bool:
    return _mostly(sheet, column, lambda cell: known_kind(cell) is not None)


def _mostly(sheet: Sheet, column: int, test: Callable[[str], bool]) -> bool:
    cells = [row[column] for row in sheet.sample if row[column]]
    return 2 * sum(map(cache(test), cells)) >= len(cells) > 0
