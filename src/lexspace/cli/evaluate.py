from typing import Any

import click

from lexspace.cli.common import json_option, match_option, print_json, threads_option
from lexspace.cli.loading import vector_options_beside
from lexspace.cli.reading import pair_options


@click.command()
@click.argument("vectors", nargs=-1, required=True)
@click.option(
    "--on",
    multiple=True,
    metavar="SET",
    help="A name from `lexspace datasets`, a file of rated pairs or of analogies, or dev for the "
    "development sets. Repeat it for more.  [default: test, the six usual sets]",
)
@click.option("--plot", metavar="FILE", help="Also draw the scores, as .png, .svg or .pdf.")
@json_option
@match_option
@click.option(
    "--unknown",
    type=click.Choice(["skip", "zero"]),
    default="skip",
    help="Skip a pair with an unknown word, or give it the cosine 0.",
)
@click.option(
    "--restrict-vocab",
    type=click.IntRange(min=1),
    default=300_000,
    metavar="N",
    help="Analogies use only the first N keys.",
)
@pair_options("WORD1,WORD2,RATING")
@vector_options_beside("encoding")
@threads_option
def command(as_json: bool, **arguments: Any) -> None:
    """Score vectors against human ratings or analogies, side by side.

    With several VECTORS, each is also compared with the first on the pairs that all cover.

    \b
    Examples:
      lexspace evaluate wordnet.safetensors glove.txt --plot scores.png
      lexspace evaluate wordnet.safetensors --on my-ratings.csv --on google-analogies
    """
    from lexspace.api.evaluation import evaluate

    evaluation = evaluate(**arguments)
    if as_json:
        print_json(evaluation.to_json())
    else:
        click.echo(str(evaluation))
