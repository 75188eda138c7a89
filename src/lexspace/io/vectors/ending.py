"""Telling a text file that is cut inside its last number from one with no final line break."""

import re
from collections.abc import Iterator

from lexspace.io.vectors.collect import BadRecord, Block, Reading

_BYTES_TO_JUDGE = 20_000
_RARE = 0.02  # the share of other values that may be as short as one that we call cut
_NUMBER = re.compile(rb"[-+]?(?=[.,]?\d)\d*+([.,]?\d*+(?:[eE][-+]?\d+)?)")


def with_checked_end(
    block: Block, bad: BadRecord | None, chunk: bytes, delimiter: bytes, reading: Reading
) -> Iterator[Block]:
    """The rows parsed from `chunk`, then the `bad` one's error, if there is one.

    A value with no line break after it is whole if it has as many decimals as any other, and cut
    if it has fewer than nearly all. Between the two it is read, with a note.
    """
    tail = chunk[-_BYTES_TO_JUDGE:].replace(delimiter, b" ")
    if bad or not block.keys or tail[-1:].isspace() or not _NUMBER.fullmatch(tail.split()[-1]):
        yield block
        if bad:
            raise bad
        return
    yield block.part(slice(-1))
    cells = [cell for line in tail.splitlines() for cell in line.split()[1:]]
    *others, last = [len(found[1]) for found in map(_NUMBER.fullmatch, cells) if found] or [0]
    shown, line = repr(tail.split()[-1].decode()), block.places[-1]
    if sum(other <= last for other in others) < _RARE * len(others):
        problem = (
            f"the file ends in {shown}, which is shorter than the other values; it is cut, so "
            "fetch it again, or if it is whole, end it with a line break"
        )
        raise BadRecord(problem, line)
    if not 0 < max(others, default=0) <= last:
        reading.notes.append(
            f"Line {line} has no line break, so its last value {shown} may be cut."
        )
    yield block.part(slice(-1, None))
