"""The last steps of the lookup: hyphens, diacritics and inflection."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from lexspace.core.usage import sense_count
from lexspace.text import english, folding
from lexspace.text.folding import fold
from lexspace.text.lemmas import dictionary_lemma

if TYPE_CHECKING:
    from lexspace.core.vocabulary import Vocabulary

# How much commoner a lemma must be to stand for a form that is a word too. WordNet's counts
# give 34 for `men` and 84 for `ate`, but 15 for `rose` and 7 for `glasses`.
ODDS = 20
ODDS_IN_TEXT = 3
_LONGEST_PART = 8  # letters of a word in a script without spaces


class Forms:
    """Finds the rows of words that a vocabulary does not list as they are typed."""

    def __init__(self, vocabulary: "Vocabulary") -> None:
        self._vocabulary, self._exact = vocabulary, vocabulary.exact_rows
        self.is_english = "en" in vocabulary.languages or not vocabulary.languages

    def rows(self, word: str) -> Sequence[int]:
        """Another spelling of the word; or else its commonest lemma; or else none."""
        word = " ".join(word.split())
        if "I" in word and folding.TURKIC.issuperset(self._vocabulary.languages or ["en"]):
            word = folding.fold_turkic(word)
        if not word or self._vocabulary.why_retired(word):
            return ()
        # English has no diacritics to restore, so a plain lemma is safe, and saves an index.
        rows = self._lemma_rows(word, self._listed) if self.is_english and word.isalpha() else ()
        return rows or self._spelled(word) or self._lemma_rows(word, self._spelled)

    def commoner_reading(self, word: str, row: int, in_text: bool = False) -> int:
        """The row of `eat` for `ate`, which WordNet lists as a goddess; most often `row` itself.

        A participle that is listed is a word of its own, except in running text.
        """
        usage = self._vocabulary.usage
        if usage is None or not self.is_english:
            return row
        form = word.lower()
        endings = ("s", "men", "ed", "ing") if in_text else ("s", "men")
        irregular = () if form.endswith(("er", "est", "ing")) else self._irregular.get(form, ())
        if not (form.endswith(endings) or irregular) or form in self._irregular.get(form, ()):
            return row
        if not (own := sense_count(usage, row)) or (word != form and word in self._acronyms):
            return row
        best, most = row, (ODDS_IN_TEXT if in_text else ODDS) * own
        for lemma, parts in self.lemmas(word).items():
            for other in self._listed(lemma):
                if (count := sense_count(usage, other, parts)) > most:
                    best, most = other, count
        return best

    def lemmas(self, word: str) -> dict[str, str]:
        """What the word may be a form of, each with its possible parts of speech."""
        if self._is_plain_english:
            return english.possible_lemmas(word.lower(), self._irregular)
        form, found = fold(word), dict[str, str]()
        prefix, colon, rest = form.partition(":")  # as in `pt:casas`
        stated = bool(colon) and self._has_prefixes and len(prefix) in (2, 3)
        for language in [prefix] if stated else self._vocabulary.languages or ["en"]:
            bare = rest if stated else form
            if language == "en":
                lemmas = english.possible_lemmas(bare, self._irregular)
            else:
                lemmas = dict.fromkeys(filter(None, [dictionary_lemma(bare, language)]), "nvar")
            starts = [f"{language}:"] * self._has_prefixes + [""] * (not stated)
            found |= {start + lemma: parts for start in starts for lemma, parts in lemmas.items()}
        return found

    def segments(self, run: str) -> list[int]:
        """The listed words of a run in a script without spaces, by forward maximum matching."""
        rows, start = [], 0
        while start < len(run):
            parts = (run[start : start + size] for size in range(_LONGEST_PART, 0, -1))
            part = next((each for each in parts if each in self._exact), "")
            rows += [self._exact[part]] if part else []
            start += len(part) or 1
        return rows

    def _lemma_rows(self, word: str, find: Callable[[str], Sequence[int]]) -> Sequence[int]:
        best: Sequence[int] = ()
        most = 0.0
        for lemma, parts in self.lemmas(word).items():
            if (rows := find(lemma)) and (count := self._count(word, rows[0], parts)) > most:
                best, most = rows, count
        return best

    def _listed(self, word: str) -> Sequence[int]:
        row = self._exact.get(word)
        return () if row is None else (row,)

    def _count(self, word: str, row: int, parts: str) -> float:
        """How common the lemma is in those parts of speech; zero if `word` is no form of it.

        Where its parts of speech are unknown, a dictionary must rule out `corn` for `corner`.
        """
        usage = self._vocabulary.usage
        if usage is not None and sense_count(usage, row) > sense_count(usage, row, ""):
            return sense_count(usage, row, parts)
        if self.is_english and dictionary_lemma(word.lower(), "en") == word.lower():
            return 0
        return 0.5 if usage is None else 0.5 + sense_count(usage, row)

    def _spelled(self, word: str) -> Sequence[int]:
        """Hyphens and the key's spaces are free, and diacritics may be left out.

        English also drops the diacritics of loan words. Elsewhere that would give another word.
        """
        vocabulary = self._vocabulary
        if rows := self._listed(word):
            return rows
        if not (names := self._named(folding.unaccented(word))):
            return ()
        if rows := vocabulary.candidates(word):
            return rows
        spaces = fold(word).count(" ")  # `a part` is not `apart`
        names = [name for name in names if folding.unhyphenated(name[0]).count(" ") >= spaces]
        typed = folding.closed_up(word)
        names = (
            [name for name in names if folding.closed_up(name[0]) == typed]
            or [name for name in names if folding.only_lacks_accents(word, name[0])]
            or [name for name in names if self.is_english and name[0].isascii()]
        )
        best = min((rank for _, _, rank in names), default=0)
        rows = sorted({row for _, row, rank in names if rank == best})
        return rows[:1] if best < 0 else rows  # of keys the earliest, which is the commonest

    def _named(self, letters: str) -> list[tuple[str, int, int]]:
        """The text, row and rank of each key and alias with those letters. A key's rank is -1."""
        (hashes, order), code = self._by_letters, hash(letters)
        keys, aliases, at = self._vocabulary.keys, self._vocabulary.names, bisect_left(hashes, code)
        names = []
        while at < len(hashes) and hashes[at] == code:
            number, at = order[at], at + 1
            names.append(
                (keys[number], number, -1) if number < len(keys) else aliases[number - len(keys)]
            )
        return names

    @cached_property
    def _by_letters(self) -> tuple[Sequence[int], Sequence[int]]:
        """The sorted hashes of the unaccented keys and aliases, and whose each is."""
        texts = [*self._vocabulary.keys, *(alias.text for alias in self._vocabulary.names)]
        spellings = folding.respelled(folding.unaccented, texts) or texts
        hashes = np.fromiter(map(hash, spellings), np.int64, len(texts))
        order = np.argsort(hashes)
        return array("q", hashes[order].tobytes()), array("q", order.tobytes())

    @cached_property
    def _is_plain_english(self) -> bool:
        return self._vocabulary.languages in ((), ("en",)) and not self._has_prefixes

    @cached_property
    def _has_prefixes(self) -> bool:
        """Whether this is a space of several languages, with keys such as `pt:casa`."""
        return any(map(folding.LANGUAGE_PREFIX.match, self._vocabulary.keys[:20]))

    @cached_property
    def _acronyms(self) -> set[str]:
        return {alias.text for alias in self._vocabulary.aliases if alias.text.isupper()}

    @cached_property
    def _irregular(self) -> english.Irregular:
        return self._vocabulary.inflections or english.irregular_forms()
