"""Running text as sentences of words, which keep their case."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lexspace.text.folding import UNSPACED, normal_form
from lexspace.text.tokens import split_words

_SENTENCE_END = re.compile(r"(?<=[.!?\u0964\u061f])\s+|(?<=[\u3002\uff01\uff1f])|\n\s*\n")
_CLITIC = re.compile(r"(?i)(?<=\w)['\u2019](?:s|d|m|re|ve|ll)\b")
_NEGATED = re.compile(r"(?i)\b\w+n['\u2019]t\b")


class Token(NamedTuple):
    """A word of a text. A tagged corpus also gives the other fields; `part` is one of `nvar`."""

    text: str
    lemma: str = ""
    part: str = ""
    id: str = ""


Document = list[list[Token]]  # sentences


def split_sentences(text: str, is_english: bool) -> Document:
    """English loses its clitics, so that `won't` is not `won`, and `we'll` leaves no `ll`.

    >>> [[token.text for token in each] for each in split_sentences("I won't. Tom's in!", True)]
    [['I', 'not'], ['Tom', 'in']]
    """
    text = normal_form(text)
    if is_english:
        text = _CLITIC.sub("", _NEGATED.sub("not", text))
    sentences = (split_words(each) for each in _SENTENCE_END.split(text))
    return [list(map(Token, words)) for words in sentences if words]


def word_spans(text: str, words: Sequence[str]) -> list[tuple[int, int]]:
    """Where the words and phrases, as `split_sentences` gave them, stand in turn in the text.

    >>> word_spans("Ice-cream, iced", ["Ice cream", "iced"])
    [(0, 9), (11, 15)]
    """
    spans, done = [], 0
    for word in words:
        pattern = r"(?:['\u2019]\w+)?[\W_]+".join(map(re.escape, word.split()))
        pattern = pattern if UNSPACED.search(word) else rf"(?<![^\W_]){pattern}(?![^\W_])"
        found = re.compile(pattern).search(text, done)
        spans.append(found.span() if found else (done, done))
        done = spans[-1][1]
    return spans
