from typing import Any

import click

from lexspace.cli.common import json_option, print_json
from lexspace.cli.reading import lexicon_options


@click.command()
@click.argument("source", metavar="FILE")
@click.option("--dim", type=int, default=300, help="The dimensions to estimate the cost for.")
@json_option
@lexicon_options
@click.option("--limit", type=int, metavar="N", help="Read only the first N vectors.")
@click.option(
    "--unicode-errors",
    type=click.Choice(["strict", "replace", "ignore"]),
    default="strict",
    help="What to do with bytes in a vector's key that are not in the encoding.",
)
def command(as_json: bool, **arguments: Any) -> None:
    """Show what a lexicon or a vector file holds.

    For a lexicon: its format, the rows kept and skipped, its words, relations and components,
    and what an embedding will cost. For vectors: their shape, and how and from what they were
    made. FILE may be a catalog name, and --format may also name a vector format.

    \b
    Examples:
      lexspace inspect wordnet
      lexspace inspect links.csv --columns from,to,weight
      lexspace inspect wordnet.safetensors --json
    """
    from lexspace.api.inspection import inspect

    inspection = inspect(**arguments)
    if as_json:
        print_json(inspection.to_dict())
    else:
        click.echo(str(inspection))
