"""RDF in XML, Turtle or N-Triples, as the OWL and SKOS readers see it. Nothing is fetched."""

import codecs
import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexspace.core.provenance import Source
from lexspace.io.input import peek, text_blocks
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.terms import local_name
from lexspace.io.lexicons.xml import MAX_DEPTH, parse_xml
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option
from lexspace.text.languages import short_code

BLANK = "_:"  # starts the name of a resource that has no address
_BASE = "file:///"  # relative addresses need one; it is taken off again
_SHARED = ("type", "label", "literalForm", "value", "deprecated", "license")
_TURTLE_START = (
    r"\A(?:#.*|\s)*+(?:(?:@prefix|(?i:prefix))\s+[\w.-]*:\s*<|(?:@base|(?i:base))\s+<"
    r"|(?:<[^<>\s]+>|_:\S+)\s*(?:a\s+)?<\w+:[^<>\s/#:]*+[/#:][^<>\s]*>)"
)
_TURTLE_BRACKET = re.compile(
    r"""(<<|[\[({])|(>>|[\])}])|<[^<>\s]*+>|\#.*|\\.
    |"{3}(?:[^"\\]++|\\.|"(?!""))*+(?:"{3})?|'{3}(?:[^'\\]++|\\.|'(?!''))*+(?:'{3})?
    |"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?""",
    re.VERBOSE,
)  # addresses, comments and text are matched only to pass over them


class Value(NamedTuple):
    text: str
    language: str | None  # None for a resource, and "" for text with no language


class Graph(dict[str, dict[str, list[Value]]]):
    """Values by subject and property. A property goes by its local name, in any namespace."""

    def values_of(self, subject: str, names: tuple[str, ...]) -> list[Value]:
        facts, values = self.get(subject, {}), []
        for name in names:
            if name in facts:
                values += facts[name]
        return values

    def objects(self, subject: str, *names: str) -> list[str]:
        values = self.values_of(subject, names)
        return [value.text for value in values] if values else []

    def types(self, subject: str) -> set[str]:
        return set(map(local_name, self.objects(subject, "type")))

    def texts(self, subject: str, *names: str) -> list[tuple[str, str]]:
        """The properties' (text, language), whether given directly or through a resource."""
        texts: list[tuple[str, str]] = []
        for value in self.values_of(subject, names):
            if value.language is None:
                held = self.values_of(value.text, ("literalForm", "value", "label"))
                texts += [(text, code) for text, code in held if text and code is not None]
            elif value.text:
                texts.append((value.text, value.language))
        return texts

    def is_deprecated(self, subject: str) -> bool:
        return any(text.lower() in ("true", "1") for text in self.objects(subject, "deprecated"))

    def source(self, path: Path) -> Source:
        licences = (facts["license"][0].text for facts in self.values() if "license" in facts)
        return Source(path.name, terms=next(licences, ""))


def read_graph(path: Path, encoding: str, properties: Collection[str]) -> Graph:
    """The statements that have one of the properties."""
    import pyoxigraph as ox

    graph, wanted = Graph(), {*_SHARED, *properties}
    name_of, code_of = cache(local_name), cache(short_code)

    def resource(term: object) -> str:
        text: str = getattr(term, "value", "")
        return text.removeprefix(_BASE) if type(term) is ox.NamedNode else BLANK + text

    is_xml = re.match(r"\s*<(?:[?!]|[\w.:-]+\s)", _as_ascii(peek(path).decode("latin-1")))
    syntax = ox.RdfFormat.RDF_XML if is_xml else ox.RdfFormat.TURTLE
    text = _checked_xml(path) if is_xml else _checked_turtle(path, encoding)
    try:
        for quad in ox.parse(text, syntax, base_iri=_BASE, lenient=True):
            if (name := name_of(quad.predicate.value)) in wanted:
                if isinstance(term := quad.object, ox.Literal):
                    value = Value(" ".join(term.value.split()), code_of(term.language or ""))
                else:
                    value = Value(resource(term), None)
                graph.setdefault(resource(quad.subject), {}).setdefault(name, []).append(value)
    except (SyntaxError, MemoryError) as error:
        line = getattr(error, "lineno", None)
        raise InputError(f"the RDF cannot be read ({error})", path, line) from error
    return graph


def _checked_xml(path: Path) -> str:
    """The text, without its declaration: the RDF parser takes only UTF-8, and has no limits."""
    entities, start = parse_xml(path, {}, {}), peek(path)
    declared = re.match(rb"<\?xml[^>]*encoding\s*=\s*[\"']([\w.-]+)", start)
    is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = _text(path, "utf-16" if is_wide else declared[1].decode() if declared else "utf-8")
    # The RDF parser also expands entities that are commented out or declared twice.
    if text.count("!ENTITY") > entities:
        raise InputError("an <!ENTITY> is repeated or in a comment: remove it", path)
    return re.sub(r"\A<\?xml[^>]*>", "", text, count=1)


def _checked_turtle(path: Path, encoding: str) -> str:
    text, depth = _text(path, encoding), 0
    for found in _TURTLE_BRACKET.finditer(text):
        if found.lastindex:
            depth = max(0, depth + (1 if found[1] else -1))
            if depth > MAX_DEPTH:
                line = text.count("\n", 0, found.start()) + 1
                raise InputError(f"brackets nest deeper than the limit of {MAX_DEPTH}", path, line)
    return text


def _text(path: Path, encoding: str) -> str:
    return "".join(block for _, block in text_blocks(path, encoding))[:-1]


def choose_languages(used: Counter[str], options: ReadOptions, path: Path) -> list[str]:
    """The languages to read. Labels come from the first: English, or else the commonest."""
    stated = sorted(filter(None, used), key=lambda code: (code != "en", -used[code], code))
    if options["languages"] and stated and not set(options["languages"]) & set(stated):
        raise InputError(f"{option('lang')} may choose from {', '.join(sorted(stated))}", path)
    return list(options["languages"]) or stated or [""]


def in_languages(
    texts: list[tuple[str, str]], languages: list[str], untagged: str, skipped: Counter[str]
) -> list[tuple[str, str]]:
    """The (text, language) pairs in those languages, in their order."""
    tagged = [(text, code or untagged) for text, code in texts]
    wanted = [each for each in tagged if each[1] in languages]
    if len(wanted) < len(tagged):
        skipped["label in another language"] += len(tagged) - len(wanted)
    return sorted(wanted, key=lambda each: languages.index(each[1])) if wanted[1:] else wanted


def _as_ascii(start: str) -> str:
    """A file's start with its markup legible, even if it is UTF-16 or has a byte-order mark."""
    return start.replace("\0", "").lstrip("\ufffd\xef\xbb\xbf\xfe\xff")


def is_rdf(sample: Sample) -> bool:
    return sample.root.rpartition(":")[2] == "RDF" or sample.shows(_TURTLE_START)
