"""Refusing work that cannot fit, before it starts."""

from pathlib import Path

from lexspace.runtime.errors import ResourceError

_ALWAYS_FITS = 50_000_000  # bytes; a look at free memory would take longer than the job
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def available_bytes() -> int:
    """Free memory, or less where a container sets a lower limit."""
    import psutil

    free = int(psutil.virtual_memory().available)
    limit = _CONTAINER_LIMIT.read_text().strip() if _CONTAINER_LIMIT.exists() else ""
    return min(free, int(limit) - psutil.Process().memory_info().rss) if limit.isdigit() else free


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
