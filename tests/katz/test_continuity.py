"""One more word, link or shared word moves other cosines no more than a new seed does."""

import itertools

import numpy as np
import pytest
from graphs import cosines, lexicon_of, norms_of, random_pairs
from hypothesis import given
from hypothesis import strategies as st

import lexspace
from lexspace import Vectors
from lexspace.core.builder import LexiconBuilder
from lexspace.core.relations import SENSE

DIM = 16


def assert_small_change(before, after, touched=(), others=()):
    first, second, *reseeded = (
        lexspace.embed(lexicon, *others, dim=DIM, seed=seed)
        for lexicon, seed in [(before, 0), (after, 0), (before, 1), (before, 2)]
    )
    words = [word for word in before.words[:: 1 + len(first) // 300] if word not in touched]

    def change(vectors):
        return np.abs(cosines(first[words]) - cosines(vectors[words])).mean()

    assert change(second) < max(0.01, *map(change, reseeded))


# Around the corners of the curves, the switch from a whole to an iterated PCA at 64 landmarks,
# and the sizes at which a round of the polish gains a batch.
@pytest.mark.parametrize(
    "size", [47, 48, 64, 65, 511, 1000, pytest.param(5000, marks=pytest.mark.slow)]
)
def test_one_more_word(size):
    pairs = random_pairs(size, 4, groups=6)
    assert_small_change(lexicon_of(pairs), lexicon_of([*pairs, ("w1", "new")]), ["w1"])


@given(st.integers(150, 400), st.integers(0, 149), st.integers(0, 149))
def test_one_more_link(size, one, other):
    pairs, link = random_pairs(size, 4, groups=6), (f"w{one}", f"w{other}")
    assert_small_change(lexicon_of(pairs), lexicon_of([*pairs, link]), link)


@pytest.mark.parametrize("size", [2, 29, 30, 31, 110])
def test_a_component_grows_by_a_word(size):
    def with_chain(length):
        chain = itertools.pairwise(f"c{number}" for number in range(length))
        return lexicon_of([*random_pairs(1000, 4, groups=6), *chain])

    assert_small_change(with_chain(size), with_chain(size + 1), [f"c{size - 1}"])


def test_the_first_concept():
    pairs, builder = random_pairs(400, 4, groups=6), LexiconBuilder("test")
    for head, tail in pairs:
        builder.link(builder.word(head), builder.word(tail), lexicon_of(pairs[:1]).relations[0])
    builder.link(builder.word("w1"), builder.concept("c"), SENSE)
    assert_small_change(lexicon_of(pairs), builder.build(), ["w1"])


@pytest.mark.parametrize("shared", [100, 999])
def test_one_more_word_shared_with_norms(shared):
    pairs, norms = random_pairs(shared, 4, groups=6), norms_of(np.roll(np.eye(1100), 6, axis=1))
    after = lexicon_of([*pairs, ("w1", f"w{shared}")])
    assert_small_change(lexicon_of(pairs), after, ["w1"], [norms])


@pytest.mark.parametrize("shared", [99, 100, 500, 999, 1000, 10_000])
def test_one_more_word_to_combine(shared):
    rng, keys = np.random.default_rng(0), [f"w{number}" for number in range(shared + 1)]
    truth = rng.normal(1, 1, (shared + 1, 8)) * np.arange(1, 9)
    first, second = (truth @ rng.normal(size=(8, 8)) for _ in range(2))
    before, after = (
        lexspace.combine(Vectors(keys[:n], first[:n]), Vectors(keys[:n], second[:n]), dim=8)
        for n in (shared, shared + 1)
    )
    assert np.abs(cosines(before[keys[:99]]) - cosines(after[keys[:99]])).mean() < 0.01
