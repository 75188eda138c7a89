from typing import Any

import click

from lexspace.cli.common import (
    comma_separated,
    device_option,
    json_option,
    print_json,
    threads_option,
)
from lexspace.cli.loading import vector_options


@click.command()
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FOLDER",
    help="For the tables, the figure and the finished cells.",
)
@click.option(
    "--swow",
    metavar="FILE",
    help="Your copy of Small World of Words, for table 2. Without it, USF and EAT stand in.",
)
@click.option(
    "--text", multiple=True, metavar="VECTORS", help="Text vectors for table 3. Repeat it for more."
)
@click.option("--full", is_flag=True, help="The paper's schedule: hours, unless SME has a GPU.")
@click.option(
    "--methods",
    default="sme,katz,walk",
    metavar="A,B",
    callback=comma_separated,
    help="The methods to run.",
)
@click.option(
    "--seeds", type=click.IntRange(min=1), default=3, metavar="N", help="Runs of SME and of walks."
)
@click.option("--wordnet", default="wordnet", metavar="LEXICON", help="The graph for table 1.")
@device_option
@threads_option
@click.option("--scheduler", metavar="ADDRESS", help="Run the cells on this Dask cluster.")
@json_option
@vector_options
def command(as_json: bool, **arguments: Any) -> None:
    """Rerun the paper's experiment, and write its tables beside ours.

    The paper is Salawa et al. 2019, "Whom to Learn From? Graph- vs. Text-based Word Embeddings".
    Run the same command again to go on after an interruption. --device is for SME, and the
    options from --format on are for reading --text.

    \b
    Examples:
      lexspace reproduce -o paper
      lexspace reproduce --swow SWOW-EN.R100.csv --text glove.txt --full --device cuda -o paper
    """
    from lexspace.paper.experiment import reproduce

    reproduction = reproduce(**arguments)
    if as_json:
        print_json(reproduction.to_dicts())
    else:
        click.echo(str(reproduction))
