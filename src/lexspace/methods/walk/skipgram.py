"""Skip-gram with negative sampling, four words at a time.

Word i of a walk, with input vector x, and each word j within the window, with output vector y,
add w * (log s(x . y) + the sum over negatives n of log s(-x . n)) to the objective. s is the
logistic function, and w = (window + 1 - |i - j|) / window is the chance that word2vec's
shrinking window would reach j. The four words share their negatives, so that a step is three
small matrix products whose rows are fetched from memory once.
"""

import numpy as np

from lexspace.linalg.kernel import kernel
from lexspace.linalg.simd import LANES, fast_exp, load, multiply_add, prefetch, repeat, store, total
from lexspace.runtime.arrays import Floats, Ints

TILE = 4


def count_tiles(lengths: Ints) -> int:
    return int(np.sum((lengths + TILE - 1) // TILE))


@kernel
def train_walks(
    inputs: Floats,
    outputs: Floats,
    squares: Floats,
    tokens: Ints,
    lengths: Ints,
    noise: Ints,
    window: int,
    rate: float,
) -> None:
    """One pass over walks laid end to end in `tokens`. `noise` is tiles x negatives.

    With `squares` (tokens x 2), a vector's rate is divided by the root of the sum of its squared
    errors so far, as in Adagrad. Without, pass an array of no rows.
    """
    negatives, last = noise.shape[1], len(tokens) - 1
    most = TILE + 2 * window + negatives
    words, others = np.empty(TILE, np.int64), np.empty(most, np.int64)
    next_words, next_others = np.empty(TILE, np.int64), np.empty(TILE + negatives, np.int64)
    scores, steps = np.empty(most * TILE, np.float32), np.empty(most * TILE, np.float32)
    rates = np.full(TILE + most, rate, np.float32)  # the words', then the others'
    end = tile = 0
    for length in lengths:
        start, end = end, end + length
        for first in range(start, end, TILE):
            low, high = max(start, first - window), min(end, first + TILE + window)
            near, following = high - low, min(first + TILE, end)
            for i in range(TILE):
                words[i] = tokens[min(first + i, end - 1)]
                next_words[i] = tokens[min(following + i, last)]
                next_others[i] = tokens[min(following + window + i, last)]
            for j in range(near):
                others[j] = tokens[low + j]
            for n in range(negatives):
                others[near + n] = noise[tile, n]
                next_others[TILE + n] = noise[min(tile + 1, len(noise) - 1), n]
            tile += 1

            count = near + negatives
            _score(inputs, outputs, words, others, count, scores)
            for k in range(count * TILE):
                scores[k] = _logistic(scores[k])
            for i in range(TILE):
                pairs, unit = np.float32(0), np.float32(1 / window if first + i < end else 0)
                for j in range(near):
                    gap = abs(low + j - first - i)
                    weight = unit * np.float32(max(window + 1 - gap, 0) if gap else 0)
                    steps[j * TILE + i] = weight - weight * scores[j * TILE + i]
                    pairs += weight
                for j in range(near, count):
                    steps[j * TILE + i] = -pairs * scores[j * TILE + i]
            if len(squares):
                _adapt(squares, words, others, count, steps, rate, rates)
            _move(inputs, outputs, words, others, count, steps, rates, next_words, next_others)


@kernel
def _adapt(
    squares: Floats,
    words: Ints,
    others: Ints,
    count: int,
    steps: Floats,
    rate: float,
    rates: Floats,
) -> None:
    for i in range(TILE):
        errors = squares[words[i], 0]
        for j in range(count):
            errors += steps[j * TILE + i] ** 2
        squares[words[i], 0] = rates[i] = errors
    for j in range(count):
        errors = squares[others[j], 1]
        for i in range(TILE):
            errors += steps[j * TILE + i] ** 2
        squares[others[j], 1] = rates[TILE + j] = errors
    for k in range(TILE + count):
        rates[k] = np.float32(rate) / np.sqrt(rates[k])


@kernel
def _logistic(x: float) -> np.float32:
    """1 / (1 + exp(-x)), to within 0.0001."""
    one = np.float32(1)
    return one / (one + fast_exp(-min(max(np.float32(x), np.float32(-16)), np.float32(16))))


@kernel
def _score(
    inputs: Floats, outputs: Floats, words: Ints, others: Ints, count: int, scores: Floats
) -> None:
    """scores[j, i] = outputs[others[j]] . inputs[words[i]]"""
    width = inputs.shape[1]
    w0, w1, w2, w3 = words[0] * width, words[1] * width, words[2] * width, words[3] * width
    for j in range(count):
        s0 = s1 = s2 = s3 = repeat(0)
        for k in range(0, width, LANES):
            y = load(outputs, others[j] * width + k)
            s0 = multiply_add(load(inputs, w0 + k), y, s0)
            s1 = multiply_add(load(inputs, w1 + k), y, s1)
            s2 = multiply_add(load(inputs, w2 + k), y, s2)
            s3 = multiply_add(load(inputs, w3 + k), y, s3)
        at = j * TILE
        scores[at], scores[at + 1] = total(s0), total(s1)
        scores[at + 2], scores[at + 3] = total(s2), total(s3)


@kernel
def _move(
    inputs: Floats,
    outputs: Floats,
    words: Ints,
    others: Ints,
    count: int,
    steps: Floats,
    rates: Floats,
    next_words: Ints,
    next_others: Ints,
) -> None:
    """Add steps[j, i] times each row to the other, while the next tile's rows are on their way."""
    width = inputs.shape[1]
    w0, w1, w2, w3 = words[0] * width, words[1] * width, words[2] * width, words[3] * width
    for k in range(0, width, LANES):
        for i in range(TILE):
            prefetch(inputs, next_words[i] * width + k)
            prefetch(outputs, next_words[i] * width + k)
        for j in range(len(next_others)):
            prefetch(outputs, next_others[j] * width + k)
        x0, x1 = load(inputs, w0 + k), load(inputs, w1 + k)
        x2, x3 = load(inputs, w2 + k), load(inputs, w3 + k)
        d0 = d1 = d2 = d3 = repeat(0)
        for j in range(count):
            at = np.uint64(j * TILE)  # unsigned, so that indexing skips the test for negatives
            place = others[j] * width + k
            old = load(outputs, place)
            step = repeat(steps[at])
            d0, change = multiply_add(step, old, d0), multiply_add(step, x0, repeat(0))
            step = repeat(steps[at + np.uint64(1)])
            d1, change = multiply_add(step, old, d1), multiply_add(step, x1, change)
            step = repeat(steps[at + np.uint64(2)])
            d2, change = multiply_add(step, old, d2), multiply_add(step, x2, change)
            step = repeat(steps[at + np.uint64(3)])
            d3, change = multiply_add(step, old, d3), multiply_add(step, x3, change)
            store(outputs, place, multiply_add(repeat(rates[np.uint64(TILE + j)]), change, old))
        # Loaded again, since a word can be in the tile twice.
        store(inputs, w0 + k, multiply_add(repeat(rates[0]), d0, load(inputs, w0 + k)))
        store(inputs, w1 + k, multiply_add(repeat(rates[1]), d1, load(inputs, w1 + k)))
        store(inputs, w2 + k, multiply_add(repeat(rates[2]), d2, load(inputs, w2 + k)))
        store(inputs, w3 + k, multiply_add(repeat(rates[3]), d3, load(inputs, w3 + k)))
