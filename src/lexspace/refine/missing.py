"""`add_missing`: the words and terms of a lexicon that the vectors lack."""

from dataclasses import replace

import numpy as np

from lexspace.core.lexicon import Lexicon, Node
from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.refine.join import Joined, concept_rows
from lexspace.refine.system import System
from lexspace.text.folding import Match


def find_missing(
    joined: Joined, system: System, vocabulary: Vocabulary, match: Match
) -> dict[str, int]:
    """The keys that were reached but have no row, each with its place in the system."""
    lexicon, found = joined.lexicon, dict[str, int]()
    types = _keyed_types(lexicon, vocabulary, match)
    for place, node in enumerate(system.nodes[system.known :].tolist(), system.known):
        if lexicon.node_types[node] in types:
            found.setdefault(lexicon.names[node], place)
    rows = vocabulary.rows(found, "exact" if match == "exact" else "cased")
    rows = np.maximum(rows, concept_rows(list(found), vocabulary, match))
    return {
        name: place
        for (name, place), row in zip(found.items(), rows, strict=True)
        if row == UNKNOWN
    }


def with_keys(vocabulary: Vocabulary, added: list[str], lexicon: Lexicon) -> Vocabulary:
    """The vocabulary with keys appended; a term brings its label and aliases."""
    vocabulary = vocabulary.in_languages(lexicon.word_languages)
    if not added:
        return vocabulary
    rows = {key: row for row, key in enumerate(added, len(vocabulary))}
    concepts = lexicon.nodes_of(Node.CONCEPT).tolist()
    terms = {node: rows[lexicon.names[node]] for node in concepts if lexicon.names[node] in rows}
    labels = {terms[node]: label for node, label in lexicon.labels.items() if node in terms}
    aliases = [each._replace(row=terms[each.row]) for each in lexicon.aliases if each.row in terms]
    usage = vocabulary.usage
    return replace(
        vocabulary,
        keys=[*vocabulary.keys, *added],
        labels={**vocabulary.labels, **labels},
        aliases=[*vocabulary.aliases, *aliases],
        usage=None if usage is None else np.pad(usage, ((0, len(added)), (0, 0))),
    )


def _keyed_types(lexicon: Lexicon, vocabulary: Vocabulary, match: Match) -> set[int]:
    """Words; or, where the vectors are keyed by concepts, those types of node that they hold."""
    keys = set(vocabulary.keys if vocabulary.labels else ())
    held = {int(lexicon.node_types[n]) for n, name in enumerate(lexicon.names) if name in keys}
    if (concept_rows(lexicon.concepts, vocabulary, match) != UNKNOWN).any():
        held.add(Node.CONCEPT)
    return held - {Node.BRIDGE} if Node.CONCEPT in held else {Node.WORD}
