"""From the blocks that a reader yields to keys and a matrix: selection, checks and counts.

A reader that meets a bad row yields the rows before it, then raises. So a `limit` that stops
short of the damage still loads.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from lexspace.core.options import fill
from lexspace.io.input import expansion_limit, is_compressed, locate
from lexspace.io.options import VectorReading
from lexspace.runtime.aliases import PathName
from lexspace.runtime.arrays import Floats
from lexspace.runtime.errors import InputError
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import option
from lexspace.runtime.progress import track
from lexspace.text.languages import short_code

MAX_DIM = 1_000_000
MAX_KEY_BYTES = 100_000
_CONCEPTNET = "/c/"


@dataclass(frozen=True)
class Reading:
    """The file being read, and the user's choices about it.

    `keys` are those of a file that has none. A reader adds to `notes` what the user should know.
    """

    path: PathName | None
    options: VectorReading = field(default_factory=lambda: fill(VectorReading))
    keys: Sequence[str] | None = None
    notes: list[str] = field(default_factory=list)

    @cached_property
    def plain_file(self) -> Path | None:
        """The file on disk, if it is not compressed and so can be mapped."""
        return None if self.path is None or is_compressed(self.path) else locate(self.path)[0]

    def most_rows(self, dim: int) -> float:
        """No more rows than this can be in the file, whatever its header says."""
        if self.path is None:
            return math.inf
        file, _ = locate(self.path)
        size = file.stat().st_size if self.plain_file else expansion_limit(file)
        return size // (2 * dim)


class Block(NamedTuple):
    """Consecutive records. `places` numbers them for messages: by line, or by row."""

    keys: Sequence[bytes] | Sequence[str]
    values: Floats
    places: Sequence[int]

    def part(self, rows: slice) -> "Block":
        return Block(self.keys[rows], self.values[rows], self.places[rows])


class Contents(NamedTuple):
    """An opened file: the row count that its header declares, if any, and its records."""

    declared: int | None
    dim: int
    blocks: Iterable[Block]
    unit: Literal["line", "row"] = "row"


class BadRecord(Exception):
    """What is wrong with the record at `place`. The collector adds the file and the remedy."""

    def __init__(self, problem: str, place: int) -> None:
        self.problem, self.place = problem, place


class Collector:
    """Keeps the wanted rows in one matrix that grows in place."""

    def __init__(self, contents: Contents, reading: Reading) -> None:
        self.keys: list[str] = []
        self.skipped: Counter[str] = Counter()
        self._contents, self._reading = contents, reading
        self._limit, self._lang = reading.options["limit"], reading.options["lang"]
        self._seen: set[str] = set()
        self._languages: Counter[str] = Counter()
        self.matrix: Floats = np.empty((self._expected_rows(), contents.dim), np.float32)

    def collect(self) -> None:
        try:
            self._add_all()
        except BadRecord as bad:
            problem = bad.problem + self._partial_remedy("the {} before it")
            if self._contents.unit == "line":
                raise InputError(problem, self._reading.path, bad.place) from None
            raise InputError(f"row {bad.place}: {problem}", self._reading.path) from None
        self.matrix.resize((len(self.keys), self._contents.dim), refcheck=False)

    def _add_all(self) -> None:
        with track("Reading vectors", len(self.matrix) or None) as advance:
            for block in self._contents.blocks:
                self._add(block)
                advance(len(block.keys))
                if len(self.keys) == self._limit:
                    return
        self._check_complete()

    def _expected_rows(self) -> int:
        declared, reading = self._contents.declared or 0, self._reading
        if self._lang or declared > reading.most_rows(self._contents.dim):
            return 0
        rows = min(declared, self._limit or declared)
        self._require_rows(rows, f"Reading the {rows:,} vectors of {self._reading.path}")
        return rows

    def _require_rows(self, rows: int, job: str) -> None:
        remedy = f"{option('limit')} reads only the first, which are usually the commonest words"
        require_memory(4 * rows * self._contents.dim, job, remedy)

    def _add(self, block: Block) -> None:
        keys, bad = self._decode(block)
        start = len(self.keys)
        chosen = self._choose(keys)
        values = block.values if len(chosen) == len(block.values) else block.values[list(chosen)]
        finite = np.isfinite(values)
        if not finite.all():
            first = int(finite.all(axis=1).argmin())
            del self.keys[start + first :]
            problem = f"the vector of {keys[chosen[first]]!r} holds nan or inf"
            raise BadRecord(problem, block.places[chosen[first]])
        if len(self.keys) > len(self.matrix):
            # realloc moves pages and copies nothing, where a concatenation would double memory.
            rows = len(self.keys) + len(self.keys) // 16
            self._require_rows(rows - start, f"Reading on past {start:,} vectors")
            self.matrix.resize((rows, self._contents.dim), refcheck=False)
        self.matrix[start : len(self.keys)] = values
        if bad and len(self.keys) != self._limit:
            raise bad

    def _decode(self, block: Block) -> tuple[list[str], BadRecord | None]:
        """The block's keys, up to the first that is not text."""
        encoding = self._reading.options["encoding"]
        errors = self._reading.options["unicode_errors"]
        keys: list[str] = []
        try:
            for key in block.keys:
                keys.append(key if isinstance(key, str) else key.decode(encoding, errors))
        except UnicodeError:
            problem = (
                f"the key {block.keys[len(keys)][:40]!r} is not valid {encoding}; name the file's "
                f"encoding ({option('encoding', 'latin-1')}), or if a few keys are broken, "
                f"use {option('unicode_errors', 'replace')}"
            )
            return keys, BadRecord(problem, block.places[len(keys)])
        return keys, None

    def _choose(self, keys: list[str]) -> Sequence[int]:
        """Append the keys that are wanted and new, and give their positions."""
        lang, limit = self._lang, self._limit
        room = len(keys) if limit is None else limit - len(self.keys)
        if not lang:
            fresh = set(wanted := keys[:room])
            if len(fresh) == len(wanted) and self._seen.isdisjoint(fresh):
                self._seen |= fresh
                self.keys += wanted
                return range(len(wanted))
        code = short_code(lang) if lang else None
        chosen: list[int] = []
        for position, key in enumerate(keys):
            if len(chosen) == room:
                break
            written = ""
            if lang and key.startswith(_CONCEPTNET):
                written, _, key = key.removeprefix(_CONCEPTNET).partition("/")
            if lang and not (written and short_code(written) == code):
                self.skipped["in another language"] += 1
                self._languages[written] += 1
            elif key in self._seen:
                self.skipped["duplicate key"] += 1
            else:
                self._seen.add(key)
                self.keys.append(key)
                chosen.append(position)
        return chosen

    def _check_complete(self) -> None:
        path, declared = self._reading.path, self._contents.declared
        found = len(self.keys) + self.skipped.total()
        if declared is not None and declared != found:
            cause = "; it may be cut" if found < declared else ""
            raise InputError(
                f"the header declares {declared:,} vectors and the file holds {found:,}{cause}"
                + self._partial_remedy("these {} anyway"),
                path,
            )
        if not found:
            raise InputError("there are no vectors in it", path)
        if not self.keys:
            languages = ", ".join(lang for lang, _ in self._languages.most_common(12) if lang)
            remedy = (
                f"its commonest languages are {languages}"
                if languages
                else f"leave out {option('lang')}"
            )
            raise InputError(f"no key starts with /c/{self._lang}/; {remedy}", path)

    def _partial_remedy(self, which: str) -> str:
        count = len(self.keys)
        return f". {option('limit', count)} loads {which.format(f'{count:,}')}" if count else ""
