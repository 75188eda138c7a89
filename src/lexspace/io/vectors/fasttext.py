"""fastText `.bin` models. A word's vector is the mean of its own row and its subwords' rows."""

import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexspace.io.vectors.collect import MAX_KEY_BYTES, Block, Contents, Reading
from lexspace.io.vectors.header import check_dim
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.memory import require_memory
from lexspace.runtime.threads import blocks, map_threads

_MAGIC = struct.pack("<i", 793712314)
_SETTINGS = struct.Struct("<12id")
_SUPERVISED = 3
_END_OF_SENTENCE = b"</s>"
_ENTRY_TAIL = 10  # after a word: a zero byte, its count and its kind
_LONGEST_SUBWORD = 100
_WORDS_PER_BLOCK = 1024
_CHUNK_BYTES = 1 << 20
_FNV_OFFSET, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)


class Subwords(NamedTuple):
    """Character n-grams of `shortest` to `longest` letters, hashed into `buckets` rows."""

    buckets: int
    shortest: int
    longest: int


def is_fasttext(head: bytes) -> bool:
    """Files from before 2017 have no mark, and are known by their plausible settings."""
    if head.startswith(_MAGIC) or len(head) < _SETTINGS.size:
        return head.startswith(_MAGIC)
    dim, *_, loss, model = _SETTINGS.unpack_from(head)[:8]
    return bool(0 < dim < 1 << 16 and 1 <= loss <= 4 and 1 <= model <= 3)


def read_fasttext(stream: IO[bytes], reading: Reading) -> Contents:
    file = _Cursor(stream, reading)
    version = file.unpack("<2i")[1] if file.starts_with(_MAGIC) else 0
    dim, *_, model, buckets, shortest, longest, _, _ = file.unpack(_SETTINGS.format)
    if version == 11 and model == _SUPERVISED:
        longest = 0  # as fastText does: these were trained without subwords
    entries, word_count, _, _ = file.unpack("<3iq")
    pruned = file.unpack("<q")[0] if version else -1
    words = [file.word() for _ in range(entries)][:word_count]  # class labels come last
    if pruned > 0 or (version and file.unpack("<?")[0]):
        raise InputError("this model is quantised (.ftz): use its .bin or .vec", reading.path)
    check_dim(dim, reading)
    rows = len(words) + buckets
    if file.unpack("<2q") != (rows, dim) or buckets < 0 or longest > _LONGEST_SUBWORD:
        raise InputError("this fastText model is damaged: fetch it again", reading.path)
    table = file.table(rows, 4 * dim, reading.plain_file)
    subwords = Subwords(buckets, shortest, longest if buckets else 0)
    return Contents(len(words), dim, _blocks(words, table, subwords))


def subword_rows(words: Sequence[bytes], subwords: Subwords) -> tuple[Ints, Ints]:
    """For each n-gram of each `<word>`: the word's position, and the n-gram's bucket.

    All n-grams grow together, a letter at a time, so each carries on its FNV-1a hash.
    """
    marked = [b"" if word == _END_OF_SENTENCE else b"<" + word + b">" for word in words]
    lengths = np.array([len(word) for word in marked])
    text = np.frombuffer(b"".join(marked) + b"\0", np.int8)  # signed, as in fastText
    continues = (text & -0x40) == -0x80
    at = np.flatnonzero(~continues[:-1])
    owner = np.repeat(np.arange(len(words)), lengths)[at]
    end = np.cumsum(lengths)[owner]
    is_edge = (at == end - lengths[owner]) | (at == end - 1)
    hashes = np.full(len(at), _FNV_OFFSET)
    owners, found = [owner[:0]], [hashes[:0]]
    for letters in range(1, subwords.longest + 1):
        growing = np.arange(len(at))
        while len(growing):
            hashes[growing] = (hashes[growing] ^ text[at[growing]].astype(np.uint32)) * _FNV_PRIME
            at[growing] += 1
            growing = growing[continues[at[growing]]]
        if letters >= subwords.shortest:
            counted = ~is_edge if letters == 1 else slice(None)
            owners.append(owner[counted])
            found.append(hashes[counted] % np.uint32(subwords.buckets))
        unfinished = at < end
        at, owner, end = at[unfinished], owner[unfinished], end[unfinished]
        hashes = hashes[unfinished]
    return np.concatenate(owners), np.concatenate(found).astype(np.int64)


def _blocks(words: list[bytes], table: NDArray[np.uint8], subwords: Subwords) -> Iterator[Block]:
    def compute(rows: slice) -> Block:
        owners, buckets = subword_rows(words[rows], subwords)
        values = _means(table[rows].copy().view("<f4"), table[len(words) :], owners, buckets)
        return Block(words[rows], values, range(rows.start + 1, rows.stop + 1))

    return map_threads(compute, blocks(len(words), _WORDS_PER_BLOCK))


def _means(own: Floats, table: NDArray[np.uint8], owners: Ints, buckets: Ints) -> Floats:
    counts = np.bincount(owners, minlength=len(own))
    buckets = buckets[np.argsort(owners, kind="stable")]
    # With the longest words first, those that have a k-th subword are a leading slice.
    order = np.argsort(-counts, kind="stable")
    firsts, totals = (np.cumsum(counts) - counts)[order], own[order]
    for k in range(counts.max()):
        having = np.count_nonzero(counts > k)
        totals[:having] += table[buckets[firsts[:having] + k]].view("<f4")
    own[order] = totals
    own /= counts[:, None] + 1
    return own


class _Cursor:
    """Reads the fields of a stream in order."""

    def __init__(self, stream: IO[bytes], reading: Reading) -> None:
        self._stream, self._reading = stream, reading
        self._buffer, self._at, self._passed = b"", 0, 0

    def starts_with(self, mark: bytes) -> bool:
        self._fill(len(mark))
        return self._buffer.startswith(mark)

    def unpack(self, layout: str) -> tuple[Any, ...]:
        size = struct.calcsize(layout)
        self._fill(size)
        self._at += size
        return struct.unpack_from(layout, self._buffer, self._at - size)

    def word(self) -> bytes:
        while (
            not 0 <= (end := self._buffer.find(b"\0", self._at)) <= len(self._buffer) - _ENTRY_TAIL
        ):
            if len(self._buffer) - self._at > MAX_KEY_BYTES:
                raise self._cut()
            self._fill(len(self._buffer) - self._at + 1)
        word, self._at = self._buffer[self._at : end], end + _ENTRY_TAIL
        return word

    def table(self, rows: int, width: int, plain_file: Path | None) -> NDArray[np.uint8]:
        """Rows of bytes, not of floats: in the file they are not aligned."""
        offset = self._passed + self._at
        if plain_file:
            if plain_file.stat().st_size < offset + rows * width:
                raise self._cut()
            return np.asarray(np.memmap(plain_file, np.uint8, "r", offset, (rows, width)))
        require_memory(rows * width, f"Unpacking {self._reading.path}", "decompress it first")
        table = np.empty(rows * width, np.uint8)
        for part in blocks(len(table), _CHUNK_BYTES):
            table[part] = np.frombuffer(self.unpack(f"{part.stop - part.start}s")[0], np.uint8)
        return table.reshape(rows, width)

    def _fill(self, size: int) -> None:
        while len(self._buffer) - self._at < size:
            if not (more := self._stream.read(_CHUNK_BYTES)):
                raise self._cut()
            self._passed += self._at
            self._buffer, self._at = self._buffer[self._at :] + more, 0

    def _cut(self) -> InputError:
        problem = "this fastText model is cut or damaged: fetch it again"
        return InputError(problem, self._reading.path)
