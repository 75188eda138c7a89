import gc
import logging
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import lexspace
from lexspace import InputError, Vectors
from lexspace.queries import sums, tokens
from lexspace.queries.encoder import SPELLING
from lexspace.queries.fitting import conjugate_gradients
from lexspace.queries.guess import Guesser

TEXTS = st.lists(
    st.lists(
        st.sampled_from(["dog", "cats", "the", "Red", "zzq", "!", "\x01"]) | st.text(max_size=4)
    ).map(" ".join),
    max_size=6,
)


def unit(vector):
    return vector / np.linalg.norm(vector)


def anew(vectors):
    return Vectors(vectors.vocabulary, vectors.matrix)


def test_the_sum_is_the_stated_one(plain):
    rows = np.array([4, 1, 1, 6])
    weights = 1e-3 / (1e-3 + 1 / (13 * (rows + 1 + 3)))
    meaning = weights @ np.array([unit(plain.matrix[row]) for row in rows])
    spelling = weights @ tokens._spellings(["red", "dog", "dog", "tree"], 30)
    meaning[30:] += SPELLING * (1 - weights @ weights / weights.sum() ** 2) * spelling
    assert plain.encode("Red dogs, dog; TREES") == pytest.approx(unit(meaning), abs=1e-5)


@given(TEXTS)
def test_each_row_is_a_unit_or_zero_whatever_else_is_in_the_batch(plain, texts):
    together = anew(plain).encode(texts)
    assert together.dtype == np.float32 and together.shape == (len(texts), plain.dim)
    for text, row in zip(texts, together, strict=True):
        assert not row.any() or np.linalg.norm(row) == pytest.approx(1, abs=1e-5)
        assert plain.encode(text) == pytest.approx(row, abs=1e-5)


def test_a_listed_word_or_phrase_has_its_own_vector(plain, terms):
    for text, key in [("Dogs", "dog"), ("dog!", "dog"), ("ice-cream", "ice_cream")]:
        assert plain.encode(text) == pytest.approx(unit(plain[key]), abs=1e-5)
    assert terms.encode("kidney cysts") == pytest.approx(unit(terms["T:3"]), abs=1e-5)


def test_nothing_to_go_on_gives_zeros_and_a_count(english, caplog):
    with caplog.at_level(logging.INFO, "lexspace"):
        encoded = english.encode(["", "?!", "of the", "xqzt 123456", None, np.nan, "a dog"])
    assert encoded.any(axis=1).tolist() == [False] * 6 + [True]
    assert "6 texts" in caplog.text


def test_sentences_that_differ_in_an_unlisted_word_differ(english):
    first, second, same, other = english.encode(
        ["Xqzt won the race", "Vvkj won the race", "Xqzt wins races", "It rains all winter"]
    )
    assert first @ same > 0.95 and first @ other < first @ second < 0.95


def test_a_contraction_leaves_no_word_behind(english):
    assert english.encode("I won't sing") == pytest.approx(english.encode("I not sing"))


def test_question_words_count_more_than_other_function_words(english):
    plain, asked, other = english.encode(["sings", "who sings", "he sings"])
    assert plain @ asked < 0.9 < plain @ other


def test_a_script_without_spaces_is_split_into_listed_words():
    vectors = Vectors(["小狗", "小", "跑步", "猫"], np.eye(4))
    assert (vectors.encode("小狗在跑步") > 0).tolist() == [True, False, True, False]


def test_threads_batches_and_forgetting_change_nothing(plain, monkeypatch):
    rng = np.random.default_rng(0)
    pool = [*plain.keys, *(f"garden{letter}" for letter in "abcdefgh")]
    texts = [" ".join(rng.choice(pool, length)) for length in [*rng.integers(1, 9, 200), 1500]]
    expected = lexspace.encode(anew(plain), texts, threads=1)
    monkeypatch.setattr(sums, "_TEXTS_PER_BATCH", 7)
    monkeypatch.setattr(sums, "_TABLE_BYTES", 1000)
    with ThreadPoolExecutor(4) as threads:
        for encoded in threads.map(anew(plain).encode, [texts] * 4):
            assert encoded == pytest.approx(expected, abs=1e-5)


def test_encoding_does_not_keep_the_vectors_alive(plain):
    vectors = anew(plain)
    lexspace.search(vectors, "red dog")
    held = weakref.ref(vectors)
    del vectors
    gc.collect()
    assert held() is None


def test_the_guesser_compares_spellings_as_tf_idf_does():
    keys = ["friend", "friendly", "unfriendly", "lonely", "ending", "garden", "12"]
    guesser = Guesser(keys, np.eye(7, dtype=np.float32), np.ones(7))
    peer = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), smooth_idf=False, binary=True)
    expected = (peer.fit_transform(keys[:6]) @ peer.transform(["unfriend"]).T).toarray().ravel()
    [rows], [cosines] = guesser._nearest(["unfriend"])
    assert rows[:3].tolist() == np.argsort(-expected)[:3].tolist()
    assert cosines[:3] == pytest.approx(expected[rows[:3]], abs=1e-4)
    assert not guesser.guess(["xyzzy", "friend2", "endoscopically"]).any()


def test_conjugate_gradients_reach_the_solution():
    rng = np.random.default_rng(0)
    design, right = rng.normal(size=(30, 8)), rng.normal(size=(8, 3))
    normal = design.T @ design + np.eye(8)
    found = conjugate_gradients(normal.__matmul__, right, np.diag(normal), 20)
    assert found == pytest.approx(np.linalg.solve(normal, right), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "content", "flags"),
    [
        ("t.txt", "a red, tall car\r\n\r\n# the dog\r\n\r\n", []),
        ("t.csv", 'text,Remarks\n"a red, tall car",x\n,y\n# the dog,z\n', []),
        ("t.csv", "id;said;by\n1;a red, tall car;A\n2;;B\n3;# the dog;C\n", ["--column", "said"]),
        ("t.tsv", "id\tsentence\n1\ta red, tall car\n2\t\n3\t# the dog\n", []),
    ],
)
def test_rows_line_up_with_the_file(plain, cli, name, content, flags):
    plain.save("v.safetensors")
    Path(name).write_bytes(content.encode())
    result = cli("encode", "v.safetensors", name, "-o", "out.npy", *flags)
    assert "zeros to 1 text" in result.stderr
    assert np.load("out.npy") == pytest.approx(plain.encode(["a red tall car", "", "the dog"]))


def test_one_column_of_sentences_is_not_split(plain):
    Path("t.csv").write_text("text\nthe dog runs\na red car\n")
    encoded = lexspace.encode(plain, Path("t.csv"))
    assert encoded == pytest.approx(plain.encode(["the dog runs", "a red car"]))


@pytest.mark.parametrize(
    ("name", "content"), [("t.csv", "a,b\nred car,tall tree\n"), ("t.txt", "1\tdog\n2\tcat\n")]
)
def test_an_unclear_column_is_asked_for(plain, name, content):
    Path(name).write_text(content)
    with pytest.raises(InputError, match="column="):
        lexspace.encode(plain, Path(name))


def test_score_encodes_phrases_and_guesses_only_when_asked(plain):
    Path("s.csv").write_text("word1,word2\nthe red dog,a tall cat\nunfriendly,dog\n")
    report = lexspace.score(plain, "s.csv", "out.csv")
    first, second = plain.encode(["the red dog", "a tall cat"])
    assert pd.read_csv("out.csv").similarity[0] == pytest.approx(first @ second, abs=1e-5)
    assert list(report.unknown) == ["unfriendly"] and report.matched["a tall cat"] == "(encoded)"
    lexspace.score(plain, "s.csv", "out.csv", unknown="guess")
    assert pd.read_csv("out.csv").word1_matched.tolist() == ["(encoded)", "(guessed)"]


def test_the_vectorizer_in_a_pipeline(plain):
    plain.save("v.safetensors")
    texts = pd.Series([f"{a} {b}" for b in ("dogs", "cars") for a in ("red", "the", "tall", "a")])
    for source in (plain, "v.safetensors"):
        pipeline = make_pipeline(lexspace.TextVectorizer(source), LogisticRegression())
        assert cross_val_score(pipeline, texts, [0] * 4 + [1] * 4, cv=2).mean() == 1
    frame = lexspace.TextVectorizer(plain).set_output(transform="pandas").fit_transform(texts)
    assert frame.to_numpy() == pytest.approx(plain.encode(texts))


def test_a_text_is_not_dropped_as_a_comment(plain):
    Path("t.csv").write_text("text\nred car\n#dog\n")
    with pytest.raises(InputError, match=r"line 3.*quotes"):
        lexspace.encode(plain, Path("t.csv"))
