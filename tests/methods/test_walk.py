import gzip
import threading
from collections import Counter

import known_graphs
import numpy as np
import pytest
from graphs import cosines, lexicon_of, random_pairs
from hypothesis import given
from hypothesis import strategies as st
from peers import gensim
from scipy.sparse import csr_array
from scipy.special import expit
from scipy.stats import spearmanr

import lexspace
from lexspace.core.builder import LexiconBuilder
from lexspace.core.relations import SENSE
from lexspace.graph.build import build_graph
from lexspace.graph.options import GraphOptions
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.simd import aligned_zeros
from lexspace.methods.sampling import NOTHING, Sampler
from lexspace.methods.walk.corpus import Corpus, Walks
from lexspace.methods.walk.rules import ukb_rules
from lexspace.methods.walk.skipgram import TILE, count_tiles, train_walks
from lexspace.methods.walk.train import keep_chances


def embed(lexicon, **options):
    return lexspace.embed(lexicon, method="walk", **{"dim": 16, **options})


def written_walks(lexicon, path, **options):
    embed(lexicon, corpus=path, **options)
    return [line.split(" ") for line in path.read_text("utf-8").splitlines()]


@given(st.lists(st.integers(0, 1000), min_size=1, max_size=12).filter(any))
def test_draws_follow_the_weights(weights):
    sampler = Sampler(csr_array(np.array([weights, [0] * len(weights)], float)))
    random = np.random.default_rng(0)
    drawn = np.bincount(sampler.draw(np.zeros(40_000, int), random), minlength=len(weights))
    np.testing.assert_allclose(drawn / 40_000, np.array(weights) / sum(weights), atol=0.01)
    assert not drawn[np.array(weights) == 0].any()
    assert sampler.draw(np.array([1]), random).tolist() == [NOTHING]


def plain_skipgram(inputs, outputs, squares, walks, noise, window, rate):
    tiles = [(walk, first) for walk in walks for first in range(0, len(walk), TILE)]
    for (walk, first), negatives in zip(tiles, noise, strict=True):
        to_inputs, to_outputs = np.zeros_like(inputs), np.zeros_like(outputs)
        for i in range(first, min(first + TILE, len(walk))):
            weights = {j: (window + 1 - abs(i - j)) / window for j in range(len(walk)) if j != i}
            targets = [(walk[j], 1, weight) for j, weight in weights.items() if weight > 0]
            pairs = sum(weight for _, _, weight in targets)
            for other, label, weight in [*targets, *((n, 0, pairs) for n in negatives)]:
                error = weight * (label - expit(inputs[walk[i]] @ outputs[other]))
                to_inputs[walk[i]] += error * outputs[other]
                to_outputs[other] += error * inputs[walk[i]]
                if len(squares):
                    squares[walk[i], 0] += error**2
                    squares[other, 1] += error**2
        rates = rate / np.sqrt(squares) if len(squares) else np.full((1, 2), rate)
        inputs += rates[:, :1] * to_inputs
        outputs += rates[:, 1:] * to_outputs


@given(
    lengths=st.lists(st.integers(2, 13), min_size=1, max_size=4),
    dim=st.integers(1, 40),
    window=st.integers(1, 6),
    negatives=st.integers(1, 5),
    adagrad=st.booleans(),
)
def test_the_kernel_matches_a_plain_statement(lengths, dim, window, negatives, adagrad):
    random, lengths = np.random.default_rng(dim), np.array(lengths)
    tokens = random.permutation(60)[: lengths.sum()].astype(np.int32)
    noise = np.array([60 + random.permutation(9)[:negatives] for _ in range(count_tiles(lengths))])
    inputs, outputs = aligned_zeros(69, dim), aligned_zeros(69, dim)
    inputs[:, :dim], outputs[:, :dim] = random.normal(0, 0.5, (2, 69, dim))
    squares = np.full((69 * adagrad, 2), 2, np.float32)
    expected = [array.astype(float) for array in (inputs, outputs, squares)]
    plain_skipgram(*expected, np.split(tokens, lengths.cumsum()[:-1]), noise, window, 0.05)
    train_walks(inputs, outputs, squares, tokens, lengths, noise.astype(np.int32), window, 0.05)
    for found, plain in zip((inputs, outputs, squares), expected, strict=True):
        np.testing.assert_allclose(found, plain, atol=1e-3, rtol=1e-3)


def test_cosines_agree_with_gensim_on_the_same_walks(tmp_path):
    models = gensim()
    path = tmp_path / "walks.txt"
    ours = embed(known_graphs.planted(), preset="paper", walks=5000, subsample=0, corpus=path)
    theirs = models.Word2Vec(corpus_file=str(path), vector_size=16, sg=1, sample=0, workers=1).wv
    a, b = unit_rows(ours.matrix), unit_rows(theirs[ours.keys])
    assert spearmanr((a @ a.T).ravel(), (b @ b.T).ravel()).statistic > 0.9


def test_lengths_are_ukbs(tmp_path):
    walks = written_walks(known_graphs.planted(), tmp_path / "w.txt", walks=20_000, decay=0.6)
    lengths = Counter(map(len, walks))
    assert (len(walks), min(lengths)) == (20_000, 2)
    for length in (2, 3, 4):
        assert lengths[length] / 20_000 == pytest.approx(0.4 * 0.6 ** (length - 2), abs=0.01)
    assert set(Counter(walk[0] for walk in walks).values()) == {333, 334}


def test_arcs_are_taken_by_weight_and_dead_ends_lead_back(tmp_path):
    lexicon = known_graphs.word_graph([("a", "b", 1.0), ("a", "c", 3.0)], known_graphs.ONE_WAY)
    walks = written_walks(lexicon, tmp_path / "w.txt", walks=3000)
    steps = Counter("".join(walk[i : i + 2]) for walk in walks for i in range(len(walk) - 1))
    assert set(steps) == {"ab", "ac", "ba", "ca"}
    assert steps["ac"] / steps["ab"] == pytest.approx(3, rel=0.1)


def test_concepts_write_words_by_sense_count_and_are_not_left_through_them(tmp_path):
    builder = LexiconBuilder("test")
    senses = {"river": "shore bank", "land": "ground", "firm": "lender bank", "trade": "business"}
    for concept, words in senses.items():
        for word in words.split():
            builder.link(
                builder.word(word), builder.concept(concept), SENSE, 1 + 3 * (word == "shore")
            )
    for narrow, broad in [("river", "land"), ("firm", "trade")]:
        builder.link(builder.concept(narrow), builder.concept(broad), known_graphs.BROADER)
    walks = written_walks(builder.build(), tmp_path / "w.txt", preset="paper", walks=4000)
    assert not any("ground" in walk and "business" in walk for walk in walks)
    counts = Counter(word for walk in walks if "ground" in walk for word in walk)
    assert counts["shore"] / counts["bank"] == pytest.approx(4, rel=0.1)


def test_a_rare_sense_is_written_however_few_the_walks(tmp_path):
    lexicon = known_graphs.wordnet_like()
    walks = written_walks(lexicon, tmp_path / "w.txt", preset="paper", walks=1)
    counts = Counter(word for walk in walks for word in walk)
    assert min(counts[word] for word in lexicon.words) >= 5


def test_expected_counts_match_the_walks():
    graph = build_graph(known_graphs.wordnet_like(), GraphOptions())
    corpus = Corpus(ukb_rules(graph, graph.ranked("words")), 50_000, 0.85, seed=0)
    tokens = np.concatenate([corpus.read(block).tokens for block in corpus.blocks])
    np.testing.assert_allclose(np.bincount(tokens), corpus.counts, rtol=0.1)


def test_thinning_drops_walks_under_two_words():
    kept = Walks(np.arange(7), np.array([2, 3, 2])).keeping(np.array([1, 0, 1, 0, 1, 1, 1], bool))
    assert (kept.tokens.tolist(), kept.lengths.tolist()) == ([2, 4, 5, 6], [2, 2])


def test_subsampling_is_word2vecs():
    counts = np.array([1000.0] + [1.0] * 9000)
    assert keep_chances(counts, 0.001)[:2].tolist() == pytest.approx([0.1 + 0.01, 1])
    assert keep_chances(np.ones(3), 0.001).tolist() == [1, 1, 1]


def test_the_corpus_depends_on_the_seed_alone(tmp_path):
    runs = [{"threads": 1}, {"threads": 2}, {"seed": 1}]
    a, b, c = (written_walks(known_graphs.planted(), tmp_path / "w.txt", **run) for run in runs)
    assert a == b != c


def test_the_command_writes_a_compressed_corpus_with_phrases_joined(cli, tmp_path):
    edges, corpus = tmp_path / "edges.tsv", tmp_path / "walks.txt.gz"
    edges.write_text("head\ttail\nice cream\tsorbet\nsorbet\tcafé\n", "utf-8")
    result = cli("embed", edges, "--method", "walk", "--corpus", corpus, "-o", tmp_path / "v.vec")
    assert result.exit_code == 0
    assert set(gzip.decompress(corpus.read_bytes()).decode().split()) == {
        "ice_cream",
        "sorbet",
        "café",
    }


def test_two_threads_train_on_every_walk_and_find_the_groups_as_one_does(monkeypatch):
    lexicon, calls = lexicon_of(random_pairs(1500, 4, groups=30)), []

    def spy(*arguments):
        calls.append((threading.get_ident(), len(arguments[3])))
        train_walks(*arguments)

    def run(threads):
        calls.clear()
        vectors = lexspace.embed(lexicon, method="walk", dim=32, threads=threads)
        workers, tokens = zip(*calls, strict=True)
        return len(set(workers)), sorted(tokens), cosines(vectors.matrix)

    monkeypatch.setattr("lexspace.methods.walk.train.train_walks", spy)
    (one, alone, expected), (two, shared, found) = run(1), run(2)
    assert (one, two, shared) == (1, 2, alone)
    assert np.corrcoef(expected.ravel(), found.ravel())[0, 1] > 0.9


@pytest.mark.parametrize(
    "bad",
    [{"decay": 1}, {"walks": 0}, {"window": 2.5}, {"negatives": 0}, {"rate": float("nan")},
     {"subsample": -1}, {"optimizer": "adam"}, {"epochs": -1}],
)  # fmt: skip
def test_bad_options_are_named(bad):
    with pytest.raises(lexspace.OptionError, match=f"^{next(iter(bad))} must be"):
        embed(known_graphs.planted(), **bad)


def test_divergence_is_an_error():
    with pytest.raises(lexspace.OptionError, match="diverged"):
        embed(known_graphs.planted(), optimizer="sgd", rate=50)


def test_negatives_follow_the_smoothed_counts_and_contexts_are_added(monkeypatch):
    tokens, noise, tables = [], [], []

    def spy(inputs, outputs, squares, words, lengths, negatives, *rest):
        tokens.append(words)
        noise.append(negatives.ravel())
        train_walks(inputs, outputs, squares, words, lengths, negatives, *rest)
        tables[:] = inputs.copy(), outputs.copy()

    monkeypatch.setattr("lexspace.methods.walk.train.train_walks", spy)
    vectors = embed([("hub", f"leaf{n}") for n in range(9)], dim=8, subsample=0)
    counts, drawn = (np.bincount(np.concatenate(each)) for each in (tokens, noise))
    assert drawn / drawn.sum() == pytest.approx(counts**0.75 / (counts**0.75).sum(), abs=0.02)
    assert np.array_equal(vectors.matrix, (tables[0] + tables[1])[:, :8])
