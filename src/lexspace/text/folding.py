"""The spellings under which a word is matched, from the strictest to the loosest."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

Match = Literal["loose", "exact"]
QueryMatch = Literal["lemma", "loose", "exact"]

TURKIC = frozenset({"tr", "az"})  # languages whose capital I is that of the dotless i
DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"
HEBREW_OR_ARABIC = re.compile("[\u05d0-\u06d3\ufb1d-\ufb4f]")
IDENTIFIER = re.compile(
    r"^<?(?:https?://(?:purl\.obolibrary\.org/obo|identifiers\.org|bioregistry\.io)/|obo:)?"
    r"([a-z]\w{0,30})[_:]([a-z]{0,3}\d+)>?$",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
LANGUAGE_PREFIX = re.compile(r"/c/([a-z-]+)/|([a-z]{2,3}(?:-\w+)?):")
SENSE_NAME = re.compile(r"(.+)\.([nvasrx])\.(\d{1,3})")  # NLTK's, as in bank.n.02
SENSE_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:.*:\d*")  # WordNet's, as in bank%1:14:00::
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_HYPHENS = re.compile("[-\u2010-\u2014]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ß": "ss", "æ": "ae", "œ": "oe", DOTLESS_I: "i"}
# Hebrew points and accents, Arabic short vowels, and the tatweel that stretches a word.
_MARK = "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]"


def respelled(step: Callable[[str], str], keys: Sequence[str]) -> Iterable[str]:
    """`step` of every key, in one call on their joined text; nothing if it changes none."""
    joined = "\n".join(keys)
    changed = step(joined)
    if changed == joined:
        return ()
    lines = changed.split("\n")
    return lines if len(lines) == len(keys) else map(step, keys)


def as_written(text: str) -> str:
    return text


def normal_form(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def spaced(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("_", " ")


def fold(text: str) -> str:
    """Normal form, spaces and lower case."""
    # Not casefold(): it would join German "Maße" to "Masse". lower() gives "İ" a second dot.
    return unicodedata.normalize("NFC", text).replace("_", " ").lower().replace("i\u0307", "i")


def fold_turkic(text: str) -> str:
    return fold(normal_form(text).replace("I", DOTLESS_I))


def unhyphenated(text: str) -> str:
    """Folded, with spaces for hyphens and a straight apostrophe."""
    text = fold(text).replace("-", " ")
    return text if text.isascii() else _HYPHENS.sub(" ", text).replace("\u2019", "'")


def closed_up(text: str) -> str:
    """Folded, without hyphens or spaces."""
    return unhyphenated(text).replace(" ", "")


def unaccented(text: str) -> str:
    """`closed_up`, and without the diacritics of Latin, Greek and Cyrillic letters.

    >>> unaccented("Pão-de-ló")
    'paodelo'
    """
    text = closed_up(text)
    if text.isascii():
        return text
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    for letter, plain in _PLAIN_LETTERS.items():
        text = text.replace(letter, plain)
    return text


def only_lacks_accents(typed: str, full: str) -> bool:
    """Of two words with the same letters, whether `typed` has no diacritic that `full` lacks."""
    theirs = iter(unicodedata.normalize("NFD", closed_up(full)))
    ours = unicodedata.normalize("NFD", closed_up(typed))
    return ours == unaccented(typed) or all(each in theirs for each in ours)


def as_identifier(text: str) -> str:
    """One spelling for an ontology's ID. Other text stays as it is.

    >>> as_identifier("http://purl.obolibrary.org/obo/HP_0001250"), as_identifier("New_York")
    ('hp:0001250', 'New_York')
    """
    return IDENTIFIER.sub(lambda found: f"{found[1]}:{found[2]}".lower(), text)


def without_vowel_marks(text: str) -> str:
    return re.sub(_MARK, "", spaced(text))


def vowel_marks_agree(first: str, second: str) -> bool:
    """Whether, on each letter of one word, one spelling only leaves out marks of the other."""
    letters = (re.findall(f"(?s).{_MARK}*", spaced(text)) for text in (first, second))
    return all({*a} <= {*b} or {*b} <= {*a} for a, b in zip(*letters, strict=False))


def is_sense_name(text: str) -> bool:
    text = text.strip().lower()
    return bool(SENSE_NAME.fullmatch(text) or SENSE_KEY.fullmatch(text))


def split_language(key: str) -> tuple[str, str]:
    """The language that a key states, if any, and the rest.

    >>> split_language("pt:casa"), split_language("casa"), split_language("hp:0001250")
    (('pt', 'casa'), ('', 'casa'), ('', 'hp:0001250'))
    """
    prefix = None if IDENTIFIER.match(key) else LANGUAGE_PREFIX.match(key)
    return (prefix[1] or prefix[2], key[prefix.end() :]) if prefix else ("", key)
