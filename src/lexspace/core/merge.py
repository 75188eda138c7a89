"""Several lexicons as one: words join by language and name, concepts by identifier."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexspace.core.annotated import joined_to_ontologies
from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges, Lexicon, Node
from lexspace.core.vocabulary import Alias
from lexspace.runtime.arrays import Ints


def merge_lexicons(lexicons: Sequence[Lexicon]) -> Lexicon:
    """The union of the lexicons. Words of no stated language take the first stated one."""
    if len(lexicons) == 1:
        return lexicons[0]
    lexicons = joined_to_ontologies(lexicons)
    stated = [language for each in lexicons for language in each.word_languages if language]
    formats = dict.fromkeys(lexicon.report.format for lexicon in lexicons)
    builder = LexiconBuilder(" + ".join(formats), stated[0] if stated else "")
    placements = [_add(builder, lexicon) for lexicon in lexicons]
    defaults = {lexicon.default_nodes for lexicon in lexicons}
    merged = builder.build(
        dict.fromkeys(source for lexicon in lexicons for source in lexicon.sources),
        kept=sum(lexicon.report.kept for lexicon in lexicons),
        default_nodes=defaults.pop() if len(defaults) == 1 else "words",
    )
    # A word stays a bridge only if every lexicon that has it borrowed it.
    node_types = np.full(len(merged.names), Node.BRIDGE, np.uint8)
    for lexicon, nodes in zip(lexicons, placements, strict=True):
        node_types[nodes] = np.minimum(node_types[nodes], lexicon.node_types)
    return replace(merged, node_types=node_types, aliases=list(dict.fromkeys(merged.aliases)))


def _add(builder: LexiconBuilder, lexicon: Lexicon) -> Ints:
    """Copy a lexicon into the builder; returns the new node of each of its nodes."""
    nodes = np.empty(len(lexicon.names), np.int32)
    names = np.array(lexicon.names, object)
    is_concept = lexicon.node_types == Node.CONCEPT
    for code, language in enumerate(lexicon.languages):
        chosen = ~is_concept & (lexicon.node_languages == code)
        nodes[chosen] = builder.words(names[chosen], language or None)
    nodes[is_concept] = builder.concepts(names[is_concept])

    edges = lexicon.edges
    relations = np.array([builder.relation_id(r) for r in lexicon.relations], np.uint16)
    via = None if edges.via is None else np.where(edges.via < 0, -1, nodes[edges.via])
    builder.link_many(
        Edges(
            nodes[edges.heads], nodes[edges.tails], relations[edges.relations], edges.weights, via
        )
    )

    moved = nodes.tolist()
    for language, texts in lexicon.glosses.items():
        for node, text in texts.items():
            builder.define(moved[node], text, language or None)
    for node, label in lexicon.labels.items():
        builder.labels.setdefault(moved[node], label)
    for (word, concept), spellings in lexicon.spellings.items():
        builder.spellings.setdefault((moved[word], moved[concept]), spellings)
    builder.aliases += [Alias(text, moved[row], rank) for text, row, rank in lexicon.aliases]
    builder.sense_keys += lexicon.sense_keys
    builder.retired.update(lexicon.retired)
    builder.inflections.update({form: tuple(each) for form, each in lexicon.inflections.items()})
    builder.skipped.update(lexicon.report.skipped)
    builder.notes += lexicon.report.notes
    return nodes
