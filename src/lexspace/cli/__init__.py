"""The command line: parsing and printing only. Each command calls one public function.

These modules import nothing heavy at the top, so that `--help` is instant.
"""

import gc
import os
from typing import Any

import click

from lexspace.cli import files, make, measure, plot, texts, use
from lexspace.cli.signals import stop_on_signals
from lexspace.cli.streams import guarded_streams
from lexspace.runtime.errors import LexspaceError
from lexspace.runtime.messages import readable
from lexspace.runtime.progress import show_progress
from lexspace.runtime.version import __version__

_SECTIONS: dict[str, list[click.Command]] = {
    "Make vectors": [make.embed, make.retrofit, make.combine],
    "Measure them": [measure.evaluate, measure.hold_out, measure.reproduce],
    "Use them": [
        use.neighbors,
        use.analogy,
        use.score,
        use.matrix,
        use.relations,
        use.explore,
        plot.plot,
    ],
    "Texts and terms": [texts.encode, texts.search, texts.senses, texts.mappings],
    "Files and data": [files.inspect, files.convert, files.edges, files.datasets],
}


class _Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:9}", c.get_short_help_str(66)) for c in commands])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with show_progress():
                return super().invoke(ctx)
        except click.UsageError as error:  # it may quote a file's name
            if (message := readable(error.format_message())) != error.format_message():
                raise click.UsageError(message, error.ctx) from error
            raise
        except LexspaceError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("out of memory: try a smaller input or --dim") from error


@click.group(
    cls=_Commands,
    commands=[command for commands in _SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog="Start with: lexspace embed wordnet -o wordnet.safetensors",
)
@click.version_option(__version__)
def app() -> None:
    """Turn lexical graphs into word vectors, improve text vectors with them, and measure both."""


def main() -> None:
    # Idle BLAS threads otherwise spin, and take a core from the work that follows.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    gc.set_threshold(50_000)  # imports and readers make many objects and few cycles
    with guarded_streams():
        stop_on_signals()
        app(prog_name="lexspace")
