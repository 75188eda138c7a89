"""OWL and RDFS ontologies, in RDF. Named classes are the terms; no reasoner is run."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import SENSE
from lexspace.core.vocabulary import Rank
from lexspace.io.lexicons import rdf, skos
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.rdf import BLANK, Graph
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.terms import NOT, Term, build_ontology, local_name, obo_key, synonym
from lexspace.io.lexicons.xml import MAX_DEPTH
from lexspace.runtime.errors import InputError

MAX_VISITS = 10  # of parts of class expressions, for each statement in the file

# Properties by local name. Those with a P are the NCI Thesaurus's.
_LABELS = ("prefLabel", "label")
_SYNONYMS = {
    "exact": ("hasExactSynonym", "altLabel", "synonym", "alternative_term", "IAO_0000118", "P90"),
    "broad": ("hasBroadSynonym",),
    "narrow": ("hasNarrowSynonym",),
    "related": ("hasRelatedSynonym", "hasSynonym", "hiddenLabel"),
}
_DEFINITIONS = ("IAO_0000115", "definition", "hasDefinition", "P97")
_REMARKS = ("description", "comment")  # serve as definitions outside the OBO Foundry
_IDS = ("hasAlternativeId", "id", "notation")
_SUCCESSORS = ("IAO_0100001", "isReplacedBy")
_AT_LEAST = ("qualifiedCardinality", "minQualifiedCardinality", "cardinality", "minCardinality")
_AT_MOST = ("qualifiedCardinality", "maxQualifiedCardinality", "cardinality", "maxCardinality")
_AXIOMS = {
    "subClassOf": "is_a",
    "equivalentClass": "equivalent_to",
    "disjointWith": "disjoint_from",
}
_EXPRESSIONS = ("intersectionOf", "unionOf", "complementOf", "onProperty")
PROPERTIES = {
    *(*_LABELS, *_DEFINITIONS, *_REMARKS, *_IDS, *_SUCCESSORS, *_AT_LEAST, *_AT_MOST, *_AXIOMS),
    *(name for names in _SYNONYMS.values() for name in names),
    *(*_EXPRESSIONS, "consider", "someValuesFrom", "onClass", "first", "rest"),
}
_BUILT_IN = ("http://www.w3.org/", "http://www.geneontology.org/formats/oboInOwl#")
_OTHER_SYNTAXES = {
    "functional": r"\A(?:#.*|\s)*+(?:Prefix\s*\([\w.-]*:\s*=\s*<|Ontology\s*\(\s*<)",
    "Manchester": r"\A(?:#.*|\s)*+(?:Prefix:\s+[\w.-]*:\s*<|Ontology:\s+<)",
}


def read_owl(path: Path, options: ReadOptions) -> Lexicon:
    if syntax := _other_syntax(Sample(path, options)):
        raise InputError(
            f"this is OWL in {syntax} syntax, which is not read: save it as RDF/XML or Turtle in "
            f"Protégé, or run `robot convert -i {path.name} -o converted.ttl`",
            path,
        )
    graph = rdf.read_graph(path, options["encoding"], PROPERTIES | skos.PROPERTIES)
    # A thesaurus may declare classes too, and a file's start does not show which it has more of.
    concepts, classes = _count(graph, "Concept", skos.LINKS), _count(graph, "Class", {"subClassOf"})
    if concepts > classes and not options["format"]:
        return skos.thesaurus_of(graph, path, options)
    return ontology_of(graph, "owl", path, options)


def _count(graph: Graph, type_name: str, links: set[str]) -> int:
    """The named resources of a type, plus those that have one of the links."""
    named = (each for each in graph if not each.startswith(BLANK))
    return sum((type_name in graph.types(s)) + (not links.isdisjoint(graph[s])) for s in named)


def ontology_of(graph: Graph, format: str, path: Path, options: ReadOptions) -> Lexicon:
    """A class's key is its OBO ID if it has an OBO PURL, and else its address."""
    classes = dict.fromkeys(
        each for each in graph if graph.types(each) & {"Class", "DeprecatedClass"}
    )
    for each, facts in graph.items():
        if "subClassOf" in facts:
            classes.update(dict.fromkeys([each, *graph.objects(each, "subClassOf")]))
    named = [each for each in classes if not each.startswith((BLANK, *_BUILT_IN))]
    if not named:
        raise InputError("it holds no OWL class and no SKOS concept, so it has no terms", path)
    reader = _Classes(graph, named, format, path, options)
    terms = {obo_key(each): reader.term(each) for each in named}
    reader.builder.skipped["individual"] = sum(
        each not in classes and "NamedIndividual" in graph.types(each) for each in graph
    )
    return build_ontology(reader.builder, terms, [graph.source(path)], reader.relation_names)


class _Classes:
    def __init__(
        self, graph: Graph, classes: list[str], format: str, path: Path, options: ReadOptions
    ) -> None:
        statements = sum(len(values) for facts in graph.values() for values in facts.values())
        self._graph, self._path, self._visits = graph, path, MAX_VISITS * statements
        self.relation_names: dict[str, str] = {}
        used = Counter(code for each in classes for _, code in graph.texts(each, *_LABELS))
        self._untagged = max(used, key=used.__getitem__, default="") or (
            options["language"] if options["language"] not in {"", *used} else "en"
        )
        used[self._untagged] += used.pop("", 0)
        # Where the remarks are in English and the labels are not, the addresses hold the English.
        remarks = sum(code == "en" for each in classes for _, code in graph.texts(each, *_REMARKS))
        self._addresses_name = self._untagged != "en" and remarks > used["en"]
        used.update(["en"] * self._addresses_name)
        self._languages = rdf.choose_languages(used, options, path)
        self.builder = LexiconBuilder(format, self._languages[0])

    def term(self, subject: str) -> Term:
        graph, term, is_obo = self._graph, Term(), obo_key(subject) != subject
        self._name(term, subject, is_obo)
        for text, code in graph.texts(subject, *_DEFINITIONS, *(() if is_obo else _REMARKS)):
            if (code or self._untagged) in self._languages:
                term.definitions.setdefault(code or self._untagged, text)
        parents = graph.objects(subject, "subClassOf")
        term.obsolete = (
            graph.is_deprecated(subject)
            or "DeprecatedClass" in graph.types(subject)
            or any(parent.endswith("#ObsoleteClass") for parent in parents)
        )
        term.replaced_by = tuple(map(obo_key, graph.objects(subject, *_SUCCESSORS)))
        term.consider = tuple(map(obo_key, graph.objects(subject, "consider")))
        is_expression = not graph.get(subject, {}).keys().isdisjoint(_EXPRESSIONS)
        implied = list(self._parts(subject, "intersection_of", 1)) if is_expression else []
        for axiom, relation in _AXIOMS.items():
            for target in graph.objects(subject, axiom):
                if not target.startswith(BLANK) or axiom == "subClassOf":
                    term.links += self._links(target, relation, 0)
                elif axiom == "equivalentClass":
                    implied += self._links(target, "intersection_of", 0)
        term.implied = tuple(implied)
        return term

    def _name(self, term: Term, subject: str, is_obo: bool) -> None:
        labels, first = self._texts(subject, _LABELS), self._languages[0]
        local = "" if is_obo else unquote(local_name(subject))
        is_wanted = not labels or (self._addresses_name and labels[0][1] != first == "en")
        if is_wanted and not is_obo and not re.search(r"\d\d", local):
            labels.insert(0, (re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", local), first))
        term.names = [(text, Rank.NAME, code, SENSE.name) for text, code in labels]
        for scope, names in _SYNONYMS.items():
            for text, code in self._texts(subject, names):
                term.names.append(synonym(text, scope, code))
        ids = map(obo_key, self._graph.objects(subject, *_IDS))
        term.names += [(each, Rank.ID, "", "") for each in ids if each != obo_key(subject)]
        if not is_obo:
            term.names.append((local, Rank.EXACT_SYNONYM if labels else Rank.NAME, "", ""))

    def _texts(self, subject: str, names: tuple[str, ...]) -> list[tuple[str, str]]:
        texts = self._graph.texts(subject, *names)
        skipped = self.builder.skipped
        return texts and rdf.in_languages(texts, self._languages, self._untagged, skipped)

    def _links(self, node: str, relation: str, depth: int) -> Iterator[tuple[str, str]]:
        """The links of a class that has `relation` to `node`, a class or a class expression."""
        self._visit(depth)
        if node.startswith(BLANK):
            links = list(self._parts(node, relation, depth + 1))
            self.builder.skipped["class expression that states no link"] += not (links or depth)
            yield from links
        elif not node.startswith(_BUILT_IN):
            yield relation, obo_key(node)

    def _parts(self, node: str, relation: str, depth: int) -> Iterator[tuple[str, str]]:
        objects = self._graph.objects
        is_own = relation in ("is_a", "intersection_of")  # and not within a restriction
        for member in self._members(node, "intersectionOf"):
            yield from self._links(member, relation, depth)
        if relation == "intersection_of" and depth == 1:
            named = (each for each in self._members(node, "unionOf") if not each.startswith(BLANK))
            yield from (link for each in named for link in self._links(each, "union_of", depth))
        for other in objects(node, "complementOf") if is_own else ():
            if objects(other, "intersectionOf"):  # denies no one part
                continue
            for name, target in self._links(other, "is_a", depth):
                yield "disjoint_from" if name == "is_a" else NOT + name.removeprefix(NOT), target
        for link in objects(node, "onProperty") if is_own else ():
            is_none = "0" in objects(node, *_AT_MOST)
            is_some = set(objects(node, *_AT_LEAST)) - {"0"} or objects(node, "someValuesFrom")
            if (is_none or is_some) and not link.startswith(BLANK):
                name = NOT * is_none + self._relation(link)
                for filler in objects(node, "someValuesFrom", "onClass"):
                    yield from self._links(filler, name, depth)

    def _relation(self, address: str) -> str:
        key = obo_key(address)
        if key not in self.relation_names:
            labels = self._graph.texts(address, *_LABELS)
            self.relation_names[key] = next((t for t, code in labels if code in ("", "en")), "")
        return key

    def _members(self, node: str, name: str) -> Iterator[str]:
        """The items of an RDF list."""
        cells = self._graph.objects(node, name)
        while cells:
            self._visit(0)
            yield from self._graph.objects(cells[0], "first")
            cells = self._graph.objects(cells[0], "rest")

    def _visit(self, depth: int) -> None:
        self._visits -= 1
        if depth > MAX_DEPTH or self._visits < 0:
            raise InputError(
                f"a class expression holds itself, or is past the limits of {MAX_DEPTH} levels "
                f"and {MAX_VISITS} uses of each part: check the ontology in an editor",
                self._path,
            )


def _other_syntax(sample: Sample) -> str:
    if sample.root.rpartition(":")[2] == "Ontology" and sample.shows("www.w3.org/2002/07/owl"):
        return "OWL/XML"
    return next((name for name, sign in _OTHER_SYNTAXES.items() if sample.shows(sign)), "")


def is_owl(sample: Sample) -> bool:
    """Any RDF but a plain thesaurus; and OWL's other syntaxes, to say how to convert them."""
    if not rdf.is_rdf(sample):
        return bool(_other_syntax(sample))
    signs = r"[:#<;](?:Class|subClassOf|ObjectProperty|AnnotationProperty)\b"
    return sample.shows(signs) or not skos.is_skos(sample)
