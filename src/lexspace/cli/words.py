"""What `score`, `matrix` and `convert` share: they look up the user's words, and report."""

from typing import TYPE_CHECKING

import click

from lexspace.cli.common import print_json

if TYPE_CHECKING:
    from lexspace.search.lookup import WordReport

phrases_option = click.option(
    "--phrases",
    type=click.Choice(["whole", "mean"]),
    default="whole",
    help="mean gives an unknown phrase the mean vector of its known parts.",
)


def print_report(report: "WordReport", as_json: bool) -> None:
    """List every unknown word on standard output, then say what was written."""
    from lexspace.runtime.messages import printable

    if as_json:
        print_json(report.to_json())
    elif report.unknown:
        click.echo(str(report.table()))
    click.echo(printable(report.summary), err=True)
