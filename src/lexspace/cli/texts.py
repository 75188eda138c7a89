"""The commands that take texts."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import lexspace
from lexspace.cli.command import Command
from lexspace.cli.printing import json_flag, output_flag, say, show

if TYPE_CHECKING:
    from lexspace.core.table import Table


@click.command(cls=Command, groups=["api.options:EncodeOptions"])
@click.argument("vectors")
@click.argument("texts")
@output_flag("A .npy file, with a row for each text.")
def encode(texts: str, **arguments: Any) -> None:
    """Write a vector for each phrase, sentence or word of a file.

    TEXTS has one text a line, or is a sheet. A text with nothing to go on gets zeros.

    \b
    lexspace encode wordnet.safetensors sentences.txt -o sentences.npy
    lexspace encode wordnet.safetensors reviews.xlsx --column review -o reviews.npy
    """
    count, dim = lexspace.encode(texts=Path(texts), **arguments).shape
    say(f"Wrote a {count:,} x {dim:,} matrix to {arguments['output']}.")


@click.command(cls=Command, groups=["queries.options:Listing", "api.options:SearchOptions"])
@click.argument("vectors")
@click.argument("typed", nargs=-1, metavar="[TEXT]...")
@click.option("--texts", metavar="FILE", help="The texts: one a line, or a sheet.")
@click.option("-o", "--output", metavar="OUT", help="Write a .csv, .tsv or .xlsx file.")
@json_flag
def search(
    vectors: str, typed: tuple[str, ...], texts: str | None, as_json: bool, **options: Any
) -> None:
    """Find the word for a description, or the term for a mention.

    \b
    lexspace search wordnet.safetensors "fear of heights"
    lexspace search hp.safetensors --texts notes.csv --column finding -k 3 -o terms.csv
    """
    found = lexspace.search(vectors, _texts(typed, texts), **options)
    hidden = {"text": len(typed) == 1, "label": not any(found.column("label"))}
    _show(found, hidden, as_json, options["output"])


@click.command(cls=Command, groups=["api.options:SenseOptions"])
@click.argument("vectors")
@click.argument("typed", nargs=-1, metavar="[TEXT]...")
@click.option("--texts", metavar="FILE", help="The texts: one a line, a sheet, or an XML corpus.")
@click.option("-o", "--output", metavar="OUT", help="Write a .csv, .tsv, .xlsx or .key file.")
@json_flag
def senses(
    vectors: str, typed: tuple[str, ...], texts: str | None, as_json: bool, **options: Any
) -> None:
    """Say which sense a word has in a sentence.

    \b
    lexspace senses wordnet.safetensors "She sat on the bank of the river" --word bank
    lexspace senses wordnet.safetensors --texts stimuli.xlsx --column sentence -o senses.xlsx
    lexspace senses wordnet.safetensors --texts ALL.data.xml -o answers.key
    """
    if not texts and re.fullmatch(r"(?i)\S+\.xml", " ".join(typed)):
        typed, texts = (), " ".join(typed)
    found = lexspace.senses(vectors, _texts(typed, texts), **options)
    hidden = {"text": len(typed) == 1, "id": True, "rank": set(found.column("rank")) == {1}}
    hidden["position"] = len(set(found.column("position"))) == 1 or "word" not in options
    _show(found, hidden, as_json, options["output"])


@click.command(cls=Command, groups=["api.options:MappingOptions"])
@click.argument("source")
@click.argument("target")
@output_flag("An SSSOM file, such as OUT.sssom.tsv.")
@json_flag
def mappings(as_json: bool, **arguments: Any) -> None:
    """Map the terms of one ontology to another's, as SSSOM.

    SOURCE and TARGET are ontologies, or the vector files that embed made of them.

    \b
    lexspace mappings mouse.owl human.owl -o anatomy.sssom.tsv
    """
    found = lexspace.mappings(**arguments)
    if as_json:
        show(found, as_json, found.to_dicts)
    say(*found.notes)


def _texts(typed: tuple[str, ...], file: str | None) -> Path | tuple[str, ...]:
    if bool(typed) == bool(file):
        raise click.UsageError("give a TEXT, or else --texts FILE")
    return Path(file) if file else typed


def _show(found: "Table", hidden: dict[str, bool], as_json: bool, output: str | None) -> None:
    """The table, unless it went to a file. JSON also has the hidden columns."""
    from lexspace.core.table import Table

    if as_json or (len(found) and not output):
        shown = [name for name in found.columns if not hidden.get(name)]
        rows = list(zip(*map(found.column, shown), strict=True))
        show(Table(shown, rows), as_json, found.to_dicts)
    say(*found.notes)
