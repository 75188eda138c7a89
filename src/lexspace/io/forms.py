"""Tables of inflected forms and their lemmas."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from lexspace.io.lexicons.objects import data_frame
from lexspace.io.options import ENCODING
from lexspace.io.tables import frame_table, open_table
from lexspace.runtime.errors import InputError


def read_forms(source: Any, encoding: str = ENCODING) -> tuple[list[str], list[str]]:
    """Pairs, a mapping, or a table with `form` and `lemma`, by heading or in that order."""
    if isinstance(source, str | PathLike):
        table = open_table(source, {"encoding": encoding}, names=("form", "lemma"))
    elif (frame := data_frame(source)) is not None:
        table = frame_table(frame, "forms")
    else:
        pairs = list(source.items() if isinstance(source, Mapping) else source)
        if not pairs or not all(map(_is_pair, pairs)):
            raise InputError("forms must be one or more pairs of words, each (form, lemma)")
        return [form for form, _ in pairs], [lemma for _, lemma in pairs]
    lemma = table.named("lemma", "lemmas")
    others = [position for position in table.text_columns if position not in lemma]
    form = table.named("form", "forms", "word") or others
    lemma = lemma or [position for position in others if position not in form[:1]]
    if not form or not lemma:
        raise InputError(f"it needs two columns, form and lemma; {table.describe()}", table.path)
    columns = {"form": form[0], "lemma": lemma[0]}
    rows = table.rows(columns).drop_nulls()
    if rows.is_empty():
        raise InputError("it has no row with both a form and a lemma", table.path)
    return rows["form"].to_list(), rows["lemma"].to_list()


def _is_pair(row: Any) -> bool:
    return not isinstance(row, str) and [isinstance(cell, str) for cell in row] == [True, True]
