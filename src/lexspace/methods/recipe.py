"""Turning a preset and the options given into the values that each stage takes."""

import importlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from os import PathLike
from typing import Any, Literal, cast, get_args

from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import Kind
from lexspace.graph.options import GraphOptions
from lexspace.io.input import read_words
from lexspace.methods.contract import Method
from lexspace.methods.presets import preset_options
from lexspace.runtime.errors import OptionError, check_choice

MethodName = Literal["katz", "walk", "sme"]
Preset = Literal["default", "paper"]

_PATH_OPTIONS = ("corpus", "checkpoint")  # they change no vector, and name the user's folders


@dataclass(frozen=True)
class Recipe:
    name: MethodName
    method: Method
    graph: GraphOptions
    options: Any  # the method's own Options

    def settings(self) -> dict[str, Any]:
        """Every value, for provenance."""
        values = asdict(self.graph) | asdict(self.options)
        values |= {"relations": list(self.graph.relations), "exclude": list(self.graph.exclude)}
        return {name: value for name, value in values.items() if name not in _PATH_OPTIONS}


def load_method(name: MethodName) -> Method:
    check_choice("method", name, get_args(MethodName))
    return cast(Method, importlib.import_module(f"lexspace.methods.{name}"))


def is_norms(lexicon: Lexicon) -> bool:
    return all(relation.kind is Kind.ASSOCIATION for relation in lexicon.relations)


def make_recipe(
    lexicon: Lexicon, name: MethodName, preset: Preset, given: Mapping[str, Any]
) -> Recipe:
    """An option given as None takes the preset's value, or failing that the default."""
    check_choice("preset", preset, get_args(Preset))
    method = load_method(name)
    values = preset_options(preset, name, is_norms(lexicon))
    if given.get("optimizer") not in (None, values.get("optimizer", "adagrad")):
        values = values | {"rate": None}  # a preset's rate suits only its own optimizer
    values = values | {option: value for option, value in given.items() if value is not None}
    if isinstance(values.get("relations"), str):
        values["relations"] = values["relations"].split(",")
    if isinstance(values.get("exclude"), str | PathLike):
        values["exclude"] = read_words(values["exclude"])
    shaping = {f.name: values.pop(f.name) for f in fields(GraphOptions) if f.name in values}
    if foreign := sorted(values.keys() - {f.name for f in fields(method.Options)}):
        flags = ", ".join(f"--{option.replace('_', '-')}" for option in foreign)
        raise OptionError(f"the method {name} does not take {flags}: choose another --method")
    return Recipe(name, method, GraphOptions(**shaping), method.Options(**values))
