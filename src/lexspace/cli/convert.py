from typing import Any

import click

from lexspace.cli.common import json_option, match_option, threads_option
from lexspace.cli.loading import vector_options
from lexspace.cli.words import print_report


@click.command()
@click.argument("vectors")
@click.argument("output", metavar="OUT")
@click.option(
    "--words",
    metavar="FILE",
    help="Write just these words, one a line, in this order, and list those that are missing.",
)
@click.option(
    "--keys", metavar="FILE", help="The keys, one a line, of a whole .npy that is read or written."
)
@match_option
@click.option("--words-encoding", default="utf-8", metavar="NAME", help="Of those two files.")
@json_option
@vector_options
@threads_option
def command(as_json: bool, **arguments: Any) -> None:
    """Write vectors in another format, or as a matrix in your order.

    OUT's ending picks the format: .safetensors (ours), .bin (word2vec binary), .vec or .txt
    (word2vec text), those three with .gz, or .npy. In an .npy, row i is line i of --words, and
    a missing word's row is zero.

    \b
    Examples:
      lexspace convert glove.6B.zip/glove.6B.300d.txt glove.safetensors
      lexspace convert wordnet.safetensors layer.npy --words vocabulary.txt
    """
    from lexspace.api.conversion import convert

    print_report(convert(**arguments), as_json)
