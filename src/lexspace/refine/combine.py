"""Several sets of vectors as one space, over the union of their words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lexspace.core.entries import Entries
from lexspace.core.options import fill
from lexspace.core.provenance import Provenance, Step
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.refine.fuse import Fusion, Matrix
from lexspace.refine.options import Combining
from lexspace.refine.union import unite
from lexspace.refine.variants import Variants
from lexspace.runtime.arrays import Bools
from lexspace.runtime.errors import InputError
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import counted, option, some_of
from lexspace.runtime.progress import note, track


def combine_vectors(named: Mapping[str, Vectors], options: Combining) -> Vectors:
    """See `lexspace.combine`. The names are for messages."""
    names, sources, dim = list(named), list(named.values()), options["dim"]
    spaces = [_spaces_in(source) for source in sources]
    shares = np.array(options["weights"] or spaces, float)
    vocabulary, rows = unite([source.vocabulary for source in sources], options["match"])
    for source, found in zip(sources, rows, strict=True):  # a zero vector counts as missing
        found[source.lengths[found] == 0] = UNKNOWN
    knows = rows != UNKNOWN
    _check_overlap(names, sources, knows)
    _note_thin_overlap(names, sources, knows)
    if dim > (most := min(sum(source.dim for source in sources), len(vocabulary))):
        note(f"The sources span only {most:,} dimensions, so the result has {most:,}.")
        dim = most
    require_memory(
        4 * len(vocabulary) * dim, "Combining", f"lower {option('dim')}, or use {option('limit')}"
    )
    fusion = Fusion([source.matrix for source in sources], rows, shares, dim)
    with track("Combining"):
        matrix = fusion.apply(rows)
        variants = Variants(sources, vocabulary, rows, fusion, matrix)
        variants.keep_names()
        if options["inflections"]:
            variants.follow_lemmas()
        if entries := vocabulary.entries:
            vocabulary = replace(vocabulary, entries=_with_fused(entries, sources, fusion))
    shared = int((knows.sum(axis=0) > 1).sum())
    note(f"Of {len(vocabulary):,} words, more than one source knows {shared:,}.")
    history = Provenance(steps=tuple(s for source in sources for s in source.provenance.steps))
    findings = {"words": knows.sum(axis=1).tolist(), "shared": shared, "spaces": sum(spaces)}
    step = Step(
        "combine", {**fill(Combining, options), "dim": dim, "weights": shares.tolist()}, findings
    )
    credited = (each for source in sources for each in source.provenance.sources)
    return Vectors(vocabulary, matrix, history.then(step, credited))


def _with_fused(entries: Entries, sources: Sequence[Vectors], fusion: Fusion) -> Entries:
    """The entries, with their vectors from all sources carried into the one space."""
    rows, matrices = np.full((len(sources), len(entries.ids)), UNKNOWN), list[Matrix]()
    for source, found in zip(sources, rows, strict=True):
        own = source.vocabulary.entries
        matrices.append(own.vectors if own else source.matrix)
        if own and own.vectors.shape[1] == source.dim:
            found[:] = [own.by_id.get(id, UNKNOWN) for id in entries.ids]
            found[~np.asarray(own.vectors.any(axis=1))[found]] = UNKNOWN
    return entries.with_vectors(fusion.apply(rows, matrices) if (rows != UNKNOWN).any() else None)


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
        ours, theirs = (some_of(sources[s].keys[:4]) for s in (stray, 0))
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
