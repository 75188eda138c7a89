"""A corpus of walks that is never stored: any block of it can be made again from the seed."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexspace.methods.sampling import NOTHING, Sampler
from lexspace.methods.walk.rules import Rules, expected_counts
from lexspace.runtime.arrays import Bools, Ints
from lexspace.runtime.progress import track
from lexspace.runtime.threads import blocks, map_threads

_LEAST_COUNT = 10
_LEAST_BLOCKS = 32  # the rate falls from block to block
_TOKENS_PER_BLOCK = 100_000


class Walks(NamedTuple):
    """Walks laid end to end."""

    tokens: Ints
    lengths: Ints

    def keeping(self, kept: Bools) -> "Walks":
        """Only the kept tokens, less any walk left with fewer than two."""
        if kept.all():
            return self
        lengths = np.add.reduceat(kept, np.cumsum(self.lengths) - self.lengths, dtype=np.int64)
        is_long = lengths >= 2
        return Walks(self.tokens[kept & np.repeat(is_long, self.lengths)], lengths[is_long])


class Corpus:
    """`walks` walks shared evenly among the starts, and more from tokens that they rarely reach.

    A walk goes on with chance `decay` before each word, and one of under two words is dropped.
    The geometric distribution is memoryless, so that equals two steps plus a geometric number.
    """

    def __init__(self, rules: Rules, walks: int, decay: float, seed: int) -> None:
        self._moves, self._writes = Sampler(rules.moves), Sampler(rules.writes)
        self._decay, self._seed = decay, seed
        starts = np.zeros(rules.moves.shape[0])
        starts[rules.starts] = np.diff(np.linspace(0, walks, len(rules.starts) + 1).round())
        self.counts = expected_counts(rules, starts, decay)
        extra = np.ceil(np.maximum(_LEAST_COUNT - self.counts, 0))
        if extra.any():
            starts[rules.token_nodes] += extra
            self.counts = expected_counts(rules, starts, decay)
        self._start_ends = np.cumsum(starts.astype(np.int64))
        self.walks = int(self._start_ends[-1])
        # Stepping round by the golden ratio shuffles the starts without listing them.
        self._stride = int(self.walks * 0.618)
        while math.gcd(self._stride, self.walks) != 1:
            self._stride += 1
        size = min(_TOKENS_PER_BLOCK / (1 + 1 / (1 - decay)), self.walks / _LEAST_BLOCKS)
        self.blocks = blocks(self.walks, math.ceil(size))

    def read(self, block: slice) -> Walks:
        """The block's walks, which all advance together."""
        random = np.random.default_rng([self._seed, block.start])
        steps = np.arange(block.stop - block.start) * self._stride
        turns = (block.start * self._stride % self.walks + steps) % self.walks
        nodes: Ints = np.searchsorted(self._start_ends, turns, side="right")
        lengths = 1 + random.geometric(1 - self._decay, len(nodes))
        longest_first = np.argsort(-lengths, kind="stable")
        places, nodes = (np.cumsum(lengths) - lengths)[longest_first], nodes[longest_first]
        tokens = np.empty(lengths.sum(), np.int32)
        still_going = len(lengths) - np.cumsum(np.bincount(lengths))[:-1]
        for step, count in enumerate(still_going):
            if step:
                nodes = self._moves.draw(nodes[:count], random)
            tokens[places[:count] + step] = self._writes.draw(nodes, random)
        return Walks(tokens, lengths).keeping(tokens != NOTHING)

    def as_text(self, names: Sequence[str]) -> Iterator[bytes]:
        """One walk a line, with underscores for the spaces in a name."""
        spelled = ["_".join(name.split()) for name in names]
        pieces = np.array([name + end for end in " \n" for name in spelled], object)
        with track("Writing walks", len(self.blocks)) as advance:
            for tokens, lengths in map_threads(self.read, self.blocks):
                tokens[np.cumsum(lengths) - 1] += len(names)
                yield "".join(pieces[tokens]).encode()
                advance(1)
