"""`reproduce`: plan the cells, run those that are missing, and write the report."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any, Unpack

import numpy as np

from lexspace.api.calls import public
from lexspace.api.evaluation import evaluate, load_pairs
from lexspace.api.files import load_lexicon
from lexspace.api.sources import open_vectors
from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.relations import Kind
from lexspace.core.sets import PairSet
from lexspace.core.vocabulary import UNKNOWN
from lexspace.evaluation.development import TEST_SETS
from lexspace.io.vectors.names import named_sources
from lexspace.paper.cells import Cell, CellContext, Outcome, digest
from lexspace.paper.formats import check_report, write_report
from lexspace.paper.options import ReproduceOptions
from lexspace.paper.published import METHOD_TITLES
from lexspace.paper.report import UNLINKED_USF, Reproduction
from lexspace.paper.workers import run_cells
from lexspace.runtime.aliases import PathName
from lexspace.runtime.device import array_module
from lexspace.runtime.errors import (
    InputError,
    OptionError,
    OutputError,
)
from lexspace.runtime.messages import option
from lexspace.runtime.paths import expand_home
from lexspace.runtime.progress import note, track

# Without `full`: the paper's graphs and models, on shorter schedules.
SHORT_SCHEDULE: dict[str, dict[str, Any]] = {
    "sme": {
        "loss": "softmax", "optimizer": "adagrad", "rate": 1.5, "negatives": 127,
        "epochs": 4, "validation": 0.0,
    },
    "katz": {},
    "walk": {"epochs": 1, "rate": 0.05},
}  # fmt: skip


@public
def reproduce(output: PathName, **options: Unpack[ReproduceOptions]) -> Reproduction:
    """Run each method on each graph, and write the paper's three tables to the folder `output`.

    SME runs on `device`, and the reading options are for `text`. Finished cells are kept in the
    folder, so a second call runs only what is missing.
    """
    full, scheduler = options["full"], options["scheduler"]
    if not options["methods"]:
        raise OptionError(f"{option('methods')} needs at least one of {', '.join(METHOD_TITLES)}")
    if scheduler is None:
        array_module(options["device"])
    folder = _prepare(output)
    sets = [load_pairs(name) for name in TEST_SETS]
    lexicons = {"wordnet": load_lexicon(options["wordnet"]), **_norms(options["swow"], sets[0])}
    texts = _score_texts(sets, options)
    data = {graph: digest(lexicon, sets) for graph, lexicon in lexicons.items()}
    # The longest come first, so that no worker is left alone with one at the end.
    cells = [
        Cell(graph, method, seed, _changes(graph, method, full), data[graph], folder / "cells")
        for method in METHOD_TITLES
        for graph in lexicons
        for seed in range(1 if method == "katz" else options["seeds"])
        if method in options["methods"] and (graph != UNLINKED_USF or method == "katz")
    ]
    checkpoints = full and scheduler is None
    context = CellContext(lexicons, sets, options["device"], options["threads"], checkpoints)
    runs = _complete(cells, context, scheduler)
    reproduction = Reproduction(runs, texts, full, lexicons["wordnet"].name)
    write_report(reproduction, folder)
    return reproduction


def _changes(graph: str, method: str, full: bool) -> dict[str, Any]:
    is_quick_anyway = method == "walk" and graph != "wordnet"
    return {} if full or is_quick_anyway else SHORT_SCHEDULE[method]


def _prepare(output: PathName) -> Path:
    folder = expand_home(output).absolute()
    try:
        (folder / "cells").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"cannot make the folder {output}: {error.strerror}") from error
    check_report(folder)
    return folder


def _norms(swow: Lexicon | PathName | None, simlex: PairSet) -> dict[str, Lexicon]:
    if swow is None:
        usf = load_lexicon("usf")
        return {"eat": load_lexicon("eat"), "usf": usf, UNLINKED_USF: without_pairs(usf, simlex)}
    lexicon = load_lexicon(swow)
    if any(relation.kind is not Kind.ASSOCIATION for relation in lexicon.relations):
        raise InputError(
            f"{option('swow')} needs association norms, and this reads as {lexicon.report.format}: "
            "give a Small World of Words trial or strength file",
            swow if isinstance(swow, str | os.PathLike) else lexicon.name,
        )
    return {"swow": lexicon}


def without_pairs(lexicon: Lexicon, pairs: PairSet) -> Lexicon:
    """The lexicon less any link between the two words of a pair."""
    first, second = map(lexicon.vocabulary.rows, (pairs.first, pairs.second))
    links = Edges.of(first.tolist(), second.tolist(), 0)[(first != UNKNOWN) & (second != UNKNOWN)]
    codes = [links.pair_codes(), links.reversed().pair_codes()]
    return replace(lexicon, edges=lexicon.edges[~np.isin(lexicon.edges.pair_codes(), codes)])


def _score_texts(sets: Sequence[PairSet], options: ReproduceOptions) -> dict[str, Outcome]:
    if isinstance(text := options["text"], list | tuple | Mapping) and not text:
        return {}
    sources = named_sources(text).items()  # read one at a time, since each may be large
    return {
        n: Outcome.of(evaluate({n: open_vectors(s, options, mmap=True)}, sets), n)
        for n, s in sources
    }


def _complete(
    cells: Sequence[Cell], context: CellContext, scheduler: str | None
) -> dict[tuple[str, str], list[Outcome]]:
    """Every seed's outcome, by graph and method."""
    found = {cell.path: outcome for cell in cells if (outcome := cell.load())}
    missing = [cell for cell in cells if cell.path not in found]
    note(f"Cells: {len(found)} finished earlier, {len(missing)} to run.")
    with track("Reproducing", len(missing)) as advance:
        for cell, outcome in run_cells(missing, context, scheduler) if missing else ():
            cell.save(outcome)
            found[cell.path] = outcome
            name = f"{cell.graph}, {cell.method}, seed {cell.seed}"
            note(f"{len(found)}/{len(cells)} {name}: mean {fmean(outcome.scores):.1f}")
            advance(1)
    runs: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for cell in cells:
        runs[cell.graph, cell.method].append(found[cell.path])
    return dict(runs)
