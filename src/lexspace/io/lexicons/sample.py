"""The start of a file, as the functions that recognise a format see it."""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from lexspace.io.input import peek, plain_name, text_decoder
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.tables import Sheet
from lexspace.io.tables.opening import bare_table, with_layout
from lexspace.io.tables.workbook import is_workbook
from lexspace.runtime.errors import InputError

_BYTES = 65_536
_ROOT = re.compile(
    r"\s*+(?P<prolog>(?:(?:<\?.*?\?>|<!--.*?-->|<!(?:[^>\[]|\[.*?\]\s*(?=>))*+>)\s*+)*+)"
    r"<(?P<name>[^\W\d][\w:.-]*+)(?:>|(?P<more>\s|/>))",
    re.DOTALL,
)


class Sample:
    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.options, self.name = path, options, plain_name(path)
        self._tables: dict[tuple[str, ...], Sheet | None] = {}

    @cached_property
    def text(self) -> str:
        """The first 64 kB, with LF line ends; "" for a workbook. The last line may be cut."""
        decoder = text_decoder(self.options["encoding"])
        decoder.errors = "replace"
        return re.sub(r"\r\n?", "\n", decoder.decode(self._start))

    @cached_property
    def _start(self) -> bytes:
        return b"" if is_workbook(self.path) else peek(self.path, _BYTES)

    @cached_property
    def lines(self) -> list[str]:
        """The whole lines of `text` that are neither empty nor comments."""
        lines = self.text.split("\n")
        if len(lines) > 1 and len(self._start) == _BYTES:
            lines.pop()
        return [line for line in lines if re.match(r"\s*[^#\s]", line)]

    @cached_property
    def root(self) -> str:
        """The name of the root element, if this is XML or HTML; else ""."""
        found = _ROOT.match(self.text.replace("\0", "").lstrip("\ufffd"))
        is_markup = found and (
            found["prolog"] or found["more"] or f"</{found['name']}>" in self.text
        )
        return found["name"] if found and is_markup else ""

    def shows(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.MULTILINE))

    def table(self, *headings: str) -> Sheet | None:
        """The file as a table, if it can be one. `headings` help to find its header."""
        if headings not in self._tables:
            self._tables[headings] = None
            with suppress(InputError):
                self._tables[headings] = with_layout(self._cells, headings, self.options["header"])
        return self._tables[headings]

    @cached_property
    def _cells(self) -> Sheet:
        """Kept, so that a workbook is read once for all the formats that are tried."""
        return bare_table(self.path, self.options)
