import json
from collections import Counter

import numpy as np
import pytest
from graphs import HYPERNYM, RELATED, cosines, lexicon_of, random_pairs
from hypothesis import given
from hypothesis import strategies as st

import lexspace
from lexspace.core.merge import merge_lexicons
from lexspace.evaluation.links import rank_by_cosine, rank_by_degree
from lexspace.evaluation.split import Split, split_links


def pairs_of(heads, tails):
    return {frozenset(pair) for pair in zip(heads.tolist(), tails.tolist(), strict=True)}


@given(st.integers(0, 200), st.floats(0.05, 0.9))
def test_nothing_restates_a_held_out_link_and_no_word_loses_its_last(seed, share):
    pairs = [*random_pairs(30, 1, seed), ("w0", "leaf")]
    restated = [lexicon_of(pairs, HYPERNYM), lexicon_of([pair[::-1] for pair in pairs], RELATED)]
    lexicon = merge_lexicons(restated)
    split = split_links(lexicon, share, ["hypernym"], seed)
    held, rest = pairs_of(split.heads, split.tails), split.rest.edges
    assert 0 < len(held) <= round(share * len(pairs))
    assert (
        pairs_of(rest.heads, rest.tails)
        == pairs_of(lexicon.edges.heads, lexicon.edges.tails) - held
    )
    assert set(rest.heads.tolist()) == set(range(len(lexicon.names)))


def test_ranks_are_those_of_a_plain_filtered_sort():
    lexicon = lexicon_of(random_pairs(40, 2))
    split = split_links(lexicon, 0.2, (), 0)
    vectors = lexspace.Vectors(lexicon.names, np.random.default_rng(0).normal(size=(40, 5)))
    similar, linked = cosines(vectors.matrix), pairs_of(lexicon.edges.heads, lexicon.edges.tails)
    expected = [
        1 + sum(similar[h, o] > similar[h, t] for o in range(40) if o != h and {h, o} not in linked)
        for h, t in zip(split.heads.tolist(), split.tails.tolist(), strict=True)
    ]
    assert rank_by_cosine(split, vectors).tolist() == expected


def test_ties_share_their_ranks():
    ring = lexicon_of([(f"w{i}", f"w{(i + 1) % 8}") for i in range(8)])
    assert rank_by_degree(Split(ring, np.array([0]), np.array([4]))).tolist() == [3]


def test_the_command_shows_that_vectors_beat_counting_degrees(cli, tmp_path):
    pairs = random_pairs(400, 4, groups=40)
    (tmp_path / "links.csv").write_text("".join(f"{a},{b}\n" for a, b in pairs))
    result = cli("hold-out", tmp_path / "links.csv", "--methods", "katz", "--dim", "40", "--json")
    scores = Counter({row["method"]: row["mrr"] for row in json.loads(result.stdout)})
    assert scores["katz"] > 5 * scores["degree baseline"] > 0


def test_a_lexicon_with_no_link_to_spare_is_refused():
    with pytest.raises(lexspace.InputError, match="no link to spare"):
        lexspace.hold_out(lexicon_of([("hub", "a"), ("hub", "b")]))
