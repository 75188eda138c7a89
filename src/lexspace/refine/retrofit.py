"""Retrofitting: pull the vectors of related words together, and push opposites apart."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from lexspace.core.lexicon import Lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.core.options import fill
from lexspace.core.provenance import Step
from lexspace.core.relations import Kind, is_unstated
from lexspace.core.vectors import Vectors
from lexspace.graph.select import choose_relations
from lexspace.linalg.rows import unit_rows
from lexspace.refine.forms import inflected_forms, listed_forms, move_forms
from lexspace.refine.join import check_shares_words, join
from lexspace.refine.missing import find_missing, with_keys
from lexspace.refine.options import REPELLING, RETROFIT_PRESETS, Retrofitting
from lexspace.refine.rescale import BLOCK_ROWS, rescale
from lexspace.refine.solve import Rows, solve
from lexspace.refine.system import build_system
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import counted, option, some_of
from lexspace.runtime.progress import note
from lexspace.runtime.threads import blocks, in_background

# With repulsion the aim is similarity, which these links blur.
_NOT_SIMILARITY = {Kind.BROADER, Kind.NARROWER, Kind.PART, Kind.WHOLE, Kind.TOPIC, Kind.USAGE}
_SUGGESTED = 10  # relations in a suggested option


def retrofit_vectors(
    vectors: Vectors,
    parts: Sequence[Lexicon],
    given: Retrofitting,
    forms: tuple[list[str], list[str]] | None = None,
) -> Vectors:
    """See `lexspace.retrofit`. An option that is not given takes the preset's value."""
    lexicon = merge_lexicons(parts)
    defaults = REPELLING if given["repel"] else {}
    options = fill(Retrofitting, {**defaults, **RETROFIT_PRESETS[given["preset"]], **given})
    _check_relations(parts, options["repel"])
    _check_known(lexicon, options["relations"])
    if options["repel"] and all(name.startswith("-") for name in options["relations"]):
        kinds = dict.fromkeys(r.kind for r in lexicon.relations if r.kind in _NOT_SIMILARITY)
        options["relations"] = [*options["relations"], *(f"-{kind}" for kind in kinds)]
    require_memory(
        vectors.matrix.nbytes * 1.2, "Retrofitting", f"read fewer with {option('limit')}"
    )
    vocabulary, lengths, match = vectors.vocabulary, vectors.lengths, options["match"]
    matrix = np.empty_like(vectors.matrix)

    def normalise(part: slice) -> None:
        np.divide(
            vectors.matrix[part], np.where(lengths[part], lengths[part], 1)[:, None], matrix[part]
        )

    with in_background(normalise, blocks(len(matrix), 16 * BLOCK_ROWS)):
        for part in parts if len(parts) > 1 else ():
            check_shares_words(part, vocabulary, lengths > 0, match)
        joined = join(lexicon, vocabulary, lengths > 0, match)
        system = build_system(joined.lexicon, len(joined.rows), options)
    if not system.known:
        raise InputError(
            f"{lexicon.name} shares {counted(len(joined.rows), 'words')} with the vectors, but "
            "links no two of them by an attracting relation: see `lexspace inspect`"
        )
    rows = joined.rows[system.nodes[: system.known]]
    places = find_missing(joined, system, vocabulary, match) if options["add_missing"] else {}
    extra = np.empty((len(places), vectors.dim), np.float32)
    moving = Rows(matrix, rows, slice(system.known))
    missing = Rows(extra, np.arange(len(places)), np.array(list(places.values()), np.int64))
    solve(system, moving, [moving, missing], options["sweeps"], options["tolerance"])
    if options["scale"] == "keep":
        rescale(matrix, vectors, rows, np.diff(system.links.indptr))
        extra = unit_rows(extra) * np.median(lengths[rows])
    added = list(compress(places, is_reached := np.asarray(extra.any(axis=1))))
    matrix = np.concatenate([matrix, extra[is_reached]]) if added else matrix
    findings = {"matched": len(joined.rows), "moved": len(rows), "added": len(added)}
    if forms is not None:
        listed = listed_forms(forms, vectors, rows, match)
        findings["forms"] = move_forms(listed, vectors.matrix, matrix)
    elif options["inflections"] and match != "exact":
        words = vocabulary.in_languages(lexicon.word_languages)
        found = inflected_forms(words, vectors.matrix, rows, lexicon.vocabulary)
        findings |= {"forms": move_forms(found, vectors.matrix, matrix)} if len(found.rows) else {}
    _report(findings, len(vectors))
    unused = ["tolerance"] * bool(options["sweeps"]) + ["repel_weight"] * (not options["repel"])
    step = Step("retrofit", {**options, **dict.fromkeys(unused)}, findings)
    keys = with_keys(vocabulary, added, lexicon)
    return Vectors(keys, matrix, vectors.provenance.then(step, lexicon.sources))


def _check_relations(lexicons: Sequence[Lexicon], repel: bool) -> None:
    for lexicon in lexicons:
        if any(is_unstated(relation) and not relation.as_given for relation in lexicon.relations):
            raise InputError(
                f"{lexicon.name} does not say what its pairs are, and they may be opposites: "
                f"add {option('relation', 'synonym')}, or related or antonym"
            )
    kinds = {relation.kind for lexicon in lexicons for relation in lexicon.relations}
    if repel and Kind.ANTONYM not in kinds:
        raise OptionError(
            f"{option('repel', True)} needs antonyms: add a lexicon such as ppdb-antonyms"
        )
    if not repel and kinds == {Kind.ANTONYM}:
        raise OptionError(
            f"the lexicon holds only antonyms: add {option('repel', True)} to push them apart"
        )


def _check_known(lexicon: Lexicon, wanted: Sequence[str]) -> None:
    """Ask about each relation of unknown meaning that `wanted` neither names nor leaves out."""
    named = {name.strip().lower() for name in wanted}
    used = choose_relations(lexicon, wanted) if wanted else lexicon.relations
    unknown = sorted({r.name for r in used if r.guessed and r.name.lower() not in named})
    if unknown and "all" not in named:
        known = sorted({r.kind for r in used if r.kind.attracts and not r.guessed})
        without = option("relations", ",".join(f"-{name}" for name in unknown[:_SUGGESTED]))
        along = option("relations", ",".join([*known, *unknown[:_SUGGESTED]]))
        raise InputError(
            f"{lexicon.name} has relations that we do not know, and they may join opposites: "
            f"{some_of(unknown)}. Leave them out with {without}, or name all that should "
            f"attract, as in {along}"
        )


def _report(findings: dict[str, int], total: int) -> None:
    extras = []
    if "forms" in findings:
        extras.append(f"{counted(findings['forms'], 'forms')} moved with their lemmas")
    extras += [f"{counted(findings['added'], 'keys')} added"] if findings["added"] else []
    note(
        f"Of {counted(total, 'keys')}, {findings['matched']:,} matched the lexicon and "
        f"{findings['moved']:,} moved{''.join(f'; {extra}' for extra in extras)}."
    )
