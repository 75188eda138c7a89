"""The files of a WordNet database, as columns."""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexspace.io.guard import record_input
from lexspace.io.input import (
    damage_error,
    expansion_error,
    expansion_limit,
    is_tar,
    open_input,
    tar_members,
)
from lexspace.io.lexicons.fields import Fields
from lexspace.linalg.segments import runs
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import InputError
from lexspace.text.english import parse_irregular

Folder = Path | zipfile.Path

PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
MAX_FILE_BYTES = 500_000_000
_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)")
_DATABASE_FILE = re.compile(
    r"(?:^|/)(?:(?:data|index)\.(?:noun|verb|adj|adv|sense)|\w+\.exc|cntlist\.rev|lexnames)$"
)
_PART_CODES = np.full(256, -1)
_PART_CODES[list(b"nvars")] = [0, 1, 2, 3, 2]


class Synsets(NamedTuple):
    """A synset's members and pointers are consecutive. A code is part of speech and offset."""

    identifiers: list[str]
    codes: Ints
    types: Ints  # the letter n, v, a, s or r
    lexicographer_files: Ints
    glosses: list[str]
    member_counts: Ints
    spellings: list[str]
    lexical_ids: Ints
    pointer_counts: Ints
    symbols: Ints  # two letters, the second a space if there is one alone
    targets: Ints  # codes
    positions: Ints  # a byte for the member at each end; zeros mean the synsets themselves


class Index(NamedTuple):
    """Each lemma's synsets, commonest sense first."""

    lemmas: list[str]
    sense_counts: Ints
    codes: Ints


@contextmanager
def open_database(path: Path) -> Iterator[Folder | None]:
    """The folder with the data files, at most two levels down in a folder, zip or tar."""
    if path.is_file() and is_tar(path):
        yield _find_database(zipfile.Path(_tar_as_zip(path)))
        return
    if path.is_dir() or not zipfile.is_zipfile(path):
        yield _find_database(path) if path.is_dir() else None
        return
    try:
        with zipfile.ZipFile(path) as archive:
            folder = _find_database(zipfile.Path(archive))
            if folder and sum(info.file_size for info in archive.infolist()) > expansion_limit(
                path
            ):
                raise expansion_error(path)
            yield folder
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise damage_error(path, error) from error


def read_synsets(folder: Folder) -> Synsets:
    parts = [_synsets(folder / f"data.{part}", tag) for part, tag in PARTS_OF_SPEECH.items()]
    return Synsets(*map(_joined, zip(*parts, strict=True)))


def read_index(folder: Folder) -> Index:
    parts = [_index(folder / f"index.{part}", tag) for part, tag in PARTS_OF_SPEECH.items()]
    return Index(*map(_joined, zip(*parts, strict=True)))


def read_counts(folder: Folder) -> dict[str, int]:
    """How often each sense key was tagged. Releases ship one of two files, or neither."""
    for name in ("cntlist.rev", "index.sense"):
        if (folder / name).exists():
            lines = _POSITION_MARKER.sub("", _content(folder / name).decode()).splitlines()
            rows = (row for row in map(str.split, lines) if row and row[-1].isdecimal())
            counts = {row[0].replace("_", " "): int(row[-1][:12]) for row in rows}
            if any(counts.values()):
                return {key: count for key, count in counts.items() if count}
    return {}


def read_inflections(folder: Folder) -> dict[str, tuple[str, ...]]:
    files = (folder / f"{part}.exc" for part in PARTS_OF_SPEECH)
    texts = (_content(file).decode() for file in files if file.exists())
    return parse_irregular(chain.from_iterable(map(str.splitlines, texts)))


def _tar_as_zip(path: Path) -> zipfile.ZipFile:
    """The database's files, held in memory, since a tar cannot be browsed as a folder."""
    archive = zipfile.ZipFile(io.BytesIO(), "w")
    archive.filename = str(path)
    for name in filter(_DATABASE_FILE.search, tar_members(path)):
        with open_input(path / name) as stream:
            archive.writestr(name, stream.read(MAX_FILE_BYTES + 1))
    return archive


def _find_database(folder: Folder, depth: int = 2) -> Folder | None:
    if (folder / "data.noun").exists():
        return folder
    children = sorted((child for child in folder.iterdir() if child.is_dir()), key=str)
    found = (_find_database(child, depth - 1) for child in children if depth)
    return next((each for each in found if each is not None), None)


def _content(file: Folder) -> bytes:
    if not file.exists():
        raise InputError("this file of the WordNet database is missing", str(file))
    if isinstance(file, Path):
        record_input(file)
    with file.open("rb") as stream:
        content = stream.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"it is over the limit of {MAX_FILE_BYTES:,} bytes", str(file))
    try:
        content.isascii() or content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError("it is not UTF-8: save it as UTF-8", str(file), line) from error
    return content.removeprefix(codecs.BOM_UTF8)


def _synsets(file: Folder, letter: str) -> Synsets:
    """`offset file type members {spelling id} pointers {symbol offset type positions} | gloss`"""
    fields = Fields(_content(file), str(file))
    first = fields.first
    bars = np.append(np.flatnonzero(fields.bytes[fields.starts] == ord("|")), len(fields.starts))
    fields.require(first, first + 4 < fields.last)
    member_counts = fields.numbers(first + 3, 16)
    pointers_at = first + 5 + 2 * member_counts
    fields.require(first, (member_counts > 0) & (pointers_at < fields.last))
    pointer_counts = fields.numbers(pointers_at - 1)
    bar = bars.take(np.searchsorted(bars, pointers_at + 4 * pointer_counts), mode="clip")
    fields.require(first, bar < fields.last)
    members, pointers = runs(first + 4, member_counts, 2), runs(pointers_at, pointer_counts, 4)
    spellings = fields.texts(members)
    if letter == "a":
        spellings = [_POSITION_MARKER.sub("", s) if s[-1] == ")" else s for s in spellings]
    seconds = np.maximum(fields.bytes[fields.starts[pointers] + 1], ord(" "))
    return Synsets(
        identifiers=[f"{offset}-{letter}" for offset in fields.texts(first)],
        codes=_codes(fields.numbers(first), ord(letter)),
        types=fields.initials(first + 2),
        lexicographer_files=fields.numbers(first + 1),
        glosses=fields.spans(fields.starts[bar] + 1, fields.ends[fields.last - 1]),
        member_counts=member_counts,
        spellings=spellings,
        lexical_ids=fields.numbers(members + 1, 16),
        pointer_counts=pointer_counts,
        symbols=fields.initials(pointers).astype(np.int64) << 8 | seconds,
        targets=_codes(fields.numbers(pointers + 1), fields.initials(pointers + 2)),
        positions=fields.numbers(pointers + 3, 16),
    )


def _index(file: Folder, letter: str) -> Index:
    """`lemma type senses pointers {symbol} senses tagged {offset}`"""
    fields = Fields(_content(file), str(file))
    fields.require(fields.first, fields.first + 6 < fields.last)
    counts = fields.numbers(fields.first + 2)
    fields.require(fields.first, fields.first + 6 + counts <= fields.last)
    offsets = fields.numbers(runs(fields.last - counts, counts))
    return Index(fields.texts(fields.first), counts, _codes(offsets, ord(letter)))


def _codes(offsets: Ints, letters: Ints | int) -> Ints:
    return np.asarray(_PART_CODES[letters] << 32 | offsets)


def _joined(parts: tuple[Any, ...]) -> Any:
    return list(chain(*parts)) if isinstance(parts[0], list) else np.concatenate(parts)
