"""The last steps of the lookup: hyphens, diacritics and inflection."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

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


class Forms:
    """Finds the rows of words that a vocabulary does not list as they are typed."""

    def __init__(self, vocabulary: "Vocabulary") -> None:
        self._vocabulary = vocabulary
        self.is_english = "en" in vocabulary.languages or not vocabulary.languages

    def rows(self, word: str) -> Sequence[int]:
        """Another spelling of the word; or else its commonest lemma; or else none."""
        word = " ".join(word.split())
        if "I" in word and folding.TURKIC.issuperset(self._vocabulary.languages or ["en"]):
            word = folding.fold_turkic(word)
        if not word or self._vocabulary.why_retired(word):
            return ()
        if rows := self._spelled(word):
            return rows
        readings = [(self._count(r[0], parts), r) for parts, r in self._readings(word)]
        count, rows = max(readings, key=lambda each: each[0], default=(0, ()))
        return rows if count else ()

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
        counts = {r[0]: sense_count(usage, r[0], parts) for parts, r in self._readings(word)}
        best = max(counts, key=counts.__getitem__, default=row)
        return best if counts.get(best, 0) > (ODDS_IN_TEXT if in_text else ODDS) * own else row

    def lemmas(self, word: str) -> dict[str, str]:
        """What the word may be a form of, each with its possible parts of speech."""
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

    def _readings(self, word: str) -> Iterator[tuple[str, Sequence[int]]]:
        for lemma, parts in self.lemmas(word).items():
            if rows := self._spelled(lemma):
                yield parts, rows

    def _count(self, row: int, parts: str) -> float:
        """Zero only where the lemma is known not to have those parts of speech."""
        usage = self._vocabulary.usage
        return 0.5 if usage is None or not usage[row].any() else sense_count(usage, row, parts)

    def _spelled(self, word: str) -> Sequence[int]:
        """Hyphens and the key's spaces are free, and diacritics may be left out.

        English also drops the diacritics of loan words. Elsewhere that would give another word.
        """
        vocabulary = self._vocabulary
        if (row := vocabulary.exact_rows.get(word)) is not None:
            return (row,)
        letters = folding.unaccented(word)
        names = (
            [(letters, vocabulary.exact_rows[letters], -1)]
            if letters in vocabulary.exact_rows
            else []
        )
        names += self._by_letters.get(letters, ())
        if not names:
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

    @cached_property
    def _by_letters(self) -> dict[str, list[tuple[str, int, int]]]:
        """Aliases, and the keys that are not plain already: text, row and rank."""
        keys, aliases = self._vocabulary.keys, self._vocabulary.names
        index: dict[str, list[tuple[str, int, int]]] = {}
        for row, letters in enumerate(folding.respelled(folding.unaccented, keys)):
            if letters != keys[row]:
                index.setdefault(letters, []).append((keys[row], row, -1))
        texts = [alias.text for alias in aliases]
        spellings = list(folding.respelled(folding.unaccented, texts)) or texts
        for alias, letters in zip(aliases, spellings, strict=True):
            index.setdefault(letters, []).append(alias)
        return index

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
