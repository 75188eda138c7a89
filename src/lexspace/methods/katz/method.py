"""The Katz method from end to end: the landmarks, PCA, every other node, polish, communities."""

import numpy as np

from lexspace.core.lexicon import Node
from lexspace.graph.build import Graph
from lexspace.linalg.panels import PANEL_WIDTH
from lexspace.linalg.rows import row_lengths
from lexspace.linalg.scaling import rows_summing_to
from lexspace.linalg.simd import aligned_zeros
from lexspace.methods.contract import Embedding, Run
from lexspace.methods.katz.blocks import projected_rows
from lexspace.methods.katz.communities import PARTITIONS, Communities
from lexspace.methods.katz.landmarks import (
    choose_landmarks,
    landmark_count,
    landmark_priorities,
    large_components,
)
from lexspace.methods.katz.options import KATZ_PRESETS, KatzOptions
from lexspace.methods.katz.polish import draw_walks, polish
from lexspace.methods.katz.reduce import reduce_rows
from lexspace.methods.katz.rows import RESOLUTION, Affinities
from lexspace.methods.katz.sketch import Sketch
from lexspace.methods.katz.spread import spread
from lexspace.methods.keys import derive, node_keys
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option
from lexspace.runtime.threads import thread_count

FEATURES = ("full", "scheduler")
PRESETS = KATZ_PRESETS
CORE_SECONDS = (60, 4)
_LEAST_CAPTURED = 0.03  # of a row's length; a row with less fades out, and leaves its sketch
_BACKWARD_SHARE = 1e-3
_COMMUNITY_SIZE = 40  # nodes, as a guess for the memory needed


def embed_nodes(graph: Graph, nodes: Ints, options: KatzOptions, run: Run) -> Embedding:
    if not options["decay"]:
        raise OptionError(f"Katz counts no paths with {option('decay', 0)}: give more than 0")
    connected = np.flatnonzero(graph.strengths)
    matrix = graph.matrix
    if len(connected) < graph.size:
        matrix = matrix[connected][:, connected]
    size, wanted = len(connected), np.searchsorted(connected, nodes)
    steps = rows_summing_to(matrix, options["decay"])
    is_concept = graph.lexicon.node_types[connected] == Node.CONCEPT
    affinities = Affinities.of(steps, is_concept, options, run.full)
    if run.full:
        rows = projected_rows(affinities, wanted, None, run.scheduler)
        return Embedding(rows, {"exact": True, "anchors": None, "blend": None, "polish": 0})

    keys, strengths = node_keys(graph.lexicon, run.seed)[connected], graph.strengths[connected]
    priorities = landmark_priorities(strengths, is_concept, derive(keys, -1))
    eligible = centred = np.ones(size, bool)
    if options["pmi"] == "plain":
        eligible, centred = large_components(matrix, run.dim)
    landmarks = choose_landmarks(priorities * eligible, landmark_count(size, options))
    fitted, known = landmarks, np.empty((0, run.dim), np.float32)
    if len(landmarks):
        others = wanted[eligible[wanted] & options["exact"]]
        fitted, known = reduce_rows(affinities, landmarks, others, centred, options, run)
    del affinities
    if run.spare is not None:
        wanted = np.append(wanted, np.searchsorted(connected, run.spare))
    captured = row_lengths(known)
    known /= np.maximum(captured, _LEAST_CAPTURED)[:, None]

    if any(relation.one_way for relation in graph.lexicon.relations):
        steps = steps + _BACKWARD_SHARE * steps.T.tocsr()  # so that every node has an outgoing arc
    steps = rows_summing_to(steps, 1)
    sketch = Sketch.of(keys, is_concept, len(fitted) / size)
    if options["pmi"] == "smoothed":
        rarity = 1 / (1 + (priorities / priorities[landmarks].min()) ** 2)
        rarity[fitted] *= 1 - np.minimum(captured, 1) ** 2
        sketch = sketch.lengthened(steps, is_concept, rarity, run.dim)
    if options["polish"]:
        communities = Communities.of(matrix, steps, derive(keys, -4))
        table = aligned_zeros(size, run.dim + -run.dim % PANEL_WIDTH)
        spread(steps, fitted, known, options["blend"], sketch, np.arange(size), table)
        walks = draw_walks(steps, strengths, derive(keys, -2), options["polish"])
        vectors = polish(table, steps, walks, wanted, run.dim)
        communities.add_to(vectors, wanted, table)
    else:
        vectors = np.empty((len(wanted), run.dim), np.float32)
        spread(steps, fitted, known, options["blend"], sketch, wanted, vectors)
    return Embedding(vectors, {"anchors": len(landmarks)})


def memory_needed(graph: Graph, nodes: Ints, options: KatzOptions, run: Run) -> int:
    spare = 0 if run.spare is None or run.full else len(run.spare)
    size, result = int(np.count_nonzero(graph.strengths)), 4 * (len(nodes) + spare) * run.dim
    panels = 4 * size * PANEL_WIDTH * (3 if options["exact"] or run.full else 2) * thread_count()
    if run.full:
        return int(result + panels + 32 * len(graph.arcs))
    entries = min(size / 3, 6000 if options["pmi"] == "plain" else RESOLUTION / 40)
    fitting = landmark_count(size, options) * (20 * entries + 24 * run.dim)
    projecting = 4 * size * run.dim + 2 * result if options["exact"] else 0
    communities = PARTITIONS * (20 + 4 * run.dim / _COMMUNITY_SIZE)
    a_node = 4 * (run.dim + PANEL_WIDTH) + 32 * options["polish"] + communities
    polishing = size * a_node * bool(options["polish"])
    return int(28 * len(graph.arcs) + max(fitting, result + panels + polishing) + projecting)
