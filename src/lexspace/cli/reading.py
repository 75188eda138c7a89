"""The options of commands that read a lexicon or a table of word pairs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from lexspace.cli.common import Command, comma_separated, together

if TYPE_CHECKING:
    from lexspace.core.lexicon import Lexicon


encoding_option = click.option(
    "--encoding", default="utf-8", metavar="NAME", help="Of a text file, such as cp1252."
)
sheet_option = click.option(
    "--sheet", metavar="NAME", help="The sheet of a workbook.  [default: the first table]"
)
header_option = click.option(
    "--header/--no-header",
    default=None,
    help="Whether a table's first row names its columns.  [default: recognised]",
)
_OPTIONS = {
    "format": click.option(
        "--format",
        metavar="NAME",
        help="wordnet, lmf, omw, obo, skos, conceptnet, solr, swow, usf, pajek, ppdb, "
        "neighbors or edges.  [default: recognised]",
    ),
    "lang": click.option(
        "--lang",
        metavar="CODES",
        help="The languages to read from a file that has several, as in en or en,pt; "
        "or that of a file that names none.",
    ),
    "columns": click.option(
        "--columns",
        metavar="HEAD,TAIL[,RELATION][,WEIGHT]",
        callback=comma_separated,
        help="An edge list's columns, by heading or by number from 1.",
    ),
    "directed": click.option(
        "--directed/--undirected",
        default=None,
        help="Whether an edge list's rows hold one way only.  [default: undirected]",
    ),
    "relation": click.option(
        "--relation",
        metavar="NAMES",
        help="What the pairs are in a file that does not say, such as synonym; "
        "or one name for each lexicon, as in synonym,antonym.",
    ),
    "header": header_option,
    "sheet": sheet_option,
    "encoding": encoding_option,
}
LEXICON_OPTIONS = tuple(_OPTIONS)
lexicon_options = together(*_OPTIONS.values())


def pair_options(columns: str) -> Callable[[Command], Command]:
    """Add the options of a table of word pairs. `columns` is the form of `--columns`."""
    columns_option = click.option(
        "--columns",
        metavar=columns,
        callback=comma_separated,
        help="Your table's columns, by heading or by number from 1.  [default: recognised]",
    )
    return lambda command: columns_option(header_option(sheet_option(encoding_option(command))))


def take_lexicon_options(arguments: dict[str, Any]) -> dict[str, Any]:
    """Remove those options from a command's arguments, and return them."""
    return {name: arguments.pop(name) for name in LEXICON_OPTIONS}


def read_lexicons(sources: tuple[str, ...], arguments: dict[str, Any]) -> list["Lexicon"]:
    """Read the lexicons, and in their encoding the files of `--exclude` and `--forms`.

    In `arguments`, the reading options are removed and those two paths replaced by their contents.
    """
    from lexspace.io.input import read_words
    from lexspace.io.lexicons import load_lexicons

    reading = take_lexicon_options(arguments)
    if arguments.get("exclude") is not None:
        arguments["exclude"] = read_words(arguments["exclude"], reading["encoding"])
    if arguments.get("forms") is not None:
        from lexspace.refine.forms import read_forms

        columns = read_forms(arguments["forms"], reading["encoding"])
        arguments["forms"] = zip(*columns, strict=True)
    return load_lexicons(sources, **reading)
