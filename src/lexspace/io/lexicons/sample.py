"""The start of a file, as the functions that recognise a format see it."""

import re
from functools import cached_property
from pathlib import Path

from lexspace.io.input import peek, plain_name, text_decoder
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.tables import Sheet, open_table
from lexspace.io.tables.workbook import is_workbook
from lexspace.runtime.errors import InputError


class Sample:
    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.options, self.name = path, options, plain_name(path)

    @cached_property
    def text(self) -> str:
        """The first 64 kB, with LF line ends; "" for a workbook. The last line may be cut."""
        decoder = text_decoder(self.options["encoding"])
        decoder.errors = "replace"
        start = b"" if is_workbook(self.path) else peek(self.path)
        return re.sub(r"\r\n?", "\n", decoder.decode(start))

    @cached_property
    def lines(self) -> list[str]:
        """The whole lines of `text` that are neither empty nor comments."""
        lines = self.text.split("\n")[:-1] or [self.text]
        return [line for line in lines if re.match(r"\s*[^#\s]", line)]

    def shows(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.MULTILINE))

    def table(self, *headings: str) -> Sheet | None:
        """The file as a table, if it can be one. `headings` help to find its header."""
        try:
            return open_table(self.path, self.options, names=headings)
        except InputError:
            return None
