"""What ontologies and thesauri share: terms with an ID, names, a definition and links."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from lexspace.io.lexicons.names import named_relation
from lexspace.lexicon import Lexicon, LexiconBuilder
from lexspace.lexicon.relations import SENSE
from lexspace.provenance import Source
from lexspace.vocabulary import Alias, Rank


class Name(NamedTuple):
    """A name or exact synonym is a word with this sense. Any other only helps to look it up."""

    text: str
    rank: Rank
    language: str = ""
    inexact: str = ""  # the relation of a loose synonym


@dataclass
class Term:
    names: list[Name] = field(default_factory=list)  # the first of rank NAME is its label
    definitions: dict[str, str] = field(default_factory=dict)  # by language
    links: list[tuple[str, str]] = field(default_factory=list)  # relation, target
    obsolete: bool = False
    replaced_by: list[str] = field(default_factory=list)
    consider: list[str] = field(default_factory=list)


def build_ontology(
    builder: LexiconBuilder, terms: Mapping[str, Term], sources: Iterable[Source]
) -> Lexicon:
    """Terms become concepts, which get the vectors. An obsolete one is retired instead.

    A link's target that is not among `terms` is still a concept, as imports are never followed.
    """
    live = {identifier: term for identifier, term in terms.items() if not term.obsolete}
    concepts = dict(zip(live, builder.concepts(live).tolist(), strict=True))
    other_ids = {n.text: key for key, t in live.items() for n in t.names if n.rank is Rank.ID}
    relation_of, imported = cache(named_relation), set()
    for identifier, term in live.items():
        _add_names(builder, concepts[identifier], term)
        for name, target in term.links:
            target = target if target in live else other_ids.get(target, target)
            if target in terms and target not in live:
                builder.skipped["link to an obsolete term"] += 1
                continue
            imported |= set() if target in live else {target}
            builder.link(concepts[identifier], builder.concept(target), relation_of(name))
    for identifier, term in terms.items():
        if term.obsolete:
            _retire(builder, identifier, term, concepts)
    if imported:
        builder.notes.append(f"terms that are linked to but defined elsewhere: {len(imported):,}")
    return builder.build(sources, kept=len(live), default_nodes="concepts")


def _add_names(builder: LexiconBuilder, concept: int, term: Term) -> None:
    linked = set()
    for text, rank, language, inexact in sorted(term.names, key=lambda name: name.rank):
        if rank is Rank.NAME and concept not in builder.labels:
            builder.labels[concept] = text
        else:
            builder.aliases.append(Alias(text, concept, rank))
        if inexact or rank in (Rank.NAME, Rank.EXACT_SYNONYM):
            word = builder.word(text.replace("_", " "), language)
            if word not in linked:
                builder.link(word, concept, named_relation(inexact) if inexact else SENSE)
            linked.add(word)
    for language, definition in term.definitions.items():
        builder.define(concept, definition, language)


def _retire(builder: LexiconBuilder, identifier: str, term: Term, live: dict[str, int]) -> None:
    builder.skipped["obsolete term"] += 1
    builder.aliases += [Alias(identifier, live[n], Rank.ID) for n in term.replaced_by if n in live]
    advice = {"it was replaced by": term.replaced_by, "consider": term.consider}
    reason = "; ".join(
        ["is obsolete", *(f"{verb} {', '.join(ids)}" for verb, ids in advice.items() if ids)]
    )
    names = (name.text for name in term.names if name.rank <= Rank.NAME)
    builder.retired.update(dict.fromkeys([identifier, *names], reason))
