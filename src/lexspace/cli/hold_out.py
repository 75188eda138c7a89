from typing import Any

import click

from lexspace.cli.common import comma_separated, json_option, print_table, threads_option
from lexspace.cli.reading import lexicon_options, take_lexicon_options
from lexspace.cli.recipe import SectionedCommand, seed_option


@click.command("hold-out", cls=SectionedCommand, sections={"format": "Reading the lexicon"})
@click.argument("lexicons", metavar="LEXICON...", nargs=-1, required=True)
@click.option(
    "--methods",
    default="katz,walk,sme",
    metavar="NAMES",
    callback=comma_separated,
    help="The methods to compare.",
)
@click.option("--share", type=float, default=0.1, help="The share of links to hide.")
@click.option(
    "--relations",
    metavar="NAMES",
    callback=comma_separated,
    help="The relations whose links are hidden, such as is_a.  [default: all that attract]",
)
@click.option("--glosses/--no-glosses", default=None, help="Run only with, or only without.")
@click.option("--dim", type=int, default=300, metavar="N")
@seed_option
@json_option
@threads_option
@lexicon_options
def command(
    lexicons: tuple[str, ...], relations: list[str] | None, as_json: bool, **options: Any
) -> None:
    """Compare methods by how well they recover hidden links.

    For a lexicon that has no human ratings to evaluate on.
    """
    from lexspace.evaluation.links import hold_out
    from lexspace.io.lexicons import load_lexicons

    loaded = load_lexicons(lexicons, **take_lexicon_options(options))
    print_table(hold_out(*loaded, relations=relations or (), **options), as_json)
