"""Flags, their help, and their names in messages, all made from the options' declarations."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from lexspace.core.options import Declaration, PresetOption, declarations
from lexspace.graph.options import GraphOptions
from lexspace.io.options import LexiconReading, PairReading, VectorReading
from lexspace.methods.registry import METHODS

_METAVARS = {int: "N", float: "X", str: "NAME"}


def write_sections(
    parameters: Iterable[click.Parameter],
    declared: Mapping[str, Declaration],
    ctx: click.Context,
    formatter: click.HelpFormatter,
) -> None:
    """List the options under the titles of their groups."""
    sections: dict[str, list[tuple[str, str]]] = {"Options": []}
    for parameter in parameters:
        if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
            title = _section(declared[parameter.name]) if parameter.name in declared else "Options"
            sections.setdefault(title, []).append(row)
    for title in sorted(sections, key=lambda title: title.startswith("Reading")):
        with formatter.section(title):
            formatter.write_dl(sections[title], col_max=24)


def spell(declared: Mapping[str, Declaration], name: str, value: object) -> str:
    """An option as a message names it."""
    if value is False:
        return _opposite(declared[name]) if name in declared else _dashed(f"no_{name}")
    return _dashed(name) if value is None or value is True else f"{_dashed(name)} {value}"


def _dashed(name: str) -> str:
    return f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"


def _opposite(declared: Declaration) -> str:
    return _dashed(declared.details.opposite or f"no_{declared.name}")


def as_flag(declared: Declaration) -> click.Option:
    details, flag, choices = declared.details, _dashed(declared.name), declared.choices
    text, default = details.help, details.default
    if declared.type is bool:
        has_opposite = default is not False or isinstance(details, PresetOption)
        default = (flag if default else _opposite(declared))[2:] if has_opposite else None
        flag += f"/{_opposite(declared)}" * has_opposite
        settings: dict[str, Any] = {"is_flag": True}
    else:
        metavar = _METAVARS.get(declared.type, "") + "S" * declared.is_list
        if len(choices) > 4 or (choices and declared.is_list):
            text += f" Choose from {', '.join(choices)}."
        elif choices:
            metavar = f"[{'|'.join(['N'] * (declared.type is int) + list(choices))}]"
        settings = {"type": _Value(declared), "metavar": details.metavar or metavar}
    if details.repeatable:
        text += " Repeat it for more."
    shown = details.default_text or (",".join(default) if isinstance(default, tuple) else default)
    text += "" if shown in (None, "") else f"  [default: {shown}]"
    return click.Option(
        [flag, declared.name], default=None, multiple=details.repeatable, help=text, **settings
    )


class _Value(click.ParamType):  # type: ignore[type-arg]
    """Reads numbers, and choices in any case. The public function checks the value."""

    name = "value"

    def __init__(self, declared: Declaration) -> None:
        self._declared = declared

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        declared = self._declared
        if declared.type is float and declared.is_list:
            return [click.FLOAT.convert(part, param, ctx) for part in value.split(",") if part]
        for choice in declared.choices:
            if choice.lower() == value.lower():
                return choice
        if declared.type in (int, float):
            return click.types.convert_type(declared.type).convert(value, param, ctx)
        return value


def _section(declared: Declaration) -> str:
    def is_in(group: Any) -> bool:
        return any(each.details is declared.details for each in declarations(group).values())

    if methods := [name for name, entry in METHODS.items() if is_in(entry.options)]:
        return f"For {' and '.join(methods)}"
    groups: dict[str, list[Any]] = {
        "The graph": [GraphOptions],
        "Reading vectors": [VectorReading],
        "Reading lexicons, tables and word lists": [LexiconReading, PairReading],
    }
    return next((title for title, each in groups.items() if any(map(is_in, each))), "Options")
