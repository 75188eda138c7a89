"""Opening a user's file: compression, archives, decoding, and the limits on all three."""

import codecs
import io
import posixpath
import re
import tarfile
import zipfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from lexspace.io.formulas import ERROR_VALUES, from_cell
from lexspace.io.guard import record_input
from lexspace.io.options import ENCODING
from lexspace.io.output import COMPRESSED
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import option
from lexspace.runtime.paths import expand_home

BLOCK_BYTES = 4_000_000
MAX_LINE_CHARACTERS = 16_000_000
MAX_EXPANSION = 200  # text compresses about tenfold
_EXPANSION_ALLOWANCE = 32_000_000
_COMPRESSED = re.compile(
    rb"(?P<gz>\x1f\x8b)|(?P<bz2>BZh[1-9](?:1AY&SY|\x17rE8P))|(?P<xz>\xfd7zXZ\0)"
    rb"|(?P<zst>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)"
)
_ZIP = b"PK\3\4"
_TAR = re.compile(rb"(?s).{257}ustar(?:\x00|  \x00)")
_PACKED_ENDING = re.compile(r"(?<=.)(?:(?:\.tar)?\.(?:gz|bz2|xz|zst)|\.(?:zip|tar|tgz|tbz2|txz))$")
_FROM_MACOS = re.compile(r"^__MACOSX/|\.DS_Store$|(?:^|/)\._")


def locate(path: PathName) -> tuple[Path, str | None]:
    """The file or folder on disk, and the member if `path` is `archive.zip/member`."""
    whole = expand_home(path)
    try:
        if whole.is_file() or whole.is_dir():
            record_input(whole)
            return whole, None
        if whole.exists():
            raise InputError("this is a pipe or a device: save its contents to a file", path)
        for parent in whole.parents:
            if parent.is_file() and (zipfile.is_zipfile(parent) or is_tar(parent)):
                record_input(parent)
                return parent, whole.relative_to(parent).as_posix()
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path) from error
    raise InputError("there is no such file", path)


def plain_name(path: PathName) -> str:
    """The file's name in lower case, without an ending such as `.gz` or `.tar.gz`.

    >>> plain_name("data/Glove.txt.gz")
    'glove.txt'
    """
    return _PACKED_ENDING.sub("", Path(path).name.lower())


def output_ending(path: PathName) -> str:
    """The ending that names an output's format: the last, or the one before a compressor's.

    >>> output_ending("a.CSV.zst"), output_ending("a.csv.tar.gz")
    ('.csv', '.tar')
    """
    name = Path(Path(path).name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSED else name).suffix


def is_compressed(path: PathName) -> bool:
    """Whether the bytes on disk differ from those that `open_input` gives."""
    start = raw_start(path)
    return start.startswith(_ZIP) or bool(_COMPRESSED.match(start) or _TAR.match(start))


def raw_start(path: PathName) -> bytes:
    """The first bytes on disk, which tell what kind of file it is."""
    file, _ = locate(path)
    if file.is_dir():
        raise InputError("this is a folder: give a file", path)
    with _reading(path), file.open("rb") as stream:
        return stream.read(tarfile.BLOCKSIZE)


def expansion_limit(file: Path) -> int:
    """The most bytes that a compressed file may unpack to."""
    return _EXPANSION_ALLOWANCE + MAX_EXPANSION * file.stat().st_size


def expansion_error(path: PathName) -> InputError:
    return InputError(
        f"it unpacks to over {MAX_EXPANSION} times its size, which is the limit: "
        "if you trust it, unpack it yourself",
        path,
    )


def damage_error(path: PathName, error: Exception) -> InputError:
    return InputError(f"it is cut or damaged ({error}): download or save it again", path)


@contextmanager
def open_input(path: PathName) -> Iterator[IO[bytes]]:
    """A buffered stream of the file's bytes, unpacked if it is compressed, a zip or a tar.

    Name one member of an archive that holds several as `archive.zip/member`.
    """
    file, member = locate(path)
    start = raw_start(path)
    with ExitStack() as stack:
        with _reading(path):
            packed = stack.enter_context(file.open("rb"))
            stream, inner = _decompressed(packed, packed, path), None
            stack.enter_context(stream)
            if _TAR.match(stream.peek(tarfile.BLOCKSIZE)):
                members = tar_members(file)
                entry = members[_choose(members, member, file)]
                inner = stack.enter_context(_open_tar(stream)).extractfile(entry)
            elif member or start.startswith(_ZIP):
                archive = stack.enter_context(zipfile.ZipFile(packed))
                inner = archive.open(_choose(zip_members(archive), member, file))
            if inner:
                stream = io.BufferedReader(_Guarded(stack.enter_context(inner), packed, path))
                stream = stack.enter_context(_decompressed(stream, packed, path))
        yield stream


def peek(path: PathName, size: int = 65_536) -> bytes:
    """The first unpacked bytes, to recognise a format by."""
    with open_input(path) as stream:
        return stream.read(size)


def text_blocks(
    path: PathName, encoding: str = ENCODING, size: int = BLOCK_BYTES
) -> Iterator[tuple[int, str]]:
    """Blocks of whole lines, each with the number of its first. Every line ends in `\\n`."""
    decoder = io.IncrementalNewlineDecoder(text_decoder(encoding), translate=True)
    line, rest = 1, ""
    with open_input(path) as stream:
        while True:
            data = stream.read(size)
            try:
                text = rest + decoder.decode(data, final=len(data) < size)
            except UnicodeError as error:
                before = getattr(error, "object", b"")[: getattr(error, "start", 0)]
                raise _encoding_error(path, line + before.count(b"\n"), encoding) from error
            if "\0" in text:
                raise _encoding_error(path, line + text.count("\n", 0, text.find("\0")), encoding)
            if len(text) > MAX_LINE_CHARACTERS and "\n" not in text[:MAX_LINE_CHARACTERS]:
                problem = f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters"
                raise InputError(problem, path, line)
            if len(data) < size:
                break
            end = text.rfind("\n") + 1
            rest = text[end:]
            if end:
                yield line, text[:end]
                line += text.count("\n")
    if text:
        yield line, text.removesuffix("\n") + "\n"


def text_lines(path: PathName, encoding: str = ENCODING) -> Iterator[tuple[int, str]]:
    """Numbered lines without their ends, whether those are LF, CRLF or CR."""
    for first, text in text_blocks(path, encoding):
        yield from enumerate(text[:-1].split("\n"), first)


def text_decoder(encoding: str) -> codecs.IncrementalDecoder:
    """A decoder for `encoding`; for UTF-8, one that drops a byte-order mark."""
    try:
        b" ".decode(encoding, "ignore")  # only text encodings pass
    except (LookupError, UnicodeError) as error:
        raise OptionError(
            f"there is no encoding {encoding!r}: try utf-8, utf-16, cp1252 or latin-1"
        ) from error
    name = codecs.lookup(encoding).name
    return codecs.getincrementaldecoder("utf-8-sig" if name == "utf-8" else name)()


def read_words(path: PathName, encoding: str = ENCODING) -> list[str]:
    """The words or phrases of a file with one a line, in order and with any repeats.

    Empty lines, `# comments`, and a spreadsheet's quotes and error values are dropped,
    and so is the apostrophe that keeps a word from being a formula.
    """
    words = []
    for _, line in text_lines(path, encoding):
        word = line.strip()
        if word and not word.startswith("# ") and word not in ERROR_VALUES:
            quoted = re.fullmatch(r'"((?:[^"]|"")++)"', word)
            word = quoted[1].replace('""', '"') if quoted else word
            words.append(from_cell(word) if word[0] == "'" else word)
    if not words:
        raise InputError("it holds no words: write one word or phrase a line", path)
    return words


def zip_members(archive: zipfile.ZipFile) -> list[str]:
    """The files in a zip, without those that macOS adds."""
    names = (info.filename for info in archive.infolist() if not info.is_dir())
    return [name for name in names if not _FROM_MACOS.search(name)]


def tar_members(file: Path) -> dict[str, tarfile.TarInfo]:
    """The regular files in a tar, by name, without those that macOS adds."""
    status = file.stat()
    return _list_tar(file, (status.st_ino, status.st_size, status.st_ctime_ns))


@lru_cache(maxsize=4)
def _list_tar(file: Path, version: object) -> dict[str, tarfile.TarInfo]:
    """A tar has no index, so it is read through, once for each `version` of the file."""
    with (
        _reading(file),
        file.open("rb") as packed,
        _decompressed(packed, packed, file) as stream,
        _open_tar(stream) as archive,
    ):
        found = {posixpath.normpath(e.name).lstrip("/"): e for e in archive if e.isfile()}
        while stream.read(BLOCK_BYTES):  # a compressed file's checksum comes last
            pass
    return {name: entry for name, entry in found.items() if not _FROM_MACOS.search(name)}


def _open_tar(stream: IO[bytes]) -> tarfile.TarFile:
    return tarfile.open(fileobj=stream, mode="r:" if stream.seekable() else "r|")


def is_tar(file: Path) -> bool:
    with file.open("rb") as packed, _decompressed(packed, packed, file) as stream:
        return bool(_TAR.match(stream.read(tarfile.BLOCKSIZE)))


def _decompressed(stream: io.BufferedReader, packed: IO[bytes], path: PathName) -> Any:
    """`stream` itself, unless it is compressed. `packed` is the file on disk that it comes from."""
    if not (found := _COMPRESSED.match(stream.peek(16))):
        return stream
    from xopen import xopen

    format: Any = found.lastgroup
    return io.BufferedReader(_Guarded(xopen(stream, "rb", threads=0, format=format), packed, path))


def _choose(names: Collection[str], member: str | None, file: Path) -> str:
    if not names:
        raise InputError("the archive is empty", file)
    first = list(names)[:20]
    if member in names or (member is None and len(names) == 1):
        return member or first[0]
    listed = ", ".join(first) + (", ..." if len(names) > len(first) else "")
    problem = f"the archive holds {len(names)} files" if member is None else f"it has no {member}"
    raise InputError(f"{problem}; say which, as in {file}/{first[0]}. It holds: {listed}", file)


def _encoding_error(path: PathName, line: int, encoding: str) -> InputError:
    return InputError(
        f"this is not {encoding.upper()} text: save it as UTF-8, "
        f"or name its encoding, as in {option('encoding', 'cp1252')} or utf-16",
        path,
        line,
    )


@contextmanager
def _reading(path: PathName) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (zipfile.BadZipFile, tarfile.TarError, ValueError) as error:
        raise damage_error(path, error) from error
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror or error}", path) from error
    except RuntimeError as error:  # a password, or a method that zipfile lacks
        raise InputError(f"cannot unpack it ({error}): unpack it yourself", path) from error


class _Guarded(io.RawIOBase):
    """Unpacked bytes, up to a limit, with damage reported as the file's fault."""

    def __init__(self, stream: IO[bytes], packed: IO[bytes], path: PathName) -> None:
        self._stream, self._packed, self._path = stream, packed, path
        self._start, self._given = packed.tell(), 0

    def readable(self) -> bool:
        return True

    def close(self) -> None:
        self._stream.close()
        super().close()

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(min(len(buffer), BLOCK_BYTES))
        except InputError:
            raise
        except Exception as error:  # xopen picks a decompressor, and each has its own errors
            raise damage_error(self._path, error) from error
        self._given += len(data)
        if self._given > _EXPANSION_ALLOWANCE + MAX_EXPANSION * (self._packed.tell() - self._start):
            raise expansion_error(self._path)
        buffer[: len(data)] = data
        return len(data)
