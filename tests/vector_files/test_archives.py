import gzip
import io
import tarfile

import pytest

from lexspace import InputError, OutputError, Vectors, load_lexicon, load_vectors, matrix
from lexspace.io.input import peek, plain_name
from lexspace.io.output import write_blocks

ROWS = b"cat 0.5 1\ndog 2 3\n"


def pack(path, members):
    whole = io.BytesIO()
    with tarfile.open(fileobj=whole, mode="w") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    write_blocks(path, [whole.getvalue()])
    return path


@pytest.mark.parametrize("ending", [".tar", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst"])
def test_members_are_named_as_in_a_zip(tmp_path, ending):
    path = tmp_path / f"v{ending}"
    assert load_vectors(pack(path, {"./v.txt": ROWS, "./._v.txt": b"\0"})).keys == ["cat", "dog"]
    edges = b"source,target\noak,elm\n"
    pack(path, {"README": b"Hi", "./in/v.txt.gz": gzip.compress(ROWS), "in/e.csv": edges})
    with pytest.raises(InputError, match=r"holds 3 files.*README, in/v\.txt\.gz, in/e\.csv"):
        load_vectors(path)
    with pytest.raises(InputError, match="it has no other"):
        load_vectors(path / "other")
    assert load_vectors(path / "in/v.txt.gz").matrix.tolist() == [[0.5, 1], [2, 3]]
    assert load_lexicon(path / "in/e.csv").words == ["oak", "elm"]
    assert plain_name(path) == "v"


@pytest.mark.parametrize("ending", [".tar", ".tar.gz", ".tar.zst"])
def test_a_cut_archive_is_refused(tmp_path, ending):
    path = pack(tmp_path / f"v{ending}", {"v.txt": ROWS * 5000})
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    with pytest.raises(InputError, match="cut or damaged"):
        load_vectors(path)


def test_an_archive_unpacks_within_the_limit(tmp_path):
    path = pack(tmp_path / "v.tar.zst", {"v.txt": bytes(40_000_000)})
    with pytest.raises(InputError, match="over 200 times"):
        peek(path)


@pytest.mark.parametrize("name", ["v.vec.zst", "v.bin.zst"])
def test_zstd_is_written_and_read(tmp_path, name):
    Vectors(["a"], [[0.5, 2]]).save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(b"\x28\xb5\x2f\xfd")
    assert load_vectors(tmp_path / name).matrix.tolist() == [[0.5, 2]]


def test_a_matrix_is_compressed_but_not_archived(tmp_path):
    vectors = Vectors(["a"], [[1, 0]])
    matrix(vectors, ["a"], tmp_path / "m.csv.zst")
    assert peek(tmp_path / "m.csv.zst") == b'"","a"\n"a",1.000000\n'
    with pytest.raises(OutputError, match="cannot tell"):
        matrix(vectors, ["a"], tmp_path / "m.csv.tar.gz")
