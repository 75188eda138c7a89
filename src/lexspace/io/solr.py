"""Neighbours as a Solr synonym file."""

import re
from collections.abc import Mapping, Sequence

from lexspace.io.output import open_output
from lexspace.runtime.aliases import PathName

_HEADER = "# Suggested by cosine. Review before use: opposites and sister terms are near too.\n"


def write_synonyms(near: Mapping[str, Sequence[tuple[str, float]]], path: PathName) -> None:
    """Write `word => word, neighbour, ...` rules, each under a comment with its cosines.

    The rules run one way, because a word need not be among its neighbours' neighbours.
    """
    with open_output(path) as stream:
        stream.write(_HEADER.encode())
        for word, neighbors in near.items():
            own = _term(word)
            terms: dict[str, float] = {}
            for name, cosine in neighbors:
                if (term := _term(name)) not in ("", own):
                    terms.setdefault(term, cosine)
            if own and terms:
                cosines = ", ".join(f"{cosine:.2f}" for cosine in terms.values())
                stream.write(f"\n# {cosines}\n{own} => {', '.join([own, *terms])}\n".encode())


def _term(text: str) -> str:
    r"""A phrase on one line, with a backslash before each character that Solr's parser acts on.

    >>> print(_term("1,2-diol"), _term("ice_cream"))
    1\,2-diol ice cream
    """
    return re.sub(r"[\\,=#]", r"\\\g<0>", " ".join(text.replace("_", " ").split()))
