"""Options and printing that several commands share."""

import json
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from lexspace.core.table import Table
    from lexspace.core.vectors import Vectors

Command = TypeVar("Command", bound=Callable[..., Any])

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "POLARS_MAX_THREADS",
    "RAYON_NUM_THREADS",
)


def _limit_libraries(ctx: click.Context, param: click.Parameter, threads: int | None) -> int | None:
    # Polars sizes its pool once, on import, which has not happened yet.
    if threads:
        os.environ.update(dict.fromkeys(_THREAD_VARIABLES, str(threads)))
    return threads


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def comma_separated(ctx: click.Context, param: click.Parameter, text: str | None) -> Any:
    """A click callback that turns `a,b` into a list."""
    return None if text is None else [part.strip() for part in text.split(",")]


threads_option = click.option(
    "--threads",
    type=click.IntRange(min=1),
    metavar="N",
    callback=_limit_libraries,
    help="Threads to use.  [default: every core]",
)
device_option = click.option(
    "--device",
    type=click.Choice(["cpu", "cuda"]),
    default="cpu",
    help="Where to compute; cuda needs the 'cuda' extra.",
)
match_option = click.option(
    "--match",
    type=click.Choice(["loose", "exact"]),
    default="loose",
    help="loose also tries Unicode normal form, space for underscore, then case.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
vectors_output_option = click.option(
    "-o",
    "--output",
    required=True,
    metavar="OUT",
    help="The ending picks the format: .safetensors, .bin, .vec or .txt; the last three also .gz.",
)


def print_json(value: Any) -> None:
    click.echo(json.dumps(_without_nan(value), ensure_ascii=False, indent=2))


def print_table(table: "Table", as_json: bool) -> None:
    if as_json:
        print_json(table.to_dicts())
        for note in table.notes:
            click.echo(note, err=True)
    else:
        click.echo(str(table))


def save_and_report(vectors: "Vectors", output: str) -> None:
    """Write vectors, then say what was written and what to try next."""
    import shlex
    from pathlib import Path

    from lexspace.runtime.memory import format_bytes
    from lexspace.runtime.messages import printable

    vectors.save(output)
    size = format_bytes(Path(output).expanduser().stat().st_size)
    example = vectors.vocabulary.keys[max(vectors.vocabulary.find("coffee"), 0)]
    file, word = shlex.quote(output), shlex.quote(printable(example))
    click.echo(
        f"Wrote {len(vectors):,} vectors of {vectors.dim:,} dimensions to {output} ({size}).\n"
        f"Try next:\n  lexspace neighbors {file} {word}\n"
        f"  lexspace {'evaluate' if example == 'coffee' else 'inspect'} {file}",
        err=True,
    )


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(each) for each in value]
    return None if value != value else value
