"""The commands that draw figures."""

from typing import Any

import click

import lexspace
from lexspace.cli.command import Command
from lexspace.cli.printing import output_flag, say

_output = output_flag("A .png, .svg or .pdf file.")


@click.group()
def plot() -> None:
    """Draw a figure: agreement, map or arrows.

    For scores with their intervals, use `lexspace evaluate --plot`.
    """


@plot.command(cls=Command, groups=["api.options:AgreementOptions"])
@click.argument("vectors", nargs=-1, required=True)
@_output
@click.option("--on", default="simlex999", metavar="SET", help="A catalog set, or your own file.")
def agreement(vectors: tuple[str, ...], output: str, **options: Any) -> None:
    """Human rating against cosine, with the worst pairs named.

    \b
    lexspace plot agreement wordnet.safetensors glove.txt --on men -o men.pdf
    """
    lexspace.plot_agreement(vectors, output, **options)
    say(f"Wrote {output}.")


@plot.command("map", cls=Command, groups=["api.options:MapOptions"])
@click.argument("vectors")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@_output
@click.option(
    "--words",
    "files",
    multiple=True,
    metavar="FILE",
    help="More words, one on each line. Repeat it for groups, each in its own colour.",
)
def word_map(
    vectors: str, words: tuple[str, ...], output: str, files: tuple[str, ...], **options: Any
) -> None:
    """Chosen words, placed so that similar ones lie close.

    \b
    lexspace plot map wordnet.safetensors paint music money --neighbors 8 -o map.svg
    """
    from lexspace.io.pairs import set_name

    if not words and not files:
        raise click.UsageError("give some WORDs, or --words FILE")
    groups: dict[str, Any] = {"words": words} if words else {}
    for file in files:
        groups[file if set_name(file) in groups else set_name(file)] = file
    lexspace.plot_map(vectors, groups, output, **options)
    say(f"Wrote {output}.")


@plot.command(cls=Command, groups=["api.options:ArrowOptions"])
@click.argument("vectors", nargs=-1, required=True)
@_output
@click.option("--pairs", required=True, metavar="FILE", help="A table of two words a row.")
def arrows(vectors: tuple[str, ...], output: str, pairs: str, **options: Any) -> None:
    """Word pairs as arrows, as before and after retrofitting.

    \b
    lexspace plot arrows glove.txt retrofitted.bin --pairs adverbs.tsv -o arrows.pdf
    """
    lexspace.plot_arrows(vectors, pairs, output, **options)
    say(f"Wrote {output}.")
