"""`retrofit`: pull the vectors of related words together, and push opposites apart."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, get_args

import numpy as np

from lexspace.core.lexicon import Lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.core.provenance import Step
from lexspace.core.relations import Kind
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Match
from lexspace.io.lexicons import LexiconSource, is_unstated, load_lexicons
from lexspace.io.vectors import VectorSource, load_vectors
from lexspace.linalg.rows import row_lengths
from lexspace.refine.forms import FormSource, move_forms, read_forms
from lexspace.refine.join import join
from lexspace.refine.missing import find_missing, with_keys
from lexspace.refine.options import PRESETS, Options, Preset, Scale, Weighting
from lexspace.refine.rescale import BLOCK_ROWS, restore_shared_directions
from lexspace.refine.solve import solve
from lexspace.refine.system import System, build_system
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError, OptionError, check_choice
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import note
from lexspace.runtime.threads import blocks, limit_threads, map_threads, run_threads


def retrofit(
    vectors: VectorSource,
    *lexicons: LexiconSource,
    preset: Preset = "default",
    repel: bool = False,
    add_missing: bool = False,
    forms: FormSource | None = None,
    relation: str | Sequence[str] | None = None,
    relations: Sequence[str] | None = None,
    alpha: float | None = None,
    repel_weight: float | None = None,
    weighting: Weighting | None = None,
    words_only: bool | None = None,
    sweeps: int | None = None,
    tolerance: float | None = None,
    scale: Scale | None = None,
    match: Match = "loose",
    threads: int | None = None,
) -> Vectors:
    """Minimise sum_i a_i |q_i - original_i|^2 + sum_edges b_ij |q_i - q_j|^2 over the vectors q.

    Every input key comes out, in order. By default a word outside the lexicons keeps its exact
    vector, and the others their length. An option left at None takes the preset's value.

    Args:
        preset: `paper` is the ten sweeps of Faruqui et al. 2015.
        repel: Push antonyms apart, each with `repel_weight` times the weight of a synonym.
        add_missing: Append vectors for the lexicons' words, or terms, that have none.
        forms: (form, lemma) as pairs, a mapping, a frame or a file: each moves as its lemma does.
        relation: What the pairs are in a lexicon that does not say, such as `synonym`; or
            one name for each lexicon.
        relations: The names or kinds of relation that attract.
        alpha: a_i as a multiple of the word's summed b_ij. Higher moves words less.
        weighting: b_ij by kind of relation (`tuned`), or 1 for every linked pair (`plain`).
        words_only: Link words directly, not through concepts and words without a vector.
        sweeps: Make this many simultaneous updates in place of solving to `tolerance`.
        scale: `unit` scales all inputs to length 1 and leaves the solution as it comes.

    >>> vectors = Vectors(["car", "auto", "tree"], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    >>> fitted = retrofit(vectors, [("car", "auto")], relation="synonym", preset="paper")
    >>> fitted["car"].astype(float).round(2).tolist()
    [0.67, 0.33, 0.0]
    """
    check_choice("preset", preset, get_args(Preset))
    check_choice("match", match, get_args(Match))
    if repel_weight is not None and not repel:
        raise OptionError("--repel-weight does nothing by itself: add --repel")
    given: dict[str, Any] = {
        "relations": relations.split(",") if isinstance(relations, str) else relations,
        "alpha": alpha, "weighting": weighting, "words_only": words_only, "sweeps": sweeps,
        "tolerance": tolerance, "scale": scale, "repel": repel, "repel_weight": repel_weight,
    }  # fmt: skip
    options = Options(**PRESETS[preset] | {k: v for k, v in given.items() if v is not None})
    with limit_threads(threads):
        parts = load_lexicons(lexicons, relation=relation)
        lexicon = merge_lexicons(parts)
        _check_relations(parts, options)
        pairs = None if forms is None else read_forms(forms)
        vectors = load_vectors(vectors)
        require_memory(vectors.matrix.nbytes * 1.2, "Retrofitting", "read fewer with --limit")
        lengths = np.concatenate(list(map_threads(row_lengths, _row_blocks(vectors.matrix))))
        for part in parts if len(parts) > 1 else ():
            join(part, vectors.vocabulary, lengths > 0, match)  # refuses one that shares no word
        joined = join(lexicon, vectors.vocabulary, lengths > 0, match)
        system = build_system(joined.lexicon, len(joined.rows), options, add_missing)
        if not system.known:
            raise InputError(
                f"{lexicon.name} shares {counted(len(joined.rows), 'words')} with the vectors, but "
                "links no two of them by an attracting relation: see `lexspace inspect`"
            )
        rows = joined.rows[system.nodes[: system.known]]
        solution = _solution(vectors.matrix, lengths, rows, system, options)
        added = (
            find_missing(joined, system, solution, vectors.vocabulary, match) if add_missing else {}
        )
        matrix = _assemble(vectors.matrix, lengths, rows, solution, list(added.values()), options)
        findings = {"matched": len(joined.rows), "moved": len(rows), "added": len(added)}
        if pairs is not None:
            findings["forms"] = move_forms(pairs, vectors, matrix, rows, match)
    _report(findings, len(vectors))
    settings = asdict(options) | {"relations": list(options.relations), "match": match}
    keys = with_keys(vectors.vocabulary, list(added), lexicon)
    step = Step("retrofit", settings | {"add_missing": add_missing}, findings)
    return Vectors(keys, matrix, vectors.provenance.then(step, lexicon.sources))


def _check_relations(lexicons: Sequence[Lexicon], options: Options) -> None:
    for lexicon in lexicons:
        if any(is_unstated(relation) and not relation.as_given for relation in lexicon.relations):
            raise InputError(
                f"{lexicon.name} does not say what its pairs are, and they may be opposites: "
                "add --relation synonym, --relation related or --relation antonym"
            )
    kinds = {relation.kind for lexicon in lexicons for relation in lexicon.relations}
    if options.repel and Kind.ANTONYM not in kinds:
        raise OptionError("--repel needs antonyms: add a lexicon such as ppdb-antonyms or wordnet")
    if not options.repel and kinds == {Kind.ANTONYM}:
        raise OptionError("the lexicon holds only antonyms: add --repel to push them apart")


def _row_blocks(matrix: Floats) -> list[Floats]:
    return [matrix[rows] for rows in blocks(len(matrix), BLOCK_ROWS)]


def _solution(
    matrix: Floats, lengths: Floats, rows: Ints, system: System, options: Options
) -> Floats:
    """A vector for each node of the system, found from the originals at unit length."""
    values = np.zeros((len(system.nodes), matrix.shape[1]), np.float32)

    def load(part: slice) -> None:
        np.divide(matrix[rows[part]], lengths[rows[part], None], out=values[part])

    run_threads(load, blocks(len(rows), BLOCK_ROWS))
    solve(system, values, options.sweeps, options.tolerance)
    if options.scale == "keep":
        restore_shared_directions(values, matrix, lengths, rows, np.diff(system.links.indptr))
    return values


def _assemble(
    matrix: Floats,
    lengths: Floats,
    rows: Ints,
    solution: Floats,
    added: list[int],
    options: Options,
) -> Floats:
    out = np.empty((len(matrix) + len(added), matrix.shape[1]), np.float32)
    is_unit = options.scale == "unit"
    is_moved = np.zeros(len(matrix), bool)
    is_moved[rows] = True

    def fill(part: slice) -> None:
        still = part.start + np.flatnonzero(~is_moved[part] & (lengths[part] > 0))
        out[part][lengths[part] == 0] = 0
        out[still] = matrix[still] / lengths[still, None] if is_unit else matrix[still]
        moved = slice(*np.searchsorted(rows, [part.start, part.stop]))
        out[rows[moved]] = (
            solution[moved] if is_unit else solution[moved] * lengths[rows[moved], None]
        )

    run_threads(fill, blocks(len(matrix), BLOCK_ROWS))
    out[len(matrix) :] = solution[added] * (1 if is_unit else np.median(lengths[rows]))
    return out


def _report(findings: dict[str, int], total: int) -> None:
    extras = (
        [f"{counted(findings['forms'], 'forms')} moved with their lemmas"]
        if "forms" in findings
        else []
    )
    extras += [f"{counted(findings['added'], 'keys')} added"] if findings["added"] else []
    note(
        f"Of {counted(total, 'keys')}, {findings['matched']:,} matched the lexicon and "
        f"{findings['moved']:,} moved{''.join(f'; {extra}' for extra in extras)}."
    )
