from collections import defaultdict

from graphs import HYPERNYM, RELATED, lexicon_of, tiny_wordnet
from hypothesis import given
from hypothesis import strategies as st

from lexspace.core.builder import LexiconBuilder
from lexspace.core.merge import merge_lexicons

nodes = st.sampled_from("abcd")
rows = st.lists(st.tuples(nodes, nodes, st.sampled_from([RELATED, HYPERNYM]), st.integers(1, 9)))


def listed(lexicon):
    e, names = lexicon.edges, lexicon.vocabulary.keys
    columns = zip(e.heads, e.tails, e.relations, e.weights, strict=True)
    return [((names[h], names[t], lexicon.relations[r]), w) for h, t, r, w in columns]


@given(rows, st.sampled_from([sum, max]))
def test_repeated_edges_become_one_where_the_first_stood(rows, reduce):
    builder, expected = LexiconBuilder("test"), defaultdict(list)
    for head, tail, relation, weight in rows:
        builder.link(builder.word(head), builder.word(tail), relation, weight)
        expected[head, tail, relation].append(weight)
    built = builder.build(repeats=reduce.__name__)
    assert listed(built) == [(edge, reduce(weights)) for edge, weights in expected.items()]


def test_merging_joins_words_and_repeats_no_edge():
    merged = merge_lexicons([tiny_wordnet(), lexicon_of([("car", "road")]), tiny_wordnet()])
    assert merged.words == [*tiny_wordnet().words, "road"]
    assert listed(merged) == [*listed(tiny_wordnet()), (("car", "road", RELATED), 1)]


def test_languages_keep_their_keys_apart():
    portuguese = LexiconBuilder("test", "pt")
    portuguese.link(portuguese.word("auto"), portuguese.concept("car-n"), RELATED)
    merged = merge_lexicons([tiny_wordnet(), portuguese.build()])
    assert {"en:auto", "pt:auto"} <= set(merged.words)
    assert len(merged.vocabulary.candidates("auto")) == 2
    assert merged.concepts == tiny_wordnet().concepts
