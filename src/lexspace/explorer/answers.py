"""What the page shows, as JSON values. Nothing here knows about HTTP."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lexspace.browse.outline import Outline, links_of
from lexspace.browse.paths import PathFinder
from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import Kind
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.explorer.completion import Completer
from lexspace.explorer.senses import SenseView
from lexspace.linalg.topk import NO_ROW
from lexspace.queries.layout import distance_map
from lexspace.queries.lookup import explain_match
from lexspace.queries.readable import readable_nearest
from lexspace.queries.search import search_texts
from lexspace.runtime.errors import InputError, LexspaceError, UnknownWordError
from lexspace.runtime.messages import option
from lexspace.text.folding import IDENTIFIER, UNSPACED, fold, is_sense_name, split_language
from lexspace.text.tokens import tokenize

type Json = dict[str, Any]

_EXAMPLES = ("paint", "sweden", "coffee", "bank", "happy", "run")
_SHOWN_ENTRIES = 8
_MOST_ENTRIES = 600  # of one opened relation: `entity` has 82,000 hyponyms
_MOST_ON_MAP = 60
_PATHS = 3


class Explorer:
    """Named vector sets and perhaps a lexicon, with every index built before the first query."""

    def __init__(self, sets: Mapping[str, Vectors], lexicon: Lexicon | None = None) -> None:
        self.sets, self.lexicon = sets, lexicon
        vocabularies = [vectors.vocabulary for vectors in sets.values()]
        lists = [n for each in vocabularies for n in (list(each.labels.values()), each.keys)]
        self._finders: dict[bool, PathFinder] = {}
        if lexicon is not None:
            lists.append(lexicon.words)
            vocabularies.append(lexicon.vocabulary)
            links_of(lexicon)
            choices = {False, bool(lexicon.glosses)}
            self._finders = {glosses: PathFinder(lexicon, (), glosses) for glosses in choices}
        self.completer, self._senses = Completer(lists), SenseView(sets.values())
        for vocabulary in vocabularies:
            _find(vocabulary, "\0")  # an unknown word passes through every index
        for name in sets:
            self._nearest(name, 0, 1)  # measures the rows, and reads a mapped file into memory

    def about(self) -> Json:
        first = next(iter(self.sets.values()))
        examples = [word for word in _EXAMPLES if word in first]
        if len(examples) < 3:
            examples = [_name(first.vocabulary, row) for row in range(min(len(first), 6))]
        return {
            "sets": [{"name": name, "size": len(v), "dim": v.dim} for name, v in self.sets.items()],
            "lexicon": self.lexicon and self.lexicon.name,
            "glosses": len(self._finders) > 1,
            "senses": self._senses.vectors is not None,
            "examples": examples,
        }

    def neighbors(self, word: str, k: int) -> Json:
        """For each set, its list and its map of every set's neighbours."""
        columns = [self._column(name, word, k) for name in self.sets]
        answered = [column for column in columns if "key" in column]
        listed = Counter(id for each in answered for id in {n["id"] for n in each["neighbors"]})
        for column in answered:
            for entry in column["neighbors"]:
                entry["only"] = len(answered) > 1 and listed[entry["id"]] == 1
        for column in answered:
            column["map"] = self._map(column, answered)
        explained = answered or any(column["choices"] for column in columns)
        is_text = len(tokenize([word])) > 1 or bool(UNSPACED.search(word))
        is_name = (
            explained or is_sense_name(word) or IDENTIFIER.match(word) or split_language(word)[0]
        )
        if is_text and not is_name and not self._is_listed(word):
            columns = [self._matches(name, word, k) for name in self.sets]
            return {"sets": columns, "suggestions": [], "pieces": self._senses.pieces(word)}
        return {"sets": columns, "suggestions": [] if explained else self.completer.suggest(word)}

    def by_sense(self, text: str, position: int | None) -> Json:
        """A word's senses, each with its neighbours; with `position`, of that word of a text."""
        return {"senses": self._senses.listed(text, position)}

    def senses(self, word: str, sense: int | None = None, relation: str = "") -> Json:
        """The word's tree. Naming a `relation` opens it in full, in one sense if given."""
        node, note = self._node(word)
        assert self.lexicon is not None
        outline = Outline(links_of(self.lexicon), limit=_SHOWN_ENTRIES)
        if relation:
            outline = Outline(outline.links, [relation], True, _MOST_ENTRIES, _MOST_ENTRIES)
        return {"tree": outline.of(node, sense).to_dict(), "note": note}

    def paths(self, word: str, other: str, glosses: bool) -> Json:
        """The two words' cosine in each set, and the paths between them."""
        cosines: list[float | None] = []
        for vectors in self.sets.values():
            rows = [_find(vectors.vocabulary, each)[0] for each in (word, other)]
            keys = [
                w if row == UNKNOWN else vectors.keys[row]
                for w, row in zip((word, other), rows, strict=True)
            ]
            try:
                cosines.append(vectors.similarity(*keys, match="exact"))
            except UnknownWordError:
                cosines.append(None)
        if not self._finders:
            return {"cosines": cosines}
        finder = self._finders.get(glosses, self._finders[False])
        try:
            tree = finder.between(self._node(word)[0], self._node(other)[0], _PATHS)
        except LexspaceError as error:
            return {"cosines": cosines, "problem": str(error)}
        return {"cosines": cosines, "tree": tree.to_dict()}

    def _node(self, word: str) -> tuple[int, str | None]:
        if self.lexicon is None:
            raise InputError(f"there is no lexicon: start again with {option('lexicon')}")
        if is_sense_name(word):
            return self.lexicon.find(word), None
        node, note = _find(self.lexicon.vocabulary, word)
        if node == UNKNOWN:
            raise _why_unknown(self.lexicon.vocabulary, word, self.lexicon.name)
        links = links_of(self.lexicon).of(node) if self.lexicon.is_word[node] else []
        if len({link.target for link in links}) == 1 and links[0].kind is Kind.INEXACT:
            return links[0].target, f"{word!r} is an inexact synonym of this term."
        return node, note

    def _is_listed(self, word: str) -> bool:
        return self.lexicon is not None and _find(self.lexicon.vocabulary, word)[0] != UNKNOWN

    def _matches(self, name: str, text: str, k: int) -> Json:
        """The keys that a text describes, in the place of neighbours."""
        vectors = self.sets[name]
        found = search_texts(vectors, [text], k, None)
        entries = _entries(vectors.vocabulary, found.column("key"), found.column("score"))
        problem = {} if entries else {"problem": "None of these words is known.", "choices": []}
        return {"name": name, "neighbors": entries, **problem}

    def _column(self, name: str, word: str, k: int) -> Json:
        vocabulary = self.sets[name].vocabulary
        row, note = _find(vocabulary, word)
        if row == UNKNOWN and is_sense_name(word) and word in self.sets[name]:
            near = self.sets[name].neighbors(word, k)
            entries = _entries(vocabulary, near.column("neighbor"), near.column("cosine"))
            return {"name": name, "key": word, "title": word, "note": None, "neighbors": entries}
        if row == UNKNOWN:
            error = _why_unknown(vocabulary, word, "these vectors")
            return {"name": name, "problem": str(error), "choices": error.suggestions}
        found = self._nearest(name, row, k)
        entries = [_entry(vocabulary, each) | {"cosine": cosine} for each, cosine in found]
        own = {"key": vocabulary.keys[row], "title": _name(vocabulary, row), "note": note}
        return {"name": name, **own, "neighbors": entries}

    def _nearest(self, name: str, row: int, k: int) -> list[tuple[int, float]]:
        vectors, own = self.sets[name], np.array([row])
        nearest = readable_nearest(vectors, vectors.matrix[own], own, k, None, "cpu")
        found = zip(nearest.rows[0].tolist(), nearest.cosines[0].tolist(), strict=True)
        return [each for each in found if each[0] != NO_ROW]

    def _map(self, column: Json, columns: Sequence[Json]) -> list[Json]:
        """The word, then its neighbours from every list, placed by this set's cosines."""
        vectors, numbers = self.sets[column["name"]], {name: n for n, name in enumerate(self.sets)}
        centre = vectors.vocabulary.find(column["key"], "exact")
        if centre == UNKNOWN:  # a sense has no row
            return []
        owners: dict[int, int | None] = {centre: None}
        for each in (column, *columns):
            for entry in each["neighbors"][: _MOST_ON_MAP // len(columns)]:
                row = vectors.vocabulary.find(entry["key"])
                if row != UNKNOWN and vectors.lengths[row] > 0:
                    owners.setdefault(row, numbers[each["name"]] if entry["only"] else None)
        points = distance_map(vectors.matrix[list(owners)], by_rank=1).tolist()
        return [
            _entry(vectors.vocabulary, row) | {"x": x, "y": y, "owner": owner}
            for (row, owner), (x, y) in zip(owners.items(), points, strict=True)
        ]


def _find(vocabulary: Vocabulary, word: str) -> tuple[int, str | None]:
    """The word's row or UNKNOWN, and a sentence if that row is another form's.

    `en:house` is also a borrowed word, or `house` where the keys are all in that language.
    """
    row, (language, plain) = vocabulary.find(word, "lemma"), split_language(word.removeprefix("~"))
    if row == UNKNOWN and language:
        row, word = vocabulary.find(f"~{language}:{plain}"), f"~{language}:{plain}"
        if row == UNKNOWN and vocabulary.languages in ((), (language,)):
            row, word = vocabulary.find(plain, "lemma"), plain
    return row, None if row == UNKNOWN else explain_match(vocabulary, word, row, remedy=False)


def _name(vocabulary: Vocabulary, row: int) -> str:
    return vocabulary.labels.get(row) or vocabulary.keys[row]


def _entry(vocabulary: Vocabulary, row: int) -> Json:
    """`id` is the same in every set that has the word, however it is spelled there."""
    key = vocabulary.keys[row]
    return {"key": key, "name": _name(vocabulary, row), "id": fold(key)}


def _entries(vocabulary: Vocabulary, keys: Sequence[str], cosines: Sequence[float]) -> list[Json]:
    pairs = zip(vocabulary.rows(keys, "exact").tolist(), cosines, strict=True)
    return [_entry(vocabulary, row) | {"cosine": cosine} for row, cosine in pairs]


def _why_unknown(vocabulary: Vocabulary, word: str, place: str) -> UnknownWordError:
    """As `Vocabulary.require` explains it, but without its search for suggestions."""
    if vocabulary.candidates(word, "lemma") or vocabulary.why_retired(word):
        try:
            vocabulary.require(word, "lemma")
        except UnknownWordError as error:
            return error
    return UnknownWordError(f"{word!r} is not in {place}", word)
