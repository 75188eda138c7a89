"""Printing results: tables and JSON to standard output, and the rest to standard error."""

import json
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from lexspace.runtime.messages import printable

if TYPE_CHECKING:
    from lexspace.core.table import Table
    from lexspace.core.vectors import Vectors
    from lexspace.search.lookup import WordReport

json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")


def output_flag(text: str, metavar: str = "OUT") -> Callable[[Any], Any]:
    return click.option("-o", "--output", required=True, metavar=metavar, help=text)


def say(*messages: str) -> None:
    for message in messages:
        click.echo(printable(message), err=True)


def show(result: object, as_json: bool, to_json: Callable[[], object]) -> None:
    if as_json:
        click.echo(json.dumps(_without_nan(to_json()), ensure_ascii=False, indent=2))
    else:
        click.echo(str(result))


def show_table(table: "Table", as_json: bool) -> None:
    show(table, as_json, table.to_dicts)
    say(*table.notes if as_json else ())


def show_report(report: "WordReport", as_json: bool) -> None:
    """List every unknown word, then say what was written."""
    if as_json or report.unknown:
        show(report.table(), as_json, report.to_json)
    say(report.summary)


def make_and_save(make: Callable[[], "Vectors"], output: str, *other_outputs: str | None) -> None:
    """Check the output, make the vectors and write them, and say what to try next."""
    import shlex

    from lexspace.io.output import check_outputs
    from lexspace.io.vectors.save import check_vectors_output
    from lexspace.runtime.memory import format_bytes

    check_vectors_output(output)
    check_outputs(output, *other_outputs)
    vectors = make()
    vectors.save(output)
    size = format_bytes(os.path.getsize(os.path.expanduser(output)))  # noqa: PTH111, PTH202
    example = vectors.keys[max(vectors.vocabulary.find("coffee"), 0)]
    say(
        f"Wrote {len(vectors):,} vectors of {vectors.dim:,} dimensions to {output} ({size}).",
        "Try next:",
        f"  lexspace neighbors {shlex.join([output, example])}",
        f"  lexspace {'evaluate' if example == 'coffee' else 'inspect'} {shlex.quote(output)}",
    )


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(each) for each in value]
    return None if value != value else value
