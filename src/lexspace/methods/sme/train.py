"""Epochs of SME, with validation, the choice of the best epoch, and checkpoints."""

import hashlib
import math
from collections.abc import Callable

import numpy as np

from lexspace.graph.build import Graph
from lexspace.methods.contract import Embedding, Run
from lexspace.methods.sme.forms import FORMS
from lexspace.methods.sme.model import Model, first_state
from lexspace.methods.sme.options import SME_PRESETS, SmeOptions
from lexspace.methods.sme.schedule import Schedule
from lexspace.methods.sme.triples import Batch, Triples
from lexspace.runtime.arrays import Ints
from lexspace.runtime.device import array_module, module_of, to_host
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option
from lexspace.runtime.progress import note, track
from lexspace.runtime.threads import blocks

FEATURES = ("cuda", "checkpoint")
PRESETS = SME_PRESETS
CORE_SECONDS = (700, 10)


def memory_needed(graph: Graph, nodes: Ints, options: SmeOptions, run: Run) -> int:
    schedule = Schedule.of(options, graph.size, len(graph.arcs))
    relations = len(graph.lexicon.relations) + 1
    layers = sum(map(math.prod, FORMS[options["form"]].shapes(relations, run.dim).values()))
    layers += 2 * relations * run.dim**2 if options["form"] == "bilinear" else 0
    corrupt_sets = schedule.negatives if options["loss"] == "margin" else 0
    rows = (graph.size + len(nodes)) * (2 if run.checkpoint else 1)
    rows += (12 + 2 * corrupt_sets) * schedule.batch_size
    return 4 * (rows * run.dim + 3 * layers) + (100 + 8 * corrupt_sets) * len(graph.arcs)


def embed_nodes(graph: Graph, nodes: Ints, options: SmeOptions, run: Run) -> Embedding:
    xp = array_module(run.device)
    triples = Triples(graph, nodes, options, run.seed)
    schedule = Schedule.of(options, triples.size, len(triples.training))
    checkpoint = run.checkpoint
    identity = _fingerprint(triples, options, schedule, run) if checkpoint else ""
    state = checkpoint.load(identity) if checkpoint else None
    if state is None:
        state = first_state(triples.size, triples.relation_count, run.dim, options, run.seed)
        state |= {"epochs": np.zeros(1, int), "ranks": np.full(schedule.epochs, np.inf)}
    else:
        note(f"Resuming after epoch {state['epochs'][0]:,} of {schedule.epochs:,}.")
    state = {name: xp.asarray(array) for name, array in state.items()}
    model, done = Model(state, options, schedule), int(state["epochs"][0])

    note(f"Training on {len(triples.training):,} triples; epochs: {schedule.epochs:,}.")
    with track("Training", schedule.epochs * schedule.batches) as advance:
        advance(done * schedule.batches)
        for epoch in range(done + 1, schedule.epochs + 1):
            _train_epoch(model, triples, epoch, run.seed, advance)
            is_last = epoch == schedule.epochs
            if len(triples.validation) and (is_last or epoch % options["check_every"] == 0):
                rank = model.mean_rank(triples.validation)
                if rank <= state["ranks"].min():
                    state["best"] = model.vectors[: len(nodes)].copy()
                state["ranks"][epoch - 1] = rank
            state["epochs"][0] = epoch
            if checkpoint:
                checkpoint.save(identity, state, always=is_last)
    if "best" in state:
        ranks = to_host(state["ranks"])
        best = len(ranks) - ranks[::-1].argmin()
        note(
            f"Kept epoch {best:,}: mean rank {ranks.min():,.1f} of {triples.size:,} in validation."
        )
    used = {name: value for name, value in schedule._asdict().items() if name in options}
    return Embedding(to_host(state.get("best", model.vectors[: len(nodes)])), used)


def _fingerprint(triples: Triples, options: SmeOptions, schedule: Schedule, run: Run) -> str:
    """Equal for runs that would give the same vectors. Stored checkpoints hold it, so the text
    that is hashed must not change."""
    names = "form loss optimizer epochs rate negatives batches validation check_every two_hop"
    values = ", ".join(f"{name}={dict(options)[name]!r}" for name in names.split())
    text = f"(Options({values}, checkpoint=None), {schedule!r}, {run.dim}, {run.seed})"
    digest = hashlib.sha256(text.encode())
    for arcs in (triples.training, triples.validation):
        for column in (arcs.heads, arcs.tails, arcs.relations, arcs.weights):
            digest.update(column.data)
    return digest.hexdigest()


def _train_epoch(
    model: Model, triples: Triples, epoch: int, seed: int, advance: Callable[[float], None]
) -> None:
    """The draws are made on the host from (seed, epoch), so devices and resumed runs agree."""
    xp, schedule = module_of(model.vectors), model.schedule
    corrupt_sets = schedule.negatives if model.options["loss"] == "margin" else 0
    random = np.random.default_rng([seed, epoch])
    rounds = triples.draw(schedule.batches, schedule.batch_size, corrupt_sets, random)
    batches = (
        drawn.part(span)
        for drawn in (Batch(*map(xp.asarray, each)) for each in rounds)
        for span in blocks(len(drawn.relations), schedule.batch_size)
    )
    with np.errstate(over="ignore", invalid="ignore"):
        for number, batch in enumerate(batches):
            model.step(batch, (epoch - 1 + number / schedule.batches) / schedule.epochs)
            advance(1)
    if not all(xp.isfinite(array.sum()) for array in (model.vectors, *model.layers.values())):
        raise OptionError(
            f"training diverged in epoch {epoch}: give {option('rate')} below {schedule.rate}"
        )
