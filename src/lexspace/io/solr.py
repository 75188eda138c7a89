"""Writing a Solr synonym file."""

import re
from collections.abc import Mapping, Sequence

from lexspace.io.output import open_output
from lexspace.runtime.aliases import PathName

_WARNING = (
    "# Terms with a cosine are guesses. Review them: opposites and sister terms are near too.\n"
)


def write_synonyms(near: Mapping[str, Sequence[tuple[str, float | None]]], path: PathName) -> None:
    """Write `word => word, synonym, ...` rules. A comment gives the cosines of those that have one.

    The rules run one way, because a synonym may have other senses.
    """
    with open_output(path) as stream:
        if any(cosine is not None for each in near.values() for _, cosine in each):
            stream.write(_WARNING.encode())
        for word, neighbors in near.items():
            own = _term(word)
            terms: dict[str, float | None] = {}
            for name, cosine in neighbors:
                if (term := _term(name)) not in ("", own):
                    terms.setdefault(term, cosine)
            if own and terms:
                cosines = [f"{term} {c:.2f}" for term, c in terms.items() if c is not None]
                comment = f"\n# {', '.join(cosines)}\n" * bool(cosines)
                stream.write(f"{comment}{own} => {', '.join([own, *terms])}\n".encode())


def _term(text: str) -> str:
    r"""A phrase on one line, with a backslash before each character that Solr's parser acts on.

    >>> print(_term("1,2-diol"), _term("ice_cream"))
    1\,2-diol ice cream
    """
    return re.sub(r"[\\,=#]", r"\\\g<0>", " ".join(text.replace("_", " ").split()))
