from pathlib import Path

from lexspace import matrix, score
from lexspace.io.input import read_words


def test_a_matrix_names_no_formula_and_its_names_read_back(vectors):
    matrix(vectors, ["=sum(a1)", "'-x"], "m.csv")
    names = [line.partition(",")[0] for line in Path("m.csv").read_text().splitlines()]
    assert names == ['""', '"\'=sum(a1)"', "\"''-x\""]
    Path("words.txt").write_text("\n".join(names[1:]))
    assert read_words("words.txt") == ["=sum(a1)", "'-x"]


def test_score_guards_its_own_cells_and_leaves_the_users(vectors):
    Path("in.csv").write_text("word1,word2,check\n=SUM(A1),cat,=1+1\n")
    score(vectors, "in.csv", "out.csv", name="+cos")
    assert Path("out.csv").read_text().splitlines() == [
        "word1,word2,check,'+cos,word1_matched",
        "=SUM(A1),cat,=1+1,0.8,'=sum(a1)",
    ]
