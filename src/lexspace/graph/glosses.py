"""Links from each concept to the words and phrases of its definition and examples."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from lexspace.arrays import Bools, Ints
from lexspace.english import FUNCTION_WORDS, possible_lemmas
from lexspace.lexicon import Edges, Kind, Lexicon, Node, Relation
from lexspace.lexicon.relations import GLOSS
from lexspace.vocabulary import fold

EXAMPLE = Relation("example", Kind.GLOSS)
_LONGEST_PHRASE = 5
_NEXT_TEXT, _EXAMPLES = "\x01", "\x02"  # marks in the stream of tokens
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)
_NONE = -1


def with_gloss_links(lexicon: Lexicon) -> Lexicon:
    """Add the links, weighted by how rare the word is among glosses (1 at one in a hundred).

    A word that two glosses use, and that the lexicon lacks, is added as a bridge.
    """
    lexicon = replace(lexicon, relations=(*lexicon.relations, GLOSS, EXAMPLE))
    for language, texts in lexicon.glosses.items():
        lexicon = _link(lexicon, language, texts)
    return lexicon


def _link(lexicon: Lexicon, language: str, texts: Mapping[int, str]) -> Lexicon:
    languages = tuple(dict.fromkeys([*lexicon.languages, language]))
    is_english = language in ("en", "")
    words = _words_in(lexicon, languages.index(language))
    numbers = _Numbering({_NEXT_TEXT: 0, _EXAMPLES: 1})
    stream = numbers.of(_tokens(text.replace('; "', f" {_EXAMPLES} ") for text in texts.values()))
    tokens = list(numbers)
    is_content = np.array([not (is_english and token in FUNCTION_WORDS) for token in tokens])
    is_content[:2] = False

    text_of = np.cumsum(stream == 0)
    last_mark = np.maximum.accumulate(np.where(stream < 2, np.arange(len(stream)), 0))
    irregular = lexicon.inflections if is_english else None
    lemmas = [_lemma(token, words, numbers, irregular) for token in tokens]
    bridges = _bridges(lemmas, words, stream[is_content[stream]])
    nodes = words | {name: len(lexicon.names) + i for i, name in enumerate(bridges)}
    targets = np.array([nodes.get(lemma, _NONE) for lemma in lemmas])
    found = np.where(is_content, targets, _NONE)[stream]
    _mark_phrases(found, stream, is_content, numbers, words, is_english)

    places = np.flatnonzero(found != _NONE)
    owners, in_example = np.array(list(texts))[text_of[places]], stream[last_mark[places]] == 1
    links = np.unique((owners << 32 | found[places]) << 1 | in_example)
    heads, tails = links >> 33, links >> 1 & 0xFFFFFFFF
    rarity = np.log((len(texts) + 1) / np.bincount(tails)[tails]) / np.log(100)
    edges = Edges.of(heads, tails, len(lexicon.relations) - 2 + (links & 1), rarity)
    return replace(
        lexicon,
        names=[*lexicon.names, *bridges],
        node_types=_extended(lexicon.node_types, Node.BRIDGE, len(bridges)),
        node_languages=_extended(lexicon.node_languages, languages.index(language), len(bridges)),
        languages=languages,
        edges=Edges.joined([lexicon.edges, edges[rarity > 0]]),
    )


class _Numbering(dict[str, int]):
    def __missing__(self, token: str) -> int:
        self[token] = number = len(self)
        return number

    def of(self, tokens: Sequence[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, tokens), np.int64, len(tokens))


def _tokens(texts: Iterable[str]) -> list[str]:
    """The folded words of all texts in any script, with a mark between texts."""
    joined = fold(f" {_NEXT_TEXT} ".join(text.replace(_NEXT_TEXT, " ") for text in texts))
    alphabet = map(chr, range(128)) if joined.isascii() else set(joined)
    spaces = {ord(char): " " for char in alphabet if unicodedata.category(char)[0] in "PS"}
    return joined.translate(spaces).split()


def _words_in(lexicon: Lexicon, language: int) -> dict[str, int]:
    spoken = (lexicon.node_types != Node.CONCEPT) & (lexicon.node_languages == language)
    return {fold(lexicon.names[node]): node for node in np.flatnonzero(spoken)[::-1].tolist()}


def _lemma(
    token: str,
    words: Mapping[str, int],
    seen: Mapping[str, int],
    irregular: Mapping[str, Sequence[str]] | None,
) -> str:
    if irregular is None or token in words:
        return token
    lemmas = possible_lemmas(token, irregular)
    known = (lemma for known in (words, seen) for lemma in lemmas if lemma in known)
    return next(known, token)


def _bridges(lemmas: Sequence[str], words: Mapping[str, int], used: Ints) -> list[str]:
    uses: dict[str, int] = {}
    for lemma, count in zip(lemmas, np.bincount(used).tolist(), strict=False):
        if lemma not in words and not lemma.isdecimal():
            uses[lemma] = uses.get(lemma, 0) + count
    return [lemma for lemma, count in uses.items() if count > 1]


def _mark_phrases(
    found: Ints,
    stream: Ints,
    is_content: Bools,
    numbers: _Numbering,
    words: Mapping[str, int],
    is_english: bool,
) -> None:
    """Where the stream spells a phrase of the lexicon, longest first, put it for its words."""
    phrases = {name: node for name, node in words.items() if not name.isalnum()}
    parts = numbers.of(_tokens(phrases))
    if is_english:  # a plural matches its singular
        singulars = np.array([numbers.get(t.removesuffix("s"), n) for t, n in numbers.items()])
        parts, spelled = singulars[parts], singulars[stream].astype(np.uint64)
    else:
        spelled = stream.astype(np.uint64)
    starts = np.flatnonzero(np.concatenate([[True], parts == 0]))
    lengths, nodes = np.diff(starts, append=len(parts) + 1) - 1, np.array(list(phrases.values()))
    content, taken = is_content[stream], np.zeros(len(stream), bool)
    for length in range(min(_LONGEST_PHRASE, len(stream)), 1, -1):
        if not (chosen := lengths == length).any():
            continue
        known = _hashes(parts.astype(np.uint64), starts[chosen], length)
        order = np.argsort(known)
        places = np.flatnonzero(content[: 1 - length] & content[length - 1 :])
        hashes = _hashes(spelled, places, length)
        # Few places start a phrase, and a table of the hashes' top bits rejects the rest fast.
        possible = np.zeros(2**22, bool)
        possible[known >> np.uint64(42)] = True
        passing = possible[hashes >> np.uint64(42)]
        places, hashes = places[passing], hashes[passing]
        matches = order.take(np.searchsorted(known[order], hashes), mode="clip")
        hit = (known[matches] == hashes) & ~taken[places] & ~taken[places + length - 1]
        spans = places[hit, None] + np.arange(length)
        taken[spans], found[spans] = True, _NONE
        found[places[hit]] = nodes[chosen][matches[hit]]


def _hashes(numbers: Ints, starts: Ints, length: int) -> Ints:
    hashes = np.zeros(len(starts), np.uint64)
    for offset in range(length):
        hashes = (hashes + numbers[starts + offset]) * _HASH_BASE
    return hashes


def _extended(column: Ints, value: int, count: int) -> Ints:
    return np.concatenate([column, np.full(count, value, column.dtype)])
