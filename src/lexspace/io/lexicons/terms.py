"""What ontologies and thesauri share: terms with an ID, names, a definition and links."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.provenance import Source
from lexspace.core.relations import SENSE
from lexspace.core.vocabulary import Alias, Rank
from lexspace.io.lexicons.names import named_relation
from lexspace.runtime.arrays import Ints

# Text, rank, language, and the relation from the text as a word to its term. Names and exact
# synonyms are senses; with no relation, the text only helps to look the term up.
Name = tuple[str, Rank, str, str]


@dataclass(slots=True)
class Term:
    names: list[Name] = field(default_factory=list)  # the first of rank NAME is its label
    definitions: dict[str, str] = field(default_factory=dict)  # by language
    links: list[tuple[str, str]] = field(default_factory=list)  # relation, target
    obsolete: bool = False
    replaced_by: tuple[str, ...] = ()
    consider: tuple[str, ...] = ()


def build_ontology(
    builder: LexiconBuilder, terms: Mapping[str, Term], sources: Iterable[Source]
) -> Lexicon:
    """Terms become concepts, which get the vectors. An obsolete one is retired instead.

    A link's target that is not among `terms` is still a concept, as imports are never followed.
    """
    live = {identifier: term for identifier, term in terms.items() if not term.obsolete}
    concepts = dict(zip(live, builder.concepts(live).tolist(), strict=True))
    _add_names(builder, live.values())
    _add_links(builder, terms, concepts)
    for identifier, term in terms.items():
        if term.obsolete:
            _retire(builder, identifier, term, concepts)
    return builder.build(sources, kept=len(live), default_nodes="concepts")


def _add_names(builder: LexiconBuilder, terms: Iterable[Term]) -> None:
    """The terms are the builder's first nodes, in order."""
    by_language: dict[str, dict[tuple[str, int], str]] = defaultdict(dict)
    for concept, term in enumerate(terms):
        for text, rank, language, relation in term.names:
            if concept not in builder.labels and rank is Rank.NAME:
                builder.labels[concept] = text
            else:
                builder.aliases.append(Alias(text, concept, rank))
            sense = text.replace("_", " "), concept
            if relation and by_language[language].get(sense) != SENSE.name:
                by_language[language][sense] = relation
        for language, definition in term.definitions.items():
            builder.define(concept, definition, language)
    for language, senses in by_language.items():
        words = builder.words([word for word, _ in senses], language)
        _link(builder, words, [concept for _, concept in senses], list(senses.values()))


def _add_links(builder: LexiconBuilder, terms: Mapping[str, Term], live: dict[str, int]) -> None:
    stated = [(c, *link) for key, c in live.items() for link in terms[key].links]
    outside = {target for _, _, target in stated} - live.keys()
    if outside:
        names = ((key, name) for key in live for name in terms[key].names)
        merged = {name[0]: key for key, name in names if name[0] in outside and name[1] is Rank.ID}
        stated = [(head, name, merged.get(target, target)) for head, name, target in stated]
        outside -= merged.keys()
    links = [link for link in stated if link[2] not in outside or link[2] not in terms]
    builder.skipped["link to an obsolete term"] += len(stated) - len(links)
    if imported := len(outside - terms.keys()):
        builder.notes.append(f"terms that are linked to but defined elsewhere: {imported:,}")
    tails = builder.concepts(target for _, _, target in links)
    _link(builder, [head for head, _, _ in links], tails, [name for _, name, _ in links])


def _link(
    builder: LexiconBuilder, heads: Ints | list[int], tails: Ints | list[int], relations: list[str]
) -> None:
    numbers = {name: builder.relation_id(named_relation(name)) for name in dict.fromkeys(relations)}
    builder.link_many(Edges.of(heads, tails, [numbers[name] for name in relations]))


def _retire(builder: LexiconBuilder, identifier: str, term: Term, live: dict[str, int]) -> None:
    builder.skipped["obsolete term"] += 1
    builder.aliases += [Alias(identifier, live[n], Rank.ID) for n in term.replaced_by if n in live]
    advice = {"it was replaced by": term.replaced_by, "consider": term.consider}
    reason = "; ".join(
        ["is obsolete", *(f"{verb} {', '.join(ids)}" for verb, ids in advice.items() if ids)]
    )
    names = (text for text, rank, _, _ in term.names if rank <= Rank.NAME)
    builder.retired.update(dict.fromkeys([identifier, *names], reason))
