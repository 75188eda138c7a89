"""The Katz method from end to end: rows for the anchors, PCA on them, then every other node."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from lexspace.core.lexicon import Node
from lexspace.graph.build import Graph
from lexspace.linalg.lanes import LANES
from lexspace.linalg.scaling import rows_summing_to
from lexspace.methods.contract import Run
from lexspace.methods.katz.blocks import projected_rows
from lexspace.methods.katz.landmarks import anchor_count, choose_anchors, main_component
from lexspace.methods.katz.options import Options
from lexspace.methods.katz.reduce import reduce_rows
from lexspace.methods.katz.rows import RESOLUTION, Affinities
from lexspace.methods.katz.spread import spread
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.threads import thread_count

_BACKWARD_SHARE = 1e-3


def embed_nodes(graph: Graph, nodes: Ints, options: Options, run: Run) -> Floats:
    connected = np.flatnonzero(graph.strengths)
    matrix = graph.matrix
    if len(connected) < graph.size:
        matrix = matrix[connected][:, connected]
    wanted = np.searchsorted(connected, nodes)
    steps = rows_summing_to(matrix, options.decay)
    count = anchor_count(len(connected), options)
    exact = options.exact or run.device == "cuda"
    is_concept = graph.lexicon.node_types[connected] == Node.CONCEPT
    affinities = Affinities.of(steps, is_concept, options, exact, run.full, run.device)
    if run.full:
        return projected_rows(affinities, wanted, None, run.scheduler)

    one_way = any(relation.one_way for relation in graph.lexicon.relations)
    components = connected_components(matrix, connection="weak" if one_way else "strong")[1]
    anchors = choose_anchors(graph.strengths[connected], is_concept, components, count, run.dim)
    known = np.empty((0, run.dim), np.float32)
    if len(anchors):
        others = wanted[np.isin(components[wanted], components[anchors])] if exact else wanted[:0]
        centred = main_component(components, anchors)
        anchors, known = reduce_rows(affinities, anchors, others, centred, options, run)
    if one_way:  # a dead end must still hear from the words that lead to it
        steps = steps + _BACKWARD_SHARE * steps.T.tocsr()
    del affinities
    steps = rows_summing_to(steps, 1)
    return spread(steps, anchors, known, wanted, options.blend, run.seed)


def memory_needed(graph: Graph, nodes: Ints, options: Options, run: Run) -> int:
    size, result = int(np.count_nonzero(graph.strengths)), 4 * len(nodes) * run.dim
    panels = 4 * size * LANES * (3 if options.exact or run.full else 2) * thread_count()
    if run.full:
        return int(result + panels + 32 * len(graph.arcs))
    anchors = anchor_count(size, options)
    entries = min(size / 3, 6000 if options.pmi == "plain" else RESOLUTION / 40)
    fitting = anchors * (20 * entries + 24 * run.dim)
    projecting = 4 * size * run.dim + 2 * result if options.exact else 0
    return int(16 * len(graph.arcs) + max(fitting, result + panels) + projecting)
