"""One cell of the experiment: a graph, a method and a seed, with its result kept on disk."""

import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lexspace.api.embedding import embed
from lexspace.api.evaluation import evaluate
from lexspace.core.lexicon import Lexicon
from lexspace.core.sets import PairSet
from lexspace.evaluation.result import Evaluation
from lexspace.io.output import atomic_path
from lexspace.methods.recipe import load_method
from lexspace.runtime.aliases import Device
from lexspace.runtime.messages import counted
from lexspace.runtime.threads import limit_threads, thread_count
from lexspace.runtime.version import __version__


@dataclass(frozen=True)
class Outcome:
    """Scores and coverages by set. The time is for embedding alone; text vectors have none."""

    scores: Sequence[float]
    coverages: Sequence[float]
    seconds: float | None = None
    machine: str = ""

    @classmethod
    def of(
        cls, evaluation: Evaluation, name: str, seconds: float | None = None, machine: str = ""
    ) -> "Outcome":
        *sets, _mean = (each for each in evaluation.scores if each.vectors == name)
        return cls([s.score for s in sets], [s.coverage for s in sets], seconds, machine)


@dataclass(frozen=True)
class Cell:
    """`changes` are keywords of `embed` on top of the paper preset; `data` is a digest."""

    graph: str
    method: str
    seed: int
    changes: Mapping[str, Any]
    data: str
    folder: Path

    @property
    def path(self) -> Path:
        """Named by all that decides the result, so a stale one is never taken."""
        presets = [
            load_method(self.method).PRESETS["paper", is_norms] for is_norms in (False, True)
        ]
        recipe = json.dumps([__version__, self.data, presets, self.changes], sort_keys=True)
        key = hashlib.sha256(recipe.encode()).hexdigest()[:16]
        return self.folder / f"{self.graph}-{self.method}-{self.seed}-{key}.json"

    @property
    def checkpoint(self) -> Path:
        return self.path.with_suffix(".checkpoint")

    def load(self) -> Outcome | None:
        """None if the cell has not finished, or its file is no longer ours."""
        try:
            return Outcome(**json.loads(self.path.read_bytes()))
        except OSError, ValueError, TypeError:
            return None

    def save(self, outcome: Outcome) -> None:
        with atomic_path(self.path) as partial:
            partial.write_text(json.dumps(asdict(outcome)), "utf-8")
        self.checkpoint.unlink(missing_ok=True)


@dataclass(frozen=True)
class CellContext:
    """What a worker needs for any cell. Workers of a cluster cannot reach our checkpoints."""

    lexicons: Mapping[str, Lexicon]
    sets: Sequence[PairSet]
    device: Device
    threads: int | None
    checkpoints: bool


def run_cell(context: CellContext, cell: Cell) -> tuple[Cell, Outcome]:
    keywords = dict(cell.changes)
    if cell.method == "sme":
        keywords["device"] = context.device
        if context.checkpoints:
            keywords["checkpoint"] = cell.checkpoint
    resumed = "checkpoint" in keywords and cell.checkpoint.exists()
    with limit_threads(context.threads):
        started = time.perf_counter()
        lexicon = context.lexicons[cell.graph]
        vectors = embed(lexicon, method=cell.method, preset="paper", seed=cell.seed, **keywords)
        seconds = None if resumed else time.perf_counter() - started
        threads = counted(thread_count(), "threads")
        machine = "GPU" if keywords.get("device") == "cuda" else threads
        evaluation = evaluate({cell.graph: vectors}, context.sets)
    return cell, Outcome.of(evaluation, cell.graph, seconds, machine)


def digest(lexicon: Lexicon, sets: Sequence[PairSet]) -> str:
    """Of the contents, so a file that is moved is still known and one that is edited is not."""
    words = [list(lexicon.names), lexicon.relations, [(s.first, s.second) for s in sets]]
    hashed, edges = hashlib.sha256(json.dumps(words).encode()), lexicon.edges
    columns = [lexicon.node_types, edges.heads, edges.tails, edges.relations, edges.weights]
    for column in [*columns, *(each.ratings for each in sets)]:
        hashed.update(column.tobytes())
    return hashed.hexdigest()
