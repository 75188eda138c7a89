"""The little that we know of English: its function words and its regular inflections."""

from collections.abc import Mapping, Sequence

_ENDINGS = (
    ("ies", "y"), ("s", ""), ("es", ""), ("men", "man"),
    ("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
    ("ier", "y"), ("iest", "y"), ("er", "e"), ("er", ""), ("est", "e"), ("est", ""),
)  # fmt: skip

# Left out of glosses. WordNet lists many of them, but as inch, arsenic or the WHO.
FUNCTION_WORDS = frozenset(
    """
    a an the of or and in to that with for by as is are was were be been being on from at it its
    which who whom whose having has have had not no he she his her they them their we us our you
    your i me my him this these those s t e g etc but if than so into some any such especially
    usually something someone one can may will would do does did used there when where what
    """.split()  # noqa: SIM905
)


def possible_lemmas(form: str, irregular: Mapping[str, Sequence[str]]) -> list[str]:
    """What `form` may be an inflection of, likeliest first. The caller keeps those it knows.

    >>> possible_lemmas("dogs", {})
    ['dog']
    >>> possible_lemmas("ran", {"ran": ["run"]})
    ['run']
    """
    lemmas = list(irregular.get(form, ()))
    for ending, replacement in _ENDINGS:
        stem = form.removesuffix(ending)
        if stem != form and len(stem + replacement) > 1 and not form.endswith("ss"):
            lemmas.append(stem + replacement)
            if ending != "s" and not replacement and len(stem) > 3 and stem[-1] == stem[-2]:
                lemmas.append(stem[:-1])
    return lemmas
