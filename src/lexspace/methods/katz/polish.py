"""The contrastive polish: a short training that draws together nodes on the same random walk.

Training goes in rounds. Gradients come from the table as the round found it, and are then applied
to each row in a fixed order, so the result is the same on any number of threads.
"""

from threading import Barrier, BrokenBarrierError

import numpy as np

from lexspace.linalg.panels import PANEL_WIDTH, multiply, new_panel
from lexspace.linalg.simd import aligned_zeros
from lexspace.methods.katz.contrast import BATCH, WALK, apply_gradients, write_gradients
from lexspace.methods.katz.spread import normalise
from lexspace.methods.keys import Keys, derive, uniform
from lexspace.methods.sampling import Sampler
from lexspace.runtime.arrays import Floats, Ints, Sparse
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, check_cancelled, map_threads, run_threads, thread_count

# Chosen on the development suite.
START_POWER = 1.35  # walks start at a node in proportion to this power of its strength
RATE = 0.8
FIRST_SQUARES = 4.0  # Adagrad's initial accumulator
START_WEIGHT = 0.9
_NODES_PER_ROW = 8  # a round has at most one row for so many nodes, or its gradients go stale
_MOST_BATCHES = 256  # a round; its gradients then stay in cache
_BLOCK_ROWS = 1024


def draw_walks(steps: Sparse, strengths: Floats, keys: Keys, passes: int) -> Ints:
    """About `passes` walks a node, shuffled, as (batches x BATCH) nodes."""
    sampler, shares = Sampler(steps), strengths.astype(np.float64) ** START_POWER
    shares /= shares.mean()

    def one_pass(number: int) -> Ints:
        own = derive(keys, number)
        counts = (shares + uniform(own)).astype(np.int64)
        starts = np.repeat(np.arange(len(keys)), counts)
        walk_keys = derive(
            own[starts], np.arange(len(starts)) - (np.cumsum(counts) - counts)[starts]
        )
        order = np.argsort(walk_keys)
        nodes: list[Ints] = [starts[order].astype(np.int32)]
        walk_keys = walk_keys[order]
        for step in range(1, WALK):
            nodes.append(sampler.pick(nodes[-1], uniform(derive(walk_keys, step))))
        return np.column_stack(nodes).ravel()

    nodes = np.concatenate(list(map_threads(one_pass, range(passes))))
    return np.append(nodes, np.resize(nodes[:BATCH], -len(nodes) % BATCH)).reshape(-1, BATCH)


def polish(table: Floats, steps: Sparse, batches: Ints, wanted: Ints, dim: int) -> Floats:
    """Unit vectors for `wanted`: the trained vector, its neighbours' mean, and its start.

    The last two average out the noise of so short a training. `table` is trained in place.
    """
    vectors = np.empty((len(wanted), dim), np.float32)

    def keep_start(rows: slice) -> None:
        np.multiply(table.take(wanted[rows], axis=0)[:, :dim], START_WEIGHT, out=vectors[rows])

    run_threads(keep_start, blocks(len(wanted), _BLOCK_ROWS))
    train(table, batches)
    from_wanted = steps[wanted]

    def add(columns: slice) -> None:
        panel = new_panel(len(table))
        panel[:] = table[:, columns.start : columns.start + PANEL_WIDTH]
        total = multiply(from_wanted, panel, new_panel(len(wanted)))
        total += panel.take(wanted, axis=0)
        vectors[:, columns] += total[:, : columns.stop - columns.start]

    run_threads(add, blocks(dim, PANEL_WIDTH))
    normalise(vectors)
    return vectors


def train(table: Floats, batches: Ints) -> None:
    """Adagrad on the sphere, with one accumulator a row and a rate that falls to zero."""
    per_round = min(max(len(table) // _NODES_PER_ROW // BATCH, 1), _MOST_BATCHES)
    rounds, workers = blocks(len(batches), per_round), min(thread_count(), -(-per_round // 16))
    gradients = aligned_zeros(per_round * BATCH, table.shape[1])
    squares, barrier = np.full(len(table), FIRST_SQUARES, np.float32), Barrier(workers)

    def work(worker: int) -> None:
        try:
            for span in rounds:
                check_cancelled()
                rows = batches[span]
                first, last = (len(rows) * n // workers for n in (worker, worker + 1))
                write_gradients(table, rows[first:last], gradients[first * BATCH :])
                barrier.wait()
                rate = RATE * (1 - span.start / len(batches))
                apply_gradients(table, squares, rows.ravel(), gradients, rate, worker, workers)
                barrier.wait()
                advance(1)
        except BrokenBarrierError:
            pass  # another worker has failed, and reports why
        except BaseException:
            barrier.abort()
            raise

    with track("Polishing", len(rounds) * workers) as advance:
        run_threads(work, list(range(workers)))
