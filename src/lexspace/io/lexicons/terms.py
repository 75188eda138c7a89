"""What ontologies and thesauri share: terms with an ID, names, a definition and links."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.provenance import Source
from lexspace.core.relations import SENSE, Kind, Relation
from lexspace.core.vocabulary import Alias, Rank
from lexspace.io.lexicons.names import named_relation
from lexspace.runtime.arrays import Ints

# Text, rank, language, and the relation from the text as a word to its term. Names and exact
# synonyms are senses; with no relation, the text only helps to look the term up.
Name = tuple[str, Rank, str, str]

METADATA = Kind.METADATA.value  # as a relation's name: its links are skipped
NOT = "not_"  # before a relation's name, where the link is said not to hold
_PURL = re.compile(r"https?://purl\.obolibrary\.org/obo/(?:(\w+)_(\d+)|([A-Za-z]+)_([^/#]+))")
# Common relations of the OBO Foundry, which a file may use without naming them.
_OBO_RELATIONS = {
    "BFO:0000050": "part_of",
    "BFO:0000051": "has_part",
    "CL:4030045": "lacks_part",
    "CL:4030046": "lacks_plasma_membrane_part",
    "RO:0002161": "never_in_taxon",
    "RO:0002171": "mutually_spatially_disjoint_with",
    "RO:0002350": "member_of",
    "RO:0002351": "has_member",
    "RO:0002475": "has_no_connections_with",
    "RO:0002604": "is_opposite_of",
}


@dataclass(slots=True)
class Term:
    names: list[Name] = field(default_factory=list)  # the first of rank NAME is its label
    definitions: dict[str, str] = field(default_factory=dict)  # by language
    links: list[tuple[str, str]] = field(default_factory=list)  # relation, target
    implied: tuple[tuple[str, str], ...] = ()  # by a logical definition; mostly repeats `links`
    obsolete: bool = False
    replaced_by: tuple[str, ...] = ()
    consider: tuple[str, ...] = ()


@lru_cache(100_000)
def obo_key(address: str) -> str:
    """The ID for an OBO PURL, and any other address as it is.

    >>> obo_key("http://purl.obolibrary.org/obo/HP_0001250")
    'HP:0001250'
    """
    found = _PURL.fullmatch(address)
    return ":".join(filter(None, found.groups())) if found else address


def local_name(address: str) -> str:
    return address.rstrip("/").rpartition("/")[2].rpartition("#")[2]


def synonym(text: str, scope: str, language: str) -> Name:
    """An exact synonym is a sense. A broad, narrow or related one does not attract."""
    if scope == "exact":
        return text, Rank.EXACT_SYNONYM, language, SENSE.name
    return text, Rank.OTHER, language, f"{scope}_synonym"


def build_ontology(
    builder: LexiconBuilder,
    terms: Mapping[str, Term],
    sources: Iterable[Source] = (),
    relation_names: Mapping[str, str] | None = None,
) -> Lexicon:
    """Terms become concepts, which get the vectors. An obsolete one is retired instead.

    A link's target that is not among `terms` is still a concept, as imports are never followed.
    `relation_names` gives the names of relations that links refer to by ID.
    """
    live = {identifier: term for identifier, term in terms.items() if not term.obsolete}
    concepts = dict(zip(live, builder.concepts(live).tolist(), strict=True))
    _add_names(builder, live.values())
    _add_links(builder, terms, concepts, relation_names or {})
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


def _add_links(
    builder: LexiconBuilder,
    terms: Mapping[str, Term],
    live: dict[str, int],
    relation_names: Mapping[str, str],
) -> None:
    every = [(c, *link) for key, c in live.items() for link in _links_of(terms[key])]
    relations = {used: _relation(used, relation_names) for used in {link[1] for link in every}}
    metadata = {used for used, relation in relations.items() if relation.kind is Kind.METADATA}
    stated = [link for link in every if link[1] not in metadata]
    builder.skipped["metadata"] += len(every) - len(stated)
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
    _link(builder, [head for head, _, _ in links], tails, [name for _, name, _ in links], relations)


def _links_of(term: Term) -> list[tuple[str, str]]:
    if not term.implied:
        return term.links
    targets = {target for _, target in term.links}
    return term.links + [link for link in term.implied if link[1] not in targets]


def _relation(used: str, names: Mapping[str, str]) -> Relation:
    """An ontology defines its relations, so none counts as guessed."""
    key = used.removeprefix(NOT)
    name = names.get(key) or _OBO_RELATIONS.get(key) or local_name(key)
    name = used.removesuffix(key) + (name.lower().replace(" ", "_") if " " in name else name)
    return named_relation(name)._replace(guessed=False)


def _link(
    builder: LexiconBuilder,
    heads: Ints | list[int],
    tails: Ints | list[int],
    names: list[str],
    relations: Mapping[str, Relation] | None = None,
) -> None:
    relation_of = relations.__getitem__ if relations else named_relation
    numbers = {name: builder.relation_id(relation_of(name)) for name in dict.fromkeys(names)}
    builder.link_many(Edges.of(heads, tails, [numbers[name] for name in names]))


def _retire(builder: LexiconBuilder, identifier: str, term: Term, live: dict[str, int]) -> None:
    builder.skipped["obsolete term"] += 1
    builder.aliases += [Alias(identifier, live[n], Rank.ID) for n in term.replaced_by if n in live]
    advice = {"it was replaced by": term.replaced_by, "consider": term.consider}
    reason = "; ".join(
        ["is obsolete", *(f"{verb} {', '.join(ids)}" for verb, ids in advice.items() if ids)]
    )
    names = (text for text, rank, _, _ in term.names if rank <= Rank.NAME)
    builder.retired.update(dict.fromkeys([identifier, *names], reason))
