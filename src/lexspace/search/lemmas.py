"""From an English inflected form to its lemma, for the queries that allow it."""

from collections.abc import Mapping, Sequence

from lexspace.core.vocabulary import UNKNOWN, Match, Vocabulary
from lexspace.text.english import possible_lemmas
from lexspace.text.folding import fold

_ENGLISH = "en:"  # how English keys begin in a space of several languages


def find_with_lemma(
    vocabulary: Vocabulary, word: str, match: Match = "loose"
) -> tuple[int, str | None]:
    """The row of `word`, or else of its lemma with a sentence that says so, or else UNKNOWN.

    >>> find_with_lemma(Vocabulary(["run"]), "ran")
    (0, "'ran' is not in the vocabulary; showing 'run'.")
    """
    rows = vocabulary.candidates(word, match)
    if rows or match == "exact" or fold(word) in map(fold, vocabulary.retired):
        return (rows[0] if len(rows) == 1 else UNKNOWN), None
    for lemma in possible_lemmas(fold(word).removeprefix(_ENGLISH), _irregular(vocabulary)):
        for spelling in (_ENGLISH + lemma, lemma):
            if (row := vocabulary.find(spelling)) != UNKNOWN:
                return row, f"{word!r} is not in the vocabulary; showing {spelling!r}."
    return UNKNOWN, None


def _irregular(vocabulary: Vocabulary) -> Mapping[str, Sequence[str]]:
    if vocabulary.inflections:
        return vocabulary.inflections
    from lexspace.io.lexicons.wordnet import bundled_inflections

    return bundled_inflections()
