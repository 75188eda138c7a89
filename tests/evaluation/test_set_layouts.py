import pytest

from lexspace import InputError, Vectors, evaluate, load_pairs
from lexspace.api.tasks import read_set
from lexspace.core.options import fill
from lexspace.io.options import PairReading

QUESTIONS = [["wet", "damp", "dry", "ice cream"], ["damp", "wet", "ice cream", "dry"]]


@pytest.fixture
def file(tmp_path):
    def write(content):
        (tmp_path / "set.txt").write_text(content)
        return tmp_path / "set.txt"

    return write


@pytest.mark.parametrize("missing", ["NA", "", "#N/A", "-"])
def test_a_rating_that_is_mostly_missing_is_still_the_rating(file, missing):
    rows = f"a,b,6.5,512\na,c,{missing},640\nb,c,{missing},701\nc,d,{missing},655\n"
    assert load_pairs(file(f"word1,word2,rating,RT\n{rows}")).ratings.tolist() == [6.5]
    with pytest.raises(InputError, match="cannot tell which column holds the ratings"):
        load_pairs(file(f"word1,word2,Urteil,RT\n{rows}"))


@pytest.mark.parametrize("header", ["prime,target,relatedness,Urteil\n", ""])
def test_a_column_of_conditions_is_neither_a_rating_nor_a_third_word(file, header):
    path = file(f"{header}oak,elm,h,NA\noak,tax,l,2\nelm,tax,l,NA\n")
    assert read_set(path, fill(PairReading)).ratings.tolist() == [2]


def test_a_file_with_no_usable_row_shows_the_first(file):
    with pytest.raises(InputError, match=r"line 2, the first, gives \['a', 'b', 'NA'\]"):
        load_pairs(file("word1,word2,rating,RT\na,b,NA,512\na,c,NA,640\n"))


@pytest.mark.parametrize("mark", [" ", ","])
def test_a_first_row_with_a_cell_more_is_no_header(file, mark):
    content = "ice cream wet 3.0\nwet damp 9.0\nwet dry 2.0\ndamp dry 2.5\n"
    with pytest.raises(InputError, match=r"line 1: .*more"):
        load_pairs(file(content.replace(" ", mark)))


@pytest.mark.parametrize("header", ["", "#WORD1:WORD2:GOLDSTANDARD:POS1:POS2\n"])
def test_colons_between_cells(file, header):
    pairs = load_pairs(file(f"{header}wet:damp:3.8:a:a\nwet:ice cream:1.5:a:n\ndamp:dry:1:a:a\n"))
    assert (pairs.second, pairs.ratings.tolist()) == (["damp", "ice cream", "dry"], [3.8, 1.5, 1])


def test_colons_within_words(file):
    assert load_pairs(file("HP:1,HP:2,3\nHP:2,HP:3,4\n")).first == ["HP:1", "HP:2"]


@pytest.mark.parametrize(("n", "v"), [("-n", "-v"), ("_NOUN", "_VERB")])
def test_tags_stay_for_the_vectors_that_have_them(file, n, v):
    path = file(f"sun{n} moon{n} 8\nrun{v} walk{v} 7\nsun{n} run{v} 1\nmoon{n} walk{v} 3\n")
    rows = [[1, 0.1], [0.9, 0.4], [0.1, 1], [0.3, 0.9]]
    tagged = Vectors([f"sun{n}", f"moon{n}", f"run{v}", f"walk{v}"], rows)
    plain = Vectors(["sun", "moon", "run", "walk", f"sun{n}"], [*rows, [0, 1]])
    scores = evaluate([tagged, plain], path).scores
    assert [(each.covered, round(each.score)) for each in scores] == [(4, 80), (4, 80)]


@pytest.mark.parametrize(
    ("above", "row", "section"),
    [
        (",word1,word2,word3,target\n", "{n},{},{},{},{}", "(no section)"),
        ("word1\tword2\tword3\tword4\n", "{}\t{}\t{}\t{}", "(no section)"),
        ("A\tB\tC\tD\n", "{}\t{}\t{}\t{}", "(no section)"),
        ("Category;A;B;C;D\n", "mine;{};{};{};{}", "mine"),
        ("", "{},{},{},{}", "(no section)"),
        (": mine,,,\n", "{},{},{},{}", "mine"),
    ],
)
def test_analogies_in_a_table(file, above, row, section):
    content = above + "".join(row.format(*words, n=n) + "\n" for n, words in enumerate(QUESTIONS))
    assert read_set(file(content), fill(PairReading)).sections == {section: QUESTIONS}


def test_a_short_analogy_in_a_table_is_refused(file):
    with pytest.raises(InputError, match="line 3: an analogy has four words"):
        read_set(file("word1,word2,word3,word4\nw,x,y,z\nw,,y,z\n"), fill(PairReading))
