"""Regular English inflection, undone. Irregular forms come from a lexicon's own lists."""

from collections.abc import Mapping, Sequence

_ENDINGS = (
    ("ies", "y"), ("s", ""), ("es", ""), ("men", "man"),
    ("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
    ("ier", "y"), ("iest", "y"), ("er", "e"), ("er", ""), ("est", "e"), ("est", ""),
)  # fmt: skip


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
