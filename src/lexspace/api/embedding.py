"""`embed` and `edges`: lexicons in, and their vectors or their graph out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Unpack

import numpy as np

from lexspace.api.calls import public
from lexspace.api.options import EdgesOptions, EmbedOptions
from lexspace.api.sources import LexiconSources, open_lexicons, open_vectors, open_words
from lexspace.core.lexicon import Lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.core.options import fill
from lexspace.core.vectors import Vectors
from lexspace.graph.build import build_graph
from lexspace.graph.export import graph_frame
from lexspace.io.checkpoints import CheckpointFile
from lexspace.io.edges import check_edges_output, write_edges
from lexspace.io.output import check_outputs, write_blocks
from lexspace.methods.contract import Run
from lexspace.methods.recipe import check_method, make_recipe
from lexspace.methods.run import embed_lexicon
from lexspace.methods.several import group_lexicons, options_for
from lexspace.methods.teacher import TextModel, teach
from lexspace.refine.align import align_vectors
from lexspace.refine.combine import combine_vectors
from lexspace.refine.options import Combining
from lexspace.refine.specialise import check_antonyms, specialise
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import numbered, option
from lexspace.runtime.progress import note, without_notes
from lexspace.text.folding import fold

if TYPE_CHECKING:
    import polars as pl


@public
def embed(*lexicons: LexiconSources, **options: Unpack[EmbedOptions]) -> Vectors:
    """Give each connected word of the lexicons a vector, the commonest words first.

    A lexicon is a catalog name, a path, or anything else that `load_lexicon` takes. An option
    left at None takes its value from the preset. docs/embedding.md describes the graph, and
    docs/methods.md the methods.

    >>> pairs = [("cat", "dog"), ("dog", "wolf"), ("car", "bus"), ("bus", "train")]
    >>> vectors = embed(pairs)
    >>> vectors.similarity("cat", "dog") > vectors.similarity("cat", "bus")
    True
    """
    check_outputs(options["corpus"], options["checkpoint"])
    run = _plan_run(options)
    check_method(options["method"], options, run)
    old = None if options["align_to"] is None else open_vectors(options["align_to"], {}, True)
    if old is not None and old.dim < run.dim:
        note(f"The old vectors have {old.dim:,} dimensions, so the new will too.")
        run = replace(run, dim=old.dim)
    exclude, loaded = _excluded(options), open_lexicons(lexicons, options)
    aim = options["aim"]
    if aim != "relatedness":
        check_antonyms(whole := merge_lexicons(loaded), aim)
    join = options["join"] or ("merge" if run.full or run.corpus or run.checkpoint else None)
    groups, weights = group_lexicons(loaded, join, options.get("max_words"))
    vectors, left_out = _embed_groups(groups, weights, options, run, exclude)
    if aim != "relatedness":
        vectors = specialise(vectors, whole, aim)
    vectors = vectors if old is None else align_vectors(vectors, old)
    vectors.left_out = left_out
    return vectors


@public
def edges(
    *lexicons: LexiconSources, output: PathName | None = None, **options: Unpack[EdgesOptions]
) -> "pl.DataFrame":
    """A polars frame of `head, relation, tail, weight`, one row for each direction of an edge.

    With `output` it is also written there, tab-separated.

    >>> edges([("cat", "dog", 2.0)]).rows()
    [('cat', 'link', 'dog', 2.0), ('dog', 'link', 'cat', 2.0)]
    """
    if output is not None:
        check_edges_output(output)
    exclude, lexicon = _excluded(options), merge_lexicons(open_lexicons(lexicons, options))
    recipe = make_recipe(lexicon, options["method"], options["preset"], options)
    graph = build_graph(lexicon, recipe.graph, exclude)
    frame = graph_frame(graph)
    if output is not None:
        write_edges(frame, output, bool(graph.lexicon.edges_where(lambda r: r.one_way).any()))
    return frame


def _excluded(options: EdgesOptions) -> list[str]:
    return [] if options["exclude"] is None else open_words(options["exclude"], options["encoding"])


def _plan_run(options: EmbedOptions) -> Run:
    dim, corpus, checkpoint = options["dim"], options["corpus"], options["checkpoint"]
    return Run(
        dim=0 if dim == "full" else dim,
        seed=options["seed"],
        device=options["device"],
        full=dim == "full",
        scheduler=options["scheduler"],
        corpus=partial(write_blocks, corpus) if corpus else None,
        checkpoint=CheckpointFile(checkpoint) if checkpoint else None,
    )


def _embed_groups(
    groups: list[Lexicon], weights: list[float], options: EmbedOptions, run: Run, exclude: list[str]
) -> tuple[Vectors, Sequence[str]]:
    """Embed each graph, and combine those with the teacher's and the text vectors.

    Also gives the keys that are left out.
    """
    is_apart, nodes, max_words = len(groups) > 1, options["nodes"], options.get("max_words")
    if is_apart and (run.full or run.corpus or run.checkpoint):
        which = (
            option("dim", "full") if run.full else option("corpus" if run.corpus else "checkpoint")
        )
        raise OptionError(f"{which} describes one graph: give {option('join', 'merge')}")
    model, text = _open_teachers(options, run, exclude)
    whole = None
    if max_words or nodes == "concepts":
        whole = merge_lexicons(groups) if options["join"] else groups[-1]
    among = whole if max_words and is_apart else None
    recipes = [
        make_recipe(g, options["method"], options["preset"], options_for(g, groups, options))
        for g in groups
    ]
    # Spaces are joined through the words that they share, so concepts need their words too.
    embedded = "all" if nodes == "concepts" and (is_apart or text) else nodes
    parts = [
        embed_lexicon(group, recipe, embedded, run, exclude, among)
        for group, recipe in zip(groups, recipes, strict=True)
    ]
    spaces = [(group.name, part) for group, part in zip(groups, parts, strict=True)]
    if model:
        at = int(np.argmax(list(map(len, parts))))
        with without_notes():
            graph = build_graph(groups[at], recipes[at].graph, exclude, among)
        spaces.append((model.source.name, teach(parts[at], graph, model)))
    spaces += [("the text vectors", text)] if text else []
    if len(spaces) == 1:
        return parts[0], parts[0].left_out
    named = dict(zip(numbered([n for n, _ in spaces]), (each for _, each in spaces), strict=True))
    weights = weights + [1.0] * (len(spaces) - len(weights))
    vectors = combine_vectors(named, fill(Combining, {"dim": run.dim, "weights": weights}))
    if whole is not None:
        vectors = _cut_to(vectors, whole, nodes, max_words)
    wanted = (
        whole.concepts
        if whole and nodes == "concepts"
        else (key for part in parts for key in (*part.keys, *part.left_out))
    )
    kept = set(vectors.keys)
    return vectors, [key for key in dict.fromkeys(wanted) if key not in kept]


def _open_teachers(
    options: EmbedOptions, run: Run, exclude: list[str]
) -> tuple[TextModel | None, Vectors | None]:
    """The text model and the text vectors, opened before the long work."""
    name, source, model, text = options["text_model"], options["text_vectors"], None, None
    if run.full and (name is not None or source is not None):
        raise OptionError(f"{option('dim', 'full')} keeps one graph's rows: give a number")
    if source is not None:
        text = open_vectors(source, {}, mmap=True)
        if dropped := set(map(fold, exclude)):
            text = text.take(np.flatnonzero([fold(key) not in dropped for key in text.keys]))
    if name is not None:
        from lexspace.io.text_model import CachedModel

        model = CachedModel(name)
    return model, text


def _cut_to(vectors: Vectors, whole: Lexicon, nodes: str | None, max_words: int | None) -> Vectors:
    """Apply `max_words` and `nodes` to combined vectors."""
    is_concept = np.fromiter(map(set(whole.concepts).__contains__, vectors.keys), bool)
    if nodes != "concepts":  # `combine` may have added acronyms, at the end
        return vectors.take(
            np.flatnonzero(is_concept | (np.cumsum(~is_concept) <= (max_words or 0)))
        )
    if not is_concept.any():
        raise OptionError(f"the graph of {whole.name} has no concepts: change {option('nodes')}")
    return vectors.take(np.flatnonzero(is_concept))
