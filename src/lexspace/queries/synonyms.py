"""True synonyms: the words that share a concept, or that a lexicon lists as synonyms."""

from collections.abc import Sequence

import numpy as np

from lexspace.core.entries import Entries
from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import Kind
from lexspace.core.vocabulary import Vocabulary
from lexspace.text.folding import QueryMatch, fold, split_language


class Synonyms:
    """From entries alone, or from a whole `lexicon`, whose antonyms are then never synonyms."""

    def __init__(self, vocabulary: Vocabulary, entries: Entries, lexicon: Lexicon | None) -> None:
        self._vocabulary, self._entries = vocabulary, entries
        self._members, self._senses = dict[int, list[str]](), dict[str, list[int]]()
        names, owners = entries.names, entries.owners.tolist()
        for sense in np.argsort(-entries.counts, kind="stable").tolist():
            if not names[sense].startswith("~"):  # a borrowed word
                self._members.setdefault(owners[sense], []).append(names[sense])
                self._senses.setdefault(names[sense], []).append(owners[sense])
        self._listed, self._opposed = _links(lexicon, Kind.SYNONYM), _links(lexicon, Kind.ANTONYM)

    def of(self, word: str, match: QueryMatch, language: str | None) -> Sequence[str] | None:
        """Those of its commonest sense first, in `language` or its own; None if it is unknown."""
        keys = [self._vocabulary.keys[row] for row in self._vocabulary.candidates(word, match)]
        entry = self._entries.find_sense(word)
        if not keys and entry < 0:
            return None
        found = dict[str, str]()
        for key in keys or [self._entries.ids[entry]]:
            own = [self._entries.by_id[key]] if key in self._entries.by_id else []
            names = [n for e in own + self._senses.get(key, []) for n in self._members.get(e, ())]
            wanted, opposed = language or split_language(key)[0], self._opposed.get(key, ())
            for name in names + self._listed.get(key, []):
                code, plain = split_language(name)
                if name not in opposed and code in (wanted, ""):
                    found.setdefault(fold(plain), plain)
        found.pop(fold(split_language(word)[1]), None)
        return list(found.values())


def _links(lexicon: Lexicon | None, kind: Kind) -> dict[str, list[str]]:
    links: dict[str, list[str]] = {}
    if lexicon is not None:
        edges, keys = lexicon.edges_of(kind), lexicon.vocabulary.keys
        edges = edges[lexicon.is_word[edges.heads] & lexicon.is_word[edges.tails]]
        edges = edges[np.argsort(-edges.weights, kind="stable")]
        for head, tail in zip(edges.heads.tolist(), edges.tails.tolist(), strict=True):
            links.setdefault(keys[head], []).append(keys[tail])
            links.setdefault(keys[tail], []).append(keys[head])
    return links
