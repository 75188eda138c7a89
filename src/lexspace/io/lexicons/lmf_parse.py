"""The parts of a WN-LMF document that we use, gathered in one pass."""

from dataclasses import dataclass, field
from pathlib import Path

from lexspace.io.lexicons.xml import Attributes, parse_xml
from lexspace.runtime.errors import InputError
from lexspace.text.languages import short_code


@dataclass(slots=True)
class Sense:
    identifier: str
    entry: str
    synset: str
    position: float  # among its entry's senses, commonest first
    count: int = 0


@dataclass(slots=True)
class Synset:
    identifier: str
    ili: str
    part_of_speech: str
    definitions: dict[str, str] = field(default_factory=dict)  # by language
    examples: list[str] = field(default_factory=list)


@dataclass
class Part:
    """One `Lexicon` or `LexiconExtension` element. A link is (source, type, target)."""

    label: str
    licence: str
    language: str
    lemmas: dict[str, str] = field(default_factory=dict)  # by entry
    forms: list[tuple[str, str]] = field(default_factory=list)  # entry, another written form
    senses: list[Sense] = field(default_factory=list)
    synsets: list[Synset] = field(default_factory=list)
    sense_links: list[tuple[str, str, str]] = field(default_factory=list)
    synset_links: list[tuple[str, str, str]] = field(default_factory=list)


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
        self._sense: Sense | None = None
        self._synset: Synset | None = None
        self.on_start = {
            **dict.fromkeys(["Lexicon", "LexiconExtension"], self._lexicon),
            **dict.fromkeys(["LexicalEntry", "ExternalLexicalEntry"], self._lexical_entry),
            **dict.fromkeys(["ExternalSense", "ExternalSynset"], self._external),
            "Lemma": self._lemma,
            "Form": self._form,
            "Sense": self._start_sense,
            "Synset": self._start_synset,
            "SenseRelation": self._sense_relation,
            "SynsetRelation": self._synset_relation,
        }
        self.on_text = {"Definition": self._define, "Example": self._example, "Count": self._count}

    def _lexicon(self, attributes: Attributes) -> None:
        label = f"{attributes.get('label') or attributes['id']} {attributes.get('version', '')}"
        language = short_code(attributes["language"])
        self._part = Part(label.strip(), attributes.get("license", ""), language)
        self.parts.append(self._part)

    def _lexical_entry(self, attributes: Attributes) -> None:
        self._entry, self._position = attributes["id"], 0

    def _lemma(self, attributes: Attributes) -> None:
        self._part.lemmas[self._entry] = attributes["writtenForm"].strip()

    def _form(self, attributes: Attributes) -> None:
        self._part.forms.append((self._entry, attributes["writtenForm"].strip()))

    def _external(self, attributes: Attributes) -> None:
        self._holder, self._sense, self._synset = attributes["id"], None, None

    def _start_sense(self, attributes: Attributes) -> None:
        self._holder, self._synset, stated = attributes["id"], None, attributes.get("n", "")
        self._position += 1
        position = float(stated) if stated.isdecimal() else self._position
        self._sense = Sense(self._holder, self._entry, attributes["synset"], position)
        self._part.senses.append(self._sense)

    def _start_synset(self, attributes: Attributes) -> None:
        self._holder, self._sense = attributes["id"], None
        ili, part_of_speech = attributes.get("ili", ""), attributes.get("partOfSpeech", "u")
        self._synset = Synset(self._holder, "" if ili == "in" else ili, part_of_speech)
        self._part.synsets.append(self._synset)

    def _sense_relation(self, attributes: Attributes) -> None:
        self._part.sense_links.append((self._holder, attributes["relType"], attributes["target"]))

    def _synset_relation(self, attributes: Attributes) -> None:
        self._part.synset_links.append((self._holder, attributes["relType"], attributes["target"]))

    def _define(self, attributes: Attributes, text: str) -> None:
        if self._synset and text.strip():
            language = short_code(attributes.get("language", "")) or self._part.language
            self._synset.definitions.setdefault(language, " ".join(text.split()))

    def _example(self, attributes: Attributes, text: str) -> None:
        if self._synset and text.strip():
            self._synset.examples.append(" ".join(text.split()).strip('"'))

    def _count(self, attributes: Attributes, text: str) -> None:
        if self._sense and text.strip().isdecimal():
            self._sense.count += int(text.strip()[:12])
