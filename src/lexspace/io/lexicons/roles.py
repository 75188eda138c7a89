"""Which column of an edge list is the head, the tail, the relation and the weight."""

from collections.abc import Sequence

from lexspace.io.lexicons import norms
from lexspace.io.lexicons.names import known_kind
from lexspace.io.tables import Column, Sheet
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import option

_ENDS = (
    ("head", "tail"),
    ("source", "target"),
    ("src", "tgt"),
    ("src", "dst"),
    ("from", "to"),
    ("subject", "object"),
    ("start", "end"),
    ("child", "parent"),
    ("cue", "response"),
    ("cue", "target"),
    *((f"{noun}{a}", f"{noun}{b}") for noun in ("word", "term", "node") for a, b in ("12", "ab")),
)
_RELATION = ("relation", "relationship", "rel", "reltype", "relationtype", "predicate", "type")
_WEIGHT = ("weight", "wt", "strength", "score", "similarity", "count", "frequency", "value", "fsg")
_NO_WEIGHT = ("id", "index", "number", "no", "year", "date")
HEADINGS = (
    *(name for pair in _ENDS for name in pair if name not in ("start", "end")),
    *_RELATION,
    *_WEIGHT,
    *norms.HEADINGS,
    *("synonym", "antonym", "opposite", "hypernym", "hyponym", "broader", "narrower", "related"),
)


def choose_roles(sheet: Sheet, columns: Sequence[Column] | None) -> dict[str, int]:
    """Positions by role: the user's choice, or else by the headings, or else by the cells."""
    roles = _as_chosen(sheet, columns) if columns else _by_heading(sheet) or by_content(sheet)
    if roles is not None:
        return roles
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
    left, roles = list(sheet.content_columns), {}
    weights = [at for at in sheet.number_columns if at not in sheet.named(*_NO_WEIGHT)]
    if len(left) > 2 and weights and (len(weights) == 1 or left == weights[:3]):
        roles["weight"] = weights[-1]
        left.remove(weights[-1])
    if len(left) == 3 and (relation := _relation_column(sheet, left)) is not None:
        roles["relation"] = relation
        left.remove(relation)
    return {"head": left[0], "tail": left[1], **roles} if len(left) == 2 else None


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
    pair = next((pair for pair in _ENDS if all(map(sheet.named, pair))), None)
    if pair is None:
        return None
    roles = {"head": sheet.column(pair[0]), "tail": sheet.column(pair[1])}
    rest = [at for at in sheet.content_columns if at not in roles.values()]
    texts = [at for at in rest if at in sheet.text_columns and _names_relations(sheet, at)]
    numbers = [at for at in rest if at in sheet.number_columns]
    relations = _first_named(sheet, _RELATION) or texts
    weights = _first_named(sheet, _WEIGHT) or [
        at for at in numbers if at not in [*relations, *sheet.named(*_NO_WEIGHT)]
    ]
    for role, found in (("relation", relations), ("weight", weights)):
        if len(found) > 1:
            return None
        if found:
            roles[role] = found[0]
    return roles


def _first_named(sheet: Sheet, names: Sequence[str]) -> list[int]:
    return next(filter(None, map(sheet.named, names)), [])


def _relation_column(sheet: Sheet, columns: list[int]) -> int | None:
    for found in (sheet.named(*_RELATION), [c for c in columns if _names_relations(sheet, c)]):
        if len(found) == 1 and found[0] in columns:
            return found[0]
    distinct = {at: len({row[at] for row in sheet.sample}) for at in columns}
    fewest, second, _ = sorted(columns, key=distinct.__getitem__)
    return fewest if 2 * distinct[fewest] <= distinct[second] else None


def _names_relations(sheet: Sheet, column: int) -> bool:
    cells = [row[column] for row in sheet.sample if row[column]]
    return 2 * sum(known_kind(cell) is not None for cell in cells) >= len(cells) > 0
