"""Retrofitting: pull the vectors of related words together, and push opposites apart."""

from collections.abc import Sequence

import numpy as np

from lexspace.core.lexicon import Lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.core.options import fill
from lexspace.core.provenance import Step
from lexspace.core.relations import Kind, is_unstated
from lexspace.core.vectors import Vectors
from lexspace.graph.select import choose_relations
from lexspace.refine.forms import inflected_forms, listed_forms, move_forms
from lexspace.refine.join import check_shares_words, join
from lexspace.refine.missing import find_missing, with_keys
from lexspace.refine.options import REPELLING, RETROFIT_PRESETS, Retrofitting
from lexspace.refine.rescale import BLOCK_ROWS, even_out_shared_directions
from lexspace.refine.solve import solve
from lexspace.refine.system import System, build_system
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import counted, option, some_of
from lexspace.runtime.progress import note
from lexspace.runtime.threads import blocks, run_threads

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
    solution = _solution(vectors.matrix, lengths, rows, system, options)
    added = (
        find_missing(joined, system, solution, vocabulary, match) if options["add_missing"] else {}
    )
    matrix = _assemble(vectors.matrix, lengths, rows, solution, list(added.values()), options)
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
    keys = with_keys(vocabulary, list(added), lexicon)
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


def _solution(
    matrix: Floats, lengths: Floats, rows: Ints, system: System, options: Retrofitting
) -> Floats:
    """A vector for each node of the system, found from the originals at unit length."""
    values = np.zeros((len(system.nodes), matrix.shape[1]), np.float32)

    def load(part: slice) -> None:
        np.divide(matrix[rows[part]], lengths[rows[part], None], out=values[part])

    run_threads(load, blocks(len(rows), BLOCK_ROWS))
    solve(system, values, options["sweeps"], options["tolerance"])
    if options["scale"] == "keep":
        even_out_shared_directions(values, matrix, rows, np.diff(system.links.indptr))
    return values


def _assemble(
    matrix: Floats,
    lengths: Floats,
    rows: Ints,
    solution: Floats,
    added: list[int],
    options: Retrofitting,
) -> Floats:
    out = np.empty((len(matrix) + len(added), matrix.shape[1]), np.float32)
    is_unit = options["scale"] == "unit"
    is_moved = np.zeros(len(matrix), bool)
    is_moved[rows] = True

    def write(part: slice) -> None:
        still = part.start + np.flatnonzero(~is_moved[part] & (lengths[part] > 0))
        out[part][lengths[part] == 0] = 0
        out[still] = matrix[still] / lengths[still, None] if is_unit else matrix[still]
        moved = slice(*np.searchsorted(rows, [part.start, part.stop]))
        out[rows[moved]] = (
            solution[moved] if is_unit else solution[moved] * lengths[rows[moved], None]
        )

    run_threads(write, blocks(len(matrix), BLOCK_ROWS))
    out[len(matrix) :] = solution[added] * (1 if is_unit else np.median(lengths[rows]))
    return out


def _report(findings: dict[str, int], total: int) -> None:
    extras = []
    if "forms" in findings:
        extras.append(f"{counted(findings['forms'], 'forms')} moved with their lemmas")
    extras += [f"{counted(findings['added'], 'keys')} added"] if findings["added"] else []
    note(
        f"Of {counted(total, 'keys')}, {findings['matched']:,} matched the lexicon and "
        f"{findings['moved']:,} moved{''.join(f'; {extra}' for extra in extras)}."
    )
