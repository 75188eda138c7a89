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
from lexspace.io.lexicons.names import known_kind
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.terms import METADATA, NOT, Term, build_ontology, obo_key, synonym
from lexspace.runtime.errors import InputError

_QUOTED = re.compile(r'"([^"\\]*+(?:\\.[^"\\]*+)*+)"\s*(\w*)')
_MODIFIERS = re.compile(r'(?:\s\{[^{}=]*+=|\{\w++=").*')
_NONE_OF = re.compile(r'[{, ](?:c|maxC)ardinality\s*=\s*"?0\b')
_ESCAPES = {"n": " ", "t": " ", "W": " "}
# OBO 1.0 puts a synonym's scope in the tag, and later versions after the text.
_SCOPES = ("exact", "broad", "narrow", "related")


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
    builder = LexiconBuilder("obo", parser.language)
    return build_ontology(builder, parser.terms, [source], parser.relation_names)


class _MalformedError(Exception):
    pass


class _Parser:
    def __init__(self, language: str) -> None:
        self.language = language
        self.header: dict[str, str] = {}
        self.terms: dict[str, Term] = {}
        self.relation_names: dict[str, str] = {}
        self._term, self._identifier = Term(), "header"
        self.stanzas: dict[str, dict[str, Callable[[str, str], object]]] = {
            "header": {
                **dict.fromkeys(["ontology", "data-version"], self.header.__setitem__),
                "property_value": self._licence,
            },
            "Typedef": dict.fromkeys(["id", "name", "is_metadata_tag"], self._relation),
            "Term": {
                **dict.fromkeys(["synonym", *(f"{s}_synonym" for s in _SCOPES)], self._synonym),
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

    def _licence(self, tag: str, value: str) -> None:
        if found := re.match(r'\S*licen[sc]e\s+"?([^"\s]+)', value):
            self.header["license"] = found[1]

    def _relation(self, tag: str, value: str) -> None:
        """A relation goes by its name if its ID, such as `RO:0002202`, says less."""
        key, text = self._identifier, _plain(value)
        if tag == "id":
            self._identifier = _ids(value) or "other"
        elif tag == "is_metadata_tag":
            if text.lower() == "true":
                self.relation_names[key] = METADATA
        elif ":" in key or (known_kind(text) and not known_kind(key)):
            self.relation_names.setdefault(key, text)

    def _id(self, tag: str, value: str) -> None:
        self._identifier = _ids(value)
        self._term = self.terms.setdefault(self._identifier, self._term)

    def _name(self, tag: str, value: str) -> None:
        if value and tag == "name":
            self._term.names.append((_plain(value), Rank.NAME, self.language, SENSE.name))
        elif value:
            self._term.names.append((_ids(value), Rank.ID, self.language, ""))

    def _define(self, tag: str, value: str) -> None:
        self._term.definitions[self.language] = _quoted(tag, value)[0]

    def _synonym(self, tag: str, value: str) -> None:
        text, scope = _quoted(tag, value)
        scope = scope.lower() if tag == "synonym" else tag.removesuffix("_synonym")
        if text:
            scope = scope if scope in _SCOPES else "related"
            self._term.names.append(synonym(text, scope, self.language))

    def _link(self, tag: str, value: str) -> None:
        fields = _ids(value).split()
        if len(fields) <= (tag == "relationship"):
            raise _MalformedError(f"this {tag} names no term: is the file cut?")
        is_logical = tag.endswith("_of")
        name, target = tag, fields[0]
        if tag == "relationship" or (is_logical and fields[1:]):
            name, target = fields[:2]
        if "ardinality" in value and _NONE_OF.search(value):
            name = NOT + name
        if is_logical:
            self._term.implied += ((name, target),)
        else:
            self._term.links.append((name, target))

    def _retirement(self, tag: str, value: str) -> None:
        if tag == "is_obsolete":
            self._term.obsolete = _ids(value).lower() == "true"
        elif tag == "consider":
            self._term.consider += (_ids(value),)
        else:
            self._term.replaced_by += (obo_key(_ids(value)),)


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


def _ids(value: str) -> str:
    """The same for a value that is not prose, where no space need come before either."""
    if "\\" in value:
        return _plain(value)
    return value.partition("!")[0].partition("{")[0].rstrip()


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text).strip()


def is_obo(sample: Sample) -> bool:
    return sample.shows(
        r"\A(?:\s|[!#].*|(?!format-version)[\w-]+:.*)*+"
        r"(?:format-version:|\[(?:Term|Typedef|Instance)\])"
    )
