"""Printing results: tables and JSON to standard output, and the rest to standard error."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from lexspace.runtime.errors import OutputError
from lexspace.runtime.messages import CONTROLS, printable_lines, readable
from lexspace.runtime.paths import expand_home

if TYPE_CHECKING:
    from lexspace.core.table import Table
    from lexspace.core.vectors import Vectors
    from lexspace.queries.lookup import WordReport

json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")


def output_flag(text: str, metavar: str = "OUT") -> Callable[[Any], Any]:
    return click.option("-o", "--output", required=True, metavar=metavar, help=text)


def say(*messages: str) -> None:
    with suppress(OSError):  # a full log does not undo the work
        for message in messages:
            click.echo(readable(message), err=True)


def echo(text: str) -> None:
    """Print results. Every command's standard output goes through here."""
    try:
        click.echo(printable_lines(text))
    except BrokenPipeError:
        raise  # the reader has enough, as `head` does, and click leaves quietly
    except OSError as error:
        raise OutputError(f"cannot write to standard output: {error.strerror}") from error


def show(result: object, as_json: bool, to_json: Callable[[], object]) -> None:
    echo(_json_text(to_json()) if as_json else str(result))


def _json_text(value: object) -> str:
    """JSON is UTF-8, so on any other stream it is kept to ASCII."""
    in_utf8 = (sys.stdout.encoding or "").lower() in ("utf-8", "utf8")
    text = json.dumps(_without_nan(value), ensure_ascii=not in_utf8, indent=2)
    return CONTROLS.sub(lambda code: "\n" if code[0] == "\n" else f"\\u{ord(code[0]):04x}", text)


def show_table(table: "Table", as_json: bool) -> None:
    show(table, as_json, table.to_dicts)
    say(*table.notes if as_json else ())


def show_report(report: "WordReport", as_json: bool) -> None:
    """List every unknown word, then say what was written."""
    if as_json or report.unknown:
        show(report.table(), as_json, report.to_json)
    say(report.summary)


def make_and_save(
    make: Callable[[], "Vectors"], output: str, *other_outputs: str | None
) -> "Vectors":
    """Check the output, make the vectors and write them, and say what to try next."""
    import shlex

    from lexspace.io.output import check_outputs
    from lexspace.io.vectors.save import check_vectors_output
    from lexspace.runtime.memory import format_bytes

    check_vectors_output(output)
    check_outputs(output, *other_outputs)
    vectors = make()
    vectors.save(output)
    size = format_bytes(expand_home(output).stat().st_size)
    example = vectors.keys[max(vectors.vocabulary.find("coffee"), 0)]
    say(
        f"Wrote {len(vectors):,} vectors of {vectors.dim:,} dimensions to {output} ({size}).",
        "Try next:",
        f"  lexspace neighbors {shlex.join([output, example])}",
        f"  lexspace {'evaluate' if example == 'coffee' else 'inspect'} {shlex.quote(output)}",
    )
    return vectors


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(each) for each in value]
    return None if value != value else value
