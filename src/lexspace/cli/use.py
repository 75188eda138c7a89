"""The commands that put questions to vectors or to a lexicon."""

import sys
from typing import TYPE_CHECKING, Any

import click

import lexspace
from lexspace.cli.command import Command
from lexspace.cli.printing import echo, json_flag, output_flag, say, show, show_report, show_table
from lexspace.runtime.messages import printable

if TYPE_CHECKING:
    from lexspace.core.table import Table


@click.command(cls=Command, groups=["queries.options:Listing", "api.options:NeighborOptions"])
@click.argument("vectors")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--words", "file", metavar="FILE", help="More words, one on each line.")
@json_flag
def neighbors(
    vectors: str, words: tuple[str, ...], file: str | None, as_json: bool, **options: Any
) -> None:
    """List the nearest words to one word or to many.

    \b
    lexspace neighbors wordnet.safetensors sweden "ice cream"
    lexspace neighbors wordnet.safetensors bank --within "She sat on the bank of the river"
    lexspace neighbors glove.txt --positive king --positive woman --negative man
    lexspace neighbors wordnet.safetensors --words terms.txt --solr synonyms.txt
    """
    from lexspace.core.table import Table
    from lexspace.io.input import read_words
    from lexspace.io.options import ENCODING

    if not (words or file or options.keys() & {"positive", "negative"}):
        raise click.UsageError("give a WORD, or --words FILE")
    asked = [*words, *(read_words(file, options.get("encoding", ENCODING)) if file else ())]
    # JSON keeps the `word` column for one word too, so that scripts see one shape.
    single = len(words) == 1 and file is None and not as_json
    found = lexspace.neighbors(vectors, words[0] if single else asked or None, **options)
    say(*found.notes)
    if "solr" in options:
        say(f"Wrote synonyms{' for review' * ('widen' in options)} to {options['solr']}.")
    elif "sense" in found.columns and not as_json:
        echo(_by_sense(found))
    else:
        show(Table(found.columns, found.rows), as_json, found.to_dicts)


def _by_sense(found: "Table") -> str:
    """For each sense a line with its definition, and then one with its neighbours."""
    lists: dict[str, list[str]] = {}
    for row in found.to_dicts():
        title = f"{row.get('word')} as " * ("word" in row) + f"{row['sense']}: {row['definition']}"
        lists.setdefault(title, []).append(f"{row['neighbor']} {row['cosine']:.2f}")
    return "\n".join(
        f"{printable(title)}\n  {printable(', '.join(each))}" for title, each in lists.items()
    )


@click.command(cls=Command, groups=["queries.options:Listing", "api.options:AnalogyOptions"])
@click.argument("vectors")
@click.argument("a")
@click.argument("b")
@click.argument("c")
@json_flag
def analogy(as_json: bool, **arguments: Any) -> None:
    """Complete "A is to B as C is to ...".

    \b
    lexspace analogy glove.txt man king woman
    """
    show_table(lexspace.analogy(**arguments), as_json)


@click.command(cls=Command, groups=["api.options:ScoreOptions"])
@click.argument("vectors")
@click.argument("table", metavar="SHEET")
@output_flag("A .csv, .tsv or .xlsx file.")
@json_flag
def score(as_json: bool, **arguments: Any) -> None:
    """Add similarity and other measures to a CSV, TSV or Excel sheet.

    Cells may hold words, phrases or sentences. Every row, column and cell is kept. A row with an
    unknown word gets an empty cell, and those words are listed.

    \b
    Examples:
      lexspace score wordnet.safetensors stimuli.xlsx --columns prime,target -o scored.xlsx
      lexspace score wordnet.safetensors pairs.csv --measures cosine,forward --norms usf -o out.csv
      lexspace score wordnet.safetensors fluency.csv --by participant -o lists.csv
    """
    report = lexspace.score(**arguments)
    show_report(report, as_json)
    say("", "For the methods section:", report.note)


@click.command(cls=Command, groups=["api.options:MatrixOptions"])
@click.argument("vectors")
@click.option("--words", metavar="FILE", help="The rows: one word or phrase a line.")
@click.option(
    "-o", "--output", metavar="OUT", help="A .csv, .tsv or .npy file; or with --top, .xlsx."
)
@json_flag
def matrix(as_json: bool, **arguments: Any) -> None:
    """Compare every pair of words, or of sets of terms.

    An unknown word keeps its row and column, empty in text and NaN in .npy.

    \b
    Examples, and how R reads a matrix:
      lexspace matrix hp.safetensors --sets patients.csv --against phenotype.hpoa --top 10
      lexspace matrix wordnet.safetensors --words words.txt -o cosines.csv
      read.csv("cosines.csv", row.names = 1, check.names = FALSE, na.strings = "")
    """
    from lexspace.core.table import Table

    if "top" not in arguments:
        if not arguments["output"]:
            raise click.UsageError("give -o OUT for the matrix, or --top K to print the best")
        show_report(lexspace.matrix(**arguments), as_json)
        return
    found = lexspace.matrix(**arguments)
    if as_json or not arguments["output"]:
        show(Table(found.columns, found.rows), as_json, found.to_dicts)
    say(*found.notes)


@click.command(cls=Command, groups=["api.options:RelationsOptions"])
@click.argument("lexicon")
@click.argument("word")
@click.argument("other", required=False)
@json_flag
def relations(as_json: bool, **arguments: Any) -> None:
    """Show a word's senses and relations, or the paths to another.

    \b
    lexspace relations wordnet paint
    lexspace relations wordnet paint --sense 1 --only hypernym --full
    lexspace relations wordnet coffee cup
    """
    from shutil import get_terminal_size

    tree = lexspace.relations(**arguments)
    width = get_terminal_size().columns if sys.stdout.isatty() else None
    show("" if as_json else tree.render(width), as_json, tree.to_dict)


@click.command(cls=Command, groups=["explorer.options:ExploreOptions"])
@click.argument("vectors", nargs=-1, required=True)
def explore(**arguments: Any) -> None:
    """Open a local page to compare vector sets word by word.

    \b
    lexspace explore wordnet.safetensors glove.txt --lexicon wordnet
    """
    lexspace.explore(**arguments)
