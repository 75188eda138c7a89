"""One lexicon, one recipe, one set of vectors."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lexspace.core.lexicon import Lexicon, Node
from lexspace.core.provenance import Provenance, Step
from lexspace.core.relations import Kind, Nodes
from lexspace.core.usage import defines_in_own_words, total_counts, with_gloss_counts
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Vocabulary
from lexspace.graph.build import Graph, build_graph
from lexspace.methods.concepts import Concepts
from lexspace.methods.contract import Run
from lexspace.methods.recipe import Recipe
from lexspace.runtime.errors import OptionError
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import counted, option, some_of
from lexspace.runtime.progress import note, track


def embed_lexicon(
    lexicon: Lexicon,
    recipe: Recipe,
    nodes: Nodes | None,
    run: Run,
    exclude: Sequence[str] = (),
    among: Lexicon | None = None,
) -> Vectors:
    """`exclude` and `among` are as for `build_graph`."""
    with track("Building the graph"):
        graph = build_graph(lexicon, recipe.graph, exclude, among)
    nodes = nodes or ("words" if recipe.graph["words_only"] else lexicon.default_nodes)
    vocabulary = _vocabulary(lexicon, graph.lexicon, exclude)
    chosen = graph.ranked(nodes)
    if not len(chosen) and recipe.graph["words_only"] and lexicon.concepts:
        raise OptionError(
            f"{option('words_only', True)}, which {option('preset', 'paper')} implies, "
            f"leaves no concepts to embed: add {option('words_only', False)}"
        )
    if not len(chosen):
        raise OptionError(f"the graph of {lexicon.name} has no {nodes}: change {option('nodes')}")
    connected = int(np.count_nonzero(graph.strengths))
    dim = connected if run.full else min(run.dim, len(chosen))
    concepts = Concepts(graph, vocabulary, chosen)
    fitted = replace(run, dim=dim, spare=concepts.spare)
    require_memory(
        recipe.method.memory_needed(graph, chosen, recipe.options, fitted),
        f"Embedding {len(chosen):,} {'nodes' if nodes == 'all' else nodes} in {dim:,} dimensions",
        f"lower {option('dim')} or {option('threads')}, "
        f"or keep fewer words with {option('max_words')}",
    )
    keys = vocabulary.keys
    is_left_out = graph.is_of(nodes) & (graph.strengths == 0)
    left_out = [keys[at] for at in np.flatnonzero(is_left_out).tolist()]
    findings = _describe(graph, left_out, nodes, {**recipe.graph, "exclude": exclude})
    if dim < run.dim and not run.full:
        note(f"There are only {dim:,} to embed, so the vectors have {dim:,} dimensions.")
    matrix, used = recipe.method.embed_nodes(graph, chosen, recipe.options, fitted)
    settings = {
        **recipe.graph,
        "preset": recipe.preset,
        "dim": dim,
        "nodes": nodes,
        "seed": run.seed,
    }
    findings |= {"excluded": _digest(exclude)} if exclude else {}
    step = Step(recipe.name, {**settings, "device": run.device, **recipe.options, **used}, findings)
    provenance = Provenance().then(step, lexicon.sources)
    order = np.arange(len(chosen))
    if vocabulary.usage is not None:
        order = np.argsort(-total_counts(vocabulary.usage)[chosen], kind="stable")
    kept = concepts.vocabulary(order, None if run.full else matrix)
    if vocabulary.usage is not None or len(matrix) > len(chosen):
        matrix = matrix[order]
    vectors = Vectors(kept, matrix, provenance)
    vectors.left_out = left_out
    return vectors


def _digest(words: Sequence[str]) -> dict[str, object]:
    """A list's size and hash. The words themselves may be private, so they are not stored."""
    text = "\n".join(sorted(set(words))).encode(errors="surrogatepass")
    return {"words": len(set(words)), "sha256": hashlib.sha256(text).hexdigest()}


def _vocabulary(lexicon: Lexicon, linked: Lexicon, exclude: Sequence[str]) -> Vocabulary:
    """The graph's nodes, with the counts and entries of the lexicon before any cut."""
    usage, entries = lexicon.vocabulary.usage, lexicon.entries
    if usage is not None and not defines_in_own_words(entries.definitions, lexicon.words):
        usage = None
    if usage is not None:
        usage = np.pad(usage, ((0, len(linked.names) - len(usage)), (0, 0)))
        usage = with_gloss_counts(usage, linked)
    if exclude:
        entries = entries.without_words(exclude)
    return replace(linked.vocabulary, usage=usage, entries=entries if entries.ids else None)


def _describe(
    graph: Graph, left_out: Sequence[str], nodes: Nodes, options: Mapping[str, Any]
) -> dict[str, Any]:
    """Say what is embedded and what is left out, and return the counts."""
    lexicon = graph.lexicon
    present = np.bincount(lexicon.node_types[graph.strengths > 0], minlength=len(Node)).tolist()
    findings = {"words": present[Node.WORD], "concepts": present[Node.CONCEPT]}
    parts = [counted(count, name) for name, count in findings.items() if count]
    note(f"{lexicon.name}: {', '.join(parts)}, {counted(graph.matrix.nnz, 'arcs')}.")
    if len(norms := lexicon.edges_of(Kind.ASSOCIATION)):
        cues, responses = (
            int(np.count_nonzero(np.bincount(e))) for e in (norms.heads, norms.tails)
        )
        used = np.flatnonzero(np.bincount(norms.relations))
        positions = ", ".join(sorted(lexicon.relations[relation].name for relation in used))
        note(f"Used {cues:,} cues and {responses:,} different responses ({positions}).")
        findings |= {"cues": cues, "responses": responses}
    if left_out:
        cuts = " or ".join(option(n) for n in ("max_words", "exclude", "cues_only") if options[n])
        why = f"dropped by {cuts}, or left with no edge" if cuts else "with no edge in the graph"
        count = counted(len(left_out), "nodes" if nodes == "all" else nodes)
        note(f"Left out {count} {why}: {some_of(left_out)}.")
    return findings | {"arcs": int(graph.matrix.nnz), "left_out": len(left_out)}
