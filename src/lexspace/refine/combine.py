"""`combine`: several sets of vectors as one space, over the union of their words."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from lexspace.core.provenance import Provenance, Step
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Match
from lexspace.io.vectors import VectorSource, load_vectors, named_sources
from lexspace.io.vectors.names import numbered
from lexspace.refine.fuse import fuse
from lexspace.refine.union import unite
from lexspace.runtime.arrays import Bools
from lexspace.runtime.errors import InputError, OptionError, check_choice, check_whole
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import note
from lexspace.runtime.threads import limit_threads


def combine(
    *vectors: VectorSource,
    dim: int = 300,
    weights: Sequence[float] | None = None,
    match: Match = "loose",
    threads: int | None = None,
) -> Vectors:
    """Put each word's unit vectors side by side, and reduce them to `dim` dimensions.

    Where a source lacks a word, its part is predicted from the sources that have it, by linear
    maps fitted on the words they share. The first source's keys come first, in order. `weights`
    says how much each source counts in a cosine; by default equally, but one that is itself a
    combination counts as the spaces in it.

    >>> text = Vectors(["cat", "dog", "bus"], [[1, 0], [0.9, 0.1], [0, 1]])
    >>> graph = Vectors(["cat", "bus", "tram"], [[0, 1], [1, 0], [0.9, 0.1]])
    >>> both = combine(text, graph)
    >>> both.similarity("tram", "bus") > 0.9 > both.similarity("tram", "dog")
    True
    """
    check_whole("dim", dim, 1)
    check_choice("match", match, get_args(Match))
    _check_weights(weights, len(vectors))
    with limit_threads(threads):
        named = named_sources(vectors)
        sources = [load_vectors(source) for source in named.values()]
        spaces = [_spaces_in(source) for source in sources]
        shares = np.array(spaces if weights is None else weights, float)
        vocabulary, rows = unite([source.vocabulary for source in sources], match)
        for source, found in zip(sources, rows, strict=True):  # a zero vector says nothing
            found[source.lengths[found] == 0] = UNKNOWN
        knows = rows != UNKNOWN
        names = numbered([_name(*each) for each in named.items()])
        _check_overlap(names, sources, knows)
        _note_thin_overlap(names, sources, knows)
        if dim > (most := min(sum(source.dim for source in sources), len(vocabulary))):
            note(f"The sources span only {most:,} dimensions, so the result has {most:,}.")
            dim = most
        require_memory(4 * len(vocabulary) * dim, "Combining", "lower --dim, or use --limit")
        matrix = fuse([source.matrix for source in sources], rows, shares, dim)
    shared = int((knows.sum(axis=0) > 1).sum())
    note(f"Of {len(vocabulary):,} words, more than one source knows {shared:,}.")
    history = Provenance(steps=tuple(s for source in sources for s in source.provenance.steps))
    options = {"dim": dim, "weights": shares.tolist(), "match": match}
    findings = {"words": knows.sum(axis=1).tolist(), "shared": shared, "spaces": sum(spaces)}
    step = Step("combine", options, findings)
    credited = (each for source in sources for each in source.provenance.sources)
    return Vectors(vocabulary, matrix, history.then(step, credited))


def _check_weights(weights: Sequence[float] | None, count: int) -> None:
    if count < 2:
        raise OptionError("give at least two sets of vectors to combine")
    if weights is not None and (len(weights) != count or not all(0 < w < np.inf for w in weights)):
        raise OptionError(f"weights must be {count} positive numbers, one a source, not {weights}")


def _name(name: str, source: VectorSource) -> str:
    """Vectors that come from no file go by what they were made from."""
    credited = source.provenance.sources if isinstance(source, Vectors) else ()
    return " + ".join(each.name for each in credited) or name


def _spaces_in(vectors: Vectors) -> int:
    steps = reversed(vectors.provenance.steps)
    return next((int(s.findings["spaces"]) for s in steps if s.operation == "combine"), 1)


def _check_overlap(names: Sequence[str], sources: Sequence[Vectors], knows: Bools) -> None:
    """Every source must be tied to the first by shared words, directly or through others."""
    tied = np.arange(len(sources)) == 0
    for _ in sources:
        tied |= (knows & knows[tied].any(axis=0)).any(axis=1)
    if not tied.all():
        stray = int(tied.argmin())
        ours, theirs = (", ".join(map(repr, sources[s].keys[:4])) for s in (stray, 0))
        raise InputError(
            f"{names[stray]} shares no word with {names[0]}, so nothing relates their spaces. "
            f"It has {ours}; {names[0]} has {theirs}"
        )


def _note_thin_overlap(names: Sequence[str], sources: Sequence[Vectors], knows: Bools) -> None:
    is_shared = knows.sum(axis=0) > 1
    for name, source, known in zip(names, sources, knows, strict=True):
        shared = int((known & is_shared).sum())
        if shared < min(source.dim, known.sum()):
            note(
                f"{name} shares only {counted(shared, 'words')} with the rest, fewer than its "
                f"{source.dim:,} dimensions, so its other words are not placed reliably."
            )
