import sys

import pytest

from lexspace.runtime import memory

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux's limits")
V2 = {"memory.max": "9000\n", "memory.stat": "anon 1000\nfile 7500\nfile_mapped 7000\nshmem 500\n"}
V1 = {
    "memory.limit_in_bytes": "9000\n",
    "memory.stat": "rss 10\nmapped_file 7000\ntotal_cache 7500\ntotal_rss 1000\ntotal_shmem 500\n",
}


@pytest.mark.parametrize(
    ("membership", "groups", "expected"),
    [
        ("0::/", {"": V2}, 7500),
        ("0::/job/step", {"job": V2, "job/step": V2 | {"memory.max": "max\n"}}, 7500),
        ("0::/job/step", {"job": V2, "job/step": V2 | {"memory.max": "2000\n"}}, 500),
        ("0::/job", {"job": V2 | {"memory.max": "100\n"}}, 0),
        ("5:cpu,cpuacct:/\n4:memory:/slurm/job\n0::/", {"memory/slurm": V1}, 7500),
        ("4:memory:/docker/not-mounted", {"memory": V1}, 7500),
    ],
)
def test_the_tightest_cgroup_counts_without_its_cached_files(
    tmp_path, monkeypatch, membership, groups, expected
):
    (tmp_path / "cgroup").write_text(membership)
    for group, files in groups.items():
        (tmp_path / group).mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (tmp_path / group / name).write_text(text)
    monkeypatch.setattr(memory, "_MEMBERSHIP", tmp_path / "cgroup")
    monkeypatch.setattr(memory, "_CGROUPS", tmp_path)
    assert memory.available_bytes() == expected


@pytest.mark.parametrize("limit", ["RLIMIT_AS", "RLIMIT_DATA"])
def test_what_is_free_under_a_ulimit_is_what_can_be_allocated(python, limit):
    code = f"""
import resource
from lexspace.runtime.memory import available_bytes
resource.setrlimit(resource.{limit}, (300_000_000, 300_000_000))
held = bytes(100_000_000)
print(len(bytes(available_bytes() - 5_000_000)))
"""
    assert 100_000_000 < int(python(code).stdout) < 200_000_000
