"""Every mistake that a user can make is raised as a `LexspaceError`."""

import importlib
from collections.abc import Sequence
from numbers import Integral
from os import PathLike
from types import ModuleType


class LexspaceError(Exception):
    """The base of the family. Its message names the cause and the remedy."""


class InputError(LexspaceError, ValueError):
    """A file or value cannot be read as what it should be."""

    def __init__(
        self, problem: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        self.problem, self.path, self.line = problem, path, line
        place = [str(path)] if path is not None else []
        place += [f"line {line}"] if line is not None else []
        super().__init__(f"{', '.join(place)}: {problem}" if place else problem)


class OptionError(LexspaceError, ValueError):
    """An option has a value that cannot be used."""


class OutputError(LexspaceError):
    """A result cannot be written where or how it was asked for."""


class ResourceError(LexspaceError):
    """The job needs memory, a device, a download or an extra that is not there."""


class UnknownWordError(LexspaceError, KeyError):
    """A word matches no key, or more than one. `suggestions` holds keys to try instead."""

    def __init__(self, message: str, word: str = "", suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.word, self.suggestions = word, tuple(suggestions)

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would wrap the message in quotes


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ResourceError(
            f"this needs {module.partition('.')[0]}, from the '{extra}' extra: "
            f"run pip install '.[{extra}]' in the lexspace checkout"
        ) from error


def check_choice(option: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise OptionError(f"{option} must be one of {', '.join(map(str, choices))}, not {value!r}")


def check_at_least(option: str, value: float | None, least: float) -> None:
    if value is not None and not least <= value < float("inf"):
        bound = "at least" if value < least else "finite and at least"
        raise OptionError(f"{option} must be {bound} {least}, not {value}")


def check_whole(option: str, value: object, least: int) -> None:
    if not isinstance(value, Integral):
        raise OptionError(f"{option} must be a whole number, not {value!r}")
    check_at_least(option, int(value), least)
