import csv
import gzip
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexspace import InputError, OutputError, Vectors, score
from lexspace.core.vocabulary import Vocabulary


def scored(vectors, content, source="in.csv", output="out.csv", **options):
    encoding = options.get("encoding", "utf-8")
    Path(source).write_bytes(content.encode(encoding))
    score(vectors, source, output, **options)
    return Path(output).read_bytes().decode(encoding)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("word1,word2\ncat,dog", "word1,word2,similarity\ncat,dog,0.6\n"),
        ("cat\tdog\nNA\tcat\n", "cat\tdog\t0.6\nNA\tcat\t-0.8\n"),
        ("cat dog\ncat  emu\n", 'cat dog 0.6\ncat  emu ""\n'),
        (
            '\ufeffid,word1,word2,rt\r\n007,"cat", dog ,1.50\r\n2,zero,cat,NA\r\n',
            '\ufeffid,word1,word2,rt,similarity\r\n007,"cat", dog ,1.50,0.6\r\n2,zero,cat,NA,\r\n',
        ),
        ("word1;word2;rt\rcat;dog;1,5\r", "word1;word2;rt;similarity\rcat;dog;1,5;0,6\r"),
        ("word1;word2\ncat;dog\n", "word1;word2;similarity\ncat;dog;0,6\n"),
        ("word1;word2;rt\ncat;dog;1.5\n", "word1;word2;rt;similarity\ncat;dog;1.5;0.6\n"),
        (
            'word1,word2,rt\ncat,dog,"1,5"\n',
            'word1,word2,rt,similarity\ncat,dog,"1,5","0,6"\n',
        ),
        (
            'Study 2\n\nprime,target,note\ncat,dog,"two\nlines"\n,,\n# pause\ncat,dog\ncat,,5"\n',
            'Study 2\n\nprime,target,note,similarity\ncat,dog,"two\nlines",0.6\n,,\n# pause\n'
            'cat,dog,,0.6\ncat,,5",\n',
        ),
        (
            '"word1" "word2"\n"1" "cat" "dog"\n"2" "cat" "ice cream"\n',
            '"word1" "word2" similarity\n"1" "cat" "dog" 0.6\n"2" "cat" "ice cream" 0.0\n',
        ),
        (
            "word1,word2,Similarity\ncat,dog,9\n",
            "word1,word2,Similarity,similarity_2\ncat,dog,9,0.6\n",
        ),
        (
            "word1,word2\ndog,Ice_Cream\ndog,cat\n",
            "word1,word2,similarity,word2_matched\ndog,Ice_Cream,0.8,ice cream\ndog,cat,0.6,\n",
        ),
    ],
)
def test_every_byte_is_kept_and_a_column_added(vectors, content, expected):
    assert scored(vectors, content) == expected


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(' ,;"\n\té#=x1', max_size=6), min_size=1, max_size=8))
def test_any_other_cells_survive(vectors, notes):
    rows = [["word1", "word2", "note"], *(["cat", "dog", note] for note in notes)]
    with Path("in.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    for output, delimiter in (("out.csv", ","), ("out.tsv", "\t")):
        score(vectors, "in.csv", output, decimal="point")
        with Path(output).open(newline="", encoding="utf-8") as file:
            written = list(csv.reader(file, delimiter=delimiter))
        assert written == [[*rows[0], "similarity"], *([*row, "0.6"] for row in rows[1:])]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_encoding_is_kept(vectors, encoding):
    written = scored(vectors, "word1,word2,é\ncat,dog,ü\n", encoding=encoding)
    assert written == "word1,word2,é,similarity\ncat,dog,ü,0.6\n"


def test_compressed_and_in_place(vectors):
    Path("s.csv.gz").write_bytes(gzip.compress(b"cat,dog\n"))
    score(vectors, "s.csv.gz", "s.csv.gz")
    assert gzip.decompress(Path("s.csv.gz").read_bytes()) == b"cat,dog,0.6\n"


def test_a_phrase_from_its_known_parts(vectors):
    content = "word1,word2\ncat-dog emu,cat\n"
    assert scored(vectors, content, phrases="whole").endswith("cat,\n")
    assert scored(vectors, content, phrases="mean").endswith("cat,0.707107,cat + dog\n")


def test_exact_matching(vectors):
    assert scored(vectors, "Cat,dog\n", match="exact") == "Cat,dog,\n"


def test_a_label_reaches_its_id_and_a_tie_is_not_guessed(vectors):
    names = Vocabulary(
        ["T:1", "T:2", "T:3"], {0: "gene", 1: "ARE", 2: "ARE"}, (), {"T:0": "is old"}
    )
    Path("in.csv").write_text("word1,word2\ngene,T:2\nARE,T:1\nT:0,T:1\n")
    report = score(Vectors(names, [[1, 0], [3, 4], [0, 1]]), "in.csv", "out.csv")
    assert Path("out.csv").read_text().splitlines()[1:3] == ["gene,T:2,0.6,T:1", "ARE,T:1,,"]
    assert report.unknown == {"ARE": "names 2 entries: T:2, T:3", "T:0": "is old"}


def test_the_command_lists_unknown_words(cli, vectors):
    Path("in.csv").write_text("cond,left,right\nrel,cat,dog\nunrel,emu,zero\n")
    arguments = ("score", "v.safetensors", "in.csv", "-o", "out.csv", "--columns", "left,right")
    result = cli(*arguments)
    assert result.stdout.splitlines()[1:] == [
        "emu           not in the vocabulary",
        "zero          its vector is all zero",
    ]
    assert "Scored 1 of 2 rows on left and right" in result.stderr
    assert json.loads(cli(*arguments, "--json").stdout)["scored"] == 1


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("cond,left,right\nrelated,cat,dog\n", {}, "columns='A,B'"),
        ("word1,word2\ncat,dog\n", {"columns": ["word1", "word3"]}, "no column 'word3'"),
        ("word1,word2\n", {}, "no rows"),
    ],
)
def test_mistakes_leave_no_output(vectors, content, options, message):
    with pytest.raises(InputError, match=message):
        scored(vectors, content, **options)
    assert not Path("out.csv").exists()


def test_the_output_is_checked_before_the_vectors_are_read(vectors):
    with pytest.raises(OutputError, match=r"\.xls: use"):
        scored("missing.bin", "cat,dog\n", output="out.xls")
