from typing import Any

import click

from lexspace.cli.loading import vector_options_beside
from lexspace.cli.reading import LEXICON_OPTIONS, lexicon_options, take_lexicon_options


@click.command("explore")
@click.argument("vectors", nargs=-1, required=True)
@click.option(
    "--lexicon",
    metavar="LEXICON",
    help="Show its senses and paths.  [default: wordnet, for vectors made from it]",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8460, metavar="N", help="0 takes any free one."
)
@click.option("--browser/--no-browser", default=True, help="Whether to open the page.")
@lexicon_options
@vector_options_beside(*LEXICON_OPTIONS)
def command(vectors: tuple[str, ...], lexicon: str | None, **options: Any) -> None:
    """Open a local page to compare vector sets word by word.

    \b
    lexspace explore wordnet.safetensors glove.txt --lexicon wordnet
    """
    from lexspace.explorer.server import check_can_serve, explore
    from lexspace.io.lexicons import load_lexicon

    reading = take_lexicon_options(options)
    check_can_serve(options["port"])
    loaded = None if lexicon is None else load_lexicon(lexicon, **reading)
    explore(vectors, lexicon=loaded, **options)
