"""A file of space-separated fields as arrays of byte positions, to read without a Python loop."""

import numpy as np

from lexspace.linalg.segments import runs
from lexspace.runtime.arrays import Bools, Ints
from lexspace.runtime.errors import InputError

_DIGITS = np.full(256, 99, np.int8)
_DIGITS[list(b"0123456789abcdefABCDEF")] = [*range(16), *range(10, 16)]
_MAX_DIGITS = 9


class Fields:
    """Field i is `content[starts[i]:ends[i]]`. A record is a line that is not indented.

    Record r has the fields from `first[r]` up to `last[r]`, and is on line `lines[r]`.

    >>> fields = Fields(b"  licence\\nice_cream 0a\\n", "example")
    >>> fields.texts(fields.first), fields.numbers(fields.first + 1, 16).tolist()
    (['ice cream'], [10])
    """

    def __init__(self, content: bytes, name: str) -> None:
        self.content, self.name = b"\n" + content + b"\n", name
        self.bytes = np.frombuffer(self.content, np.uint8)
        is_gap = self.bytes <= ord(" ")
        borders = np.flatnonzero(is_gap[1:] != is_gap[:-1]) + 1
        self.starts, self.ends = borders.reshape(-1, 2).T.copy()
        breaks = np.flatnonzero(self.bytes == ord("\n"))
        self.lines = np.flatnonzero(~is_gap[breaks[:-1] + 1]) + 1
        after_break = np.searchsorted(self.starts, breaks)
        self.first, self.last = after_break[self.lines - 1], after_break[self.lines]

    def require(self, fields: Ints, sound: Bools) -> None:
        """Refuse the file at the first of `fields` that is not sound."""
        if not sound.all():
            record = np.searchsorted(self.first, fields[~sound][0], "right") - 1
            problem = "this is not a whole WordNet entry: is the file cut?"
            raise InputError(problem, self.name, int(self.lines[record]))

    def numbers(self, fields: Ints, base: int = 10) -> Ints:
        starts, ends = self.starts[fields], self.ends[fields]
        sizes, values = ends - starts, np.zeros(len(fields), np.int64)
        self.require(fields, sizes <= _MAX_DIGITS)
        for place in range(int(sizes.max(initial=0)), 0, -1):
            digits = _DIGITS[self.bytes[ends - place]] * (place <= sizes)
            self.require(fields, digits < base)
            values *= base
            values += digits
        return values

    def initials(self, fields: Ints) -> Ints:
        return self.bytes[self.starts[fields]]

    def texts(self, fields: Ints) -> list[str]:
        """The fields, with spaces for underscores."""
        starts, sizes = self.starts[fields], self.ends[fields] - self.starts[fields] + 1
        joined = self.bytes[runs(starts, sizes)]
        joined[np.cumsum(sizes) - 1] = ord("\n")
        return joined.tobytes().decode().replace("_", " ").split("\n")[:-1]

    def spans(self, starts: Ints, ends: Ints) -> list[str]:
        """The trimmed text between byte positions."""
        content, pairs = self.content, zip(starts.tolist(), ends.tolist(), strict=True)
        return [content[start:end].decode().strip() for start, end in pairs]
