"""Corpora for word sense disambiguation, in the XML and key files of Raganato et al. 2017."""

import re
from collections.abc import Mapping
from pathlib import Path

from lexspace.core.sets import SenseSet
from lexspace.io.input import peek, plain_name, text_lines
from lexspace.io.lexicons.xml import Attributes, parse_xml
from lexspace.io.options import PairReading
from lexspace.io.output import write_blocks
from lexspace.io.pairs import catalog_set
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import some_of
from lexspace.runtime.paths import expand_home
from lexspace.text.sentences import Document, Token

_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_PARTS |= {"N": "n", "V": "v", "A": "a", "S": "a", "J": "a", "R": "r"}
_START = re.compile(rb"\s*(<[?!][^>]*>\s*)*<corpus\b")
_KEY_ENDING = ".gold.key.txt"


def is_corpus(path: PathName) -> bool:
    return bool(_START.match(peek(path).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")))


def read_corpus(path: PathName) -> list[Document]:
    documents: list[Document] = []
    ids = set[str]()

    def add_sentence(_: Attributes) -> None:
        if not documents:
            raise InputError("a sentence stands outside any <text>")
        documents[-1].append([])

    def add_word(attributes: Attributes, text: str, id: str = "") -> None:
        if not documents or not documents[-1]:
            raise InputError("a word stands outside any <sentence>")
        lemma, part = attributes.get("lemma") or text, _PARTS.get(attributes.get("pos", "").upper())
        documents[-1][-1].append(Token(text.strip(), lemma.strip() or "_", part or "", id))

    def add_instance(attributes: Attributes, text: str) -> None:
        if (id := attributes["id"]) in ids or len(id.split()) != 1:
            raise InputError(f"the instance ID {id!r} is repeated, or is not one word")
        if attributes["pos"].upper() not in _PARTS:
            raise InputError(f"the pos of {id} must be NOUN, VERB, ADJ or ADV")
        ids.add(id)
        add_word(attributes, text, id)

    on_start = {"text": lambda _: documents.append([]), "sentence": add_sentence}
    parse_xml(expand_home(path), on_start, {"wf": add_word, "instance": add_instance})
    if not ids:
        raise InputError("it has no <instance>, which marks a word to disambiguate", path)
    return documents


def read_sense_set(source: PathName, options: PairReading) -> SenseSet:
    """A corpus `NAME.data.xml`, with its answers beside it in `NAME.gold.key.txt`."""
    if entry := catalog_set(source):
        name, (data, keys) = entry.name, entry.fetch()
    else:
        data = expand_home(source)
        name = Path(data.name[: len(plain_name(data))]).stem.removesuffix(".data")
        keys = data.with_name(name + _KEY_ENDING)
        if not keys.exists():
            raise InputError(f"its answers must be beside it, in {keys.name}", source)
    documents, answers = read_corpus(data), dict[str, list[str]]()
    for number, line in text_lines(keys, options["encoding"]):
        if len(fields := line.split()) == 1:
            raise InputError("write an instance's ID, then its sense keys", keys, number)
        if fields:
            answers.setdefault(fields[0], []).extend(fields[1:])
    ids = {token.id for document in documents for sentence in document for token in sentence}
    if strays := [id for id in answers if id not in ids]:
        raise InputError(f"{data.name} has no instance {some_of(strays)}", keys)
    if not answers:
        raise InputError("it holds no answers", keys)
    return SenseSet(name, documents, answers)


def write_answers(answers: Mapping[str, str], path: PathName) -> None:
    write_blocks(path, ["".join(f"{id} {key}\n" for id, key in answers.items()).encode()])
