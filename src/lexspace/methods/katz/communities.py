"""Drawing together the members of clear communities, and setting those communities apart.

A graph may have far more communities than the vectors have dimensions. PCA then spends its axes
on the broad structure, and a node's stray links outweigh what is left of its own community. So a
node gains its community's mean, which has no stray links, and its code: a random direction.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexspace.linalg.rows import unit_rows
from lexspace.linalg.scaling import rows_summing_to
from lexspace.methods.katz.louvain import find_communities
from lexspace.methods.keys import Keys, derive
from lexspace.runtime.arrays import Floats, Ints, Sparse
from lexspace.runtime.threads import blocks, map_threads, run_threads

# All chosen on the development suite.
PARTITIONS = 8  # a node that they disagree on gains a part of each community's vector
SMALL = 5  # members; two partitions agree on so small a community by chance
REGION_STEPS = 8  # clarity is averaged over walks of so many steps
# That clarity -> the weight of a node's communities. Where they overlap or nest, as in wordnets
# and association norms, they would only blur the differences between words.
WEIGHTS = {0.3: 0.0, 0.55: 1.0}
MEAN_WEIGHT, CODE_LENGTH = 0.4, 0.5  # relative to a node's vector, of length 1
OWN_CODE_LENGTH = 0.15  # keeps members that were alike from becoming twins
_BLOCK_ROWS = 2048


class Communities(NamedTuple):
    """Those of all partitions together."""

    members: Sparse  # (nodes x communities), with a 1 for each partition
    community_keys: Keys
    node_keys: Keys
    weights: Floats  # of each node

    @classmethod
    def of(cls, matrix: Sparse, steps: Sparse, keys: Keys) -> Communities:
        """Two nodes are linked by their heavier arc. `steps` has rows that sum to 1."""
        links = matrix.maximum(matrix.T.tocsr())
        own = [derive(keys, number) for number in range(PARTITIONS)]
        labels = list(map_threads(lambda each: find_communities(links, each), own))
        clarities = map_threads(lambda n: clarity(labels[n - 1], labels[n]), range(PARTITIONS))
        around = np.mean(list(clarities), axis=0, dtype=np.float32)
        for _ in range(REGION_STEPS):
            around = steps @ around
        weights = np.interp(around, list(WEIGHTS), list(WEIGHTS.values())).astype(np.float32)
        columns = (np.column_stack(labels) + len(keys) * np.arange(PARTITIONS)).ravel()
        starts = np.arange(0, len(columns) + 1, PARTITIONS)
        entries = np.ones(len(columns), np.float32), columns, starts
        members = csr_array(entries, (len(keys), len(columns)))
        return cls(members, np.concatenate(own), keys, weights)

    def add_to(self, vectors: Floats, nodes: Ints, table: Floats) -> None:
        """Change the unit `vectors` of `nodes` in place. Means are those of the rows of `table`."""
        dim, changed = vectors.shape[1], np.flatnonzero(self.weights[nodes])
        memberships = self.members[nodes[changed]]
        used = np.flatnonzero(np.bincount(memberships.indices))
        memberships = memberships[:, used]
        shares = rows_summing_to(self.members[:, used].T.tocsr(), 1)
        shared = np.empty((len(used), dim), np.float32)

        def describe(rows: slice) -> None:
            shared[rows] = MEAN_WEIGHT / PARTITIONS * (shares[rows] @ table)[:, :dim]
            shared[rows] += (
                CODE_LENGTH / PARTITIONS**0.5 * codes(self.community_keys[used[rows]], dim)
            )

        def add(block: slice) -> None:
            rows = changed[block]
            weights = self.weights[nodes[rows], None]
            gains = weights * (memberships[block] @ shared)
            gains += OWN_CODE_LENGTH * weights**0.5 * codes(self.node_keys[nodes[rows]], dim)
            vectors[rows] = unit_rows(vectors[rows] + gains)

        run_threads(describe, blocks(len(used), _BLOCK_ROWS))
        run_threads(add, blocks(len(changed), _BLOCK_ROWS))


def codes(keys: Keys, dim: int) -> Floats:
    """A unit vector of random signs for each key."""
    bits = derive(keys[:, None], np.arange(-(-dim // 64))).view(np.uint8)
    signs = 2 * np.unpackbits(bits, axis=1, count=dim).astype(np.float32) - 1
    return np.asarray(signs / dim**0.5)


def clarity(first: Ints, second: Ints) -> Floats:
    """For each node, from 0 to 1: how large its community is, and how alike in two partitions."""
    pairs = first.astype(np.int64) * len(first) + second
    _, pair, shared = np.unique(pairs, return_inverse=True, return_counts=True)
    sizes = [np.bincount(labels)[labels] + SMALL for labels in (first, second)]
    return np.asarray(shared[pair] ** 2 / (sizes[0] * sizes[1]))
