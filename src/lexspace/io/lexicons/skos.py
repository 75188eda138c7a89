"""SKOS thesauri in Turtle, N-Triples or RDF/XML, with plain or SKOS-XL labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.core.provenance import Source
from lexspace.core.relations import SENSE
from lexspace.core.vocabulary import Rank
from lexspace.io.input import open_input, peek, text_blocks
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.terms import Term, build_ontology
from lexspace.io.lexicons.xml import MAX_DEPTH, parse_xml
from lexspace.runtime.errors import InputError
from lexspace.runtime.imports import import_extra
from lexspace.runtime.messages import option
from lexspace.text.languages import short_code

_SKOS = ("http://www.w3.org/2004/02/skos/core#", "http://www.w3.org/2008/05/skos-xl#")
_OTHER_PROPERTIES = {
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#type": "type",
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#value": "literalForm",
    "http://www.w3.org/2002/07/owl#deprecated": "deprecated",
    "http://purl.org/dc/terms/isReplacedBy": "isReplacedBy",
    "http://purl.org/dc/terms/license": "license",
}
_BASE = "file:///"  # relative addresses need one; it is taken off again
_RANKS = {"prefLabel": Rank.NAME, "altLabel": Rank.EXACT_SYNONYM, "hiddenLabel": Rank.OTHER}
_LINKS = ("broader", "narrower", "related", "broaderTransitive", "narrowerTransitive")
_NOT_CONCEPTS = {_SKOS[0] + name for name in ("ConceptScheme", "Collection", "OrderedCollection")}
_TURTLE_BRACKET = re.compile(
    r"""(<<|[\[({])|(>>|[\])}])|<[^<>\s]*+>|\#.*|\\.
    |"{3}(?:[^"\\]++|\\.|"(?!""))*+(?:"{3})?|'{3}(?:[^'\\]++|\\.|'(?!''))*+(?:'{3})?
    |"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?""",
    re.VERBOSE,
)  # addresses, comments and text are matched only to pass over them


class _Value(NamedTuple):
    text: str
    language: str | None  # None for a resource, and "" for text with no language


_Graph = dict[str, dict[str, list[_Value]]]  # subject, property


def read_skos(path: Path, options: ReadOptions) -> Lexicon:
    """Read each concept's labels, definition and links; its key is its address."""
    graph: _Graph = defaultdict(lambda: defaultdict(list))
    for subject, name, value in _statements(path):
        graph[subject][name].append(value)
    graph = dict(graph)
    concepts = dict.fromkeys(subject for subject in graph if _is_concept(graph[subject]))
    if not concepts:
        raise InputError("it holds no SKOS concept; convert an OWL ontology to OBO first", path)
    languages = _languages(graph, concepts, options, path)
    builder = LexiconBuilder("skos", languages[0])
    terms = {each: _term(builder, graph, each, languages, concepts) for each in concepts}
    licences = (value.text for facts in graph.values() for value in facts.get("license", ()))
    return build_ontology(builder, terms, [Source(path.name, terms=next(licences, ""))])


def _statements(path: Path) -> Iterator[tuple[str, str, _Value]]:
    oxigraph = import_extra("pyoxigraph", "skos")
    is_xml = bool(re.match(rb"(?:\xef\xbb\xbf)?\s*<(?:[?!]|[\w.:-]+\s)", peek(path)))
    # The parser has no limits of its own.
    (_check_xml if is_xml else _check_turtle)(path)
    syntax = oxigraph.RdfFormat.RDF_XML if is_xml else oxigraph.RdfFormat.TURTLE
    with open_input(path) as stream:
        if peek(path, 3) == b"\xef\xbb\xbf":
            stream.read(3)
        try:
            for quad in oxigraph.parse(stream, syntax, base_iri=_BASE, lenient=True):
                address = quad.predicate.value
                name = _OTHER_PROPERTIES.get(address)
                if name or address.startswith(_SKOS):
                    subject, value = _value(quad.subject), _value(quad.object)
                    yield subject.text, name or address.partition("#")[2], value
        except (SyntaxError, MemoryError) as error:
            line = getattr(error, "lineno", None)
            raise InputError(f"the RDF cannot be read ({error})", path, line) from error


def _check_xml(path: Path) -> None:
    declared = parse_xml(path, {}, {})
    # The RDF parser also expands entities that are commented out or declared twice.
    if sum(block.count("!ENTITY") for _, block in text_blocks(path, "latin-1")) > declared:
        raise InputError("an <!ENTITY> is repeated or in a comment: remove it", path)


def _check_turtle(path: Path) -> None:
    depth = 0
    for _, block in text_blocks(path):
        for opening, closing in _TURTLE_BRACKET.findall(block):
            depth = max(0, depth + bool(opening) - bool(closing))
            if depth > MAX_DEPTH:
                raise InputError(f"brackets nest deeper than the limit of {MAX_DEPTH}", path)


def _value(term: Any) -> _Value:
    text = getattr(term, "value", "")
    if hasattr(term, "language"):
        return _Value(" ".join(text.split()), short_code(term.language or ""))
    return _Value(text.removeprefix(_BASE), None)


def _is_concept(facts: dict[str, list[_Value]]) -> bool:
    types = {value.text for value in facts.get("type", ())}
    described = any(name in facts for name in ("prefLabel", *_LINKS))
    return _SKOS[0] + "Concept" in types or (described and not types & _NOT_CONCEPTS)


def _texts(graph: _Graph, subject: str, name: str) -> Iterator[tuple[str, str]]:
    """A property's (text, language), whether given directly or through a resource."""
    for value in graph[subject].get(name, ()):
        indirect = graph.get(value.text, {}).get("literalForm", ())
        for text, language in indirect if value.language is None else [value]:
            if text and language is not None:
                yield text, language


def _languages(
    graph: _Graph, concepts: dict[str, None], options: ReadOptions, path: Path
) -> list[str]:
    """The languages to read. Labels come from the first: English, or else the commonest."""
    used = Counter(code for each in concepts for _, code in _texts(graph, each, "prefLabel"))
    stated = sorted(filter(None, used), key=lambda code: (code != "en", -used[code], code))
    if options["languages"] and stated and not set(options["languages"]) & set(stated):
        raise InputError(f"{option('lang')} may choose from {', '.join(sorted(stated))}", path)
    return list(options["languages"]) or stated or [""]


def _term(
    builder: LexiconBuilder,
    graph: _Graph,
    subject: str,
    languages: list[str],
    concepts: dict[str, None],
) -> Term:
    facts, term = graph[subject], Term()
    for name, rank in _RANKS.items():
        relation = "" if rank is Rank.OTHER else SENSE.name
        texts = [(text, code or languages[0]) for text, code in _texts(graph, subject, name)]
        wanted = [each for each in texts if each[1] in languages]
        builder.skipped["label in another language"] += len(texts) - len(wanted)
        wanted.sort(key=lambda each: languages.index(each[1]))
        term.names += [(text, rank, code, relation) for text, code in wanted]
    term.names += [(text, Rank.ID, "", "") for text, _ in _texts(graph, subject, "notation")]
    term.names.append((re.split("[/#]", subject.rstrip("/"))[-1], Rank.OTHER, "", ""))
    for name in ("definition", "scopeNote"):
        for text, code in _texts(graph, subject, name):
            if (code or languages[0]) in languages:
                term.definitions.setdefault(code or languages[0], text)
    for name, values in facts.items():
        if name in _LINKS or name.endswith("Match"):
            inside = [value.text for value in values if name in _LINKS or value.text in concepts]
            builder.skipped["match in another thesaurus"] += len(values) - len(inside)
            term.links += [(name, target) for target in inside]
    term.obsolete = any(value.text in ("true", "1") for value in facts.get("deprecated", ()))
    term.replaced_by = tuple(value.text for value in facts.get("isReplacedBy", ()))
    return term


_RDF = (
    r"<(?:\w+:)?RDF[\s>]|\A(?:#.*|\s)*+(?:@prefix|@base|(?i:prefix)\s+\S*:|(?i:base)\s+<)"
    r"|^(?:<[^>\s]+>|_:\w+) +<\w+:[^>\s]+> .*\.\s*$"
)


def is_skos(sample: Sample) -> bool:
    return sample.shows(_RDF)
