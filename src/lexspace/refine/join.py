"""Matching a lexicon to a set of vectors: which row each word, sense and concept stands for."""

from dataclasses import dataclass, replace

import numpy as np

from lexspace.core.lexicon import Edges, Lexicon, Node
from lexspace.core.relations import SENSE, Kind
from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.runtime.arrays import Bools, Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import some_of
from lexspace.text.english import FUNCTION_WORDS
from lexspace.text.folding import IDENTIFIER, Match

_SAMPLE = 2000
_LEAST_CASED_SHARE = 0.01


@dataclass(frozen=True)
class Joined:
    """A lexicon with one word node for each matched row; those nodes come first."""

    lexicon: Lexicon
    rows: Ints


def join(lexicon: Lexicon, vocabulary: Vocabulary, usable: Bools, match: Match) -> Joined:
    """Move every edge onto the rows that its ends match. Unmatched nodes stay, as themselves."""
    vocabulary = vocabulary.in_languages(lexicon.word_languages)
    node_rows = _node_rows(lexicon, vocabulary, match)
    edges, names = lexicon.edges, list(lexicon.names)
    is_concept = lexicon.node_types == Node.CONCEPT
    if lexicon.spellings:
        edges, spelled = _by_spelling(lexicon)
        names += spelled
        node_rows = np.concatenate([node_rows, _spelled_rows(spelled, vocabulary, match)])
    node_rows[(node_rows != UNKNOWN) & ~usable[node_rows]] = UNKNOWN

    rows = np.flatnonzero(np.bincount(node_rows[node_rows != UNKNOWN]))
    if not len(rows):
        raise _no_shared_word(lexicon, vocabulary)
    place = np.zeros(len(vocabulary), np.int32)
    place[rows] = np.arange(len(rows))
    moved = np.where(node_rows != UNKNOWN, place[node_rows], len(rows) + np.arange(len(names)))
    # A concept stays a node of its own, and has the row of its identifier as one more word.
    concepts = np.flatnonzero(is_concept)
    keyed = concepts[node_rows[concepts] != UNKNOWN]
    relations = (*lexicon.relations, SENSE) if len(keyed) else lexicon.relations
    identities = Edges.of(moved[keyed], len(rows) + keyed, len(relations) - 1)
    moved[concepts] = len(rows) + concepts

    via = None if edges.via is None else np.where(edges.via < 0, -1, moved[edges.via])
    edges = Edges.of(moved[edges.heads], moved[edges.tails], edges.relations, edges.weights, via)
    extra = len(names) - len(lexicon.names)
    joined = Lexicon(
        names=[""] * len(rows) + names,
        node_types=np.pad(lexicon.node_types, (len(rows), extra), constant_values=Node.WORD),
        node_languages=np.pad(lexicon.node_languages, (len(rows), extra)),
        languages=lexicon.languages,
        edges=Edges.joined([edges, identities]),
        relations=relations,
        sources=lexicon.sources,
    )
    return Joined(joined, rows)


def check_shares_words(
    lexicon: Lexicon, vocabulary: Vocabulary, usable: Bools, match: Match
) -> None:
    """Refuse a lexicon that `join` would refuse, without moving its edges."""
    vocabulary = vocabulary.in_languages(lexicon.word_languages)
    spellings = [text for texts in lexicon.spellings.values() for text in texts]
    rows = np.append(_node_rows(lexicon, vocabulary, match), vocabulary.rows(spellings, match))
    if not usable[rows[rows != UNKNOWN]].any():
        raise _no_shared_word(lexicon, vocabulary)


def _node_rows(lexicon: Lexicon, vocabulary: Vocabulary, match: Match) -> Ints:
    rows = np.full(len(lexicon.names), UNKNOWN)
    words, concepts = lexicon.nodes_of(Node.WORD), lexicon.nodes_of(Node.CONCEPT)
    rows[words] = vocabulary.rows((lexicon.names[node] for node in words.tolist()), match)
    if vocabulary.aliases:  # in a space of several languages, `pt:casa` settles which `casa`
        languages = (lexicon.languages[code] for code in lexicon.node_languages[words].tolist())
        keys = (f"{code}:{lexicon.names[n]}" for code, n in zip(languages, words, strict=True))
        prefixed = vocabulary.rows(keys, "exact")
        rows[words] = np.where(prefixed != UNKNOWN, prefixed, rows[words])
    rows[concepts] = concept_rows([lexicon.names[n] for n in concepts.tolist()], vocabulary, match)
    return rows


def concept_rows(names: list[str], vocabulary: Vocabulary, match: Match) -> Ints:
    """An ontology's ID is matched as a word is; another name exactly, and only among terms."""
    rows = vocabulary.rows(names, "exact") if vocabulary.labels else np.full(len(names), UNKNOWN)
    ids = [at for at, name in enumerate(names) if IDENTIFIER.match(name)]
    rows[ids] = vocabulary.rows((names[at] for at in ids), match)
    return rows


def _by_spelling(lexicon: Lexicon) -> tuple[Edges, list[str]]:
    """Edges in which a sense such as `Sweden` starts from a new node of that spelling."""
    edges, added = lexicon.edges, dict[str, int]()

    def node_of(word: int, spelling: str) -> int:
        if spelling == lexicon.names[word]:
            return word
        return added.setdefault(spelling, len(lexicon.names) + len(added))

    spelled = {
        sense: [node_of(sense[0], spelling) for spelling in spellings]
        for sense, spellings in lexicon.spellings.items()
        if lexicon.node_types[sense[0]] == Node.WORD
    }
    has_spelling = np.zeros(len(lexicon.names), bool)
    has_spelling[[word for word, _ in spelled]] = True
    is_sense = lexicon.edges_where(lambda relation: relation.kind is Kind.SENSE)
    via = np.full((len(edges), 2), -1) if edges.via is None else edges.via
    heads, tails, twins = edges.heads.copy(), edges.tails.copy(), []
    for ends, concepts in ((heads, np.where(is_sense, tails, via[:, 0])), (tails, via[:, 1])):
        chosen = np.flatnonzero(has_spelling[ends] & (concepts >= 0))
        senses = zip(ends[chosen].tolist(), concepts[chosen].tolist(), strict=True)
        options = [spelled.get(sense, sense[:1]) for sense in senses]
        ends[chosen] = [nodes[0] for nodes in options]
        twins += [(e, n) for e, nodes in zip(chosen, options, strict=True) for n in nodes[1:]]
    # One sense may be written two ways, as `Earth` and `earth` are.
    twin_edges, twin_heads = np.array(twins, np.int32).reshape(-1, 2).T
    second = replace(edges[twin_edges], heads=twin_heads)[is_sense[twin_edges]]
    return Edges.joined([replace(edges, heads=heads, tails=tails), second]), list(added)


def _spelled_rows(spellings: list[str], vocabulary: Vocabulary, match: Match) -> Ints:
    """Match by case if the vectors are cased. If not, still never match `WHO` to `who`."""
    sample = vocabulary.keys[:: max(1, len(vocabulary) // _SAMPLE)]
    is_cased = sum(key != key.lower() for key in sample) > _LEAST_CASED_SHARE * len(sample)
    strict = vocabulary.rows(spellings, "exact" if match == "exact" else "cased")
    if is_cased or match == "exact":
        return strict
    is_function_word = np.array(
        [spelling.lower() in FUNCTION_WORDS for spelling in spellings], bool
    )
    return np.where(is_function_word, strict, vocabulary.rows(spellings))


def _no_shared_word(lexicon: Lexicon, vocabulary: Vocabulary) -> InputError:
    ours, theirs = some_of((lexicon.words or lexicon.concepts)[:4]), some_of(vocabulary.keys[:4])
    return InputError(
        f"{lexicon.name} shares no word with the vectors. It has {ours}; the vectors have {theirs}"
    )
