"""SKOS thesauri, with plain or SKOS-XL labels and the hierarchies of ISO 25964."""

from collections import Counter
from pathlib import Path

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import SENSE
from lexspace.core.vocabulary import Rank
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.rdf import Graph, choose_languages, in_languages, is_rdf, read_graph
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.terms import Term, build_ontology, local_name
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option

_RANKS = {"prefLabel": Rank.NAME, "altLabel": Rank.EXACT_SYNONYM, "hiddenLabel": Rank.OTHER}
_HIERARCHIES = ("", "Transitive", "Generic", "Partitive", "Instantial")
LINKS = {"related", *(way + each for way in ("broader", "narrower") for each in _HIERARCHIES)}
_MATCHES = {f"{each}Match" for each in ("exact", "close", "broad", "narrow", "related")}
_GROUPING = ("hasTopConcept", "member", "memberList")
_IN_SCHEME = ("inScheme", "topConceptOf")
_NOT_CONCEPTS = {
    *("ConceptScheme", "Collection", "OrderedCollection", "ConceptGroup", "ThesaurusArray"),
    *("Ontology", "Property", "ObjectProperty", "AnnotationProperty", "DatatypeProperty"),
}
PROPERTIES = {*_RANKS, *LINKS, *_MATCHES, *_GROUPING, *_IN_SCHEME}
PROPERTIES |= {"notation", "definition", "scopeNote", "isReplacedBy"}


def read_skos(path: Path, options: ReadOptions) -> Lexicon:
    return thesaurus_of(read_graph(path, options["encoding"], PROPERTIES), path, options)


def thesaurus_of(graph: Graph, path: Path, options: ReadOptions) -> Lexicon:
    """Each concept's labels, definition and links; its key is its address."""
    groups = {scheme for each in graph for scheme in graph.objects(each, *_IN_SCHEME)}
    groups |= {s for s in graph if graph.types(s) & _NOT_CONCEPTS or graph.objects(s, *_GROUPING)}
    typed = {each for each in graph if "Concept" in graph.types(each)}
    groups -= typed
    described = {"prefLabel", *LINKS}
    terms = {
        each: Term()
        for each, facts in graph.items()
        if each in typed or (each not in groups and not described.isdisjoint(facts))
    }
    if not terms:
        raise InputError(f"it holds no SKOS concept: try {option('format', 'owl')}", path)
    used = Counter(code for each in terms for _, code in graph.texts(each, "prefLabel"))
    languages = choose_languages(used, options, path)
    builder = LexiconBuilder("skos", languages[0])
    for subject, term in terms.items():
        _describe(term, graph, subject, languages, builder.skipped)
        for name, values in graph[subject].items():
            for target, _ in values if name in LINKS or name in _MATCHES else ():
                if target in groups:
                    builder.skipped["link to a scheme or collection"] += 1
                elif name in LINKS or target in terms:
                    term.links.append((name, target))
                else:
                    builder.skipped["match in another thesaurus"] += 1
    return build_ontology(builder, terms, [graph.source(path)])


def _describe(
    term: Term, graph: Graph, subject: str, languages: list[str], skipped: Counter[str]
) -> None:
    for name, rank in _RANKS.items():
        relation = "" if rank is Rank.OTHER else SENSE.name
        texts = in_languages(graph.texts(subject, name), languages, languages[0], skipped)
        term.names += [(text, rank, code, relation) for text, code in texts]
    term.names += [(text, Rank.ID, "", "") for text, _ in graph.texts(subject, "notation")]
    term.names.append((local_name(subject), Rank.OTHER, "", ""))
    for text, code in graph.texts(subject, "definition", "scopeNote"):
        if (code or languages[0]) in languages:
            term.definitions.setdefault(code or languages[0], text)
    term.obsolete = graph.is_deprecated(subject)
    term.replaced_by = tuple(graph.objects(subject, "isReplacedBy"))


def is_skos(sample: Sample) -> bool:
    return is_rdf(sample) and sample.shows(r"[:#<](?:Concept|prefLabel|broader|narrower)\b")
