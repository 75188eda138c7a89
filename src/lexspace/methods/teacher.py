"""A text model as a teacher: it reads names and definitions, and the graph smooths its vectors."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from lexspace.core.entries import Entries
from lexspace.core.provenance import Provenance, Source, Step
from lexspace.core.relations import Kind
from lexspace.core.vectors import Vectors
from lexspace.graph.build import Graph
from lexspace.linalg.curves import interpolate
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.scaling import rows_summing_to
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import option
from lexspace.text.folding import SENSE_NAME

# The weights of the mean at one step and at two, beside a node's own vector. Chosen on the
# development sets.
STEP_WEIGHTS = (1.0, 0.5)
RELIABILITY = {10: 0.0, 100: 1.0}  # texts -> how far their mean is taken out
_MOST_NAMES = 20  # so that the definition stays within what a model reads


class TextModel(Protocol):
    @property
    def source(self) -> Source: ...

    def read(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text."""


def teach(vectors: Vectors, graph: Graph, model: TextModel) -> Vectors:
    """The model's vectors for the keys and entries of `vectors`, which were made of `graph`."""
    lexicon, entries = graph.lexicon, vectors.vocabulary.entries
    keys = lexicon.vocabulary.rows(vectors.keys, "exact")
    concepts = lexicon.vocabulary.rows(entries.ids if entries else (), "exact")
    described = _entry_texts(graph, entries, concepts) if entries else {}
    bare = [node for node in keys.tolist() if node not in described]
    read = model.read([*described.values(), *(lexicon.names[node] for node in bare)])
    require_memory(
        16 * graph.size * read.shape[1], "Smoothing", f"choose a smaller {option('text_model')}"
    )
    own = np.zeros((graph.size, read.shape[1]), np.float32)
    for nodes, rows in (list(described), read[: len(described)]), (bare, read[len(described) :]):
        if nodes:  # the two kinds of text differ in ways that say nothing of their meaning
            own[nodes] = unit_rows(rows - rows.mean(axis=0) * interpolate(RELIABILITY, len(rows)))
    table = _smoothed(own, graph)
    vocabulary = vectors.vocabulary
    if entries and entries.vectors.size:
        vocabulary = replace(vocabulary, entries=entries.with_vectors(table[concepts]))
    findings = {"texts": len(read), "arcs": int(graph.matrix.nnz)}
    step = Step("teacher", {"text_model": model.source.name}, findings)
    return Vectors(vocabulary, table[keys], Provenance().then(step, [model.source]))


def _smoothed(own: Floats, graph: Graph) -> Floats:
    steps, total, reached = rows_summing_to(graph.matrix, 1), own.copy(), own
    for weight in STEP_WEIGHTS:
        reached = steps @ reached
        total += weight * unit_rows(reached)
    return np.asarray(unit_rows(total, out=total))


def _entry_texts(graph: Graph, entries: Entries, nodes: Ints) -> dict[int, str]:
    """`names: definition` by node. Names are in the language of the words, as they are spelled."""
    lexicon, names = graph.lexicon, dict[int, list[str]]()
    senses = lexicon.edges_of(Kind.SENSE)
    senses = senses[lexicon.is_word[senses.heads]]
    for sense in zip(senses.heads.tolist(), senses.tails.tolist(), strict=True):
        spelled = lexicon.spellings.get(sense, [lexicon.names[sense[0]]])[0]
        names.setdefault(sense[1], []).append(spelled)
    texts = {}
    columns = entries.labels, entries.definitions, entries.foreign_definitions
    for node, label, own, foreign in zip(nodes.tolist(), *columns, strict=True):
        title = lexicon.names[node] if lexicon.is_word[node] else label
        titles = ["" if SENSE_NAME.fullmatch(title) else title, *names.get(node, ())]
        distinct = {each.lower(): each for each in titles if each}
        parts = ", ".join(list(distinct.values())[:_MOST_NAMES]), own or foreign
        if any(parts):
            texts[node] = ": ".join(filter(None, parts))
    return texts
