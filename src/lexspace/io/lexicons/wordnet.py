"""WordNet database files (wndb): the bundled 3.0, or a user's folder or zip."""

import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import as_file, files
from pathlib import Path

import numpy as np

from lexspace.arrays import Ints
from lexspace.errors import InputError
from lexspace.io.catalog import WORDNET_3_0
from lexspace.lexicon import Edges, Kind, Lexicon, LexiconBuilder, Relation
from lexspace.lexicon.relations import ANTONYM, SENSE
from lexspace.provenance import Source

MAX_FILE_BYTES = 500_000_000
POINTERS = {
    "!": ANTONYM,
    "@": Relation("hypernym", Kind.BROADER),
    "@i": Relation("instance_hypernym", Kind.BROADER),
    "~": Relation("hyponym", Kind.NARROWER),
    "~i": Relation("instance_hyponym", Kind.NARROWER),
    "#m": Relation("member_holonym", Kind.WHOLE),
    "#s": Relation("substance_holonym", Kind.WHOLE),
    "#p": Relation("part_holonym", Kind.WHOLE),
    "%m": Relation("member_meronym", Kind.PART),
    "%s": Relation("substance_meronym", Kind.PART),
    "%p": Relation("part_meronym", Kind.PART),
    "=": Relation("attribute", Kind.RELATED),
    "+": Relation("derivation", Kind.DERIVATION),
    "\\": Relation("pertainym", Kind.DERIVATION),
    "<": Relation("participle", Kind.DERIVATION),
    ";c": Relation("domain_topic", Kind.TOPIC),
    "-c": Relation("has_domain_topic", Kind.TOPIC),
    ";r": Relation("domain_region", Kind.USAGE),
    "-r": Relation("has_domain_region", Kind.USAGE),
    ";u": Relation("domain_usage", Kind.USAGE),
    "-u": Relation("has_domain_usage", Kind.USAGE),
    "*": Relation("entails", Kind.RELATED),
    ">": Relation("causes", Kind.RELATED),
    "^": Relation("also_see", Kind.SIMILAR),
    "$": Relation("verb_group", Kind.SIMILAR),
    "&": Relation("similar_to", Kind.SIMILAR),
}
_PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_SENSE_KEY_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)")

_Folder = Path | zipfile.Path


@dataclass
class _Synsets:
    """The data files as columns. A synset's members and pointers are consecutive."""

    identifiers: list[str] = field(default_factory=list)
    glosses: list[str] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    lexicographer_files: list[str] = field(default_factory=list)
    member_starts: list[int] = field(default_factory=lambda: [0])
    pointer_starts: list[int] = field(default_factory=lambda: [0])
    member_fields: list[str] = field(default_factory=list)  # spelling, lexical id
    pointer_fields: list[str] = field(default_factory=list)  # symbol, offset, type, members


def read_bundled_wordnet() -> Lexicon:
    with as_file(files("lexspace") / "data" / "wordnet-3.0.zip") as path:
        return read_wordnet(path, WORDNET_3_0)


@cache
def bundled_inflections() -> Mapping[str, Sequence[str]]:
    """WordNet 3.0's irregular forms, each with its lemmas."""
    with as_file(files("lexspace") / "data" / "wordnet-3.0.zip") as path, _opened(path) as root:
        return _read_inflections(_find_database(root) or root)


def holds_wordnet(path: Path) -> bool:
    """Whether `path` is a folder or zip with WordNet's data files, at most two levels down."""
    if not path.is_dir() and not zipfile.is_zipfile(path):
        return False
    with _opened(path) as root:
        return _find_database(root) is not None


def read_wordnet(path: Path, source: Source | None = None) -> Lexicon:
    """Read every synset, sense, pointer, sense count, gloss and irregular form.

    A concept's identifier is its offset and part of speech, as in `02084071-n`, and its label
    is NLTK's name for it, `dog.n.01`.
    """
    builder, synsets = LexiconBuilder("wordnet", "en"), _Synsets()
    with _opened(path) as root:
        folder = _find_database(root)
        if folder is None:
            raise InputError("there is no data.noun here: give WordNet's dict folder or zip", path)
        for part, letter in _PARTS_OF_SPEECH.items():
            _read_synsets(folder / f"data.{part}", letter, synsets)
        indexes = {
            letter: _read_index(folder / f"index.{part}")
            for part, letter in _PARTS_OF_SPEECH.items()
        }
        counts = _read_counts(folder)
        builder.inflections.update(_read_inflections(folder))
    try:
        _assemble(builder, synsets, indexes, counts)
    except (KeyError, IndexError, ValueError) as error:
        raise InputError(
            f"the index and data files disagree ({error}): one is cut, or from another release",
            path,
        ) from error
    return builder.build([source or Source(path.name)], kept=len(synsets.identifiers))


@contextmanager
def _opened(path: Path) -> Iterator[_Folder]:
    if path.is_dir():
        yield path
        return
    try:
        with zipfile.ZipFile(path) as archive:
            yield zipfile.Path(archive)
    except zipfile.BadZipFile as error:
        raise InputError(f"the zip is damaged ({error}): download it again", path) from error


def _find_database(folder: _Folder, depth: int = 2) -> _Folder | None:
    if (folder / "data.noun").exists():
        return folder
    children = sorted((child for child in folder.iterdir() if child.is_dir()), key=str)
    found = (_find_database(child, depth - 1) for child in children if depth)
    return next((each for each in found if each is not None), None)


def _lines(file: _Folder) -> Iterator[tuple[int, str]]:
    """Numbered lines, without the licence that heads each file."""
    if not file.exists():
        raise InputError("this file of the WordNet database is missing", str(file))
    with file.open("rb") as stream:
        content = stream.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"it is over the limit of {MAX_FILE_BYTES:,} bytes", str(file))
    try:
        lines = content.decode("utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError("it is not UTF-8: save it as UTF-8", str(file), line) from error
    return ((number, line) for number, line in enumerate(lines, 1) if line[:1].strip())


def _read_synsets(file: _Folder, letter: str, synsets: _Synsets) -> None:
    for number, line in _lines(file):
        head, bar, gloss = line.partition(" |")
        fields = (_POSITION_MARKER.sub("", head) if letter == "a" else head).split()
        try:
            pointers_at = 5 + 2 * int(fields[3], 16)
            end = pointers_at + 4 * int(fields[pointers_at - 1])
        except (IndexError, ValueError):
            bar = ""
        if not bar or len(fields) < end:
            raise InputError("this is not a whole synset: is the file cut?", str(file), number)
        synsets.identifiers.append(f"{fields[0]}-{letter}")
        synsets.lexicographer_files.append(fields[1])
        synsets.types.append(fields[2])
        synsets.glosses.append(gloss.strip())
        synsets.member_fields += fields[4 : pointers_at - 1]
        synsets.pointer_fields += fields[pointers_at:end]
        synsets.member_starts.append(len(synsets.member_fields) // 2)
        synsets.pointer_starts.append(len(synsets.pointer_fields) // 4)


def _read_index(file: _Folder) -> dict[str, list[str]]:
    """Each lemma's synset offsets, commonest sense first."""
    index = {}
    for number, line in _lines(file):
        fields = line.split()
        if len(fields) < 7 or not fields[2].isdecimal():
            raise InputError("this is not a whole index entry: is the file cut?", str(file), number)
        index[fields[0].replace("_", " ")] = fields[-int(fields[2]) :]
    return index


def _read_counts(folder: _Folder) -> dict[str, int]:
    """How often each sense key was tagged. Releases ship one of two files, or neither."""
    for name in ("cntlist.rev", "index.sense"):
        if (folder / name).exists():
            rows = (_POSITION_MARKER.sub("", line).split() for _, line in _lines(folder / name))
            counts = {row[0].replace("_", " "): int(row[-1]) for row in rows if row[-1].isdecimal()}
            if any(counts.values()):
                return counts
    return {}


def _read_inflections(folder: _Folder) -> dict[str, tuple[str, ...]]:
    inflections: dict[str, tuple[str, ...]] = {}
    for part in _PARTS_OF_SPEECH:
        if (folder / f"{part}.exc").exists():
            for _, line in _lines(folder / f"{part}.exc"):
                form, *lemmas = (word.replace("_", " ") for word in line.split())
                inflections[form] = tuple(dict.fromkeys([*inflections.get(form, ()), *lemmas]))
    return inflections


def _assemble(
    builder: LexiconBuilder,
    synsets: _Synsets,
    indexes: dict[str, dict[str, list[str]]],
    counts: dict[str, int],
) -> None:
    concepts = builder.concepts(synsets.identifiers).tolist()  # added first, so 0, 1, 2, ...
    concept_of = dict(zip(synsets.identifiers, concepts, strict=True))
    spellings = [spelling.replace("_", " ") for spelling in synsets.member_fields[0::2]]
    lemmas = [spelling.lower() for spelling in spellings]
    words = builder.words(lemmas)
    owners = np.repeat(concepts, np.diff(synsets.member_starts))
    builder.glosses["en"] = dict(zip(concepts, synsets.glosses, strict=True))

    sense_numbers = [
        indexes[identifier[-1]][lemma].index(identifier[:-2]) + 1
        for lemma, identifier in zip(
            lemmas, map(synsets.identifiers.__getitem__, owners.tolist()), strict=True
        )
    ]
    if sum(len(offsets) for index in indexes.values() for offsets in index.values()) > len(lemmas):
        raise ValueError("the index lists senses that the data files lack")
    for concept, first in enumerate(synsets.member_starts[:-1]):
        name = lemmas[first].replace(" ", "_")
        builder.labels[concept] = f"{name}.{synsets.types[concept]}.{sense_numbers[first]:02}"

    senses = list(zip(words.tolist(), owners.tolist(), strict=True))
    cased = {senses[i] for i, spelling in enumerate(spellings) if spelling != lemmas[i]}
    for sense, spelling in zip(senses, spellings, strict=True):
        if sense in cased:
            builder.spellings[sense] = (*builder.spellings.get(sense, ()), spelling)

    counted = {key.partition("%")[0] for key, count in counts.items() if count}
    weights = np.ones(len(lemmas), np.float32)
    for member, lemma in enumerate(lemmas):
        if lemma in counted:
            key = _sense_key(synsets, lemmas, member, senses[member][1], concept_of)
            weights[member] += counts.get(key, 0)
    # Nouns first, then verbs and so on, each in WordNet's own order of senses.
    parts = np.array(["nvar".index(identifier[-1]) for identifier in synsets.identifiers])
    order = np.lexsort((sense_numbers, parts[owners]))
    builder.link_many(Edges.of(words, owners, builder.relation_id(SENSE), weights)[order])
    builder.link_many(_pointers(builder, synsets, words, concept_of))


def _sense_key(
    synsets: _Synsets, lemmas: list[str], member: int, concept: int, concept_of: dict[str, int]
) -> str:
    def lexical_id(member: int) -> str:
        return f"{int(synsets.member_fields[2 * member + 1], 16):02}"

    head = ":"
    if synsets.types[concept] == "s":
        start, end = synsets.pointer_starts[concept : concept + 2]
        pointers = synsets.pointer_fields[4 * start : 4 * end]
        if "&" in pointers:
            first = synsets.member_starts[concept_of[f"{pointers[pointers.index('&') + 1]}-a"]]
            head = f"{lemmas[first]}:{lexical_id(first)}"
    kind, file = _SENSE_KEY_TYPES[synsets.types[concept]], synsets.lexicographer_files[concept]
    return f"{lemmas[member]}%{kind}:{file}:{lexical_id(member)}:{head}"


def _pointers(
    builder: LexiconBuilder, synsets: _Synsets, words: Ints, concept_of: dict[str, int]
) -> Edges:
    symbols, offsets, types, members = (synsets.pointer_fields[i::4] for i in range(4))
    relation_of = {
        symbol: builder.relation_id(POINTERS.get(symbol) or Relation(symbol, Kind.RELATED))
        for symbol in dict.fromkeys(symbols)
    }
    letters = {"n": "-n", "v": "-v", "a": "-a", "s": "-a", "r": "-r"}
    targets = map(str.__add__, offsets, map(letters.__getitem__, types))
    ends = np.empty((len(symbols), 2), np.int32)
    ends[:, 0] = np.repeat(np.arange(len(concept_of)), np.diff(synsets.pointer_starts))
    ends[:, 1] = np.fromiter(map(concept_of.__getitem__, targets), np.int32, len(symbols))
    # Two hexadecimal bytes number a member at each end; zeros mean the synsets themselves.
    positions = np.frombuffer(bytes.fromhex("".join(members)), np.uint8).reshape(-1, 2)
    between_lemmas = positions.all(axis=1, keepdims=True)
    lemmas = words[np.array(synsets.member_starts)[ends] + positions - 1]
    heads, tails = np.where(between_lemmas, lemmas, ends).T
    relations = [relation_of[symbol] for symbol in symbols]
    return Edges.of(heads, tails, relations, via=np.where(between_lemmas, ends, -1))
