"""Lending English WordNet's relations to wordnets that have none, and checking that it fits."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from lexspace.core.lexicon import Lexicon, Node
from lexspace.core.merge import merge_lexicons
from lexspace.runtime.errors import InputError

_OFFSET = re.compile(r"(\d{8})-([nvasr])$")


def offset_of(identifier: str) -> str | None:
    """WordNet's name for the synset, if the identifier ends in one. A satellite is an `a`.

    >>> offset_of("omw-pt-00003553-s")
    '00003553-a'
    """
    found = _OFFSET.search(identifier)
    return f"{found[1]}-{found[2].replace('s', 'a')}" if found else None


def interlingual_index(wordnet: Lexicon) -> dict[str, str]:
    """WordNet 3.0's synsets by ILI, which numbers adjectives, adverbs, verbs and nouns in turn."""
    ordered = sorted(wordnet.concepts, key=lambda name: ("arvn".index(name[-1]), name))
    return {f"i{number}": name for number, name in enumerate(ordered, 1)}


def with_english(lexicon: Lexicon, wordnet: Lexicon) -> Lexicon:
    """Add all of WordNet, with its words as bridges: paths use them, but they get no vector."""
    is_word = wordnet.node_types == Node.WORD
    bridges = np.where(is_word, Node.BRIDGE, wordnet.node_types).astype(np.uint8)
    merged = merge_lexicons([replace(wordnet, node_types=bridges), lexicon])
    notes = (*lexicon.report.notes, "borrows the relations and glosses of English WordNet 3.0")
    sources = (*lexicon.sources, *wordnet.sources)
    return replace(merged, sources=sources, report=replace(lexicon.report, notes=notes))


def offsets_fit(unknown: int, total: int) -> bool:
    """A few stray synsets are slips; another release differs in far more than one in twenty."""
    return unknown <= max(2, total // 20)


def offsets_error(unknown: int, total: int, name: object) -> InputError:
    return InputError(
        f"{name}: {unknown:,} of its {total:,} synsets are not in Princeton's WordNet 3.0, whose "
        "relations it must borrow. It was made for another release: map its offsets to 3.0"
    )


def check_offsets_agree(lexicons: Sequence[Lexicon]) -> None:
    """Refuse wordnets that number their synsets differently, since they would join wrongly."""
    if sum(bool(np.any(each.node_types == Node.CONCEPT)) for each in lexicons) < 2:
        return
    numbered = [(each.name, set(filter(_OFFSET.fullmatch, each.concepts))) for each in lexicons]
    for (first, ours), (second, theirs) in combinations(numbered, 2):
        if differing := min(len(ours - theirs), len(theirs - ours)):
            raise InputError(
                f"{first} and {second} number their synsets differently ({differing:,} offsets "
                "do not match), so they cannot be joined. Debian's wordnet-base and later "
                "releases are not numbered as Princeton's 3.0 is: use the bundled `wordnet`"
            )
