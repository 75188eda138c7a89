"""Links from each concept to the words and phrases of its names, definition and examples."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lexspace.core.builder import merge_repeats
from lexspace.core.entries import EXAMPLES_MARK
from lexspace.core.lexicon import Edges, Lexicon, Node
from lexspace.core.relations import EXAMPLE, GLOSS, Kind, Relation
from lexspace.runtime.arrays import Ints
from lexspace.text.english import FUNCTION_WORDS, possible_lemmas
from lexspace.text.folding import fold
from lexspace.text.tokens import EXAMPLES, NEXT_TEXT, NONE, Numbering, mark_phrases, tokenize

PHRASE = Relation("phrase", Kind.GLOSS)
NAME = Relation("name_word", Kind.GLOSS)
_RELATIONS = (GLOSS, EXAMPLE, PHRASE, NAME)
_LEMMA_ODDS = 3  # how much commoner a singular must be to stand for a plural that is a word too


def with_gloss_links(lexicon: Lexicon) -> Lexicon:
    """Add the links, weighted by how rare the word is among glosses (1 at one in a hundred).

    A phrase that names a concept is linked to its own words in the same way, and so is a term of
    an ontology to the words of its names and to the other names within them.
    A word that two glosses use, and that the lexicon lacks, is added as a bridge.
    """
    # Senses with given weights come from a graph that `edges` wrote, which is complete already.
    senses = lexicon.edges[lexicon.edges_where(lambda r: r.kind is Kind.SENSE and not r.as_given)]
    named = [lexicon.languages[code] for code in np.unique(lexicon.node_languages[senses.heads])]
    if languages := dict.fromkeys(
        [*(code for code, texts in lexicon.glosses.items() if texts), *named]
    ):
        lexicon = replace(lexicon, relations=(*lexicon.relations, *_RELATIONS))
    for language in languages:
        lexicon = _link(lexicon, language, lexicon.glosses.get(language, {}), senses)
    return lexicon


def _link(lexicon: Lexicon, language: str, texts: Mapping[int, str], senses: Edges) -> Lexicon:
    languages = tuple(dict.fromkeys([*lexicon.languages, language]))
    is_english = language in ("en", "")
    words = _words_in(lexicon, languages.index(language))
    numbers = Numbering({NEXT_TEXT: 0, EXAMPLES: 1})
    stream = numbers.of(
        tokenize(text.replace(EXAMPLES_MARK, f" {EXAMPLES} ") for text in texts.values())
    )
    counts = np.bincount(senses.heads, senses.weights, len(lexicon.names)).tolist()
    phrases = {name: node for name, node in words.items() if not name.isalnum() and counts[node]}
    parts = numbers.of(tokenize(phrases))
    tokens = list(numbers)
    is_content = np.array([not (is_english and token in FUNCTION_WORDS) for token in tokens])
    is_content[:2] = False

    irregular = lexicon.inflections if is_english else None
    lemmas = [_lemma(token, words, counts, numbers, irregular) for token in tokens]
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
    of_terms, of_names = _names_of_terms(lexicon, senses), of_phrases[:0]
    if len(of_terms) and len(of_phrases):
        size, inner = len(lexicon.names) + len(bridges), np.full(len(parts), NONE)
        mark_phrases(
            inner, canonical[parts], is_content[parts], canonical[parts], phrase_nodes, owners
        )
        within = Edges.joined([of_phrases, Edges.of(owners, inner, 0)[inner != NONE]])
        links = (
            of_terms.to_matrix(size, weighted=False) @ within.to_matrix(size, weighted=False)
        ).tocoo()
        of_names = _by_rarity(links.row, links.col, first + 3, len(np.unique(of_terms.heads)))
    return replace(
        lexicon,
        names=[*lexicon.names, *bridges],
        node_types=_extended(lexicon.node_types, Node.BRIDGE, len(bridges)),
        node_languages=_extended(lexicon.node_languages, languages.index(language), len(bridges)),
        languages=languages,
        edges=Edges.joined([lexicon.edges, of_glosses, of_phrases, of_names]),
    )


def _names_of_terms(lexicon: Lexicon, senses: Edges) -> Edges:
    """From each term to its names. A wordnet's synsets are no terms: their labels, such as
    `dog.n.01`, are not words."""
    labels, names = lexicon.labels, lexicon.names
    pairs = zip(senses.heads.tolist(), senses.tails.tolist(), strict=True) if labels else ()
    terms = [term for word, term in pairs if labels.get(term, "").replace("_", " ") == names[word]]
    return senses[np.isin(senses.tails, terms)].reversed()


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
    counts: Sequence[float],
    seen: Mapping[str, int],
    irregular: Mapping[str, Sequence[str]] | None,
) -> str:
    """The commonest word that an English token is a form of: `eye` for the rarer word `eyes`."""
    is_word = token in words
    if irregular is None or (is_word and not token.endswith("s") and token not in irregular):
        return token
    lemmas = possible_lemmas(token, irregular)
    least = _LEMMA_ODDS * counts[words[token]] if is_word else -1
    if common := [lemma for lemma in lemmas if lemma in words and counts[words[lemma]] > least]:
        return max(common, key=lambda lemma: counts[words[lemma]])
    return token if is_word else next((lemma for lemma in lemmas if lemma in seen), token)


def _bridges(lemmas: Sequence[str], words: Mapping[str, int], used: Ints) -> list[str]:
    uses: dict[str, int] = {}
    for lemma, count in zip(lemmas, np.bincount(used).tolist(), strict=False):
        if lemma not in words and not lemma.isdecimal():
            uses[lemma] = uses.get(lemma, 0) + count
    return [lemma for lemma, count in uses.items() if count > 1]


def _extended(column: Ints, value: int, count: int) -> Ints:
    return np.concatenate([column, np.full(count, value, column.dtype)])
