import json

import numpy as np
import pytest
from peers import gensim

import lexspace
from lexspace.queries.analogy import solve_analogies


@pytest.fixture(scope="module")
def space():
    """Words on a grid of stems and forms, with noise, some in several cases."""
    random = np.random.default_rng(0)
    stems, forms = random.standard_normal((30, 12)), random.standard_normal((4, 12))
    keys, rows = [], []
    for stem, form in np.ndindex(30, 4):
        for spelling in ("s{}f{}", "S{}f{}", "S{}F{}")[: 1 + (stem + form) % 3]:
            keys.append(spelling.format(stem, form))
            rows.append((stems[stem] + forms[form] + random.normal(0, 0.6, 12)) * (1 + stem % 3))
    order = random.permutation(len(keys))
    vectors = lexspace.Vectors([keys[at] for at in order], np.array(rows)[order])
    rival = gensim().KeyedVectors(12)
    rival.add_vectors(list(vectors.keys), vectors.matrix)
    questions = {
        (f"s{a}f{x}", f"S{a}f{y}", f"s{b}f{x}", f"s{b}f{y}")
        for a, b, x, y in random.integers(0, [32, 30, 4, 4], (400, 4))
    }
    return vectors, rival, sorted(questions)


@pytest.mark.parametrize("restrict_vocab", [300_000, 170])
@pytest.mark.parametrize("match", ["loose", "exact"])
def test_gives_gensims_answers(space, tmp_path, restrict_vocab, match):
    vectors, rival, questions = space
    path = tmp_path / "questions.txt"
    path.write_text(": all\n" + "\n".join(map(" ".join, questions)))
    total = rival.evaluate_word_analogies(path, restrict_vocab, match == "loose")[1][-1]
    answers = solve_analogies(vectors, questions, restrict_vocab=restrict_vocab, match=match)

    spell = str.upper if match == "loose" else str
    for outcome, chosen in (("correct", answers.correct), ("incorrect", ~answers.correct)):
        ours = [questions[at] for at in np.flatnonzero(chosen & answers.covered)]
        assert ours
        assert [tuple(map(spell, question)) for question in ours] == total[outcome]


def test_one_analogy_gives_gensims_list(space):
    vectors, rival, _ = space
    words, cosines = zip(*rival.most_similar(["s1f1", "s2f0"], ["s1f0"], topn=7), strict=True)
    found = vectors.analogy("s1f0", "s1f1", "s2f0", k=7)
    assert found.column("answer") == list(words)
    assert found.column("cosine") == pytest.approx(cosines, abs=1e-6)


def test_zero_vectors_and_no_questions():
    vectors = lexspace.Vectors(list("abcd"), [[1, 0], [0, 1], [1, 1], [0, 0]])
    assert solve_analogies(vectors, ["abcd", "abca"]).covered.tolist() == [False, True]
    assert solve_analogies(vectors, ["abca"]).predicted.tolist() == [-1]
    assert solve_analogies(vectors, []).correct.tolist() == []


def test_command(cli, tmp_path):
    path = tmp_path / "royal.vec"
    path.write_text("man 1 0\nwoman 1 1\nking 3 -1\nqueen 3 2\ntree -1 0\n")
    result = cli("analogy", path, "man", "woman", "King", "-k", 1, "--json")
    assert [row["answer"] for row in json.loads(result.stdout)] == ["queen"]
    assert "did you mean 'king'?" in cli("analogy", path, "man", "woman", "kng").stderr
