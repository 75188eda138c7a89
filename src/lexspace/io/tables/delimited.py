"""Delimited text as blocks of cells. Polars reads the regular lines, and Python the odd ones."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from lexspace.io.input import BLOCK_BYTES, peek, text_blocks
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError

MAX_COLUMNS = 2_000
SAMPLE_BYTES = 65_536
TOP_COMMENT = r"%(?: +[^\s,;]+ |%)"  # as graph collections write them, above the rows
_SAMPLE_LINES = 300
_MAX_LINES_IN_CELL = 1_000
_QUOTED = r'"(?:[^"]|"")*"'
_ESCAPED = r'"((?:[^"\\\n]|\\(?!"))*+\\"(?:\\"|[^"\n])*+)"'  # R writes a quote as \"
# Before the delimiter is known: quotes beside a tab must not reach over another, as it may be one.
_QUOTED_CELL = re.compile(
    rf"(?<![^\s,;|]){_ESCAPED}(?=[\s,;|])|"
    r'(?<![^\n,;|])"(?:[^"]|"")*+"(?=[,;|])|(?<=[,;|])"(?:[^"]|"")*+"(?=\n)'
    r'|(?<![^\s,;|])"(?:[^"\t]|"")*+"(?=[\s,;|])|"[^"\n]*+"'
)


@dataclass(frozen=True)
class Dialect:
    """How a text table is written. A `delimiter` of " " stands for any run of spaces."""

    delimiter: str
    encoding: str = "utf-8"
    line_end: str = "\n"
    bom: bool = False
    quoting: bool = True

    @cached_property
    def _cell(self) -> re.Pattern[str]:
        mark = re.escape(self.delimiter)
        padding = "" if self.delimiter == " " else " *+"
        quoted = f'{padding}(?:{_ESCAPED}|"((?:[^"]|"")*+)"){padding}(?=[{mark}\n])'
        quoted = quoted if self.quoting else "(?!)()()"
        after = " *" if self.delimiter == " " else f"{mark}?"
        return re.compile(f"(?:{quoted}|([^{mark}\n]*))({after})")

    def split(self, text: str, start: int = 0) -> tuple[list[str], int]:
        """The cells of the record at `start`, and the position of the `\\n` that ends it.

        A quote counts only where it encloses a whole cell; elsewhere it is a letter.
        """
        cells = []
        for match in self._cell.finditer(text, start):
            escaped, quoted, bare, delimiter = match.groups()
            if escaped is not None:
                cells.append(escaped.replace('\\"', '"'))
            elif quoted is not None or bare or self.delimiter != " ":
                cells.append(bare if quoted is None else quoted.replace('""', '"'))
            if not delimiter:
                break
        return cells, match.end()

    def join(self, cells: Sequence[str]) -> str:
        """A record that `split` reads back as `cells`."""
        special = re.compile(f'["\r\n{re.escape(self.delimiter)}]')
        return self.delimiter.join(
            '"' + cell.replace('"', '""') + '"' if self.quoting and special.search(cell) else cell
            for cell in cells
        )


def sniff(
    path: PathName, encoding: str, delimiter: str | None, quoting: bool
) -> tuple[Dialect, int]:
    """The file's dialect and its usual number of cells, judged by its first lines."""
    _, text = next(text_blocks(path, encoding, SAMPLE_BYTES), (1, ""))
    # A quoted cell may hold anything, so a letter stands in for it.
    bare = _QUOTED_CELL.sub("x", text) if quoting else text
    lines = [line for line in bare.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] if line.strip()]
    lines = [line for line in lines if not re.match(rf"#[ #]|sep=.$|{TOP_COMMENT}", line)] or lines
    start = peek(path)
    line_end = re.search(r"\r\n|\n|\r", start.decode(encoding, "ignore"))
    dialect = Dialect(
        delimiter or _delimiter(lines),
        encoding,
        line_end[0] if line_end else "\n",
        start.startswith(codecs.BOM_UTF8),
        quoting,
    )
    widths = [len(dialect.split(line + "\n")[0]) for line in lines] or [1]
    if max(widths) > MAX_COLUMNS:
        raise InputError(f"it has more than {MAX_COLUMNS:,} columns, which is the limit", path)
    return dialect, max(widths)


def _delimiter(lines: list[str]) -> str:
    """The mark that gives most lines the same width. A tab is seldom anything else."""
    agreement = {}
    for mark in "\t;,|":
        counts = Counter(line.count(mark) for line in lines if mark in line)
        agreement[mark] = max(counts.values(), default=0)
    tabbed = sum("\t" in line for line in lines)
    if tabbed == len(lines) or (2 * tabbed >= len(lines) > max(agreement.values())):
        return "\t"
    if all(
        re.fullmatch(r"[^ ,]+ +[^,]+(?: -?\d+,\d+[^,]*)+|[^,]*", line.strip()[:999])
        for line in lines
    ):
        agreement[","] = 0  # every comma is a decimal one, among spaces
    best = max(agreement, key=agreement.__getitem__)
    spaced = Counter(len(line.split()) for line in lines if " " in line.strip())
    among_spaces = max(spaced.values(), default=0)
    if agreement[best] and 2 * agreement[best] >= among_spaces:
        return best
    return " " if 2 * spaced.total() >= len(lines) else ","  # else one column, with phrases


def record_blocks(
    path: PathName, dialect: Dialect, width: int, size: int = BLOCK_BYTES, padded: str | None = None
) -> Iterator[pl.DataFrame]:
    """Records as `line`, `text` (as written), `clean` (strict CSV) and `extra`.

    `extra` counts the cells beyond `width`, which `clean` leaves out; it is negative if they
    are all empty. A quoted cell that is `padded` gains a last space, to tell it from a bare one.
    """
    regular = _regular_record(dialect, width)
    for first, text in _whole_records(path, dialect, size):
        if padded and f'"{padded}"' in text:
            text = re.sub(f'"{re.escape(padded)}"(?!")', f'"{padded} "', text)
        # A leading line keeps polars from taking the data for a compressed file.
        lines = pl.read_lines(b"\n" + text.encode()).to_series()[1:]
        block = pl.DataFrame({"text": lines}).with_row_index("line", first)
        clean = pl.col("text")
        if dialect.delimiter == " ":
            squeezed = clean.str.strip_chars(" ").str.replace_all("  +", " ")
            clean = pl.when(clean.str.contains('"', literal=True)).then(clean).otherwise(squeezed)
        block = block.with_columns(clean=clean, extra=pl.lit(0, pl.Int32))
        odd = (~block["clean"].str.contains(regular)).arg_true()
        yield (
            _as_strict_csv(block, text, odd.to_list(), dialect, width, path) if len(odd) else block
        )


def split_cells(
    records: pl.Series, dialect: Dialect, width: int, wanted: Sequence[int]
) -> pl.DataFrame:
    """The `wanted` cells of strict records, in columns named by position. Empty is null."""
    heading = dialect.delimiter.join(map(str, range(width)))
    data = pl.concat([pl.Series([heading]), records, pl.Series([""])]).str.join("\n")
    return pl.read_csv(
        data.cast(pl.Binary).item(),
        separator=dialect.delimiter,
        quote_char='"' if dialect.quoting else None,
        infer_schema=False,
        columns=sorted(set(wanted)),
    )


def count_cells(records: pl.Series, dialect: Dialect) -> pl.Series:
    bare = records.str.replace_all(_QUOTED, "") if dialect.quoting else records
    return bare.str.count_matches(dialect.delimiter, literal=True).cast(pl.Int32) + 1


def _regular_record(dialect: Dialect, width: int) -> str:
    mark = f"\\x{ord(dialect.delimiter):02x}"
    repeat = "+" if dialect.delimiter == " " else "*"
    cell = f'(?:{_QUOTED}|[^"{mark}]{repeat})' if dialect.quoting else f"[^{mark}]*"
    return f"^(?:{cell}(?:{mark}{cell}){{0,{width - 1}}})?$"


def _whole_records(path: PathName, dialect: Dialect, size: int) -> Iterator[tuple[int, str]]:
    """Blocks of text that do not end within a quoted cell."""
    held, held_line = "", 1
    for line, block in text_blocks(path, dialect.encoding, size):
        first, text = (held_line, held + block) if held else (line, block)
        cut = (dialect.quoting and '"' in text and _open_record(text, dialect)) or len(text)
        yield first, text[:cut]
        if held := text[cut:]:
            held_line = first + text.count("\n", 0, cut)
    if held:
        yield held_line, held


def _open_record(text: str, dialect: Dialect) -> int:
    """Where the last record starts if it leaves a quoted cell open; else the end of the text."""
    opening = re.compile(f'(?:^|{re.escape(dialect.delimiter)}) *"(?:[^"]|"")*+$')
    start = len(text)
    for line in reversed(text[:-1].rsplit("\n", _MAX_LINES_IN_CELL)[1:]):
        start -= len(line) + 1
        if line.count('"') % 2:
            return start if opening.search(line) and text.count('"') % 2 else len(text)
    return len(text)


def _as_strict_csv(
    block: pl.DataFrame, text: str, odd: list[int], dialect: Dialect, width: int, path: PathName
) -> pl.DataFrame:
    """Rewrite the odd records as strict CSV, and join those that span lines."""
    ends = (block["text"].str.len_chars() + 1).cum_sum().to_list()
    first = block["line"][0]
    rows, texts, cleans, extras = [], [], [], []
    swallowed: list[int] = []
    for row in odd:
        if swallowed and row <= swallowed[-1]:
            continue
        start = ends[row - 1] if row else 0
        cells, end = _record(text, start, dialect)
        if end + 1 == ends[row] and _is_unclosed(text[start:end], cells, dialect):
            problem = "a quote opens a cell and never closes it: close it, or double it"
            raise InputError(problem, path, first + row)
        rows.append(row)
        texts.append(text[start:end])
        cleans.append(dialect.join(cells[:width]))
        extras.append(len(cells[width:]) * (1 if "".join(cells[width:]).strip() else -1))
        swallowed += range(row + 1, row + 1 + texts[-1].count("\n"))
    changes = pl.DataFrame({"text": texts, "clean": cleans, "extra": extras})
    block = block.with_columns(block[new.name].scatter(rows, new) for new in changes)
    return block.filter(~pl.int_range(pl.len()).is_in(swallowed)) if swallowed else block


def _record(text: str, start: int, dialect: Dialect) -> tuple[list[str], int]:
    cells, end = dialect.split(text, start)
    lines = text[start:end].split("\n")
    # Tabs and spaces are often written with no quoting, so two stray quotes are likelier than
    # a cell that holds whole rows.
    holds_rows = any(dialect.delimiter in cell for cell in cells if "\n" in cell)
    stray = dialect.delimiter in "\t " and holds_rows
    if len(lines) > 1 and (stray or lines[0].startswith("# ")):
        return dialect.split(lines[0] + "\n")[0], start + len(lines[0])
    return cells, end


def _is_unclosed(line: str, cells: list[str], dialect: Dialect) -> bool:
    if dialect.delimiter in "\t " or line.startswith("#") or not line.count('"') % 2:
        return False
    return any(cell.startswith('"') and cell.count('"') == 1 and cell != '"' for cell in cells)
