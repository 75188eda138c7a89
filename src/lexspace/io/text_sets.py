"""Sets of texts to evaluate on: rated sentence pairs, labelled texts, and texts with their keys."""

import csv
import re
import zipfile
from collections.abc import Iterable, Sequence
from statistics import median
from typing import TYPE_CHECKING

import numpy as np

from lexspace.core.sets import LabelSet, SearchSet, SentenceSet
from lexspace.io.input import peek, text_lines
from lexspace.io.options import PairReading
from lexspace.io.pairs import catalog_set, read_pairs, set_name
from lexspace.io.texts import TEXT_HEADINGS, open_text_table
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import counted, option
from lexspace.runtime.progress import note, without_notes

if TYPE_CHECKING:
    from lexspace.io.tables import Sheet

_ANSWER_HEADINGS = {
    "labels": ("label", "class", "category", "sentiment", "topic", "intent", "polarity"),
    "search": ("key", "id", "term", "word", "answer", "concept", "term id", "hpo id", "curie"),
}
_SPLIT_HEADINGS = ("split", "set", "part")
_HEADINGS = (*TEXT_HEADINGS, *(name for names in _ANSWER_HEADINGS.values() for name in names))
_LABELLED_LINE = re.compile(r"(__label__\S+|\d{1,3}) +([^\t]+)")
_SENTENCE_WORDS = 4  # the median length from which the texts of rated pairs are sentences
_TEXTS_PER_LABEL = 5


def text_task(source: PathName, options: PairReading) -> str | None:
    """`sentences`, `labels` or `search`; or None for a set of another kind."""
    if _has_labelled_lines(source):
        return "labels"
    try:
        with without_notes():
            table = open_text_table(source, options, _HEADINGS)
            chosen = [table.column(each) for each in options["columns"] or ()]
    except InputError:
        return None  # a fault for the reader of pairs to report
    columns = chosen or table.content_columns
    long = [at for at in columns if _median_words(table, at) >= _SENTENCE_WORDS]
    has_numbers = len(columns) > 2 and not set(table.number_columns).isdisjoint(columns)
    if has_numbers and len(long) > 1:
        return "sentences"
    texts = chosen[:1] or table.named(*TEXT_HEADINGS) or long
    if len(texts) != 1 or len(chosen) > 2:
        return None
    others = [at for at in columns if at not in (*texts, *table.named(*_SPLIT_HEADINGS))]
    if not chosen and table.named(*_ANSWER_HEADINGS["labels"]):
        return "labels"
    if has_numbers and len(table.text_columns) == 2 and not _answer_columns(table, "search"):
        return "sentences" if long else None  # short texts beside long ones
    headed = [task for task in _ANSWER_HEADINGS if {*_answer_columns(table, task)} & {*others}]
    if headed or len(others) != 1:
        return headed[0] if headed else None
    answers = [row[others[0]] for row in table.sample]
    if len(answers) >= _TEXTS_PER_LABEL * len(set(answers)):
        return "labels"
    raise InputError(
        f"cannot tell whether its texts have labels or keys; {table.describe()}. "
        f"Give {option('task', 'labels')} or {option('task', 'search')}",
        source,
    )


def read_sentences(source: PathName, options: PairReading) -> SentenceSet:
    if entry := catalog_set(source):
        with entry.fetch()[0].open(encoding="utf-8", newline="") as stream:
            first, second, ratings = zip(*csv.reader(stream), strict=True)
        return SentenceSet(entry.name, first, second, np.array(ratings, float))
    pairs = read_pairs(source, options)
    return SentenceSet(pairs.name, pairs.first, pairs.second, pairs.ratings)


def read_labels(source: PathName, options: PairReading) -> LabelSet:
    if entry := catalog_set(source):
        train, test = (_labelled_lines(path, "latin-1", bare=True) for path in entry.fetch())
        labels, texts = zip(*train, *test, strict=True)
        return LabelSet(entry.name, texts, labels, np.arange(len(texts)) >= len(train))
    if _has_labelled_lines(source):
        labels, texts = zip(*_labelled_lines(source, options["encoding"]), strict=True)
        return LabelSet(set_name(source), texts, labels)
    cells, answers, *split = _columns(source, options, "labels")
    answers = [label.lower() for label in answers]
    if not split:
        return LabelSet(set_name(source), cells, answers)
    parts = [cell.lower() for cell in split[0]]
    if strays := set(parts) - {"train", "training", "dev", "validation", "test"}:
        raise InputError(f"its split is {min(strays)!r} in places: write train or test", source)
    return LabelSet(set_name(source), cells, answers, np.array(parts) == "test")


def read_keyed(source: PathName, options: PairReading) -> SearchSet:
    """Each distinct text once. A text on several rows may have any of their keys."""
    if entry := catalog_set(source):
        part = "dev" if entry.name.endswith("dev") else "test"
        with zipfile.ZipFile(entry.fetch()[0]) as archive:
            lines = archive.read(f"corpus/GSC/GSCplus_{part}_gold.tsv").decode().splitlines()
        rows = (line.split("\t") for line in lines)
        return SearchSet(entry.name, _grouped((r[2].lower(), r[3]) for r in rows if len(r) == 4))
    texts, keys = _columns(source, options, "search")
    return SearchSet(set_name(source), _grouped(zip(texts, keys, strict=True)))


def _grouped(pairs: Iterable[Sequence[str]]) -> dict[str, list[str]]:
    answers: dict[str, list[str]] = {}
    for text, key in pairs:
        answers.setdefault(text, []).append(key)
    return answers


def _has_labelled_lines(path: PathName) -> bool:
    """Whether each line is a small number or fastText's `__label__x`, a space and a text."""
    lines = [line.strip() for line in peek(path).decode("latin-1").removeprefix("ï»¿").split("\n")]
    found = [_LABELLED_LINE.fullmatch(line) for line in lines[:200] if line and " " in line]
    labels = [each[1] for each in found if each]
    if not labels or len(labels) < len(found):
        return False
    is_prose = median(len(each[2].split()) for each in found if each) >= _SENTENCE_WORDS
    return labels[0].startswith("__") or (is_prose and len(labels) >= 2 * len(set(labels)))


def _labelled_lines(path: PathName, encoding: str, bare: bool = False) -> list[tuple[str, str]]:
    """With `bare`, a line may be a label alone."""
    rows = []
    for number, line in text_lines(path, encoding):
        label, _, text = line.strip().partition(" ")
        if label and not (bare or _LABELLED_LINE.fullmatch(line.strip())):
            raise InputError("write a label, a space and the text", path, number)
        if text.startswith("__label__"):
            raise InputError("a text has several labels: give each one", path, number)
        rows += [(label, text)] if label else []
    return rows


def _columns(path: PathName, options: PairReading, task: str) -> list[Sequence[str]]:
    """The texts and their answers; and for labels the split, if there is such a column."""
    import polars as pl

    given = options["columns"] or ()
    table = open_text_table(path, options, list(given) or _HEADINGS)
    split = table.named(*_SPLIT_HEADINGS)[:1] if task == "labels" else []
    if given and len(given) != 2:
        raise OptionError(f"{option('columns')} takes the form TEXT,ANSWER for {path}")
    chosen = list(map(table.column, given)) or _find_columns(table, task, split)
    every = table.rows({str(n): at for n, at in enumerate([*chosen, *split])}).drop("line")
    rows = every.filter(pl.all_horizontal(pl.col("0", "1").is_not_null()))
    if rows.is_empty():
        raise InputError(f"no row has both a text and an answer; {table.describe()}", path)
    lacking = f"; skipped {len(every) - len(rows):,} without both" * (len(rows) < len(every))
    text, answer = map(table.label, chosen)
    note(f"{path}: {counted(len(rows), 'texts')} in {text}, with answers in {answer}{lacking}.")
    return [column.fill_null("").to_list() for column in rows.get_columns()]


def _find_columns(table: "Sheet", task: str, split: list[int]) -> list[int]:
    columns = [at for at in table.content_columns if at not in split]
    texts, answers = table.named(*TEXT_HEADINGS), _answer_columns(table, task)
    if len(columns) == 2 and not texts:
        rest = [at for at in columns if at not in answers]
        most = max((_median_words(table, at) for at in rest), default=0)
        texts = [at for at in rest if _median_words(table, at) == most]
    answers = answers or [at for at in columns if at not in texts]
    if len(texts) != 1 or len(answers) != 1:
        raise InputError(
            f"cannot tell which columns hold the texts and their answers; {table.describe()}. "
            f"Name them, by heading or number, with {option('columns', 'TEXT,ANSWER')}",
            table.path,
        )
    return [*texts, *answers]


def _answer_columns(table: "Sheet", task: str) -> list[int]:
    """Those that are headed as the task's answers. An `id` of numbers only counts the rows."""
    serial = set(table.named("id")).intersection(table.number_columns)
    return [at for at in table.named(*_ANSWER_HEADINGS[task]) if at not in serial]


def _median_words(table: "Sheet", position: int) -> float:
    return median([len(row[position].split()) for row in table.sample] or [0])
