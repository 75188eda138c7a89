import shutil
import sys
from typing import Any

import click

from lexspace.cli.common import comma_separated, json_option, match_option, print_json
from lexspace.cli.reading import lexicon_options, take_lexicon_options


@click.command("relations")
@click.argument("lexicon")
@click.argument("word")
@click.argument("other", required=False)
@click.option(
    "--only",
    metavar="NAMES",
    callback=comma_separated,
    help="Just these relations, by name or kind, as in hypernym,sister or part.",
)
@click.option("--sense", type=click.IntRange(min=1), metavar="N", help="Just the N-th sense.")
@click.option(
    "--full", is_flag=True, help="Follow hierarchies to the end: inherited hypernyms, all hyponyms."
)
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help="The most entries a relation, or paths.  [default: 10, all with --full; 3 paths]",
)
@click.option(
    "--glosses/--no-glosses",
    default=True,
    help="Whether paths may pass through the words of definitions.",
)
@json_option
@match_option
@lexicon_options
def command(lexicon: str, only: list[str] | None, as_json: bool, **options: Any) -> None:
    """Show a word's senses and relations, or the paths to another.

    \b
    lexspace relations wordnet paint
    lexspace relations wordnet paint --sense 1 --only hypernym --full
    lexspace relations wordnet coffee cup
    """
    from lexspace.browse.outline import relations
    from lexspace.io.lexicons import load_lexicon

    loaded = load_lexicon(lexicon, **take_lexicon_options(options))
    tree = relations(loaded, only=only or (), **options)
    if as_json:
        print_json(tree.to_dict())
    else:
        click.echo(tree.render(shutil.get_terminal_size().columns if sys.stdout.isatty() else None))
