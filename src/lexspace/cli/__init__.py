"""The command line: parsing and printing only. Each command is `command` in its own module.

Those modules import nothing heavy at the top, so that `--help` is instant.
"""

import importlib
import os
from typing import Any

import click

from lexspace.cli.signals import stop_on_signals
from lexspace.io.guard import one_run
from lexspace.runtime.errors import LexspaceError
from lexspace.runtime.progress import show_progress

_SECTIONS = {
    "Make vectors": ["embed", "retrofit", "combine"],
    "Measure them": ["evaluate", "hold-out", "reproduce"],
    "Use them": ["neighbors", "analogy", "score", "matrix", "relations", "explore", "plot"],
    "Files and data": ["inspect", "convert", "edges", "datasets"],
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = f"lexspace.cli.{cmd_name.replace('-', '_')}"
        command: click.Command = importlib.import_module(module).command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _SECTIONS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{name:9}", c.get_short_help_str(66)) for name, c in commands.items() if c]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with show_progress(), one_run():
                return super().invoke(ctx)
        except LexspaceError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("out of memory: try a smaller input or --dim") from error


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog="Start with: lexspace embed wordnet -o wordnet.safetensors",
)
@click.version_option(package_name="lexspace")
def app() -> None:
    """Turn lexical graphs into word vectors, improve text vectors with them, and measure both."""


def main() -> None:
    stop_on_signals()
    # Idle BLAS threads otherwise spin, and take a core from the work that follows.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    app(prog_name="lexspace")
