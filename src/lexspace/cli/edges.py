from typing import Any

import click

from lexspace.cli.reading import lexicon_options, read_lexicons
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
    from lexspace.graph.export import check_edges_output, edges
    from lexspace.runtime.messages import counted

    check_edges_output(output)
    loaded = read_lexicons(lexicons, options)
    frame = edges(*loaded, output=output, **options)
    click.echo(f"Wrote {counted(len(frame), 'rows')} to {output}.", err=True)
