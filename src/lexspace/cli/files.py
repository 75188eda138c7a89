"""The commands for files and data sets."""

from itertools import groupby
from typing import Any

import click

import lexspace
from lexspace.cli.command import Command
from lexspace.cli.printing import echo, json_flag, output_flag, say, show, show_report, show_table
from lexspace.runtime.messages import counted

_TITLES = {
    "lexicon": "Lexicons, for embed, retrofit and relations",
    "pairs": "Rated word pairs, for evaluate --on",
    "analogies": "Analogies, for evaluate --on",
    "sentences": "Rated sentence pairs, for evaluate --on",
    "labels": "Labelled texts, for evaluate --on",
    "search": "Mentions with their terms, for evaluate --on",
    "senses": "Words tagged with their senses, for evaluate --on",
}


@click.command(cls=Command, groups=["api.options:InspectOptions"])
@click.argument("source", metavar="FILE")
@json_flag
def inspect(as_json: bool, **arguments: Any) -> None:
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
    inspection = lexspace.inspect(**arguments)
    show(inspection, as_json, inspection.to_dict)


@click.command(cls=Command, groups=["api.options:ConvertOptions"])
@click.argument("vectors")
@click.argument("output", metavar="OUT")
@json_flag
def convert(as_json: bool, **arguments: Any) -> None:
    """Write vectors in another format, or as a matrix in your order.

    OUT's ending picks the format: .safetensors (ours), .parquet, .npy, .bin (word2vec binary),
    .vec or .txt (word2vec text), .csv or .tsv; the last five may add .gz or .zst. In an .npy,
    row i is line i of --words, and a missing word's row is zero.

    \b
    Examples:
      lexspace convert glove.6B.zip/glove.6B.300d.txt glove.safetensors
      lexspace convert wordnet.safetensors layer.npy --words vocabulary.txt
    """
    show_report(lexspace.convert(**arguments), as_json)


@click.command(cls=Command, groups=["api.options:EdgesOptions"])
@click.argument("lexicons", metavar="LEXICON...", nargs=-1, required=True)
@output_flag("May end in .gz.", "OUT.tsv")
def edges(lexicons: tuple[str, ...], output: str, **options: Any) -> None:
    """Write the weighted graph that embed would use.

    The columns are head, relation, tail and weight, tab-separated, with a header. Each direction
    of an edge has its own row.
    """
    frame = lexspace.edges(*lexicons, output=output, **options)
    say(f"Wrote {counted(len(frame), 'rows')} to {output}.")


@click.command(cls=Command)
@click.option("--fetch", is_flag=True, help="Download whatever is missing, for use offline.")
@json_flag
def datasets(fetch: bool, as_json: bool) -> None:
    """List the named data sets, with their credit and terms.

    Each is downloaded on first use and checked against its checksum.
    """
    table = lexspace.datasets(fetch=fetch)
    if as_json:
        show_table(table, as_json)
        return
    width = max(map(len, table.column("name")))
    for kind, rows in groupby(table, key=lambda row: row[1]):
        echo(_TITLES[kind])
        for name, _, status, description, credit, terms in rows:
            lines = [f"{description} [{status}]", f"  by {credit}", f"  terms: {terms}"]
            echo(f"  {name:{width}}  " + f"\n  {'':{width}}  ".join(lines))
        echo("")
    echo("\n".join(table.notes))
