"""OBO Graphs JSON. It is OWL in another layout, so it is restated as RDF and read as that."""

import json
from itertools import count
from pathlib import Path
from typing import Any

from lexspace.core.lexicon import Lexicon
from lexspace.io.input import open_input, text_decoder
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.owl import ontology_of
from lexspace.io.lexicons.rdf import BLANK, Graph, Value
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.terms import local_name, obo_key
from lexspace.runtime.errors import InputError

_PURL = "http://purl.obolibrary.org/obo/"
_TYPES = {"CLASS": "Class", "INDIVIDUAL": "NamedIndividual"}
_AXIOMS = {"is_a": "subClassOf", "subClassOf": "subClassOf", "disjointWith": "disjointWith"}


def read_obographs(path: Path, options: ReadOptions) -> Lexicon:
    restated = _Restated()
    try:
        with open_input(path) as stream:
            document = json.loads(text_decoder(options["encoding"]).decode(stream.read(), True))
        for graph in document["graphs"]:
            restated.add(graph)
    except json.JSONDecodeError as error:
        problem = f"the JSON cannot be read ({error.msg}): is it cut?"
        raise InputError(problem, path, error.lineno) from error
    except RecursionError as error:
        raise InputError("the JSON nests too deeply to be OBO Graphs", path) from error
    except InputError:
        raise
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        problem = f"this is not OBO Graphs JSON ({type(error).__name__}: {str(error)[:100]})"
        raise InputError(f"{problem}: download or export it again", path) from error
    return ontology_of(restated.graph, "obographs", path, options)


class _Restated:
    def __init__(self) -> None:
        self.graph, self._blanks = Graph(), (f"{BLANK}{number}" for number in count())

    def add(self, graph: dict[str, Any]) -> None:
        self._describe(next(self._blanks), graph.get("meta") or {})
        nodes = graph.get("nodes") or ()
        others = {node["id"] for node in nodes if node.get("type", "CLASS") != "CLASS"}
        metadata = {node["id"] for node in nodes if node.get("propertyType") == "ANNOTATION"}
        for node in nodes:
            self._say(node["id"], "type", _TYPES.get(node.get("type", "CLASS"), "Property"))
            self._say(node["id"], "label", node.get("lbl") or "", "")
            self._describe(node["id"], node.get("meta") or {})
        for edge in graph.get("edges") or ():
            head, name, tail = edge["sub"], edge["pred"], edge["obj"]
            if head in others or tail in others or name in metadata:
                continue
            if axiom := _AXIOMS.get(local_name(name)):
                self._say(head, axiom, tail)
            elif name not in ("subPropertyOf", "inverseOf", "type"):
                self._say(head, "subClassOf", self._some(name, tail))
        for each in graph.get("equivalentNodesSets") or ():
            for other in each["nodeIds"][1:]:
                self._say(each["nodeIds"][0], "equivalentClass", other)
        for axiom in graph.get("logicalDefinitionAxioms") or ():
            restrictions = filter(None, axiom.get("restrictions") or ())
            parts = [self._some(each["propertyId"], each["fillerId"]) for each in restrictions]
            for part in [*(axiom.get("genusIds") or ()), *parts]:
                self._say(whole := next(self._blanks), "intersectionOf", whole)
                self._say(whole, "first", part)
                self._say(axiom["definedClassId"], "equivalentClass", whole)

    def _describe(self, subject: str, meta: dict[str, Any]) -> None:
        self._say(subject, "definition", (meta.get("definition") or {}).get("val", ""), "")
        self._say(subject, "deprecated", "true" if meta.get("deprecated") else "", "")
        for each in [*(meta.get("synonyms") or ()), *(meta.get("basicPropertyValues") or ())]:
            name = local_name(each.get("pred", "hasRelatedSynonym"))
            self._say(subject, name, str(each.get("val", "")), "")

    def _some(self, relation: str, filler: str) -> str:
        self._say(restriction := next(self._blanks), "onProperty", relation)
        self._say(restriction, "someValuesFrom", filler)
        return restriction

    def _say(self, subject: str, name: str, text: str, language: str | None = None) -> None:
        if text:
            value = Value(_address(text) if language is None else " ".join(text.split()), language)
            self.graph.setdefault(_address(subject), {}).setdefault(name, []).append(value)


def _address(name: str) -> str:
    """Some files write an OBO ID where others write its PURL."""
    if name.startswith(("http", BLANK)):
        return name
    address = _PURL + name.replace(":", "_")
    return address if obo_key(address) == name else name


def is_obographs(sample: Sample) -> bool:
    signs = (r'\A\s*\{[\s\S]{0,2000}?"graphs"\s*:\s*\[\s*\{', r'"(?:lbl|pred)"\s*:')
    return all(map(sample.shows, signs))
