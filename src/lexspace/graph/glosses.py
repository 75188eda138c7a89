"""Links from each concept to the words and phrases of its definition and examples."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lexspace.core.builder import merge_repeats
from lexspace.core.lexicon import Edges, Lexicon, Node
from lexspace.core.relations import GLOSS, Kind, Relation
from lexspace.runtime.arrays import Ints
from lexspace.text.english import FUNCTION_WORDS, possible_lemmas
from lexspace.text.folding import fold
from lexspace.text.tokens import EXAMPLES, NEXT_TEXT, NONE, Numbering, mark_phrases, tokenize

EXAMPLE = Relation("example", Kind.GLOSS)
PHRASE = Relation("phrase", Kind.GLOSS)
_RELATIONS = (GLOSS, EXAMPLE, PHRASE)


def with_gloss_links(lexicon: Lexicon) -> Lexicon:
    """Add the links, weighted by how rare the word is among glosses (1 at one in a hundred).

    A phrase is linked to its own words in the same way.
    A word that two glosses use, and that the lexicon lacks, is added as a bridge.
    """
    lexicon = replace(lexicon, relations=(*lexicon.relations, *_RELATIONS))
    for language, texts in lexicon.glosses.items():
        lexicon = _link(lexicon, language, texts)
    return lexicon


def _link(lexicon: Lexicon, language: str, texts: Mapping[int, str]) -> Lexicon:
    languages = tuple(dict.fromkeys([*lexicon.languages, language]))
    is_english = language in ("en", "")
    words = _words_in(lexicon, languages.index(language))
    numbers = Numbering({NEXT_TEXT: 0, EXAMPLES: 1})
    stream = numbers.of(tokenize(text.replace('; "', f" {EXAMPLES} ") for text in texts.values()))
    phrases = {name: node for name, node in words.items() if not name.isalnum()}
    parts = numbers.of(tokenize(phrases))
    tokens = list(numbers)
    is_content = np.array([not (is_english and token in FUNCTION_WORDS) for token in tokens])
    is_content[:2] = False

    irregular = lexicon.inflections if is_english else None
    lemmas = [_lemma(token, words, numbers, irregular) for token in tokens]
    bridges = _bridges(lemmas, words, np.concatenate([s[is_content[s]] for s in (stream, parts)]))
    nodes = words | {name: len(lexicon.names) + i for i, name in enumerate(bridges)}
    targets = np.where(is_content, [nodes.get(lemma, NONE) for lemma in lemmas], NONE)
    found, phrase_nodes = targets[stream], np.array(list(phrases.values()), np.int64)
    canonical = np.arange(len(tokens))
    if is_english:  # a plural matches its singular
        canonical[:] = [numbers.get(token.removesuffix("s"), n) for token, n in numbers.items()]
    mark_phrases(found, canonical[stream], is_content[stream], canonical[parts], phrase_nodes)

    first = len(lexicon.relations) - len(_RELATIONS)
    last_mark = np.maximum.accumulate(np.where(stream < 2, np.arange(len(stream)), 0))
    owners = np.array(list(texts), np.int64)[np.cumsum(stream == 0)]
    of_glosses = _by_rarity(owners, found, first + (stream[last_mark] == 1), len(texts))
    owners = phrase_nodes[np.cumsum(parts == 0)]
    of_phrases = _by_rarity(owners, targets[parts], first + 2, max(len(texts), len(phrases)))
    return replace(
        lexicon,
        names=[*lexicon.names, *bridges],
        node_types=_extended(lexicon.node_types, Node.BRIDGE, len(bridges)),
        node_languages=_extended(lexicon.node_languages, languages.index(language), len(bridges)),
        languages=languages,
        edges=Edges.joined([lexicon.edges, of_glosses, of_phrases]),
    )


def _by_rarity(heads: Ints, tails: Ints, relations: Ints | int, texts: int) -> Edges:
    edges = Edges.of(heads, tails, relations)[(tails != NONE) & (heads != tails)]
    edges = merge_repeats(edges, "max")
    rarity = np.log((texts + 1) / np.bincount(edges.tails)[edges.tails]) / np.log(100)
    return replace(edges, weights=rarity.astype(np.float32))[rarity > 0]


def _words_in(lexicon: Lexicon, language: int) -> dict[str, int]:
    in_language = (lexicon.node_types != Node.CONCEPT) & (lexicon.node_languages == language)
    return {fold(lexicon.names[node]): node for node in np.flatnonzero(in_language)[::-1].tolist()}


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


def _extended(column: Ints, value: int, count: int) -> Ints:
    return np.concatenate([column, np.full(count, value, column.dtype)])
