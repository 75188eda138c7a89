from typing import Any

import click

from lexspace.cli.common import match_option
from lexspace.cli.loading import Loader, vector_options_beside
from lexspace.cli.reading import encoding_option, pair_options

_TABLE_OPTIONS = ("columns", "header", "sheet", "encoding")
_output_option = click.option(
    "-o", "--output", required=True, metavar="OUT", help="A .png, .svg or .pdf file."
)


@click.group("plot")
def command() -> None:
    """Draw a figure: agreement, map or arrows.

    For scores with their intervals, use `lexspace evaluate --plot`.
    """


@command.command("agreement")
@click.argument("vectors", nargs=-1, required=True)
@_output_option
@click.option("--on", default="simlex999", metavar="SET", help="A catalog set, or your own file.")
@click.option("--worst", type=click.IntRange(min=0), default=10, metavar="N", help="Pairs to name.")
@match_option
@pair_options("WORD1,WORD2,RATING")
@vector_options_beside("encoding")
def agreement(vectors: tuple[str, ...], output: str, on: str, **options: Any) -> None:
    """Human rating against cosine, with the worst pairs named.

    \b
    lexspace plot agreement wordnet.safetensors glove.txt --on men -o men.pdf
    """
    from lexspace.figures.agreement import plot_agreement
    from lexspace.io.pairs import load_pairs

    pairs = load_pairs(on, **{name: options.pop(name) for name in _TABLE_OPTIONS})
    plot_agreement(vectors, output, on=pairs, **options)
    click.echo(f"Wrote {output}.", err=True)


@command.command("map")
@click.argument("vectors")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@_output_option
@click.option(
    "--words",
    "files",
    multiple=True,
    metavar="FILE",
    help="More words, one on each line. Repeat it for groups, each in its own colour.",
)
@click.option(
    "--neighbors",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Add each word's N nearest.",
)
@click.option("--title", default="", metavar="TEXT", help="A heading above the map.")
@match_option
@encoding_option
@vector_options_beside("encoding")
def word_map(
    vectors: str,
    words: tuple[str, ...],
    output: str,
    files: tuple[str, ...],
    encoding: str,
    load: Loader,
    **options: Any,
) -> None:
    """Chosen words, placed so that similar ones lie close.

    \b
    lexspace plot map wordnet.safetensors paint music money --neighbors 8 -o map.svg
    """
    from lexspace.figures.map import plot_map
    from lexspace.figures.output import check_figure_output
    from lexspace.io.input import read_words
    from lexspace.io.pairs import set_name

    if not words and not files:
        raise click.UsageError("give some WORDs, or --words FILE")
    check_figure_output(output)
    groups = {"words": list(words)} if words else {}
    for file in files:
        groups[file if set_name(file) in groups else set_name(file)] = read_words(file, encoding)
    plot_map(load(vectors), groups, output, **options)
    click.echo(f"Wrote {output}.", err=True)


@command.command("arrows")
@click.argument("vectors", nargs=-1, required=True)
@_output_option
@click.option("--pairs", required=True, metavar="FILE", help="A table of two words a row.")
@match_option
@pair_options("WORD1,WORD2")
@vector_options_beside("encoding")
def arrows(vectors: tuple[str, ...], output: str, pairs: str, **options: Any) -> None:
    """Word pairs as arrows, as before and after retrofitting.

    \b
    lexspace plot arrows glove.txt retrofitted.bin --pairs adverbs.tsv -o arrows.pdf
    """
    from lexspace.figures.arrows import plot_arrows
    from lexspace.io.pairs import load_pairs

    read = load_pairs(pairs, rated=False, **{name: options.pop(name) for name in _TABLE_OPTIONS})
    plot_arrows(vectors, read, output, **options)
    click.echo(f"Wrote {output}.", err=True)
