"""The parts of a WN-LMF document that we use, gathered in one pass."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from lexspace.io.lexicons.xml import Attributes, parse_xml
from lexspace.runtime.errors import InputError
from lexspace.text.languages import short_code

Link = tuple[str, str, str, float]  # source, type, target, confidence


@dataclass(slots=True)
class Sense:
    identifier: str
    entry: str
    synset: str
    position: float  # among its entry's senses, commonest first
    confidence: float
    key: str  # WordNet's sense key, if it is stated


@dataclass(slots=True)
class Synset:
    identifier: str
    ili: str
    part_of_speech: str


@dataclass
class Part:
    """One `Lexicon` or `LexiconExtension` element.

    An extension's links, texts and counts may belong to the senses and synsets of another part.
    """

    label: str
    licence: str
    language: str
    confidence: float = 1.0  # of each element that states none
    extends: bool = False
    lemmas: dict[str, str] = field(default_factory=dict)  # by entry
    forms: list[tuple[str, str]] = field(default_factory=list)  # entry, another written form
    senses: list[Sense] = field(default_factory=list)
    synsets: list[Synset] = field(default_factory=list)
    sense_links: list[Link] = field(default_factory=list)
    synset_links: list[Link] = field(default_factory=list)
    definitions: list[tuple[str, str, str]] = field(default_factory=list)  # synset, language, text
    examples: list[tuple[str, str, str]] = field(default_factory=list)
    counts: list[tuple[str, int]] = field(default_factory=list)  # by sense


def parse_lmf(path: Path) -> list[Part]:
    parser = _Parser()
    parse_xml(path, parser.on_start, parser.on_text)
    if not parser.parts:
        raise InputError("it has no <Lexicon> element, so it is not WN-LMF", path)
    return parser.parts


class _Parser:
    def __init__(self) -> None:
        self.parts: list[Part] = []
        self._part = Part("", "", "")
        self._entry = self._holder = ""  # the holder is a sense or a synset
        self._position = 0
        self._in_synset = self._in_form = False
        self.on_start: dict[str, Callable[[Attributes], None]] = {
            **dict.fromkeys(["Lexicon", "LexiconExtension"], self._lexicon),
            **dict.fromkeys(["LexicalEntry", "ExternalLexicalEntry"], self._lexical_entry),
            "ExternalSense": partial(self._hold, in_synset=False),
            "ExternalSynset": partial(self._hold, in_synset=True),
            "Extends": self._extends,
            "Lemma": self._lemma,
            "Form": self._form,
            "Sense": self._start_sense,
            "Synset": self._start_synset,
            "SenseRelation": self._sense_relation,
            "SynsetRelation": self._synset_relation,
        }
        self.on_text = {
            "Definition": self._define,
            "Example": self._example,
            "Count": self._count,
            "Tag": self._tag,
        }

    def _lexicon(self, attributes: Attributes) -> None:
        label = f"{attributes.get('label') or attributes['id']} {attributes.get('version', '')}"
        language = short_code(attributes["language"])
        self._part = Part(label.strip(), attributes.get("license", ""), language)
        self._part.confidence = self._confidence(attributes)
        self.parts.append(self._part)

    def _extends(self, attributes: Attributes) -> None:
        self._part.extends = True

    def _confidence(self, attributes: Attributes) -> float:
        if not (stated := attributes.get("confidenceScore")):
            return self._part.confidence
        with suppress(ValueError):
            if 0 <= float(stated) <= 1:
                return float(stated)
        raise InputError(f"confidenceScore is {stated[:20]!r}: give a number from 0 to 1")

    def _lexical_entry(self, attributes: Attributes) -> None:
        self._entry, self._position, self._in_form = attributes["id"], 0, False

    def _lemma(self, attributes: Attributes) -> None:
        self._part.lemmas[self._entry] = attributes["writtenForm"].strip()

    def _form(self, attributes: Attributes) -> None:
        self._part.forms.append((self._entry, attributes["writtenForm"].strip()))
        self._in_form = True

    def _tag(self, attributes: Attributes, text: str) -> None:
        if self._in_form and text.strip() == "root":  # an Arabic root is no form of the word
            self._part.forms.pop()
            self._in_form = False

    def _hold(self, attributes: Attributes, in_synset: bool) -> None:
        self._holder, self._in_synset = attributes["id"], in_synset

    def _start_sense(self, attributes: Attributes) -> None:
        self._hold(attributes, in_synset=False)
        stated, confidence = attributes.get("n", ""), self._confidence(attributes)
        self._position += 1
        position = float(stated) if stated.isdecimal() else self._position
        key = attributes.get("dc:identifier", "")
        sense = Sense(self._holder, self._entry, attributes["synset"], position, confidence, key)
        self._part.senses.append(sense)

    def _start_synset(self, attributes: Attributes) -> None:
        self._hold(attributes, in_synset=True)
        ili, part_of_speech = attributes.get("ili", ""), attributes.get("partOfSpeech", "u")
        self._part.synsets.append(Synset(self._holder, "" if ili == "in" else ili, part_of_speech))

    def _sense_relation(self, attributes: Attributes) -> None:
        self._part.sense_links.append(self._link(attributes))

    def _synset_relation(self, attributes: Attributes) -> None:
        self._part.synset_links.append(self._link(attributes))

    def _link(self, attributes: Attributes) -> Link:
        confidence = self._confidence(attributes)
        return self._holder, attributes["relType"], attributes["target"], confidence

    def _define(self, attributes: Attributes, text: str) -> None:
        self._describe(self._part.definitions, attributes, text)

    def _example(self, attributes: Attributes, text: str) -> None:
        self._describe(self._part.examples, attributes, text.strip().strip('"'))

    def _describe(
        self, texts: list[tuple[str, str, str]], attributes: Attributes, text: str
    ) -> None:
        if self._in_synset and text.strip() and self._confidence(attributes):
            language = short_code(attributes.get("language", "")) or self._part.language
            texts.append((self._holder, language, " ".join(text.split())))

    def _count(self, attributes: Attributes, text: str) -> None:
        if not self._in_synset and text.strip().isdecimal():
            self._part.counts.append((self._holder, int(text.strip()[:12])))
