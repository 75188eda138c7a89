"""The Katz method from end to end: rows for the landmarks, PCA on them, then every other node."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from lexspace.core.lexicon import Node
from lexspace.graph.build import Graph
from lexspace.linalg.panels import PANEL_WIDTH
from lexspace.linalg.scaling import rows_summing_to
from lexspace.methods.contract import Embedding, Run
from lexspace.methods.katz.blocks import projected_rows
from lexspace.methods.katz.landmarks import choose_landmarks, landmark_count, main_component
from lexspace.methods.katz.options import KATZ_PRESETS, KatzOptions
from lexspace.methods.katz.reduce import reduce_rows
from lexspace.methods.katz.rows import RESOLUTION, Affinities
from lexspace.methods.katz.spread import spread
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option
from lexspace.runtime.threads import thread_count

FEATURES = ("cuda", "full", "scheduler")
PRESETS = KATZ_PRESETS
CORE_SECONDS = (30, 4)
_BACKWARD_SHARE = 1e-3


def embed_nodes(graph: Graph, nodes: Ints, options: KatzOptions, run: Run) -> Embedding:
    if not options["decay"]:
        raise OptionError(f"Katz counts no paths with {option('decay', 0)}: give more than 0")
    connected = np.flatnonzero(graph.strengths)
    matrix = graph.matrix
    if len(connected) < graph.size:
        matrix = matrix[connected][:, connected]
    wanted = np.searchsorted(connected, nodes)
    steps = rows_summing_to(matrix, options["decay"])
    count = landmark_count(len(connected), options)
    exact = options["exact"] or run.device == "cuda"
    is_concept = graph.lexicon.node_types[connected] == Node.CONCEPT
    affinities = Affinities.of(steps, is_concept, options, exact, run.full, run.device)
    if run.full:
        rows = projected_rows(affinities, wanted, None, run.scheduler)
        return Embedding(rows, {"exact": True, "anchors": None, "blend": None})

    one_way = any(relation.one_way for relation in graph.lexicon.relations)
    components = connected_components(matrix, connection="weak" if one_way else "strong")[1]
    landmarks = choose_landmarks(graph.strengths[connected], is_concept, components, count, run.dim)
    used = {"exact": exact, "anchors": len(landmarks)}
    known = np.empty((0, run.dim), np.float32)
    if len(landmarks):
        others = wanted[np.isin(components[wanted], components[landmarks])] if exact else wanted[:0]
        centred = main_component(components, landmarks)
        landmarks, known = reduce_rows(affinities, landmarks, others, centred, options, run)
    if one_way:  # so that a node with no outgoing arc gets a vector from those that lead to it
        steps = steps + _BACKWARD_SHARE * steps.T.tocsr()
    del affinities
    steps = rows_summing_to(steps, 1)
    return Embedding(spread(steps, landmarks, known, wanted, options["blend"], run.seed), used)


def memory_needed(graph: Graph, nodes: Ints, options: KatzOptions, run: Run) -> int:
    size, result = int(np.count_nonzero(graph.strengths)), 4 * len(nodes) * run.dim
    panels = 4 * size * PANEL_WIDTH * (3 if options["exact"] or run.full else 2) * thread_count()
    if run.full:
        return int(result + panels + 32 * len(graph.arcs))
    landmarks = landmark_count(size, options)
    entries = min(size / 3, 6000 if options["pmi"] == "plain" else RESOLUTION / 40)
    fitting = landmarks * (20 * entries + 24 * run.dim)
    projecting = 4 * size * run.dim + 2 * result if options["exact"] else 0
    return int(16 * len(graph.arcs) + max(fitting, result + panels) + projecting)
