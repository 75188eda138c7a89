"""Choosing edges: by relation, by response position, by cue, and by vocabulary size."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse.csgraph import connected_components

from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.relations import Kind, Relation
from lexspace.core.vocabulary import UNKNOWN
from lexspace.runtime.arrays import Bools
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import counted, option
from lexspace.runtime.progress import note


def relation_names(lexicon: Lexicon) -> set[str]:
    """The names and kinds that can be asked of this lexicon, in lower case."""
    known = {r.name.lower() for r in lexicon.relations} | {r.kind.value for r in lexicon.relations}
    return known | ({"all", "synonym"} if "sense" in known else {"all"})


def choose_relations(lexicon: Lexicon, wanted: Sequence[str]) -> set[Relation]:
    """The relations meant by a list of names and kinds; by default, all that attract.

    `all` adds every relation and `-name` takes one away. Senses are always kept, since they
    tie words to concepts, so `synonym` alone means words that share a concept.
    """
    names = [name.strip().lower() for name in wanted]
    known = relation_names(lexicon)
    for name in names:
        if name.removeprefix("-") not in known and name not in {f"-{kind}" for kind in Kind}:
            raise OptionError(
                f"{lexicon.name} has no relation {name.removeprefix('-')!r}: "
                f"choose from {', '.join(sorted(known))}"
            )
    added = {name for name in names if not name.startswith("-")}
    removed = {name[1:] for name in names if name.startswith("-")}

    def is_chosen(relation: Relation) -> bool:
        called = {relation.name.lower(), relation.kind.value, "all"}
        return not called & removed and (bool(called & added) if added else relation.kind.attracts)

    return {r for r in lexicon.relations if r.kind is Kind.SENSE or is_chosen(r)}


def with_relations(lexicon: Lexicon, wanted: Sequence[str], responses: str = "all") -> Lexicon:
    chosen = choose_relations(lexicon, wanted)
    if responses != "all":
        positions = sorted({r.name for r in lexicon.relations if r.kind is Kind.ASSOCIATION})
        if responses not in positions:
            held = f"only {', '.join(positions)}" if positions else "no association norms"
            raise OptionError(
                f"{lexicon.name} holds {held}, so {option('responses', responses)} is empty"
            )
        if responses not in {r.name for r in chosen}:
            raise OptionError(
                f"{option('relations')} leaves out {responses}: give only {option('responses')}"
            )
        chosen = {r for r in chosen if r.kind is not Kind.ASSOCIATION or r.name == responses}
    edges = lexicon.edges
    return _keeping(
        lexicon, lexicon.edges_where(chosen.__contains__) & (edges.heads != edges.tails)
    )


def without_words(lexicon: Lexicon, words: Sequence[str]) -> Lexicon:
    nodes = lexicon.vocabulary.rows(words)
    note(f"Excluded {np.sum(nodes != UNKNOWN):,} of the {counted(len(words), 'listed words')}.")
    kept = np.ones(len(lexicon.names), bool)
    kept[nodes[nodes != UNKNOWN]] = False
    return among(lexicon, kept)


def strongly_connected_cues(lexicon: Lexicon) -> Lexicon:
    """The largest set of words that all reach each other; a mere response reaches nothing."""
    edges, size = lexicon.edges, len(lexicon.names)
    back = edges[lexicon.edges_where(lambda relation: not relation.one_way)]
    links = Edges.joined([edges, back.reversed()]).to_matrix(size, weighted=False)
    _, components = connected_components(links, connection="strong")
    return among(lexicon, components == np.bincount(components).argmax())


def among(lexicon: Lexicon, kept: Bools) -> Lexicon:
    """Only the edges between kept nodes. The other nodes stay, with no edge."""
    return _keeping(lexicon, kept[lexicon.edges.heads] & kept[lexicon.edges.tails])


def reverse_is_listed(edges: Edges) -> Bools:
    """For each edge, whether some edge runs the other way."""
    forward, backward = np.sort(edges.pair_codes()), edges.reversed().pair_codes()
    # Searching in sorted order keeps large graphs in cache.
    order = np.argsort(backward)
    backward = backward[order]
    listed = np.empty(len(edges), bool)
    listed[order] = forward.take(np.searchsorted(forward, backward), mode="clip") == backward
    return listed


def _keeping(lexicon: Lexicon, chosen: Bools) -> Lexicon:
    return lexicon if chosen.all() else replace(lexicon, edges=lexicon.edges[chosen])
