"""The options of every command that reads vectors. They are those of `load_vectors`."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import click

if TYPE_CHECKING:
    from lexspace.core.vectors import Vectors

Loader: TypeAlias = Callable[[str], "Vectors"]
Command: TypeAlias = Callable[..., Any]

_OPTIONS: dict[str, dict[str, Any]] = {
    "format": {
        "type": click.Choice(["safetensors", "word2vec", "word2vec-binary", "glove", "fasttext"]),
        "metavar": "NAME",
        "help": "safetensors, word2vec, word2vec-binary, glove or fasttext.  [default: recognised]",
    },
    "limit": {
        "type": click.IntRange(min=1),
        "metavar": "N",
        "help": "Read only the first N vectors.",
    },
    "lang": {"metavar": "CODE", "help": "Keep one language of Numberbatch's /c/en/word keys."},
    "encoding": {"default": "utf-8", "metavar": "NAME", "help": "Of the vector file's keys."},
    "unicode_errors": {
        "type": click.Choice(["strict", "replace", "ignore"]),
        "default": "strict",
        "help": "What to do with bytes in a key that are not in that encoding.",
    },
}


def vector_options_beside(*taken: str) -> Callable[[Command], Command]:
    """`vector_options` for a command whose other input has options of the same names.

    Each name in `taken` becomes `--vectors-NAME`, and error messages say so.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_loader(**arguments: Any) -> Any:
            chosen = {name: arguments.pop(f"vectors_{name}") for name in _OPTIONS}
            return command(**arguments, load=functools.partial(_load, chosen, taken))

        for name, settings in reversed(_OPTIONS.items()):
            flag = f"--vectors-{name}" if name in taken else f"--{name.replace('_', '-')}"
            click.option(flag, f"vectors_{name}", **settings)(with_loader)
        return with_loader

    return decorate


def vector_options(command: Command) -> Command:
    """Add the options of `load_vectors`. The command gets `load`, a `Loader` that applies them."""
    return vector_options_beside()(command)


def _load(chosen: dict[str, Any], taken: tuple[str, ...], path: str) -> "Vectors":
    from lexspace.io.vectors import load_vectors
    from lexspace.runtime.errors import InputError

    try:
        return load_vectors(path, **chosen)
    except InputError as error:
        problem = error.problem
        for name in set(taken) & set(_OPTIONS):
            problem = problem.replace(f"--{name} ", f"--vectors-{name} ")
        raise InputError(problem, error.path, error.line) from error
