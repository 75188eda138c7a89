"""Recognising the formats that have no signature: edge lists, Solr rules and neighbour lists.

Each is known by its layout, and by cells that are words or short phrases. A few odd cells are
allowed, since real lexicons have entries such as `<unk>`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from lexspace.io.lexicons.headings import ENDS, HEADINGS
from lexspace.io.lexicons.neighbors import separators
from lexspace.io.lexicons.roles import by_content
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.unknown import by_signature, end_sentences, reads_as_prose
from lexspace.io.tables import Sheet
from lexspace.io.tables.layout import is_number
from lexspace.io.tables.workbook import is_workbook

_TABLE_ENDINGS = (".csv", ".tsv", ".tab")
_ROWS_ABOVE = 5
_MAX_LINES, _MAX_CELLS = 500, 30
_MAX_WORDS = 8  # in a name
_NEARLY_ALL = 0.9
# Marks of code and settings, and the punctuation that ends a clause.
_NO_NAME = re.compile(
    r"[{}\[\]<>\\`|;^~$]|.=|\w\((?!\w+\)$)|^\([^)]*$|^[^(]*\)$|[:,\u3002\uff0c]$|: "
    r"|^--|^[-*+>] |^//|/\*|\*/"
    r"""|^(["']).*\1$|\*\.|^\W+$"""
)
# Marks of paths, identifiers and figures, which a list with no mutual links must nearly lack.
_NO_PLAIN_WORD = re.compile(r"""[!"%()*=?@]|^[./]\D|\w\w\.[a-z]{2}|\d:|:\D|__""")
_SYMBOL = re.compile(r"[#%&@$€£§°+]|[^\x00-\u2bff]+")
_ARROW = re.compile(r"(?<!\\)=>")


def is_edge_list(sample: Sample) -> bool:
    """A table by its name or by the user's word; else rows of one length, of names."""
    options = sample.options
    if is_workbook(sample.path) or options["columns"]:
        return True
    if by_signature(sample):
        return False
    if options["header"] and not is_neighbors(sample):
        return True
    sheet, lines = sample.table(*HEADINGS), sample.lines[:_MAX_LINES]
    if sample.name.endswith(_TABLE_ENDINGS):
        return not sheet or len(sheet.content_columns) < 2 or _has_ends(sheet, _is_short)
    if not sheet or not sheet.dialect or not lines or _has_arrows(lines):
        return False
    delimiter = sheet.dialect.delimiter
    lengths = [len(sheet.dialect.split(line + "\n")[0]) for line in lines]
    usual = Counter(reversed(lengths)).most_common(1)[0][0]
    below = lengths[min(_ROWS_ABOVE, max(len(lengths) // 3, bool(sheet.header))) :]
    ragged = any(length != usual for length in below)
    if delimiter == " " and usual > 4 and not sheet.number_columns:
        is_table = False  # a long list of words may well hold two that are headings
    elif sheet.header and not (delimiter == " " and ragged):
        is_table = True
    elif delimiter == "," and ("synonym" in sample.name or "\\," in sample.text):
        is_table = False
    elif usual == 2:
        is_table = delimiter in ";|" or not (ragged or max(lengths) > 2 or _is_adjacency(lines))
    else:
        has_numbers = bool(sheet.number_columns) and not (ragged and _is_adjacency(lines))
        is_table = usual > 2 and (has_numbers or not ragged) and bool(by_content(sheet))
        is_table |= usual > 2 and not ragged and (has_numbers or delimiter in ";|")
    return is_table and _has_ends(sheet, _is_name) and not _is_text(sheet, lines, below, usual)


def is_solr(sample: Sample) -> bool:
    """Lines of names between commas and `=>`."""
    lines = [re.sub(r"\\.|\|[\d.]+|\d,\d", "x", line) for line in sample.lines[:_MAX_LINES]]
    rules = [[term for term in map(str.strip, re.split(",|=>", line)) if term] for line in lines]
    if 2 * sum(len(terms) > 1 for terms in rules) <= len(rules) or by_signature(sample):
        return False
    terms = [term for terms in rules for term in terms]
    is_data = 2 * sum(map(is_number, terms)) > len(terms)
    is_list = _are_aligned(lines) and not is_data and not reads_as_prose(lines)
    return is_list and _hold_names(rules)


def is_neighbors(sample: Sample) -> bool:
    """Lines of words, whose first words recur as neighbours or which at least are no sentences."""
    between = separators(sample.text)
    rows = [
        words
        for line in sample.lines[:_MAX_LINES]
        if (words := [word for word in map(str.strip, re.split(f"[{between}]", line)) if word])
    ]
    if not rows or not _hold_names(rows):
        return False
    if _nearly_all(is_number(word) for words in rows for word in words[1:]):
        return _is_adjacency(sample.lines[:_MAX_LINES])
    if 4 * sum(map(_has_figures, rows)) > len(rows) or by_signature(sample):
        return False
    near = {words[0]: set(words[1:]) for words in rows}
    mutual = sum(any(head in near.get(word, ()) for word in near[head] - {head}) for head in near)
    return 2 * mutual > len(rows) or (_are_aligned(sample.lines) and _are_word_lists(rows))


def _are_word_lists(rows: list[list[str]]) -> bool:
    """Whether rows with few mutual links, as in an excerpt, are plain words under head words."""
    heads, linked = [words[0] for words in rows], [words for words in rows if len(words) > 1]
    recurs = not set(heads).isdisjoint(word for words in linked for word in words[1:])
    are_linked = 3 * len(linked) > 2 * len(rows) or (recurs and 2 * len(linked) >= len(rows))
    are_heads = len(heads) - len(set(heads)) <= max(2, len(heads) / 4) or heads == sorted(heads)
    full_names = sum(len(words) == 2 and " ".join(words).istitle() for words in linked)
    return (
        are_linked
        and are_heads
        and 2 * full_names <= len(linked)
        and _nearly_all(not _NO_PLAIN_WORD.search(word) for words in rows for word in words)
        and not reads_as_prose([" ".join(w.replace(" ", "_") for w in words) for words in rows])
    )


def _hold_names(rows: list[list[str]]) -> bool:
    """Starts of rows are judged apart too, or long rows would hide the mark in `word: a b c`."""
    return all(
        _nearly_all(_is_name(cell) for row in rows for cell in row[:end]) for end in (2, _MAX_CELLS)
    )


def _nearly_all(tests: Iterable[bool]) -> bool:
    results = list(tests)
    return sum(results) >= _NEARLY_ALL * len(results)


def _are_aligned(lines: Sequence[str]) -> bool:
    """Whether the lines are indented alike, and by less than code is."""
    indents = Counter(len(line) - len(line.lstrip()) for line in lines)
    indent, count = indents.most_common(1)[0]
    return count >= _NEARLY_ALL * len(lines) and indent < 6


def _is_short(cell: str) -> bool:
    return cell.count(" ") < _MAX_WORDS


def _is_name(cell: str) -> bool:
    if len(cell) > 200 or not _is_short(cell) or (cell.count(" ") > 1 and cell[-1] in ".!?"):
        return False
    return not _NO_NAME.search(cell) or bool(_SYMBOL.fullmatch(cell))


def _has_ends(sheet: Sheet, is_fit: Callable[[str], bool]) -> bool:
    """Whether headings name the two ends, or else the cells are fit to be ends."""
    if any(all(map(sheet.named, pair)) for pair in ENDS):
        return True
    columns = list(roles.values()) if (roles := by_content(sheet)) else sheet.content_columns[:2]
    return len(columns) > 1 and all(
        _nearly_all(is_fit(row[at]) for row in sheet.sample if row[at]) for at in columns
    )


def _is_text(sheet: Sheet, lines: list[str], lengths: list[int], usual: int) -> bool:
    """Whether rows that pass for a table are running text after all."""
    assert sheet.dialect
    if sheet.dialect.delimiter == "\t" or (
        sheet.header and _nearly_all(n == usual for n in lengths)
    ):
        return False
    if sheet.number_columns or usual == 2:
        return 3 * lengths.count(usual) < 2 * len(lengths) or end_sentences(lines)
    return reads_as_prose(lines)


def _has_arrows(lines: list[str]) -> bool:
    arrows = sum(bool(_ARROW.search(line)) for line in lines)
    return 2 * arrows > len(lines) or any(" => " in line for line in lines)


def _is_adjacency(lines: Sequence[str]) -> bool:
    """Whether lines of differing length hold whole numbers, each line a new first one."""
    rows = [line.split() for line in lines]
    heads = {row[0] for row in rows}
    return (
        len(heads) == len(rows)
        and len(set(map(len, rows))) > 1
        and all(cell.isdecimal() for row in rows for cell in row)
        and any(cell in heads for row in rows for cell in row[1:])
    )


def _has_figures(words: list[str]) -> bool:
    """Whether numbers follow a word, as in a log or a list with scores."""
    return not re.search(r"\d", words[0]) and any(map(is_number, words[1:]))
