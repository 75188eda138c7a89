"""Threads over the blocks of a large file, in memory that does not grow with the cores."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from lexspace.runtime.threads import map_threads

_MOST_AT_ONCE = 8


def map_bounded[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """`map_threads` in growing batches, so that a caller who stops early has not read far."""
    remaining, size = iter(items), 1
    while batch := list(islice(remaining, size)):
        yield from map_threads(function, batch)
        size = min(2 * size, _MOST_AT_ONCE)
