import bz2
import gzip
import json
import lzma
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from peers import gensim, gensim_file

from lexspace import InputError, OutputError, Vectors, load_vectors
from lexspace.core.provenance import Source
from lexspace.io.vectors import binary, text
from lexspace.io.vectors.load import holds_vectors

ROWS = "cat 0.5 -1 2e-3\ndog 1.5 0 4\nemu 7 8.25 9\n"
KEYS = ["cat", "dog", "emu"]
MATRIX = np.array([[0.5, -1, 2e-3], [1.5, 0, 4], [7, 8.25, 9]], np.float32)


@pytest.fixture(params=["line by line", "polars", "polars, small chunks"])
def parser(request, monkeypatch):
    """Large files take another route, which must follow the same rule."""
    if request.param != "line by line":
        monkeypatch.setattr(text, "_LEAST_FOR_POLARS", 0)
    if request.param == "polars, small chunks":
        monkeypatch.setattr(text, "_FIRST_CHUNK_BYTES", 34)
        monkeypatch.setattr(text, "_CHUNK_BYTES", 5)


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, **options):
        path = tmp_path / "vectors"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_vectors(path, **options)

    return write_and_load


def as_binary(keys=KEYS, matrix=MATRIX, end=b"\n", count=3):
    rows = (key.encode("latin-1") + b" " + row.tobytes() for key, row in zip(keys, matrix))  # noqa: B905
    return b"%d 3\n" % count + b"".join(row + end for row in rows)


def assert_clean(vectors):
    assert (vectors.keys, vectors.matrix.tolist()) == (KEYS, MATRIX.tolist())


@pytest.mark.parametrize("header", ["", "3 3\n"])
@pytest.mark.parametrize(
    "change",
    [
        str,
        str.rstrip,
        lambda s: s.replace("\n", " \n"),
        lambda s: s.replace("\n", "   \n"),
        lambda s: s.replace(" ", "  "),
        lambda s: s.replace(" ", "\t"),
        lambda s: s.replace("dog ", "dog\t"),
        lambda s: s.replace("\n", "\r\n"),
        lambda s: s.replace("\n", " \r\n"),
        lambda s: "\n" + s.replace("\n", "\n\n"),
        lambda s: "\ufeff" + s,
    ],
)
def test_every_layout_gives_the_same_vectors(load, parser, header, change):
    assert_clean(load(change(header + ROWS)))


@pytest.mark.parametrize(
    "key",
    [". . .", "\xa0", "\x85", "a\u2028b", " ", "route 66", "web 2.0", "nan", "7", '"', "#", "x^y"],
)
@pytest.mark.parametrize("place", [0, 2])
def test_the_key_is_all_that_precedes_the_values(load, parser, key, place):
    vectors = load(ROWS.replace(KEYS[place], key))
    assert vectors.keys == [key if at == place else each for at, each in enumerate(KEYS)]
    assert vectors.matrix.tolist() == MATRIX.tolist()


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("content", [ROWS.encode(), as_binary()])
def test_compression_is_recognised(load, compress, content):
    assert_clean(load(compress(content)))


def test_binary_values_whose_bytes_are_letters(load):
    assert load(b"1 2\ncat GlGlGlGl\n").matrix.tobytes() == b"GlGlGlGl"


def test_a_zip_of_several_files_asks_which(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("3d.txt", ROWS)
        archive.writestr("1d.txt", "cat 0.5\n")
    with pytest.raises(InputError, match=r"3d\.txt, 1d\.txt"):
        load_vectors(tmp_path / "glove.zip")
    vectors = load_vectors(tmp_path / "glove.zip" / "3d.txt")
    assert_clean(vectors)
    assert vectors.provenance.sources == (Source("3d.txt"),)


@pytest.mark.parametrize("end", [b"", b"\n"])
@pytest.mark.parametrize("chunk", [13, 1000])
def test_binary_rows_with_or_without_a_newline(load, monkeypatch, end, chunk):
    monkeypatch.setattr(binary, "_CHUNK_BYTES", chunk)
    assert_clean(load(as_binary(end=end)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no vectors"),
        ("0 3\n", "no vectors"),
        ("3 3\n" + ROWS[:-3], "line 4: 'emu' has 2 values where 3 are expected; the file is cut"),
        ("3 3\n" + ROWS.replace(" 0 4", " 0"), "line 3: 'dog' has 2 values.*limit=1 "),
        ("3 3\n" + ROWS.replace("dog", "dog 0.25"), "line 3: 'dog' has more than the 3 values"),
        ("3 3\n" + ROWS.replace(" 0 ", " nan "), "line 3: the vector of 'dog' holds nan or inf"),
        ("3 3\n" + ROWS.replace(" 9", " -inf"), "line 4: the vector of 'emu' holds nan or inf"),
        ("3 3\n" + ROWS.replace(" 9", " 1e99"), "line 4: the vector of 'emu' holds nan or inf"),
        ("3 3\n" + ROWS.replace("8.25", "8,25"), "line 4: '8,25' is not a number"),
        ("3 3\n" + ROWS.replace("8.25", "8.2x"), "line 4: '8.2x' is not a number"),
        ("2 2\na 1 2 3\nb 4 5 6\n", "line 2.*more than the 2 values"),
        ("5 3\n" + ROWS, "declares 5 vectors and the file holds 3.*limit=3 "),
        ("2 3\n" + ROWS, "declares 2 vectors and the file holds 3.*limit=3 "),
        ("900000000000 3\n" + ROWS, "declares 900,000,000,000 vectors and the file holds 3"),
        ("3 9000000000\n" + ROWS, "from 1 to 1,000,000 dimensions"),
        (ROWS.replace("\n", "\r"), "carriage return"),
        ("cat dog\nsun moon\n", "not a vector file"),
        ("word1 word2 score\ncat dog 7.5\nsun moon 2.5\n", "not a vector file"),
        ("cat dog 7.5\nsun moon 2.5\n", "not a vector file"),
        (ROWS.encode("utf-16"), "UTF-16"),
        (ROWS.replace("emu", "ému").encode("latin-1"), "line 3.*encoding='latin-1'"),
        (as_binary()[:-5], "row 3: the file ends inside this row.*limit=2 "),
        (as_binary(count=4), "declares 4 vectors and the file holds 3"),
        (as_binary(["cat", "dög", "emu"]), "row 2.*unicode_errors="),
        (as_binary(matrix=MATRIX * np.float32([[1], [np.nan], [1]])), "row 2.*'dog' holds nan"),
        (gzip.compress(ROWS.encode())[:-12], "cut or damaged"),
        (b"\x80\x04\x95", "pickle"),
    ],
)
def test_damage_is_refused_with_its_place(load, parser, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


@pytest.mark.parametrize(
    "content",
    ["5 3\n" + ROWS, "2 3\n" + ROWS, ROWS + "cut 1", ROWS + "bad nan 1 1", as_binary() + b"cut \0"],
)
def test_the_limit_that_a_message_offers_loads_the_good_rows(load, parser, content):
    assert_clean(load(content, limit=3))


@pytest.mark.parametrize("separator", [" ", ","])
def test_a_last_number_without_a_line_break(load, parser, separator):
    whole = "a 0.125 0.250\nb 0.375 0.500\nc 0.625 0.750".replace(" ", separator)
    assert (load(whole).matrix[-1, -1], load(whole).report.notes) == (0.75, ())
    for cut in range(1, 5):
        with pytest.raises(InputError, match=r"line 3: the file ends in '0.*is cut.*limit=2 "):
            load(whole[:-cut])
    assert load(whole[:-1], limit=2).keys == ["a", "b"]
    (doubt,) = load(ROWS.rstrip().replace(" ", separator)).report.notes
    assert "'9' may be cut" in doubt


@pytest.mark.parametrize("header", ["", "4 3\n"])
@pytest.mark.parametrize(
    "joined", ["ant 1 2 3bee", "ant 1 2 3 bee", "ant 0.5 -1 2e-37", "ant 0.25 0.bee"]
)
def test_rows_that_run_together_are_refused(load, parser, header, joined):
    with pytest.raises(InputError, match=rf"line {4 + bool(header)}: the row of 'ant' runs into"):
        load(f"{header}{ROWS}{joined} 4 5 6\n")


@pytest.mark.parametrize("written", ["pt", "por"])
@pytest.mark.parametrize("asked", ["pt", "por", "PT-br"])
def test_either_code_of_a_language(load, written, asked):
    assert load(f"/c/en/tea 1 0\n/c/{written}/chá 2 0\n", lang=asked).keys == ["chá"]


def test_spaces_written_as_underscores_are_said(cli, tmp_path):
    keys = [f"word {n}" for n in range(20)]
    Vectors([*keys, "plain"], np.ones((21, 2))).save(tmp_path / "v.safetensors")
    result = cli("convert", tmp_path / "v.safetensors", tmp_path / "v.bin", "--json")
    assert "in 20 keys, as in 'word_0' for 'word 0'" in result.stderr
    assert json.loads(result.stdout)["respelled"] == {key: key.replace(" ", "_") for key in keys}


def test_keys_in_another_encoding(load, parser):
    content = ROWS.replace("emu", "ému").encode("latin-1")
    assert load(content, encoding="latin-1").keys[2] == "ému"
    assert load(content, unicode_errors="replace").keys[2] == "\ufffdmu"


def test_cases_are_kept_apart_and_of_a_duplicate_the_first(load, parser):
    vectors = load("4 2\nApple 1 0\napple 2 0\nApple 3 0\npear 4 0\n", limit=3)
    assert (vectors.keys, vectors.matrix[:, 0].tolist()) == (["Apple", "apple", "pear"], [1, 2, 4])
    assert vectors.report.skipped == {"duplicate key": 1}


def test_numberbatch_by_language(load, parser):
    content = "3 2\n/c/de/topf 1 0\n/c/en/coffee_pot 2 0\n/c/en/tea 3 0\n"
    assert load(content, lang="en")["coffee pot"].tolist() == [2, 0]
    assert load(content, lang="en", limit=1).keys == ["coffee_pot"]
    assert load_vectors(load(content), lang="de").keys == ["topf"]
    assert "lang='en'" in load(content).report.notes[0]
    with pytest.raises(InputError, match="languages are en, de"):
        load(content, lang="fr")


def test_an_endless_line_or_key_is_refused(load, monkeypatch):
    monkeypatch.setattr(text, "MAX_LINE_BYTES", 1 << 20)
    with pytest.raises(InputError, match="longer than 1 MB"):
        load(b"x" * (6 << 20))
    with pytest.raises(InputError, match="no key ends"):
        load(b"1 3\n" + b"\1" * 200_000)


@pytest.mark.parametrize("name", ["v.bin", "v.vec", "v.txt.gz", "v.bin.gz"])
@given(
    arrays(np.float32, (3, 4), elements=st.floats(width=32, allow_nan=False, allow_infinity=False))
)
def test_gensim_and_we_read_ours_back_exactly(tmp_path_factory, name, matrix):
    path = tmp_path_factory.mktemp("out") / name
    Vectors(["ice cream", 'naïve"', "\xa0"], matrix).save(path)
    theirs = gensim().KeyedVectors.load_word2vec_format(str(path), binary=".bin" in name)
    ours = load_vectors(path)
    assert ours.keys == theirs.index_to_key == ["ice_cream", 'naïve"', "\xa0"]
    assert ours.matrix.tobytes() == theirs.vectors.tobytes() == matrix.tobytes()


def test_a_file_of_many_chunks_comes_back_exactly(tmp_path):
    matrix = np.random.default_rng(0).standard_normal((25_000, 50), np.float32)
    keys = [f"w{row}" for row in range(len(matrix))]
    for name in ("v.vec", "v.bin"):
        Vectors(keys, matrix).save(tmp_path / name)
        loaded = load_vectors(tmp_path / name)
        assert loaded.keys == keys
        assert np.array_equal(loaded.matrix, matrix)


@pytest.mark.parametrize("name", ["v.bin", "v.vec"])
def test_keys_that_would_collide_are_refused(tmp_path, name):
    with pytest.raises(OutputError, match="'ice cream' and 'ice_cream'"):
        Vectors(["ice cream", "ice_cream"], np.eye(2)).save(tmp_path / name)


@pytest.mark.parametrize(
    "name",
    [
        "euclidean_vectors.bin",
        "high_precision.kv.bin",
        "high_precision.kv.txt",
        "poincare_vectors.bin",
        "lee_fasttext.vec",
        "crime-and-punishment.vec",
        "word2vec_pre_kv_c",
        "test_glove.txt",
    ],
)
def test_gensims_own_files(name):
    ours = load_vectors(gensim_file(name))
    options = {"binary": name.endswith(".bin"), "no_header": "glove" in name}
    theirs = gensim().KeyedVectors.load_word2vec_format(gensim_file(name), **options)
    assert ours.keys == theirs.index_to_key
    assert np.array_equal(ours.matrix, theirs.vectors)
    assert holds_vectors(gensim_file(name))


def test_the_retrofitting_sample(samples):
    path = samples / "vectors" / "sample_vec.txt"
    rows = [line.split() for line in path.read_text().splitlines()]
    vectors = load_vectors(path)
    assert vectors.keys == [row[0] for row in rows]
    assert np.array_equal(vectors.matrix, np.array([row[1:] for row in rows], np.float32))


@pytest.mark.parametrize(
    "content",
    ["1 2\n2 3\n", "1 2 0.5\n2 3 1.5\n", "cat dog 0.5\n", "cat 12\n", "a,b\n", "<xml/>", "1 2\n"],
)
def test_lexicons_are_not_taken_for_vectors(tmp_path, content):
    (tmp_path / "file.txt").write_text(content)
    assert not holds_vectors(tmp_path / "file.txt")
    assert not holds_vectors(tmp_path)
