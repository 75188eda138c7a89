"""Random numbers that belong to a node, and not to its position.

Each node has a 64-bit key, made from its name and the seed. So adding a word to a lexicon leaves
the random choices at every other node as they were.
"""

import numpy as np
from numpy.typing import NDArray

from lexspace.core.lexicon import Lexicon
from lexspace.linalg.kernel import kernel
from lexspace.runtime.arrays import Floats, Ints

Keys = NDArray[np.uint64]


def node_keys(lexicon: Lexicon, seed: int) -> Keys:
    text = "\0".join([*(name.replace("\0", " ") for name in lexicon.names), ""])
    hashes = _hash_names(
        np.frombuffer(text.encode(errors="surrogatepass"), np.uint8), len(lexicon.names)
    )
    return derive(derive(hashes, 3 * lexicon.node_languages.astype(int) + lexicon.node_types), seed)


def derive(keys: Keys, number: int | Ints) -> Keys:
    """New keys, independent for each `number`: one step of SplitMix64."""
    step = np.array(number % 2**63 if isinstance(number, int) else number, np.uint64, ndmin=1)
    mixed = keys + (step + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    return np.asarray(mixed ^ mixed >> np.uint64(31))


def uniform(keys: Keys) -> Floats:
    """A number in [0, 1) for each key."""
    return np.asarray((keys >> np.uint64(11)) * 2.0**-53)


@kernel
def _hash_names(text: Ints, count: int) -> Keys:
    """FNV-1a of each name; a zero byte ends one."""
    hashes, name = np.full(count, 0xCBF29CE484222325, np.uint64), 0
    for byte in text:
        hashes[name] = (hashes[name] ^ np.uint64(byte)) * np.uint64(0x100000001B3)
        name += byte == 0
    return hashes
