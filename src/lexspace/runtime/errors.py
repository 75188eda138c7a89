"""Every mistake that a user can make is raised as a `LexspaceError`."""

from collections.abc import Sequence

from lexspace.runtime.aliases import PathName
from lexspace.runtime.messages import readable


class LexspaceError(Exception):
    """The base of the family. Its message names the cause and the remedy."""

    def __str__(self) -> str:
        return readable(Exception.__str__(self))  # KeyError's would wrap the message in quotes


class InputError(LexspaceError, ValueError):
    """A file or value cannot be read as what it should be."""

    def __init__(self, problem: str, path: PathName | None = None, line: int | None = None) -> None:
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
