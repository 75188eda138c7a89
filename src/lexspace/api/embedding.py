"""`embed`: lexicons in, vectors out, by any method."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, get_args

from lexspace.core.lexicon import Nodes
from lexspace.core.vectors import Vectors
from lexspace.graph.options import Responses, Weighting
from lexspace.io.guard import one_run
from lexspace.io.lexicons import LexiconSource, load_lexicons
from lexspace.io.output import PathName, check_outputs
from lexspace.io.vectors import VectorSource, load_vectors
from lexspace.methods.contract import Run
from lexspace.methods.recipe import MethodName, Preset, load_method, make_recipe
from lexspace.methods.run import embed_lexicon
from lexspace.methods.several import Join, group_lexicons, options_for
from lexspace.runtime.device import Device, array_module
from lexspace.runtime.errors import OptionError, check_choice, check_whole
from lexspace.runtime.progress import note
from lexspace.runtime.threads import limit_threads

_NOT_OF_THE_RECIPE = {
    "lexicons", "method", "preset", "dim", "nodes", "seed", "join", "align_to", "threads",
    "device", "scheduler",
}  # fmt: skip


@one_run()
def embed(
    *lexicons: LexiconSource,
    method: MethodName = "katz",
    preset: Preset = "default",
    dim: int | Literal["full"] = 300,
    nodes: Nodes | None = None,
    seed: int = 0,
    join: Join | None = None,
    align_to: VectorSource | None = None,
    # The graph
    relations: Sequence[str] | None = None,
    glosses: bool | None = None,
    max_words: int | None = None,
    words_only: bool | None = None,
    weighting: Weighting | None = None,
    responses: Responses | None = None,
    cues_only: bool | None = None,
    exclude: Sequence[str] | PathName | None = None,
    # Katz; walks take decay too
    decay: float | None = None,
    pmi: Literal["smoothed", "plain"] | None = None,
    anchors: int | Literal["all"] | None = None,
    exact: bool | None = None,
    blend: float | None = None,
    # Walks
    walks: int | None = None,
    add_contexts: bool | None = None,
    window: int | None = None,
    subsample: float | None = None,
    corpus: PathName | None = None,
    # Walks and SME
    epochs: int | None = None,
    rate: float | None = None,
    negatives: int | None = None,
    optimizer: Literal["adagrad", "sgd"] | None = None,
    # SME
    form: Literal["linear", "bilinear"] | None = None,
    loss: Literal["softmax", "margin"] | None = None,
    batches: int | None = None,
    validation: float | None = None,
    check_every: int | None = None,
    two_hop: float | None = None,
    checkpoint: PathName | None = None,
    # Where it runs
    threads: int | None = None,
    device: Device = "cpu",
    scheduler: str | None = None,
) -> Vectors:
    """Give each connected word of the lexicons a vector, best-connected words first.

    An option left at None takes its value from the preset. docs/embedding.md describes the
    graph's and Katz's options, docs/walks.md and docs/sme.md the others.

    Args:
        lexicons: Catalog names, paths, Lexicons, or anything else that `load_lexicon` takes.
        method: `katz` factorises path counts, `walk` trains skip-gram on random walks, and
            `sme` learns to score edges.
        preset: `paper` is the recipe of Salawa et al. 2019.
        dim: Dimensions, or `full` for Katz's exact, unreduced rows.
        nodes: What gets a vector: by default words, or the terms of an ontology.
        join: Whether several lexicons are merged into one graph, or embedded apart and combined.
        align_to: Earlier vectors to rotate the result onto; see `align`.
        scheduler: The address of a Dask scheduler that computes Katz's rows.

    >>> pairs = [("cat", "dog"), ("dog", "wolf"), ("car", "bus"), ("bus", "train")]
    >>> vectors = embed(pairs)
    >>> vectors.similarity("cat", "dog") > vectors.similarity("cat", "bus")
    True
    """
    given = {name: value for name, value in locals().items() if name not in _NOT_OF_THE_RECIPE}
    check_choice("nodes", nodes or "words", get_args(Nodes))
    run = _plan_run(method, dim, seed, device, scheduler)
    if not lexicons:
        raise OptionError("give at least one lexicon, such as 'wordnet'")
    if run.full and join == "combine" and len(lexicons) > 1:
        raise OptionError("--dim full gives the rows of one graph: give --join merge, or a number")
    check_outputs(corpus, checkpoint)
    with limit_threads(threads):
        old = None if align_to is None else load_vectors(align_to)
        if old is not None and old.dim < run.dim:
            note(f"The old vectors have {old.dim:,} dimensions, so the new will too.")
            run = replace(run, dim=old.dim)
        groups = group_lexicons(load_lexicons(lexicons), "merge" if run.full else join)
        recipes = [make_recipe(g, method, preset, options_for(g, groups, given)) for g in groups]
        if len(groups) > 1 and (corpus or checkpoint):
            raise OptionError("--corpus and --checkpoint describe one graph: add --join merge")
        parts = [embed_lexicon(g, r, nodes, run) for g, r in zip(groups, recipes, strict=True)]
        vectors = parts[0] if len(parts) == 1 else _combined(parts, run)
        if old is None:
            return vectors
        from lexspace.refine.align import align

        return align(vectors, old)


def _plan_run(
    method: MethodName, dim: Any, seed: int, device: Device, scheduler: str | None
) -> Run:
    check_whole("seed", seed, 0)
    if isinstance(dim, str):
        check_choice("dim, if not a number,", dim, ["full"])
    else:
        check_whole("dim", dim, 1)
    check_choice("device", device, get_args(Device))
    if device not in load_method(method).DEVICES:
        raise OptionError(f"the method {method} does not run on {device}: leave out --device")
    array_module(device)
    if method != "katz" and (dim == "full" or scheduler):
        raise OptionError("--dim full and --scheduler are for --method katz")
    if scheduler and device != "cpu":
        raise OptionError("a cluster computes Katz's rows on CPUs: give --scheduler or --device")
    return Run(0 if dim == "full" else dim, seed, device, scheduler, full=dim == "full")


def _combined(parts: Sequence[Vectors], run: Run) -> Vectors:
    from lexspace.refine.combine import combine

    return combine(*parts, dim=run.dim)
