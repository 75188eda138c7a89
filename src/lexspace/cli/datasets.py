from itertools import groupby

import click

from lexspace.cli.common import json_option, print_table

_TITLES = {
    "lexicon": "Lexicons, for embed, retrofit and relations",
    "pairs": "Rated word pairs, for evaluate --on",
    "analogies": "Analogies, for evaluate --on",
}


@click.command()
@click.option("--fetch", is_flag=True, help="Download whatever is missing, for use offline.")
@json_option
def command(fetch: bool, as_json: bool) -> None:
    """List the named data sets, with their credit and terms.

    Each is downloaded on first use and checked against its checksum.
    """
    from lexspace.io.catalog import datasets

    table = datasets(fetch=fetch)
    if as_json:
        print_table(table, as_json)
        return
    width = max(map(len, table.column("name")))
    for kind, rows in groupby(table, key=lambda row: row[1]):
        click.echo(_TITLES[kind])
        for name, _, status, description, credit, terms in rows:
            lines = [f"{description} [{status}]", f"  by {credit}", f"  terms: {terms}"]
            click.echo(f"  {name:{width}}  " + f"\n  {'':{width}}  ".join(lines))
        click.echo()
    click.echo("\n".join(table.notes))
