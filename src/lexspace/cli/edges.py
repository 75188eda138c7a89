from typing import Any

import click

from lexspace.cli.reading import lexicon_options, take_lexicon_options
from lexspace.cli.recipe import SectionedCommand, graph_options, method_option, preset_option


@click.command(
    "edges",
    cls=SectionedCommand,
    sections={"relations": "The graph", "format": "Reading the lexicon"},
)
@click.argument("lexicons", metavar="LEXICON...", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="OUT.tsv", help="May end in .gz.")
@method_option
@preset_option
@graph_options
@lexicon_options
def command(lexicons: tuple[str, ...], output: str, **options: Any) -> None:
    """Write the weighted graph that embed would use.

    The columns are head, relation, tail and weight, tab-separated, with a header. Each direction
    of an edge has its own row.
    """
    from lexspace.graph.export import edges
    from lexspace.io.lexicons import load_lexicons
    from lexspace.io.output import check_output

    check_output(output)
    loaded = load_lexicons(lexicons, **take_lexicon_options(options))
    click.echo(
        f"Wrote {len(edges(*loaded, output=output, **options)):,} arcs to {output}.", err=True
    )
