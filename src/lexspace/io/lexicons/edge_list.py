"""Plain edge lists, among them those that `edges` writes."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon, Node
from lexspace.core.relations import UNSTATED, Kind, Relation
from lexspace.io.lexicons.bulk import EdgeColumns, with_both_ends, with_weights
from lexspace.io.lexicons.headings import HEADINGS, looks_like_headings
from lexspace.io.lexicons.names import INVERSE, SENSE_OF, known_kind, named_relation
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.roles import choose_roles, heading_relation
from lexspace.io.tables import Sheet, open_table
from lexspace.runtime.arrays import Bools, Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option

_EXPORT_HEADER = ("head", "relation", "tail", "weight")
_EXPORTED_RELATION = re.compile(f"{SENSE_OF}|R[123]+")
_RARE = 0.1  # of the rows
_ONE_WAY = "\0"  # starts the relation's name in a directed row, until it becomes a Relation
_LIST_MARK = r"\s*[;|]\s*|,\s*"
_WITH_LANGUAGE = re.compile(r"(~?)([a-z]{0,8}):(.+)", re.DOTALL)


def open_edge_list(path: Path, options: ReadOptions) -> Sheet:
    return open_table(path, options, names=options["columns"] or HEADINGS)


def read_edge_list(path: Path, options: ReadOptions) -> Lexicon:
    return read_sheet(open_edge_list(path, options), options)


def read_sheet(
    sheet: Sheet, options: ReadOptions, words: list[str] | None = None, format: str = "edges"
) -> Lexicon:
    """An edge for each row. `words` come first, whether or not they have an edge."""
    builder, edges = LexiconBuilder(format, options["language"]), EdgeColumns()
    if words:
        builder.words(words)
    exported = sheet.header in (_EXPORT_HEADER, (*_EXPORT_HEADER, "direction"))
    sheet = replace(sheet, comments_hold_cells=not exported)
    roles = choose_roles(sheet, options["columns"])
    default = options["pairs_are"] or heading_relation(sheet, roles) or UNSTATED.name
    holds_lists = _holds_lists(sheet, roles["tail"])
    for rows in sheet.batches(roles, builder.skipped):
        if holds_lists:
            tails = pl.col("tail").str.replace_all(_LIST_MARK, "\0").str.split("\0")
            rows = rows.with_columns(tails).explode("tail").remove(tail="")
        rows = with_both_ends(rows, builder.skipped)
        if "weight" in roles:
            rows = with_weights(sheet, rows, builder.skipped)
        relations = rows["relation"].fill_null(default) if "relation" in roles else default
        if "direction" in roles and options["directed"] is None:
            is_one_way = rows["direction"].str.contains("(?i)^(?:directed|true|yes|1)$")
            mark = pl.when(is_one_way).then(pl.lit(_ONE_WAY)).otherwise(pl.lit(""))
            relations = rows.select(mark + relations).to_series()
        edges.add(rows["head"], rows["tail"], relations, rows.get_column("weight", default=None))
    if options["header"] is None and _may_have_header(sheet, roles, edges):
        problem = (
            "this row shares no word with the others, so it may hold headings: "
            f"give {option('header', True)} if it does, "
            f"or {option('header', False)} if it is a link"
        )
        raise InputError(problem, sheet.path, sheet.first_line)
    builder.notes.append(_describe(sheet, roles))

    one_way = options["directed"]
    if one_way is None:
        one_way = exported and lists_each_direction(edges.relation_names)

    def relation_of(name: str) -> Relation:
        is_marked = name.startswith(_ONE_WAY)
        return named_relation(name[is_marked:], one_way or is_marked, "weight" in roles)

    nodes, bridges = _add_nodes(builder, edges, exported)
    edges.move_to(builder, relation_of, nodes)
    del edges  # its tables are large, and the builder needs the room
    lexicon = builder.build(repeats="sum" if "weight" in roles else "max")
    node_types = lexicon.node_types.copy()
    node_types[bridges] = Node.BRIDGE
    return replace(lexicon, node_types=node_types)


def _holds_lists(sheet: Sheet, column: int) -> bool:
    """Whether a heading such as `synonyms` stands above cells such as `auto, motor car`."""
    heading = sheet.label(column).lower()
    is_plural = heading.endswith(("s", "yme", "ymen")) and known_kind(heading) is not None
    return is_plural and any(re.search(_LIST_MARK, row[column]) for row in sheet.sample)


def _may_have_header(sheet: Sheet, roles: dict[str, int], edges: EdgeColumns) -> bool:
    """Whether the first row shares no cell with another, and either looks like headings or is
    one of few such rows.

    Unknown headings look like any other words, so this is grounds to ask, and never to drop it.
    """
    if sheet.header or not sheet.is_file or set(roles.values()) & set(sheet.number_columns):
        return False
    if not len(found := edges.edges()) or not all(sheet.sample[0][at] for at in roles.values()):
        return False
    uses = np.bincount(np.concatenate([found.heads, found.tails]))
    alone = (uses[found.heads] == 1) & (uses[found.tails] == 1)
    if "relation" in roles:
        is_unknown = np.array([known_kind(name) is None for name in edges.relation_names])
        alone &= (is_unknown & (np.bincount(found.relations) == 1))[found.relations]
    first, *rest = ([row[at] for at in roles.values()] for row in sheet.sample)
    return bool(alone[0] and (alone.mean() <= _RARE or looks_like_headings(first, rest)))


def lists_each_direction(relations: list[str]) -> bool:
    """Whether the relations bear the names that `edges` gives to the way back, or to responses."""
    inverses = {INVERSE + name for name in relations}
    return any(name in inverses or _EXPORTED_RELATION.fullmatch(name) for name in relations)


def _describe(sheet: Sheet, roles: dict[str, int]) -> str:
    used = ", ".join(
        f"{role} = {sheet.label(at)}" for role, at in roles.items() if role != "direction"
    )
    others = [sheet.label(at) for at in sheet.content_columns if at not in roles.values()]
    ignored = f"; not read: {', '.join(others[:10])}" if others else ""
    return f"{used}{ignored}{'' if sheet.header else '; no header row'}"


def _add_nodes(builder: LexiconBuilder, edges: EdgeColumns, exported: bool) -> tuple[Ints, Ints]:
    """The node of each name, and the bridges among them."""
    names, is_concept = edges.names, _find_concepts(edges, exported)
    nodes = np.empty(len(names), np.int32)
    concepts = [names[at] for at in np.flatnonzero(is_concept).tolist()]
    nodes[is_concept] = builder.concepts(concepts)
    keys = [names[at] for at in np.flatnonzero(~is_concept).tolist()] if concepts else names
    words: Ints = np.empty(len(keys), np.int32)
    bridges = np.zeros(len(keys), bool)
    if not exported or not (concepts or all(map(_WITH_LANGUAGE.fullmatch, keys))):
        words = builder.words(keys)
    else:
        for (bridge, language), spelled in _parse_keys(keys, set(concepts)).items():
            words[list(spelled)] = builder.words(spelled.values(), language)
            bridges[list(spelled)] = bridge
    nodes[~is_concept] = words
    return nodes, words[bridges]


def _find_concepts(edges: EdgeColumns, exported: bool) -> Bools:
    """What a sense leads to is a concept; in an exported graph, so is whatever one links to."""
    found, size = edges.edges(), len(edges.names)
    names = [name.removeprefix(_ONE_WAY) for name in edges.relation_names]
    kinds = np.array([known_kind(name) or "" for name in names], str)
    senses = found[(kinds == Kind.SENSE)[found.relations]]
    is_concept = np.bincount(senses.tails, minlength=size) > 0
    if not exported or not is_concept.any():
        return is_concept
    mixed = np.isin(kinds, [Kind.SENSE, Kind.GLOSS, Kind.INEXACT])
    alike = found[~(mixed | np.equal(names, SENSE_OF))[found.relations]]
    components = alike.components(size)
    is_word = np.bincount(senses.heads, minlength=size) > 0
    return is_concept | (np.isin(components, components[is_concept]) & ~is_word)


def _parse_keys(
    keys: list[str], concepts: set[str]
) -> dict[tuple[bool, str | None], dict[int, str]]:
    """Undo `Lexicon.vocabulary`: each key's word, grouped by (is a bridge, language)."""
    matches = list(map(_WITH_LANGUAGE.fullmatch, keys))
    languages = {match[2] if match else None for match in matches if not (match and match[1])}
    prefixed = len(languages) > 1 and None not in languages
    groups: dict[tuple[bool, str | None], dict[int, str]] = defaultdict(dict)
    for at, (key, match) in enumerate(zip(keys, matches, strict=True)):
        if match and (match[1] or prefixed):
            groups[bool(match[1]), match[2]][at] = match[3]
        else:
            word = key.removesuffix(" (word)")
            groups[False, None][at] = word if word in concepts else key
    return groups
