"""Lists of responses, as in verbal fluency: a row for each response, or a row for each list."""

import re
from collections.abc import Sequence

from lexspace.io.groups import check_group_names
from lexspace.io.options import PairReading
from lexspace.io.pair_columns import NO_RATING
from lexspace.io.tables import Column, Sheet
from lexspace.io.texts import open_text_table
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import counted, option
from lexspace.runtime.progress import note
from lexspace.text.folding import normal_form

_HEADINGS = tuple(s + e for s in ("response", "word", "item", "answer") for e in ("", "s"))
_ORDER_HEADINGS = ("order", "position", "serial position", "item number", "response number")
_NUMBERED = re.compile(r"(\D*?)[\W_]*\d+")
_BETWEEN = re.compile(r"[,;|\n]")


def read_responses(
    path: PathName, by: Sequence[Column], options: PairReading
) -> tuple[list[str], dict[tuple[str, ...], list[str]]]:
    """The headings of `by`, and the responses for each of their values, in order.

    The order is that of the rows, unless a column is headed as an order or a position.
    """
    given = options["columns"] or ()
    named = [each for each in (*by, *given) if not str(each).isdecimal()]
    table = open_text_table(path, options, named or _HEADINGS)
    keys = list(dict.fromkeys(map(table.column, by)))
    columns = list(map(table.column, given)) or _response_columns(table, keys)
    if not set(keys).isdisjoint(columns):
        raise InputError(f"{option('by')} names a column of responses", path)
    order = [at for at in table.named(*_ORDER_HEADINGS) if at not in (*keys, *columns)][:1]
    rows = table.rows({str(at): at for at in (*keys, *columns, *order)})
    lists: dict[tuple[str, ...], list[tuple[float, str]]] = {}
    places = table.numbers(rows, str(order[0]), "position") if order else rows["line"]
    for (line, *cells), place in zip(rows.iter_rows(), places, strict=True):
        key = tuple(cell and normal_form(cell) for cell in cells[: len(keys)])
        answers = cells[len(keys) : len(keys) + len(columns)]
        words = [w.strip() for cell in filter(None, answers) for w in _BETWEEN.split(cell)]
        words = [word for word in words if word and word not in NO_RATING]
        if words and (None in key or place is None):
            lacking = table.label(keys[key.index(None)] if None in key else order[0])
            raise InputError(f"this row has a response, but no {lacking}: fill it in", path, line)
        if None not in key and (words or re.search(r"\w", "".join(key))):
            lists.setdefault(key, []).extend((place, word) for word in words)
    for names in zip(*lists, strict=True):
        check_group_names(names, path)
    if not any(lists.values()):
        raise InputError(f"it has no responses; {table.describe()}", path)
    source = ", ".join(map(table.label, columns))
    ordered = f", in the order of {table.label(order[0])}" if order else ""
    note(f"{path}: {counted(len(lists), 'lists')} in {source}{ordered}.")
    return list(map(table.label, keys)), {
        key: [word for _, word in sorted(each, key=lambda pair: pair[0])]
        for key, each in lists.items()
    }


def _response_columns(table: Sheet, keys: list[int]) -> list[int]:
    """The one headed so; those headed `word1`, `word2` and so on; or the only one of text."""
    texts = [at for at in table.text_columns if at not in keys]
    headed = [at for at in table.named(*_HEADINGS) if at in texts]
    stems = {at: found[1] for at in texts if (found := _NUMBERED.fullmatch(table.label(at)))}
    numbered = list(stems) if len(stems) > 1 and len(set(stems.values())) == 1 else []
    if len(headed) + bool(numbered) == 1:
        return headed or numbered
    if len(texts) != 1:
        raise InputError(
            f"cannot tell which columns hold the responses; {table.describe()}. "
            f"Name them, by heading or number, with {option('columns')}",
            table.path,
        )
    return texts
