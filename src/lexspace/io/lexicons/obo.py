"""OBO ontologies. Only the tags that we need are parsed, so a bad date or xref does no harm."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lexspace.errors import InputError
from lexspace.io.input import text_lines
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.terms import Name, Term, build_ontology
from lexspace.lexicon import Lexicon, LexiconBuilder
from lexspace.provenance import Source
from lexspace.vocabulary import Rank

_Tags = list[tuple[int, str, str]]  # line, tag, value

_QUOTED = re.compile(r'"((?:\\.|[^"\\])*+)"\s*(\w*)')
_TRAILER = re.compile(r"\s(?:!|\{[^{}=]*+=).*")  # a comment or modifiers
_SCOPES = ("exact", "broad", "narrow", "related")
_LINKS = ("is_a", "relationship", "disjoint_from", "equivalent_to")
_RESTATEMENTS = ("intersection_of", "union_of")
_ESCAPES = {"n": " ", "t": " ", "W": " "}


def read_obo(path: Path, options: ReadOptions) -> Lexicon:
    """Read each `[Term]`: its names, synonyms, definition and links."""
    language = options.language or "en"
    header: _Tags = []
    terms: dict[str, Term] = defaultdict(Term)
    relation_names = {}
    for kind, line, tags in _stanzas(path, options.encoding):
        values = {tag: _plain(value) for _, tag, value in tags if tag in ("id", "name")}
        if not kind:
            header = tags
        elif kind == "Typedef" and ":" in values.get("id", "") and values.get("name"):
            relation_names[values["id"]] = values["name"].replace(" ", "_")
        elif kind == "Term" and not values.get("id"):
            raise InputError("this [Term] has no id: is the file cut?", path, line)
        elif kind == "Term":
            _read_term(terms[values["id"]], tags, language, path)
    for term in terms.values():
        term.links = [(relation_names.get(name, name), target) for name, target in term.links]
    return build_ontology(LexiconBuilder("obo", language), terms, [_source(path, header)])


def _stanzas(path: Path, encoding: str) -> Iterator[tuple[str, int, _Tags]]:
    """Each stanza's kind, line and tags. The header's kind is ""."""
    kind, first = "", 1
    tags: _Tags = []
    for number, line in text_lines(path, encoding):
        line = line.strip()
        if line.startswith("["):
            yield kind, first, tags
            kind, first, tags = line[1:].partition("]")[0], number, []
        elif line and not line.startswith("!"):
            tag, _, value = line.partition(":")
            tags.append((number, tag, value.strip()))
    yield kind, first, tags


def _read_term(term: Term, tags: _Tags, language: str, path: Path) -> None:
    restated = []
    for line, tag, value in tags:
        if tag == "def" or tag.endswith("synonym"):
            quoted = _QUOTED.match(value)
            if not quoted:
                raise InputError(f"the text of this {tag} must be in double quotes", path, line)
            text = _unescaped(quoted[1])
            if tag == "def":
                term.definitions[language] = text
            elif text:
                term.names.append(_synonym(text, tag.partition("_")[0], quoted[2], language))
        elif tag in ("name", "alt_id") and value:
            term.names.append(
                Name(_plain(value), Rank.NAME if tag == "name" else Rank.ID, language)
            )
        elif tag in _LINKS or tag in _RESTATEMENTS:
            fields = [tag, *_plain(value).split()]
            if len(fields) < (3 if tag == "relationship" else 2):
                raise InputError(f"this {tag} names no term: is the file cut?", path, line)
            link = (fields[1], fields[2]) if tag == "relationship" else (tag, fields[1])
            if tag in _LINKS:
                term.links.append(link)
            else:
                restated.append((fields[-2], fields[-1]))
        elif tag == "is_obsolete":
            term.obsolete = _plain(value).lower() == "true"
        elif tag in ("replaced_by", "consider"):
            (term.consider if tag == "consider" else term.replaced_by).append(_plain(value))
    # A logical definition mostly repeats links that are stated already.
    stated = {target for _, target in term.links}
    term.links += [link for link in restated if link[1] not in stated]


def _synonym(text: str, prefix: str, scope: str, language: str) -> Name:
    """OBO 1.0 puts the scope in the tag, as `exact_synonym`; later versions after the text."""
    scope = next((each for each in (prefix, scope.lower()) if each in _SCOPES), "related")
    if scope == "exact":
        return Name(text, Rank.EXACT_SYNONYM, language)
    return Name(text, Rank.OTHER, language, f"{scope}_synonym")


def _source(path: Path, header: _Tags) -> Source:
    values = {tag: value for _, tag, value in header}
    credit = " ".join(values[tag] for tag in ("ontology", "data-version") if tag in values)
    licences = (re.match(r'\S*licen[sc]e\s+"?([^"\s]+)', value) for _, _, value in header)
    return Source(path.name, credit, next((found[1] for found in licences if found), ""))


def _plain(value: str) -> str:
    return _unescaped(_TRAILER.sub("", value))


def _unescaped(text: str) -> str:
    if "\\" in text:
        text = re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text)
    return text.strip()
