"""WordNet databases: the bundled 3.0, or a user's folder or zip."""

from dataclasses import replace
from functools import cache
from importlib.resources import as_file
from itertools import repeat
from pathlib import Path

import numpy as np

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.relations import ANTONYM, SENSE, Kind, Relation
from lexspace.io.catalog import WORDNET_3_0
from lexspace.io.input import locate
from lexspace.io.lexicons import wndb
from lexspace.io.lexicons.cache import cached_wordnet
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.wndb import Index, Synsets
from lexspace.linalg.segments import runs
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import InputError
from lexspace.text.english import WORDNET_ZIP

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
_SENSE_KEY_TYPES = {ord(letter): number for number, letter in enumerate("nvars", 1)}
_SIMILAR_TO = int.from_bytes(b"& ")


def read_bundled_wordnet() -> Lexicon:
    with as_file(WORDNET_ZIP) as path:
        return replace(cached_wordnet(lambda: read_wordnet(path)), sources=(WORDNET_3_0,))


def holds_wordnet(path: Path) -> bool:
    with wndb.open_database(path) as folder:
        return folder is not None


def read_wordnet(path: Path, options: ReadOptions | None = None) -> Lexicon:
    """Read every synset, sense, pointer, sense count, gloss and irregular form.

    A concept's identifier is its offset and part of speech, as in `02084071-n`, and its label
    is NLTK's name for it, `dog.n.01`.
    """
    builder = LexiconBuilder("wordnet", "en")
    with wndb.open_database(locate(path)[0]) as folder:
        if folder is None:
            raise InputError("there is no data.noun here: give WordNet's dict folder or zip", path)
        synsets, index = wndb.read_synsets(folder), wndb.read_index(folder)
        counts = wndb.read_counts(folder)
        builder.inflections.update(wndb.read_inflections(folder))
    try:
        _assemble(builder, synsets, index, counts)
    except (LookupError, ValueError) as error:
        raise InputError(
            "its index and data files disagree: one is cut, or from another release", path
        ) from error
    return builder.build(kept=len(synsets.identifiers))


def _assemble(
    builder: LexiconBuilder, synsets: Synsets, index: Index, counts: dict[str, int]
) -> None:
    concepts = builder.concepts(synsets.identifiers)  # added first, so 0, 1, 2, ...
    lemmas = list(map(str.lower, synsets.spellings))
    words, owners = builder.words(lemmas), np.repeat(concepts, synsets.member_counts)
    firsts = np.cumsum(synsets.member_counts) - synsets.member_counts
    targets = _find(synsets.targets, synsets.codes)
    sense_numbers = _sense_numbers(builder, index, synsets.codes, words, owners)

    builder.glosses["en"] = dict(enumerate(synsets.glosses))
    suffixes = cache(lambda letter, number: f".{letter:c}.{number:02}")
    endings = map(suffixes, synsets.types.tolist(), sense_numbers[firsts].tolist(), strict=True)
    names = (lemmas[first].replace(" ", "_") for first in firsts.tolist())
    builder.labels.update(enumerate(map(str.__add__, names, endings, strict=True)))
    _note_spellings(builder, synsets.spellings, lemmas, words, owners)

    keys = _sense_keys(synsets, lemmas, owners, firsts, targets)
    builder.add_sense_keys(zip(keys, owners.tolist(), strict=True))
    weights = 1 + np.fromiter(map(counts.get, keys, repeat(0)), np.float32, len(keys))
    # Nouns first, then verbs and so on, each in WordNet's own order of senses.
    order = np.lexsort((sense_numbers, synsets.codes[owners] >> 32))
    builder.link_many(Edges.of(words, owners, builder.relation_id(SENSE), weights)[order])
    builder.link_many(_pointers(builder, synsets, words, firsts, targets))


def _find(wanted: Ints, among: Ints) -> Ints:
    """The position of each wanted value, or a LookupError."""
    order = np.argsort(among, kind="stable")
    found = order[np.searchsorted(among[order], wanted)]
    if np.any(among[found] != wanted):
        raise LookupError
    return found


def _sense_numbers(
    builder: LexiconBuilder, index: Index, codes: Ints, words: Ints, owners: Ints
) -> Ints:
    """Each member's place among the senses of its lemma and part of speech, from 1."""
    if len(index.codes) > len(words):
        raise LookupError
    listed_words = np.repeat(builder.words(index.lemmas), index.sense_counts)
    listed = listed_words.astype(np.int64) << 32 | _find(index.codes, codes)
    numbers = runs(np.ones_like(index.sense_counts), index.sense_counts)
    return numbers[_find(words.astype(np.int64) << 32 | owners, listed)]


def _note_spellings(
    builder: LexiconBuilder, spellings: list[str], lemmas: list[str], words: Ints, owners: Ints
) -> None:
    """Keep every spelling of the senses that have one with capitals."""
    senses = words.astype(np.int64) << 32 | owners
    cased = np.fromiter(map(str.__ne__, spellings, lemmas, strict=True), bool, len(lemmas))
    members = np.flatnonzero(np.isin(senses, senses[cased]))
    pairs = zip(words[members].tolist(), owners[members].tolist(), strict=True)
    for member, sense in zip(members.tolist(), pairs, strict=True):
        builder.spellings[sense] = (*builder.spellings.get(sense, ()), spellings[member])


def _sense_keys(
    synsets: Synsets, lemmas: list[str], owners: Ints, firsts: Ints, targets: Ints
) -> list[str]:
    """Each member's `lemma%type:file:id:head lemma:head id`, with spaces for underscores."""
    sources = np.repeat(np.arange(len(firsts)), synsets.pointer_counts)
    to_head = (synsets.symbols == _SIMILAR_TO) & (synsets.types[sources] == ord("s"))
    heads = np.full(len(firsts), -1)
    heads[sources[to_head][::-1]] = firsts[targets[to_head][::-1]]
    ids = synsets.lexical_ids.tolist()
    per_synset = (synsets.types, synsets.lexicographer_files, heads)
    columns = (lemmas, ids, *(column[owners].tolist() for column in per_synset))
    middle = cache(lambda letter, file, id: f"%{_SENSE_KEY_TYPES[letter]}:{file:02}:{id:02}:")
    return [
        lemma + middle(letter, file, id) + (":" if head < 0 else f"{lemmas[head]}:{ids[head]:02}")
        for lemma, id, letter, file, head in zip(*columns, strict=True)
    ]


def _pointers(
    builder: LexiconBuilder, synsets: Synsets, words: Ints, firsts: Ints, targets: Ints
) -> Edges:
    relations = np.zeros(1 << 16, np.uint16)  # by symbol
    for code in dict.fromkeys(synsets.symbols.tolist()):
        symbol = code.to_bytes(2).decode().strip()
        relations[code] = builder.relation_id(POINTERS.get(symbol, Relation(symbol, Kind.RELATED)))
    ends = np.column_stack([np.repeat(np.arange(len(firsts)), synsets.pointer_counts), targets])
    positions = np.column_stack([synsets.positions >> 8, synsets.positions & 0xFF])
    between_lemmas = np.all(positions, axis=1, keepdims=True)
    heads, tails = np.where(between_lemmas, words[firsts[ends] + positions - 1], ends).T
    via = np.where(between_lemmas, ends, -1)
    return Edges.of(heads, tails, relations[synsets.symbols], via=via)
