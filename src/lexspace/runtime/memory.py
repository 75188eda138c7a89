"""Refusing work that cannot fit, before it starts."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lexspace.runtime.errors import ResourceError

_ALWAYS_FITS = 50_000_000  # bytes; a look at free memory would take longer than the job
_MEMBERSHIP, _CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# By controller, which version 2 leaves empty: the limit's file, and the entries of memory.stat
# that the kernel cannot reclaim. Cached and mapped files are in neither.
_CGROUP_FILES = {
    "": ("memory.max", {"anon", "shmem"}),
    "memory": ("memory.limit_in_bytes", {"total_rss", "total_shmem"}),
}


def available_bytes() -> int:
    """Free memory, or less where `ulimit` or a cgroup (a container, a batch job) leaves less."""
    import psutil

    free = int(psutil.virtual_memory().available)
    return max(min([free, *_room_under_ulimits(), *_room_in_cgroups()]), 0)


def _room_under_ulimits() -> Iterator[int]:
    import psutil

    if psutil.LINUX:  # macOS does not enforce these limits, and Windows has none
        process = psutil.Process()
        used = process.memory_info()
        for resource, size in ((psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data)):
            if (limit := process.rlimit(resource)[0]) != psutil.RLIM_INFINITY:
                yield limit - size


def _room_in_cgroups() -> Iterator[int]:
    """For the process's group and each above it. A container may see only some of them."""
    for line in _lines(_MEMBERSHIP):
        _, controller, path = line.split(":", 2)
        if controller not in _CGROUP_FILES:
            continue
        (limit_file, held), own = _CGROUP_FILES[controller], Path(path.lstrip("/"))
        for group in (_CGROUPS / controller / each for each in (own, *own.parents)):
            for limit in filter(str.isdecimal, _lines(group / limit_file)):
                sizes = map(str.split, _lines(group / "memory.stat"))
                yield int(limit) - sum(int(size) for name, size in sizes if name in held)


def _lines(file: Path) -> list[str]:
    with suppress(OSError):
        return file.read_text().splitlines()
    return []


def format_bytes(size: float) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6)):
        if size >= scale:
            return f"{size / scale:,.1f} {unit}"
    return f"{size / 1e3:,.1f} kB"


def require_memory(needed: float, job: str, remedy: str) -> None:
    if needed > _ALWAYS_FITS and needed > (available := available_bytes()):
        raise ResourceError(
            f"{job} needs about {format_bytes(needed)} of memory and "
            f"{format_bytes(available)} is free: {remedy}"
        )
