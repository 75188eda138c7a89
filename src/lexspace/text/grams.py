"""Character n-grams of words, as numbers."""

from collections.abc import Sequence

import numpy as np

from lexspace.runtime.arrays import Ints

_MIX = np.uint64(0x9E3779B97F4A7C15)


def gram_hashes(words: Sequence[str], sizes: Sequence[int]) -> tuple[Ints, Ints]:
    """For each n-gram of each word, with a space at both ends: the word's position, and a hash.

    A hash has 32 bits, and is the same on every machine.

    >>> owners, hashes = gram_hashes(["cat", "cap"], [3])
    >>> owners.tolist(), bool(hashes[0] == hashes[3])
    ([0, 0, 0, 1, 1, 1], True)
    """
    text = f" {'  '.join(words)} ".encode("utf-32-le", "surrogatepass")
    lengths = np.fromiter(map(len, words), np.int64, len(words)) + 2
    owners = np.repeat(np.arange(len(words)), lengths)
    letters = np.frombuffer(text, np.uint32, len(owners)).astype(np.uint64)
    found, hashes = [], np.zeros(len(letters) + 1, np.uint64)
    for size in range(1, max(sizes) + 1):
        hashes = (hashes[:-1] + letters[size - 1 :]) * _MIX
        hashes ^= hashes >> np.uint64(29)
        if size in sizes:
            inside = np.flatnonzero(owners[: len(hashes)] == owners[size - 1 :])
            found.append((owners[inside], (hashes[inside] * _MIX >> np.uint64(32)).astype(int)))
    return np.concatenate([each[0] for each in found]), np.concatenate([e[1] for e in found])
