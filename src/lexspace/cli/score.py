from typing import Any

import click

from lexspace.cli.common import json_option, match_option, threads_option
from lexspace.cli.loading import vector_options_beside
from lexspace.cli.reading import pair_options
from lexspace.cli.words import phrases_option, print_report


@click.command()
@click.argument("vectors")
@click.argument("table", metavar="SHEET")
@click.option("-o", "--output", required=True, metavar="OUT", help="A .csv, .tsv or .xlsx file.")
@pair_options("A,B")
@click.option("--name", default="similarity", metavar="TEXT", help="The new column's heading.")
@phrases_option
@match_option
@click.option(
    "--decimal",
    type=click.Choice(["point", "comma"]),
    help="The decimal mark in a text file.  [default: as the sheet has it]",
)
@json_option
@vector_options_beside("encoding")
@threads_option
def command(as_json: bool, **arguments: Any) -> None:
    """Add a similarity column to a CSV, TSV or Excel sheet.

    Every row, column and cell is kept. A row with an unknown word gets an empty cell, and those
    words are listed.

    \b
    Example:
      lexspace score wordnet.safetensors stimuli.xlsx --columns prime,target -o scored.xlsx
    """
    from lexspace.api.scoring import score

    print_report(score(**arguments), as_json)
