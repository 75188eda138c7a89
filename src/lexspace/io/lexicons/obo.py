"""OBO ontologies. Only the tags that we need are parsed, so a bad date or xref does no harm."""

import re
from collections.abc import Callable
from pathlib import Path

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.core.provenance import Source
from lexspace.core.relations import SENSE
from lexspace.core.vocabulary import Rank
from lexspace.io.input import text_lines
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.terms import Term, build_ontology
from lexspace.runtime.errors import InputError

_QUOTED = re.compile(r'"([^"\\]*+(?:\\.[^"\\]*+)*+)"\s*(\w*)')
_MODIFIERS = re.compile(r"\s\{[^{}=]*+=.*")
_ESCAPES = {"n": " ", "t": " ", "W": " "}
# OBO 1.0 puts a synonym's scope in the tag, and later versions after the text.
_SCOPES = {
    "EXACT": "exact_synonym",
    "BROAD": "broad_synonym",
    "NARROW": "narrow_synonym",
    "RELATED": "related_synonym",
}


def read_obo(path: Path, options: ReadOptions) -> Lexicon:
    """Read each `[Term]`: its names, synonyms, definition and links."""
    parser = _Parser(options["language"] or "en")
    handlers, number = parser.stanzas["header"], 0
    try:
        for number, line in text_lines(path, options["encoding"]):  # noqa: B007
            tag, _, value = line.partition(":")
            if handler := handlers.get(tag := tag.strip()):
                handler(tag, value.strip())
            elif tag[:1] == "[":
                handlers = parser.start(tag[1:].partition("]")[0])
        parser.start("")
    except _MalformedError as error:
        raise InputError(str(error), path, number) from error
    credit = " ".join(parser.header.get(tag, "") for tag in ("ontology", "data-version")).strip()
    source = Source(path.name, credit, parser.header.get("license", ""))
    return build_ontology(LexiconBuilder("obo", parser.language), parser.finish(), [source])


class _MalformedError(Exception):
    pass


class _Parser:
    def __init__(self, language: str) -> None:
        self.language = language
        self.header: dict[str, str] = {}
        self._terms: dict[str, Term] = {}
        self._relation_names: dict[str, str] = {}
        self._restated: list[tuple[Term, str, str]] = []
        self._term, self._identifier = Term(), "header"
        self.stanzas: dict[str, dict[str, Callable[[str, str], object]]] = {
            "header": {
                **dict.fromkeys(["ontology", "data-version"], self.header.__setitem__),
                "property_value": self._licence,
            },
            "Typedef": {"id": self._relation, "name": self._relation},
            "Term": {
                **dict.fromkeys(["synonym", *_SCOPES.values()], self._synonym),
                **dict.fromkeys(["is_a", "disjoint_from", "equivalent_to"], self._link),
                **dict.fromkeys(["relationship", "intersection_of", "union_of"], self._link),
                **dict.fromkeys(["is_obsolete", "replaced_by", "consider"], self._retirement),
                "id": self._id,
                "name": self._name,
                "alt_id": self._name,
                "def": self._define,
            },
        }

    def start(self, kind: str) -> dict[str, Callable[[str, str], object]]:
        """Begin a stanza; returns the handlers of its tags."""
        if not self._identifier:
            raise _MalformedError("the [Term] that ends here has no id: is the file cut?")
        self._term, self._identifier = Term(), "" if kind == "Term" else "other"
        return self.stanzas.get(kind, {})

    def finish(self) -> dict[str, Term]:
        # A logical definition mostly repeats links that are stated already.
        stated = {id(term): {link[1] for link in term.links} for term, _, _ in self._restated}
        for term, name, target in self._restated:
            if target not in stated[id(term)]:
                term.links.append((name, target))
        for term in self._terms.values() if self._relation_names else ():
            term.links = [(self._relation_names.get(name, name), to) for name, to in term.links]
        return self._terms

    def _licence(self, tag: str, value: str) -> None:
        if found := re.match(r'\S*licen[sc]e\s+"?([^"\s]+)', value):
            self.header["license"] = found[1]

    def _relation(self, tag: str, value: str) -> None:
        """A relation such as `BFO:0000050` goes by its name."""
        if tag == "id":
            self._identifier = _plain(value) or "other"
        elif ":" in self._identifier:
            self._relation_names[self._identifier] = _plain(value).replace(" ", "_")

    def _id(self, tag: str, value: str) -> None:
        self._identifier = _plain(value)
        self._term = self._terms.setdefault(self._identifier, self._term)

    def _name(self, tag: str, value: str) -> None:
        rank, relation = (Rank.NAME, SENSE.name) if tag == "name" else (Rank.ID, "")
        if value:
            self._term.names.append((_plain(value), rank, self.language, relation))

    def _define(self, tag: str, value: str) -> None:
        self._term.definitions[self.language] = _quoted(tag, value)[0]

    def _synonym(self, tag: str, value: str) -> None:
        text, scope = _quoted(tag, value)
        relation = _SCOPES.get(scope, "related_synonym") if tag == "synonym" else tag
        if text and relation == "exact_synonym":
            self._term.names.append((text, Rank.EXACT_SYNONYM, self.language, SENSE.name))
        elif text:
            self._term.names.append((text, Rank.OTHER, self.language, relation))

    def _link(self, tag: str, value: str) -> None:
        fields = _plain(value).split()
        if len(fields) <= (tag == "relationship"):
            raise _MalformedError(f"this {tag} names no term: is the file cut?")
        if tag == "relationship":
            self._term.links.append((fields[0], fields[1]))
        elif tag.endswith("_of"):
            self._restated.append((self._term, fields[0] if fields[1:] else tag, fields[-1]))
        else:
            self._term.links.append((tag, fields[0]))

    def _retirement(self, tag: str, value: str) -> None:
        if tag == "is_obsolete":
            self._term.obsolete = _plain(value).lower() == "true"
        elif tag == "consider":
            self._term.consider += (_plain(value),)
        else:
            self._term.replaced_by += (_plain(value),)


def _quoted(tag: str, value: str) -> tuple[str, str]:
    """The text in quotes, and the word after it."""
    found = _QUOTED.match(value)
    if not found:
        raise _MalformedError(f"the text of this {tag} must be in double quotes")
    return _unescaped(found[1]) if "\\" in value else found[1].strip(), found[2]


def _plain(value: str) -> str:
    """A value without its comment and modifiers."""
    value = value.partition(" !")[0]
    return (
        _unescaped(_MODIFIERS.sub("", value)) if "{" in value or "\\" in value else value.rstrip()
    )


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text).strip()


def is_obo(sample: Sample) -> bool:
    return sample.shows(r"^format-version:|^\[Term\]")
