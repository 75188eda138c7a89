"""Turning a preset and the options given into the values that each stage takes."""

import importlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, cast

from lexspace.core.lexicon import Lexicon
from lexspace.core.options import declarations, fill
from lexspace.core.relations import Kind
from lexspace.graph.options import GraphOptions
from lexspace.methods.contract import Method, Run
from lexspace.methods.options import Training
from lexspace.methods.registry import METHODS
from lexspace.runtime.device import array_module
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option


@dataclass(frozen=True)
class Recipe:
    name: str
    method: Method
    preset: str
    graph: GraphOptions
    options: Mapping[str, Any]  # the method's own


def load_method(name: str) -> Method:
    return cast(Method, importlib.import_module(f"lexspace.methods.{METHODS[name].module}"))


def is_norms(lexicon: Lexicon) -> bool:
    return all(relation.kind is Kind.ASSOCIATION for relation in lexicon.relations)


def _share_of_norms(lexicon: Lexicon) -> float:
    is_association = lexicon.edges_where(lambda relation: relation.kind is Kind.ASSOCIATION)
    return float(is_association.sum() / max(len(is_association), 1))


def make_recipe(lexicon: Lexicon, name: str, preset: str, given: Mapping[str, Any]) -> Recipe:
    """An option that is not given takes the preset's value, or failing that its default."""
    method, group = load_method(name), METHODS[name].options
    values = dict(method.PRESETS.get((preset, is_norms(lexicon)), {}))
    if preset == "default" and 0 < (share := _share_of_norms(lexicon)) < 1:
        plain = fill(group)
        for key, value in method.PRESETS.get((preset, True), {}).items():
            if isinstance(plain[key], float):  # a mixed lexicon gets a value in between
                values[key] = round(plain[key] + share * (value - plain[key]), 4)
    if "optimizer" in given and given["optimizer"] != fill(Training, values)["optimizer"]:
        values.pop("rate", None)  # a preset's rate suits only its own optimizer
    values |= given
    return Recipe(name, method, preset, fill(GraphOptions, values), fill(group, values))


def check_method(name: str, given: Collection[str], run: Run) -> None:
    """Refuse the options and features that only other methods have."""
    own, features = declarations(METHODS[name].options), load_method(name).FEATURES
    others = {key for entry in METHODS.values() for key in declarations(entry.options)} - set(own)
    asked = {
        "cuda": run.device == "cuda" and option("device", "cuda"),
        "full": run.full and option("dim", "full"),
        **{key: getattr(run, key) and option(key) for key in ("scheduler", "corpus", "checkpoint")},
    }
    foreign = [option(key) for key in given if key in others]
    foreign += [text for feature, text in asked.items() if text and feature not in features]
    if foreign:
        raise OptionError(
            f"the method {name} does not take {', '.join(foreign)}: "
            f"choose another with {option('method')}"
        )
    if run.scheduler and run.device != "cpu":
        raise OptionError(
            f"a cluster computes on CPUs: give {option('scheduler')} or {option('device')}"
        )
    array_module(run.device)
