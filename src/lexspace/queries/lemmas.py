"""From an English inflected form to its lemma, for the queries that allow it."""

from collections.abc import Callable, Mapping, Sequence

from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.text.english import possible_lemmas
from lexspace.text.folding import Match, fold

# Gives irregular forms with their lemmas. Called only for a vocabulary that has none of its own.
IrregularForms = Callable[[], Mapping[str, Sequence[str]]]
_ENGLISH = "en:"  # how English keys begin in a space of several languages


def find_with_lemma(
    vocabulary: Vocabulary, word: str, irregular: IrregularForms, match: Match = "loose"
) -> tuple[int, str | None]:
    """The row of `word`, or else of its lemma with a sentence that says so, or else UNKNOWN.

    >>> find_with_lemma(Vocabulary(["run"]), "ran", lambda: {"ran": ["run"]})
    (0, "'ran' is not in the vocabulary; showing 'run'.")
    """
    rows = vocabulary.candidates(word, match)
    if rows or match == "exact" or vocabulary.why_retired(word):
        return (rows[0] if len(rows) == 1 else UNKNOWN), None
    forms = vocabulary.inflections or irregular()
    for lemma in possible_lemmas(fold(word).removeprefix(_ENGLISH), forms):
        for spelling in (_ENGLISH + lemma, lemma):
            if (row := vocabulary.find(spelling)) != UNKNOWN:
                return row, f"{word!r} is not in the vocabulary; showing {spelling!r}."
    return UNKNOWN, None
