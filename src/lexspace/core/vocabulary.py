"""Keys, their aliases, and the one rule for matching a word to a key."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import IntEnum
from functools import cached_property
from itertools import repeat
from typing import Literal, NamedTuple

import numpy as np

from lexspace.core.entries import Entries
from lexspace.core.forms import Forms
from lexspace.linalg.dense import times
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import OptionError, UnknownWordError
from lexspace.text import folding
from lexspace.text.folding import QueryMatch, as_written, fold, normal_form, respelled, spaced

UNKNOWN = -1
_SAMPLE = 2000
_TURKIC_SHARE = 0.05  # of keys with a dotless i, above which keys of no stated language are Turkic


class Rank(IntEnum):
    """Which alias wins when one text names several rows: the lowest."""

    ID = 0
    NAME = 1
    EXACT_SYNONYM = 2
    OTHER = 3


class Alias(NamedTuple):
    text: str
    row: int
    rank: int = Rank.OTHER


_Step = Callable[[str], str]
# `cased` stops before the step that ignores case. `listed` is `lemma`, but never passes a key over.
Matching = QueryMatch | Literal["cased", "listed"]


def _best_rows(names: Sequence[Alias]) -> list[int]:
    best = min(name.rank for name in names)
    return list(dict.fromkeys(row for _, row, rank in names if rank == best))


def _any_identifier(words: Sequence[str]) -> bool:
    joined = "\n".join(words)
    return ("_" in joined or ":" in joined) and bool(folding.IDENTIFIER.search(joined))


def _look_turkic(keys: Sequence[str]) -> bool:
    sample = keys[:: 1 + len(keys) // _SAMPLE]
    return sum(folding.DOTLESS_I in key for key in sample) > _TURKIC_SHARE * len(sample)


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """The keys of a matrix's rows, and the other names that reach them.

    A word is tried as written, then in Unicode normal form, then with spaces for underscores,
    then in any case, then as another spelling of an ontology's ID, then with more or fewer
    Hebrew or Arabic vowel marks. At each step keys come first, then aliases by rank; a label is
    an alias of rank NAME. Among keys that differ only by such spelling, the one already in the
    looser spelling wins, and otherwise the first. A tie between aliases, or between keys with
    different vowel marks, is never guessed.

    That is `loose`. `lemma` goes on to hyphens, diacritics and inflection (see `Forms`).

    `retired` maps a name that has no row to the reason. `inflections` maps an irregular form to
    its lemmas. `languages` are the keys' own, where they are known. `usage` says how common each
    key is (see `core.usage`), and `entries` what the lexicon says about it.

    >>> Vocabulary(["ice cream", "Sweden"]).rows(["Ice_Cream", "sweden", "x"]).tolist()
    [0, 1, -1]
    """

    keys: Sequence[str]
    labels: Mapping[int, str] = field(default_factory=dict)
    aliases: Sequence[Alias] = ()
    retired: Mapping[str, str] = field(default_factory=dict)
    inflections: Mapping[str, Sequence[str]] = field(default_factory=dict)
    languages: tuple[str, ...] = ()
    usage: Floats | None = None
    entries: Entries | None = None

    def __getstate__(self) -> dict[str, object]:
        """Without the indexes, of which some hold hashes that only this process knows."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __len__(self) -> int:
        return len(self.keys)

    def candidates(self, word: str, match: Matching = "loose") -> Sequence[int]:
        """The rows that `word` may mean: none, one, or several that tie."""
        return self._candidates([word], match).get(word, ())

    def each(self, words: Sequence[str], match: Matching = "loose") -> list[Sequence[int]]:
        """`candidates` for many words."""
        found = self._candidates(list(set(words)), match)
        return [found.get(word, ()) for word in words]

    def find(self, word: str, match: Matching = "loose") -> int:
        """The row of `word`, or UNKNOWN."""
        rows = self.candidates(word, match)
        return rows[0] if len(rows) == 1 else UNKNOWN

    def rows(self, words: Iterable[str], match: Matching = "loose") -> Ints:
        """`find` for many words."""
        words, exact = list(words), self.exact_rows if match != "lemma" else {}
        rows = np.fromiter(map(exact.get, words, repeat(UNKNOWN)), np.int64, len(words))
        if match == "exact":
            return rows
        misses = np.flatnonzero(rows == UNKNOWN).tolist()
        missed = [words[miss] for miss in misses]
        found = self._candidates(list(set(missed)), match)
        single = {word: each[0] for word, each in found.items() if len(each) == 1}
        rows[misses] = list(map(single.get, missed, repeat(UNKNOWN)))
        return rows

    def require(self, word: str, match: Matching = "loose") -> int:
        """The row of `word`, or an `UnknownWordError` that says why there is none."""
        rows = self.candidates(word, match)
        if len(rows) == 1:
            return rows[0]
        if rows:
            listed = ", ".join(self.display(row) for row in rows)
            verb = "is obsolete, and leads to" if self.replaces(rows[0], word) else "names"
            message = f"{word!r} {verb} {len(rows)} entries; ask for one of {listed}"
            raise UnknownWordError(message, word, [self.keys[row] for row in rows])
        if reason := self.why_retired(word):
            raise UnknownWordError(f"{word!r} {reason}", word)
        suggestions = self.suggest(word)
        hint = f"; did you mean {', '.join(map(repr, suggestions))}?" if suggestions else ""
        raise UnknownWordError(f"{word!r} is not in the vocabulary{hint}", word, suggestions)

    def why_retired(self, word: str) -> str | None:
        row = self._retired_names.find(word) if self.retired else UNKNOWN
        return None if row == UNKNOWN else self.retired[self._retired_names.keys[row]]

    def replaces(self, row: int, word: str) -> bool:
        """Whether `word` is an obsolete ID, and `row` a term that took its place."""
        ids = self._successors.get(row) if self.retired else None
        return ids is not None and word != self.keys[row] and Vocabulary(ids).find(word) != UNKNOWN

    def in_languages(self, languages: Iterable[str]) -> "Vocabulary":
        """This vocabulary, also matching by the case rules and lemmas of `languages`."""
        codes = tuple(dict.fromkeys(filter(None, [*self.languages, *languages])))
        if codes == self.languages:
            return self
        changed = replace(self, languages=codes)
        vars(changed).update(_key_indexes=self._key_indexes, _alias_indexes=self._alias_indexes)
        return changed

    @property
    def exact_rows(self) -> Mapping[str, int]:
        return self._keys_by(as_written)

    @cached_property
    def forms(self) -> Forms:
        return Forms(self)

    def suggest(self, word: str, limit: int = 5) -> list[str]:
        """Keys and labels within a few typing slips of `word`, nearest and earliest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = min(3, 1 + len(word) // 5)
        names = [*self.keys, *self.labels.values()]
        found = process.extract(
            word, names, scorer=OSA.distance, processor=fold, limit=limit, score_cutoff=slips
        )
        return list(dict.fromkeys(name for name, _, _ in found))

    def display(self, row: int) -> str:
        """The key, followed by its label if it has one."""
        label = self.labels.get(row)
        return f"{self.keys[row]} ({label})" if label else self.keys[row]

    def take(self, rows: Ints) -> "Vocabulary":
        """The vocabulary of the given rows, in that order."""
        chosen = rows.tolist()
        moved = {old: new for new, old in enumerate(chosen)} if self.labels or self.aliases else {}
        keys = [self.keys[row] for row in chosen]
        return Vocabulary(
            keys,
            {moved[row]: label for row, label in self.labels.items() if row in moved},
            [Alias(text, moved[row], rank) for text, row, rank in self.aliases if row in moved],
            self.retired,
            self.inflections,
            self.languages,
            None if self.usage is None else self.usage[rows],
            self.entries and self.entries.among(keys),
        )

    def mapped(self, linear_map: Floats) -> "Vocabulary":
        """For vectors that are multiplied by that matrix: its entries' vectors are too."""
        if not self.entries or self.entries.vectors.shape[1] != len(linear_map):
            return self
        moved = times(self.entries.vectors.astype(np.float32), linear_map)
        return replace(self, entries=self.entries.with_vectors(moved))

    def _candidates(self, words: list[str], match: str) -> dict[str, Sequence[int]]:
        if match not in ("lemma", "listed"):
            return self._by_spelling(words, match)
        found = self._by_spelling(words, "loose")
        for word in words:
            if (rows := found.get(word)) is None:
                found[word] = self.forms.rows(word)
            elif match == "lemma" and len(rows) == 1:
                found[word] = (self.forms.commoner_reading(word, rows[0]),)
        return found

    def _by_spelling(self, words: list[str], match: str) -> dict[str, Sequence[int]]:
        """A step at a time, over all the words that are still unmatched."""
        if match not in self._steps:
            raise OptionError(f"match must be lemma, loose or exact, not {match!r}")
        exact = self._keys_by(as_written)
        found: dict[str, Sequence[int]] = {word: (exact[word],) for word in words if word in exact}
        words = [word for word in words if word not in found] if found else words
        for step in self._steps[match]:
            if not words or (step is folding.as_identifier and not _any_identifier(words)):
                break
            loose, unmatched = self._keys_by(step), []
            named = self._aliases_by(step) if self.labels or self.aliases else {}
            spellings = list(respelled(step, words)) or words
            if all(index.keys().isdisjoint(spellings) for index in (exact, loose, named)):
                continue
            for word, spelling in zip(words, spellings, strict=True):
                if spelling in exact or spelling in loose:
                    found[word] = (exact[spelling] if spelling in exact else loose[spelling],)
                elif spelling in named:
                    found[word] = named[spelling]
                else:
                    unmatched.append(word)
            words = unmatched
        if match == "loose" and not "".join(words).isascii():
            marked = filter(folding.HEBREW_OR_ARABIC.search, words)
            found |= {word: rows for word in marked if (rows := self._by_letters(word))}
        return found

    def _by_letters(self, word: str) -> Sequence[int]:
        """The rows that differ from `word` only by vowel marks that one of the two leaves out."""
        letters, exact = folding.without_vowel_marks(word), self._keys_by(as_written)
        if letters in exact:
            return (exact[letters],)
        names = self._names_by_letters.get(letters, ())
        agreeing = [name for name in names if folding.vowel_marks_agree(word, name.text)]
        return _best_rows(agreeing) if agreeing else ()

    @cached_property
    def _steps(self) -> dict[str, tuple[_Step, ...]]:
        folds: tuple[_Step, ...] = (fold,)
        if self.languages and folding.TURKIC.issuperset(self.languages):
            folds = (folding.fold_turkic,)
        elif folding.TURKIC.intersection(self.languages) or _look_turkic(self.keys):
            folds = (folding.fold_turkic, fold)
        cased = (as_written, normal_form, spaced)
        loose = (*cased, *folds, folding.as_identifier)
        return {"exact": (as_written,), "cased": cased, "loose": loose}

    @cached_property
    def names(self) -> list[Alias]:
        """Labels and aliases."""
        return [*(Alias(text, row, Rank.NAME) for row, text in self.labels.items()), *self.aliases]

    @cached_property
    def _names_by_letters(self) -> dict[str, list[Alias]]:
        """Aliases, and the keys that have marks, by their spelling without marks."""
        index, step = dict[str, list[Alias]](), folding.without_vowel_marks
        for row, (letters, key) in enumerate(
            zip(respelled(step, self.keys), self.keys, strict=False)
        ):
            if letters != key:
                index.setdefault(letters, []).append(Alias(key, row, Rank.ID - 1))
        for name in self.names:
            index.setdefault(step(name.text), []).append(name)
        return index

    @cached_property
    def _retired_names(self) -> "Vocabulary":
        return Vocabulary(list(self.retired), languages=self.languages)

    @cached_property
    def _successors(self) -> dict[int, list[str]]:
        """The obsolete IDs that lead to each row."""
        ids: dict[int, list[str]] = {}
        for text, row, rank in self.aliases:
            if rank == Rank.ID and text in self.retired:
                ids.setdefault(row, []).append(text)
        return ids

    @cached_property
    def _key_indexes(self) -> dict[_Step, dict[str, int]]:
        return {}

    @cached_property
    def _alias_indexes(self) -> dict[_Step, dict[str, list[int]]]:
        return {}

    def _keys_by(self, step: _Step) -> dict[str, int]:
        """Keys as written; for a looser step, just the keys that it respells.

        A key that a step leaves alone is found through `as_written`, so the looser indexes
        hold only the rest and cost little to build.
        """
        if step not in self._key_indexes:
            keys, rows = self.keys[::-1], range(len(self))[::-1]  # so that the first one stays
            if step is as_written:
                index = dict(zip(keys, rows, strict=True))
            else:
                spelled = zip(respelled(step, keys), keys, rows, strict=False)
                index = {text: row for text, key, row in spelled if text != key}
            self._key_indexes[step] = index
        return self._key_indexes[step]

    def _aliases_by(self, step: _Step) -> dict[str, list[int]]:
        if step not in self._alias_indexes:
            best: dict[str, int] = {}
            index: dict[str, list[int]] = {}
            for text, row, rank in sorted(self.names, key=lambda alias: alias.rank):
                spelling = step(text)
                if best.setdefault(spelling, rank) == rank:
                    rows = index.setdefault(spelling, [])
                    if row not in rows:
                        rows.append(row)
            self._alias_indexes[step] = index
        return self._alias_indexes[step]
