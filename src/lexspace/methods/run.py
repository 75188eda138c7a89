"""One lexicon, one recipe, one set of vectors."""

from collections import Counter
from dataclasses import replace

import numpy as np

from lexspace.core.lexicon import Lexicon, Node, Nodes
from lexspace.core.provenance import Provenance, Step
from lexspace.core.relations import Kind
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Alias, Vocabulary
from lexspace.graph.build import Graph, build_graph
from lexspace.graph.options import GraphOptions
from lexspace.methods.contract import Run
from lexspace.methods.recipe import Recipe
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import OptionError
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import note, track


def embed_lexicon(lexicon: Lexicon, recipe: Recipe, nodes: Nodes | None, run: Run) -> Vectors:
    with track("Building the graph"):
        graph = build_graph(lexicon, recipe.graph)
    nodes = nodes or ("words" if recipe.graph.words_only else lexicon.default_nodes)
    chosen = graph.ranked(nodes)
    if not len(chosen) and recipe.graph.words_only and lexicon.concepts:
        raise OptionError(
            "--words-only, which --preset paper implies, leaves no concepts to embed: "
            "add --with-concepts"
        )
    if not len(chosen):
        raise OptionError(f"the graph of {lexicon.name} has no {nodes}: choose other --nodes")
    connected = int(np.count_nonzero(graph.strengths))
    dim = connected if run.full else min(run.dim, len(chosen))
    require_memory(
        recipe.method.memory_needed(graph, chosen, recipe.options, replace(run, dim=dim)),
        f"Embedding {len(chosen):,} {'nodes' if nodes == 'all' else nodes} in {dim:,} dimensions",
        "lower --dim or --threads, or keep fewer words with --max-words",
    )
    findings = _describe(graph, chosen, nodes, recipe.graph)
    if dim < run.dim and not run.full:
        note(f"There are only {dim:,} to embed, so the vectors have {dim:,} dimensions.")
    matrix = recipe.method.embed_nodes(graph, chosen, recipe.options, replace(run, dim=dim))
    settings = {"dim": dim, "nodes": nodes, "seed": run.seed, **recipe.settings()}
    provenance = Provenance(lexicon.sources, (Step(recipe.name, settings, findings),))
    return Vectors(_with_acronyms(graph.lexicon).take(chosen), matrix, provenance)


def _with_acronyms(lexicon: Lexicon) -> Vocabulary:
    """Give `who` the alias `WHO` if it has no other sense, so that `combine` can tell."""
    capitals = [
        (word, texts[0])
        for (word, _), texts in lexicon.spellings.items()
        if all(text.isupper() for text in texts)
    ]
    if not capitals:
        return lexicon.vocabulary
    senses = np.bincount(lexicon.edges_of(Kind.SENSE).heads, minlength=len(lexicon.names))
    counts = Counter(word for word, _ in capitals)
    acronyms = [
        Alias(text, word) for word, text in dict(capitals).items() if counts[word] == senses[word]
    ]
    return replace(lexicon.vocabulary, aliases=[*lexicon.vocabulary.aliases, *acronyms])


def _describe(graph: Graph, chosen: Ints, nodes: Nodes, options: GraphOptions) -> dict[str, int]:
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
    if left_out := int(graph.is_of(nodes).sum()) - len(chosen):
        cuts = {
            "--max-words": options.max_words,
            "--exclude": len(options.exclude),
            "--cues-only": options.cues_only,
        }
        flags = " or ".join(flag for flag, value in cuts.items() if value)
        why = f"dropped by {flags}, or left with no edge" if flags else "with no edge in the graph"
        note(f"Left out {counted(left_out, 'nodes' if nodes == 'all' else nodes)} {why}.")
    return findings | {"arcs": int(graph.matrix.nnz), "left_out": left_out}
