from typing import Any

import click

from lexspace.cli.common import json_option, match_option, threads_option
from lexspace.cli.loading import vector_options_beside
from lexspace.cli.reading import encoding_option
from lexspace.cli.words import phrases_option, print_report


@click.command()
@click.argument("vectors")
@click.option("--words", required=True, metavar="FILE", help="The rows: one word or phrase a line.")
@click.option("--against", metavar="FILE", help="The columns.  [default: the same words]")
@click.option("-o", "--output", required=True, metavar="OUT", help="A .csv, .tsv or .npy file.")
@phrases_option
@match_option
@json_option
@encoding_option
@vector_options_beside("encoding")
@threads_option
def command(as_json: bool, **arguments: Any) -> None:
    """Write the cosine of every pair from one word list, or from two.

    An unknown word keeps its row and column, empty in text and NaN in .npy.

    \b
    Example, and how R reads the result:
      lexspace matrix wordnet.safetensors --words words.txt -o cosines.csv
      read.csv("cosines.csv", row.names = 1, check.names = FALSE, na.strings = "")
    """
    from lexspace.search.matrix import matrix

    print_report(matrix(**arguments), as_json)
