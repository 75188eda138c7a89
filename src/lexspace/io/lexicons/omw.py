"""The Open Multilingual Wordnet's `.tab` files: words for the synsets of WordNet 3.0."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.core.provenance import Source
from lexspace.core.relations import SENSE
from lexspace.core.vocabulary import Alias
from lexspace.io.input import text_lines
from lexspace.io.lexicons import borrow
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.tables.delimited import Dialect
from lexspace.io.tables.workbook import is_workbook, read_worksheet
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option
from lexspace.text.languages import short_code

_NOT_WORDS = ("", "GAP!", "PSEUDOGAP!")  # the language has no word for the synset
_LOOSE_MATCH = re.compile("^!+ ?(?=[\u05d0-\u05ea])")
_SUFFIX = re.compile("(?<=[^ +])[+](?=[\u4e00-\u9fff])")
_ROW = r'(?im)^ *"?\d{8}-[nvasr]"? *([\t,;|]) *"?(?:[\w-]+:)?(?:lemma|def)"? *\1'
_TYPE = re.compile(r"(?:(?!lemma:)([\w-]+):)?(.*)", re.DOTALL)  # an optional language, and a kind


def lemma_words(lemma: str) -> list[str]:
    """The words that a lemma stands for. Hebrew's `!` marks a loose match, Chinese `+` a suffix.

    >>> lemma_words("好+的"), lemma_words("C++"), lemma_words("GAP!")
    (['好的', '好'], ['C++'], [])
    """
    if lemma.isascii():
        return [] if lemma in _NOT_WORDS else [lemma]
    parts = _SUFFIX.split(_LOOSE_MATCH.sub("", lemma))
    return parts if len(parts) == 1 else ["".join(parts), parts[0]]


def read_omw(paths: Sequence[Path], options: ReadOptions) -> Lexicon:
    """Read `offset-pos, [language:]lemma, word` rows, and `def`, `exe` and `count` rows."""
    builder, wordnet = LexiconBuilder("omw"), options["english"]()
    known = set(wordnet.concepts)
    sources = [_read_file(path, options, builder, known) for path in paths]
    return borrow.with_english(builder.build(sources), wordnet)


def _read_file(
    path: Path, options: ReadOptions, builder: LexiconBuilder, known: set[str]
) -> Source:
    source, language = Source(path.name), options["language"]
    contents, offsets = _Contents(builder), set[str]()
    for number, cells in _rows(path, options):
        if not cells or cells[0].startswith("#"):
            if not offsets and len(cells) > 3 and cells[1].replace("-", "").isalpha():
                name, code, address, licence = cells[:4]
                credit = [name.lstrip("# "), *[address] * ("//" in address)]
                source, language = Source(path.name, ", ".join(credit), licence), short_code(code)
            continue
        offset = borrow.offset_of(cells[0].lower())
        if offset is None and not offsets:
            builder.skipped["title or comment"] += 1
            continue
        if offset is None or len(cells) < 3:
            problem = "a row needs a synset, a type and a word, split alike: is the file cut?"
            raise InputError(problem, path, number)
        offsets.add(offset)
        prefix, kind = _TYPE.findall(cells[1].lower())[0]
        if offset not in known:
            builder.skipped["synset not in WordNet 3.0"] += 1
        elif kind == "count" and not re.fullmatch(r"\d{1,12}(\.0*)?", "".join(cells[3:4])):
            raise InputError("a count row needs a word, then a whole number", path, number)
        elif code := short_code(prefix) or language:
            contents.add(offset, code, kind, cells[2:])
        else:
            raise InputError(
                f"it does not name its language: give one, as in {option('lang', 'pt')}", path
            )
    if not borrow.offsets_fit(len(offsets - known), len(offsets)):
        raise borrow.offsets_error(len(offsets - known), len(offsets), path)
    contents.finish()
    return source


def _rows(path: Path, options: ReadOptions) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows of trimmed cells; an empty row has none."""
    rows: Iterator[tuple[int, Sequence[str]]]
    if is_workbook(path):
        grid = read_worksheet(path, options["sheet"])[1].fill_null("")
        rows = enumerate(grid.iter_rows(), 1)
    else:
        found = re.search(_ROW, Sample(path, options).text)
        dialect = Dialect(found[1] if found else "\t")
        rows = (
            (n, dialect.split(line + "\n")[0] if '"' in line else line.split(dialect.delimiter))
            for n, line in text_lines(path, options["encoding"])
        )
    for number, row in rows:
        cells = [cell.strip() for cell in row]
        yield number, cells if any(cells) else []


class _Contents:
    """The senses and glosses of one file. A count may come before its lemma, or after."""

    def __init__(self, builder: LexiconBuilder) -> None:
        self._builder = builder
        self._senses: list[tuple[str, str, str]] = []  # synset, language, word
        self._counts: Counter[tuple[str, str, str]] = Counter()
        self._latest: dict[tuple[str, str], str] = {}  # the word that a further form belongs to
        self._forms: list[tuple[str, str, str]] = []  # form, language, word
        self._texts: dict[tuple[str, str], list[str]] = defaultdict(list)

    def add(self, offset: str, code: str, kind: str, values: list[str]) -> None:
        words = lemma_words(values[0].replace("_", " "))
        if kind in ("def", "exe"):
            # After its number, a text may have been split at commas that had no quotes.
            text = ", ".join(filter(None, values[values[0].isdecimal() :]))
            self._texts[offset, code] += [text if kind == "def" else f'"{text}"'] * bool(text)
        elif kind == "count":
            self._counts.update({(offset, code, word): int(float(values[1])) for word in words})
        elif kind == "lemma" and words:
            self._senses += [(offset, code, word) for word in words]
            self._latest[offset, code] = words[0]
        elif kind.startswith("lemma:") and kind != "lemma:root" and (offset, code) in self._latest:
            self._forms += [(form, code, self._latest[offset, code]) for form in words]
        else:
            self._builder.skipped["lexical gap" if kind == "lemma" else "not a lemma"] += 1

    def finish(self) -> None:
        builder, counts = self._builder, self._counts
        nodes = {s: (builder.word(s[2], s[1]), builder.concept(s[0])) for s in self._senses}
        for sense in sorted(self._senses, key=counts.__getitem__, reverse=True):
            builder.link(*nodes[sense], SENSE, 1 + counts[sense])
        builder.skipped["count of a missing lemma"] += len(counts.keys() - nodes.keys())
        builder.aliases += [Alias(form, builder.word(w, code)) for form, code, w in self._forms]
        for (offset, code), texts in self._texts.items():
            examples_last = sorted(texts, key=lambda text: text.startswith('"'))
            builder.define(builder.concept(offset), "; ".join(examples_last), code)
        if count := len(self._texts):
            builder.notes.append(f"synsets with a definition or example of their own: {count:,}")


def is_omw(sample: Sample) -> bool:
    table = sample.table() if is_workbook(sample.path) else None
    text = "\n".join(map("\t".join, table.sample)) if table else sample.text
    return bool(re.search(_ROW, text))
