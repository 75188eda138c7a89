"""Joining an annotation table to its ontology, by the terms' IDs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexspace.core.lexicon import Lexicon, Node
from lexspace.core.relations import ANNOTATION, is_unstated
from lexspace.core.vocabulary import Rank
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import counted, some_of
from lexspace.runtime.progress import note


def joined_to_ontologies(lexicons: Sequence[Lexicon]) -> list[Lexicon]:
    """The lexicons, with each table of items and term IDs restated in its ontology's keys."""
    ontologies = [each for each in lexicons if each.default_nodes == "concepts"]
    ontologies = [each for each in ontologies if not _is_table(each)]
    if not ontologies or not any(map(_is_table, lexicons)):
        return list(lexicons)
    keys: dict[str, str] = {}  # by ID; "" for an obsolete term with no successor
    for each in ontologies:
        names = set(each.labels.values())  # a name that serves as a key joins as a word
        keys |= {_spelling(name): "" for name in each.retired if ":" in name}
        keys |= {_spelling(t): each.names[row] for t, row, rank in each.aliases if rank == Rank.ID}
        keys |= {_spelling(key): key for key in each.concepts if key not in names}
    return [_joined(each, keys) if _is_table(each) else each for each in lexicons]


def _is_table(lexicon: Lexicon) -> bool:
    """Whether it is an annotation table, or a list of links that may be one."""
    is_annotation = any(each.name.endswith(ANNOTATION.name) for each in lexicon.relations)
    return is_annotation or not len(lexicon.nodes_of(Node.CONCEPT))


def _spelling(identifier: str) -> str:
    return identifier.rpartition("/obo/")[2].replace("_", ":").lower()


def _joined(table: Lexicon, keys: dict[str, str]) -> Lexicon:
    found, edges = [keys.get(_spelling(name)) for name in table.names], table.edges
    is_term = np.array([key is not None for key in found], bool)
    annotates = is_term[edges.heads] | is_term[edges.tails]
    if table.default_nodes == "words" and 2 * annotates.sum() <= len(edges):
        return table
    if all(name.isdecimal() for name in table.names):
        raise InputError(
            f"in {table.name} items and terms are both numbers, and cannot be told apart: "
            "give the items a prefix, as in item:7"
        )
    is_known = is_term.copy()
    is_known[edges.heads[annotates]] = is_known[edges.tails[annotates]] = True
    is_obsolete = np.array([key == "" for key in found], bool)
    kept = ~(is_obsolete[edges.heads] | is_obsolete[edges.tails])
    if table.default_nodes == "words":  # a row with no term and no annotated item is a heading
        kept &= is_known[edges.heads] | is_known[edges.tails]
    if lost := int(np.sum(~kept)):
        note(f"{table.name}: left out {counted(lost, 'links')} with an obsolete term, or no term.")
    if strays := [table.names[node] for node in np.unique(edges.tails[kept & ~annotates])]:
        note(f"{table.name}: these are not terms of the ontology: {some_of(strays)}.")
    return replace(
        table,
        names=[key or name for key, name in zip(found, table.names, strict=True)],
        node_types=np.full(len(found), Node.CONCEPT, np.uint8),
        edges=edges[kept],
        relations=tuple(
            each._replace(name=ANNOTATION.name) if is_unstated(each) else each
            for each in table.relations
        ),
        default_nodes="concepts",
    )
