"""How an option is declared and checked, and the options that many functions share.

An option is one line of a TypedDict, called a group: `name: Annotated[type, Option(...)]`. A
public function takes a group as `**options: Unpack[Group]`. Its keywords, their checks, the
command's flags and the provenance all come from those lines. Modules that declare options import
nothing heavy, so that `--help` is instant.
"""

import math
import operator
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    TypedDict,
    Unpack,
    cast,
    get_args,
    get_origin,
)

from lexspace.runtime.aliases import Device
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option
from lexspace.text.folding import Match, QueryMatch

_BOUNDS = {
    "at_least": operator.ge,
    "above": operator.gt,
    "at_most": operator.le,
    "below": operator.lt,
}


@dataclass(frozen=True, eq=False)
class Option:
    """An option's default, help and allowed values. Its annotation gives the type."""

    default: Any
    help: str
    at_least: float | None = None
    above: float | None = None
    at_most: float | None = None
    below: float | None = None
    choices: Collection[str] = ()  # for values that a registry lists; else use a Literal
    default_text: str = ""  # the default in words, where the value alone would not explain it
    metavar: str = ""  # what stands for the value in the command's help
    opposite: str = ""  # the name of the flag that means False, if not `no_NAME`
    repeatable: bool = False  # the flag may be given several times


class PresetOption(Option):
    """An option that a preset may set. Its default applies only if no preset does."""


class Declaration:
    """An option with its name and type."""

    def __init__(self, name: str, hint: Any, details: Option) -> None:
        self.name, self.hint, self.details = name, hint, details
        types = get_args(hint) if get_origin(hint) is UnionType else (hint,)
        self.is_optional = NoneType in types
        types = tuple(each for each in types if each is not NoneType)
        self.is_list = len(types) == 1 and get_origin(types[0]) is Sequence
        types = get_args(types[0]) if self.is_list else types
        literals = [each for each in types if get_origin(each) is Literal]
        self.choices = (*details.choices, *(word for each in literals for word in get_args(each)))
        others = [each for each in types if each not in literals]
        # The type of one value, if there is just one.
        self.type: Any = others[0] if len(others) == 1 else None

    def checked(self, value: Any) -> Any:
        """The value in its plain form, or an OptionError. A list may be given as `a,b`."""
        if value is None and self.is_optional:
            return None
        if not self.is_list:
            return self._checked_item(value)
        if isinstance(value, str):
            value = [part.strip() for part in value.split(",")]
        elif not isinstance(value, Iterable):
            raise self._error("a list", value)
        return tuple(map(self._checked_item, value))

    def _checked_item(self, value: Any) -> Any:
        if isinstance(value, str) and value in self.choices:
            return value
        if self.type in (int, float):
            return self._checked_number(value)
        if self.choices:
            raise self._error(f"one of {', '.join(self.choices)}", value)
        if self.type is bool and value not in (True, False):
            raise self._error("True or False", value)
        if self.type is str and not isinstance(value, str):
            raise self._error("text", value)
        return bool(value) if self.type is bool else value

    def _checked_number(self, value: Any) -> float:
        kind, wanted = (Integral, "a whole number") if self.type is int else (Real, "a number")
        if not isinstance(value, kind):
            raise self._error(" or ".join([wanted, *self.choices]), value)
        if not -math.inf < cast(float, value) < math.inf:
            raise self._error("finite", value)
        bounds = {n: bound for n in _BOUNDS if (bound := getattr(self.details, n)) is not None}
        if not all(_BOUNDS[name](value, bound) for name, bound in bounds.items()):
            limits = (f"{name.replace('_', ' ')} {bound:,}" for name, bound in bounds.items())
            text = re.sub("at least (.*) and at most", r"from \1 to", " and ".join(limits))
            raise self._error(text, value)
        return int(value) if isinstance(value, Integral) else float(value)

    def _error(self, wanted: str, value: object) -> OptionError:
        return OptionError(f"{option(self.name).removesuffix('=')} must be {wanted}, not {value!r}")


@cache
def declarations(owner: Any) -> dict[str, Declaration]:
    """The options of a group, or those in a function's signature, by name."""
    found = {}
    for name, hint in owner.__annotations__.items():
        if get_origin(hint) is Annotated:
            found[name] = Declaration(name, *get_args(hint))
        elif get_origin(hint) is Unpack:
            found |= declarations(get_args(hint)[0])
    return found


def fill[Group: Mapping[str, object]](
    group: type[Group], values: Mapping[str, object] | None = None
) -> Group:
    """Every option of the group: from `values` where it is there, and otherwise its default.

    >>> fill(Matching), fill(Matching, {"match": "exact", "unrelated": 1})
    ({'match': 'loose'}, {'match': 'exact'})
    """
    declared = declarations(cast(Any, group)).items()
    return cast(Group, {n: (values or {}).get(n, each.details.default) for n, each in declared})


class Matching(TypedDict, total=False):
    match: Annotated[
        Match,
        Option("loose", "loose also tries Unicode normal form, space for underscore, then case."),
    ]


class Lookups(TypedDict, total=False):
    match: Annotated[
        QueryMatch,
        Option(
            "lemma",
            "loose also tries Unicode normal form, space for underscore, then case; lemma goes on "
            "to hyphens, diacritics and inflection.",
        ),
    ]


class Threads(TypedDict, total=False):
    threads: Annotated[
        int | None, Option(None, "Threads to use.", at_least=1, default_text="every core")
    ]


class Hardware(Threads, total=False):
    device: Annotated[Device, Option("cpu", "Where to compute; cuda needs the 'cuda' extra.")]


class Presets(TypedDict, total=False):
    preset: Annotated[
        Literal["default", "paper"],
        Option("default", "paper is the published recipe. Options that you give override it."),
    ]


Seed = Annotated[int, Option(0, "Fixes every random choice.", at_least=0)]
Dim = Annotated[int, Option(300, "Dimensions of the vectors.", at_least=1)]
