"""The little that we know of English: its function words and its inflections."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files

Irregular = Mapping[str, Sequence[str]]  # a form, and its lemmas

WORDNET_ZIP = files("lexspace") / "data" / "wordnet-3.0.zip"
# An ending, what replaces it, and the parts of speech that take it: noun, verb, adjective.
_ENDINGS = (
    ("ies", "y", "nv"), ("s", "", "nv"), ("es", "", "nv"), ("men", "man", "n"),
    ("ied", "y", "v"), ("ed", "e", "v"), ("ed", "", "v"), ("ing", "e", "v"), ("ing", "", "v"),
    ("ier", "y", "a"), ("iest", "y", "a"), ("er", "e", "a"), ("er", "", "a"),
    ("est", "e", "a"), ("est", "", "a"),
)  # fmt: skip
_BY_LAST_LETTER = {last: [e for e in _ENDINGS if e[0][-1] == last] for last in "sndgrt"}
_TAKES_ES = ("s", "x", "z", "ch", "sh", "o")
_NEGATION = re.compile("n['\u2019]t\\b")

# Left out of glosses. WordNet lists many of them, but as inch, arsenic or the WHO.
FUNCTION_WORDS = frozenset(
    """
    a an the of or and in to that with for by as is are was were be been being on from at it its
    which who whom whose having has have had not no he she his her they them their we us our you
    your i me my him this these those s t e g etc but if than so into some any such especially
    usually something someone one can may will would do does did used there when where what
    """.split()  # noqa: SIM905
)
_DETERMINERS = frozenset({"a", "an", "the", "my", "your", "his", "its", "our", "their", "every"})
_PREPOSITIONS = frozenset({"of", "in", "on", "at", "for", "with", "from", "by", "into", "no"})
_OBJECTS = frozenset({"me", "him", "her", "us", "them"})
_BEFORE_VERBS = frozenset(
    "to i you he she we they who will would can could may might must shall should not".split()  # noqa: SIM905
)


def possible_lemmas(form: str, irregular: Irregular) -> dict[str, str]:
    """What `form` may be an inflection of, likeliest first, each with its parts of speech.

    The caller keeps those it knows. A list of irregular forms has the doubled consonants, as in
    `running`, so they are undone only without one: `writting` is no form of `writ`.

    >>> possible_lemmas("dogs", {})
    {'dog': 'nv'}
    >>> possible_lemmas("ran", {"ran": ["run"]})
    {'run': 'v'}
    """
    lemmas = {lemma: _irregular_parts(form, lemma) for lemma in irregular.get(form, ())}
    for ending, replacement, parts in _BY_LAST_LETTER.get(form[-1:], ()):
        stem = form.removesuffix(ending)
        if stem == form or len(stem + replacement) < 2 or form.endswith("ss"):
            continue
        if ending != "es" or stem.endswith(_TAKES_ES):
            known = lemmas.get(stem + replacement, "")
            lemmas[stem + replacement] = "".join(dict.fromkeys(known + parts))
        is_doubled = ending != "s" and not replacement and len(stem) > 3 and stem[-1] == stem[-2]
        if is_doubled and not irregular:
            lemmas.setdefault(stem[:-1], parts)
    return lemmas


def without_contractions(text: str) -> str:
    """Lower-case text with `not` for `n't`, which would leave `don` and `won` as words."""
    if "'t" not in text and "\u2019t" not in text:
        return text
    return _NEGATION.sub(" not", text).replace(" ca not", " can not").replace(" wo not", " not")


def parse_irregular(lines: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The lines of WordNet's `.exc` files: a form, then its lemmas."""
    forms: dict[str, tuple[str, ...]] = {}
    for line in lines:
        if line[:1].strip():
            form, *lemmas = (word.replace("_", " ") for word in line.split())
            forms[form] = tuple(dict.fromkeys([*forms.get(form, ()), *lemmas]))
    return forms


@cache
def irregular_forms() -> Irregular:
    """Those of the bundled WordNet, for vocabularies that bring none."""
    forms: dict[str, Sequence[str]] = {}
    for listed in _irregular_by_part().values():
        for form, lemmas in listed.items():
            forms[form] = tuple(dict.fromkeys([*forms.get(form, ()), *lemmas]))
    return forms


def _irregular_parts(form: str, lemma: str) -> str:
    """Those in which the bundled WordNet lists the form, or else all: `flew` is no noun."""
    listed = (part for part, forms in _irregular_by_part().items() if lemma in forms.get(form, ()))
    return "".join(listed) or "nvar"


@cache
def _irregular_by_part() -> dict[str, Irregular]:
    import zipfile

    names = {"a": "adj.exc", "r": "adv.exc", "n": "noun.exc", "v": "verb.exc"}
    with WORDNET_ZIP.open("rb") as stream, zipfile.ZipFile(stream) as archive:
        return {
            part: parse_irregular(archive.read(name).decode().splitlines())
            for part, name in names.items()
        }


def likely_parts(before: str, after: str) -> str:
    """The parts of speech that the words on either side suggest, if they suggest any.

    >>> likely_parts("the", "of"), likely_parts("to", "the"), likely_parts("red", "")
    ('na', 'v', '')
    """
    if before in _DETERMINERS or before in _PREPOSITIONS:
        return "na"
    if before in _BEFORE_VERBS:
        return "v" if before == "to" else "vr"
    return "v" if after in _DETERMINERS or after in _OBJECTS else ""
