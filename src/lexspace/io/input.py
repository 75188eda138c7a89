"""Opening a user's file: compression, zips, decoding, and the limits on all three."""

import codecs
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from lexspace.io.guard import record_input
from lexspace.io.options import ENCODING
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import option

BLOCK_BYTES = 4_000_000
MAX_LINE_CHARACTERS = 16_000_000
MAX_EXPANSION = 200  # text compresses about tenfold
_EXPANSION_ALLOWANCE = 32_000_000
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh[1-9](?:1AY&SY|\x17rE8P)|\xfd7zXZ\0")
_COMPRESSION_ENDINGS = (".gz", ".bz2", ".xz", ".zip")


def locate(path: PathName) -> tuple[Path, str | None]:
    """The file or folder on disk, and the member if `path` is `archive.zip/member`."""
    whole = Path(path).expanduser()
    try:
        if whole.is_file() or whole.is_dir():
            record_input(whole)
            return whole, None
        if whole.exists():
            raise InputError("this is a pipe or a device: save its contents to a file", path)
        for parent in whole.parents:
            if parent.is_file() and zipfile.is_zipfile(parent):
                record_input(parent)
                return parent, whole.relative_to(parent).as_posix()
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path) from error
    raise InputError("there is no such file", path)


def plain_name(path: PathName) -> str:
    """The file's name in lower case, without an ending such as `.gz`.

    >>> plain_name("data/Glove.txt.gz")
    'glove.txt'
    """
    name = Path(Path(path).name.lower())
    return name.stem if name.suffix in _COMPRESSION_ENDINGS else name.name


def is_compressed(path: PathName) -> bool:
    """Whether the bytes on disk differ from those that `open_input` gives."""
    start = raw_start(path)
    return start.startswith(b"PK\3\4") or bool(_COMPRESSED.match(start))


def raw_start(path: PathName) -> bytes:
    """The first bytes on disk, which tell what kind of file it is."""
    file, _ = locate(path)
    if file.is_dir():
        raise InputError("this is a folder: give a file", path)
    with _reading(path), file.open("rb") as stream:
        return stream.read(16)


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
    """A buffered stream of the file's bytes, unpacked if it is gzip, bzip2, xz or a zip.

    Name one member of a zip that holds several as `archive.zip/member`.
    """
    file, member = locate(path)
    start = raw_start(path)
    with ExitStack() as stack:
        with _reading(path):
            stream: IO[bytes] = stack.enter_context(file.open("rb"))
            if member or start.startswith(b"PK\3\4"):
                archive = stack.enter_context(zipfile.ZipFile(stream))
                unpacked = stack.enter_context(archive.open(_choose(archive, member, file)))
                stream = io.BufferedReader(_Guarded(unpacked, stream, path))
            elif _COMPRESSED.match(start):
                from xopen import xopen

                formats: Any = {0x1F: "gz", 0x42: "bz2", 0xFD: "xz"}
                unpacked = stack.enter_context(
                    xopen(stream, "rb", threads=0, format=formats[start[0]])
                )
                stream = io.BufferedReader(_Guarded(unpacked, stream, path))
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

    Empty lines, `# comments` and the quotes that a spreadsheet puts round a cell are dropped.
    """
    words = []
    for _, line in text_lines(path, encoding):
        word = line.strip()
        if word and not word.startswith("# "):
            quoted = re.fullmatch(r'"((?:[^"]|"")++)"', word)
            words.append(quoted[1].replace('""', '"') if quoted else word)
    if not words:
        raise InputError("it holds no words: write one word or phrase a line", path)
    return words


def zip_members(archive: zipfile.ZipFile) -> list[str]:
    """The files in a zip, without those that macOS adds."""
    names = (info.filename for info in archive.infolist() if not info.is_dir())
    return [name for name in names if not re.search(r"^__MACOSX/|\.DS_Store$", name)]


def _choose(archive: zipfile.ZipFile, member: str | None, file: Path) -> str:
    names = zip_members(archive)
    if member in names or (member is None and len(names) == 1):
        return member or names[0]
    if not names:
        raise InputError("the zip is empty", file)
    listed = ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
    problem = f"the zip holds {len(names)} files" if member is None else f"it has no {member}"
    raise InputError(f"{problem}; say which, as in {file}/{names[0]}. It holds: {listed}", file)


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
    except zipfile.BadZipFile as error:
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

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(min(len(buffer), BLOCK_BYTES))
        except Exception as error:  # xopen picks a decompressor, and each has its own errors
            raise damage_error(self._path, error) from error
        self._given += len(data)
        if self._given > _EXPANSION_ALLOWANCE + MAX_EXPANSION * (self._packed.tell() - self._start):
            raise expansion_error(self._path)
        buffer[: len(data)] = data
        return len(data)
