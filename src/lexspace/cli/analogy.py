from typing import Any

import click

from lexspace.cli.common import json_option, match_option, print_table
from lexspace.cli.loading import Loader, vector_options


@click.command("analogy")
@click.argument("vectors")
@click.argument("a")
@click.argument("b")
@click.argument("c")
@click.option("-k", type=click.IntRange(min=1), default=10, metavar="N", help="Answers to list.")
@json_option
@match_option
@vector_options
def command(vectors: str, as_json: bool, load: Loader, **options: Any) -> None:
    """Complete "A is to B as C is to ...".

    \b
    lexspace analogy glove.txt man king woman
    """
    from lexspace.search.analogy import analogy

    print_table(analogy(load(vectors), **options), as_json)
