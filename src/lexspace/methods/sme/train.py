"""Epochs of SME, with validation, the choice of the best epoch, and checkpoints."""

import math
from collections.abc import Callable

import numpy as np

from lexspace.graph.build import Graph
from lexspace.io.checkpoints import Checkpoint, fingerprint
from lexspace.methods.contract import Run
from lexspace.methods.sme.forms import FORMS
from lexspace.methods.sme.model import Model, first_state
from lexspace.methods.sme.options import Options
from lexspace.methods.sme.triples import Batch, Triples
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.device import array_module, module_of, to_host
from lexspace.runtime.errors import OptionError
from lexspace.runtime.progress import note, track
from lexspace.runtime.threads import blocks


def memory_needed(graph: Graph, nodes: Ints, options: Options, run: Run) -> int:
    schedule = options.schedule(graph.size, len(graph.arcs))
    relations = len(graph.lexicon.relations) + 1
    layers = sum(map(math.prod, FORMS[options.form].shapes(relations, run.dim).values()))
    layers += 2 * relations * run.dim**2 if options.form == "bilinear" else 0
    corrupt_sets = schedule.negatives if options.loss == "margin" else 0
    rows = (graph.size + len(nodes)) * (2 if options.checkpoint else 1)
    rows += (12 + 2 * corrupt_sets) * schedule.batch_size
    return 4 * (rows * run.dim + 3 * layers) + (100 + 8 * corrupt_sets) * len(graph.arcs)


def embed_nodes(graph: Graph, nodes: Ints, options: Options, run: Run) -> Floats:
    xp = array_module(run.device)
    triples = Triples(graph, nodes, options, run.seed)
    schedule = options.schedule(triples.size, len(triples.training))
    checkpoint = None
    if options.checkpoint is not None:
        identity = fingerprint(triples, options, schedule, run.dim, run.seed)
        checkpoint = Checkpoint(options.checkpoint, identity)
    state = checkpoint.load() if checkpoint else None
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
            if len(triples.validation) and (is_last or epoch % options.check_every == 0):
                rank = model.mean_rank(triples.validation)
                if rank <= state["ranks"].min():
                    state["best"] = model.vectors[: len(nodes)].copy()
                state["ranks"][epoch - 1] = rank
            state["epochs"][0] = epoch
            if checkpoint:
                checkpoint.save(state, always=is_last)
    if "best" in state:
        ranks = to_host(state["ranks"])
        best = len(ranks) - ranks[::-1].argmin()
        note(
            f"Kept epoch {best:,}: mean rank {ranks.min():,.1f} of {triples.size:,} in validation."
        )
        return to_host(state["best"])
    return to_host(model.vectors[: len(nodes)])


def _train_epoch(
    model: Model, triples: Triples, epoch: int, seed: int, advance: Callable[[float], None]
) -> None:
    """The draws are made on the host from (seed, epoch), so devices and resumed runs agree."""
    xp, schedule = module_of(model.vectors), model.schedule
    corrupt_sets = schedule.negatives if model.options.loss == "margin" else 0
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
            f"training diverged in epoch {epoch}: give a --rate below {schedule.rate}"
        )
