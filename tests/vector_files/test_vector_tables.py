import csv
import gzip
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

from lexspace import InputError, OptionError, OutputError, Vectors, convert, load_vectors
from lexspace.core.vocabulary import Vocabulary
from lexspace.io.vectors import text
from lexspace.io.vectors.load import holds_vectors

KEYS = ["wet", "null", '5"', "ice cream"]
MATRIX = np.float32([[0.9, 0.1, 0.2], [0.7, 0.4, 0.1], [0.1, 0.8, 0.5], [0.25, -0.5, 0.75]])
ODD_KEYS = ["=1+1", "'=1+1", "-ing", "@x", "'tis", '"', "a,b;c", " a", "007", "0.5", "nan", "#"]


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows(template):
    quoted = ['"' + key.replace('"', '""') + '"' for key in KEYS]
    parts = enumerate(zip(KEYS, quoted, MATRIX, strict=True))
    return "".join(
        template.format(*map(str, row), key=key, quoted=q, n=n) + "\n" for n, (key, q, row) in parts
    )


def load(content, **options):
    Path("table").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_vectors("table", **options)


def assert_clean(vectors):
    assert (vectors.keys, vectors.matrix.tolist()) == (KEYS, MATRIX.tolist())


CSV = "word,d1,d2,d3\n" + rows("{quoted},{},{},{}")
BARE = rows("{}\t{}\t{}")


@pytest.mark.parametrize("chunk", [None, 70])
@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.rstrip(),
        CSV.replace("\n", "\r"),
        "\ufeff" + CSV.replace("\n", "\r\n"),
        "Mine,,,\n,,,\n" + CSV.replace("\n", "\n,,,\n"),
        CSV.replace("\n", ",,\n"),
        CSV.replace(",", ";").replace(".", ","),
        rows("{key},{},{},{}"),
        "\t0\t1\t2\n" + rows("{key}\t{}\t{}\t{}"),
        ",word,0,1,2\n" + rows("{n},{quoted},{},{},{}"),
        "x,y,z,word\n" + rows("{},{},{},{quoted}"),
        "word,d3,d1,d2\n" + rows("{quoted},{2},{0},{1}"),
        '"V1" "V2" "V3"\n' + rows("{quoted} {} {} {}"),
        "text,embedding\n" + rows('{quoted},"[{}, {}, {}]"'),
    ],
)
def test_every_layout_gives_the_same_vectors(content, chunk, monkeypatch):
    if chunk:
        monkeypatch.setattr(text, "_FIRST_CHUNK_BYTES", chunk)
        monkeypatch.setattr(text, "_CHUNK_BYTES", 5)
    assert_clean(load(content))
    assert holds_vectors("table")


def test_two_numbered_columns_are_no_word2vec_header():
    assert load("\t0\t1\na\t0.5\t1\nb\t2\t3\n").matrix.tolist() == [[0.5, 1], [2, 3]]


def test_other_columns_are_named_and_keep_the_file_from_being_replaced():
    Path("t.csv").write_text("id,word,count,d1,d2,d3\n" + rows("{n},{quoted},7,{},{},{}"))
    vectors = load_vectors("t.csv")
    assert_clean(vectors)
    assert "'id', 'count'" in vectors.report.notes[0]
    with pytest.raises(OutputError, match="destroy"):
        convert("t.csv", "t.csv")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CSV.replace("0.9,0.1,0.2", "NA,NA,NA"), "line 2: 'NA' is not a number"),
        (CSV.replace("0.9,0.1,0.2", ",,"), "line 2: the row of 'wet' has 1 cell"),
        (rows("{key},{},{},{}").replace("0.9,0.1,", ""), "line 1: the row of 'wet' has 2 cells"),
        (CSV.replace("0.5\n", "0.5"), "line 4: .* has 7 cells.*limit=2"),
        (CSV.replace('"null"', ""), "line 3: the row has no key"),
        (CSV.replace("0.4", "nan"), "line 3: the vector of 'null' holds nan"),
        (CSV.replace("wet", "wét").encode("latin-1"), "line 2.*encoding='latin-1'"),
        (CSV + '"', "line 6: the row of '\"' has 1 cell"),
        (BARE, "without keys.*keys="),
        ("0,1,2\n" + rows("{},{},{}"), "without keys"),
        ("1\t0.5\t0.5\n0\t1\t0.5\n0\t0\t1\n0\t0.5\t1\n", "without keys"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(content, message):
    with pytest.raises(InputError, match=message):
        load(content)


@pytest.mark.parametrize(
    "content",
    [
        "1,2,0.5\n2,3,1.5\n",
        "1.0,2.0,0.5\n2.0,3.0,1.5\n",
        "source,target,w1,w2\n1,2,0.5,0.1\n2,3,1.5,0.2\n",
        "1\t2\t0.5\t1100\n2\t3\t1.5\t1200\n",
        "word1,word2,1,2,3\ncat,dog,7.5,8,6\nsun,moon,2.5,3,4\n",
        "cat,dog,0.5,0.1\nsun,moon,0.2,0.3\n",
        "name,id,parent\noak,1.1,1.0\nelm,1.2,1.0\n",
        "1.1,oak,1.0\n1.2,elm,1.0\n",
        "word,count,rank\ncat,12,1\ndog,7,2\n",
        "import x\n\nDATA = [\n    [0.1, 0.2, 0.3],\n    [0.4, 0.5, 0.6],\n]\n",
        "% one\n% two\n% three\n0.1, 0.2, 0.3, class\n",
    ],
)
def test_other_tables_are_not_taken_for_vectors(content):
    Path("t.csv").write_text(content)
    assert not holds_vectors("t.csv")


@pytest.mark.parametrize("name", ["v.csv", "v.tsv", "v.csv.zst", "v.tsv.gz", "v.parquet"])
def test_keys_and_values_come_back_exactly(name):
    matrix = np.random.default_rng(0).standard_normal((len(ODD_KEYS), 5), np.float32)
    Vectors(ODD_KEYS, matrix).save(name)
    loaded = load_vectors(name)
    assert (loaded.keys, loaded.matrix.tobytes()) == (ODD_KEYS, matrix.tobytes())
    assert holds_vectors(name)


def test_no_key_becomes_a_formula():
    Vectors(ODD_KEYS[:5], np.ones((5, 2))).save("v.csv")
    cells = [row[0] for row in csv.reader(Path("v.csv").read_text().splitlines())]
    assert cells == ["key", "'=1+1", "''=1+1", "'-ing", "'@x", "'tis"]
    assert pd.read_csv("v.csv", index_col=0).shape == (5, 2)
    with pytest.raises(OutputError, match=r"cannot hold the key 'a\\nb'"):
        Vectors(["a\nb"], [[1, 2]]).save("v.csv")


@pytest.mark.parametrize(
    "columns",
    [
        {"word": KEYS, "embedding": MATRIX.astype(float).tolist()},
        {"id": range(4), "vector": MATRIX, "text": KEYS, "note": list("abcd")},
        {"0": MATRIX[:, 0], "1": MATRIX[:, 1], "2": MATRIX[:, 2], "__index_level_0__": KEYS},
    ],
)
def test_parquet_as_others_write_it(columns):
    pl.DataFrame(columns).write_parquet("v")
    assert_clean(load_vectors("v"))
    assert_clean(load(gzip.compress(Path("v").read_bytes())))
    assert load_vectors("v", limit=1).keys == ["wet"]


def test_a_frame_with_a_column_of_lists():
    Vectors(KEYS, MATRIX).save("v.parquet")
    assert_clean(load_vectors(pl.read_parquet("v.parquet")))


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"key": ["a", "b"], "vector": [[1.0, 2.0], [1.0]]}, "row 2: it needs a key and 2 values"),
        ({"key": ["a", "b"], "vector": [[1.0, 2.0], None]}, "row 2: it needs a key and 2 values"),
        ({"key": ["a", None], "x": [1.0, 2.0], "y": [1.0, 2.0]}, "row 2: it needs a key"),
        ({"key": ["a", "b"], "x": [1.0, None], "y": [1.0, 2.0]}, "row 2: .* holds nan"),
        ({"a": ["a"], "b": ["b"], "weight": [1.0]}, "not a table of vectors.*a, b, weight"),
    ],
)
def test_bad_parquet_is_refused(columns, message):
    pl.DataFrame(columns).write_parquet("v")
    with pytest.raises(InputError, match=message):
        load_vectors("v")
    with pytest.raises(InputError, match="cut or damaged"):
        load(Path("v").read_bytes()[:-20])


@pytest.mark.parametrize(
    "metadata",
    ["\n".join(KEYS), "\n".join(["Word", *KEYS]), "count\tword\n" + rows("{n}\t{key}")],
)
def test_the_projectors_pair_is_read(metadata):
    Path("tensors.tsv").write_text(BARE)
    Path("metadata.tsv").write_text(metadata)
    convert("tensors.tsv", "v.tsv", keys="metadata.tsv")
    assert_clean(load_vectors("v.tsv"))
    assert Path("metadata.tsv").read_text() == metadata


def test_the_projectors_files_must_agree():
    Path("tensors.tsv").write_text(BARE)
    Path("metadata.tsv").write_text("a\nb\nc\nd\ne\n")
    with pytest.raises(InputError, match="4 rows for the 5 keys"):
        convert("tensors.tsv", "v.vec", keys="metadata.tsv")
    with pytest.raises(OptionError, match="only for"):
        convert(Vectors(KEYS, MATRIX), "v.csv", keys="metadata.tsv")


@pytest.mark.parametrize(
    ("labels", "metadata"),
    [({}, "'=a\n b\n"), ({1: "-\tc"}, "key\tlabel\n'=a\t'=a\n b\t'- c\n")],
)
def test_the_projectors_pair_is_written(labels, metadata):
    vectors = Vectors(Vocabulary(["=a", " b"], labels), [[0.5, 1], [-2, 3]])
    convert(vectors, "tensors.tsv", keys="metadata.tsv")
    assert Path("tensors.tsv").read_text() == "0.5\t1.0\n-2.0\t3.0\n"
    assert Path("metadata.tsv").read_text() == metadata
    convert("tensors.tsv", "v.safetensors", keys="metadata.tsv")
    assert load_vectors("v.safetensors").keys == ["=a", " b"]
